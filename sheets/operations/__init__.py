"""Running a server: limits, backups, passwords and administration."""
