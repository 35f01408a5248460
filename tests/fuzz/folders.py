"""Where the fuzzer reads its seeds and keeps its files."""

import tempfile
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
WORK = Path(tempfile.gettempdir()) / "fuzz"
