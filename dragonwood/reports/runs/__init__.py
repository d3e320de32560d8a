"""Plots and pages of runs and sweeps."""
