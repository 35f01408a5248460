"""Chooses by method what is kept of a mention for clustering."""

from __future__ import annotations

from collections.abc import Sequence

from newsline_models.analysis import Analysis, Argument
from newsline_models.clustering import default
from newsline_models.clustering.distributional import argument_stems
from newsline_models.events.tense import phrasal_lemma
from newsline_models.methods import Method
from newsline_models.parsing.document import Word
from newsline_models.records import Signature


def signature_of(
    trigger: Word, arguments: Sequence[Argument], analysis: Analysis, method: Method
) -> Signature:
    match method:
        case "default":
            return default.signature(trigger, arguments, analysis)
        case "tc+dsc" | "tc+lcv2+dsc":
            return Signature(lemma=phrasal_lemma(trigger), words=argument_stems(trigger, arguments))
        case "tc+lcv1" | "tc+lcv2" | "binary" | "alignment":
            return Signature(lemma=phrasal_lemma(trigger))
