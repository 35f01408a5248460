import pytest

from newsline import Article
from newsline.sources import tables
from newsline.sources.inputs import read_articles

CLEAN = Article(id="1", text='It said "no",\nand left.', published="2025-03-07")
CELL = '"It said ""no"",\nand left."'


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path, refusals = tmp_path / "a.csv", []
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        articles = list(read_articles(path, refusals.append, **options))
        return articles, [str(one).removeprefix(str(path)) for one in refusals]

    return read


@pytest.mark.parametrize(
    "content",
    [
        f"id,text,published\n1,{CELL},2025-03-07",
        f"sep=;\nID;Text;Published At\n;;\n\n1;{CELL};March 7, 2025\n".replace("\n", "\r\n"),
        f"Summary,,\nExported today\n\nid, body, date,\n1, {CELL}, 2025-03-07,\nid,body,date,\n",
        f"|id|url|text|date\n0|1|NULL|{CELL}|7 Mar 2025\n",
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(read, content):
    assert read(content) == ([CLEAN], [])


def test_the_flags_name_a_column_and_settle_the_dates(read):
    content = f"id,Story,when\n1,{CELL},07/03/2025\n"
    fields = {"text": "story", "published": "when"}
    assert "--field text=COLUMN" in read(content)[1][0]
    assert "no column 'day'" in read(content, fields=fields | {"published": "day"})[1][0]
    assert "--date-order" in read(content, fields=fields)[1][0]
    assert read(content, fields=fields, date_order="dmy") == ([CLEAN], [])


def test_a_bad_row_is_reported_by_line_and_the_others_are_read(read):
    articles, refusals = read(b'id,text\n1,"A\nB"\n2,A, B\n3,caf\xe9\n4,"A" B\n5,A\n6,"A\n')
    assert [article.id for article in articles] == ["1", "5"]
    assert [one.partition(":")[0] for one in refusals] == [f", line {n}" for n in (4, 5, 6, 8)]


def test_unquoted_tsv_keeps_its_quotes(read):
    articles, refusals = read('id\ttext\n1\t"We won," he said.\n2\t"Open\n3\tA "b".\n')
    assert [one.text for one in articles] == ['"We won," he said.', '"Open', 'A "b".']
    assert not refusals


def test_a_long_cell_is_refused_by_name_and_an_endless_one_ends_the_file(read, monkeypatch):
    content = f"id,text\nbig,{'a' * 300_000}\nsmall,A.\n"
    (article,), (refusal,) = read(content)
    assert article.id == "small"
    assert "'big': it has 300,000 characters" in refusal
    monkeypatch.setattr(tables, "MAX_RECORD_BYTES", 1000)
    assert "the row at line 2: it is over" in read(content)[1][0]


def test_stray_quotes_do_not_join_the_rows_of_a_tsv_file(tmp_path):
    texts = ['"We closed a mill', "Quillon bought a mill.", 'Orbis ordered pipes of 12"']
    rows = "".join(f"{number}\t{text}\t2025-03-1{number}\n" for number, text in enumerate(texts))
    (path := tmp_path / "a.tsv").write_text(f"id\ttext\tdate\n{rows}")
    assert [article.text for article in read_articles(path, pytest.fail)] == texts
