"""Everything that Python says to a person. The code below gives it data."""
