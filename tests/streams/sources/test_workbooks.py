from datetime import date, datetime

import openpyxl
import pytest

from newsline import InputError
from newsline.sources.workbooks import sheets
from streams.documents import as_docx, read, saved, with_part

SHEET = "xl/worksheets/sheet1.xml"


def workbook(**contents):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in contents.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def test_visible_sheets_give_every_row_as_strings():
    values = [7, 2.0, 2.5, True, "#REF!", date(2025, 3, 7), datetime(2025, 3, 7, 9, 30)]
    content = workbook(one=[[], [None, "a_x000D_\nb"], [], values], hidden=[["x"]], two=[["y"]])
    written = ["7", "2", "2.5", "TRUE", "", "2025-03-07", "2025-03-07T09:30:00"]
    found = [(name, list(rows)) for name, rows in list(sheets(content))]
    assert found == [("one", [[], ["", "a\nb"], [], written]), ("two", [["y"]])]


def test_a_workbook_reads_like_csv(tmp_path, caplog):
    content = workbook(
        notes=[["Summary"], ["Made for the board."]],
        march=[["Clippings"], [], ["ID", "Text", "Date"], [1, "It shut.", date(2025, 3, 7), "x"]],
        april=[["id", "body"], [2.0, "It opened."], [], [3, "N/A"]],
    )
    articles, (error,) = read(tmp_path / "a.xlsx", content)
    csv = "id,text,date\n1,It shut.,2025-03-07\n2,It opened.,\n"
    assert articles == read(tmp_path / "a.csv", csv)[0]
    assert error.startswith(", sheet 'april', row 4:")
    assert "sheet 'notes': skipped" in caplog.text


def test_a_workbook_without_a_text_column_says_how_to_name_one(tmp_path):
    content = workbook(one=[["key", "prose"], [1, "It shut."]])
    assert "--field text=COLUMN" in read(tmp_path / "a.xlsx", content)[1][0]
    assert read(tmp_path / "a.xlsx", content, fields={"text": "prose"})[0][0].text == "It shut."


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml[:-30], "damaged"),
        (lambda xml: xml + b" " * 40 * 2**20, "unpacks to over"),
        (lambda xml: xml.replace(b'<row r="1"', b'<row r="99999999999"'), "rows in a sheet"),
    ],
)
def test_a_damaged_or_huge_sheet_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        list(sheets(with_part(workbook(one=[["a"]]), SHEET, change)))


@pytest.mark.parametrize("content", [b"", b"a,b", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", None])
def test_other_files_are_not_workbooks(content):
    with pytest.raises(InputError, match=r"\.xlsx"):
        list(sheets(as_docx("A.") if content is None else content))
