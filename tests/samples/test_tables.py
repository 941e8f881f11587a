import pytest
from hypothesis import given
from hypothesis import strategies as st

from bimo.errors import BimoError
from bimo.samples.entries import Entry
from bimo.samples.tables import read_tables

IMAGES = [Entry(f"x/scans/{name}", bytes) for name in ("001.png", "002.PNG", "003.jpg")]


def labels(text, saved="utf-8", encoding=None):
    found = read_tables([Entry("x/labels.csv", lambda: text.encode(saved))], IMAGES, encoding)
    return "".join(found.get(image.name) or "-" for image in IMAGES)


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "file,char\n001.png,永\n002.png,和\n003.jpg,九\n",
        "永;001.png\r\n和;002.png\r\n九;003.jpg",
        "sep=;\rMy glyphs;\r;\r文件名;字\r001.png; 永 \r\r002.png;和\r003.jpg;九\r;\r",
        "1\t永\n2\t和\n3\t九\n",
        '"3","C:\\Users\\me\\scans\\001.png","永"\n"1","scans/002.png","和"\n"2","./003.JPG","九"',
        "001.png,楷,U+6C38,5\n002.png,楷,U+548C,8\n003.jpg,楷,uni4E5D,2",
        "图片,部首,汉字\n001.png,水,永\n002.png,口,和\n003.jpg,乙,九",
        "001.png，永\n002.png，和\n003.jpg，九",
    ],
)
def test_a_table_as_a_spreadsheet_saves_it(text, saved, caplog):
    assert labels(text, saved) == "永和九"
    assert not caplog.messages


def test_a_short_table_in_a_code_page_asks_for_its_encoding():
    text = "001.png,山\n002.png,和\n"
    with pytest.raises(BimoError, match=r"labels\.csv.*--encoding"):
        labels(text, "gb18030")
    assert labels(text, "gb18030", "gbk") == "山和-"


def test_two_columns_of_characters_need_a_heading():
    with pytest.raises(BimoError, match="columns 2 and 3"):
        labels("001.png,岁,歲\n002.png,会,會\n")


def test_bad_rows_are_named_and_the_rest_go_on(caplog):
    assert labels("001.png,永\n002.png,?\n003.jpg,九\n003.jpg,年\n004.png,在\n") == "永--"
    assert [message.split(":")[0][-5:] for message in caplog.messages] == [
        "row 2",
        "row 4",
        "row 5",
    ]


def test_a_table_of_something_else_is_not_used(caplog):
    assert labels("item,price\nbrush,12\n") == "---"
    assert "labels.csv is not used" in caplog.text


@given(st.lists(st.sampled_from([*',;\t"\n\r 永和?', "001.png", "002"])).map("".join))
def test_any_table_gives_labels_or_names_itself(text):
    try:
        assert len(labels(text)) == 3
    except BimoError as error:
        assert "labels.csv" in str(error)


def test_each_table_means_its_own_folder_however_a_name_is_composed():
    images = [Entry(f"x/{folder}/a\u0304.png", bytes) for folder in "ab"]
    rows = {"a": "\u0101.png,永", "b": "\u0101.png,和"}
    tables = [Entry(f"x/{folder}/labels.csv", row.encode) for folder, row in rows.items()]
    assert read_tables(tables, images, None) == {images[0].name: "永", images[1].name: "和"}
