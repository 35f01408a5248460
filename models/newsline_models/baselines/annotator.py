"""The base of the papers' annotators: the default analysis, with a lemma-only signature."""

from __future__ import annotations

from collections.abc import Sequence

from newsline_models.annotate.english.analysis import Analysis, Argument
from newsline_models.annotate.english.annotator import EnglishAnnotator
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import phrasal_lemma
from newsline_models.records import Signature


class LemmaAnnotator(EnglishAnnotator):
    def signature(
        self, trigger: Word, arguments: Sequence[Argument], analysis: Analysis
    ) -> Signature:
        return Signature(lemma=phrasal_lemma(trigger))
