import textwrap

import docx
import pytest

from newsline.sources.documents.hyphens import joined
from streams.documents import as_docx, as_pdf, as_rtf, pdf_of, read, saved, with_part

BODY = (
    "Société Orlane sold its bakery in Leeds on Monday to a group of former managers, who said "
    "that they would keep all of its ovens burning through the winter.\n\n"
    "The buyers, led by the chairman of Pellam Mills, did not give a price and would not say who "
    "had lent them the money."
)
TEXT = f"Orlane sells bakery\n\nMarch 7, 2025\n\n{BODY}"
DOCUMENT = "word/document.xml"


@pytest.mark.parametrize("write", [as_docx, as_rtf, as_pdf, lambda text: as_pdf(text, 5)])
def test_a_document_reads_like_plain_text(tmp_path, write):
    assert read(tmp_path / "a", write(TEXT)) == read(tmp_path / "a", TEXT)


@pytest.mark.parametrize("write", [as_docx, as_rtf, as_pdf])
def test_a_cut_off_document_is_refused(tmp_path, write):
    articles, (error,) = read(tmp_path / "a", write(TEXT)[:200])
    assert not articles
    assert "damaged" in error


def test_word_gives_headings_tables_and_insertions_but_not_deletions_or_headers(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.add_heading("Orlane buys Pellam Inc.")
    document.add_table(1, 1).cell(0, 0).text = "It paid"
    changes = (
        b"<w:del><w:r><w:t> little</w:t></w:r></w:del><w:ins><w:r><w:t> cash.</w:t></w:r></w:ins>"
    )
    paid = b"paid</w:t></w:r>"
    content = with_part(saved(document.save), DOCUMENT, lambda x: x.replace(paid, paid + changes))
    (article,), _ = read(tmp_path / "a.docx", content)
    assert (article.title, article.text) == ("Orlane buys Pellam Inc.", "It paid cash.")


@pytest.mark.parametrize(
    ("filler", "count", "cause"), [(b" ", 2**26, "unpacks to"), (b"<w:p/>", 2**21, "XML tags")]
)
def test_a_word_bomb_is_refused(tmp_path, filler, count, cause):
    content = with_part(as_docx("A."), DOCUMENT, lambda xml: xml + filler * count)
    assert cause in read(tmp_path / "a.docx", content)[1][0]


def test_rtf_gives_a_links_words_and_its_code_pages_letters(tmp_path):
    link = r'{\field{\*\fldinst{HYPERLINK "https://a.example"}}{\fldrslt{\ul its site}}}'
    content = r"{\rtf1\ansi\ansicpg1252{\header Draft\par}The caf\'e9 closed " + link + ".}"
    assert read(tmp_path / "a.rtf", content)[0][0].text == "The café closed its site."


def test_a_pdf_in_columns_loses_its_running_header_and_keeps_its_order(tmp_path):
    first, second = (textwrap.wrap(one, 40) for one in BODY.split("\n\n"))
    left = [(72, 700 - 12 * n, 10, line) for n, line in enumerate(first[:2])]
    right = [(320, 700 - 12 * n, 10, line) for n, line in enumerate(first[2:])]
    later = [(72, 700 - 12 * n, 10, line) for n, line in enumerate(second)]
    header = (72, 765, 10, "Leeds Echo weekly")
    content = pdf_of([[header, (72, 720, 16, "Orlane sells up."), *left, *right], [header, *later]])
    (article,), _ = read(tmp_path / "a.pdf", content)
    assert (article.title, article.text) == ("Orlane sells up.", BODY)


def test_only_the_typesetters_hyphens_are_removed():
    split = [["the com-", "pany is state-", "owned and hir-", "ing in Saxony-", "Anhalt"]]
    assert joined(split) == ["the company is state-owned and hiring in Saxony-Anhalt"]
    assert joined([["a much-", "needed loan --", "at last"]]) == ["a much-needed loan -- at last"]


def test_a_pdf_without_text_or_with_a_password_says_so(tmp_path):
    assert "no text layer" in read(tmp_path / "a.pdf", pdf_of([[]]))[1][0]
    key = f"<{'ab' * 32}>"
    lock = f"/ID[{key}{key}]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>"
    assert "encrypted" in read(tmp_path / "a.pdf", pdf_of([[(72, 700, 10, "A.")]], lock))[1][0]


def test_text_under_a_documents_suffix_is_not_taken_for_an_article(tmp_path):
    assert read(tmp_path / "a.pdf", "Access denied") == (
        [],
        [": it is damaged, or not a .pdf file"],
    )


def test_rtf_uses_each_fonts_character_set(tmp_path):
    fonts = r"{\fonttbl{\f0\fswiss Arial;}{\f1\fswiss\fcharset238 Arial CE;}}"
    content = r"{\rtf1\ansi" + fonts + r"\f0 The caf\'e9 in {\f1 Plze\'f2} closed.}"
    assert read(tmp_path / "a.rtf", content)[0][0].text == "The café in Plzeň closed."
