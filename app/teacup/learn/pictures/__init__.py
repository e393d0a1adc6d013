"""From numbers back to pictures."""
