"""How a weapon's projectile is launched, flies and ends.

A flight is one short chain of dependent steps, so this is plain Python: numpy would only add overhead to each.
"""
