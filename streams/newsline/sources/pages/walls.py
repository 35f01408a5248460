"""Finds what a site says to its reader: cookie notices, robot checks and pitches to subscribe.

A story may be about any of these, so the subject is never enough. A notice speaks in the site's own
voice ("we use cookies", "subscribe now"), outside quotation marks and without a reporting verb.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from newsline.sources.pages.lines import PAST_TENSE, Layout, Line, kind

MAX_LINE_CHARACTERS = 900
MAX_PITCH_CHARACTERS = 400
MAX_WALL_LINES = 40
START = r"(?:^|[.!?:|–—] )(?:please |or |just |simply )?"
NEAR = r"[^.!?]{0,90}"
THIS_STORY = r"(?:article|story|content|post|report|page|piece)"
JOIN = (
    r"(?:subscribe|(?:sign|log) ?(?:in|up)|register|join|become an? \w+|create an?"
    r"(?: \w+)? account)"
)


@dataclass(frozen=True)
class Wall:
    """`voice` proves that a line is the wall's. `subject` is enough for the lines beside it."""

    name: str
    voice: re.Pattern[str]
    subject: re.Pattern[str]


CONSENT = Wall(
    "a cookie notice",
    re.compile(
        rf"\b(?:we|this (?:web)?site|our (?:web)?site)\b(?: and {NEAR})?"
        rf"(?: also| would like to| may)?"
        rf" (?:use|uses|store|stores|set|sets|place|places)\b{NEAR}\b(?:cookies|trackers)\b"
        rf"(?:[.,]?$|{NEAR}\b(?:your?|site|website|ads|advertis\w+|traffic|services|audience"
        r"|analytics|content|experience|data|technologies)\b|\. )"
        rf"|\bwe(?:,| and| with) (?:\w+ ){{0,3}}(?:partners|vendors)\b{NEAR}"
        r"\b(?:cookies|device|personal data|your (?:\w+ )?(?:data|information))\b"
        r"|\bwe (?:value|respect|care about) your privacy|\bwe (?:need|ask for) your consent"
        rf"|{START}by (?:clicking|continuing|using|selecting|browsing)\b.{{0,120}}\byou "
        rf"(?:agree|consent|accept)"
        r"|\byou (?:can|may) (?:withdraw|change|manage|revoke) your "
        r"(?:consent|(?:cookie|privacy) \w+)"
        rf"{NEAR}\b(?:our|this site|below)"
        r"|\bour (?:use of cookies|cookies? (?:policy|notice|settings))"
        rf"|\b(?:cookies|technologies) (?:help|allow|enable|let) us\b"
        rf"|\buses cookies to{NEAR}\byour (?:experience|visit)"
        rf"|{START}(?:accept|allow|reject|manage|enable) (?:all )?cookies?"
        rf"(?: settings| preferences)?(?:\.?$| to (?:continue|view|see))"
    ),
    re.compile(
        r"\b(?:cookies?|consent|privacy|partners|vendors|tracking|personali[sz]\w+|preferences"
        r"|(?:browsing|personal|your) (?:data|information)|your device|legitimate interest)\b"
    ),
)
ROBOT = Wall(
    "a robot check",
    re.compile(
        rf"(?:{START}|to continue, (?:please )?|\b(?:we|us) (?:\w+ ){{0,3}})"
        rf"(?:verify(?:ing)?|confirm|prove|show|make sure|check)"
        r" (?:that )?you(?: are|'re) (?:an? )?(?:human|not a (?:ro)?bot|real person)"
        rf"|{START}(?:complete|solve|press|tick|click|check)\b{NEAR}\b"
        rf"(?:captcha|security check|(?:challenge|box|puzzle) (?:below|to)"
        r"|you(?: are|'re) (?:a )?(?:human|not a (?:ro)?bot))"
        rf"|{START}checking (?:your browser|if the site connection|that your)"
        r"|\b(?:review|check|verify) the security of your connection"
        rf"|\b(?:we|our systems?)\b{NEAR}\b(?:unusual|suspicious|automated) "
        rf"(?:traffic|activity|requests){NEAR}\byour\b"
        rf"|{START}(?:enable|turn on|make sure your browser supports) (?:javascript|js|cookies)\b"
        r"|^javascript (?:is|must be|seems to be) (?:disabled|required|enabled|not|turned off)\b"
        rf"|{START}(?:disable|turn off) (?:your|any) ad ?blocker"
        r"|\bthis (?:web)?site (?:is using|uses) a security service|\bmade us think (?:that )?you"
        r"|\byour (?:request|access|ip(?: address)?)(?: to this \w+)? (?:has been|was) "
        r"(?:blocked|denied|flagged)"
        r"|^(?:sorry, )?you have been blocked|^access to this page (?:has been|is) denied"
    ),
    re.compile(
        r"\b(?:(?:ro)?bots?|captchas?|human|browser|javascript|automated|ray id|reference "
        r"(?:id|number)"
        r"|security (?:check|service|solution)|ip address|your (?:network|connection|request)"
        r"|blocked)\b"
    ),
)
OFFER = re.compile(
    r"\b(?:subscri\w+|unlimited|cancel|members?(?:hip)?|(?:digital|full) access|journalism"
    r"|newsletters?"
    r"|trial|(?:log|sign) ?in|account|inbox)\b|[$£€]\d[\d.,]* ?(?:an?|per|/|for) ?(?:\w+ )?"
    r"(?:week|month|year)"
)
# A gate says that the rest of the story is withheld. An appeal only asks.
GATE = Wall(
    "a paywall",
    re.compile(
        rf"(?:{START}|\byou (?:must|need to|have to) )"
        rf"(?:{JOIN}|upgrade|unlock|buy|purchase|start (?:a|your)|get)\b{NEAR}"
        rf"\b(?:(?:continue|keep|carry on|finish) reading|read "
        rf"(?:on\b|more\b|it\b|the (?:rest|full|whole)|this)|to continue\b"
        rf"|(?:unlock|access|see|view) (?:this|the (?:rest|full)))"
        rf"|{START}(?:(?:to|want to) )?(?:(?:continue|keep|carry on) reading|read "
        rf"(?:on|more\?|the (?:rest|full|whole)|this {THIS_STORY}))(?!\w)"
        rf".{{0,90}}\b(?:{JOIN}|subscri\w+|member\w*|trial|access|account)"
        rf"|\b(?:this|the full|the rest of (?:this|the)) (?:\w+ )?{THIS_STORY} is\b{NEAR}\b"
        rf"(?:subscribers?|members?|subscription|registered|paying|premium)"
        rf"|^this is an? (?:premium|subscriber|member)\S* (?:only )?{THIS_STORY}"
        rf"|\byou(?: have|'ve) (?:now )?(?:reached|read|used|hit)\b{NEAR}\b"
        rf"(?:limit|free (?:\w+ )?(?:articles?|stories|preview))"
        rf"|{START}unlock (?:this|the (?:full|rest))|^(?:for )?"
        rf"(?:subscribers?|members?)[ -]only\W*$"
        rf"|\b(?:subscription|account) is (?:required|needed) to (?:read|continue|view)"
        rf"|^only (?:\w+ )?(?:subscribers|members) can (?:read|see) (?:this|the (?:rest|full))"
    ),
    OFFER,
)
APPEAL = Wall(
    "a request to subscribe",
    re.compile(
        rf"{START}(?:subscribe|sign up|join us|register)"
        rf"(?: (?:now|today|here|for|to|and|from)\b|[.!]?$)"
        rf"|{START}(?:already (?:an? (?:\w+ )?(?:subscriber|member)|subscribed|registered"
        rf"|have an account)|not a (?:subscriber|member)(?: yet)?)\?"
        rf"|{START}(?:get|enjoy) (?:\w+ )?(?:unlimited|full|digital) (?:\w+ )?access"
        rf"|{START}(?:become an? (?:\w+ )?(?:subscriber|member|supporter)|start your (?:\w+ )?"
        rf"(?:trial|subscription))"
        rf"|{START}support (?:our|independent|local|quality) (?:\w+ )?"
        rf"(?:journalism|newsroom|reporting)"
        rf"|{START}cancel (?:at )?any ?time|\byou have \w+ free (?:articles?|stories)"
    ),
    OFFER,
)
WALLS = (GATE, CONSENT, ROBOT, APPEAL)
# Most lines fail this quick test, and are spared the others.
ADDRESSES_READER = re.compile(
    r"\b(?:we|us|our|your?|this|please|subscri|members?|sign|log|regist|join|creat|unlock|access"
    r"|cookie|javascript|js|captcha|check|support|cancel|read|continue|block|become|already|below)"
)
WALL_TITLE = re.compile(
    r"(?:just a moment|one moment|one more step|please wait|attention required|access "
    r"(?:is )?denied"
    r"|before you continue(?: to .{1,40})?|are you (?:a )?(?:human|robot)|pardon our interruption"
    r"|(?:security|robot|bot|human|browser) (?:check|verification)|verification required|captcha"
    r"|your privacy(?: choices)?|(?:cookie|privacy) (?:consent|settings|preferences|notice))\W*"
)
WALL_NAME = re.compile(r"\b(?:(?:alert)?dialog|modal|cmp|consent|cookies?|gdpr|captcha)\b")
GATE_NAME = re.compile(r"\b(?:(?:pay|reg) ?wall|gate|barrier)\b")
QUOTED = re.compile(r"“[^“”]*(?:”|$)|\"[^\"]*(?:\"|$)|(?<!\w)[‘'](?:[^‘'’]|['’]\w)*['’]")
REPORTED = re.compile(
    r"\b(?:said|says|told|tells|wrote|writes|according to|argued|warned|stated|claimed|it read)\b"
)
PERSONAL = re.compile(r"\b(?:we|us|our|your?|please|this (?:request|site|website))\b")
READERS = re.compile(r"\b(?:subscri\w+|members?(?:hip)?|journalism)\b")
NOTICE_WORDS = re.compile(r"\b(?:data|advertis\w+|purposes?|visitors?|protects)\b")


@dataclass
class Walls:
    lines: set[Line] = field(default_factory=set)
    proofs: dict[Line, Wall] = field(default_factory=dict)

    def of(self, *kinds: Wall) -> list[Line]:
        return [line for line, wall in self.proofs.items() if wall in kinds]


def find_walls(layout: Layout, *, is_article: bool) -> Walls:
    walls = Walls()
    for line in layout.lines:
        if (wall := wall_of(line.text)) and not _is_cited(line, wall, layout, walls):
            walls.proofs[line] = wall
    told = (line for line in layout.after_headline() if line.is_prose and _is_story(line))
    lead = next((line for line in told if line not in walls.proofs), None)
    if lead or not is_article:  # advice on cookies may be a story with no past tense in it
        walls.proofs = dict(_unusually_worded(layout, walls, lead)) | walls.proofs
    for block, span in layout.spans.items():
        if lead and span.start > lead.number and len(span) <= 10 and _is_named_gate(block, layout):
            walls.proofs[layout.lines[span.start]] = GATE
            walls.lines.update(layout.inside(block))
    for line, wall in walls.proofs.items():
        if line not in walls.lines:
            walls.lines.update(_box(line, wall, layout, lead))
            walls.lines.update(_beside(line, wall, layout, walls))
    return walls


def wall_of(text: str) -> Wall | None:
    if len(text) > MAX_LINE_CHARACTERS or not ADDRESSES_READER.search(text := text.lower()):
        return None
    own = QUOTED.sub(" ", text).replace("’", "'").strip()
    if REPORTED.search(own):
        return None
    wall = next((wall for wall in WALLS if wall.voice.search(own)), None)
    if wall is APPEAL and own.count(" ") > 3 and (_is_story_text(own) or not OFFER.search(own)):
        return None  # "Register for the meeting by May"
    return wall


def wall_instead(title: str, text: str, walls: Walls, *, is_article: bool) -> str:
    """Names the wall that stands in the story's place, if `text` is only what is left of it."""
    found = next((wall for wall in WALLS if walls.of(wall)), None)
    if len(text) > MAX_LINE_CHARACTERS:
        return ""
    is_told = any(_is_story_text(one) for one in text.split("\n\n"))
    if WALL_TITLE.fullmatch(re.split(" [|–—-] ", title.lower())[0]):
        if not (is_article and is_told):
            found = found or next((one for one in WALLS if one.subject.search(text.lower())), None)
        return found.name if found else ""
    if found is None or is_told:
        return ""
    is_addressed = PERSONAL.search(text.lower()) or found.subject.search(text.lower())
    return found.name if len(text.split()) < 8 or (is_addressed and not is_article) else ""


def _is_cited(line: Line, wall: Wall, layout: Layout, walls: Walls) -> bool:
    """Whether a story shows the wording as an example, or has it as its headline."""
    if line is layout.headline or next(line.block.iterancestors("blockquote"), None) is not None:
        return True
    if line.block.tag == "blockquote":
        return True
    before, after = (
        one
        if one and one.is_prose and _are_siblings(one, line) and one not in walls.proofs
        else None
        for one in (_at(layout, line.number - 1), _at(layout, line.number + 1))
    )
    above = _at(layout, line.number - 1)
    if above and above.text.endswith(":") and _is_story(above) and _are_siblings(above, line):
        return True
    if after and wall_of(after.text):
        after = None
    title = layout.headline.text.lower() if layout.headline else ""
    is_subject = bool(wall.subject.search(title)) and not WALL_TITLE.fullmatch(title)
    if wall in (GATE, APPEAL):
        return bool(is_subject and after and _is_story(after))
    return is_subject and any(one and _is_story(one) for one in (before, after))


def _unusually_worded(
    layout: Layout, walls: Walls, lead: Line | None
) -> Iterator[tuple[Line, Wall]]:
    """Yields lines that dwell on a wall's subject, apart from a story that is about another."""
    prose = [one for one in layout.lines if one.is_prose and one not in walls.proofs]
    told = {one for one in prose if _is_story(one)}
    title = layout.headline.text.lower() if layout.headline else ""
    story = " ".join(
        ["" if WALL_TITLE.fullmatch(title) else title, *(o.text.lower() for o in told)]
    )
    rows = defaultdict(list)
    for line in prose:
        rows[line.block.getparent()].append(line)
    story_kind = kind(lead.block.getparent()) if lead else None
    for wall in (CONSENT, ROBOT, APPEAL):
        mentions = set(wall.subject.findall(story))
        if len(mentions) > 1 or (wall.subject.search(title) and not WALL_TITLE.fullmatch(title)):
            continue
        for parent, row in rows.items():
            is_apart = len(row) <= 4 and told.isdisjoint(row) and kind(parent) != story_kind
            for line in row if is_apart else row[-1:]:
                text = QUOTED.sub(" ", line.text[:MAX_LINE_CHARACTERS].lower())
                cues = len(set(wall.subject.findall(text)))
                is_personal = bool(PERSONAL.search(text))
                if line in told or cues < 2:
                    continue
                is_pitch = lead and wall is APPEAL and READERS.search(text)
                if (
                    (is_personal or is_pitch)
                    if is_apart
                    else (is_personal and is_pitch and not mentions)
                ):
                    yield line, wall


def _is_named_gate(block: Any, layout: Layout) -> bool:
    """Sites give the same names to the story behind the gate, so the words must fit as well."""
    if block.tag == "p" or not GATE_NAME.search(layout.names(block)):
        return False
    lines = layout.inside(block)
    text = " ".join(one.text for one in lines).lower()
    is_pitch = bool(OFFER.search(text) or PERSONAL.search(text)) and not QUOTED.search(text)
    return is_pitch and len(text) < MAX_PITCH_CHARACTERS and not any(map(_is_story, lines))


def _box(line: Line, wall: Wall, layout: Layout, lead: Line | None) -> list[Line]:
    """Returns the largest block around the line that has nothing of the story in it."""
    found = [line]
    story = kind(lead.block.getparent()) if lead else None
    for block in layout.around(line):
        if layout.holds(block, lead) or layout.holds(block, layout.headline):
            break
        if block.tag in ("body", "main") or len(layout.spans[block]) > MAX_WALL_LINES:
            break
        lines = layout.inside(block)
        is_named = wall in (CONSENT, ROBOT) and WALL_NAME.search(layout.names(block))
        others = [one for one in lines if one.is_prose and not _belongs(one, wall)]
        is_story = (kind(block) == story and block.get("class")) or len(others) > 2
        if others and not is_named and (is_story or any(map(_is_story, others))):
            break
        found = lines
    return found


def _beside(line: Line, wall: Wall, layout: Layout, walls: Walls) -> list[Line]:
    """Returns the wall's other paragraphs. A pitch follows the story, so none comes before it."""
    found = []
    for step in (1,) if wall in (GATE, APPEAL) else (1, -1):
        number = line.number + step
        while (one := _at(layout, number)) and one not in walls.lines and _are_siblings(one, line):
            if one is layout.headline or not _belongs(one, wall):
                break
            found.append(one)
            number += step
    return found


def _belongs(line: Line, wall: Wall) -> bool:
    text = line.text.lower()
    is_near = wall in (CONSENT, ROBOT) and NOTICE_WORDS.search(text)
    if not (is_near or wall.subject.search(text)) or REPORTED.search(text):
        return wall_of(text) is not None
    return bool(PERSONAL.search(QUOTED.sub(" ", text))) or not PAST_TENSE.search(line.text)


def _is_story(line: Line) -> bool:
    return _is_story_text(line.text)


def _is_story_text(text: str) -> bool:
    own = QUOTED.sub(" ", text[:MAX_LINE_CHARACTERS].lower())
    return bool(REPORTED.search(own) or (PAST_TENSE.search(text) and not PERSONAL.search(own)))


def _are_siblings(one: Line, other: Line) -> bool:
    parents: list[Any] = [line.block.getparent() for line in (one, other)]
    return parents[0] is parents[1]


def _at(layout: Layout, number: int) -> Line | None:
    return layout.lines[number] if 0 <= number < len(layout.lines) else None
