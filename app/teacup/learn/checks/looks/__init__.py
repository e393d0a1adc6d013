"""What a picture looks like, in numbers that the checks can compare."""
