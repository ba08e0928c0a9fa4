import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts import write_settings_reference as reference
from voicebooth import settings
from voicebooth.errors import BoothError


def test_the_reference_page_is_current():
    page = reference.PAGE.read_text(encoding="utf-8")
    assert page == reference.page(), "run scripts/write_settings_reference.py"


def test_every_default_is_allowed_and_keeps_the_booth_off_the_network():
    defaults = settings.defaults()
    assert settings.parse(defaults) == defaults == settings.parse(dict.fromkeys(defaults))
    assert (defaults["mode"], defaults["tcp_port"], defaults["mqtt_host"]) == ("pin_and_voice", 0, "")


def test_values_read_as_people_type_them():
    typed = {"Unlock-Seconds": " 08 ", "adapt": "No", "mode": "ID-and-voice", "name": " Back door "}
    assert settings.parse(typed) == {
        "unlock_seconds": 8,
        "adapt": False,
        "mode": "id_and_voice",
        "name": "Back door",
    }


@pytest.mark.parametrize("value", [0, 61, -5, 2.5, True, "5 s", "", "²", "9" * 5000, [5]])
def test_a_bad_number_is_refused_with_its_range(value):
    with pytest.raises(BoothError, match="unlock_seconds must be a whole number from 1 to 60"):
        settings.parse({"unlock_seconds": value})


@given(st.sampled_from(sorted(settings.SETTINGS)), st.text() | st.integers() | st.floats() | st.booleans())
def test_any_value_is_refused_or_comes_out_in_the_settings_own_type(name, value):
    setting = settings.SETTINGS[name]
    try:
        parsed = setting.parse(value)
    except BoothError as error:
        assert name in error.message
    else:
        assert type(parsed) is type(setting.default) and setting.parse(parsed) == parsed


def test_changes_are_all_or_nothing_and_survive_a_power_cut(rig):
    for bad in ({"time_zone": "Mars"}, {"unlock_secs": 3}, {"name": "a\nb"}):
        with pytest.raises(BoothError):
            rig.configure(exit_seconds=9, **bad)
    rig.configure(unlock_seconds="8", mqtt_password="hunter2hunter2")
    rig.restart()
    assert (rig.booth.settings["exit_seconds"], rig.booth.settings["unlock_seconds"]) == (5, 8)
    details = [event["details"]["detail"] for event in rig.events("setting_changed")]
    assert details == ["laptop: (secret)", "laptop: 8"]
