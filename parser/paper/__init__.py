"""The stages of a `paper` model. Training builds its examples with the same functions."""
