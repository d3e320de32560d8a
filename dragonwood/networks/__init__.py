"""Networks as data, their files and their arithmetic."""
