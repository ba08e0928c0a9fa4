from types import SimpleNamespace

import msgspec
import pytest

from tests.sites import RigClient
from voicebooth_host.client.operations import status


def test_a_field_that_the_booth_renames_fails_the_tests(make_rig):
    reply = status.get(RigClient(make_rig()))
    reply["door"]["unlocked"] = reply["door"].pop("released")
    with pytest.raises(msgspec.ValidationError, match="released"):
        status.get(SimpleNamespace(call=lambda command: reply))
