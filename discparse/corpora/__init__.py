"""Turns public and licensed corpora into CoNLL-2016 datasets."""
