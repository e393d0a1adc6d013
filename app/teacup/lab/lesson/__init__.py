"""The lesson around a project: its steps and exercises."""
