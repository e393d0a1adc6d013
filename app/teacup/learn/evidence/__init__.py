"""How far a score can be trusted, and what might improve it."""
