"""What a house can build, by which way, at what price and how fast."""
