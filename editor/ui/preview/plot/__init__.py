"""The side view, the top view and the charts."""
