"""Runs the parser over many documents."""
