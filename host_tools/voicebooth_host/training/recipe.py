"""Every step from recordings to table files."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from voicebooth.speech.filterbank import CHANNELS, WIDE
from voicebooth.speech.model import Model
from voicebooth.speech.weights import Weights, network_name
from voicebooth_host.audio.files import Samples
from voicebooth_host.cli.output import progress
from voicebooth_host.training.background import fit_background
from voicebooth_host.training.learning import learn
from voicebooth_host.training.material import Material
from voicebooth_host.training.table_files import write_table

if TYPE_CHECKING:
    from voicebooth.speech.model import Embed

_SHARES = {"commands": 0.42, "an4": 0.28}  # of a batch. The other corpora share the rest.
_STEPS = {WIDE: 4000, CHANNELS: 6000}


def build_tables(material: Material, corpora: Collection[str], embed: "Embed | None", out: Path) -> None:
    """Learns from `corpora` besides those that are always used. With no model, its background stays."""
    shares = _SHARES | {name: (1 - sum(_SHARES.values())) / len(corpora) for name in corpora}
    sources = [(material.lessons(name), share / sum(shares.values())) for name, share in shares.items()]
    tables: dict[str, dict[str, Samples]] = {"whitening": {"whitening": material.whitening}}
    for width, steps in _STEPS.items():
        with progress(f"Training the {network_name(width)} network") as show:
            tables[network_name(width)] = learn(sources, width, steps, show)
    background = fit_background(Model(embed), material.phrases()) if embed else Weights().background()
    tables["background"] = {"background": background}
    # Together and last, so that a run which is stopped leaves the old tables whole.
    for name, matrices in tables.items():
        write_table(out / f"{name}.bin", matrices)
