"""Reads numbers and ranges from text, with their scale and their currency or percent sign."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from newsline_models.annotate.english.timex.lexicon import spelt
from newsline_models.annotate.english.timex.numbers import ONES, TEENS, TENS, whole_number
from newsline_models.lexicon.wordlists import wordset

CODES = wordset(
    "AED ARS AUD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR JPY KES KRW MXN "
    "MYR NGN NOK NZD PHP PKR PLN QAR RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR"
)
SIGNS = {code: code for code in CODES} | spelt(
    {
        "$|US$|U.S.$|USD$|$US": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₩": "KRW", "₽": "RUB",
        "C$|CA$|CAD$|Cdn$|CDN$": "CAD", "A$|AU$|AUD$|$A": "AUD", "HK$": "HKD", "S$|SG$": "SGD",
        "NZ$": "NZD", "NT$": "TWD", "R$": "BRL", "MX$": "MXN", "₹|Rs|Rs.": "INR", "₦": "NGN",
        "RMB|Rmb|CN¥": "CNY", "RM": "MYR", "Rp": "IDR", "SFr": "CHF", "₪|NIS": "ILS", "₺": "TRY",
    }
)  # fmt: skip
# A name that several currencies share, such as "pesos", needs its country.
NAMES = {code.lower(): code for code in CODES if code not in {"COP", "PHP", "RUB", "TRY"}} | spelt(
    {
        "%|percent|per cent|per-cent|pct": "%", "dollar|us dollar|u.s. dollar": "USD",
        "euro|€": "EUR", "pound|british pound|pounds sterling|sterling": "GBP",
        "yen|japanese yen": "JPY", "yuan|chinese yuan|renminbi|rmb": "CNY",
        "rupee|indian rupee": "INR", "pakistani rupee": "PKR", "won|korean won": "KRW",
        "south korean won": "KRW", "franc|swiss franc": "CHF", "rouble|ruble": "RUB",
        "canadian dollar": "CAD", "australian dollar": "AUD", "hong kong dollar": "HKD",
        "singapore dollar": "SGD", "new zealand dollar": "NZD", "taiwan dollar": "TWD",
        "reais|brazilian reais": "BRL", "rand": "ZAR", "ringgit": "MYR", "baht": "THB",
        "rupiah": "IDR", "naira": "NGN", "shekel": "ILS", "zloty": "PLN", "forint": "HUF",
        "lira|turkish lira": "TRY", "dirham": "AED", "saudi riyal": "SAR", "hryvnia": "UAH",
        "swedish crown|swedish kronor|kronor": "SEK", "danish crown|danish kroner": "DKK",
        "norwegian crown|norwegian kroner": "NOK", "czech crown": "CZK", "mexican peso": "MXN",
        "philippine peso": "PHP", "argentine peso": "ARS", "egyptian pound": "EGP",
    }
)  # fmt: skip
HUNDREDTHS = spelt({"cent|us cent|u.s. cent|¢": "USD", "euro cent": "EUR", "pence|p": "GBP"})
SCALES = spelt(
    {
        "dozen": 12, "hundred": 100, "thousand|k": 10**3, "lakh|lakhs": 10**5,
        "million|mln|mn|mil|mm|m": 10**6, "crore|crores|cr": 10**7, "billion|bln|bn|bil|b": 10**9,
        "trillion|trln|trn|tln|tn|t": 10**12,
    }
)  # fmt: skip


def _any_of(words: Iterable[str]) -> str:
    ordered = sorted(words, key=lambda word: (-len(word), word))
    return "|".join(re.escape(word).replace(r"\ ", r"\s") for word in ordered)


SCALE_WORD = _any_of(word for word in SCALES if len(word) > 1)
SCALE_PART = re.compile(rf"{SCALE_WORD}|\w")
NUMBER = re.compile(
    rf"""(?<![\w.,:$])(?:(?P<sign>(?-i:{_any_of(SIGNS)}))\s?)?
    (?:(?P<digits>(?:\d{{1,3}}(?:,\d{{2,3}}){{0,4}},\d{{3}}|\d{{1,15}})(?:\.\d{{1,6}})?|\.\d{{1,6}})
        (?![.,:/]?\d)
      |(?P<spelt>(?:{_any_of(TENS)})(?:[-\s](?:{_any_of(ONES)}))?|{_any_of(TEENS | ONES)})\b
      |(?P<article>half\san?|a\shalf|an?)(?=[-\s](?:{SCALE_WORD})\b))
    (?P<scale>(?:[-\s]?(?:{SCALE_WORD})\b){{1,2}}|(?(sign)\s?)[kmbt]\b)?
    (?:[-\s]?(?P<name>{_any_of(NAMES | HUNDREDTHS)})s?(?![\w'’]))?(?!\w)""",
    re.VERBOSE | re.IGNORECASE,
)
RANGE_LINK = re.compile(r"\s?[-–—]\s?|\s(?:to|or)\s")
BETWEEN = re.compile(r"between\s$", re.IGNORECASE)
YEAR = re.compile(r"(?:19|20)\d\d")
PRICE = re.compile(r"\.\d\d\s")
LOOK_BACK = 10


@dataclass(frozen=True)
class Quantity:
    """A number, or both ends of a range. `unit` is an ISO 4217 code, "%", or "" if it has none."""

    start: int
    end: int
    values: tuple[Decimal, ...]
    unit: str
    scale: Decimal


def quantities_in(text: str, start: int, end: int) -> Iterator[Quantity]:
    """Yields the quantities between two offsets of the text, in order."""
    held = None
    for match in NUMBER.finditer(text, start, end):
        quantity = _read(match)
        if held and (both := _range(held, quantity, text)):
            quantity = both
        elif held:
            yield held
        held = quantity
    if held:
        yield held


def _read(match: re.Match[str]) -> Quantity:
    if match["digits"]:
        number = Decimal(match["digits"].replace(",", ""))
    elif match["spelt"]:
        number = Decimal(whole_number(match["spelt"].casefold().replace("-", " ")))
    else:
        number = Decimal("0.5" if "half" in match["article"].casefold() else 1)
    scale = Decimal(1)
    for word in SCALE_PART.findall((match["scale"] or "").casefold()):
        scale *= SCALES.get(word, 1)
    name = " ".join((match["name"] or "").casefold().split())
    if name in HUNDREDTHS and not match["sign"]:
        scale /= 100
    unit = SIGNS.get(match["sign"]) or NAMES.get(name) or HUNDREDTHS.get(name, "")
    if match["sign"] == "$" and NAMES.get(name, "%") != "%":
        unit = NAMES[name]  # "$5 million Canadian dollars"
    end = match.end()
    if not match["sign"] and _is_not_money(name, scale, match):
        unit, end = "", max(match.end(group) for group in ("digits", "spelt", "article", "scale"))
        scale = Decimal(1) if name in HUNDREDTHS else scale
    return Quantity(match.start(), end, (number * scale,), unit, scale)


def _is_not_money(name: str, scale: Decimal, match: re.Match[str]) -> bool:
    """Rejects "50 pounds" (maybe a weight), "three won", "the 2019 dollar rally" and "1080p"."""
    if name == "pound":
        return scale == 1 and not PRICE.search(match[0])
    if name == "p":
        return match["digits"] in {None, "720", "1080", "2160"} or not match[0][-2].isdigit()
    if name == "won":
        return scale == 1 and "," not in match[0]
    is_year = scale == 1 and YEAR.fullmatch(match["digits"] or "") is not None
    return is_year and NAMES.get(name, "%") != "%" and not match[0].endswith("s")


def _range(low: Quantity, high: Quantity, text: str) -> Quantity | None:
    """Joins "$5 to $7 billion", whose first end takes the scale and the unit of the second."""
    link, before = text[low.end : high.start], text[max(0, low.start - LOOK_BACK) : low.start]
    if not (RANGE_LINK.fullmatch(link) or (link == " and " and BETWEEN.search(before))):
        return None
    if len(low.values) > 1 or YEAR.fullmatch(text, low.start, low.end):
        return None
    if low.unit and (high.unit not in {low.unit, ""} or (low.unit == "%" and not high.unit)):
        return None
    if low.unit and not high.unit and link == " to " and (high.scale == 1 or low.scale != 1):
        return None  # "paid $5 to 300 workers"
    first, last = low.values[0], high.values[0]
    if low.unit and high.unit and (low.scale != 1 or high.scale == 1):
        return None  # each end is complete, and may not be a range: "rose $2 to $40"
    if low.scale == 1 and first * high.scale <= last:
        first *= high.scale
    elif first > last and not before.lower().endswith("from "):
        return None
    return replace(high, start=low.start, values=(first, last), unit=low.unit or high.unit)
