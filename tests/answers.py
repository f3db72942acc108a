"""Holds a notebook's opening answer to what the notebook computes."""

import html
import re

import nbformat

LABEL = "**The answer, for the default parameters.**"
# A number such as 7,920, 3.42 or 84%, or a word in capitals such as SALET.
FIGURE = re.compile(r"\d+(?:[.,]\d+)*%?|\b[A-Z]{4,}\b")
LINK_ADDRESS = re.compile(r"\]\([^)]*\)")
TAG = re.compile(r"<[^>]*>")


def opening_answer(path):
    """The paragraph that follows the notebook's question."""
    question, answer, *_ = nbformat.read(path, 4).cells[0].source.split("\n\n")
    assert re.fullmatch(r"# .+\?", question)
    assert answer.startswith(LABEL)
    return LINK_ADDRESS.sub("]", answer.removeprefix(LABEL))


def shown(path):
    """An executed notebook's sentences, tables, values and charts' titles, without its listings of code."""
    texts = []
    for cell in nbformat.read(path, 4).cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "image/png" in data:
                texts.append(output.metadata.get("image/png", {}).get("alt", ""))
            elif "text/html" in data:
                texts.append(html.unescape(TAG.sub(" ", data["text/html"])))
            else:
                texts.append(data.get("text/markdown") or data.get("text/plain") or output.get("text", ""))
    return " ".join(text for text in texts if not text.startswith("```"))


def unsupported(*runs):
    """The figures of a notebook's answer that none of these executed copies of it shows, to the same digits."""
    text = " ".join(map(shown, runs)).upper()
    computed = {figure.replace(",", "") for figure in FIGURE.findall(text)}
    return [figure for figure in FIGURE.findall(opening_answer(runs[0])) if figure.replace(",", "") not in computed]
