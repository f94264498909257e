"""Frequent itemsets and association rules, mined in SQL."""
