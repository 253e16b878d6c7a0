"""The preview dock. `panel.py` lists its pages, and `editor.previews` computes what they show."""
