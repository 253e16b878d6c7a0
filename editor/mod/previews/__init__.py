"""From a mod's objects to the simulation's parameters, and from its results to words."""
