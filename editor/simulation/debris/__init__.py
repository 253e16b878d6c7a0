"""Thrown animations, meteors and voxel debris: how they are launched, fly, strike and end."""
