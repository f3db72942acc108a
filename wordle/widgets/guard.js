// Keeps the keys that are pressed in a panel from the notebook, where "dd" deletes the cell and "m" makes it Markdown.

const TEXT = "textarea, input:not([type=checkbox])";

// After Escape, or a visit to another tab, the focus is on the panel's cell. Typing then still belongs to the panel.
function panelOfCell(element) {
  if (!element?.matches(".jp-Cell, .jp-Notebook")) return null;
  return element.closest(".jp-Notebook")?.querySelector(".jp-Cell.jp-mod-active .wordle-panel");
}

const panelAt = (element) => element?.closest(".wordle-panel") ?? panelOfCell(element);

// Whatever is typed or pasted in a panel goes to its board, unless a box of text has the focus.
const boardAt = (element) => (element?.matches(TEXT) ? null : panelAt(element)?.querySelector(".wordle-board"));

function isTyping({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (key === "Enter") return !(ctrlKey || metaKey || altKey || shiftKey); // with one of these it runs the cell
  return (key.length === 1 || key === "Backspace") && !ctrlKey && !metaKey;
}

function passOn(event) {
  event.preventDefault();
  boardAt(event.target)?.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
}

// Space works a tick box, a menu or a button, and Enter the last two.
const worksControl = ({ key, target }) => key === " " || (key === "Enter" && target.matches("button, select"));

function guard(panel) {
  panel.dataset.lmSuppressShortcuts = "true";
  panel.tabIndex = -1; // a click between two controls stays in the panel too

  panel.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const { key, target } = event;
    const board = boardAt(target);
    if (key === "Escape") {
      target.blur();
      panel.closest(".jp-Cell")?.focus({ preventScroll: true });
    } else if (key === "Enter" && target.matches("[type=text]")) {
      target.dispatchEvent(new Event("change", { bubbles: true })); // so that Python has the text before the Enter
    } else if (board && !board.contains(target) && isTyping(event) && !worksControl(event)) {
      passOn(event);
    }
  });

  // A focused control that is disabled, hidden or removed would hand the focus to the page.
  let focused = null;
  const gone = () => focused && (focused.disabled || !focused.getClientRects().length);
  const rescue = () => {
    if (gone() && [focused, document.body].includes(document.activeElement)) panel.focus({ preventScroll: true });
  };
  panel.addEventListener("focusin", (event) => (focused = event.target));
  panel.addEventListener("focusout", () => queueMicrotask(() => {
    rescue();
    if (!panel.contains(document.activeElement)) focused = null;
  }));
  new MutationObserver(rescue).observe(panel, { subtree: true, childList: true, attributes: true });
}

// The notebook would take undo or redo for an edit of the cell's code.
const isUndoOrRedo = ({ key, ctrlKey, metaKey }) => (ctrlKey || metaKey) && /^[yz]$/i.test(key);

function catchStrayKey(event) {
  if (!panelOfCell(event.target)) return;
  if (isTyping(event)) passOn(event);
  if (isTyping(event) || isUndoOrRedo(event)) event.stopImmediatePropagation();
}

// A browser aims a paste at the selection, which may lie anywhere.
function catchPaste(event) {
  const board = boardAt(document.activeElement);
  if (!board) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  board.dispatchEvent(new CustomEvent("wordle-paste", { detail: event.clipboardData.getData("text") }));
}

// A browser keeps one list of edits for the whole page, so Ctrl+Z would undo whichever box was edited last.
function catchUndo(event) {
  const focused = document.activeElement;
  if (event.inputType.startsWith("history") && event.target !== focused && panelAt(focused)) event.preventDefault();
}

// Run All Cells leaves a notebook at its end. A cell of class wordle-first brings it back when the panel below it
// starts, as far as the cell before, which introduces that panel.
function reveal(el) {
  const above = el.closest(".jp-Cell")?.previousElementSibling;
  if (above?.querySelector(".wordle-first")) (above.previousElementSibling ?? above).scrollIntoView();
}

// JupyterLab marks its widgets as disconnected after a restart, but not when their kernel is shut down or replaced.
function watchKernel(model, el) {
  const mark = () => el.closest(".wordle-panel")?.classList.add("jupyter-widgets-disconnected");
  model.widget_manager?.kernel?.disposed?.connect(mark); // Colab's widgets have no such kernel
}

// A view is drawn before it joins the page, so each panel is guarded when it is first clicked or focused.
function render({ model, el }) {
  watchKernel(model, el);
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const notice = ({ target }) => {
    const panel = target.closest?.(".wordle-panel");
    if (panel && !panel.dataset.lmSuppressShortcuts) guard(panel);
  };
  window.addEventListener("pointerdown", notice, options);
  window.addEventListener("focusin", notice, options);
  // Each panel wraps these in functions of its own, so that it removes only its own.
  window.addEventListener("keydown", (event) => catchStrayKey(event), options);
  window.addEventListener("paste", (event) => catchPaste(event), options);
  window.addEventListener("beforeinput", (event) => catchUndo(event), options);
  const arrival = setInterval(() => {
    if (!el.isConnected) return;
    clearInterval(arrival);
    reveal(el);
  }, 100);
  return () => {
    listening.abort();
    clearInterval(arrival);
  };
}

export default { render };
