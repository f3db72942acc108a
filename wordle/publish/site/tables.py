"""Tables that a phone can show whole."""

from bs4 import BeautifulSoup, Tag

# What fits across a screen of 390 pixels, in characters. A column's padding counts as one and a half.
_CHARACTERS = 41
_PADDING = 1.5
_NARROWEST_PROSE = 16


def fit_for_phones(markup: str) -> str:
    """Mark each table that is too wide. The style sheet then shows each of its rows as a block of labelled values."""
    soup = BeautifulSoup(markup, "html.parser")
    for table in soup.select("table:has(thead)"):
        labels = _labels(table)
        rows = [list(row.select("th, td")) for row in table.select("tbody tr")]
        is_plain = all(len(cells) == len(labels) for cells in rows)  # no cell spans several
        if is_plain and _width(labels, rows) > _CHARACTERS:
            table["data-wide"] = ""
            first_column_repeats = len({cells[0].get_text() for cells in rows}) < len(rows)
            for cells in rows:
                for cell in cells[: 2 if first_column_repeats else 1]:
                    cell["data-heading"] = ""
                for label, cell in zip(labels, cells, strict=True):
                    cell["data-label"] = label
    return str(soup)


def _labels(table: Tag) -> list[str]:
    """Each column's heading, which pandas may spread over two rows."""
    headings = [[cell.get_text() for cell in row.select("th")] for row in table.select("thead tr")]
    return [" ".join(parts).strip() for parts in zip(*headings, strict=False)]


def _width(labels: list[str], rows: list[list[Tag]]) -> float:
    """The characters that a table needs across, if its text wraps between words and stays easy to read."""
    width = 0.0
    for column, label in enumerate(labels):
        texts = [cells[column].get_text() for cells in rows]
        longest_word = max((len(word) for text in [label, *texts] for word in text.split()), default=0)
        longest_text = max(map(len, texts), default=0)
        width += max(longest_word, min(longest_text // 2, _NARROWEST_PROSE)) + _PADDING
    return width
