"""The annotators of the `tc+` methods."""

from __future__ import annotations

from collections.abc import Sequence

from newsline_models.annotate.english.analysis import Analysis, Anchors, Argument
from newsline_models.annotate.english.annotator import ANALYSIS_FILES
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import phrasal_lemma
from newsline_models.baselines.annotator import LemmaAnnotator
from newsline_models.baselines.navarro_saquete.anchoring import anchor
from newsline_models.baselines.navarro_saquete.distributional import argument_stems
from newsline_models.records import Signature


class RoleAnnotator(LemmaAnnotator):
    name = "roles"
    rules = 4
    files = ANALYSIS_FILES

    def anchor(self, analysis: Analysis) -> Anchors:
        return anchor(analysis)


class ArgumentAnnotator(RoleAnnotator):
    """Also keeps the words of each event's arguments, for the matchers that compare topics."""

    name = "arguments"
    rules = 4

    def signature(
        self, trigger: Word, arguments: Sequence[Argument], analysis: Analysis
    ) -> Signature:
        return Signature(lemma=phrasal_lemma(trigger), words=argument_stems(trigger, arguments))
