// The parts of the page that only tell: a position's facts, a game's rules, and how a level has gone.

import type { About, Board, View } from "./board.js";
import { keyList } from "./controls.js";
import { element, icon } from "./dom.js";
import { beats, type Level, pack, type Result } from "./pack.js";

/** The status lines, under their labels. A colour is only ever a dot beside the words. */
export function facts({ panel, floorName }: View): HTMLElement[] {
  const lines = [...(floorName === null ? [] : [{ label: "Floor", value: floorName, colour: null }]), ...panel];
  return [...new Set(lines.map((line) => line.label))].map((label) => {
    const values = lines
      .filter((line) => line.label === label)
      .map(({ value, colour }) => {
        const dot = colour && element("i.dot");
        if (dot) dot.style.background = `rgb(${colour.join()})`;
        return element("dd", {}, dot, value);
      });
    return element("div", {}, element("dt", {}, label), ...values);
  });
}

export function legend(board: Board): HTMLElement[] {
  return board.view.legend.map(({ name, piece }) => element("li", {}, board.sprite(piece), name));
}

export function rules(about: About): HTMLElement[] {
  const withCode = (text: string): (Node | string)[] =>
    text.split("`").map((part, index) => (index % 2 === 1 ? element("b", {}, part) : part));
  return about.rules.map((text) => element("p", {}, ...withCode(text)));
}

/** How to give moves. The style sheet shows the keys or the line about touch, as the device has them. */
export function controlsHelp(about: About): HTMLElement[] {
  const rows = keyList(about, pack.hints).flatMap(([keys, meaning]) => [
    element("dt", {}, keys),
    element("dd", {}, meaning),
  ]);
  const touch = about.typed
    ? "Tap an exit to go there, and a thing to look at it, take it or use it."
    : "Swipe on the board, or use the buttons.";
  return [element("dl.keys", {}, ...rows), element("p.touch", {}, touch)];
}

/** A win as a sign and words. */
export function badge({ par }: Level, result: Result): HTMLElement {
  if (!par || beats(par, result)) return element("span.badge.won", {}, icon("tick"), "Won");
  return element("span.badge.par", {}, icon("star"), beats(result, par) ? "Beat par" : "Won at par");
}
