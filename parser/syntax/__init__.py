"""Tokens, sentences and trees."""
