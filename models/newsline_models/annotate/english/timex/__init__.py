"""Finds time expressions and gives them TIMEX3 values."""

from newsline_models.annotate.english.timex.expressions import TimeExpression, find_time_expressions

__all__ = ["TimeExpression", "find_time_expressions"]
