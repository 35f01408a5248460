"""Scores the method against labelled corpora."""

from newsline_models.evaluation.awareness import Awareness, score_timeline
from newsline_models.evaluation.counts import Counts
from newsline_models.evaluation.merges import score_corpus_merges
from newsline_models.evaluation.task import score_corpus, task_annotation, task_timelines

__all__ = [
    "Awareness",
    "Counts",
    "score_corpus",
    "score_corpus_merges",
    "score_timeline",
    "task_annotation",
    "task_timelines",
]
