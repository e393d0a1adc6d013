"""The commands that work on photos and models, with no lab."""
