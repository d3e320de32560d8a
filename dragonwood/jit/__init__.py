"""How the rule functions become machine code: for the CPU, for a GPU, or not at all."""
