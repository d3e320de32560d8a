"""The built-in experiments, one neat-python config each."""
