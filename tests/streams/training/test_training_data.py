import pytest

from newsline.local import conda
from newsline.local.errors import FetchError
from newsline.local.training_data import large_pipeline


@pytest.fixture
def package(tmp_path, monkeypatch):
    """The folders that the download holds."""
    folders = ["site-packages/en_core_web_lg/en_core_web_lg-3.8.0/parser"]

    def unpack(spec, folder):
        for name in folders:
            (folder / name).mkdir(parents=True)
            (folder / name / "data").touch()
            (folder / name / "data").chmod(0o666)

    monkeypatch.setenv("NEWSLINE_CACHE", str(tmp_path))
    monkeypatch.setattr(conda, "unpack", unpack)
    return folders


def test_only_the_needed_part_of_a_package_is_kept_and_only_its_owner_may_change_it(package):
    package.append("site-packages/en_core_web_lg/en_core_web_lg-3.8.0/vocab")
    assert {path.name for path in large_pipeline().iterdir()} == {"vocab", ".complete"}
    assert (large_pipeline() / "vocab" / "data").stat().st_mode & 0o777 == 0o644


def test_a_package_without_that_part_is_an_error(package):
    with pytest.raises(FetchError, match="holds no en_core_web_lg"):
        large_pipeline()
