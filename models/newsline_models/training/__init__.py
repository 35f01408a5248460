"""Trains the models. Importing this loads spaCy and gensim."""

from newsline_models.annotate.english.parsing.document import Document
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.corpora.wikipedia import ENDINGS, Texts
from newsline_models.training.anchors import train_anchors
from newsline_models.training.coreference import train_coreference
from newsline_models.training.default_anchors import train_default_anchors
from newsline_models.training.encoder import train_encoder
from newsline_models.training.names import compile_names
from newsline_models.training.news import train_news
from newsline_models.training.topics import train_topics
from newsline_models.training.triggers import train_triggers
from newsline_models.training.types import train_types
from newsline_models.training.vectors import compile_vectors
from newsline_models.training.wordnet import compile_lexicon

__all__ = [
    "ENDINGS",
    "Document",
    "Parser",
    "Texts",
    "compile_lexicon",
    "compile_names",
    "compile_vectors",
    "train_anchors",
    "train_coreference",
    "train_default_anchors",
    "train_encoder",
    "train_news",
    "train_topics",
    "train_triggers",
    "train_types",
]
