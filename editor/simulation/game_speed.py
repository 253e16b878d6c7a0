"""How many frames the game runs in a second, which turns frames into seconds."""

# By the GameSpeed setting of sun.ini, in a campaign or a skirmish. Speed 0 has no limit, so it has no figure.
FRAMES_PER_SECOND = {1: 60, 2: 30, 3: 20, 4: 15, 5: 12, 6: 10}
DEFAULT_GAME_SPEED = 3
