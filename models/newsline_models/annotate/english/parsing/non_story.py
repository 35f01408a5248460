"""Recognises text that is no part of the story: credits, links, disclosures and promotions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from newsline_models.lexicon.wordlists import wordset

Range = tuple[int, int]

NAME = r"[A-Z][\w'’.-]{0,20}(?: (?:[A-Z][\w'’.-]{0,20}|de|van|von|al|bin)){1,3}"
OUTLET = r"(?:[Tt]he )?[A-Z][\w'’.&-]{0,20}(?: [A-Z][\w'’.&-]{0,20}){0,3}"
JOURNALIST = (
    r"(?i:(?:reporter|correspondent|columnist|editor|writer|journalist|contributor|freelancer)s?)"
)
BEAT = r"(?:covers|writes (?:about|on)|reports (?:on|about))"
CREDITS = (
    r"By(?: (?:[A-Z][\w'’-]{0,20},?|[A-Z]\.|and|de|van)){2,9}(?:\s*$| ?[|/–—] )",
    r"(?i:(?:additional |with )?(?:reporting|editing|writing) by )",
    rf"(?:Compiled|Edited|Reported|Written)(?: and \w+)? by {NAME}(?:[.;)\]]|$| (?:and|for|in) )",
    r"(?i:with (?:assistance|inputs?|files|reporting) from |to contact .{0,60}:)",
    r".{0,250}\bcontributed(?: (?:additional )?(?:reporting|research)(?: from .{1,60}?)?"
    r"(?: to this \w+)?| to (?:this|the) (?:report|story|article|post)(?: from .{1,60})?)[.)\]]*$",
    rf"{NAME}(?: in [A-Z][\w ]{{1,30}})?(?:,? and {NAME}[\w ]{{0,30}})? contributed\.?$",
    rf"{NAME} (?:reported from [A-Z]|can be reached (?:at|on|by) )",
    rf"{NAME} {BEAT} .{{0,100}}\b(?:for|at|from) {OUTLET}(?:[.,]|$| (?:in|from|and) )",
    rf"{NAME},? (?:is )?(?:an?|the|{OUTLET}['’]s) (?:(?!former)[\w'’.-]+ ){{0,5}}?"
    rf"(?:{JOURNALIST}(?:-at-large)?(?: (?:and|for|at|with|covering|based|who|in) |\.)"
    r"(?!.{0,200}\b(?:said|says|told|was|were)\b)|for .{0,40}welcomes)",
    r"(?:[\w ]{1,30}\? )?(?i:e-?mail|contact|write to|reach|follow|send tips) .{0,120}"
    r"(?:@\w| on (?:Twitter|X|Facebook|Instagram|LinkedIn)\b)",
    r"(?i:the (?:author|writer) is |about the authors?\b)",
    r"(?i:(?:featured |header |lead |top )?(?:images?|photos?|photograph(?:er)?|picture|"
    r"illustration)(?: (?:credits?|source))?(?::| courtesy |(?: by | via )(?=(?-i:[A-Z]))))",
    r"(?i:credit|source):|©|(?i:copyright) (?:©|\(c\)|\d{4})|.{0,80}(?i:all rights reserved)",
)
NOTES = (
    r"(?<=[(\[])(?:Updates?|Adds|Corrects|Recasts|Refiles|Updated|Corrected|Clarifies)\b",
    r"(?i:(?:this|the above|an earlier version of this) (?:story|article|post|column|piece) "
    r"(?:(?:was |has been |is )?(?:first |originally )?(?:appeared|published|updated|corrected|"
    r"produced|generated|republished|refiled|edited|written|reported by)|does not|has not been))",
    r"The post .{1,200} appeared first on ",
    r"(?i:(?:full )?disclosure:|disclaimer:|the (?:views|opinions) (?:and opinions )?expressed )",
    r".{0,400}\b(?:has a disclosure policy|(?:has|have|holds?) no positions? in (?:any|the stocks)|"
    r"(?:owns shares of|has positions in) and recommends|free stock analysis report|"
    r"Free Stock Analysis Report|may (?:earn|receive) (?:an? )?(?:affiliate |small )?commission)",
)
LABELS = (
    r"(?i:also read|also see|also watch|read(?: also| more| next| this)?|must[ -]read|see also|"
    r"related(?: \w+)?|recommended(?: \w+)?|don['’]t miss|(?:now )?watch(?: now| more)?|"
    r"more|further reading|up next|trending(?: right)?(?: now)?|top (?:stories|deals)|icymi|"
    r"editor['’]s picks|you (?:may|might) (?:also )?like|in case you missed it|"
    r"most (?:read|popular)(?: from [\w .]{1,30})?|(?:read )?more (?:from|on) [\w .'’]{1,40}|"
    r"read (?:related|more by [\w .]{1,30}|[\w ]{1,20}['’]s \w+)|\w+ top deals)"
)
LINKS = (
    rf"{LABELS} ?(?::|\||>|»|[–—-] )",
    r"(?:>>+|»|►|▶) ?[A-Z].{0,160}[^.]$",
    r"ALSO READ|READ (?:MORE|ALSO|NEXT)|RELATED |SEE ALSO|More about [A-Z].{0,200}[^.]$",
    r"Read (?:an?|about|all|[Mm]ore|our|the|[\w ]{1,20}['’]s)\b",
    r".{0,40} is an? (?:daily|free|new|weekly) newsletter\b",
    r"(?i:(?:see|view) (?:the )?original (?:article|story)|click here|"
    r"for more (?:articles|stories|news)|"
    r"(?:sign up|subscribe) (?:for|to|here|now)\b|advertisement$|story continues)",
)
# A line may be put in brackets, or start with dashes or a bullet.
OPENING = r"[-–—(\[*•_ '\"]{0,4}"
NON_STORY = re.compile(OPENING + "(?:" + "|".join((*CREDITS, *NOTES, *LINKS)) + ")")
# The headlines of other stories follow such a line, one to a line.
LIST_HEADING = re.compile(rf"{OPENING}(?:{LABELS}[:.…,)' ]{{0,4}}$|Read the latest )")
# These are cut out of a paragraph that otherwise tells the story.
ASIDE = re.compile(
    rf"[\[(]{LABELS} ?[:|][^\[\]()]{{1,200}}[\])]"
    r"|\((?:Additional r|R)eporting by [^()]{1,300}\)"
    r"|(?<=[.?!] )Click here (?:for|to) .{0,200}$"
    r"|Read more(?:\.\.\.|…).{0,200}$"
    r"|\((?:Photo|Image|AP Photo|REUTERS/)[^()]{1,150}\)"
    r"|(?:Want to receive [^.?]{1,80}\? )?Sign up (?:for|here)\b.{0,200}$"
)
MAX_LINE_CHARACTERS = 500
MAX_HEADLINE_CHARACTERS = 160

TITLE_ENDING = re.compile(r" (?:[-–—]|--|(\|)) ((?:(?! [-–—|] ).){1,45})$")
DOMAIN = re.compile(r"[\w.-]+\.(?:com|net|org|news|io|co\.[a-z]{2})")
PUBLISHER_WORDS = wordset(
    "bloomberg business chronicle courier daily dispatch express finance gazette globe guardian "
    "herald insider journal magazine mail media mirror monitor news newswire observer online post "
    "press radio register reporter reuters review standard star sun telegraph times today tribune "
    "tv weekly wire"
)
JOINING_WORDS = wordset("& and de of on the")
MAX_PUBLISHER_WORDS = 6


def is_non_story(paragraph: str) -> bool:
    if len(paragraph) > MAX_LINE_CHARACTERS or paragraph[0] in '"“':
        return False
    return bool(NON_STORY.match(paragraph) or LIST_HEADING.match(paragraph))


def marked_ranges(text: str, paragraphs: Sequence[Range]) -> Iterator[tuple[Range, bool]]:
    """Yields the paragraphs, or their parts, each with whether it tells the story."""
    in_list = False
    for start, end in paragraphs:
        paragraph = text[start:end].rstrip()
        is_listed = in_list and _is_headline(paragraph)
        if is_listed or is_non_story(paragraph):
            in_list = is_listed or bool(LIST_HEADING.match(paragraph))
            yield (start, end), False
            continue
        in_list = False
        for aside in ASIDE.finditer(text, start, end):
            yield (start, aside.start()), True
            yield aside.span(), False
            start = aside.end()
        yield (start, end), True


def _is_headline(line: str) -> bool:
    lines = line.split("\n")
    is_short = all(len(one) <= MAX_HEADLINE_CHARACTERS for one in lines)
    return is_short and not lines[-1].rstrip('"”’').endswith(".")


def headline_end(title: str) -> int:
    """Returns where the headline ends in a title such as "Mill closes - Harbour Post"."""
    end = len(title.rstrip())
    for _ in range(2):  # a section's name may come before the publisher's
        ending = TITLE_ENDING.search(title, max(0, end - 50), end)
        if ending is None or not _is_publisher(ending, title[: ending.start()].split()):
            break
        end = ending.start()
    return end


def _is_publisher(ending: re.Match[str], headline: list[str]) -> bool:
    words = ending[2].split()
    if len(headline) < 2 or not 0 < len(words) <= MAX_PUBLISHER_WORDS:
        return False
    if DOMAIN.fullmatch(ending[2]):
        return True
    if any(word.islower() and word not in JOINING_WORDS for word in words):
        return False
    # Where the headline capitalises every word, capitals do not show that its ending is a name.
    stands_out = any(word.islower() and len(word) > 3 for word in headline) or len(words) == 1
    is_named = words[-1].lower() in PUBLISHER_WORDS or words[0] == "The"
    return len(headline) > 2 * (not is_named) and (stands_out or is_named or bool(ending[1]))
