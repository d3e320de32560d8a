"""Data turned into plots, drawings, pages and tables."""
