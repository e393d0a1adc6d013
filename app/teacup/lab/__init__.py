"""What a person does in the lab, with its rules. Every function takes who is acting."""
