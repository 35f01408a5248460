import shutil

import pytest
from msgspec.structs import astuple
from typer.testing import CliRunner

from newsline import Article, Models, build
from newsline.cli import app, training, training_step
from newsline.methods import load_method
from newsline.training import sources
from newsline_models.baselines.navarro_saquete.topic_space import decode_space
from newsline_models.models import LATER_FILES, SHIPPED
from streams.commands import Shell
from streams.stories import closure, write_lines

ARTICLES = [Article(id=str(n), text="Steel mills\nsmelt ore in furnaces.") for n in range(5)]

FIRST_CORPORA = (
    "ecbplus eventstoryline meantime/apple newswire.jsonl propbank_ewt "
    "semeval2015/apple/all_events semeval2015/apple/entities.txt semeval2015/apple/gold "
    "semeval2015/apple/track_b tempeval3/silver tempeval3/timebank wikipedia"
)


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


def test_the_first_releases_corpora_train_their_models_and_the_rest_are_kept(tmp_path, monkeypatch):
    """The steps are only listed here, since running them takes many minutes."""
    for name in FIRST_CORPORA.split():
        (tmp_path / name).mkdir(parents=True)
    steps = []
    monkeypatch.setattr(training_step, "run_step", lambda step, _: steps.append(step.model) or True)
    monkeypatch.setattr(sources, "source_of", lambda *_: tmp_path)
    monkeypatch.setattr(training, "interrupt_on_signals", lambda: None)
    command = ["train", str(tmp_path), "--out", str(tmp_path / "out")]
    done = CliRunner().invoke(app, command)
    assert done.exit_code == 0, done.output
    assert " ".join(steps) == (
        "lexicon vectors triggers default-anchors coreference topics paper-anchors"
    )
    notices = [line for line in done.stderr.splitlines() if line.startswith("Not training")]
    assert [line.split()[2] for line in notices] == ["names;", "encoder;", "types;", "news;"]
    assert "lacks names/equities.csv" in notices[0]
    assert contents(tmp_path / "out") == contents(SHIPPED)


def test_an_optional_model_that_is_asked_for_needs_its_corpora(tmp_path):
    arguments = ("--out", tmp_path / "out", "--only", "names")
    done = Shell(tmp_path).run("train", tmp_path, *arguments, status=1)
    assert "lacks names/equities.csv" in done.stderr


def test_a_set_without_the_later_files_uses_the_shipped_ones_and_keeps_its_own(trained, tmp_path):
    earlier = shutil.copytree(trained, tmp_path / "models")
    for name in LATER_FILES:
        (earlier / name).unlink()
    models, articles = Models(earlier), [closure()]
    assert load_method("tc+dsc", models).version == load_method("tc+dsc", Models(trained)).version
    assert build(articles, models=models) == build(articles) != []
