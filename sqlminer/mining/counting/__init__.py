"""Counting with bitmaps how many baskets hold an itemset."""

from sqlminer.mining.counting.counter import SupportCounter
from sqlminer.mining.counting.plan import JobSize

__all__ = ["JobSize", "SupportCounter"]
