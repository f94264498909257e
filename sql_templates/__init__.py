"""The SQL that sqlminer runs: one SELECT a file, by stage."""
