import pytest

from rulewright.dice import mixer


@pytest.fixture(scope="session")
def fights_to_sample():
    """As many as are quick in this build. Tests scale their tolerances to match."""
    return 300 if mixer.__file__.endswith(".py") else 20_000
