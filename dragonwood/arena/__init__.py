"""Playing many games, and the statistics of the result."""
