import pytest

from voicebooth_host.admin import settings


@pytest.mark.parametrize(
    ("mode", "warned"),
    [
        ("pin_and_voice", False),
        ("card_pin_and_voice", False),
        ("id_and_voice", True),
        ("card_and_voice", True),
    ],
)
def test_only_a_mode_without_a_pin_is_said_to_have_none(sim_client, mode, warned):
    outcome = settings.change(sim_client, {"mode": mode})
    assert outcome.result["mode"] == mode
    assert any("No PIN is asked for" in warning for warning in outcome.warnings) == warned
