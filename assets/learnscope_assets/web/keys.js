// The keyboard. Keys get the names that actions and controls use, such as `Ctrl+Z` or `Shift+→`.
//
// They are named here and not in Python, since a browser must be told at once whether a key is
// taken. A test holds these names to those of ui/backends/desktop/keys.py.

/** @type {Record<string, string>} */
const NAMED = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Enter: "Enter",
  Escape: "Esc",
  Backspace: "Del",
  Delete: "Del",
  Tab: "Tab",
  Home: "Home",
  End: "End",
  PageUp: "PageUp",
  PageDown: "PageDown",
  F10: "F10",
  F11: "F11",
};
/** @type {Record<string, string>} */
const SIGNS = { "+": "+", "=": "+", "-": "−", "[": "[", "{": "[", "]": "]", "}": "]" };
/** @type {Record<string, string>} */
const SIGNS_BY_PLACE = { Minus: "−", Equal: "+", BracketLeft: "[", BracketRight: "]" };
/** Punctuation in a letter's place is not that letter, except in Greek and Hebrew. */
const PUNCTUATION_FOR_LETTERS = ["; KeyQ", "/ KeyQ", "' KeyW"];
const ENDS_EDITING = ["Enter", "Esc", "Tab", "Shift+Tab"];

/**
 * The letter or sign that a key stands for: by what it types, or else by its place.
 * @param {KeyboardEvent} event
 */
function character({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  const sign = SIGNS[key] ?? SIGNS_BY_PLACE[code];
  if (sign) return sign;
  const isForeign = /^\P{ASCII}+$/u.test(key) || PUNCTUATION_FOR_LETTERS.includes(`${key} ${code}`);
  return isForeign && code.startsWith("Key") ? code.slice(3) : "";
}

/**
 * Empty if it is no shortcut.
 * @param {KeyboardEvent} event
 */
export function keyName(event) {
  if (event.altKey || event.getModifierState("AltGraph")) {
    return ["[", "]"].includes(event.key) ? event.key : ""; // many layouts type these with AltGr
  }
  const ctrl = event.ctrlKey || event.metaKey ? "Ctrl+" : "";
  const shift = event.shiftKey ? "Shift+" : "";
  if (event.key in NAMED) return ctrl + shift + NAMED[event.key];
  const name = character(event);
  if (ctrl && /[A-Z]/.test(name)) return ctrl + shift + name;
  return name && ctrl + name;
}

/**
 * What it would type into a field.
 * @param {KeyboardEvent} event
 */
function textOf(event) {
  const isChord = event.metaKey || (event.ctrlKey && !event.altKey);
  return [...event.key].length === 1 && !isChord ? event.key : "";
}

/** @param {import("./view.js").View} view */
export function listenToKeys(view) {
  view.root.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229) return; // an input method has it
    const name = keyName(event);
    const text = textOf(event);
    const inField = event.target instanceof HTMLInputElement;
    if (inField && !ENDS_EDITING.includes(name)) {
      event.stopPropagation();
      return;
    }
    const isTab = name === "Tab" || name === "Shift+Tab";
    const isUsed = Boolean(view.surface?.keys.includes(name));
    if (isTab && !isUsed && view.isSettled) {
      view.send({ type: "focus", id: null });
      if (event.shiftKey) view.focus(); // so that the browser goes on from the view's start
      return;
    }
    if (isUsed || isTab || inField) {
      event.preventDefault();
      event.stopPropagation();
    }
    // Even a key that has no use yet is sent: one before it may be about to open a field.
    if (name || text) view.send({ type: "key", name, text, repeated: event.repeat });
    if (inField) view.focus(); // the next letters are not for this field
  });

  /** @param {ClipboardEvent} event */
  function paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const hasRows = text.trim().includes("\n");
    if (hasRows && view.hasFocus && !(event.target instanceof HTMLInputElement)) {
      event.preventDefault();
      view.onPastedRows(text);
    }
  }
  // Outside a field, a browser may send it to the body, whatever has the focus.
  document.addEventListener("paste", paste, { signal: view.closing.signal });
}
