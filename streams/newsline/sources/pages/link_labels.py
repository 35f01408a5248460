"""Recognises the wording around links to other stories, such as "Related" or "Read more"."""

from __future__ import annotations

import re

from newsline.sources.pages.lines import Line

STORIES = r"(?:stories|articles?|news|headlines|posts|reads|reading|coverage|content|links|videos)"
LABEL = re.compile(
    rf"(?:(?:our|the|today's) )?(?:(?:more|related|latest|other|top|recent|popular|similar|trending"
    rf"|recommended|further|featured|sponsored|promoted|next|previous) ){{1,2}}(?:\w+ )?{STORIES}"
    r"(?: (?:from|in|on|about|for|by) .{1,40})?"
    r"|related|recommended(?: for you)?|trending(?: now)?|popular(?: now)?|up next|more|latest"
    r"|most (?:read|popular|viewed|shared|recent)(?: \w+){0,2}|editor'?s'? (?:picks?|choice)"
    r"|(?:also|must|now) read|read (?:also|more|next|this next)|see (?:also|more)|don't miss"
    r"(?: \w+)?"
    r"|you (?:may|might|could) (?:also )?(?:like|enjoy|be interested in|have missed)"
    r"|what to read next"
    r"|in other news|in case you missed it|icymi|(?:people|readers|others) (?:are )?also \w+"
    r"|more (?:like this|to read|to explore|on this(?: story| topic)?)|keep reading"
)
OTHERS = re.compile(rf"(?:related|more|other|top) {STORIES}\W*$|most ")
# A story's own subheading may be worded like this.
LOOSE_LABEL = re.compile(r"(?:(?:read )?more|also|elsewhere|latest)(?: (?:from|in|on) .{1,40})?")
POINTER = re.compile(r"\W{0,3}([^:|–—»>]{2,40}?) ?(?:[:|–—»>]+| - ) ?(.+)")
SURE_POINTER = re.compile(r"(?:also|must) read|read (?:also|more|next)|related(?: \w+)?|see also")
MORE_LINK = re.compile(
    r"(?:read|continue|full|more)\b(?: (?:more|reading|on|the|full|story|article))*"
)


def is_label(line: Line) -> bool:
    if line.words > 8 or line.text.endswith("."):
        return False
    return any(one.fullmatch(bare(line.text)) for one in (LABEL, LOOSE_LABEL))


def is_pointer(line: Line) -> bool:
    """Whether the line is a word or two and then a headline, as in "Also read: ..."."""
    if line.words > 40:
        return False
    if line.linked and LABEL.fullmatch(bare(line.text.rstrip(".)]").removesuffix(line.linked))):
        return True
    if not (match := POINTER.fullmatch(line.text)):
        return False
    label, headline = bare(match[1]), match[2]
    is_linked = len(line.linked) >= 0.8 * len(headline)
    if LABEL.fullmatch(label) or SURE_POINTER.fullmatch(label):
        return is_linked or bool(SURE_POINTER.fullmatch(label) and not headline.endswith("."))
    is_headline = headline.count(" ") >= 3 and not headline.endswith(".")
    return is_linked and is_headline and label.count(" ") < 4 and line.block.tag in ("p", "div")


def bare(text: str) -> str:
    return text.lower().replace("’", "'").strip(" :.…»›>→|-–—")


def starts_summary(text: str) -> bool:
    """Whether the text after a link is a new start, and not the rest of the link's sentence."""
    return text[0].isupper() or text[0] in "-–—:|("
