import pytest

from newsline.methods import load_method
from newsline_models.errors import InputError
from newsline_models.lexicon.name_files import read_own_table
from newsline_models.lexicon.name_table import full_key
from newsline_models.models import KNOWN_NAMES_FILE, SHIPPED, Models
from newsline_models.records import Referent

TABLE = (
    "name,kind,aliases,tickers\n"
    "Öskavar Steel,organisation,Oskavar|OSW,OSKV\n"
    "Alphabet,organisation,Google,\n"
)


@pytest.fixture
def table(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "names.csv"
        path.write_bytes(text.encode(encoding))
        return path

    return write


def id_of(method, name):
    return method.resolver.resolve([Referent(name=name, kind="organisation")])[name].id


def test_a_users_table_overrules_the_shipped_ones_and_changes_only_the_resolver(table, monkeypatch):
    plain = load_method()
    monkeypatch.setenv("NEWSLINE_NAMES", str(table(TABLE)))
    own = load_method()
    assert [id_of(own, name) for name in ("OSW", "Google")] == ["oskavar-steel", "alphabet"]
    assert id_of(plain, "Google") == "google"
    assert own.resolver.candidates("OSKV")[0] == "oskavar-steel"
    assert own.version.resolver != plain.version.resolver
    assert own.version.annotator == plain.version.annotator
    assert own.version.matcher == plain.version.matcher
    table(TABLE + "Tarn,,,\n")
    assert load_method().version.resolver != own.version.resolver


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TABLE.replace("\n", "\r\n"), "utf-8-sig"),
        (TABLE.replace(",", ";"), "utf-8"),
        (TABLE.replace(",", "\t"), "utf-16"),
        ("Our names,,,\n\n" + TABLE.replace("name,kind", "Name, Kind") + ",,,\n", "utf-8"),
    ],
)
def test_a_table_is_the_same_however_a_spreadsheet_saved_it(table, text, encoding):
    expected = read_own_table(table(TABLE))
    assert len(expected.rows) == 2
    assert read_own_table(table(text, encoding)) == expected


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("Tarn,shop,,", "'shop' is not a kind"),
        (",person,Tarn,", "the row has no name"),
        ("Tarn,,OSW,", "'OSW' is also on line 2"),
        ("Tarn, Orr & Vale,organisation,,TARN", "it has more cells than the header"),
        ("Tarn,,,Tarn Works", "'TARN WORKS' is not a ticker"),
        ('"Tarn,,,', "not CSV"),
    ],
)
def test_a_bad_row_is_reported_with_its_file_and_line(table, row, fault):
    with pytest.raises(InputError, match=f"names.csv, line 4: {fault}"):
        read_own_table(table(f"{TABLE}{row}\n"))


def test_a_file_that_is_no_table_is_reported(table, tmp_path):
    with pytest.raises(InputError, match="needs the header"):
        read_own_table(table("Tarn,organisation\n"))
    with pytest.raises(InputError, match="line 2: not UTF-8"):
        read_own_table(table(TABLE, "cp1252"))
    with pytest.raises(InputError, match="NEWSLINE_NAMES: No such file"):
        read_own_table(tmp_path / "absent.csv")


def test_each_well_known_name_leads_to_its_own_row_and_id():
    rows, names = read_own_table(SHIPPED / KNOWN_NAMES_FILE).rows, Models().names
    for row in rows:
        assert {names.find(form).name for form in (row.name, *row.aliases)} == {row.name}
    assert len({names.find(row.name).id for row in rows}) == len({full_key(r.name) for r in rows})
