"""Made-up lists in the style of other systems' exports. Whatever might limit access is read, or stops it."""

# ruff: noqa: E501 (an export's rows are long)

import pytest

from tests.host.admin.staff_lists.lists import people, read, refusal

# In each, Ada Example (1001) may come in with no last day, and Bo Sample (1002) is shut out as given.
DISABLED = {"enabled": False}
LEAVES = {"valid_until": "2026-11-30"}
EXPORTS = {
    "workday": (
        LEAVES | DISABLED,
        """Current Worker Detail
        Effective as of Date,11/25/2026
        Employee ID,Worker,Legal Name - First Name,Legal Name - Last Name,Worker Type,Time Type,Active Status,On Leave,Original Hire Date,Hire Date,Continuous Service Date,Termination Date,Manager ID,Is Manager,Exempt
        1001,Ada Example,Ada,Example,Employee,Full time,Yes,,01/02/2015,03/04/2020,01/02/2015,,77,Yes,No
        1002,Bo Sample,Bo,Sample,Employee,Part time,No,Yes,01/02/2015,03/04/2020,01/02/2015,11/30/2026,77,No,No
        Total: 2""",
    ),
    "bamboo": (
        LEAVES | DISABLED,
        """Employee #,First Name,Middle Name,Last Name,Preferred Name,Status,Employment Status,Birth Date,Marital Status,State,Zip Code,Pay Schedule,Pay rate,FLSA Code,Hire Date,Termination Date,Termination Reason,Eligible For Re-hire
        1001,Ada,K,Example,Addy,Active,Full-Time,1990-01-02,Single,OH,43210,Twice a month,52000,Exempt,2020-03-04,0000-00-00,,
        1002,Bo,,Sample,,Inactive,Terminated,1991-01-02,Separated,OH,43211,Twice a month,48000,Exempt,2020-03-04,2026-11-30,Resigned,Yes""",
    ),
    "personio": (
        LEAVES,
        """Personalnummer;Vorname;Name;Status;Geburtsdatum;Anstelldatum;Probezeit bis;Vertragsende;Letzter Arbeitstag;Wochenstunden;Kostenstelle;Kündigungsfrist
        1001;Ada;Example;Aktiv;02.01.1990;04.03.2020;04.09.2020;;;40;46000;3 Monate
        1002;Bo;Sample;Aktiv;02.01.1991;04.03.2020;04.09.2020;31.12.2026;30.11.2026;40;46000;3 Monate""",
    ),
    "sap": (
        LEAVES,
        """Pers.No.|Last name|First name|Employment Status|Start Date|End Date|Personnel area
        --------|---------|----------|------|------|------|-----
        1001|Example|Ada|Active|01.02.1969|31.12.9999|1000
        1002|Sample|Bo|Active|04.03.2020|30.11.2026|1000""",
    ),
    "successfactors": (
        DISABLED,
        """STATUS,USERID,USERNAME,FIRSTNAME,LASTNAME,GENDER,TIMEZONE,HIREDATE
        Status,User ID,Username,First Name,Last Name,Gender,Time Zone,Hire Date
        active,1001,aexample,Ada,Example,F,US/Eastern,03/24/2020
        inactive,1002,bsample,Bo,Sample,M,US/Eastern,03/04/2020""",
    ),
    "adp": (
        LEAVES | DISABLED,
        """Associate ID,Position ID,File Number,Legal First Name,Legal Last Name,Position Status,Hire/Rehire Date,Termination Date,Home Department Code
        G3X7K2,AB1001001,1001,Ada,Example,A - Active,03/04/2020,,200
        G3X7K3,AB1001002,1002,Bo,Sample,T - Terminated,03/04/2020,11/30/2026,200""",
    ),
    "get-aduser": (
        LEAVES | DISABLED,
        """#TYPE Selected.Microsoft.ActiveDirectory.Management.ADUser
        "SamAccountName","Name","DisplayName","GivenName","Surname","EmployeeID","Enabled","LockedOut","AccountExpirationDate","PasswordExpired","PasswordNeverExpires","LastLogonDate","whenCreated"
        "ada","ada","Ada Example","Ada","Example","1001","True","False","","True","False","11/3/2026 9:14:02 AM","3/4/2020 9:00:00 AM"
        "bo","bo","Bo Sample","Bo","Sample","1002","False","False","12/1/2026 12:00:00 AM","False","True","11/13/2026 9:14:02 AM","3/4/2020 9:00:00 AM\"""",
    ),
    "csvde": (
        LEAVES | DISABLED,
        """DN,cn,employeeNumber,userAccountControl,accountExpires,pwdLastSet,lockoutTime,whenChanged
        "CN=Ada,OU=Staff",Ada Example,1001,66048,9223372036854775807,134000000000000000,0,20260101120000.0Z
        "CN=Bo,OU=Disabled Users",Bo Sample,1002,514,134405532000000000,134000000000000000,0,20260101120000.0Z""",
    ),
    "entra": (
        {"valid_until": "2026-11-30 18:00"} | DISABLED,
        """id,userPrincipalName,displayName,employeeId,userType,accountEnabled,directorySynced,createdDateTime,employeeHireDate,employeeLeaveDateTime,state
        6e7b768e-07e2,ada@example.org,Ada Example,1001,Member,True,No,2020-03-04T09:12:00Z,2020-03-04T00:00:00Z,,WA
        87d349ed-44d7,bo@example.org,Bo Sample,1002,Member,False,No,2020-03-04T09:12:00Z,2020-03-04T00:00:00Z,2026-11-30T17:00:00Z,WA""",
    ),
    "entra template": (
        DISABLED,
        """version:v1.0
        Name [displayName] Required,Employee ID [employeeId],Block sign in (Yes/No) [accountEnabled] Required
        Ada Example,1001,No
        Bo Sample,1002,Yes""",
    ),
    "google": (
        DISABLED,
        """First Name [Required],Last Name [Required],Password [Required],Status [READ ONLY],Last Sign In [READ ONLY],Employee ID,2sv Enrolled [READ ONLY],Change Password at Next Sign-In,New Status [UPLOAD ONLY],Advanced Protection Program enrollment
        Ada,Example,****,Active,2026/11/03 09:14:02,1001,True,False,,False
        Bo,Sample,****,Suspended,Never logged in,1002,False,False,,False""",
    ),
    "okta": (
        DISABLED,
        """id,status,created,activated,statusChanged,lastLogin,profile.firstName,profile.lastName,profile.employeeNumber,profile.timezone
        00ub0oNG,PASSWORD_EXPIRED,2020-03-04T09:12:00.000Z,2020-03-04T09:13:00.000Z,2020-03-04T09:13:00.000Z,,Ada,Example,1001,Europe/Berlin
        00ub0oNH,DEPROVISIONED,2020-03-04T09:12:00.000Z,2020-03-04T09:13:00.000Z,2026-03-04T09:13:00.000Z,,Bo,Sample,1002,Europe/Berlin""",
    ),
    "paxton": (
        LEAVES,
        """Surname,First name,Card Number,PIN,Department,Activation Date,Expiry Date,Personnel number
        Example,Ada,48213377,,Sales,04/03/2020,,1001
        Sample,Bo,48213378,,Sales,04/03/2020,30/11/2026,1002""",
    ),
    "zkteco": (
        LEAVES,
        """Personnel ID,First Name,Last Name,Department Number,Gender,Birthday,Card Number,Privilege,Start Time,End Time
        1001,Ada,Example,1,F,1990-01-02,7731,0,2020-03-04 00:00:00,
        1002,Bo,Sample,1,M,1991-01-02,7732,14,2020-03-04 00:00:00,2026-11-30 23:59:59""",
    ),
    "unifi": (
        DISABLED,
        """First Name,Last Name,Email,Employee ID,Onboard Date,Status
        Ada,Example,ada@example.org,1001.0,2020-03-04,ACTIVE
        Bo,Sample,bo@example.org,1002.0,2020-03-04,DEACTIVATED""",
    ),
    "by hand": (
        DISABLED,
        """No.;Staff no;Nom;Prénom;Active;Notes
        1;1 001;Example;Ada;x;checked
        2;1 002;Sample;Bo;;Has left""",
    ),
    "a database": (DISABLED, "user_id,full_name,is_active,deleted_at\n1001,Ada Example,t,NULL\n1002,Bo Sample,f,NULL"),
}  # fmt: skip


@pytest.mark.parametrize("system", EXPORTS)
def test_an_export_is_read_without_a_question(system):
    limits, text = EXPORTS[system]
    ada, bo = people("\n".join(line.strip() for line in text.splitlines()))
    assert (ada["id"], ada["name"], bo["id"], bo["name"]) == ("1001", "Ada Example", "1002", "Bo Sample")
    assert ada.get("enabled", True) and not ada.get("valid_until") and ada.get("valid_from", "") < "2021"
    assert {field: bo.get(field) for field in limits} == limits


@pytest.mark.parametrize(
    ("heading", "harmless", "limiting"),
    [
        ("Koniec", "", "2026-11-30"),
        ("Koniec", "", "30 Nov 2026"),
        ("Koniec", "", "20261130"),
        ("Datum", "", "46356"),
        ("", "", "2026-11-30"),
        ("Visa expiry", "", "46356"),
        ("Effective date", "2020-01-01", "2031-01-01"),
        ("Expires", "No", "Yes"),
        ("Cleared", "Y", "N"),
        ("Inducted", "1", "0"),
        ("Login disabled", "false", "true"),
        ("Stan", "Active", "Paused"),
        ("Lifecycle", "", "Offboarded"),
        ("Payroll status code", "A", "T"),
        ("Access level", "All hours, all doors", "Working hours"),
        ("Time Zone", "1", "2"),
        ("No entry", "No", "Yes"),
        ("Can login", "Yes", "No"),
        ("Last active day", "", "2026-11-30"),
        ("Termination reason", "", "Moved away"),
        ("Doors", "Front", "Lab"),
        ("When", "", "08:00-12:00"),
        ("Notes", "Likes tea", "Do not admit"),
        ("Notes", "Likes tea", "Contract runs out 30.11.2026"),
        ("Department", "Sales", "Leavers"),
        ("Org Unit Path", "/Staff", "/Suspended"),
    ],
)
def test_a_column_that_might_be_a_limit_stops_the_import_until_it_is_settled(heading, harmless, limiting):
    rows = "".join(f'{n},Ada,"{harmless}"\n' for n in range(1, 300))
    text, label = f'id,name,{heading}\n{rows}300,Bo,"{limiting}"\n', heading or "Column 3"
    assert f"The column {label!r}" in refusal(text)
    assert people(text, columns={label: "ignore"})[-1] == {"id": "300", "name": "Bo"}


def test_the_admin_maps_any_column_and_status():
    text = "Kto;Numer;Koniec;Stan\nAda;7;30.11.2026;Urlop\n"
    columns = {"kto": "name", "NUMER": "id", "Koniec": "valid_until", "Stan": "enabled"}
    assert read(text, columns=columns).odd_statuses == {"Urlop": None}
    assert people(text, columns=columns, statuses={"urlop": False}) == [
        {"id": "7", "name": "Ada", "enabled": False, "valid_until": "2026-11-30"}
    ]
    assert "no column 'Konec'. It has: 'Kto'" in refusal(text, columns={"Konec": "ignore"})


def test_two_columns_of_ids_are_a_question():
    text = "ID,Employee Number,Name\n1,4711,Ada\n2,4712,Bo\n"
    assert refusal(text) == "The columns 'ID' and 'Employee Number' could each be the ID."
    assert people(text, columns={"Employee Number": "id"})[0]["id"] == "4711"
    assert people(text, columns={"Employee Number": "ignore"})[0]["id"] == "1"


@pytest.mark.parametrize(
    "text",
    [
        "id,name,surname\n7,Ada,Example",
        "id,name,surname\n7,Ada Example,Example",
        "id,name,vorname\n7,Example,Ada",
        "id,username,last name,first name\n7,ada,Example,Ada",
    ],
)
def test_names_are_whole(text):
    assert people(text) == [{"id": "7", "name": "Ada Example"}]


def test_a_new_post_and_a_reason_for_leaving_are_not_in_the_way():
    text = "id,Hired,Job start date,End,Termination reason\n7,2020-01-01,2090-01-01,2091-01-01,Moved away"
    assert people(text) == [{"id": "7", "valid_from": "2020-01-01", "valid_until": "2091-01-01"}]


def test_a_blank_among_nothing_but_yes_is_a_question():
    text = "id,Active Status\n7,Yes\n8,\n"
    assert "line 3: It is not known whether 'blank' lets" in refusal(text)
    assert [person["enabled"] for person in people(text, statuses={"blank": False})] == [True, False]


def test_a_status_after_a_name_counts():
    assert people("Employee ID,Worker\n7,Bo Sample (Terminated)\n")[0]["enabled"] is False


def test_a_heading_or_other_dates_settle_the_order():
    assert people("id,End (MM/DD/YYYY)\n7,03/04/2028")[0]["valid_until"] == "2028-03-04"
    assert people("id,End,Birthday\n7,03/04/2028,25/12/1990")[0]["valid_until"] == "2028-04-03"


def test_rows_without_an_id_are_left_out_only_when_asked():
    text = "employeeId,displayName,accountExpires\n,Printer,x\n7,Ada,0\n"
    assert "line 2: An ID is missing" in refusal(text)
    assert people(text, skip_without_id=True) == [{"id": "7", "name": "Ada", "valid_until": ""}]


def test_a_heading_between_people_is_not_taken_for_a_footer():
    assert "line 3" in refusal("id,name\n7,Ada\nFormer staff,\n8,Bo\n")


def test_no_message_shows_a_pin():
    assert "739184" not in refusal("7,Ada,739184\n") + refusal("id,name,Door code\n7,Ada,739184\n")
