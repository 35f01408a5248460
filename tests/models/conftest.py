import pytest

from newsline.methods import load_method


@pytest.fixture(scope="session")
def parser():
    return load_method().annotator.parser


@pytest.fixture(scope="session")
def models(parser):
    return parser.models
