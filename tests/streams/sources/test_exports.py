import html
import textwrap
from datetime import date

import pytest

from streams.documents import as_docx, as_pdf, as_rtf, read

SALE = (
    "Orlane Foods sold its bakery in Leeds on Monday to a group of former managers, who said that "
    "they would keep all of its ovens burning through the winter.\n\n"
    "IN THE END the buyers did not give a price, and would not say who had lent them the money."
)
STRIKE = "Workers at Pellam Mills went on strike on Friday.\n\nThe firm said that it was sorry."
STORIES = [
    ("Orlane sells its bakery", "Leeds Echo", date(2025, 3, 7), SALE),
    ("Pellam Workers Strike", "The Dale Times", date(2024, 11, 25), STRIKE),
]


def classic(stories):
    return "Download Request: All Documents\nTerms: (bakery)\n\n" + "".join(
        f"{n} of {len(stories)} DOCUMENTS\n\n{source}\n\n{day:%B %d, %Y %A}\nLate Edition - Final"
        f"\n\n{title}\n\nBYLINE: By ANN LEE\n\nLENGTH: 60 words\n\nDATELINE: LEEDS\n\n{body}\n\n"
        "GRAPHIC: The ovens\n\nLOAD-DATE: May 2, 2025\n\nSUBJECT: BREAD (90%)\n\n"
        f"Copyright 2025 {source}\nAll Rights Reserved\n\n"
        for n, (title, source, day, body) in enumerate(stories, start=1)
    )


def uni(stories):
    cover = "".join(f"1. {one[0]}\nClient/Matter: -None-\nSearch Terms: mill\n" for one in stories)
    return f"Date and Time: May 2, 2025\nJob Number: 12\n{cover}\n" + "".join(
        f"{title}\n{source}\n{day:%B %d, %Y %A} 9:30 AM GMT\n\nCopyright 2025 {source}\n"
        f"Length: 60 words\nByline: Ann Lee\nBody\n\n{body}\n\nClassification\nLanguage: ENGLISH\n"
        "Subject: BREAD (90%)\nLoad-Date: May 2, 2025\n\nEnd of Document\n"
        for title, source, day, body in stories
    )


def factiva(stories):
    contents = "".join(f"{one[0]}......2\n{one[1]}, 60 words\n" for one in stories)
    articles = "".join(
        f"Business\n{title}\nAnn Lee\n60 words\n{day:%d %B %Y}\n09:30\n{source}\nECHO\n4\nEnglish\n"
        f"© 2025 {source}\n\n{body}\n\nc18 : Ownership | ccat : Corporate News\n\n"
        "Document ECHO000020250307e1\n\n"
        for title, source, day, body in stories
    )
    return f"Table of Contents\n{contents}\n{articles}Search Summary\nAll Sources\n"


def coded(stories, gap=" "):
    fields = (
        {"SE": "Business", "HD": title, "BY": "Ann Lee", "WC": "60 words", "PD": f"{day:%d %B %Y}"}
        | {"SN": source, "SC": "ECHO", "LA": "English", "LP": body.replace("\n\n", f"\n\nTD{gap}")}
        | {"IN": "i41 : Food", "PUB": "Echo Ltd.", "AN": "Document ECHO000020250307e1"}
        for title, source, day, body in stories
    )
    return "".join(f"{code}{gap}{value}\n\n" for one in fields for code, value in one.items())


def wrapped(text):
    return "\r\n".join(one for line in text.split("\n") for one in textwrap.wrap(line, 72) or [""])


def as_html(text):
    return "<html>" + "".join(f"<div>{html.escape(line)}</div>\n" for line in text.split("\n"))


LAYOUTS = [classic, uni, factiva, coded, lambda stories: coded(stories, "\n")]


@pytest.mark.parametrize("write", [str, wrapped, as_docx, as_rtf, as_pdf, as_html])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_format_gives_the_same_articles_and_ids(tmp_path, layout, write):
    articles, errors = read(tmp_path / "export", write(layout(STORIES)))
    found = [
        (one.title, one.source, date.fromisoformat(one.published), one.text) for one in articles
    ]
    assert (found, errors) == (STORIES, [])
    assert articles == read(tmp_path / "other.txt", classic(STORIES[::-1]))[0][::-1]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_article_is_an_export_too_and_shares_no_id_with_its_namesake(tmp_path, layout):
    (one,), (other,) = (
        read(tmp_path / "a.txt", layout([(*STORIES[0][:3], body)]))[0] for body in (SALE, STRIKE)
    )
    assert (one.title, one.text, other.text) == (STORIES[0][0], SALE, STRIKE)
    assert one.id != other.id


@pytest.mark.parametrize("layout", [classic, uni])
def test_the_load_date_never_stands_in_for_a_missing_day(tmp_path, layout):
    text = layout(STORIES[:1]).replace("March 07, 2025 Friday", "Spring 2025")
    (article,), _ = read(tmp_path / "a.txt", text)
    assert (article.title, article.source, article.published) == (*STORIES[0][:2], None)


def test_the_list_of_documents_alone_is_not_an_article(tmp_path, caplog):
    assert read(tmp_path / "a.txt", uni(STORIES).partition("\n\n")[0]) == ([], [])
    assert "only lists the documents" in caplog.text


@pytest.mark.parametrize("line", ["800 words\n7 March 2025", "End of Document", "Body", "PD"])
def test_prose_with_one_of_the_landmarks_stays_one_article(tmp_path, line):
    text = f"{SALE}\n\n{line}\n\n{STRIKE}"
    assert [one.text for one in read(tmp_path / "a.txt", text)[0]] == [text]
