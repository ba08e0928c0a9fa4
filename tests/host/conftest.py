import importlib
import pkgutil

import msgspec
import pytest

from voicebooth_host.client import operations


def checked_cast(declared, reply):
    msgspec.convert(reply, declared)
    return reply


@pytest.fixture(autouse=True)
def replies_are_as_declared(monkeypatch):
    """mypy holds the laptop to a reply's type. This holds the booth to it, wherever a test calls one."""
    for found in pkgutil.iter_modules(operations.__path__, operations.__name__ + "."):
        monkeypatch.setattr(importlib.import_module(found.name), "cast", checked_cast, raising=False)
