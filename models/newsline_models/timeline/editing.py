"""Finds the mentions that users' edits were made on, and applies the edits to rows.

Edits take no part in clustering or merging. So a later report of the same happening joins an edited
row and shares its edits, and undoing them gives back exactly the row that the sources give.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from newsline_models.records import (
    MAIN_SALIENCE,
    UNDATED,
    ArticleMentions,
    Edit,
    EditableField,
    EditedField,
    Event,
    EventMention,
    MentionEdit,
    SourcedMention,
)

KEPT_CHARACTERS = 1000  # of a sentence
# A reworded sentence or summary counts as the same if it shares this much of their words.
SAME_WORDING = 0.6
WORD = re.compile(r"\w+")


def edit_of(sourced: SourcedMention, edit: Edit) -> MentionEdit:
    report, mention = sourced
    # A party may come from another sentence of the same news, and then lacks this mention.
    text = f"{mention.sentence} {mention.summary}"
    named = (party.id for party in mention.parties if party.name.partition(" ")[0] in text)
    return MentionEdit(
        edit=edit,
        article=report.article,
        sentence=mention.sentence[:KEPT_CHARACTERS],
        offset=mention.offset,
        trigger=mention.trigger[:KEPT_CHARACTERS],
        summary=mention.summary,
        entities=(report.entity.id, *named),
    )


def with_edits(report: ArticleMentions, edits: Iterable[MentionEdit]) -> ArticleMentions:
    """Gives each mention the latest of the edits that belong to it, in place of any that it had."""
    found = defaultdict(list)
    for one in edits:
        if one.article == report.article and (mention := _edited_mention(report, one)):
            found[mention.key].append(one.edit)
    mentions = (replace(m, edits=tuple(_latest(found[m.key]).values())) for m in report.mentions)
    return replace(report, mentions=tuple(mentions))


def _latest(edits: Iterable[Edit]) -> dict[EditableField, Edit]:
    ordered = sorted(edits, key=lambda edit: (edit.field, edit.time, edit.value or ""))
    return {edit.field: edit for edit in ordered}


def edited(event: Event, group: Sequence[SourcedMention]) -> Event:
    """For each field, the latest edit of any of the row's mentions counts."""
    if not any(one.mention.edits for one in group):
        return event
    edits = _latest(edit for one in group for edit in one.mention.edits)
    values = {field: edit.value for field, edit in edits.items() if edit.value is not None}
    if not values:
        return event
    wanted = {
        field: None if field == "date" and value == UNDATED else value
        for field, value in values.items()
    }
    fields = [f for f in ("date", "type", "summary") if f in wanted]
    is_starred = "starred" in values
    return replace(
        event,
        **{field: wanted[field] for field in fields},
        date_basis="stated" if wanted.get("date") else event.date_basis,
        main=event.main or is_starred,
        salience=max(event.salience, MAIN_SALIENCE * is_starred),
        starred=is_starred,
        hidden="hidden" in values,
        edited=tuple(EditedField(field=field, was=getattr(event, field)) for field in fields),
    )


def overlap(text: str, other: str) -> float:
    """The share of the two texts' words that both have."""
    words, others = (set(WORD.findall(one.casefold())) for one in (text, other))
    return len(words & others) / max(len(words | others), 1)


def _edited_mention(report: ArticleMentions, edit: MentionEdit) -> EventMention | None:
    """A correction may have reworded the sentence, or an upgrade may have chosen another trigger.

    That is only considered on the timelines that had the mention. On any other, a similar sentence
    is about something else.
    """
    for mention in report.mentions:
        if (mention.offset, mention.sentence[:KEPT_CHARACTERS]) == (edit.offset, edit.sentence):
            return mention
    if report.entity.id not in edit.entities:
        return None
    similar = [
        ((likeness, -abs(mention.offset - edit.offset), mention.key), mention)
        for mention in report.mentions
        if (likeness := overlap(mention.sentence[:KEPT_CHARACTERS], edit.sentence)) >= SAME_WORDING
        and (
            mention.trigger == edit.trigger
            or overlap(mention.summary, edit.summary) >= SAME_WORDING
        )
    ]
    return max(similar, key=lambda one: one[0])[1] if similar else None
