import re

import pytest

from newsline.webhooks.slack import MAX_CHARACTERS
from newsline_models.records import Mention, Party
from streams.constructed import PRICE, WITH_QUILLON


def linked(*urls):
    told = {"article": "a", "title": "", "source": None, "published": None, "trigger": ""}
    told |= {"sentence": "", "field": "text", "start": 0, "offset": 0}
    return tuple(Mention(url=url, **told) for url in urls)


@pytest.fixture
def texts(receiver, server):
    hook = receiver(form="slack")

    def texts():
        with server():
            return [message["text"] for message in hook.caught_up()]

    return texts


def test_a_message_lists_only_new_changed_and_removed_events(publish, texts):
    publish({"id": "a", "mentions": linked("https://wire.test/1?a&b")}, {"id": "b", "date": None})
    publish({"id": "a", "reports": 2})
    publish({"id": "twin"}, removes=["a"], replaced={"a": "twin"})
    moved = {"id": "c", "date": "2025-04", "status": "planned"}
    publish(moved, removes=["twin", "b"], replaced={"twin": "c"}, withdrawn=("b",))
    assert [text.split("\n") for text in texts()] == [
        [
            "*boeing*",
            "• New: 2025-03-03 – It closed (1 source, <https://wire.test/1?a&amp;b|wire.test>)",
            "• New: undated – It closed (1 source)",
        ],
        [
            "*boeing*",
            "• Removed: undated – It closed",
            "• Changed: 2025-04, was 2025-03-03, planned – It closed (1 source)",
        ],
    ]


def test_article_text_can_neither_mention_nor_link(publish, texts):
    summary = "<!channel> @here\n<https://other.test|Bank> [Bank](https://other.test) &lt;"
    urls = ("javascript:alert(1)", None, "https://me:hush@wire.test/a|Bank> <!everyone>")
    publish({"id": "a", "summary": summary, "mentions": linked(*urls)})
    (text,) = texts()
    (link,) = re.findall("<[^>]*>", text)
    assert link == "<https://wire.test/a%7CBank%3E%20%3C%21everyone%3E|wire.test>"
    assert not re.search(r"[<>]|@here|\]\(|://", text.replace(link, ""))
    assert "&amp;lt;" in text
    assert text.count("\n") == 1


def test_a_large_update_is_cut_between_lines_and_counts_the_rest(publish, texts):
    publish(*({"id": str(number), "summary": "&" * 500} for number in range(5000)))
    (text,) = texts()
    assert len(text) <= MAX_CHARACTERS
    assert text.endswith(f"(1 source)\n… and {5000 - text.count('•'):,} more changes")


def test_a_line_adds_the_type_and_what_the_summary_leaves_out(publish, texts):
    parties = (*WITH_QUILLON, Party(id="channel", name="<!channel>", role="owner"))
    deal = {"summary": "It did not buy Quillon Energy", "status": "negated", "type": "deal"}
    publish({"id": "a", "parties": parties, "amounts": PRICE, **deal})
    assert texts()[0].partition("New: ")[2] == (
        "2025-03-03 – It did not buy Quillon Energy "
        "(deal, involving &lt;!channel&gt;, $2.5 billion, 1 source)"
    )
