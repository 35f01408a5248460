import gzip
import zlib

import brotli
import pytest
from backports import zstd

from streams.documents import read

TEXT = "Orlane Foods sold its bakery in Leeds on Monday to a group of its former managers."
PAGE = f"<html><body><article><p>{TEXT}</p></article></body></html>".encode()
ENCODERS = {
    "br": lambda page: brotli.compress(page, quality=1),
    "zstd": zstd.compress,
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "gzip, BR": lambda page: brotli.compress(gzip.compress(page)),
}


def record(encoding, body, more=""):
    head = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Encoding: {encoding}\r\n{more}"
    response = f"{head}\r\n".encode() + body
    start = "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.example/1\r\n"
    return f"{start}Content-Length: {len(response)}\r\n\r\n".encode() + response + b"\r\n\r\n"


@pytest.mark.parametrize("encoding", ENCODERS)
def test_a_page_is_decoded_whether_it_is_chunked_or_already_plain(tmp_path, encoding):
    body = ENCODERS[encoding](PAGE)
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
    content = record(encoding, body) + record(encoding, PAGE)
    content += record(encoding, chunked, "Transfer-Encoding: chunked\r\n")
    articles, errors = read(tmp_path / "a.warc", content)
    assert ([one.text for one in articles], errors) == ([TEXT] * 3, [])


@pytest.mark.parametrize("encoding", ENCODERS)
def test_huge_damaged_and_unknown_encodings_spoil_only_their_page(tmp_path, encoding):
    encode = ENCODERS[encoding]
    content = record(encoding, encode(PAGE + b" " * 2**24)) + record(encoding, encode(PAGE)[:-20])
    content += record("compress", b"\x1f\x9d") + record("identity", PAGE)
    (article,), (huge, damaged, unknown) = read(tmp_path / "a.warc", content)
    assert article.text == TEXT
    assert "over the limit of 16 MB" in huge
    assert "damaged" in damaged
    assert "unknown encoding 'compress'" in unknown
