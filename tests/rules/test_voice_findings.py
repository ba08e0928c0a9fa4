import pytest

from voicebooth.rules.voice_findings import estimate, warnings

WELL = {
    "model": "working",
    "measuring": False,
    "strangers_admitted": 0.0002,
    "close_voices": False,
    "narrow_microphone": False,
    "pairs": [],
    "pair_count": 0,
}


@pytest.mark.parametrize(
    ("share", "text"),
    [(None, "Too few people"), (0.0, "Fewer than 1 in 1,000"), (0.0023, "1 in 400 "), (0.16, "1 in 6 ")],
)
def test_the_estimate_claims_no_more_than_is_known(share, text):
    assert text in estimate(WELL | {"strangers_admitted": share})


def test_the_microphone_is_blamed_only_where_it_is_narrow_and_does_harm():
    assert warnings(WELL) == warnings(WELL | {"narrow_microphone": True}) == []
    for harm in ({"strangers_admitted": 0.05}, {"close_voices": True}):
        (wide,), (narrow,) = (warnings(WELL | harm | {"narrow_microphone": each}) for each in (False, True))
        assert "The cause is the microphone" in narrow and "The cause" not in wide


def test_pairs_are_named_and_the_rest_counted():
    pair = [{"id": "1", "name": "Ada"}, {"id": "2", "name": ""}]
    named, rest = warnings(WELL | {"pairs": [pair], "pair_count": 4})
    assert named.startswith("Ada (1) and ID 2 pass as each other") and "3 besides" in rest
    narrow = WELL | {"pairs": [pair], "pair_count": 1, "narrow_microphone": True}
    assert "The cause is the microphone" in warnings(narrow)[0]
