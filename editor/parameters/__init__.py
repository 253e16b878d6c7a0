"""From a mod's objects to the inputs of the simulation."""
