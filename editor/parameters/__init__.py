"""Turns a mod's objects into the inputs of the simulation."""
