"""The real voice model, for the tests that need it. `make voice-model` exports it from ../shared."""

from pathlib import Path

import pytest

FILE = Path(__file__).parents[1] / "build/campplus.onnx"


@pytest.fixture(scope="session")
def voice_model():
    """The path of CAM++ as an ONNX file."""
    if not FILE.is_file():
        pytest.skip("needs build/campplus.onnx, which `make voice-model` makes with the tools in ../shared")
    return FILE
