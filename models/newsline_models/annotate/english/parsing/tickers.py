"""Finds the tickers, and the remains of price widgets, that follow a company's name."""

from __future__ import annotations

import re
from collections.abc import Iterator

from newsline_models.annotate.english.parsing.famous import famous_by_ticker
from newsline_models.lexicon.names import is_within, name_words, written_words
from newsline_models.models import Models

SYMBOL = r"\^?[A-Z\d]{1,7}[a-z]?(?:[.-][A-Z]{1,2})?"
# Reuters' code: a symbol and a suffix for the exchange, as in "TLMR.O" and "7203.T".
CODE = r"(?:[A-Z\d]{2,7}[a-z]?\.[A-Z]{1,2}|[A-Z]\.[NO])(?!\.?\w)"
EXCHANGE = (
    r"(?:[A-Z]{2,12}(?:[ /-]?(?:[A-Z]{1,4}|American|Arca|Venture))?|Nasdaq[A-Za-z ]{0,20}?|Xetra|"
    r"Euronext(?: [A-Z][a-z]+)?|[Tt]icker|[Ss]ymbol)"
)
LISTING = rf"(?:{EXCHANGE}(?:(?:,| and| &) {EXCHANGE})? ?: ?{SYMBOL}|{CODE}|\${SYMBOL})"
MOVE = r"[-+−]?\d{1,3}\.\d{1,2} ?%"
ARROW = r" ?(?:in|de)crease; (?:green|red) (?:up|down) pointing triangle"
TICKERS = re.compile(
    rf" ?[(<\[] ?(?P<listed>{LISTING}(?:(?:[,;/]| and| \|) ?(?:{LISTING}|{SYMBOL})){{0,5}})"
    r" ?[)>\]]"
    rf"| \((?P<quoted>{SYMBOL})(?:,? {MOVE}| - (?:Free|Get|Research) Report)\)"
    rf"| (?P<widget>{SYMBOL})(?: {MOVE}{ARROW}|,? (?=[-+−]){MOVE})"
    rf"|(?<![a-z],) (?P<code>{CODE}(?!\.,? [a-z])|\$[A-Z]{{2,5}}\b)"
    rf"| \( ?(?P<bare>{SYMBOL}(?:, {SYMBOL}){{0,3}}) ?\)"
    r"| (?P<loose>[A-Z]{3,5})\b(?![-&.]\w)"
)
NAME_BEFORE = re.compile(r"(?:[A-Z]|\b\d+[a-z]|\b(?:plc|inc|ltd)\b)[\w.&'’!)-]*$")
EXCHANGE_NAME = re.compile(rf"{EXCHANGE}(?:(?:,| and| &) {EXCHANGE})? ?:")
LEGAL_END = re.compile(r" (?:Inc|Corp|Co|Ltd|[Pp]lc)\.?$")
US_SUFFIX = re.compile(r"\.(?:N|O|OQ|K|PK|UL)$")
LOOK_BACK = 40  # characters


def find_tickers(text: str, models: Models) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Yields the start and end of each stretch to hide, and the symbols in it.

    Bare capitals may be an acronym, so they count only if they are a well-known ticker, or if
    they follow a legal form and are not the name's initials, as in "Varnholt Inc. (VRN)".
    """
    hidden_end = -1
    for match in TICKERS.finditer(text):
        start, form = match.start(), match.lastgroup or ""
        before = text[max(0, start - LOOK_BACK) : start]
        if start != hidden_end and not NAME_BEFORE.search(before):
            continue
        written = re.findall(SYMBOL, EXCHANGE_NAME.sub(" ", match[form]))
        symbols = own = tuple(US_SUFFIX.sub("", symbol) for symbol in written)
        if form in {"bare", "loose"}:
            own = tuple(
                symbol
                for symbol in symbols
                if _is_own(symbol, before, models, is_bracketed=form == "bare")
            )
            # A brand is often followed by its owner's ticker.
            is_owners = form == "bare" and all(famous_by_ticker(s, models) for s in symbols)
            if not (own or is_owners):
                continue
        hidden_end = match.end()
        yield start, hidden_end, own


def _is_own(symbol: str, before: str, models: Models, *, is_bracketed: bool) -> bool:
    known = famous_by_ticker(symbol, models)
    if known is None:
        return is_bracketed and bool(LEGAL_END.search(before)) and _is_coined(symbol, before)
    firsts = {name_words(name)[0] for name in (known.name, *known.aliases)}
    if not is_bracketed:
        firsts.discard(symbol.lower())
    return not firsts.isdisjoint(written_words(before)[-4:])


def _is_coined(symbol: str, name: str) -> bool:
    capitals = tuple(letter for letter in name if letter.isupper())
    return symbol.isalpha() and 2 < len(symbol) < 5 and not is_within(tuple(symbol), capitals)
