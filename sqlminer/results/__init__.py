"""What a run leaves behind, and the lazy queries on it."""
