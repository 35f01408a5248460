"""The base of the papers' annotators: no encoder, and a signature of just the lemma."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from newsline_models.annotate.english.analyser import analyse
from newsline_models.annotate.english.analysis import Analysis, Anchors, Appraisal, Argument
from newsline_models.annotate.english.annotator import EnglishAnnotator
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.tense import phrasal_lemma
from newsline_models.baselines.salience import salience_of
from newsline_models.records import Signature, TextOffset


class LemmaAnnotator(EnglishAnnotator):
    def analyse(
        self, document: Document, published: str | None, marked: Collection[TextOffset] | None
    ) -> Analysis:
        return analyse(document, published, marked)

    def appraise(self, analysis: Analysis, anchors: Anchors) -> Anchors:
        lead = next((s.index for s in analysis.document.sentences if s.field == "text"), 0)
        appraisals = {}
        for word in analysis.triggers:
            status, is_stated = status_of(word), anchors.dates[word].expression is not None
            in_lead = word.sentence.index <= lead
            salience = salience_of(word, status, in_lead=in_lead, is_stated=is_stated)
            appraisals[word] = Appraisal(status, salience)
        return replace(anchors, appraisals=appraisals)

    def signature(
        self, trigger: Word, arguments: Sequence[Argument], analysis: Analysis
    ) -> Signature:
        return Signature(lemma=phrasal_lemma(trigger))
