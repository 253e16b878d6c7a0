"""The physics of the engine: parameters in, arrays out."""
