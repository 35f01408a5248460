"""Finds long job titles, such as "Minister for Jobs and Skills", whose last words name nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator

from newsline_models.annotate.english.parsing.famous import famous
from newsline_models.annotate.english.parsing.headlines import is_plain
from newsline_models.lexicon.names import CONNECTORS, LEGAL_SUFFIXES, entity_id
from newsline_models.lexicon.nouns import ORGANISATION_ENDINGS
from newsline_models.lexicon.wordlists import wordset
from newsline_models.models import Models

# What follows these is a portfolio. After the other posts, it may also be an employer.
WITH_PORTFOLIO = wordset("commissioner evp minister professor secretary svp undersecretary vp")
POSTS = WITH_PORTFOLIO | wordset(
    "adviser advisor chair chief director envoy head manager president"
)
WORD = r"[A-ZÀ-Þ][\w'’-]{0,30}"
TITLE = re.compile(
    rf"\b((?i:{'|'.join(sorted(POSTS))})) (?:of|for) (?:the )?"
    rf"((?:{WORD}(?: {WORD}){{0,3}}(?:,? and|,| &| for| of) (?:the )?){{0,4}})"
    rf"({WORD}(?: {WORD}){{0,6}})"
)
OPEN_POSTS = "CEO|Chair(?:man|woman)?|Director|Founder|Governor|Head|Mayor|Minister|President"
# A title, an employer and a person, with no comma between them, as the subject of a verb.
WITH_EMPLOYER = re.compile(
    rf"(?<![Tt]he )(?<!, )\b(({OPEN_POSTS}) of) ({WORD}(?: {WORD})?) ({WORD}) ({WORD})(?= [a-z])"
)
# Both patterns contain this, which is much quicker to search for.
PORTFOLIO_START = re.compile(r" (?:of|for) (?:the )?[A-ZÀ-Þ]")
# First names that are also dictionary words.
PLAIN_FIRST_NAMES = wordset(
    "amber anna art ben beth bill bob brad carol chuck dan dawn dick don drew frank gene grace "
    "grant guy harry heather holly hope jack jay jean jenny jimmy joe john josh joy ken lee lily "
    "maria mark martin matt max mike molly nick pat penny peter ray rich rick rob robin rod roger "
    "rose ruth sally sue ted terry tom tony victor victoria warren will"
)


def long_titles(text: str, models: Models) -> Iterator[tuple[tuple[int, int], str]]:
    """Yields where each title starts and ends, and the one word that can stand for it."""
    for match in TITLE.finditer(text) if PORTFOLIO_START.search(text) else ():
        post, last = match[1], match[3].split()
        size = _words_before_holder(last, models)
        is_vice = text[max(0, match.start() - 5) : match.start()].lower() in {"vice ", "vice-"}
        if size == len(last) and not (is_vice or post.lower() in WITH_PORTFOLIO):
            continue
        portfolio = match[2] + " ".join(last[:size])
        if not _is_portfolio(portfolio, models) and "," in portfolio:
            portfolio = portfolio.partition(",")[0]  # "the Minister of Labour, Ida Marsh"
        if _is_portfolio(portfolio, models):
            yield (match.start(), match.start(2) + len(portfolio)), post


def titles_with_employer(text: str, models: Models) -> Iterator[re.Match[str]]:
    """Finds "Chairman of Orbix Ida Marsh". The groups are the title, its post and the employer."""
    for match in WITH_EMPLOYER.finditer(text) if PORTFOLIO_START.search(text) else ():
        first, last = match[4], match[5]
        is_person = first.lower() in PLAIN_FIRST_NAMES or not is_plain(first, models.lexicon)
        if is_person and last.lower() not in ORGANISATION_ENDINGS | LEGAL_SUFFIXES:
            whole = text[match.start(3) : match.end()]
            if not (famous(whole, models) or _is_portfolio(match[3], models)):
                yield match


def _words_before_holder(words: list[str], models: Models) -> int:
    """Returns 1 for "Engineering Ida Marsh", and the number of words if they end in no name."""
    for n in range(1, len(words) - 1):
        if words[n].lower() in PLAIN_FIRST_NAMES or not is_plain(words[n], models.lexicon):
            return n
    has_surname = len(words) > 2 and not is_plain(words[-1], models.lexicon)
    return len(words) - 2 * has_surname


def _is_portfolio(phrase: str, models: Models) -> bool:
    words = [word for word in re.findall(r"\w+", phrase) if word not in CONNECTORS]
    if famous(phrase, models) or entity_id(phrase) in models.lexicon.places:
        return phrase in {"State", "Treasury"}
    if any(word.lower() in PLAIN_FIRST_NAMES | LEGAL_SUFFIXES for word in words):
        return False
    return all(
        is_plain(word, models.lexicon) or word in {"AI", "Children", "HR", "IT", "Women"}
        for word in words
    )
