import shutil

import pytest

import newsline
from newsline_models.models import SHIPPED
from streams.stories import closure


def test_a_dict_and_an_article_give_one_annotation_that_names_its_annotator():
    annotation = newsline.annotate(closure())
    assert annotation == newsline.annotate(
        {"id": "a1", "text": closure().text, "published": "2025-03-10"}
    )
    assert [event.date for event in annotation.events] == ["2025-03-03"]
    assert annotation.annotator.startswith("english.")


@pytest.mark.parametrize("wrong", ["Some text.", [closure()], {"colour": "red"}])
def test_what_is_not_one_article_is_refused(wrong):
    with pytest.raises(newsline.InputError):
        newsline.annotate(wrong)


def test_loaded_models_do_not_depend_on_their_folder_any_longer(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "models")
    models = newsline.Models(folder)
    shutil.rmtree(folder)
    assert newsline.build(closure(), models=models) == newsline.build(closure()) != []
    with pytest.raises(newsline.NewslineError, match=str(folder)):
        newsline.Models(folder)
