"""Sizes that the networks and the code that feeds them agree on."""

STATE = 256  # of a token or a unit, whatever the encoder's width
SHAPES = 16  # a word's case and spacing
MARKS = 512  # the small categorical features of one head
MARKER_TOKENS = 4
ARGUMENT_UNITS = 10
