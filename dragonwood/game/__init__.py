"""Rules and cards as data, the compiled engine, and a `Game` to step by hand."""
