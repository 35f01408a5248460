"""Brings a namespace's history up to its current method, in place and behind new articles.

The results travel through the ordinary stages, as corrections do. docs/upgrading.md has the design.
"""
