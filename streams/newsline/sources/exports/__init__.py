"""Splits the exports of news databases into articles."""
