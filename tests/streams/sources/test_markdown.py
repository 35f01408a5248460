import pytest

from streams.documents import read

BODY = (
    "**Orlane** sold [its bakery](https://a.example) for `cash`.[^1]\n\n![Ovens](a.png)\n\n"
    "<!-- draft -->\n\n## Why\n\n> Flour &amp; gas cost more.\n\n```\nx = 1\n```\n\n- It _left_.\n"
)
TEXT = "Orlane sold its bakery for cash.\n\nWhy\n\nFlour & gas cost more.\n\nIt left."


@pytest.mark.parametrize(
    "start",
    [
        '---\ntitle: "Orlane: a sale"\ndate: 2025-03-07\npublished: true\ntags: [a, b]\n---\n',
        "---\ntitle: Orlane: a sale\ndate: March 7, 2025\n---\n\n# Orlane: a sale\n\n",
        '+++\ntitle = "Orlane: a sale"\ndate = 2025-03-07\nsummary = "Bread."\n+++\n',
        "# Orlane: a *sale*\n\n*March 7, 2025*\n\n",
    ],
)
@pytest.mark.parametrize("name", ["a.md", "piped"])
def test_the_title_and_date_are_found_and_markup_is_not_text(tmp_path, start, name):
    (article,), _ = read(tmp_path / name, start + BODY)
    assert (article.title, article.published, article.text) == (
        "Orlane: a sale",
        "2025-03-07",
        TEXT,
    )


def test_a_short_first_paragraph_is_kept_under_a_stated_title(tmp_path):
    (article,), _ = read(tmp_path / "a.md", "---\ntitle: No\n---\nOrlane is gone!\n\nIt shut.")
    assert (article.title, article.text) == ("No", "Orlane is gone!\n\nIt shut.")


def test_text_without_markup_reads_as_it_would_from_a_text_file(tmp_path):
    text = "Mill closes\nMarch 7, 2025\n\nIt shut\nits mill.\n\nThen more."
    (one,), (other,) = (read(tmp_path / name, text)[0] for name in ("a.md", "a.txt"))
    assert (one.title, one.published, one.text) == (other.title, other.published, other.text)
