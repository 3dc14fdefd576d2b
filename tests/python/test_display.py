"""What a notebook shows."""

import base64
from html.parser import HTMLParser
from xml.etree import ElementTree

import networkx

import clobber
from clobber import Position

MARKUP = "<script>alert('&')</script>"


class Page(HTMLParser):
    def __init__(self, shown):
        super().__init__()
        self.tags, self.texts, self.images = set(), [], []
        self.feed(shown._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.images.append(base64.b64decode(dict(attributes)["src"].split(",")[1]))

    def handle_data(self, text):
        self.texts.append(text)


def test_a_board_is_svg():
    board = ElementTree.fromstring(Position("xox|ox.")._repr_svg_())
    assert len(board.findall("{*}circle")) == 5
    assert Position("200x200")._repr_svg_() is None
    assert clobber.draw("xo")._repr_svg_() == Position("xo")._repr_svg_()
    assert clobber.draw("xo", format="tikz")._repr_svg_() is None


def test_an_explanation_has_its_picture_steps_and_moves():
    explanation = clobber.explain("xxo.xo")
    page = Page(explanation)
    assert len(page.images) == 1
    assert {"↑∗", "b1c1", *explanation.steps} <= set(page.texts)


def test_a_table_shows_its_first_entries_and_its_conjecture():
    texts = Page(clobber.table(family="x^no", n="1..40", expect="L")).texts
    assert "x^30o" in texts and "x^31o" not in texts
    assert texts[-1] == "The first 30 of 40 entries. The conjecture first fails at n = 1."


def test_names_stay_text():
    position = Position.from_networkx(networkx.path_graph([MARKUP, "b"]), "xo")
    explanation = clobber.explain(position)
    for shown in (explanation, clobber.solve(position), clobber.value_report(position)):
        page = Page(shown)
        assert "script" not in page.tags
        assert any(MARKUP in text for text in page.texts)
    for svg in (position._repr_svg_(), *Page(explanation).images):
        picture = ElementTree.fromstring(svg)
        assert not picture.findall(".//{*}script")
        assert MARKUP in picture.itertext()


def test_the_cells_and_columns_of_a_file_stay_text(tmp_path):
    (tmp_path / "table.csv").write_text(f"position,outcome,{MARKUP}\n" + ",".join([MARKUP] * 3))
    page = Page(clobber.read_table(tmp_path / "table.csv"))
    assert (page.texts.count(MARKUP), "script" in page.tags) == (4, False)
