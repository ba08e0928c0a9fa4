"""Changing the booth's settings, from values as an admin types them."""

from collections.abc import Mapping

from voicebooth.settings import MODES_WITHOUT_PIN, find
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.client.operations import Booth, settings
from voicebooth_host.client.operations.settings import Values


def change(booth: Booth, typed: Mapping[str, object]) -> Outcome[Values]:
    """All or none. None restores a default. The result holds every setting."""
    changes = {find(name).name: value for name, value in typed.items()}
    warnings: list[str] = []
    if changes.get("time_zone") is not None:
        from voicebooth_host.text.zones import read_zone  # slow to import

        changes["time_zone"], changes["time_zone_name"], warnings = read_zone(str(changes["time_zone"]))
    values = {name: None if value is None else find(name).parse(value) for name, value in changes.items()}
    if values.get("mode") in MODES_WITHOUT_PIN:
        enough = "is enough" if values["mode"] == "id_and_voice" else "and a card are enough"
        warnings.append(f"No PIN is asked for now, so spliced or cloned speech {enough} to get in.")
    return Outcome(settings.change(booth, values), warnings)
