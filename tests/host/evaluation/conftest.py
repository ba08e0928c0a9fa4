import subprocess
import sys

import pytest
from click.testing import CliRunner

from voicebooth_host.cli.root import voicebooth


@pytest.fixture(scope="session")
def make_trials(shared, tmp_path_factory):
    def make(*options, corpus="fsdd"):
        folder = tmp_path_factory.mktemp("trials") / "set"
        tool = shared / "trials" / ("make_day_trials.py" if corpus == "calls" else "make_trials.py")
        subprocess.run(
            [sys.executable, "-B", tool, shared / "speech" / corpus, folder, *map(str, options)], check=True
        )
        return folder

    return make


@pytest.fixture(scope="session")
def run():
    return lambda *arguments: CliRunner().invoke(
        voicebooth, list(map(str, arguments)), catch_exceptions=False
    )
