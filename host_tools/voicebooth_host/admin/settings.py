"""Changing the booth's settings, from values as an admin types them."""

from collections.abc import Mapping

from voicebooth.settings import find
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.client.operations import Booth, settings
from voicebooth_host.client.operations.settings import Value, Values


def change(booth: Booth, typed: Mapping[str, object]) -> Outcome[Values]:
    """All or none. None restores a default. The result holds every setting."""
    changes = {find(name).name: _read(name, value) for name, value in typed.items()}
    mode = find("mode")
    weakened = changes.get(mode.name) not in (None, mode.default)
    warnings = ["No PIN is asked for now, so spliced or cloned speech is enough to get in."] * weakened
    return Outcome(settings.change(booth, changes), warnings)


def _read(name: str, value: object) -> Value | None:
    setting = find(name)
    if value is None:
        return None
    if setting.name == "time_zone":
        from voicebooth_host.text.zones import posix_rule  # slow to import

        value = posix_rule(str(value))
    return setting.parse(value)
