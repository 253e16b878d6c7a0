"""The table of many objects, with its matchups and its scatter plot."""
