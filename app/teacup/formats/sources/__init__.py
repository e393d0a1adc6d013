"""Sets of photos as people bring them. Every reader gives a `Source`."""
