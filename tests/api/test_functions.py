import inspect

import pytest

import bimo


@pytest.mark.parametrize("name", [name for name in bimo.__all__ if name.islower()])
def test_a_function_gives_its_signature(name):
    assert inspect.signature(getattr(bimo, name)).return_annotation is not inspect.Signature.empty
