from PIL import Image


def test_a_poem_needs_no_options(command, tmp_path):
    done = command("write", "床前明月光，疑是地上霜。", "--style", "智永", "-o", tmp_path / "a.png")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Characters: 10." in done.stdout and "Punctuation is left out" in done.stdout
    with Image.open(tmp_path / "a.png") as image:
        assert image.height > max(2000, image.width)


def test_bad_input_gets_one_line(command, tmp_path):
    done = command("write", "永和九", "-s", "智永", "--format", "对联", "-o", tmp_path / "a.png")
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1 and "two lines of one length" in done.stderr
