import re
from html.parser import HTMLParser
from pathlib import Path

from spacy_attr.extensions import set_heads, set_pairs
from spacy_attr.render import render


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
    set_heads(doc, [(3, 10, 0.9)], "tagger")
    place = {"start": 3, "end": 6, "noun_start": 7, "noun_end": len(doc.text)}
    set_pairs(doc, [{**place, "label": "<u>", "score": 0.75, "negated": True}], "selector")
    for item in (doc, doc[1:]):
        page = Page(render(item))
        assert page.tags.count("mark") == 1 and not {"i", "u"} & set(page.tags)
        assert "hot dog HEAD 0.90 <u> (hot) of dog {x} a<i>b, negated 0.75" in page.text


def test_the_page_has_a_chart_and_the_least_sure_rows_first(run):
    lines = "red shirt\nnavy jacket, café\n\nblue mug\nblue mug\ngreen zorblax frumious 7q"
    Path("colors.txt").write_text("COLOR = blue, red, green")
    run("render", "-o", "page.html", "-i", "colors.txt", stdin=lines)
    html = Path("page.html").read_text(encoding="ascii")
    chart, rows = Page(html).text.split("Rows, the least sure first")
    assert "COLOR 100% blue 3 " in chart and "no text: 1" in chart
    assert "row 4, 5 blue COLOR mug HEAD type mug" in rows and "café" in rows
    scores = re.findall(r'class="place"><b>([\d.]+)', html)
    assert len(scores) == 4 and scores == sorted(scores)


def test_every_text_on_the_page_is_escaped(run):
    Path("<x>.csv").write_text("title,<y>\nred shirt &lt;z&gt;,Material: cotton &lt;v&gt;\n")
    Path("names.json").write_text('{"Color <w>": {"<u>": ["red"]}, "Material": ["cotton"]}')
    options = ["-c", "title", "-c", "<y>", "-i", "names.json"]
    page = Page(run("render", "<x>.csv", *options).stdout)
    assert not set("xyzwuv") & set(page.tags)
    assert all(f"<{name}>" in page.text for name in "xyzwuv")


def test_a_long_table_is_sampled_from_end_to_end(run):
    result = run("render", "--limit", 20, stdin="red mug\n" * 50 + "blue shirt\n" * 50)
    assert "sample of 20 of 100" in result.stderr
    assert "mug HEAD" in (text := Page(result.stdout).text) and "shirt HEAD" in text
