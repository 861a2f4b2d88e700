// Keys, swipes and the pad of buttons. Each gives an input: a move's word, or one such as `undo`.

import type { About } from "./board.js";
import { capitalised, element, icon } from "./dom.js";

/** Clockwise from north. */
const WAYS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
const WAY_NAMES = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
/** How far a finger must go to swipe, in CSS pixels. */
const SWIPE_LENGTH = 24;
const [REPEAT_DELAY_MS, REPEAT_MS] = [350, 120];

/** Directions go by the key's place, so that they keep their shape on any layout. */
const WAY_KEYS: Record<string, string | undefined> = {
  ArrowUp: "n",
  ArrowRight: "e",
  ArrowDown: "s",
  ArrowLeft: "w",
  KeyW: "n",
  KeyD: "e",
  KeyS: "s",
  KeyA: "w",
  KeyQ: "nw",
  KeyE: "ne",
  KeyZ: "sw",
  KeyC: "se",
  Numpad8: "n",
  Numpad9: "ne",
  Numpad6: "e",
  Numpad3: "se",
  Numpad2: "s",
  Numpad1: "sw",
  Numpad4: "w",
  Numpad7: "nw",
};

/** Commands go by the key's letter. */
const COMMAND_KEYS: Record<string, string | undefined> = {
  u: "undo",
  z: "undo",
  backspace: "undo",
  y: "redo",
  r: "restart",
  h: "hint",
  m: "map",
  "?": "help",
  escape: "menu",
};

export function inputOfKey(event: KeyboardEvent, about: About): string | undefined {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey)
    return key === "z" ? (event.shiftKey ? "redo" : "undo") : undefined;
  const way = WAY_KEYS[event.code];
  if (way && (way.length === 1 || about.diagonals)) return way;
  if (key === " " || event.code === "Numpad5") return about.pass ?? undefined;
  return COMMAND_KEYS[key];
}

/** Each key, or group of keys, and what it does. */
export function keyList(about: About, hasHints: boolean): [keys: string, meaning: string][] {
  if (about.typed)
    return [
      ["Arrows", "walk, when nothing is typed"],
      ["Esc", "levels"],
    ];
  const rows: ([string, string] | false)[] = [
    ["Arrows, W A S D", "move"],
    about.diagonals && ["Q E Z C", "move diagonally"],
    about.pass !== null && ["Space", about.pass],
    ["U, Y", "undo, redo"],
    ["R", "restart"],
    hasHints && ["H", "hint"],
    ["Esc", "levels"],
  ];
  return rows.filter((row) => row !== false);
}

/** One swipe is one move, which is made when the finger lifts. */
export function listenForSwipes(surface: HTMLElement, about: About, take: (input: string) => void): void {
  let start: PointerEvent | undefined;
  surface.addEventListener("pointerdown", (event) => {
    start = event.isPrimary ? event : undefined;
    surface.setPointerCapture(event.pointerId);
  });
  // Otherwise a quick swipe starts a fling, though nothing scrolls, and the next tap only stops that.
  surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  surface.addEventListener("pointerup", (end) => {
    if (start?.pointerId !== end.pointerId) return;
    const [east, north] = [end.clientX - start.clientX, start.clientY - end.clientY];
    const step = about.diagonals ? 1 : 2;
    const way = WAYS.at(Math.round(((Math.atan2(east, north) / Math.PI) * 4) / step) * step);
    start = undefined;
    if (way && Math.hypot(east, north) >= SWIPE_LENGTH) take(way);
  });
}

/** The buttons for directions, round the one that passes. `take` says whether a held button should go on. */
export function directionPad(about: About, take: (input: string) => boolean): HTMLElement {
  const key = (word: string, label: string, face: Node | string): HTMLElement => {
    const made = element("button", { type: "button", "aria-label": label, "data-move": word }, face);
    let timer = 0;
    const press = (wait: number): void => {
      if (made.isConnected && take(word)) timer = window.setTimeout(press, wait, REPEAT_MS);
    };
    made.addEventListener("pointerdown", () => press(REPEAT_DELAY_MS));
    for (const type of ["pointerup", "pointerleave", "pointercancel"])
      made.addEventListener(type, () => clearTimeout(timer));
    // A click with no pointer comes from a keyboard or a screen reader.
    made.addEventListener("click", (event) => event.detail === 0 && take(word));
    // Without this, lifting the finger from a winning move would click whatever has taken the pad's place.
    made.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    made.addEventListener("contextmenu", (event) => event.preventDefault());
    made.style.gridArea = word === about.pass ? "pass" : word;
    return made;
  };
  const ways = WAYS.map((word, turn) => {
    const arrow = icon("arrow");
    arrow.style.rotate = `${turn * 45}deg`;
    return (about.diagonals || turn % 2 === 0) && key(word, WAY_NAMES[turn] ?? word, arrow);
  });
  const pass = about.pass !== null && key(about.pass, about.pass, capitalised(about.pass));
  return element("div.pad", { role: "group", "aria-label": "Move" }, ...ways, pass);
}
