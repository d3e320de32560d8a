"""Players written as rules."""
