"""The measures that the files and the physics share."""

LEPTONS_PER_CELL = 256
RANGE_MARGIN = 85  # Leptons. A weapon holds its fire this much short of its Range.
TICKS_PER_MINUTE = 900
HIGHEST_TECH_LEVEL = 10
