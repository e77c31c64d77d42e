from html.parser import HTMLParser
from pathlib import Path

from spacy_attr.extensions import set_heads, set_pairs
from spacy_attr.render import render
from spacy_attr.results import AttributePair


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data + " "


def test_overlapping_results_share_a_mark_and_all_text_is_escaped(both_pipes):
    doc = both_pipes.make_doc("no hot dog {x} a<i>b")
    set_heads(doc, [(1, 3, 0.9)])
    set_pairs(doc, [AttributePair(doc[1:2], doc[2:], "<u>", 0.75, [], True, False)])
    for item in (doc, doc[1:]):
        page = Page(render(item))
        assert page.tags.count("mark") == 1 and not {"i", "u"} & set(page.tags)
        assert "hot dog HEAD 0.90 <u> (hot) of dog {x} a<i>b, negated 0.75" in page.text


def test_the_command_writes_a_page(run):
    lines = "red shirt café\n<script>alert(1)</script>\nnot shown"
    assert "first 2 of 3" in run("render", "-o", "page.html", "--limit", 2, stdin=lines).stderr
    page = Page(Path("page.html").read_text(encoding="ascii"))
    assert "script" not in page.tags and "shown" not in page.text
    assert "red COLOR of shirt" in page.text and "café" in page.text
