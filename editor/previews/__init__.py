"""What each kind of preview shows and says, for the window and the command line alike."""
