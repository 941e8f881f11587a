import pytest

import bimo
from bimo.engines.calliffusion.encoder import in_vocabulary


@pytest.fixture(scope="session", autouse=True)
def bert():
    try:
        in_vocabulary("人")
    except bimo.BimoError as error:
        pytest.skip(str(error))
