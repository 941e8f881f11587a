import pytest

from bimo import BimoError
from bimo.output.page.sizes import Size, parse_size


@pytest.mark.parametrize("typed", ["340x1360", "340 × 1360 mm", "340mmX1360mm"])
def test_a_width_and_a_height(typed):
    assert parse_size(typed) == Size(1360, (340, 1360))


def test_one_number_is_the_long_side_and_a_sheet_may_turn():
    assert parse_size(600.5) == Size(600.5)
    assert parse_size("a4", landscape=True).sides == (297, 210)


@pytest.mark.parametrize("typed", ["", "big", "34cm", "0x100", "-5", "9000", "nan"])
def test_anything_else_is_refused(typed):
    with pytest.raises(BimoError):
        parse_size(typed)
