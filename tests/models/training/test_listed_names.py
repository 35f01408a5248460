from newsline_models.lexicon.name_files import shipped_table
from newsline_models.models import LISTED_NAMES_FILE, Models
from newsline_models.training.names import compile_names

EQUITIES = """symbol,name,exchange,country,sector,market_cap,isin,website
OSK.DE,Oskavar Steel AG,GER,Germany,Materials,Large Cap,,http://oskavar.example
OSK.VI,Oskavar Steel AG,VIE,Germany,Materials,Large Cap,,http://oskavar.example
TSM.PA,Tessaly Motors SA,PAR,France,Industrials,Mid Cap,,http://tm.example
TSB.PA,Tessaly Bank SA,PAR,France,Financials,Nano Cap,,http://tb.example
"""
TICKERS = """CIK,Ticker,Name,Exchange
1,HRBE,Harbour Energy Llc /De/,NYSE
1,HRBE-PA,Harbour Energy Llc /De/,NYSE
2,ZORF,Zorvane Income Fund,NYSE
"""


def test_only_a_unique_coined_word_becomes_a_short_name(tmp_path):
    (tmp_path / "names").mkdir()
    (tmp_path / "names/equities.csv").write_text(EQUITIES)
    (tmp_path / "names/sec-tickers.csv").write_text(TICKERS)
    compile_names(tmp_path, Models().lexicon, tmp_path)
    names = shipped_table(b"", (tmp_path / LISTED_NAMES_FILE).read_bytes())
    assert (names.find("Oskavar").id, names.find("Oskavar").tickers) == (
        "oskavar-steel",
        ("OSK.DE",),
    )
    assert names.by_ticker("HRBE") == names.find("Harbour Energy")
    assert names.find("Harbour Energy").tickers == ("HRBE",)
    assert names.find("Tessaly Motors").id == "tessaly-motors"
    assert [names.find(name) for name in ("Tessaly", "Harbour", "Zorvane Income Fund")] == [
        None
    ] * 3
