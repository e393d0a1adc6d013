"""Working copies and their rows of numbers, stored once for all projects."""
