import os

import pytest


@pytest.mark.parametrize("device", ["gpu", "cuda:99"])
def test_a_device_that_is_not_there_is_named_as_the_cause(command, device, tmp_path):
    environment = os.environ | {"BIMO_DEVICE": device}
    done = command("write", "永", "-s", "智永", "-o", tmp_path / "a.png", env=environment)
    assert done.returncode and done.stderr.count("\n") == 1
    assert f"BIMO_DEVICE names {device}" in done.stderr


def test_several_threads_draw_what_one_does(command, tmp_path):
    for threads in "12":
        environment = os.environ | {"OMP_NUM_THREADS": threads}
        output = tmp_path / f"{threads}.svg"
        command("write", "白日依山盡黃河入海流", "-s", "米芾", "-o", output, env=environment)
    assert (tmp_path / "1.svg").read_bytes() == (tmp_path / "2.svg").read_bytes()
