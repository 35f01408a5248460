"""Cornegruta and Vlachos (2016): anchoring by distant supervision and joint inference."""
