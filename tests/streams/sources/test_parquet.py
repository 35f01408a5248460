import sys
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from newsline.sources import parquet
from streams.documents import read, saved


def table(**columns):
    return saved(lambda file: pq.write_table(pa.table(columns), file, compression="zstd"))


def test_times_nulls_and_nested_columns_read_like_json(tmp_path):
    nanoseconds = int(datetime(2025, 3, 7, 14, tzinfo=UTC).timestamp()) * 10**9 + 1
    content = table(
        id=[1, 2, None, 4],
        text=[b"It shut.", b"It opened.", None, None],
        published=pa.array([nanoseconds, None, None, None], pa.timestamp("ns", "America/Lima")),
        source=[{"name": "Leeds Echo"}, None, None, None],
        tags=[["a"], [], None, None],
    )
    articles, (error,) = read(tmp_path / "a.parquet", content)
    first = '"published": "2025-03-07T09:00:00-05:00", "source": "Leeds Echo"'
    lines = f'{{"id": 1, "text": "It shut.", {first}}}\n{{"id": 2, "text": "It opened."}}\n'
    assert articles == read(tmp_path / "a.jsonl", lines)[0]
    assert error.startswith(", row 4:")


def test_a_nested_field_can_be_mapped(tmp_path):
    content = table(text=["It shut."], meta=[{"day": datetime(2025, 3, 7)}])
    (article,), _ = read(tmp_path / "a", content, fields={"published": "meta.day"})
    assert article.published == "2025-03-07"


def test_a_cut_off_file_and_a_bomb_are_refused(tmp_path):
    assert "damaged" in read(tmp_path / "a", table(text=["It shut."])[:-9])[1][0]
    assert "unpacks to over" in read(tmp_path / "a", table(text=["a" * 30 * 2**20]))[1][0]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_value_that_is_repeated_beyond_the_memory_limit_is_refused(tmp_path):
    repeated = pa.DictionaryArray.from_arrays([0] * 1000, ["a" * 2**23])
    rows = pa.table({"text": pa.ListArray.from_arrays([0, 1000], repeated)})
    options = {"compression": "zstd", "store_schema": False, "dictionary_pagesize_limit": 2**30}
    content = saved(lambda file: pq.write_table(rows, file, **options))
    assert "over 1 GB of memory" in read(tmp_path / "a", content)[1][0]


def test_the_missing_extra_is_named_with_its_command(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "find_spec", lambda name: None)
    assert "pip install pyarrow" in read(tmp_path / "a", table(text=["It shut."]))[1][0]
