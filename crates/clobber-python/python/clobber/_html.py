"""HTML for notebooks. Every text passes through `escape`."""

import base64
from collections.abc import Iterable
from html import escape

# Without these classes, Jupyter sets whatever stands between two dollar signs as a formula.
_FRAME = '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">{}</div>'
_LEFT = ' style="text-align:left;vertical-align:top"'
_MOST_CHARACTERS = 400


class Markup(str):
    """HTML that is safe as it is."""


def text(content: object) -> Markup:
    """Anything as HTML. Only `Markup` is left unescaped."""
    return content if isinstance(content, Markup) else Markup(escape(str(content)))


def joined(parts: Iterable[object], between: str = "") -> Markup:
    return Markup(escape(between).join(map(text, parts)))


def element(name: str, content: object, attributes: str = "") -> Markup:
    return Markup(f"<{name}{attributes}>{text(content)}</{name}>")


def code(content: str) -> Markup:
    """A position or a move, cut short if it is long."""
    is_long = len(content) > _MOST_CHARACTERS
    shown = content[:_MOST_CHARACTERS] + "…" if is_long else content
    return element("span", shown, ' style="font-family:monospace"')


def image(svg: str, description: str) -> Markup:
    """As an image, since notebooks strip SVG that stands in HTML."""
    data = base64.b64encode(svg.encode()).decode()
    return Markup(f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{data}">')


def _row(head: Iterable[object], cells: Iterable[object]) -> Markup:
    heads = [element("th", name, _LEFT) for name in head]
    return element("tr", joined(heads + [element("td", cell, _LEFT) for cell in cells]))


def _table(content: Markup) -> Markup:
    return element("table", content, ' style="margin:0.5em 0"')


def grid(head: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
    """A table with names along the top."""
    body = element("tbody", joined(_row([], row) for row in rows))
    return _table(joined([element("thead", _row(head, [])), body]))


def pairs(rows: Iterable[tuple[object, object]]) -> Markup:
    """A table with names down the side."""
    return _table(element("tbody", joined(_row([name], [cell]) for name, cell in rows)))


def page(*parts: object) -> str:
    """The whole of one output."""
    return _FRAME.format(joined(parts))
