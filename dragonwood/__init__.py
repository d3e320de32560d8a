"""A neuroevolution workbench for the card game Dragonwood."""
