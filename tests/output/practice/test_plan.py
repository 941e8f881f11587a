from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bimo import BimoError
from bimo.output.page.sizes import SHEETS
from bimo.output.practice.plan import FOOT, HEAD, Plan, Role

A4 = SHEETS["a4"]


@given(
    page=st.sampled_from([*SHEETS.values(), A4[::-1]]),
    cell=st.floats(12, 140),
    styles=st.integers(1, 4),
    copies=st.integers(0, 9),
    blanks=st.none() | st.integers(0, 9),
    pinyin=st.booleans(),
    chars=st.integers(1, 12),
)
def test_every_character_gets_its_cells_in_order(page, cell, styles, copies, blanks, pinyin, chars):
    pages = Plan(page, "mi", cell, styles, copies, blanks, pinyin=pinyin).pages(chars)
    cells = [cell for page in pages for cell in page]
    models = [(c.char, c.style) for c in cells if c.role is Role.MODEL]
    assert models == [(char, style) for char in range(chars) for style in range(styles)]
    roles = Counter(c.role for c in cells)
    assert roles[Role.COPY] == chars * styles * copies
    assert roles[Role.EMPTY] >= chars * (1 if blanks is None else blanks)
    assert all(c.side == cell and c.x > 10 and c.x + cell < page[0] - 10 for c in cells)
    assert all(c.y >= HEAD and c.y + cell <= page[1] - FOOT + 1e-6 for c in cells)


@given(st.sampled_from([*SHEETS.values(), A4[::-1]]), st.floats(8, 140), st.booleans())
def test_a_large_model_has_a_page_to_itself(page, cell, pinyin):
    pages = Plan(page, "mi", cell, pinyin=pinyin, large=True).pages(2)
    assert len(pages) == 2
    model, *rest = pages[1]
    assert (model.role, model.char) == (Role.MODEL, 1) and model.side > 70
    assert all(c.y > model.y + model.side for c in rest)
    assert all(c.y + c.side <= page[1] - FOOT + 1e-6 for c in pages[1])


def test_a_row_is_a_model_then_copies_then_empty_cells():
    row = Plan(A4, "mi", 30).pages(1)[0][:6]
    assert [cell.role.value for cell in row] == ["model"] + ["copy"] * 2 + ["empty"] * 3


@pytest.mark.parametrize("cell", [0, 7, 187, float("nan")])
def test_a_cell_must_suit_the_page(cell):
    with pytest.raises(BimoError, match="from 8 to 186 mm"):
        Plan(A4, "mi", cell)


def test_a_book_has_a_limit():
    with pytest.raises(BimoError, match="limits"):
        Plan(A4, "mi", 30, large=True).pages(2001)
