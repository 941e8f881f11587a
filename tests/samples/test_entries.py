from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from bimo.errors import BimoError
from bimo.samples import entries
from bimo.samples.entries import folder_entries, zip_entries


def zipped(path, names, encoding=None, method=ZIP_DEFLATED):
    """With an `encoding`, names are stored as Windows and macOS store them: with no flag."""
    stored = {
        f"<{n}>".ljust(len(name.encode(encoding)), "#") if encoding else name: name
        for n, name in enumerate(names)
    }
    with ZipFile(path, "w", method) as archive:
        for name in stored:
            archive.writestr(name, b"ink" * 100)
    for stand_in, name in stored.items() if encoding else ():
        path.write_bytes(path.read_bytes().replace(stand_in.encode(), name.encode(encoding)))
    return path


def listing(path, encoding=None):
    with zip_entries(path, encoding) as found:
        assert all(entry.read() == b"ink" * 100 for entry in found)
        return [entry.name.partition("/")[2] for entry in found]


@pytest.mark.parametrize("encoding", [None, "utf-8", "gbk", "big5"])
def test_names_are_read_as_each_system_stores_them(tmp_path, encoding):
    names = sorted(f"字/{char}.png" for char in "永和九年在暮春之初功蓋天下山水")
    clutter = ["__MACOSX/字/._永.png", "字/.DS_Store"]
    assert listing(zipped(tmp_path / "a.zip", names + clutter, encoding)) == names


def test_too_few_names_to_tell_ask_for_the_encoding(tmp_path):
    path = zipped(tmp_path / "a.zip", ["永.png"], "gbk")
    with pytest.raises(BimoError, match=r"a\.zip.*--encoding"):
        listing(path)
    assert listing(path, "gb18030") == ["永.png"]


def test_a_zip_writes_nothing(tmp_path, monkeypatch):
    (place := tmp_path / "place").mkdir()
    monkeypatch.chdir(place)
    path = zipped(place / "a.zip", ["../out.png", f"{tmp_path}/root.png", "a\\b.png"])
    assert "a/b.png" in listing(path)
    assert sorted(tmp_path.rglob("*")) == [place, path]


@pytest.mark.parametrize("limit", ["LARGEST_UNPACKED", "MOST_FILES", "LARGEST_FILE"])
def test_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(entries, limit, 1)
    with pytest.raises(BimoError, match=r"a\.zip.* than the limit"):
        listing(zipped(tmp_path / "a.zip", ["a.png", "b.png"]))


def test_damage_and_unbounded_methods_are_named(tmp_path):
    path = zipped(tmp_path / "a.zip", ["a.png"], method=ZIP_BZIP2)
    with pytest.raises(BimoError, match="unusual method"):
        listing(path)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(BimoError, match=r"a\.zip is not a zip file"):
        listing(path)


def test_files_are_in_the_order_that_people_count(tmp_path):
    stems = ["p1", "P2", "p10", "永", "永 (2)", "永 (11)"]
    for stem in stems:
        (tmp_path / f"{stem}.png").touch()
    assert [entry.stem for entry in folder_entries(tmp_path)] == stems


def test_a_linked_folder_is_read_once_and_a_loop_is_not_followed(tmp_path):
    for name in "samples", "elsewhere", "unrelated":
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.png").touch()
    for name, target in ("a", "elsewhere"), ("b", "elsewhere"), ("loop", "samples"), ("up", "."):
        (tmp_path / "samples" / name).symlink_to(tmp_path / target)
    names = [entry.name for entry in folder_entries(tmp_path / "samples")]
    assert names == ["samples/a/elsewhere.png", "samples/samples.png"]
