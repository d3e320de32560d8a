"""The commands as functions. The package's top level exports them."""
