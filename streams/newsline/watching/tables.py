"""Reads the names and aliases in the rows of a spreadsheet."""

from __future__ import annotations

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from newsline.sources.tables import NULLS

logger = logging.getLogger(__name__)

HEADER_ROWS = 20  # a title and notes may stand above the header
OWNERS = "company|entity|organi[sz]ation|security|issuer|firm|stock|holding|person|client|customer"
# The likeliest first.
NAME_COLUMNS = tuple(
    map(
        re.compile,
        (
            *("names?", "entit(y|ies)", "compan(y|ies)", "organi[sz]ations?"),
            f"({OWNERS}|legal|full|long|short|display|investment|constituent) ?name|name of .*",
            f"({OWNERS}|constituent|counterparty|supplier|vendor|instrument)s?",
            "(security )?description|product",
            "account ?name",  # a CRM's company, but a broker's own account
        ),
    )
)
ALIAS_COLUMN = re.compile(r"(alias(es)?|a ?k ?a|also known as|synonyms?|other names?) ?\d*")
TICKER_COLUMN = re.compile(r"(stock |ticker )?(symbol|ticker)s?( isin| cusip)?")
OTHER_COLUMN = re.compile(
    r"(gics )?(sector|(sub )?industry)|country|region|city|location|headquarters( location)?"
    r"|address|exchange|currency|isin|cusip|cik|lei|id|code|rank|weight|price|market cap"
    r"|shares|quantity|type|category|notes?|comments?|status|owner|website|url|date( added)?"
    r"|founded|amount"
)
# What lists of securities put after a company's name.
SECURITY_TAIL = re.compile(
    r"(?:[ ,/-]+\(?(?:(?:class|cl) [a-c]|(?:common|capital|ordinary) (?:stock|shares)|adr|ads"
    r"|american depositary shares)\)?| ?\(the\)|/the)$",
    re.IGNORECASE,
)
FOOTNOTE_WORDS = 12
QUOTED = re.compile(r"""(['"])(.+?)\1(?=\s*(?:[,'"]|$))""")
LISTED = re.compile(r"\[(.*)\]|\{(.*)\}", re.DOTALL)

Row = tuple[str, Sequence[str]]  # where it is, and its cells
Entry = tuple[str, object, object]  # where it is, its name, its aliases


def header_score(cells: Sequence[str], *, is_first: bool) -> int:
    """How many cells are the usual names of columns. Further down, a company may be "Security"."""
    known = (*NAME_COLUMNS, ALIAS_COLUMN, TICKER_COLUMN, OTHER_COLUMN)
    titles = [_title(cell) for cell in cells]
    score = sum(any(pattern.fullmatch(title) for pattern in known) for title in titles)
    is_plain = any(
        pattern.fullmatch(t) for pattern in (*NAME_COLUMNS[:5], ALIAS_COLUMN) for t in titles
    )
    return score if is_first or is_plain or score > 1 else 0


def find_header(rows: Sequence[Row]) -> int | None:
    filled = [at for at, (_, cells) in enumerate(rows[:HEADER_ROWS]) if "".join(cells).strip()]
    scores = {at: header_score(rows[at][1], is_first=at == filled[0]) for at in filled}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else None


def table_entries(rows: Sequence[Row]) -> Iterator[Entry]:
    """Raises ValueError, before any entry, if it is not clear which cells are names."""
    if (at := find_header(rows)) is None:
        return _bare_entries([(where, cells) for where, cells in rows if "".join(cells).strip()])
    header = [_title(cell) for cell in rows[at][1]]
    aliases = [n for n, title in enumerate(header) if ALIAS_COLUMN.fullmatch(title)]
    others = [n for n, title in enumerate(header) if title and n not in aliases]
    named = [n for pattern in NAME_COLUMNS for n in others if pattern.fullmatch(header[n])]
    if not named and len(others) != 1:
        found = ", ".join(cell.strip()[:30] for cell in rows[at][1][:12])
        raise ValueError(f"its header must call one column `name`, but has {found}")

    if len(set(named)) > 1:
        used, *passed = (repr(rows[at][1][n].strip()) for n in dict.fromkeys(named))
        logger.warning(
            "The watchlist's names are taken from %s, not from %s", used, " or ".join(passed)
        )

    def entry(where: str, cells: Sequence[str]) -> Entry:
        cells = [*cells, *[""] * len(header)]
        extra = cells[len(header) :] if len(header) - 1 in aliases else []
        name = _without_tail(cells[(named or others)[0]].strip())
        return where, name, _joined([*(cells[n] for n in aliases), *extra])

    below = (row for row in rows[at + 1 :] if "".join(row[1]).strip() and row[1] != rows[at][1])
    return (entry(*row) for row in below if not _is_footnote(row[1], len(header)))


def _is_footnote(cells: Sequence[str], columns: int) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    return columns > 2 and len(filled) == 1 and len(filled[0].split()) > FOOTNOTE_WORDS


def _without_tail(name: str) -> str:
    while len(name) < 200 and (tail := SECURITY_TAIL.search(name)) and tail.start():
        name = name[: tail.start()]
    return name


def _bare_entries(rows: Sequence[Row]) -> Iterator[Entry]:
    """Without a header, a row is a name and then its aliases."""
    pairs = {
        (cells[0], cell.strip()) for _, cells in rows for cell in cells[1:] if not is_empty(cell)
    }
    for alias, count in Counter(
        alias for _, alias in pairs if " " in alias or len(alias) > 5
    ).most_common(1):
        if count > 1:
            raise ValueError(
                f"{alias[:40]!r} is in several rows, so its column does not hold aliases; "
                "add a header that calls one column `name`"
            )
    return ((where, cells[0], _joined(cells[1:])) for where, cells in rows)


def is_empty(cell: str) -> bool:
    """Whether the cell is one of the ways to write that there is nothing."""
    return (
        cell.strip() in NULLS
        or not any(map(str.isalnum, cell))
        or cell.strip().lower() in ("none", "<na>")
    )


def _joined(cells: Sequence[str]) -> str:
    return "|".join(alias for cell in cells for alias in _unlisted(cell.strip()))


def _unlisted(cell: str) -> list[str]:
    """pandas writes a list as ['a', 'b'], and PostgreSQL as {a,b}."""
    if not (listed := LISTED.fullmatch(cell)):
        return [cell]
    inside = listed[1] or listed[2] or ""
    return (
        [text for _, text in QUOTED.findall(inside)]
        if inside[:1] in "'\""
        else [inside.replace('"', "")]
    )


def _title(cell: str) -> str:
    return " ".join(re.sub(r"\(.{0,20}\)|[\W_]", " ", cell[:100]).lower().split())
