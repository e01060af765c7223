import pytest


@pytest.fixture(autouse=True)
def checkpoints(tmp_path, monkeypatch):
    """The folder for them, which is never the user's own."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "rulewright" / "lab"
