import json
import subprocess
import sys

import pytest

from newsline.local.errors import FetchError
from newsline.local.language_model import language_model


def install_package(site, version, monkeypatch):
    pipeline = site / "en_core_web_md" / f"en_core_web_md-{version}"
    pipeline.mkdir(parents=True)
    (pipeline.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(site)
    return pipeline


def test_the_pinned_pipeline_is_found_again_offline(request):
    folder = language_model()
    meta = json.loads((folder / "meta.json").read_text())
    assert (meta["name"], meta["version"]) == ("core_web_md", "3.8.0")
    request.getfixturevalue("offline")
    assert language_model() == folder


def test_an_installed_package_needs_no_download(tmp_path, monkeypatch, empty_cache):
    pipeline = install_package(tmp_path / "site", "3.8.0", monkeypatch)
    assert language_model() == pipeline
    assert not empty_cache.exists()


@pytest.mark.usefixtures("empty_cache", "offline")
def test_another_version_does_not_stand_in_when_the_fetch_fails(tmp_path, monkeypatch):
    install_package(tmp_path / "site", "3.7.1", monkeypatch)
    with pytest.raises(FetchError, match=r"en_core_web_md 3\.8\.0 is missing.*conda-forge"):
        language_model()


def test_importing_loads_no_heavy_library():
    code = "import sys, newsline.local.language_model, newsline.local.servers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"rattler", "spacy", "kafka", "redis"}.intersection(loaded)
