"""Rows on their way out: to a screen, a frame or a file."""
