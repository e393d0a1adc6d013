"""The photos in a project: where they are, and how they move."""
