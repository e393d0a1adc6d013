"""Training and predicting, and the results."""
