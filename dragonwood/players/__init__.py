"""Choosing a move: rule bots, encoders, networks, utility and lookahead."""
