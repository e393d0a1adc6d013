"""Teacup: a web lab for training an image classifier and finding out how good it is."""
