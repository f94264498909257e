"""A run written down without a connection: as a script, or as dbt models."""
