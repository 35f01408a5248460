import gzip

import msgspec

from newsline_models.records import Article
from newsline_models.training.encoder import labels


def write(path, **texts):
    articles = [Article(id=id_, text=text) for id_, text in texts.items()]
    content = msgspec.json.Encoder().encode_lines(articles)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)


def test_no_article_of_a_test_topic_is_read_even_if_a_training_topic_has_it_too(tmp_path):
    labelled = msgspec.json.decode(labels.LABELS.read_bytes().splitlines()[1])["article"]
    write(tmp_path / "company_news/train.jsonl", company="Shares rose.")
    write(tmp_path / "newswire.jsonl", wire="Talks ended.")
    own = {"first": "She won.", labelled: "She spoke.", "shared": "They met."}
    write(tmp_path / "key_dates/a/articles.jsonl.gz", **own)
    write(tmp_path / "key_dates/b/articles.jsonl.gz", tested="He lost.", again="They met.")
    found = [article.id for article in labels.read_training_articles(tmp_path)]
    assert found == ["company", "wire", "first"]
