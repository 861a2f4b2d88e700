// A game that is told in prose. Its exits and things are links, which stand for the commands that could be typed.

import type { Board, Note } from "./board.js";
import { button, capitalised, element, fill } from "./dom.js";

/** How many of the latest answers stay under the room's description. */
const MAX_NOTES = 12;
const VERBS = ["look at", "take", "use"];

export class Story {
  readonly element: HTMLElement;
  readonly prompt: HTMLFormElement;
  readonly line = element("input", {
    "aria-label": "Command",
    placeholder: "Or type a command",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  private readonly prose = element("div.prose");
  private readonly notes = element("div.notes", { role: "log" });
  private readonly choices = element("div.choices");

  constructor(
    private readonly board: Board,
    private readonly take: (input: string) => boolean,
  ) {
    this.element = element("section.story", {}, this.prose, this.choices, this.notes);
    this.prompt = element("form.prompt", {}, this.line, element("button", {}, "Enter"));
    this.prompt.addEventListener("submit", (event) => {
      event.preventDefault();
      const line = this.line.value.trim();
      this.line.value = "";
      if (line) this.obey(line);
    });
  }

  /** Tells the present position. In a new place, what was said in the last one is dropped. */
  show(isNewPlace: boolean): void {
    const {
      story: [name, ...paragraphs],
      here,
      possible,
      panel,
      status,
    } = this.board.view;
    const things = new Map(here.map((thing) => [thing, () => this.offerVerbs(thing, VERBS)]));
    const exits = possible
      .filter((move) => move.direction)
      .map(({ label }) => [label, () => this.obey(label)] as const);
    // The last paragraph lists the exits. Elsewhere a direction is only a word.
    const links = (index: number): Map<string, () => unknown> =>
      status !== "playing"
        ? new Map<string, () => unknown>()
        : index === paragraphs.length - 1
          ? new Map(exits)
          : things;
    const carried = panel.filter((line) => line.label === "Carrying").map((line) => line.value);
    const pocket = carried.map((thing) => button("chip", () => this.offerVerbs(thing, ["look at", "use"]), thing));
    fill(
      this.prose,
      element("h2", {}, name),
      ...paragraphs.map((text, index) => element("p", {}, ...linked(text, links(index)))),
      carried.length > 0 && element("p.pocket", {}, element("span", {}, "You carry"), ...pocket),
    );
    fill(this.choices);
    if (isNewPlace) {
      fill(this.notes);
      this.element.scrollTop = 0;
    }
  }

  tell(notes: Note[]): void {
    this.notes.append(...notes.map(({ tone, text }) => element("p", { class: tone }, text)));
    while (this.notes.childElementCount > MAX_NOTES) this.notes.firstElementChild?.remove();
    this.notes.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** Gives whether the line was an input, and not a question or an answer. */
  private obey(line: string): boolean {
    const { inputs, say } = this.board.command(line);
    this.tell([{ tone: "echo", text: line }, ...say.map((text): Note => ({ tone: "plain", text }))]);
    inputs.every((input) => this.take(input));
    return inputs.length > 0;
  }

  private offerVerbs(thing: string, verbs: string[]): void {
    const act = (verb: string): void => {
      if (this.obey(`${verb} ${thing}`)) return;
      // The name fits several things, so the moves themselves are offered.
      const moves = this.board.view.possible.filter((move) => move.word.startsWith(`${verb}:`));
      if (moves.length > 0)
        this.offer(
          "Which?",
          moves.map(({ word, label }) => [label, () => this.take(word)]),
        );
    };
    this.offer(
      capitalised(thing),
      verbs.map((verb) => [verb, () => act(verb)]),
    );
  }

  private offer(heading: string, choices: [string, () => unknown][]): void {
    fill(
      this.choices,
      element("span", {}, heading),
      ...choices.map(([label, act]) => button("", act, capitalised(label))),
    );
    this.choices.querySelector("button")?.focus();
    this.choices.scrollIntoView({ block: "nearest" });
  }
}

/** The text, with a button for each whole name of `links` in it. */
function linked(text: string, links: Map<string, () => unknown>): (Node | string)[] {
  const names = [...links.keys()].filter(Boolean).sort((one, other) => other.length - one.length);
  if (names.length === 0) return [text];
  const literals = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const parts = text.split(new RegExp(`(?<![\\p{L}\\p{N}])(${literals.join("|")})(?![\\p{L}\\p{N}])`, "u"));
  return parts.map((part, index) => (index % 2 === 1 ? button("link", () => links.get(part)?.(), part) : part));
}
