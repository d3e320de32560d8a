"""Training runs and sweeps, by any method."""
