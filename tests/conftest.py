import os
import socket

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
# A port of our own that refuses every call, so that no test can reach a public mirror by accident.
_DEAF = socket.socket()
_DEAF.bind(("127.0.0.1", 0))
os.environ["LEARNSCOPE_MNIST_URL"] = f"http://127.0.0.1:{_DEAF.getsockname()[1]}"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

# Seeded, and with no deadline: the first call of a kernel compiles it.
settings.register_profile(
    "learnscope",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("learnscope")


@pytest.fixture(autouse=True)
def private_state(tmp_path, monkeypatch):
    """Tests never see or touch the work that the person running them has kept."""
    monkeypatch.setattr("platformdirs.user_state_path", lambda name: tmp_path / "state")
