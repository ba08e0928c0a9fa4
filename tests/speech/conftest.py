import pytest

from rigs.speech.visitors import Visitors

MEMBERS = ("george", "jackson", "lucas", "yweweler")


@pytest.fixture(scope="session")
def voiceprints(shared):
    site = Visitors(shared / "speech").site(MEMBERS)
    return {who: site.enrolled(number) for number, who in enumerate(MEMBERS, 1)}


@pytest.fixture
def visitors(shared):
    return Visitors(shared / "speech", seed=1)


@pytest.fixture
def site(visitors, voiceprints):
    site = visitors.site([])
    for who, voiceprint in voiceprints.items():
        site.store(who, voiceprint)
    return site
