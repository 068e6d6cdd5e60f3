"""Documents, relations, file formats and the six stages."""
