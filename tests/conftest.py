import pytest

from rulewright.dice import mixer

# As many as are quick in this build. Tests scale their tolerances to match.
FIGHTS_TO_SAMPLE = 300 if mixer.__file__.endswith(".py") else 20_000


@pytest.fixture(scope="session")
def fights_to_sample():
    return FIGHTS_TO_SAMPLE
