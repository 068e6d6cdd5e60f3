"""Builds datasets and trains models."""
