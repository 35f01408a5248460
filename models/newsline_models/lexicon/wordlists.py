"""The notation for word lists in the source."""


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())
