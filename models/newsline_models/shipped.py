"""Where the models are: in the package, or in the folder that `NEWSLINE_MODELS` names."""

import os
from pathlib import Path

from newsline_models.errors import NewslineError

SETTING = "NEWSLINE_MODELS"
MODEL_SUFFIXES = {".gz", ".npz"}
PACKAGED = Path(__file__).parent / "data"
# Read once: models are cached as they load, so one process must never see two sets.
DATA = Path(os.environ.get(SETTING) or PACKAGED).expanduser().absolute()


def model_files() -> list[Path]:
    """The files of the set in use. Raises unless it has one for each packaged model."""
    names = sorted(path.name for path in PACKAGED.iterdir() if path.suffix in MODEL_SUFFIXES)
    if missing := [name for name in names if not (DATA / name).is_file()]:
        fault = f"lacks {', '.join(missing)}" if DATA.is_dir() else "is no folder"
        raise NewslineError(
            f"{SETTING} names {DATA}, which {fault}. `newsline train --out` writes a complete set; "
            f"without {SETTING}, the shipped models are used."
        )
    return [DATA / name for name in names]
