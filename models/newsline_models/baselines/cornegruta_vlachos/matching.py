"""Links mentions by stem, except speech events in one article (Cornegruta and Vlachos, 4.3)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from newsline_models.baselines.stemming import stem
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.lexicon.wordlists import wordset
from newsline_models.models import Models
from newsline_models.records import SourcedMention
from newsline_models.timeline import Link

RULES = 3
COMMUNICATION = REPORTING | wordset("announcement ask speak speech statement talk")


def is_communication(lemma: str) -> bool:
    return lemma.partition("_")[0] in COMMUNICATION


class StemMatcher:
    """Links mentions that share a stem, but keeps two statements in one article apart.

    The two could still be connected through a statement in another article. To prevent that, an
    article's nth statement is linked only to the nth statement of other articles.
    """

    is_pairwise = False

    def __init__(self, models: Models) -> None:
        self.version = models.version("stems", RULES)

    def links(self, mentions: Sequence[SourcedMention], start: int = 0) -> Iterator[Link]:
        offsets = [(one.mention.field, one.mention.start) for one in mentions]
        statements: Counter[tuple[str, str]] = Counter()
        first: dict[tuple[str, int], int] = {}
        for number in sorted(range(len(mentions)), key=offsets.__getitem__):
            report, mention = mentions[number]
            root, nth = stem(mention.signature.lemma), 0
            if is_communication(mention.signature.lemma):
                nth = statements[report.article, root]
                statements[report.article, root] += 1
            yield first.setdefault((root, nth), number), number
