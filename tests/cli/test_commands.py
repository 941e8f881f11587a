import json
import os
import subprocess
import sys

import pytest


def test_styles_are_listed_by_script_and_as_json(command):
    assert "  yan-zhenqing   颜真卿  《多宝塔碑》" in command("styles").stdout.splitlines()
    scripts = [style["script"] for style in json.loads(command("styles", "--json").stdout)]
    assert [scripts.count(s) for s in ("regular", "semi-cursive", "cursive", "clerical")] == [
        8,
        5,
        1,
        4,
    ]


def test_a_console_that_cannot_show_chinese_is_no_crash(command):
    result = command("styles", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0 and "yan-zhenqing" in result.stdout


def test_help_and_styles_do_not_load_the_heavy_libraries():
    code = "import sys, bimo.cli; bimo.styles(); print({'torch', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("font -s 智永 --charset gb2321 -o a.ttf", "Did you mean gb2312"),
        ("font -s 欧阳询 -o a.ttf", "bimo learn"),
        ("font -s gone.style -o a.ttf", "gone.style"),
        ("font -s 智永 -o a.doc", ".ttf"),
        (f"font -s 智永 --name {'x' * 32} -o a.ttf", "31"),
        ("font -s 智永 --forms notes.txt -o a.ttf", "notes.txt is not a font"),
        ("font -s notes.txt -o a.ttf", "not a style file"),
        ("font -s 智永 -o notes.txt/a.ttf", "Cannot write"),
        ("glyphs -s 智永 --chars 😀 -o out", "U+1F600"),
        ("glyphs -s 智永 --chars 永 --size 0 -o out", "size"),
        ("learn gone -o a.style", "gone"),
        ("train brash . -o run", "Did you mean brush"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(command, tmp_path, line, message):
    (tmp_path / "notes.txt").write_text("notes")
    result = command(*line.split(), cwd=tmp_path)
    assert result.returncode == 1
    assert message in result.stderr and len(result.stderr.splitlines()) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_font_and_glyphs_run_from_the_command_line(command, tmp_path):
    font = command("font", "--style", "zhiyong", "--chars", "永😀", "-o", tmp_path / "我.woff2")
    assert font.returncode == 0 and "U+1F600" in font.stderr
    command("glyphs", "--style", "智永", "--chars", "永", "-o", tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"我.woff2", "永.png"}
