"""The measures that the files and the physics share."""

LEPTONS_PER_CELL = 256
TICKS_PER_MINUTE = 900
ARMOURS = ("none", "wood", "light", "heavy", "concrete")
