import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_attr.tables.markup import VisibleText


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("Tea &amp; Coffee&nbsp;Set 12&quot;", 'Tea & Coffee Set 12"'),
        ("Kid&#39;s &#x27;n&#x27; Dad&amp;#39;s", "Kid's 'n' Dad's"),
        ("Black&notes R&D &bogus; A & B", "Black&notes R&D &bogus; A & B"),
        ("<b>water</b>proof <i>hat</i>", "waterproof hat"),
        ("<td>Soft</td>\n<td> Blue\nlining<br>Zip</td>", "Soft\n\nBlue lining\n\nZip"),
        ("<script>a<b</script><style>p{}</style><!-- x -->cup", "cup"),
        ('<img alt="a > b">cup<o:p></o:p><svg><text>x</text></svg>', "cup"),
        ("<![CDATA[<p>cup</p>]]><![if x]>", "cup"),
        ("<NEW> cup, <5 kg, a<b and more", "<NEW> cup, <5 kg, a<b and more"),
        ("<video> cable", "cable"),
        ("&lt;p&gt; tag\x1b[0m", "<p> tag    "),
    ],
)
def test_only_visible_text_is_left(cell, text):
    assert VisibleText(cell).text == text


_PARTS = ["<p>", "</p>", "<b>", "<!--", "-->", "<style>", "</style>", "&amp;", "&#39;", "<![", "<x"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(_PARTS) | st.text("ab<>&;='/!? \n\r", max_size=4)).map("".join))
def test_each_character_points_at_its_source_in_order(cell):
    visible, reached = VisibleText(cell), 0
    for offset, character in enumerate(visible.text):
        if not character.isspace():
            start, end = visible.in_cell(offset, offset + 1)
            assert reached <= start < end <= len(cell)
            assert html.unescape(cell[start:end].replace("amp;", "")) == character
            reached = end
