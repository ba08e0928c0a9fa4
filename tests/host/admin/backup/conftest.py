import pytest

from rigs.backups import back_up
from tests.host.admin.backup.samples import SECRET, voiceprint
from tests.sites import PIN, RigClient
from voicebooth_host.admin.backup import encrypted_file


@pytest.fixture
def quick_key(monkeypatch):
    """The command line's tests use the real cost."""
    monkeypatch.setattr(encrypted_file, "_SCRYPT_COST", 16)


@pytest.fixture
def old(make_rig):
    booth = RigClient(make_rig())
    for person_id in "123456":
        booth.rig.add(person_id, PIN, name=f"Zoë {person_id}", pin_only=True)
        booth.site.voice_editor.enroll(person_id, voiceprint(person_id), "in person")
    return booth


@pytest.fixture
def new(make_rig):
    return RigClient(make_rig(seed=1))


@pytest.fixture
def file(tmp_path, quick_key):
    return tmp_path / "site.vbk"


@pytest.fixture
def saved(old, file):
    back_up(old, file, SECRET)
    return file
