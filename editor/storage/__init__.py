"""Finding a mod's files, reading and saving them, and keeping backups and recovery data."""
