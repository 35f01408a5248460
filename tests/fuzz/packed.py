"""A packed record gives a message that can be packed again, or an InputError."""

import zlib

import msgspec

from fuzz.folders import FIXTURES
from newsline.formats.packing import pack, unpack
from newsline.methods import annotating, load_method
from newsline.processors.messages import Annotated, MentionList, Relink
from newsline.sources.inputs import read_articles
from newsline.store.watchlist import WatchlistVersion
from newsline_models.errors import InputError
from newsline_models.link import Watchlist
from newsline_models.records import Article


def _messages():
    method = load_method()
    first = next(iter(read_articles([FIXTURES / "method-inputs.jsonl"], print)))
    with annotating(method) as annotate:
        annotation = annotate(Article(id="a", text=first.text[:140], published=first.published))
    yield Annotated(article="a", annotation=annotation)
    yield Annotated(article="", relink=Relink(WatchlistVersion(), 0, None))
    for report in method.link([annotation], Watchlist()):
        yield MentionList(entity="e", article="a", version=b"1", report=report)


SEEDS = [form(one) for one in _messages() for form in (pack, msgspec.msgpack.encode)]
SEEDS.append(b"\x82\xa7article\xa1a\xa5later" + b"\x91" * 900 + b"\xc0")
WORDS = [b"\xa5edits\x91\x81", b"\x91" * 60, b"\xdd\x7f\xff\xff\xff", b"\xdf\x7f\xff\xff\xff"]


def check(data):
    """The input is tried as a record, and as the msgpack inside one."""
    wrapped = b"\x01" + zlib.compress(data, 1, -zlib.MAX_WBITS)
    for kind in (Annotated, MentionList):
        _unpacked(data, kind)
        if (message := _unpacked(wrapped, kind)) is not None:
            assert isinstance(unpack(pack(message), kind), kind)
            assert _unpacked(wrapped[:-1], kind) is None


def _unpacked(packed, kind):
    try:
        return unpack(packed, kind)
    except InputError:
        return None
