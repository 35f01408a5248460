import pytest

from newsline_models.corpora.ecbplus import read_topics
from newsline_models.errors import InputError

SENTENCES = ["http : / / mill . example", "Mill shuts down", "The mill 's owner left .", "It sank"]
MARKUP = """
<Markables>
<ACTION_OCCURRENCE m_id="1"><token_anchor t_id="1.1"/><token_anchor t_id="1.2"/></ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="2"><token_anchor t_id="2.4"/></ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="3"><token_anchor t_id="3.1"/></ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="4"><token_anchor t_id="2.3"/></HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="5" instance_id="ACT1"/>
</Markables>
<Relations><CROSS_DOC_COREF><source m_id="1"/><target m_id="5"/></CROSS_DOC_COREF></Relations>
"""


@pytest.fixture
def corpus(tmp_path):
    tokens = "".join(
        f'<token t_id="{s}.{n}" sentence="{s}">{token}</token>'
        for s, sentence in enumerate(SENTENCES)
        for n, token in enumerate(sentence.split())
    )
    (tmp_path / "1").mkdir()
    (tmp_path / "1/1_1ecbplus.xml").write_text(f"<Document>{tokens}{MARKUP}</Document>")
    rows = "Topic,File,Sentence Number\n1,1ecbplus,1\n1,1ecbplus,2\n"
    (tmp_path / "checked_sentences.csv").write_text(rows)
    return tmp_path


def test_reads_the_events_of_checked_sentences_only(corpus):
    [text] = read_topics(corpus, test=False)[1]
    assert text.article.title == "Mill shuts down"
    assert text.article.text == "The mill's owner left.\n\nIt sank"
    assert [(mention.spans, mention.event) for mention in text.mentions] == [
        ((("title", 5, 10), ("title", 11, 15)), "ACT1"),
        ((("text", 17, 21),), "1_1ecbplus#2"),
    ]


def test_a_training_topic_is_not_among_the_test_topics(corpus):
    assert read_topics(corpus, test=True) == {}


def test_the_error_names_a_broken_file(corpus):
    (corpus / "1/1_1ecbplus.xml").write_text("<Document>")
    with pytest.raises(InputError, match=r"1_1ecbplus\.xml"):
        read_topics(corpus, test=False)
