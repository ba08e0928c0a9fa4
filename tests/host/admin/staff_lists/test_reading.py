import csv
import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.host.admin.staff_lists.lists import people, read, refusal
from voicebooth.rules.person import MAX_PEOPLE, check_fields
from voicebooth_host.admin.staff_lists.writing import write_staff_list
from voicebooth_host.text.sheets import MOST_BYTES, tidy
from voicebooth_host.text.spreadsheets import csv_lines, defuse, undefuse
from voicebooth_host.text.workbook import MOST_UNPACKED_BYTES

EXPECTED = [
    {"id": "0007", "name": "Åsa Müller", "valid_until": "2029-04-03"},
    {"id": "12", "name": "O'Neil, Pat", "valid_until": "2029-12-31"},
]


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
    assert people(text.encode(encoding)) == EXPECTED


def test_a_workbook_is_read_as_it_is_shown():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes only"])
    sheet = workbook.create_sheet()
    for row in (["Door list"], [], [None, "ID", "Name", "Valid until"]):
        sheet.append(row)
    sheet.append([None, 7, "Åsa Müller", datetime(2029, 4, 3)])
    sheet.append([None, 12.0, "O'Neil, Pat", "31 Dec 2029"])
    sheet["B4"].number_format = "0000"
    assert people(saved(workbook)) == EXPECTED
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
        ("id,name\n7,Ada\n,Bob\n", "line 3: An ID is missing"),
        ("id,name\n1.2E+11,Ada\n", "line 2: An ID"),
        ("id,active\n7,gardening\n", "not known whether 'gardening' lets a person in"),
        ("id,pin only\n7,left\n", "yes or no, not 'left'"),
        ("id,name,until\n7,Ada\n", "line 2: There are too few cells"),
        ("id,name,Fin\n7,Ada\n", "line 2: There are too few cells"),
        ("id,name,until\n7,Ada,#####\n", "Widen its column"),
        ("id,name,until\n7,Ada,12/31/99\n", "Write the year in full"),
        ("Numéro de casier;Qui\n7;Ada\n", "Line 1 has: 'Numéro de casier', 'Qui'"),
        ("<html><table>", "web page"),
        ("id,until\n7,March 2029\n", "not a date"),
        ("id,until\n7,31/12/2029\n8,12/31/2029\n9,03/04/2029\n", "line 4: '03/04/2029' could have"),
        ("id,from,until\n7,2029-02-01,2029-01-01\n", "before the first"),
        ("id,pin\n7,1111\n", "line 2: That PIN is too easy"),
        ("id,name,Name\n7,Ada,Bob\n", "could each be the name"),
        ("id,name\n" + "x,y\n" * 10, "On lines 2, 3, 4, 5, 6, 7, 8, 9, 10, 11:"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal(text)


def test_other_kinds_of_file_are_refused_with_advice():
    assert "Save it as" in refusal(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(range(256)) * 4)
    assert "Save it as" in refusal(b"PK\3\4 cut short")
    assert "Save it as" in refusal(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


@pytest.mark.parametrize(
    ("encoding", "named", "names"),
    [
        ("cp1250", "Windows-1250", ["Paweł Żółkiewski", "Šárka Černá"]),
        ("cp1251", "Windows-1251", ["Иван Петров"]),
        ("mac_roman", "Mac-Roman", ["Hélène Noël", "Jürgen Groß"]),
        ("cp1252", "Windows-1252", ["Ann Lee", "Michèle Peña"]),
    ],
)
def test_an_old_encoding_is_read_and_named(encoding, named, names):
    data = "".join(["id;name\n", *(f"{n};{name}\n" for n, name in enumerate(names))]).encode(encoding)
    assert [person["name"] for person in people(data)] == names
    assert named in read(data).encoding_note()
    assert people(data, encoding=encoding) == people(data)
    assert not read(data, encoding=encoding).encoding_note()
    assert "not utf-8 text" in refusal(data, encoding="utf-8")
    assert "not an encoding" in refusal(data, encoding="hex")


@pytest.mark.parametrize("written", ["1001.0", "1,001", "1.001", "1.001E+03", "\uff11\uff10\uff10\uff11"])
def test_an_id_that_was_saved_as_a_number(written):
    assert people(f"id;name;remarks\n{written};Ada;\n;;filled down") == [{"id": "1001", "name": "Ada"}]


def test_unicode_needs_no_note():
    assert not read("id,name\n7,Ada").encoding_note() + read("id,name\n7,Zoë").encoding_note()


def test_every_problem_is_listed():
    rows = "".join(f"{n},Ada,2029-02-{n}\n" for n in range(30, 40))
    assert len(read(f"id,name,until\n{rows}x,Bo,soon\n").problems) == 12


def with_rows(rows):
    """A workbook whose sheet has this XML after a heading row."""
    workbook = openpyxl.Workbook()
    workbook.active.append(["id", "until"])
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(saved(workbook))) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", rows + b"</sheetData>"))
    return file.getvalue()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (lambda: b"<row>" + b"<c/>" * 4_000_000 + b"</row>", "over 3,000,000 cells"),
        (lambda: b'<row r="100001"><c r="A100001"><v>1</v></c></row>', "over 100,000 rows"),
        (lambda: b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', "far beyond the list"),
        (lambda: b'<row r="2"><c r="A2"><v>7</v></c><c r="B2" t="e"><v>#N/A</v></c></row>', "not a date"),
    ],
)
def test_a_workbook_that_is_huge_or_holds_errors_is_refused(rows, cause):
    assert cause in refusal(with_rows(rows()))


def test_times_in_a_workbook_and_the_choice_of_sheet():
    workbook = openpyxl.Workbook()
    workbook.active.append(["id", "until"])
    workbook.copy_worksheet(workbook.active).title = "March"
    workbook["March"].append([7, datetime(2029, 4, 3, 15)])
    workbook["March"].append([8, datetime(2029, 4, 3)])
    assert [one["valid_until"] for one in people(saved(workbook), sheet="march")] == [
        "2029-04-03 15:00",
        "2029-04-03",
    ]
    assert "'Sheet', 'March'" in refusal(saved(workbook), sheet="April")


def test_limits():
    assert "a line of over" in refusal("id,name\n" + "," * 300_000)
    assert "3,000,000 cells" in refusal("id,name" + ",x" * 900 + "\n7,Ada" * 4000)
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
        "name": awkward.map(tidy),
        "enabled": st.booleans(),
        "valid_from": st.just(""),
        "valid_until": st.sampled_from(["", "2029-03-04", "2029-03-04 15:30"]),
        "schedule": st.sampled_from(["", "office", "-night", "none"]),
        "groups": st.lists(st.sampled_from(["staff", "=lab", "+a b"]), max_size=4),
        "extra_time": st.booleans(),
        "pin_only": st.booleans(),
    }
).map(check_fields)


@pytest.mark.parametrize("xlsx", [False, pytest.param(True, marks=pytest.mark.slow)])
@given(st.dictionaries(st.from_regex(r"[0-9]{1,12}", fullmatch=True), summaries, max_size=5))
def test_what_is_written_reads_back_unchanged(xlsx, by_id):
    written = [{"id": id, **fields} for id, fields in by_id.items()]
    assert people(write_staff_list(written, xlsx)) == written


@given(st.text("=+-@'\";,\t\r\n a"), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whatever_separator_the_spreadsheet_expects(text, separator):
    assert undefuse(defuse(text)) == text
    lines = io.StringIO("".join(csv_lines([["id", text]])), newline="")
    for row in csv.reader(lines, delimiter=separator):
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)


@given(st.binary() | st.text('id,name;"\n\r01/- \0').map(lambda text: f"id,until\n{text}".encode()))
def test_any_file_is_read_or_refused(data):
    assert all(person["id"].isdigit() for person in read(data).people)
