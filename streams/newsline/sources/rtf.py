"""Takes the text out of an RTF document."""

from __future__ import annotations

import re

from newsline_models.errors import InputError

MAX_RTF_BYTES = 64 * 2**20  # with its pictures
DAMAGED = "it is cut off or damaged, and cannot be read as RTF"
PARAGRAPH_END = re.compile(r"\\\\|\\(?:(?:par|cell|nestcell)(?![a-z]) ?|\r?\n|\r)")
ESCAPED = re.compile(r"\\[\\{}]")
PICTURE_DATA = re.compile(r"(?:\s[0-9a-fA-F]{64,}\r?)++")
BLANK_LINES = re.compile(r"\n\s*\n")


def rtf_text(content: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    rtf = content.decode("cp1252", errors="replace")
    bare = ESCAPED.sub("", rtf)
    if bare.count("{") > bare.count("}") and "\\bin" not in bare:
        raise InputError(DAMAGED)
    # striprtf would write a paragraph's end like a line's, "|" after a cell, and a link's address.
    rtf = PARAGRAPH_END.sub(lambda end: end[0] if end[0] == "\\\\" else r"\par\par ", rtf)
    rtf = PICTURE_DATA.sub(" ", rtf).replace("\\fldinst", "\\fldinst ")
    try:
        text: str = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise InputError(DAMAGED) from error
    # RTF writes an emoji as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return BLANK_LINES.sub("\n\n", text.replace("\xad", "").replace("\u2011", "-"))
