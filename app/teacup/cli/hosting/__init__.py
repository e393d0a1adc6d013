"""The commands of whoever hosts a lab."""
