"""Experiments, the training loop, fitness, run folders and champions."""
