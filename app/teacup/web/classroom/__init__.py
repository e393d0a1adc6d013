"""The pages of a lab with accounts."""
