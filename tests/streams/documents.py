"""Writes small zip, Word, RTF and PDF files, and reads them back as the commands would."""

import io
import textwrap
import zipfile

import docx

from newsline.sources.inputs import read_articles


def read(path, content, **options):
    """Returns the articles, and the errors without the file's name."""
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    refusals = []
    articles = list(read_articles(path, refusals.append, **options))
    return articles, [str(one).removeprefix(str(path)) for one in refusals]


def saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_part(package, name, change):
    archive = zipfile.ZipFile(io.BytesIO(package))
    parts = {one: archive.read(one) for one in archive.namelist()}
    return zipped(parts | {name: change(parts[name])})


def as_docx(text):
    document = docx.Document()
    for line in text.split("\n"):
        document.add_paragraph(line)
    return saved(document.save)


def as_rtf(text):
    escaped = "".join(one if one.isascii() else f"\\u{ord(one)}?" for one in text)
    return ("{\\rtf1\\ansi " + escaped.replace("\n", "\\par\n") + "}").encode()


def pdf_of(pages, trailer=""):
    """Each page is a list of (x, y, font size, text)."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        drawn = "\n".join(
            f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET"
            for x, y, size, text in page
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F{font}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{one}\nendobj\n" for n, one in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF\n".encode()


def as_pdf(text, per_page=40):
    lines = [one for line in text.split("\n") for one in textwrap.wrap(line, 85) or [""]]
    pages = [lines[n : n + per_page] for n in range(0, len(lines), per_page)]
    return pdf_of(
        [
            [(72, 700 - 13 * n, 10, line) for n, line in enumerate(page)]
            + [(280, 30, 10, f"Page {number} of {len(pages)}")]
            for number, page in enumerate(pages, start=1)
        ]
    )
