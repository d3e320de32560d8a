"""Fitting a network to the decisions of one seat in saved games."""
