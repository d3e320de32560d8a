"""Questions answered by playing games. Each study returns plain data."""
