import shutil

import pytest
from msgspec.structs import astuple

from newsline import Article, Models
from newsline.methods import load_method
from newsline_models.baselines.navarro_saquete.topic_space import decode_space
from newsline_models.models import SHIPPED
from streams.commands import Shell
from streams.stories import write_lines

ARTICLES = [Article(id=str(n), text="Steel mills\nsmelt ore in furnaces.") for n in range(5)]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def train_topics(shell, out, source, **options):
    arguments = ("--out", out, "--only", "topics", "--topics-from", source)
    return shell.run("train", shell.folder, *arguments, **options)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    train_topics(Shell(folder), folder / "models", write_lines(folder / "own.jsonl", ARTICLES))
    return folder / "models"


def test_one_model_is_trained_and_the_rest_are_copied(trained):
    new, packaged = contents(trained), contents(SHIPPED)
    assert new.keys() == packaged.keys()
    assert [name for name in new if new[name] != packaged[name]] == ["topics.npz"]
    assert decode_space((trained / "topics.npz").read_bytes()).rows.keys() == {
        "steel",
        "mill",
        "smelt",
        "ore",
        "furnac",
    }


def test_a_second_run_gives_the_same_bytes_and_names_a_refused_article(trained, tmp_path):
    lines = (trained.parent / "own.jsonl").read_text() + "[]\n"
    done = train_topics(Shell(tmp_path), tmp_path / "models", "-", stdin=lines, status=1)
    assert "standard input, line 6" in done.stderr
    assert contents(tmp_path / "models") == contents(trained)


def test_a_failed_run_leaves_the_folder_as_it_was(trained, tmp_path):
    out = shutil.copytree(trained, tmp_path / "models")
    done = train_topics(Shell(tmp_path), out, "-", stdin='{"text": "Short."}', status=1)
    assert "too little text" in done.stderr
    assert contents(out) == contents(trained)


def test_new_topics_change_the_version_of_only_the_matchers_that_use_them(trained):
    def changed(name):
        old, new = (astuple(load_method(name, one).version) for one in (Models(), Models(trained)))
        return [a != b for a, b in zip(old, new, strict=True)]

    assert changed("default") == changed("tc+lcv2") == [False] * 4
    assert changed("tc+dsc") == [False, False, False, True]


@pytest.mark.parametrize("arguments", [["build", "-"], ["worker"], ["up"]], ids=" ".join)
def test_a_set_that_lacks_a_file_is_refused_in_one_line(trained, tmp_path, arguments):
    models = shutil.copytree(trained, tmp_path / "models")
    (models / "triggers.npz").unlink()
    (line,) = Shell(tmp_path, models=str(models)).run(*arguments, status=1).stderr.splitlines()
    assert f"NEWSLINE_MODELS names {models}, which lacks triggers.npz." in line


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--only", "triggers"], "lacks tempeval3/timebank, tempeval3/silver"),
        (["--only", "lexicon", "--lexicon-from", "."], "not a WordNet database"),
        (["--only", "topics", "--topics-from", "absent.jsonl"], "no such file or folder"),
    ],
)
def test_missing_input_is_named_before_any_training(tmp_path, arguments, message):
    done = Shell(tmp_path).run("train", tmp_path, "--out", tmp_path / "out", *arguments, status=1)
    (line,) = done.stderr.splitlines()
    assert message in line
    assert not (tmp_path / "out").exists()
