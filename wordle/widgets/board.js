// Draws the board and keeps the draft row. board.py says what each trait means, and the rules stay in Python.

const NEXT = { B: "Y", Y: "G", G: "B" };
const LETTER = /^[\p{L}\p{M}]$/u;

function make(tag, name, ...children) {
  const node = document.createElement(tag);
  node.className = `wordle-${name}`;
  node.append(...children);
  return node;
}

function render({ model, el }) {
  const get = (name) => model.get(name);
  const capital = (letter) => get("capitals")[letter] ?? letter.toUpperCase();
  const small = (key) => Object.keys(get("capitals")).find((letter) => capital(letter) === key) ?? key.toLowerCase();

  // ---- The draft. While Python judges a request, later input waits in `ahead` and is drawn as if all will be well.
  // So nothing is lost, and the outcome is the same however fast one types.

  const draftOf = (word, colours = "B".repeat(get("length"))) => ({ letters: [...word], colours: [...colours] });
  const blank = () => draftOf(get("given"));
  const offer = (row) => ({ ...row, offered: true });
  let draft = blank();
  let asked = null;
  const ahead = [];

  function edited(row, { letter, erase, turn, fill }) {
    // Typing replaces a full word that was refused or filled in, as it would selected text.
    const { letters, colours } = row.offered && letter && row.letters.length === get("length") ? blank() : row;
    if (fill) return offer(draftOf(fill));
    if (turn !== undefined) return { letters, colours: colours.map((now, place) => (place === turn ? NEXT[now] : now)) };
    if (erase) return { letters: letters.slice(0, -1), colours };
    if (letters.length === get("length")) return { letters, colours };
    return { letters: [...letters, letter], colours: colours.with(letters.length, "B") }; // a new letter starts grey
  }

  function take(input) {
    if (asked) ahead.push(input);
    else if (input.action) {
      asked = { id: Math.random().toString(36), word: draft.letters.join(""), colours: draft.colours.join(""), ...input };
      model.send(asked);
    } else if (get("drafting")) draft = edited(draft, input);
  }

  function press(input) {
    take(input);
    drawRows();
  }

  function settle() {
    const { id, refused, fill } = get("reply");
    if (!asked || id !== asked.id) return;
    draft = refused ? offer(draft) : fill ? offer(draftOf(...fill)) : blank();
    asked = null;
    ahead.splice(0).forEach(take);
  }

  function drafts() {
    const rows = [draft];
    for (const input of asked ? [asked, ...ahead] : []) {
      if (!input.action) rows.push(edited(rows.pop(), input));
      else rows.splice(input.action === "enter" && !get("given") ? rows.length : -1, 1, blank());
    }
    return rows;
  }

  // ---- Drawing

  const grid = make("div", "grid");
  const status = make("div", "status");
  const error = make("div", "error");
  const keyboard = make("div", "keyboard");
  const buttons = make("div", "buttons");
  const hint = make("div", "hint");
  const aside = make("div", "aside");
  const share = make("div", "share");
  const choices = make("div", "choices");
  const idle = make("div", "idle", "Click to type"); // the stylesheet shows it while the focus is elsewhere
  const play = make("div", "play", make("div", "top", error, status), grid, idle, keyboard, buttons, hint);
  const board = make("div", "board", play, make("div", "side", share, aside, choices));
  Object.assign(board, { tabIndex: 0, role: "group", ariaLabel: "Wordle board" });
  status.role = "status";
  error.role = "alert";

  function button(name, label, action) {
    const node = make("button", name, label);
    node.onclick = action;
    node.onmousedown = (event) => {
      event.preventDefault(); // the board takes the focus, so that Enter submits the row and does not click again
      board.focus({ preventScroll: true });
    };
    return node;
  }

  function paint(node, letter, colour) {
    const look = get("looks")[colour];
    Object.assign(node.dataset, { colour: colour ?? "", mark: look?.mark ?? "" });
    Object.assign(node.style, { background: look?.fill ?? "", color: look?.ink ?? "" });
    node.ariaLabel = [capital(letter) || "empty", look?.name].filter(Boolean).join(", ");
    return node;
  }

  function tiles(letters, colours, turns = false) {
    const row = Array.from({ length: get("length") }, (_, place) => {
      const letter = letters[place] ?? "";
      const tile = turns && letter
        ? Object.assign(button("tile", capital(letter), () => press({ turn: place })), { tabIndex: -1 })
        : Object.assign(make("span", "tile", capital(letter)), { role: "img" });
      return paint(tile, letter, letter ? colours[place] : undefined);
    });
    return make("span", "tiles", ...row);
  }

  function drawRows() {
    const rows = get("rows").map(([word, colours]) => tiles([...word], colours));
    const open = get("drafting") ? drafts() : [];
    for (const row of open) {
      const last = row === open.at(-1);
      rows.push(tiles(row.letters, get("colouring") ? row.colours : [], last && get("colouring")));
      if (last) rows.at(-1).classList.add("wordle-draft");
    }
    rows.splice(get("most") ?? rows.length);
    while (rows.length < get("height")) rows.push(tiles([], []));
    grid.replaceChildren(...rows);
    board.ariaBusy = Boolean(asked);
  }

  function drawKeys() {
    const key = (label, input) => Object.assign(button("key", label, () => press(input)), { tabIndex: -1 });
    const lines = get("keyboard").map((line) => [...line].map((letter) => {
      const node = key(capital(letter), { letter });
      node.dataset.letter = letter;
      return node;
    }));
    lines.at(-1)?.unshift(key("Enter", { action: "enter" }));
    lines.at(-1)?.push(Object.assign(key("⌫", { erase: true }), { ariaLabel: "Backspace" }));
    keyboard.replaceChildren(...lines.map((line) => make("div", "keys", ...line)));
    board.classList.toggle("wordle-typed", lines.length > 0);
  }

  function drawChoices() {
    const focused = choices.contains(document.activeElement);
    choices.replaceChildren(...get("choices").map(({ word, colours, text, value }, place) => {
      const node = button("choice", tiles([...word], colours), () => {
        if (!value) board.focus({ preventScroll: true });
        press(value ? { action: "choose", value } : { fill: word });
      });
      node.append(make("span", "reason", text));
      return Object.assign(node, { tabIndex: place ? -1 : 0 });
    }));
    choices.scrollTop = 0;
    if (focused) (choices.firstChild ?? board).focus({ preventScroll: true });
  }

  function drawShare() {
    const text = make("pre", "shared", get("share"));
    const copy = button("button", "Copy", async () => {
      let copied = true;
      try {
        await navigator.clipboard.writeText(get("share"));
      } catch {
        getSelection().selectAllChildren(text); // a page served over plain HTTP has no clipboard object
        copied = document.execCommand("copy");
      }
      copy.textContent = copied ? "Copied" : "Selected: press Ctrl+C";
    });
    share.replaceChildren(...(get("share") ? [text, copy] : []));
  }

  function draw() {
    settle();
    drawRows();
    for (const key of keyboard.querySelectorAll("[data-letter]")) {
      paint(key, key.dataset.letter, get("known")[key.dataset.letter]);
    }
    status.textContent = get("status");
    error.textContent = get("error");
    hint.textContent = get("hint");
    aside.innerHTML = get("aside");
    board.style.setProperty("--length", get("length"));
  }

  // ---- Keys

  function inputOf({ key, target }) {
    const typed = get("keyboard").length > 0;
    if (key === "Enter") return target.matches("button") ? null : { action: "enter" };
    if (key === "Backspace") return typed ? { erase: true } : { action: "Back" };
    if (typed && Object.hasOwn(get("capitals"), key)) return { letter: key }; // a list's tiles may be digits or signs
    if (get("colouring") && /^[1-9]$/.test(key)) return { turn: key - 1 };
    return typed && LETTER.test(key) ? { letter: small(key) } : null;
  }

  board.onkeydown = (event) => {
    if ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph")) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const input = inputOf(event);
    if (step && choices.firstChild) {
      const all = [...choices.children];
      (all[Math.min(all.indexOf(event.target) + step, all.length - 1)] ?? board).focus();
    } else if (input) {
      board.focus({ preventScroll: true });
      press(input);
    } else if (event.key !== " " || event.target !== board) return;
    event.preventDefault();
  };

  // guard.js sends this.
  board.addEventListener("wordle-paste", (event) => {
    board.focus({ preventScroll: true });
    press({ action: "paste", value: event.detail });
  });

  buttons.append(...get("buttons").map((label) => button("button", label, () => press({ action: label }))));
  model.on("change:length change:given change:drafting", () => (draft = blank()));
  model.on("change:keyboard change:capitals", drawKeys);
  model.on("change:choices", drawChoices);
  model.on("change:share", drawShare);
  model.on("change", draw);
  [drawKeys, drawChoices, drawShare, draw].forEach((part) => part());
  el.append(board);
}

export default { render };
