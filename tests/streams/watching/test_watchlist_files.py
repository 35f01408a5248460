import pytest

from newsline.watching.edits import Draft
from newsline.watching.files import import_file
from newsline_models.errors import InputError
from newsline_models.link.watchlist import Watch

EXPECTED = (Watch("Orsk Bank, Inc.", ("Orsk", "OB")), Watch("US stock markets"))
FORMS = {
    "a.txt": "# banks\nOrsk Bank, Inc. | Orsk | OB\n\nUS stock markets\n",
    "tabs.txt": "\ufeffOrsk Bank, Inc.\tOrsk\tOB\r\nUS stock markets\r\n",
    "a.csv": 'name,aliases\n"Orsk Bank, Inc.",Orsk|OB\nUS stock markets,\n',
    "commas.csv": 'name,aliases\n"Orsk Bank, Inc.","Orsk, Ltd, OB"\nUS stock markets\n',
    "unquoted.csv": 'name,aliases\n"Orsk Bank, Inc.",Orsk,OB\nUS stock markets\n',
    "excel.csv": (
        "\ufeffOur list;;;\r\n\r\nSector; NAME ;Alias 1;Alias 2\r\n"
        "Banks;Orsk Bank, Inc.;Orsk;OB\r\n;;;\r\n;US stock markets;;\r\n"
    ),
    "firm.csv": 'Firm,Aliases\n"Orsk Bank, Inc.",Orsk|OB\nUS stock markets,\n',
    "bare.csv": '"Orsk Bank, Inc.", Orsk, OB\nUS stock markets\n',
    "a.json": '[{"Name": "Orsk Bank, Inc.", "aliases": ["Orsk", "OB"]}, "US stock markets"]',
    "map.json": '{\n "Orsk Bank, Inc.": ["Orsk", "OB"],\n "US stock markets": []\n}',
    "wrapped.json": '{"entities": [{"Orsk Bank, Inc.": "Orsk; OB"}, "US stock markets"]}',
    "listed": (
        '{"id":"orsk-bank","name":"Orsk Bank, Inc.","aliases":["Orsk","OB"],"events":1}\n'
        '{"id":"x","name":"US stock markets","aliases":[],"events":0}\n'
    ),
}


def imported(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    draft, errors = Draft(), []
    import_file(str(path), draft, errors.append)
    return draft.watches, [str(error) for error in errors]


@pytest.mark.parametrize("name", FORMS)
def test_every_file_format_gives_the_same_watchlist(tmp_path, name):
    assert imported(tmp_path / name, FORMS[name]) == (EXPECTED, [])


def test_a_bad_entry_is_reported_and_the_rest_are_imported(tmp_path):
    watches, errors = imported(
        tmp_path / "a.csv", "name,alias\n,Orsk\nTarn,T1\nLumen,T1\nKestrel,\n"
    )
    assert [watch.name for watch in watches] == ["Kestrel", "Tarn"]
    assert "a.csv, line 2: '' is not a name" in errors[0]
    assert "a.csv, line 4: 'T1' already stands for 'Tarn'" in errors[1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "Emittent,Sector,Aliases\nOrsk Bank,Banks,OB", "call one column `name`"),
        ("a.json", '["Orsk Bank",', "not readable as a watchlist"),
        ("a.txt", "Société".encode("cp1252"), "save it as UTF-8"),
        ("a.txt", "Orsk Bank".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_an_unreadable_file_is_refused_whole(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        imported(tmp_path / name, content)
