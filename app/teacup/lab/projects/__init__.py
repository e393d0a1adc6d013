"""Projects, with their classes and notes."""
