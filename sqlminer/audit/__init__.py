"""Proving a number: explaining one rule, and verifying a whole result."""
