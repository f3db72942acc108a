"""Controls that say what is in force, and show their own errors."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import Any

import ipywidgets as ui
from IPython.core.formatters import HTMLFormatter

from ..display.names import LISTS
from ..errors import WordleError
from ..files.folders import locate
from ..wordlists import WordLists, Words

_LABEL = {"description_width": "initial"}


class Shown(Exception):
    """Ends an action whose error is already on the screen."""


def explain(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "Stopped."
    return str(error) if isinstance(error, WordleError) else f"Something failed: {type(error).__name__}: {error}"


class Message(ui.HTML):
    """A place for a note or an error."""

    def say(self, text: str = "", error: bool = False) -> None:
        role, look = ("alert", "error") if error else ("status", "note")
        self.value = f'<div role="{role}" class="wordle-{look}">{escape(text)}</div>' if text else ""

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        """An error in this block appears here."""
        try:
            yield
        except Shown:
            raise
        except Exception as error:
            self.say(explain(error), error=True)
            raise Shown from error


class Field(ui.VBox):
    """A control above its own message. `value` is the value in force."""

    def __init__(self, control: Any) -> None:
        self.control = control
        self.message = Message()
        self.value = control.value
        self._refilling = False
        self._action: Callable[[], object] = lambda: None
        super().__init__([control, self.message])
        self.add_class("wordle-field")

    def show(self, value: object) -> None:
        """Set the value without running the action."""
        self.value = value
        self.control.value = value

    def offer(self, options: Sequence[Any], value: str) -> None:
        """Give a menu other options without running the action."""
        self._refilling = True  # on the way, a menu picks its first option
        self.control.options = options
        self.show(value)
        self._refilling = False

    def watch(self, action: Callable[[], object]) -> None:
        """Run `action` on a change. If it raises an error, the earlier value stays in force.

        A menu or a tick box then goes back, but text stays to be corrected. Enter in a box that holds text always
        runs the action, since the file that it names may have changed.
        """

        def changed(_: object) -> None:
            if self.control.value != self.value and not self._refilling:
                self._attempt()
            elif isinstance(self.control, ui.Text):  # a refused text was taken back
                self.message.say()

        def entered(_: object, content: dict[str, str], buffers: object) -> None:
            if content.get("event") == "submit" and self.control.value:
                self._attempt()

        self._action = action
        self.control.observe(changed, "value")
        self.control.on_msg(entered)

    def retry(self) -> None:
        """Try a refused text again, since what stood in its way may have gone."""
        if self.control.value != self.value:
            self._attempt()

    def _attempt(self) -> None:
        before = self.value
        self.value = self.control.value
        self.message.say()
        try:
            self._action()
        except Exception as error:
            self.value = before
            if isinstance(self.control, ui.Text):
                self.message.say(f"{explain(error)} The earlier setting still applies.", error=True)
            else:
                self.message.say(explain(error), error=True)
                self.show(before)


def text_box(label: str, value: str | int = "", hint: str = "", width: str = "15em", kind: type = ui.Text) -> Field:
    """Its value changes on Enter or on leaving it."""
    settings = {"continuous_update": False, "style": _LABEL, "layout": {"width": width}}
    return Field(kind(value, description=label, **settings, **({"placeholder": hint} if hint else {})))


def tick_box(label: str, value: bool = False) -> Field:
    return Field(ui.Checkbox(value, description=label, indent=False, layout={"width": "auto"}))


def menu(label: str, options: Sequence[Any], value: str) -> Field:
    return Field(ui.Dropdown(options=options, value=value, description=label, style=_LABEL, layout={"width": "auto"}))


def row(*children: ui.Widget) -> ui.Box:
    box = ui.Box(children)
    box.add_class("wordle-row")
    return box


class Picker:
    """A menu of things by name, and a box for a file. While a file is in force, the menu is disabled.

    It starts with `given`: one of the names, a file, or an object, which joins the menu.
    """

    def __init__(self, label: str, named: dict[str, Any], given: Any, hint: str) -> None:
        self._named = named
        chosen = next(iter(named))
        file = ""
        if not isinstance(given, str | os.PathLike):
            chosen = "given"
            named[chosen] = given
        elif given in named:
            chosen = str(given)
        else:
            file = os.fspath(given)
        self.menu = menu(label, list(named), chosen)
        self.file = text_box("or a file", file, hint)
        self.fields = self.menu, self.file
        self.enable()

    @property
    def path(self) -> str:
        return str(self.file.value).strip()

    @property
    def message(self) -> Message:
        return (self.file if self.path else self.menu).message

    def source(self) -> Any:
        """The thing named, or the path at which the file was found."""
        name = self.path or self.menu.value
        return self._named[name] if name in self._named else locate(name)

    def watch(self, action: Callable[[], object]) -> None:
        def applied() -> None:
            action()
            self.enable(not self.file.control.disabled)

        for field in self.fields:
            field.watch(applied)

    def enable(self, used: bool = True) -> None:
        self.menu.control.disabled = bool(self.path) or not used
        self.file.control.disabled = not used


class ListPicker(Picker):
    """The bundled lists, and any that a program gave. With None, `source` is None until the person picks a list."""

    def __init__(self, words: Words | None) -> None:
        self._unpicked = "original" if words is None else None  # what the menu shows of its own accord
        super().__init__("Words", {name: name for name in LISTS}, self._unpicked or words, "my-words.txt")

    def source(self) -> Any:
        if self.menu.value != self._unpicked:
            self._unpicked = None
        return None if self._unpicked and not self.path else super().source()

    def used(self, lists: WordLists, notes: Sequence[str] = ()) -> None:
        """Show the list that was taken for None, and why."""
        if self._unpicked and not self.path:
            self._unpicked = lists.name
            self.menu.show(lists.name)
            self.menu.message.say("\n".join(notes))


def html(thing: object) -> str:
    """As a notebook would show it, but with each table free to scroll sideways."""
    markup = HTMLFormatter()(thing)
    return str(markup).replace("<table", '<div class="wordle-scroll"><table').replace("</table>", "</table></div>")
