"""Trains one model in a process of its own.

The settings that make training repeatable take effect only when Python starts.
"""

import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import msgspec

from newsline.cli.output import complain, set_up_streams
from newsline.cli.progress import Progress
from newsline.training.plan import Step
from newsline_models.errors import NewslineError

# Set ordering, and the way BLAS splits a sum among threads, would change the weights' last bits.
REPEATABLE = {
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


def run_step(step: Step, models: Path) -> bool:
    """Trains one model and replaces its files in `models`. Returns whether it succeeded.

    Training may read the other models in that folder.
    """
    from newsline.local.tether import tethered

    command = [
        sys.executable,
        "-P",
        "-m",
        __name__,
        msgspec.json.encode(step).decode(),
        os.fspath(models),
    ]
    done = subprocess.run(
        tethered(command),
        env={**os.environ, **REPEATABLE},
        stdin=subprocess.DEVNULL,
    )
    return done.returncode == 0


def main(encoded: str, models: str) -> int:
    from newsline.training.trainers import train_model

    set_up_streams()
    step, texts = msgspec.json.decode(encoded, type=Step), count(1)
    try:
        with Progress() as progress:
            train_model(
                step,
                Path(models),
                lambda: progress.show("Texts read", next(texts)),
                lambda done, total: progress.show("Training steps", done, total),
            )
    except (NewslineError, OSError) as error:
        complain(error)
        return 1
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(1)
