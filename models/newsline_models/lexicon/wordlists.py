"""A compact way to write word lists in source code."""


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())
