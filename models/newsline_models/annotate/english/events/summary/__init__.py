"""Summarises an event in its source's own words."""

from newsline_models.annotate.english.events.summary.summariser import Summariser

__all__ = ["Summariser"]
