"""Networks, runtimes, the model folder format and the shipped weights."""
