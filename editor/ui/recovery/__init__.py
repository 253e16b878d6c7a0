"""What keeps work from being lost: reloading, recovery, backups and the report of an unexpected error."""
