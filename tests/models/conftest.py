from pathlib import Path

import pytest

from newsline.local.language_model import language_model
from newsline_models.parsing.parser import Parser


@pytest.fixture(scope="session")
def parser():
    return Parser(language_model())


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[3] / "shared"
    if not folder.is_dir():
        pytest.skip("the corpora in ../shared are absent")
    return folder
