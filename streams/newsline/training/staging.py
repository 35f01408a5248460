"""Trains in a temporary folder, and moves the models into place only when all are ready."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from newsline_models.models import SHIPPED, Models, default_folder


@contextmanager
def staged(out: Path) -> Iterator[Path]:
    """Yields a temporary copy of all model files, which moves into `out` if the block succeeds.

    Each file is copied from `out` if it is there, so that models can be trained one run at a time.
    Otherwise it is copied from the set in use.
    """
    in_use = default_folder()
    if out.resolve() != in_use.resolve():
        Models(in_use)  # raises if the set is incomplete
    is_new = not out.exists()
    out.mkdir(parents=True, exist_ok=True)
    try:
        # Inside `out`, so that the files move by renaming.
        with TemporaryDirectory(dir=out, prefix=".training-") as name:
            stage = Path(name).absolute()
            for packaged in filter(Path.is_file, SHIPPED.iterdir()):
                copies = (out / packaged.name, in_use / packaged.name, packaged)
                shutil.copyfile(next(filter(Path.is_file, copies)), stage / packaged.name)
            yield stage
            for file in sorted(stage.iterdir()):
                file.replace(out / file.name)
    except BaseException:
        if is_new:
            with suppress(OSError):
                out.rmdir()
        raise
