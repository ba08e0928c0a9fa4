import contextlib
import csv
import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebooth.errors import BoothError
from voicebooth.rules.person import MAX_PEOPLE, check_fields
from voicebooth_host.admin.staff_lists import read_roster, write_roster
from voicebooth_host.admin.staff_lists.cells import MOST_BYTES, MOST_UNPACKED_BYTES
from voicebooth_host.text.spreadsheets import csv_lines, defuse, undefuse

EXPECTED = [
    {"id": "0007", "name": "Åsa Müller", "valid_until": "2029-04-03"},
    {"id": "12", "name": "O'Neil, Pat", "valid_until": "2029-12-31"},
]


def people(text, encoding="utf-8"):
    return read_roster(text.encode(encoding)).people


def refusal(data):
    with pytest.raises(BoothError) as caught:
        read_roster(data if isinstance(data, bytes) else data.encode())
    return caught.value.message


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'id,name,valid_until\n0007,Åsa Müller,2029-04-03\n12,"O\'Neil, Pat",2029-12-31',
        "sep=;\r\nStaff No.;Full Name;Expires\r\n0007;Åsa Müller;03.04.2029\r\n"
        "12;O'Neil, Pat;31.12.29\r\n;;\r\n",
        "ID\tNAME\tLast day\r'0007\tÅsa  Müller \t4/3/2029 0:00\r\r12\tO'Neil, Pat\t12/31/2029 11:59 PM\r",
        '"A" list\n'.replace('"A" list', "List, 2029")
        + 'id|first name|surname|until\n="0007"|Åsa|Müller|3-Apr-29\nid|first name|surname|until\n'
        + "12|O'Neil,|Pat|47483\n",
    ],
)
def test_ways_of_saving_read_alike(text, encoding):
    assert people(text, encoding) == EXPECTED


def test_a_workbook_is_read_as_it_is_shown():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes only"])
    sheet = workbook.create_sheet()
    for row in (["Door list"], [], [None, "ID", "Name", "Valid until"]):
        sheet.append(row)
    sheet.append([None, 7, "Åsa Müller", datetime(2029, 4, 3)])
    sheet.append([None, 12.0, "O'Neil, Pat", "31 Dec 2029"])
    sheet["B4"].number_format = "0000"
    assert read_roster(saved(workbook)).people == EXPECTED
    workbook.copy_worksheet(sheet)
    assert "More than one sheet" in refusal(saved(workbook))


def test_a_formula_that_was_never_calculated_is_not_taken_for_an_empty_cell():
    workbook = openpyxl.Workbook()
    workbook.active.append(["id", "valid_until"])
    workbook.active.append(["7", "=TODAY()+30"])
    assert "formula" in refusal(saved(workbook))


def test_an_empty_cell_clears_a_limit_but_enables_nobody():
    assert people("id,enabled,valid_until,extra time\n7,,,\n") == [
        {"id": "7", "valid_until": "", "extra_time": False}
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7,Ada\n8,Bob\n", "No row names the columns"),
        ("id,name\n7,Lovelace, Ada\n", "line 2: There are more cells than columns"),
        ('id,name\n7,"Ada\n8,Bob\n', "Line 2: a quotation mark"),
        ("id,name\n7,Ada\n,Bob\n", "line 3: An ID"),
        ("id,name\n1.2E+11,Ada\n", "line 2: An ID"),
        ("id,active\n7,left\n", "yes or no, not 'left'"),
        ("id,until\n7,March 2029\n", "not a date"),
        ("id,until\n7,31/12/2029\n8,12/31/2029\n9,03/04/2029\n", "line 4: '03/04/2029' could have"),
        ("id,from,until\n7,2029-02-01,2029-01-01\n", "before the first"),
        ("id,pin\n7,1111\n", "line 2: That PIN is too easy"),
        ("id,name,Name\n7,Ada,Bob\n", "both mean name"),
        ("id,name\n" + "x,y\n" * 10, "And 7 more"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal(text)


def test_other_kinds_of_file_are_refused_with_advice():
    assert "Save it as" in refusal(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(range(256)) * 4)
    assert "Save it as" in refusal(b"PK\3\4 cut short")
    assert "Save it as" in refusal("id,name\n7,Иван Петров\n".encode("cp1251"))


def test_limits():
    assert "larger than" in refusal(bytes(MOST_BYTES + 1))
    assert "limit" in refusal("id,name\n" + "".join(f"{n},x\n" for n in range(MAX_PEOPLE + 1)))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("sheet.xml", bytes(MOST_UNPACKED_BYTES + 1))
    assert "unpacks to" in refusal(file.getvalue())


awkward = st.text(
    st.sampled_from("=+-@'\";,| \\_x0Aé\u0301\u200b李") | st.characters(categories=["L", "P", "S"]),
    max_size=20,
)
summaries = st.fixed_dictionaries(
    {
        "name": awkward,
        "enabled": st.booleans(),
        "valid_from": st.just(""),
        "valid_until": st.sampled_from(["", "2029-03-04"]),
        "schedule": st.sampled_from(["", "office", "-night", "none"]),
        "groups": st.lists(st.sampled_from(["staff", "=lab", "+a b"]), max_size=4),
        "extra_time": st.booleans(),
        "pin_only": st.booleans(),
    }
).map(check_fields)


@given(st.dictionaries(st.from_regex(r"[0-9]{1,12}", fullmatch=True), summaries, max_size=5), st.booleans())
def test_what_is_written_reads_back_unchanged(by_id, xlsx):
    written = [{"id": id, **fields} for id, fields in by_id.items()]
    assert read_roster(write_roster(written, xlsx)).people == written


@given(st.text("=+-@'\";,\t\r\n a"), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whatever_separator_the_spreadsheet_expects(text, separator):
    assert undefuse(defuse(text)) == text
    lines = io.StringIO("".join(csv_lines([["id", text]])), newline="")
    for row in csv.reader(lines, delimiter=separator):
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)


@given(st.binary() | st.text('id,name;"\n\r01/- \0').map(lambda text: f"id,until\n{text}".encode()))
def test_any_file_is_read_or_refused(data):
    with contextlib.suppress(BoothError):
        assert all(person["id"].isdigit() for person in read_roster(data).people)
