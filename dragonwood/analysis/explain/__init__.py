"""What each input and hidden node of a network is worth."""
