"""The workbench in a browser. It knows the rest of the package only as `dw`, the public API."""
