"""Shows relations to people."""
