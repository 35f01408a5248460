"""Reads articles from the rows of a Parquet file, a few at a time."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time
from importlib.util import find_spec
from typing import IO, Any

from newsline.sources.allowance import Allowance
from newsline.sources.confined import confined
from newsline.sources.dialect import Dialect
from newsline.sources.opening import MAX_RECORD_BYTES, NOT_UTF8, TOO_LARGE, Reading
from newsline.sources.record import article_from_fields
from newsline_models.errors import InputError

NEEDS_PYARROW = "reading Parquet needs the `parquet` extra; run: pip install pyarrow"
DAMAGED = "it is cut off, damaged or encrypted, and cannot be read as Parquet"
BATCH_ROWS = 32
VALUE_BYTES = 8  # a million nulls are stored in a few bytes


def read_parquet(
    file: IO[bytes], name: str, allowance: Allowance, dialect: Dialect
) -> Iterator[Reading]:
    if find_spec("pyarrow") is None:
        raise InputError(NEEDS_PYARROW)
    for number, row in enumerate(confined(_rows, file, allowance, DAMAGED), start=1):
        try:
            if isinstance(row, str):
                raise InputError(row)
            if row:
                yield article_from_fields(row, dialect=dialect)
        except InputError as error:
            yield InputError(f"{name}, row {number}: {error}")


def _rows(file: IO[bytes], allowance: Allowance) -> Iterator[dict[str, object] | str]:
    """Yields each row's values, or the reason why it cannot be read."""
    try:
        from pyarrow.parquet import ParquetFile
    except ModuleNotFoundError:
        raise InputError(NEEDS_PYARROW) from None

    table = ParquetFile(file, buffer_size=2**20, pre_buffer=False)
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    chunks = (group.column(n) for group in groups for n in range(group.num_columns))
    allowance.check(
        sum(max(one.total_uncompressed_size, VALUE_BYTES * one.num_values) for one in chunks)
    )
    for batch in table.iter_batches(BATCH_ROWS, use_threads=False):
        columns = [
            (name, column.cast(_in_microseconds(column.type), safe=False))
            for name, column in zip(batch.schema.names, batch.columns, strict=True)
        ]
        is_large = batch.nbytes > MAX_RECORD_BYTES
        for n in range(batch.num_rows):
            if is_large and batch.slice(n, 1).nbytes > MAX_RECORD_BYTES:
                yield TOO_LARGE
                continue
            try:
                yield {name: _plain(_value(one[n])) for name, one in columns if one[n].is_valid}
            except UnicodeError:
                yield NOT_UTF8
            except OverflowError:
                yield "it has a time outside the years 1 to 9999"


def _in_microseconds(kind: Any) -> Any:
    """Python's times have no nanoseconds, and pyarrow will not drop them unasked."""
    import pyarrow as pa

    if pa.types.is_timestamp(kind) and kind.unit == "ns":
        return pa.timestamp("us", kind.tz)
    if pa.types.is_struct(kind):
        return pa.struct([one.with_type(_in_microseconds(one.type)) for one in kind])
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        inner = _in_microseconds(kind.value_type)
        return kind if inner == kind.value_type else pa.large_list(inner)
    return kind


def _value(scalar: Any) -> object:
    try:
        return scalar.as_py(maps_as_pydicts="lossy")
    except UnicodeError:
        raise
    except ValueError:
        return str(scalar.type)  # nanosecond durations and the like, which no field can hold


def _plain(value: object) -> object:
    """Converts a value to what JSON would hold."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return {str(name): _plain(one) for name, one in value.items()}
    if isinstance(value, list):
        return [_plain(one) for one in value]
    if isinstance(value, bytes):  # older programs do not mark their strings as text
        with suppress(UnicodeError):
            return value.decode()
        return value
    if isinstance(value, datetime) and not value.tzinfo and value.time() == time():
        value = value.date()  # pandas stores a day as its midnight
    return value.isoformat() if isinstance(value, date) else str(value)
