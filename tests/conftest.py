import os

import pytest
from hypothesis import settings

from tracker.store.keys import Cost

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# The suite runs one worker per core, so more threads would only contend.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The data folder, so that no test can touch a real log."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TIDEBOOK_HOME", str(folder))
    monkeypatch.delenv("TIDEBOOK_PASSPHRASE", raising=False)
    monkeypatch.setattr("tracker.store.keys.COST", Cost(1, 8192))  # a free key derivation
    return folder
