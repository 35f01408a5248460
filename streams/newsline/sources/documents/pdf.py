"""Takes the text out of a PDF file's text layer."""

from __future__ import annotations

import logging
import re
import unicodedata
from collections.abc import Iterator
from typing import IO, Any, BinaryIO, cast

from newsline.sources.allowance import Allowance
from newsline.sources.confined import confined
from newsline.sources.documents.pdf_layout import Line, Page, paragraphs
from newsline.sources.opening import MAX_RECORD_BYTES, TOO_LARGE
from newsline_models.errors import InputError

logger = logging.getLogger(__name__)

DAMAGED = "it is cut off or damaged, and cannot be read as PDF"
NO_TEXT = "it has no text layer (it may be a scan); run OCR on it first"
UNKNOWN_GLYPH = "\ufffd"
LIGATURE = re.compile("[\ufb00-\ufb06]")
# Gaps between characters, in font sizes.
SPACE, TAB = 0.15, 1.5


def pdf_text(file: IO[bytes], name: str, allowance: Allowance) -> tuple[str, bool]:
    """Returns the paragraphs, and whether the first is set as a title."""
    pages, size = [], 0
    for page in confined(_pages, file, allowance, DAMAGED):
        pages.append(page)
        if (size := size + sum(len(line.text) + 20 for line in page.lines)) > MAX_RECORD_BYTES:
            raise InputError(TOO_LARGE)
    if not pages:
        raise InputError(DAMAGED)
    found, has_title = paragraphs(pages)
    text = "\n\n".join(found)
    if not text:
        raise InputError(NO_TEXT)
    if text.count(UNKNOWN_GLYPH) > len(text) / 4:
        raise InputError("its fonts do not say which letters they draw; run OCR on it first")
    if scans := sum(page.has_picture and not page.lines for page in pages):
        logger.warning("%s: skipped %d page(s) without a text layer", name, scans)
    return text, has_title


def _pages(file: IO[bytes], allowance: Allowance) -> Iterator[Page]:
    from pdfminer.converter import PDFPageAggregator
    from pdfminer.layout import LTChar, LTImage
    from pdfminer.pdfdocument import PDFEncryptionError
    from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
    from pdfminer.pdfpage import PDFPage
    from pdfminer.pdftypes import stream_value

    class Device(PDFPageAggregator):
        def handle_undefined_char(self, font: object, cid: int) -> str:
            return UNKNOWN_GLYPH

    resources = PDFResourceManager()
    device = Device(resources)
    interpreter = PDFPageInterpreter(resources, device)
    try:
        for page in PDFPage.get_pages(cast(BinaryIO, file)):
            allowance.spend(sum(len(stream_value(one).get_data()) for one in page.contents))
            interpreter.process_page(page)
            drawn = device.get_result()
            items = list(_flattened(drawn))
            # Slanted and upturned text is a watermark, or a stamp in the margin.
            chars = [one for one in items if isinstance(one, LTChar) and _is_level(one)]
            has_picture = any(isinstance(one, LTImage) for one in items)
            yield Page(drawn.width, drawn.height, list(_lines(chars)), has_picture)
    except PDFEncryptionError:
        raise InputError("it is encrypted; save a copy without a password") from None


def _flattened(container: Any) -> Iterator[Any]:
    for item in container:
        yield from _flattened(item) if hasattr(item, "__iter__") else [item]


def _is_level(char: Any) -> bool:
    return bool(abs(char.matrix[1]) <= 0.1 * abs(char.matrix[0]) and char.size > 0)


def _lines(chars: list[Any]) -> Iterator[Line]:
    """Follows the order of drawing, which keeps columns apart better than their positions do."""
    run: list[Any] = []
    for char in chars:
        if run:
            last, size = run[-1], max(run[-1].size, char.size)
            is_beside = abs(char.y0 - last.y0) < 0.6 * size
            is_redrawn = (
                char.get_text() == last.get_text() and abs(char.x0 - last.x0) < last.width / 4
            )
            if is_beside and is_redrawn:
                continue  # a way to make it bold
            if not is_beside or char.x1 < last.x0 - size:
                yield from _line(run)
                run = []
        run.append(char)
    yield from _line(run)


def _line(run: list[Any]) -> Iterator[Line]:
    inked: list[Any] = []
    text, spaces, word_end = "", "", 0.0
    for char in run:
        if not char.get_text().strip():
            spaces = (spaces + " ")[:2]
            continue
        if inked:
            gap = (char.x0 - inked[-1].x1) / char.size
            joint = "\t" if gap > TAB else spaces or " " * (gap > SPACE)
            word_end = word_end or (inked[-1].x1 if joint else 0.0)
            text += joint
        text, spaces = text + char.get_text(), ""
        inked.append(char)
    if inked:
        left, right = inked[0].x0, inked[-1].x1
        middle = sorted(inked, key=lambda char: char.size)[len(inked) // 2]
        yield Line(
            text=LIGATURE.sub(lambda one: unicodedata.normalize("NFKC", one[0]), text),
            left=left,
            width=right - left,
            first_word=(word_end or right) - left,
            baseline=middle.matrix[5],
            size=round(middle.size, 1) or 0.1,
            is_bold=all("bold" in str(char.fontname).lower() for char in inked),
        )
