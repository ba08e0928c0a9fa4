import pytest

from rigs.busy_days import PEOPLE, growth, live

pytestmark = pytest.mark.slow


def test_busy_days_leave_memory_flat_and_the_disk_bounded(make_rig):
    """The first days of `python -m benchmarks.year`, with a log so small that it wraps every day."""
    rows = list(live(make_rig(log_bytes=64 * 1024), days=12))
    assert min(row["admitted"] for row in rows) >= PEOPLE - 1
    assert growth(rows, "booth bytes") < 1.03 and growth(rows, "disk bytes") < 1.05
