"""Fuzzes one parser: `python -m fuzz TARGET [libFuzzer's options] [FILE...]`, in tests/.

A target is a module with `SEEDS`, a list of inputs, and `check`, which raises if an input breaks
the parser's contract. It may also have `WORDS`, which the fuzzer inserts into inputs.
"""

import hashlib
import sys
import traceback
from importlib import import_module

import atheris

from fuzz.folders import WORK

TARGETS = ("json_text", "cursor_file", "packed", "archives", "dates", "time_grammar")
LIMITS = ("-rss_limit_mb=2048", "-timeout=10", "-max_len=4096")


def main(name="", *options):
    if name not in TARGETS:
        sys.exit(f"Name a target: {', '.join(TARGETS)}")
    with atheris.instrument_imports(include=["newsline", "newsline_models", "dateutil", "fuzz"]):
        target = import_module(f"fuzz.{name}")
    corpus = WORK / name / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    if all(option.startswith("-") for option in options):
        for number, seed in enumerate(target.SEEDS):
            (corpus / f"seed-{number}").write_bytes(seed)
        options = (*options, str(corpus))
    if words := getattr(target, "WORDS", ()):
        escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in words)
        (corpus.parent / "words").write_text("".join(f'"{word}"\n' for word in escaped))
        options = (f"-dict={corpus.parent / 'words'}", *options)
    arguments = [sys.argv[0], *LIMITS, f"-artifact_prefix={corpus.parent}/", *options]
    atheris.Setup(arguments, carrying_on(target.check, corpus.parent))
    atheris.Fuzz()


def carrying_on(check, folder):
    """Reports each fault once and goes on, so that a shallow fault does not hide the others."""
    seen = set()

    def run(data):
        try:
            check(data)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (fault := (type(error), frame.filename, frame.lineno)) not in seen:
                seen.add(fault)
                path = folder / f"crash-{hashlib.sha1(data).hexdigest()}"
                path.write_bytes(data)
                print(f"FAULT {path}\n{traceback.format_exc(-4)}", file=sys.stderr)

    return run


if __name__ == "__main__":
    main(*sys.argv[1:])
