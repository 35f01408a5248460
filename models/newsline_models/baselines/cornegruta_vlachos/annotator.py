"""The annotators of the methods `binary` and `alignment`."""

from __future__ import annotations

from newsline_models.annotate.english.analysis import Analysis, Anchors
from newsline_models.annotate.english.annotator import ANALYSIS_FILES
from newsline_models.baselines.annotator import LemmaAnnotator
from newsline_models.baselines.cornegruta_vlachos.anchoring import (
    FILE,
    Learner,
    anchor,
    decode_models,
)


class BinaryAnnotator(LemmaAnnotator):
    name: Learner = "binary"
    rules = 4
    files = (*ANALYSIS_FILES, FILE)

    def anchor(self, analysis: Analysis) -> Anchors:
        return anchor(analysis, self.name, self.models.load(FILE, decode_models)[self.name])


class AlignmentAnnotator(BinaryAnnotator):
    name: Learner = "alignment"
    rules = 4
