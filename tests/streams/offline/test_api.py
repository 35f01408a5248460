import subprocess
import sys

import pytest

import newsline
from newsline_models.annotate.english.annotator import EnglishAnnotator
from streams.stories import closure, write_lines


def test_paths_dicts_and_articles_can_be_mixed(tmp_path):
    path = write_lines(tmp_path / "a.jsonl", [closure("a1", day=1)])
    sources = [path, {"id": 2, "text": closure(day=3).text}, closure("a3", day=5)]
    (timeline,) = newsline.build([*sources, closure("a4", "Microsoft")], entities="BOEING Co.")
    assert [event.mentions[0].article for event in timeline.events] == ["a1", "2", "a3"]


def test_bad_input_raises_and_says_where():
    with pytest.raises(newsline.InputError, match="item 2: int is not a path"):
        newsline.build([closure(), 5])
    with pytest.raises(newsline.InputError, match=r"item 1: article 'a1': `published`"):
        newsline.build(closure(published="soon"))
    with pytest.raises(newsline.NewslineError, match="Choose from: default"):
        newsline.build(closure(), method="guess")


def test_on_error_receives_each_error_and_other_articles_are_processed(monkeypatch):
    annotate = EnglishAnnotator.annotate_parsed

    def faulty(self, article, *more, **options):
        return 1 / 0 if article.title else annotate(self, article, *more, **options)

    monkeypatch.setattr(EnglishAnnotator, "annotate_parsed", faulty)
    errors = []
    articles = [{}, closure(day=3), closure(day=4, title="Poison")]
    (timeline,) = newsline.build(articles, on_error=errors.append)
    assert [event.date for event in timeline.events] == ["2025-03-03"]
    assert [str(error) for error in errors] == [
        "item 1: it has neither `text` nor `title`",
        "article 'a1' could not be annotated: ZeroDivisionError: division by zero",
    ]


def test_importing_the_package_or_its_commands_loads_no_heavy_library():
    probe = "import sys, newsline.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert not {"faust", "kafka", "numpy", "redis", "spacy"} & set(loaded)
    assert "newsline_models.timeline" not in loaded
