"""Results that stay in the database under a name, and runs that are written down. docs/storing.md has the format."""
