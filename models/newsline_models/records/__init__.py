"""The records that pass between the stages. They are stored, so fields are only ever added."""

from newsline_models.records.annotation import (
    AnnotatedEvent,
    Annotation,
    Category,
    DateBasis,
    Field,
    Instance,
    Kind,
    Participant,
    Passage,
    Referent,
    Role,
    Signature,
    Status,
    TextOffset,
    Timex,
    TimexType,
)
from newsline_models.records.article import MAX_ARTICLE_CHARACTERS, Article
from newsline_models.records.mentions import (
    ArticleMentions,
    EventMention,
    SourcedMention,
    period_of,
)
from newsline_models.records.timeline import Entity, Event, Mention, Timeline, Update
from newsline_models.records.times import instant, local_day

__all__ = [
    "MAX_ARTICLE_CHARACTERS",
    "AnnotatedEvent",
    "Annotation",
    "Article",
    "ArticleMentions",
    "Category",
    "DateBasis",
    "Entity",
    "Event",
    "EventMention",
    "Field",
    "Instance",
    "Kind",
    "Mention",
    "Participant",
    "Passage",
    "Referent",
    "Role",
    "Signature",
    "SourcedMention",
    "Status",
    "TextOffset",
    "Timeline",
    "Timex",
    "TimexType",
    "Update",
    "instant",
    "local_day",
    "period_of",
]
