"""Running a lab: starting it, its pools of workers, backups, and its certificate."""
