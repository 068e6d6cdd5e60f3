"""The stages of the default and accurate models, a file per stage."""
