import pytest
from openpyxl import Workbook

from newsline.watching.edits import Draft
from newsline.watching.files import import_file
from newsline_models.errors import InputError

BARE = {"Quillon Energy": (), "Varnholt Steel": ()}


def watched(path, content=None):
    if content is not None:
        path.write_text(content)
    import_file(str(path), draft := Draft(), pytest.fail)
    return {watch.name: watch.aliases for watch in draft.watches}


@pytest.mark.parametrize(
    "header",
    [
        "Symbol,Security,GICS Sector,Headquarters Location",
        "Ticker,Company Name,Industry,Country",
        "Fund holdings\nAs of,12 March\n\nISIN,issuer_name,Weight (%),Land",
        "Symbol,Description,Quantity,Notes",
        "Account Name,Description,Symbol,Land",
        "Symbol/ISIN,Product,Amount,Closing",
    ],
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_only_the_column_of_names_is_watched(tmp_path, header, delimiter):
    rows = "VRN,Varnholt Steel,Metals,Austria\nQLN,Quillon Energy,Power,Austria"
    assert watched(tmp_path / "a.csv", f"{header}\n{rows}".replace(",", delimiter)) == BARE


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("Symbol,Emittent,Sector", "must call one column `name`"),
        ("Kürzel,Emittent,Land", "several rows"),
    ],
)
def test_a_table_without_a_known_column_of_names_is_refused_whole(tmp_path, header, message):
    with pytest.raises(InputError, match=message):
        watched(tmp_path / "a.csv", f"{header}\nVRN,Varnholt,Austria\nQLN,Quillon,Austria")


@pytest.mark.parametrize("nothing", ["N/A", "NULL", "-", "–", "[]", "{}", "nan", "none", "#N/A"])
def test_a_cell_that_means_nothing_is_no_alias(tmp_path, nothing):
    rows = "".join(f"{name},{nothing}\n" for name in BARE)
    assert (
        watched(tmp_path / "a.csv", f"name,aliases\n{rows}")
        == watched(tmp_path / "b.csv", rows)
        == BARE
    )


@pytest.mark.parametrize("cell", ["""['VRN', "Varn's"]""", """['VRN' "Varn's"]""", "{VRN,Varn's}"])
def test_a_cell_may_hold_a_list(tmp_path, cell):
    text = f"name\taliases\nVarnholt Steel\t{cell}"
    assert watched(tmp_path / "a.tsv", text) == {"Varnholt Steel": ("VRN", "Varn's")}


def test_a_workbook_is_read_from_the_sheets_that_have_a_header(tmp_path):
    book = Workbook()
    book.active.append(["Ask the desk before you change this file"])
    for name, aliases in (("Varnholt Steel", "VRN; Varn"), ("Quillon Energy", None)):
        sheet = book.create_sheet()
        for row in (
            ["Our names"],
            [],
            [None, "Company", "Sector", "Aliases"],
            [None, name, "x", aliases],
        ):
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert watched(tmp_path / "a.xlsx") == BARE | {"Varnholt Steel": ("VRN", "Varn")}


@pytest.mark.parametrize(
    "tail", [" Class A Common Stock", " (Class B)", " CL A", "/THE", " (The) Common Stock"]
)
def test_a_share_class_and_a_footnote_are_no_part_of_the_names(tmp_path, tail):
    rows = "".join(f"X,{name}{tail},Metals\n" for name in BARE)
    footnote = (
        "Holdings are subject to change and are not a recommendation to buy or sell anything."
    )
    assert watched(tmp_path / "a.csv", f"Symbol,Name,Sector\n{rows}\n{footnote}") == BARE


def test_a_choice_between_columns_is_reported(tmp_path, caplog):
    assert watched(tmp_path / "a.csv", "Name,Company Name\nIda Marsh,Orsk Bank") == {
        "Ida Marsh": ()
    }
    assert "from 'Name', not from 'Company Name'" in caplog.text
