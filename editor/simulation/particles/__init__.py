"""Smoke, gas, fire, sparks and webs. The trails of railguns are in `editor.simulation.railgun`."""
