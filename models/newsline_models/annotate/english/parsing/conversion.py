"""Turns a Doc from the user's own spaCy pipeline into a Document."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

import numpy as np
from spacy.tokens import Doc, Span, Token

from newsline_models.annotate.english.parsing.blocks import blocks_of
from newsline_models.annotate.english.parsing.document import Document, GivenName, Sentence, Word
from newsline_models.annotate.english.parsing.repairs import repair
from newsline_models.models import Models


def document_from(doc: Doc, given: Iterable[Span], models: Models, *, is_pinned: bool) -> Document:
    """Converts a Doc without changing it. `given` are the spans that must count as names.

    The Doc's context vectors are kept only if it comes from the pinned pipeline, because the event
    detector was trained on that pipeline's vectors.
    """
    text = doc.text
    tokens = [token for token in doc if not token.is_space]
    has_context = is_pinned and len(doc.tensor) == len(doc)
    context = np.asarray(doc.tensor)[[t.i for t in tokens]] if has_context else np.zeros((0, 0))
    document = Document("", text, [], [], context.astype(np.float32), models)
    words = _add_words(document, tokens)
    for token in tokens:
        word, head = words[token.i], _head_of(token, words)
        word.attach(head, word.dep if head else "ROOT")
    for sentence in document.sentences:
        repair(sentence)
    document.given_names = _given_names(list(given), words)
    return document


def _add_words(document: Document, tokens: list[Token]) -> dict[int, Word]:
    """Adds the tokens to the document, and returns the new words by token index.

    Besides spaCy's sentence boundaries, the end of a paragraph or a dateline ends a sentence.
    """
    blocks = list(blocks_of(document.text, may_have_dateline=True))
    starts = [block.offsets[0] for block in blocks[1:]]
    words: dict[int, Word] = {}
    last = None
    for token in tokens:
        paragraph = bisect_right(starts, token.idx)
        if (paragraph, token.sent.start) != last:
            last = paragraph, token.sent.start
            is_dateline = bool(blocks) and blocks[paragraph].is_dateline
            number = len(document.sentences)
            document.sentences.append(Sentence(number, "text", paragraph, [], is_dateline))
        word = words[token.i] = Word(
            index=len(words),
            text=token.text,
            lower=token.lower_,
            lemma=token.lemma_.lower(),
            tag=token.tag_,
            dep=token.dep_,
            label=token.ent_type_,
            opens_name=token.ent_iob_ == "B",
            start=token.idx,
            end=token.idx + len(token),
            sentence=document.sentences[-1],
            lexicon=document.models.lexicon,
        )
        word.sentence.words.append(word)
        document.words.append(word)
    return words


def _head_of(token: Token, words: dict[int, Word]) -> Word | None:
    sentence = words[token.i].sentence
    above = (words[one.i] for one in token.ancestors if one.i in words)
    return next((word for word in above if word.sentence is sentence), None)


def _given_names(spans: list[Span], words: dict[int, Word]) -> list[GivenName]:
    """Spans that share a pattern id are one entity, named by their longest spelling."""
    longest = {span.id_: span.text for span in sorted(spans, key=lambda span: len(span.text))}
    return [
        GivenName(own, " ".join((longest[span.id_] if span.id_ else span.text).split()))
        for span in spans
        if (own := [words[token.i] for token in span if token.i in words])
        and any(map(str.isalnum, span.text))
    ]
