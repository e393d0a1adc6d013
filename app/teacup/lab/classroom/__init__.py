"""What only a lab with accounts has: signing in, classrooms, assignments."""
