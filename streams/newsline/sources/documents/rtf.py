"""Takes the text out of an RTF document."""

from __future__ import annotations

import re

from newsline_models.errors import InputError

MAX_RTF_BYTES = 64 * 2**20  # with its pictures
DAMAGED = "it is cut off or damaged, and cannot be read as RTF"
PARAGRAPH_END = re.compile(r"\\\\|\\(?:(?:par|cell|nestcell)(?![a-z]) ?|\r?\n|\r)")
ESCAPED = re.compile(r"\\[\\{}]")
PICTURE_DATA = re.compile(r"(?:\s[0-9a-fA-F]{64,}\r?)++")
FONT = re.compile(r"\\f(\d+)[^;]{0,100}?\\fcharset(\d{1,3})")
BLANK_LINES = re.compile(r"\n\s*\n")


def rtf_text(content: bytes) -> str:
    from striprtf.striprtf import font_table_group, rtf_to_text

    rtf = content.decode("cp1252", errors="replace")
    bare = ESCAPED.sub("", rtf)
    if bare.count("{") > bare.count("}") and "\\bin" not in bare:
        raise InputError(DAMAGED)
    # striprtf would write a paragraph's end like a line's, "|" after a cell, and a link's address.
    rtf = PARAGRAPH_END.sub(lambda end: end[0] if end[0] == "\\\\" else r"\par\par ", rtf)
    rtf = PICTURE_DATA.sub(" ", rtf).replace("\\fldinst", "\\fldinst ")
    if fonts := font_table_group(rtf):  # type: ignore[no-untyped-call]
        rtf = rtf.replace(fonts, _character_sets(fonts), 1)
    try:
        text: str = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise InputError(DAMAGED) from error
    # RTF writes an emoji as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return BLANK_LINES.sub("\n\n", text.replace("\xad", "").replace("\u2011", "-"))


def _character_sets(fonts: str) -> str:
    """Rewrites the font table, as striprtf takes minutes over a long one that lacks these."""
    entries = (f"{{\\f{font}\\fcharset{charset} x;}}" for font, charset in FONT.findall(fonts))
    return f"{{\\fonttbl{''.join(entries)}}}"
