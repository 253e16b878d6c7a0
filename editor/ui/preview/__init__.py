"""The live preview. `kinds.py` says what a kind of preview must provide, and lists the kinds."""
