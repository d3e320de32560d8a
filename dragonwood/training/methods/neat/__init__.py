"""NEAT, by neat-python."""
