"""The pages that look closer."""
