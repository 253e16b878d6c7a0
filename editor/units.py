"""The measures that the files and the physics share."""

LEPTONS_PER_CELL = 256
TICKS_PER_MINUTE = 900
HIGHEST_TECH_LEVEL = 10
