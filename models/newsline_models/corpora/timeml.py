"""Reads TimeML, in both the TempEval-3 format and SemEval-2015's, which numbers sentences."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from newsline_models.errors import InputError
from newsline_models.records import Article, Field

DATE_LINE = "1"  # the id of the sentence that only repeats the creation date


@dataclass(frozen=True)
class Markup:
    """An EVENT, TIMEX3 or `s` element, with its offsets in the article."""

    tag: str
    field: Field
    start: int
    end: int
    attributes: dict[str, str]


@dataclass(frozen=True)
class TimeML:
    """An article and its markup. `creation_time` is the date as written, even if invalid."""

    article: Article
    creation_time: str | None
    markup: list[Markup]
    instances: list[dict[str, str]]
    links: list[dict[str, str]]
    date_line: str = ""

    def tagged(self, tag: str) -> list[Markup]:
        return [markup for markup in self.markup if markup.tag == tag]


@dataclass
class _FieldWriter:
    """Collects one field's text and the offsets of the elements in it."""

    name: Field
    text: str = ""
    markup: list[Markup] = field(default_factory=list)

    def write(self, element: Element) -> None:
        if element.tag == "s" and self.text.strip():
            self.text += "\n\n"
        start = len(self.text)
        self.text += element.text or ""
        for child in element:
            self.write(child)
            self.text += child.tail or ""
        self.markup.append(Markup(element.tag, self.name, start, len(self.text), element.attrib))


def read_timeml(content: bytes, default_id: str) -> TimeML:
    """Parses one document. An unreadable creation time leaves the article without a date."""
    try:
        root = fromstring(content.lstrip())
    except (ParseError, LookupError, ValueError, DefusedXmlException) as error:
        raise InputError(f"not readable as TimeML: {error}") from error
    body = root.find("TEXT")
    if root.tag != "TimeML" or body is None:
        raise InputError("not TimeML: it needs a <TimeML> root with a <TEXT> element")
    title, text = _FieldWriter("title"), _FieldWriter("text")
    try:
        if body.find("s[@id]") is not None:
            if body.find("s[@id='0']") is None:
                title.text = root.findtext("EXTRAINFO", "")
            for sentence in body.iterfind("s"):
                if sentence.get("id") != DATE_LINE:
                    (title if sentence.get("id") == "0" else text).write(sentence)
        else:
            text.write(body)
            if (heading := root.find("TITLE")) is not None:
                title.write(heading)
    except RecursionError as error:
        raise InputError("not readable as TimeML: its elements are nested too deeply") from error
    created = root.find(".//TIMEX3[@functionInDocument='CREATION_TIME']")
    if created is None:
        created = root.find("DCT/TIMEX3")
    creation_time = None if created is None else created.get("value")
    article = Article(
        id=(root.findtext("DOCID") or "").strip() or default_id,
        title=title.text,
        text=text.text,
        published=_iso_time(creation_time),
    )
    instances = [element.attrib for element in root.iter("MAKEINSTANCE")]
    links = [element.attrib for element in root.iter("TLINK")]
    date_line = "".join(t for s in body.iterfind(f"s[@id='{DATE_LINE}']") for t in s.itertext())
    return TimeML(article, creation_time, title.markup + text.markup, instances, links, date_line)


def _iso_time(value: str | None) -> str | None:
    try:
        moment = datetime.fromisoformat(value or "")
    except ValueError:
        return None
    return moment.isoformat() if "T" in (value or "") else moment.date().isoformat()
