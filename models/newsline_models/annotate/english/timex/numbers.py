"""Parses numbers and years that are written in digits or in words."""

from __future__ import annotations

from fractions import Fraction

from newsline_models.annotate.english.timex.lexicon import numbered, spelt

ONES = numbered("one two three four five six seven eight nine", 1)
TEENS = numbered(
    "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10
)
TENS = {
    word: 10 * n
    for word, n in numbered("twenty thirty forty fifty sixty seventy eighty ninety", 2).items()
}
ORDINALS = {"thirtieth": 30} | numbered(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""",
    1,
)
TERMS = ONES | TEENS | TENS | ORDINALS
FACTORS = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}
SMALL_AMOUNTS = spelt(
    {
        "a|an|another|a single": Fraction(1),
        "a couple of|a couple|couple of": Fraction(2),
        "half a|half an|a half|half": Fraction(1, 2),
        "a quarter of a|a quarter of an|a quarter|quarter of a": Fraction(1, 4),
    }
)
# A two-digit year is at most this many years after the year of publication.
YEARS_AHEAD = 20
CENTURY_PIVOT = 2049


def whole_number(text: str) -> int:
    """Reads "14", "14th", "1,200", "twenty first" or "two hundred and five"."""
    total = group = 0
    for word in text.split():
        if word[0].isdigit():
            group += int(word.rstrip("stndrh").replace(",", ""))
        elif word in FACTORS:
            group = (group or 1) * FACTORS[word]
            if FACTORS[word] >= 1000:
                total, group = total + group, 0
        else:
            group += TERMS.get(word, 0)
    return total + group


def amount(text: str) -> Fraction:
    """Reads a whole number, "2.5", "2 1/2", "two and a half" or "half a"."""
    if text in SMALL_AMOUNTS:
        return SMALL_AMOUNTS[text]
    if text.endswith(" and a half"):
        return amount(text.removesuffix(" and a half")) + Fraction(1, 2)
    if "." in text or "/" in text:
        return sum((Fraction(part) for part in text.split()), Fraction())
    return Fraction(whole_number(text))


def year_number(text: str, this_year: int | None) -> int:
    """Reads "1996", "nineteen ninety six", "two thousand and one" or "96"."""
    century, _, rest = text.partition(" ")
    if century in ("nineteen", "twenty"):
        return 100 * TERMS[century] + whole_number(rest)
    year = whole_number(text)
    if year >= 100:
        return year
    latest = CENTURY_PIVOT if this_year is None else this_year + YEARS_AHEAD
    return latest - (latest - year) % 100
