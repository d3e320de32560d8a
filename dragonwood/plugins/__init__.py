"""Users' own Python files."""
