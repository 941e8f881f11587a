import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize("device", ["gpu", "cuda:99"])
def test_a_device_that_is_not_there_is_named_as_the_cause(device, tmp_path):
    command = [sys.executable, "-m", "bimo", "write", "永", "-s", "智永", "-o", tmp_path / "a.png"]
    done = subprocess.run(
        command, env=os.environ | {"BIMO_DEVICE": device}, capture_output=True, text=True
    )
    assert done.returncode and done.stderr.count("\n") == 1
    assert f"BIMO_DEVICE names {device}" in done.stderr
