"""Reads the rows of a pandas or Polars frame, without importing either."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

ROWS_AT_ONCE = 1000


def is_frame(value: object) -> bool:
    kinds = {(kind.__module__.partition(".")[0], kind.__name__) for kind in type(value).__mro__}
    return bool(kinds & {("pandas", "DataFrame"), ("polars", "DataFrame"), ("polars", "LazyFrame")})


def frame_rows(frame: Any) -> Iterable[Mapping[str, object]]:
    if not hasattr(frame, "iloc"):
        yield from frame.lazy().collect().iter_rows(named=True)
        return
    # A named index is a column that was moved there, often the date or the id.
    if named := [name for name in frame.index.names if name and name not in frame.columns]:
        frame = frame.reset_index(named)
    for start in range(0, len(frame), ROWS_AT_ONCE):
        part = frame.iloc[start : start + ROWS_AT_ONCE]
        yield from part.astype(object).where(part.notna(), None).to_dict("records")
