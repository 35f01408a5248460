import bz2
import gzip
import io
import lzma
import struct
import sys
import zipfile

import pytest
from backports import zstd

from newsline.sources.inputs import read_articles
from streams.documents import as_docx, as_pdf, as_rtf, read, zipped

TEXT = "Orlane Foods sold its bakery in Leeds."
LINE = f'{{"id": "a", "text": "{TEXT}"}}\n'.encode()
COMPRESS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstd.compress}
METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
BOMB = b'{"text": "' + b"a" * 40 * 2**20
TOO_MUCH = "unpacks to over 500 times"


def with_entry_field(content, offset, value):
    """Changes a field of the last entry in a zip's list of files."""
    at = content.rindex(b"PK\x01\x02") + offset
    return content[:at] + value + content[at + len(value) :]


@pytest.mark.parametrize("suffix", COMPRESS)
def test_a_compressed_text_keeps_the_id_of_the_plain_one(tmp_path, suffix):
    (article,), _ = read(tmp_path / f"a.txt.{suffix}", COMPRESS[suffix](TEXT.encode()))
    assert (article.id, article.text) == (f"{tmp_path}/a.txt", TEXT)
    assert list(read_articles(tmp_path, pytest.fail)) == [article]


@pytest.mark.parametrize("suffix", COMPRESS)
def test_joined_streams_are_all_read_and_a_cut_is_reported(tmp_path, suffix):
    packed = COMPRESS[suffix](LINE)
    articles, (error,) = read(tmp_path / "a", packed * 2 + packed[:-12])
    assert len(articles) >= 2
    assert "cut off or damaged" in error


@pytest.mark.parametrize("suffix", COMPRESS)
def test_a_compressed_bomb_is_refused(tmp_path, suffix):
    assert TOO_MUCH in read(tmp_path / "a.jsonl", COMPRESS[suffix](BOMB))[1][-1]


@pytest.mark.parametrize("method", METHODS)
def test_a_zip_is_read_like_a_folder(tmp_path, method, caplog):
    members = {"b/1.txt": TEXT, "a.jsonl": LINE, "README.md": "Hello", "__MACOSX/b/._1.txt": "x"}
    members |= {"c.zip": zipped({"1.txt.gz": gzip.compress(TEXT.encode())}), "b/": ""}
    articles, errors = read(path := tmp_path / "n.zip", zipped(members, method))
    assert [one.id for one in articles] == ["a", f"{path}/b/1.txt", f"{path}/c.zip/1.txt"]
    assert not errors
    assert "skipped 1 file(s)" in caplog.text


@pytest.mark.parametrize("write", [as_docx, as_pdf, as_rtf])
@pytest.mark.parametrize("pack", [bytes, lzma.compress, lambda one: zipped({"a.doc": one})])
def test_documents_are_read_from_a_pipe_however_they_are_packed(write, pack, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(write(TEXT)))))
    assert [one.text for one in read_articles("-", pytest.fail)] == [TEXT]


def test_a_bad_member_does_not_stop_the_others(tmp_path):
    members = {"a.jsonl": BOMB, "b.doc": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "d.jsonl": LINE}
    content = with_entry_field(zipped(members | {"c.txt": TEXT}), 8, b"\x01")
    (article,), (bomb, old, encrypted) = read(tmp_path / "a.zip", content)
    assert article.id == "a"
    assert TOO_MUCH in bomb
    assert "old binary format" in old
    assert encrypted.startswith("/c.txt: it is encrypted")


@pytest.mark.parametrize("method", METHODS[1:])
def test_a_member_that_understates_its_size_is_stopped(tmp_path, method):
    content = with_entry_field(zipped({"a.jsonl": BOMB}, method), 24, struct.pack("<I", 100))
    error = read(tmp_path / "a.zip", content)[1][-1]
    assert ("damaged" if method == zipfile.ZIP_DEFLATED else TOO_MUCH) in error


def test_nested_zips_share_one_limit(tmp_path):
    content = zipped({"a.txt": TEXT + " " * 2**23})
    for _ in range(3):
        content = zipped({f"{n}.zip": content for n in range(10)})
    articles, errors = read(tmp_path / "a.zip", content)
    assert len(articles) < 4
    assert TOO_MUCH in errors[0]
    assert len(errors) < 5


def test_endless_nesting_is_refused(tmp_path):
    content = LINE
    for _ in range(6):
        content = gzip.compress(content)
    assert read(tmp_path / "a", content) == (
        [],
        [": it is packed over 5 layers deep; unpack it first"],
    )


def test_another_office_format_is_not_taken_for_a_folder(tmp_path):
    content = zipped({"mimetype": "", "META-INF/manifest.xml": "<a/>", "content.xml": "<a/>"})
    assert "save it as .xlsx or .docx" in read(tmp_path / "a.odt", content)[1][0]
