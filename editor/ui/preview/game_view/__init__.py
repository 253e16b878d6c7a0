"""The Game view, which draws a preview as the player would see it."""
