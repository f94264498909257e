"""Results that stay in the database, under a name. docs/storing.md describes the format."""
