import pypdfium2


def test_styles_and_readings_can_be_repeated(command, tmp_path):
    options = ["-s", "智永", "-s", "mi-fu", "--reading", "长＝zhang3", "--reading", "行=háng"]
    done = command("practice", "长，行", *options, "-o", tmp_path / "s.pdf")
    assert done.returncode == 0 and "Characters: 2." in done.stdout
    page = pypdfium2.PdfDocument((tmp_path / "s.pdf").read_bytes())[0]
    assert page.get_textpage().get_text_range().split()[:4] == ["zhǎng"] * 2 + ["háng"] * 2


def test_a_reading_needs_its_characters(command, tmp_path):
    done = command("practice", "长", "-s", "智永", "--reading", "cháng", "-o", tmp_path / "s.pdf")
    assert done.returncode == 1 and "characters=pinyin" in done.stderr
