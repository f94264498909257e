"""Questions put to a finished lattice: recommending, and measuring its rules on other data."""
