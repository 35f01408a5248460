"""Reads articles from whatever a caller passes: paths, dicts, Articles and data frames."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import get_args

from msgspec.structs import asdict

from newsline.sources.data_frames import frame_rows, is_frame
from newsline.sources.dialect import Dialect
from newsline.sources.fields import check_mapping
from newsline.sources.files import read_path
from newsline.sources.opening import Reading
from newsline.sources.record import REMOVED, article_from_fields
from newsline.sources.shared_ids import SharedIds
from newsline.sources.times import DateOrder
from newsline_models.errors import InputError
from newsline_models.records import Article

logger = logging.getLogger(__name__)

UNDATED = 'no publication date (full dates in the text count; "Monday" is left undated)'
LEFT_OUT = "been removed by the provider, and left out"

Source = str | os.PathLike[str] | Mapping[str, object] | Article


def read_articles(
    sources: Source | Iterable[Source],
    on_error: Callable[[InputError], object],
    *,
    fields: Mapping[str, str] | None = None,
    date_order: DateOrder | None = None,
) -> Iterator[Article]:
    """Yields the articles, passes each invalid record's error to `on_error`, and logs warnings.

    `fields` maps an Article's field to the input's name for it.
    """
    check_mapping(fields or {})
    if date_order not in (None, *get_args(DateOrder)):
        raise InputError(f"the date order must be 'dmy' or 'mdy', not {date_order!r}")
    dialect = Dialect(fields or {}, date_order)
    if isinstance(sources, str | os.PathLike | Mapping | Article) or is_frame(sources):
        sources = [sources]  # type: ignore[list-item]
    ids = SharedIds(dialect.remarks)
    for number, source in enumerate(sources, start=1):
        readings: Iterable[Reading]
        if isinstance(source, str | os.PathLike):
            readings = read_path(source, dialect)
        elif is_frame(source):
            readings = (
                _read_value(row, f"row {n}", dialect) for n, row in enumerate(frame_rows(source))
            )
        else:
            readings = [_read_value(source, f"item {number}", dialect)]
        for reading in readings:
            if isinstance(reading, InputError):
                if str(reading).endswith(REMOVED):  # the user can do nothing about it
                    dialect.remarks.add(LEFT_OUT, str(reading).removesuffix(f": {REMOVED}"))
                else:
                    on_error(reading)
                continue
            if reading.published is None:
                dialect.remarks.add(UNDATED, repr(reading.id[:100]))
            yield ids.checked(reading)
    for line in dialect.remarks.lines():
        logger.warning("%s", line)


def _read_value(value: object, where: str, dialect: Dialect) -> Reading:
    if isinstance(value, Article):
        value, dialect = asdict(value), dialect.unmapped()
    if not isinstance(value, Mapping):
        return InputError(
            f"{where}: {type(value).__name__} is not a path, dict, Article or data frame"
        )
    try:
        return article_from_fields(value, dialect=dialect)
    except InputError as error:
        return InputError(f"{where}: {error}")
