"""The first stage: from an article to its events, time expressions and participants."""

from newsline_models.annotate.plugin import PluginAnnotator
from newsline_models.annotate.protocol import PINNED_PIPELINE, Annotator, NamedAnnotator, stamped

__all__ = ["PINNED_PIPELINE", "Annotator", "NamedAnnotator", "PluginAnnotator", "stamped"]
