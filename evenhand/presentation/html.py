"""Blocks as HTML, for pages, notebooks and self-contained files."""

from base64 import b64encode
from collections.abc import Iterable
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from evenhand.presentation.blocks import Block, Chart

templates = Environment(
    loader=PackageLoader("evenhand.presentation"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render_blocks(blocks: Iterable[Block], *, level: int = 2) -> Markup:
    """Render for an element of class "document". `level` is that of the top headings."""
    template = templates.get_template("blocks.html")
    return Markup(template.render(blocks=blocks, level=level, chart_address=_chart_address))


def stylesheet() -> Markup:
    return Markup((files("evenhand.presentation") / "assets" / "document.css").read_text("utf-8"))


def _chart_address(chart: Chart, *, for_phone: bool = False) -> str:
    # ReportLab is slow to import, and many documents have no chart.
    from evenhand.presentation.charts.draw import svg

    image = svg(chart, for_phone=for_phone)
    return "data:image/svg+xml;base64," + b64encode(image.encode()).decode()
