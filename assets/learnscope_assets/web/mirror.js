// Unseen elements that lie over the canvas, one for each control and line of text, so that a screen
// reader can find them. A text field's is a real <input>, which shows while it is typed into.
// ui/backends/browser/mirror.py says what there is.

/**
 * @typedef {[number, number, number, number]} Box Left, top, width and height, in CSS pixels.
 * @typedef {object} Item Text, or else a control.
 * @property {Box} box
 * @property {string} [text]
 * @property {string} [id]
 * @property {string} [role]
 * @property {string} [name]
 * @property {string} [tip]
 * @property {string | number | null} [value]
 * @property {string} [reading] A slider's value in its own units.
 * @property {boolean | null} [chosen]
 * @property {boolean} [disabled]
 * @property {boolean} [expanded]
 * @property {boolean} [covered] Whether something lies over it, such as a menu.
 * @typedef {{key: string, role: string, name: string, items: Item[]}} Section
 * @typedef {import("./view.js").Surface} Surface
 */

const UNSEEN = "position: absolute; margin: 0; overflow: hidden; opacity: 0; outline: none;";
/** @type {Record<string, string>} */
const CHOSEN = { option: "aria-selected", button: "aria-pressed" };
const FIELD = "box-sizing: border-box; padding: 0 6px; border: 1px solid; border-radius: 6px;";

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value Nothing, to remove it.
 */
function setAttribute(element, name, value) {
  if (value === undefined || value === null || value === "") element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/**
 * Moves as few as it can, since an element that is moved loses the focus.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function setChildren(parent, children) {
  const wanted = new Set(/** @type {Element[]} */ (children));
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

export class Mirror {
  /** @type {Map<string, HTMLElement>} */
  elements = new Map();
  /** @type {WeakMap<HTMLElement, string>} What each was last made to say. */
  shown = new WeakMap();
  /** While it is, a change of focus is the program's doing, and no news to it. */
  isUpdating = false;

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    this.layer = view.root.appendChild(document.createElement("div"));
    this.layer.style.cssText = "position: absolute; inset: 0; pointer-events: none";
    this.status = view.root.appendChild(document.createElement("p"));
    this.status.style.cssText = `${UNSEEN} top: 0; width: 1px; height: 1px`;
    this.status.setAttribute("role", "status");
    this.status.setAttribute("aria-live", "polite");
    this.listen();
  }

  listen() {
    const view = this.view;
    /** @param {Event} event */
    const idOf = (event) => /** @type {HTMLElement} */ (event.target).dataset.control;
    this.layer.addEventListener("click", (event) => {
      const id = idOf(event);
      if (id && !(event.target instanceof HTMLInputElement)) view.send({ type: "activate", id });
    });
    this.layer.addEventListener("focusin", (event) => {
      if (event.target instanceof HTMLInputElement) event.target.style.opacity = "1";
      if (!this.isUpdating) view.send({ type: "focus", id: idOf(event) ?? null });
    });
    this.layer.addEventListener("mousedown", ({ target }) => {
      // As on the desktop, the first click selects all, so that typing replaces it.
      if (!(target instanceof HTMLInputElement) || target.matches(":focus")) return;
      target.addEventListener("click", () => target.select(), { once: true });
    });
    this.layer.addEventListener("input", (event) => {
      view.send({ type: "typed", text: /** @type {HTMLInputElement} */ (event.target).value });
    });
    view.root.addEventListener("focusout", (event) => {
      if (event.target instanceof HTMLInputElement) event.target.style.opacity = "0";
      if (this.isUpdating || view.root.contains(/** @type {Node} */ (event.relatedTarget))) return;
      view.send({ type: "blur" });
      if (document.hasFocus()) view.send({ type: "focus", id: null });
    });
  }

  /** @param {Surface} surface */
  update(surface) {
    const hadFocus = this.view.hasFocus;
    this.isUpdating = true;
    const before = this.elements;
    this.elements = new Map();
    /** @type {(key: string, make: () => HTMLElement) => HTMLElement} */
    const kept = (key, make) => {
      if (this.elements.has(key)) return kept(`${key}+`, make);
      const element = before.get(key) ?? make();
      this.elements.set(key, element);
      return element;
    };
    const groups = surface.sections.map(({ key, role, name, items }) => {
      const group = kept(key, () => document.createElement("div"));
      setAttribute(group, "role", name ? role : null);
      setAttribute(group, "aria-label", name);
      let lines = 0;
      const children = items.map((item) => {
        const own = item.id ? `control ${item.role} ${item.id}` : `${key} line ${lines++}`;
        const element = kept(own, () => this.create(item));
        this.describe(element, item, surface.look);
        return element;
      });
      setChildren(group, children);
      return group;
    });
    setChildren(this.layer, groups);
    if (this.status.textContent !== surface.message) this.status.textContent = surface.message;
    if (hadFocus) this.followFocus(surface);
    this.isUpdating = false;
  }

  /** @param {Item} item */
  create({ id, role }) {
    if (!id) {
      const line = document.createElement("p");
      line.style.cssText = UNSEEN;
      return line;
    }
    const element = document.createElement(role === "textbox" ? "input" : "div");
    element.style.cssText = UNSEEN;
    element.dataset.control = id;
    element.tabIndex = -1; // the program moves the focus, in the same order as on the desktop
    if (element instanceof HTMLInputElement) {
      element.style.cssText += FIELD;
      element.autocomplete = "off";
      element.autocapitalize = "off";
      element.spellcheck = false; // which some browsers do on a server
    } else {
      setAttribute(element, "role", role);
    }
    return element;
  }

  /**
   * @param {HTMLElement} element
   * @param {Item} item
   * @param {Surface["look"]} look
   */
  describe(element, item, look) {
    if (element instanceof HTMLInputElement) this.describeField(element, item, look);
    const description = JSON.stringify(item);
    if (this.shown.get(element) === description) return;
    this.shown.set(element, description);
    const [left, top, width, height] = item.box;
    Object.assign(element.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${Math.max(width, 1)}px`,
      height: `${Math.max(height, 1)}px`,
    });
    if (item.text) element.textContent = item.text;
    if (!item.id) return;
    setAttribute(element, "aria-label", item.name);
    setAttribute(element, "aria-description", item.tip);
    setAttribute(element, "aria-disabled", item.disabled || null);
    setAttribute(element, "aria-expanded", item.expanded);
    setAttribute(element, CHOSEN[item.role ?? ""] ?? "aria-checked", item.chosen);
    if (item.role === "combobox") element.textContent = String(item.value);
    if (item.role === "slider") {
      setAttribute(element, "aria-valuenow", item.value);
      setAttribute(element, "aria-valuetext", item.reading);
    }
  }

  /**
   * It takes clicks itself: a tablet shows its keyboard only for a field that was really tapped.
   * @param {HTMLInputElement} field
   * @param {Item} item
   * @param {Surface["look"]} look
   */
  describeField(field, item, look) {
    if (!field.matches(":focus")) field.value = String(item.value);
    field.readOnly = Boolean(item.disabled);
    Object.assign(field.style, {
      pointerEvents: item.covered || item.disabled ? "none" : "auto",
      font: `${look.size}px learnscope-inter, sans-serif`,
      color: look.ink,
      background: look.paper,
      borderColor: look.accent,
    });
  }

  /** @param {Surface} surface */
  followFocus({ focus, editor }) {
    const root = this.view.root;
    if (!this.view.isSettled) {
      if (!this.view.hasFocus) this.view.focus(); // its element has gone
      return; // the user is ahead of this description
    }
    let target = [...this.elements.values()].find((each) => each.dataset.control === focus) ?? root;
    if (target instanceof HTMLInputElement && !editor) target = root;
    if (target.matches(":focus")) return;
    target.focus({ preventScroll: true });
    if (target instanceof HTMLInputElement && editor) {
      target.value = editor.text;
      if (!editor.touched) target.select();
    }
  }
}
