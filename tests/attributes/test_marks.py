import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.data.rewriting import rewrite
from spacy_attr.formats.marks import MarkedText, mark_values, parse_marks, title_mark, to_marks

LINE = r"{Acme|BRAND} Non {Slip|!FEATURE:grip} [Mat] \[2\] with {grey|COLOR/PATTERN>rim} rim"


def values(marked):
    return [marked.text[mark.start : mark.end] for mark in marked.marks]


def test_a_marked_line():
    marked = parse_marks(LINE)
    assert marked.text == "Acme Non Slip Mat [2] with grey rim"
    assert (values(marked), marked.heads) == (["Acme", "Slip", "grey"], ((14, 17),))
    _, slip, grey = marked.marks
    assert (slip.name, slip.details["negated"], slip.details["own"]) == ("grip", True, True)
    assert (grey.labels, grey.noun, grey.details["part"]) == (("COLOR", "PATTERN"), (32, 35), True)
    assert to_marks(marked) == LINE


@pytest.mark.parametrize(
    "line, message",
    [
        ("{red} hat", "unexpected {"),
        ("{red|} hat", "has no attribute"),
        ("{ |COLOR} hat", "has no value"),
        ("{red|COLOR>brim} hat", "'brim' of 'red' is not in the text"),
        ("[hat", "never closed"),
    ],
)
def test_a_malformed_line_says_why(line, message):
    with pytest.raises(ValueError, match=message):
        parse_marks(line)


def test_columns_mark_whole_words_and_count_what_the_title_lacks():
    columns = {"colour": ["RED"], "size": ["2"], "brand": ["Acme"], "fit": []}
    marked, lacking = mark_values("Red Shredder 12 x 2, red", columns)
    assert values(marked) == ["Red", "2", "red"]
    assert (marked.known, lacking) == (("colour", "size", "fit"), ["Acme"])


PARTS = st.text("ab{}[]|\\:", min_size=1, max_size=4)


@settings(derandomize=True, max_examples=300)
@given(PARTS, PARTS, PARTS)
def test_any_text_survives_being_marked(before, value, after):
    mark = title_mark(len(before), len(before + value), ("SIZE",))
    marked = MarkedText(before + value + after, (mark,))
    assert parse_marks(to_marks(marked)) == marked


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.tuples(st.sampled_from([(4, 5), (4, 4), (9, 9), (13, 14), (21, 26)]), PARTS)))
def test_edits_between_values_leave_them_whole(edits):
    marked = rewrite(parse_marks(LINE), [(*place, text) for place, text in edits])
    assert values(marked) == ["Acme", "Slip", "grey"]
