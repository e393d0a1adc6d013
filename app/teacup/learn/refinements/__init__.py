"""What a model gets beyond the plain method."""
