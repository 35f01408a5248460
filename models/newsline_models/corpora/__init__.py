"""Readers for the corpora that train and test the method."""

from newsline_models.corpora.semeval import (
    Row,
    dated_by_its_text,
    file_name,
    read_documents,
    read_entities,
    read_timeline,
    write_timeline,
)
from newsline_models.corpora.timeml import TimeML, read_timeml
from newsline_models.corpora.timeml_writer import write_timeml

__all__ = [
    "Row",
    "TimeML",
    "dated_by_its_text",
    "file_name",
    "read_documents",
    "read_entities",
    "read_timeline",
    "read_timeml",
    "write_timeline",
    "write_timeml",
]
