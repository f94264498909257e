"""Using rules on other data: recommending, and measuring them again."""
