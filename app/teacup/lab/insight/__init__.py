"""What helps a learner to understand their photos and their model."""
