"""Merges the clusters that tell of one happening under different dates, or none, into one row.

Each cluster of news picks at most one antecedent: the most similar cluster among those that are
dated more exactly or were reported earlier. A row is a tree of such choices. So a vague retelling
can join a dated event, but can never bridge two.
"""
