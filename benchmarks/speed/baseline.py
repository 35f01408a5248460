"""Prints the CPU seconds that stock spaCy takes to parse a file. Loading is not counted.

It is a script of its own, as Newsline's set-up of spaCy would change the process.
"""

import json
import sys
import time
from pathlib import Path

import spacy

if __name__ == "__main__":
    pipeline, file = map(Path, sys.argv[1:])
    articles = map(json.loads, file.read_bytes().splitlines())
    texts = [f"{one['title']}\n\n{one['text']}".strip() for one in articles]
    nlp = spacy.load(pipeline)
    started = time.process_time()
    for _ in nlp.pipe(texts):
        pass
    print(time.process_time() - started)
