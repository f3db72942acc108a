"""Write docs/api.md from the docstrings of the public names. Run it with `make docs`.

A field or a constant is described by the comment at the end of its line, or else by the one above it.
"""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import is_dataclass
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import wordle

PAGE = Path(__file__).with_name("api.md")

INTRODUCTION = """\
<!-- Made from the docstrings by docs/make_api.py. Edit those, and then run `make docs`. -->

# API

```python
import wordle

result = wordle.simulate("entropy", "nyt", hard=True)
result.mean, result.won_within(4), result.hardest(3)
```

The names on this page keep working in later releases. Other modules and members may change, and so may the contents of
`wordle.game`, which is there to be read. `help()` shows the same text as this page.

A `strategy` is a name, a function, a class, a tree or a [`Strategy`](strategies.md). `words` is a bundled list's name,
a file, a Python list or a [`WordLists`](word-lists.md). [Results](results.md) explains the intervals and "exact".
"""

# The page's sections, each with the parts of the package whose names it shows.
SECTIONS = {
    "Experiments": ["lab"],
    "Perfect play and trees": ["solver", "trees"],
    "Words and positions": ["wordlists", "files", "feedback", "position"],
    "For a player": ["play"],
    "For a notebook": ["publish"],
    "Errors": ["errors"],
}
FIRST = [
    "simulate",
    "Result",
    "compare",
    "Comparison",
    "tournament",
    "Tournament",
    "solve",
    "Solution",
    "word_lists",
    "WordLists",
    "WordleError",
]
LIBRARIES = ["plots", "studies", "widgets"]  # each has a section, for the names in its __all__

# The files that are the game, each with the names in it that a program may use.
SOURCES = {
    "feedback": ["official", "naive", "counts", "reread", "hard_mode_fault", "Turn", "TURNS"],
    "strategies": ["dumb_rule", "smart_rule"],
    "game": ["play", "play_pool"],
}

# Members that only the package itself should use.
INTERNAL = {
    "Position": ["allowed", "following", "left", "options", "parent", "off_list", "through"],
    "Strategy": ["book", "recipe", "file"],
    "Tree": ["nodes", "wider"],
    "WordFile": ["announce"],
    "WordLists": ["answer_set", "coded", "guess_set", "require_official", "signs", "splitter"],
}


# Reading the code


@cache
def source_of(thing: Any) -> tuple[list[ast.stmt], list[str]]:
    """The statements of a class or a module, and its lines."""
    text = inspect.getsource(thing)
    statements = ast.parse(text).body
    first = statements[0]
    return first.body if inspect.isclass(thing) and isinstance(first, ast.ClassDef) else statements, text.splitlines()


def assignments(statements: list[ast.stmt], lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each name that is assigned or annotated, with its comment. `self.` is kept as part of a name."""
    for statement in statements:
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
            at_the_end = re.search(r"  # (?!noqa|type:)(.*)", lines[statement.lineno - 1])
            comment = at_the_end[1] if at_the_end else comment_above(lines, statement.lineno - 1)
            for name in target.elts if isinstance(target, ast.Tuple) else [target]:
                yield ast.unparse(name), comment


def comment_above(lines: list[str], index: int) -> str:
    start = index
    while lines[start - 1].lstrip().startswith("# "):
        start -= 1
    return " ".join(line.lstrip()[2:] for line in lines[start:index])


def members(kind: type) -> dict[str, Any]:
    """A class's public members, with those of its bases in the package. A field is given as its comment."""
    found: dict[str, Any] = {}
    for owner in filter(is_ours, reversed(kind.__mro__)):
        statements, lines = source_of(owner)
        found |= dict(assignments(statements, lines))
        for method in statements:
            # A method with no docstring of its own is shown with the one that it inherits.
            if isinstance(method, ast.FunctionDef) and (ast.get_docstring(method) or method.name not in found):
                found[method.name] = vars(owner).get(method.name)
            if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                for name, comment in assignments(method.body, lines):
                    if re.fullmatch(r"self\.\w+", name):
                        found.setdefault(name.removeprefix("self."), comment)
    return {name: member for name, member in found.items() if is_public(kind, name)}


def is_public(kind: type, name: str) -> bool:
    return not name.startswith("_") and name not in INTERNAL.get(kind.__name__, [])


def is_ours(thing: Any) -> bool:
    return str(getattr(thing, "__module__", "")).startswith("wordle.")


def function_of(member: Any) -> Any:
    """The function behind a method or a property."""
    if isinstance(member, property):
        return member.fget
    return member.func if isinstance(member, cached_property) else inspect.unwrap(member)


def home_of(name: str, thing: Any) -> ModuleType:
    """The module that defines a public name."""
    if inspect.isclass(thing) or inspect.isroutine(thing):
        return sys.modules[thing.__module__]
    ours = [module for key, module in sorted(sys.modules.items()) if key.startswith("wordle.")]
    holders = [module for module in ours if vars(module).get(name) is thing]
    return next(module for module in holders if name in dict(assignments(*source_of(module))))


def given_by(thing: Any) -> list[type]:
    """The package's classes that a function returns, or that the members of a class hold or return."""
    if inspect.isclass(thing):
        hints = []
        for name, member in members(thing).items():
            if isinstance(member, str):
                hints.append(inspect.get_annotations(thing).get(name))
            else:
                hints.append(inspect.get_annotations(function_of(member)).get("return"))
    elif inspect.isroutine(thing):
        hints = [inspect.get_annotations(thing).get("return")]
    else:
        return []
    known = vars(sys.modules[thing.__module__])
    named = [known.get(name) for name in re.findall(r"\w+", str(hints))]
    return [kind for kind in named if inspect.isclass(kind) and is_ours(kind) and ".engine" not in kind.__module__]


# Writing the page


def call(name: str, function: Any) -> str:
    """How a function is called, with its defaults and without its types."""
    parameters = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.name not in ("self", "cls") and not parameter.name.startswith("_"):
            parameters.append(parameter.replace(annotation=parameter.empty))
    signature = re.sub(r"<function (\w+) at \w+>", r"\1", str(inspect.Signature(parameters)))
    return name + signature.replace("'", '"')


def docstring_of(thing: Any) -> str:
    """A docstring, unless it is one that Python made up from a class's fields."""
    docstring = thing.__doc__ or ""
    return "" if docstring.startswith(f"{thing.__name__}(") else docstring


def prose(docstring: str) -> str:
    """A docstring as Markdown, with its arguments as a list and its examples as code."""
    blocks = []
    for block in inspect.cleandoc(docstring).split("\n\n"):
        if block.startswith(">>>"):
            block = f"```pycon\n{block}\n```"
        elif re.match(r"(Args|Attributes):\n", block):
            items = textwrap.dedent(block.partition("\n")[2])
            block = re.sub(r"(?m)^(\S[^:\n]*):", r"- `\1`:", re.sub(r"(?m)^ +", "  ", items))
        elif block.startswith("    "):
            block = f"```text\n{textwrap.dedent(block)}\n```"
        blocks.append(block)
    return re.sub(r"\bdocs/([\w-]+\.md)", r"[\1](\1)", "\n\n".join(blocks))


def one_line(docstring: str) -> str:
    """A docstring without its examples, for a table's cell."""
    text = prose(docstring).partition("```")[0].replace("\n- ", " ")
    return " ".join(text.split()).replace("|", r"\|")


def sentence(comment: str) -> str:
    return comment[:1].upper() + comment[1:].removesuffix(".") + "." if comment else ""


def table(heading: str, things: dict[str, Any], introduction: str) -> str:
    """A row for each described member. Other fields share one line, unless the `introduction` names them."""
    rows = []
    plain_fields = []
    for name, thing in things.items():
        if thing == "":
            plain_fields += [] if f"`{name}`" in introduction else [f"`{name}`"]
        elif isinstance(thing, str):
            rows.append(f"| `{name}` | {one_line(sentence(thing))} |")
        else:
            function = function_of(thing)
            shown = name if isinstance(thing, property | cached_property) else call(name, function)
            rows.append(f"| `{shown}` | {one_line(docstring_of(function))} |")
    parts = [f"It also has {', '.join(plain_fields)}."] if plain_fields else []
    if rows:
        parts.append("\n".join([f"| {heading} | What it is |", "|---|---|", *rows]))
    return "\n\n".join(parts)


def entry(name: str, thing: Any) -> str:
    """A name's heading, how it is called, its docstring, and a class's members."""
    parts = [f"### `{name}`"]
    is_made_by_users = inspect.isclass(thing) and "__init__" in vars(thing) and not is_dataclass(thing)
    if inspect.isroutine(thing) or is_made_by_users:
        lines = textwrap.wrap(call(name, thing), 100, subsequent_indent="    ", break_on_hyphens=False)
        parts.append("\n".join(["```text", *lines, "```"]))
    if inspect.isroutine(thing) or inspect.isclass(thing):
        parts.append(prose(docstring_of(thing)))
    else:
        short_name = name.rpartition(".")[2]
        parts.append(sentence(dict(assignments(*source_of(home_of(short_name, thing))))[short_name]))
    if inspect.isclass(thing):
        parts.append(table("Member", members(thing), parts[-1]))
    return "\n\n".join(filter(None, parts))


def source_entry(name: str) -> str:
    """A file of the game, with a line for each of its public names."""
    module = getattr(wordle, name)
    comments = dict(assignments(*source_of(module)))
    things = {key: comments.get(key, getattr(module, key)) for key in SOURCES[name]}
    return "\n\n".join([f"### `{name}`", prose(module.__doc__), table("Name", things, module.__doc__)])


def place_on_the_page(name: str) -> tuple[int, bool, str]:
    """The names to learn first, then the other functions, and then the classes."""
    return FIRST.index(name) if name in FIRST else len(FIRST), not name.islower(), name


def sections() -> dict[str, dict[str, Any]]:
    """The public names in each section. After each come the classes that it gives, if they have no public name."""
    exported = {name: getattr(wordle, name) for name in wordle.__all__ if name not in [*LIBRARIES, *SOURCES]}
    section_of = {part: title for title, parts in SECTIONS.items() for part in parts}
    found: dict[str, dict[str, Any]] = {title: {} for title in SECTIONS}
    shown = [*exported.values()]

    def add(section: dict[str, Any], name: str, thing: Any) -> None:
        section[name] = thing
        for kind in given_by(thing):
            if kind not in shown and kind.__module__.removeprefix("wordle.") not in SOURCES:
                shown.append(kind)
                add(section, kind.__name__, kind)

    for name in sorted(exported, key=place_on_the_page):
        part = home_of(name, exported[name]).__name__.split(".")[1]
        add(found[section_of[part]], name, exported[name])
    for library in LIBRARIES:
        module = getattr(wordle, library)
        shown += [getattr(module, name) for name in module.__all__]
        for name in module.__all__:
            add(found.setdefault(library.capitalize(), {}), f"{library}.{name}", getattr(module, name))
    return found


def page() -> str:
    contents = ["| Section | Names |", "|---|---|"]
    body = []
    for title, things in sections().items():
        contents.append(contents_row(title, things))
        body.append(f"## {title}")
        if title.lower() in LIBRARIES:
            body.append(prose(getattr(wordle, title.lower()).__doc__))
        body += [entry(name, thing) for name, thing in things.items()]
    title = "The game's files"
    contents.append(contents_row(title, SOURCES))
    body += [f"## {title}", *map(source_entry, SOURCES)]
    return "\n\n".join([INTRODUCTION.strip(), "\n".join(contents), *body]) + "\n"


def contents_row(title: str, names: Iterable[str]) -> str:
    anchor = title.lower().replace("'", "").replace(" ", "-")
    short_names = [f"`{name.rpartition('.')[2]}`" for name in names]
    return f"| [{title}](#{anchor}) | {', '.join(short_names)} |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
