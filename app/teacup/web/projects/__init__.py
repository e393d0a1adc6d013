"""The home page, and a project's settings and notes."""
