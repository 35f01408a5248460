import bz2

import pytest

from newsline_models.corpora.wikipedia import Texts
from newsline_models.errors import InputError

DUMP = b"""<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<siteinfo><sitename>Wikipedia</sitename></siteinfo>
<page><title>Mill</title><ns>0</ns><revision>
<text>{{Infobox|size=3}}A mill rolls [[Steel|steel]].&lt;ref&gt;Marsh&lt;/ref&gt;</text>
</revision></page>
<page><title>Mills</title><ns>0</ns><redirect title="Mill"/>
<revision><text>#REDIRECT [[Mill]]</text></revision></page>
<page><title>Talk:Mill</title><ns>1</ns><revision><text>I disagree.</text></revision></page>
<page><title>Bank</title><ns>0</ns><revision><text>A bank lends.</text></revision></page>
</mediawiki>"""


def test_a_dump_gives_its_articles_without_markup_on_every_pass(tmp_path):
    (tmp_path / "pages.xml.bz2").write_bytes(bz2.compress(DUMP))
    texts = Texts(tmp_path / "pages.xml.bz2")
    assert list(texts) == list(texts) == ["A mill rolls steel.", "A bank lends."]


def test_a_folder_gives_the_lines_of_its_text_files(tmp_path):
    (tmp_path / "b.txt").write_text("Third.\n")
    (tmp_path / "a.txt").write_text("First.\n\nSecond.\n")
    (tmp_path / "README.md").write_text("No article.\n")
    assert list(Texts(tmp_path)) == ["First.", "Second.", "Third."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cut.xml.bz2", bz2.compress(DUMP)[:-20]),
        ("unclosed.xml.bz2", bz2.compress(DUMP[:-20])),
        ("empty.xml.bz2", bz2.compress(b"")),
        ("plain.xml.bz2", DUMP),
        ("latin.txt", b"caf\xe9 au lait"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_error_names_an_unreadable_file(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=name):
        list(Texts(tmp_path))


def test_a_folder_without_texts_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no \.txt files"):
        Texts(tmp_path)
