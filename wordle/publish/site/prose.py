"""A notebook's Markdown as HTML that is fit for the site."""

import html
import re
from collections.abc import Collection
from typing import Any

import mistune
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer


def markdown(text: str, pages: Collection[str] = ()) -> str:
    """Links to the notebooks named in `pages` lead to their pages."""
    return str(mistune.create_markdown(renderer=_Renderer(pages), plugins=["table", "strikethrough"])(text))


def python(code: str) -> str:
    return str(highlight(code, PythonLexer(), HtmlFormatter()))


def code_styles(style: str) -> str:
    return "\n".join(HtmlFormatter(style=style).get_token_style_defs(".highlight"))


def plain(markup: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", markup)).strip()


class _Renderer(mistune.HTMLRenderer):
    """Prose quotes users' labels, so tags in it stay text and it loads nothing."""

    def __init__(self, pages: Collection[str]) -> None:
        super().__init__(escape=False)  # entities keep their meaning
        self._pages = pages

    def inline_html(self, html: str) -> str:
        return mistune.escape(html)

    def block_html(self, html: str) -> str:
        return self.paragraph(mistune.escape(html.strip()))

    def block_code(self, code: str, info: str | None = None) -> str:
        return python(code) if info == "python" else super().block_code(code, info)

    def heading(self, text: str, level: int, **_: Any) -> str:
        """With the anchor that Jupyter gives it."""
        return f'<h{level} id="{html.escape(plain(text).replace(" ", "-"))}">{text}</h{level}>\n'

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return self.link(text, url, title)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """A link to a file that is not on the site becomes its text."""
        file, mark, anchor = url.partition("#")
        name = file.removesuffix(".ipynb")
        for page in self._pages:
            if page == name or page.startswith(f"{name}-"):  # a notebook that ran several times has a page for each
                return super().link(text, f"{page}.html{mark}{anchor}", title)
        return super().link(text, url, title) if re.match("#|https?://|mailto:", url) else text
