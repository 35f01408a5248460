"""Takes the text out of a .docx document."""

from __future__ import annotations

import re
from typing import Any
from zipfile import ZipFile

from newsline.sources.allowance import Allowance
from newsline.sources.office import unpacked_xml
from newsline_models.errors import InputError

MAX_UNPACKED_BYTES = 64 * 2**20
MAX_NODES = 2_000_000  # each takes over 100 bytes of memory
DAMAGED = "it is damaged, or not an ordinary .docx document; open it and save it again"
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MARKS = {f"{W}br": "\n", f"{W}cr": "\n", f"{W}tab": "\t", f"{W}noBreakHyphen": "-"}
# Tracked deletions, and the second copy of a text box that is kept for old programs.
NOT_SHOWN = (f"{W}del", f"{W}moveFrom", "{*}Fallback")
TITLE_STYLE = re.compile(r"Title|Heading ?\d", re.IGNORECASE)


def word_text(archive: ZipFile, allowance: Allowance) -> tuple[str, bool]:
    """Returns the text, without headers, footers and notes, and whether it starts with a title."""
    import docx

    limited = unpacked_xml(archive, allowance, max_bytes=MAX_UNPACKED_BYTES, max_nodes=MAX_NODES)
    with limited as file:
        try:
            body = docx.Document(file).element.body
            for hidden in list(body.iter(*NOT_SHOWN)):
                hidden.clear()
        except MemoryError:
            raise
        except Exception as error:  # python-docx lets the errors of lxml and zipfile through
            raise InputError(DAMAGED) from error
    texts: list[str] = []
    has_title = False
    # Unlike `Document.paragraphs`, this finds those in tables, text boxes and content controls.
    for paragraph in body.iter(f"{W}p"):
        if text := "".join(map(_written, _own_runs(paragraph))).strip():
            if not texts and (style := paragraph.find(f"{W}pPr/{W}pStyle")) is not None:
                has_title = bool(TITLE_STYLE.fullmatch(style.get(f"{W}val", "")))
            texts.append(text)
    return "\n\n".join(texts), has_title


def _own_runs(paragraph: Any) -> list[Any]:
    runs = paragraph.iter(f"{W}r")
    return [run for run in runs if next(run.iterancestors(f"{W}p")) is paragraph]


def _written(run: Any) -> str:
    hidden = run.find(f"{W}rPr/{W}vanish")
    if hidden is not None and hidden.get(f"{W}val") not in ("0", "false"):
        return ""
    return "".join(
        (part.text or "") if part.tag == f"{W}t" else MARKS.get(part.tag, "") for part in run
    )
