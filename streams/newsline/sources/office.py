"""Recognises and checks the zip inside .xlsx and .docx files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, Literal
from zipfile import ZipFile

from newsline.sources.allowance import Allowance
from newsline.sources.zips import open_member
from newsline_models.errors import InputError

OLD_START = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
# Office wraps an encrypted file in its old format, so the two start alike.
OLD_OR_ENCRYPTED = (
    "it is encrypted, or in an old binary format such as .xls or .doc; "
    "save it as .xlsx or .docx, without a password"
)
XML_PARTS = (".xml", ".rels")
CHUNK_BYTES = 2**16


def office_format(archive: ZipFile) -> Literal["workbook", "word"] | None:
    """Returns None for an ordinary zip."""
    names = set(archive.namelist())
    if "[Content_Types].xml" in names:
        if any(name.startswith("word/") for name in names):
            return "word"
        if any(name.startswith("xl/") for name in names) and "xl/workbook.bin" not in names:
            return "workbook"
    elif not ("mimetype" in names and any(name.startswith("META-INF/") for name in names)):
        return None
    raise InputError(
        "it is an office file such as .ods, .odt, .xlsb or .pptx; save it as .xlsx or .docx"
    )


@contextmanager
def unpacked_xml(
    archive: ZipFile, allowance: Allowance, *, max_bytes: int, max_nodes: int | None = None
) -> Iterator[IO[bytes]]:
    """Gives a copy that is safe for a library: not compressed, and with its pictures emptied."""
    members = {member.filename: member for member in archive.infolist()}
    parts = {name: one for name, one in members.items() if name.lower().endswith(XML_PARTS)}
    size, nodes = sum(part.file_size for part in parts.values()), 0
    allowance.check(size)
    too_large = InputError(f"it unpacks to over {max_bytes // 2**20} MB; split it")
    if size > max_bytes:
        raise too_large
    with TemporaryFile() as file:
        with ZipFile(file, "w") as copy:
            for name in members.keys() - parts.keys() - {""}:
                copy.writestr(name, b"")
            for name, part in parts.items():
                with open_member(archive, part, allowance) as source, copy.open(name, "w") as to:
                    while chunk := source.read(CHUNK_BYTES):
                        max_bytes -= to.write(chunk)
                        nodes += chunk.count(b"<") + chunk.count(b"=")
                        if max_bytes < 0:
                            raise too_large
                        if max_nodes and nodes > max_nodes:
                            raise InputError(
                                f"it has over {max_nodes:,} XML tags and attributes; split it"
                            )
        file.seek(0)
        yield file
