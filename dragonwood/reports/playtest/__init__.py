"""The page of a playtest."""
