// The screen on which a level is played.

import { Board, type Move, type Note } from "./board.js";
import { directionPad, inputOfKey, listenForSwipes } from "./controls.js";
import { button, capitalised, element, fill, icon, openDialog } from "./dom.js";
import { Hints } from "./hints.js";
import { describe, type Level, pack, parCaveat } from "./pack.js";
import { badge, controlsHelp, facts, legend, rules } from "./panels.js";
import { type Attempt, bestResult, keep, storageNotice, unfinishedAttempt } from "./progress.js";
import { goTo, hashOf, type Screen } from "./screen.js";
import { Stage } from "./stage.js";
import { Story } from "./story.js";

/** A longer wait between two inputs counts as this much, since the player has probably been away. */
const MAX_PAUSE_SECONDS = 120;

export class Play implements Screen {
  readonly root: HTMLElement;
  private readonly attempt: Attempt;
  private readonly board: Board;
  private readonly stage: Stage;
  private readonly hints: Hints;
  private readonly story: Story | undefined;
  private readonly count = element("b", { "data-count": "" });
  private readonly facts = element("dl.facts");
  private readonly legend = element("ul.legend");
  private readonly message = element("p.message", { role: "status" });
  private readonly actions = element("div.actions");
  private readonly outcome = element("div.outcome", { role: "alert" });
  private readonly mapButton = this.tool("map", "Map");
  /** The move that has been warned of, and will be made if it comes again at once. */
  private warnedOf: string | undefined;
  private lastInput = performance.now();
  private storageNotice = storageNotice();

  constructor(
    private readonly level: Level,
    private readonly index: number,
  ) {
    this.attempt = unfinishedAttempt(level) ?? { seconds: 0, inputs: [] };
    this.board = new Board(level.toml, this.attempt.inputs);
    this.hints = new Hints(level.toml);
    this.stage = new Stage(this.board, () => this.showMapButton());
    const [{ about }, take] = [this.board, (input: string): boolean => this.take(input)];
    this.story = about.typed ? new Story(this.board, take) : undefined;
    listenForSwipes(this.stage.canvas, about, take);

    const heading = element("h1", {}, element("span.number", {}, `${index + 1}`), " ", level.name);
    const par =
      level.par &&
      element(
        "span",
        {},
        "Par ",
        element("b", {}, level.par.score === null ? `${level.par.moves}` : describe(level.par)),
        parCaveat(level),
      );
    const tools = [
      this.tool("undo", "Undo"),
      this.tool("redo", "Redo"),
      this.tool("restart", "Restart"),
      pack.hints && this.tool("hint", "Hint"),
    ];
    this.root = element(
      about.typed ? "main.play.told" : "main.play",
      {},
      element(
        "header",
        {},
        element(
          "a.button.quiet",
          { href: hashOf(), "aria-label": "Levels" },
          icon("back"),
          element("span.wide", {}, "Levels"),
        ),
        heading,
        element("p.score", {}, element("span", {}, "Moves ", this.count), par),
        button("quiet narrow", () => this.take("help"), "Rules"),
      ),
      element(
        "aside",
        {},
        !about.typed && this.facts,
        element(
          "div.wide",
          {},
          element("h2", {}, "How to play"),
          ...rules(about),
          !about.typed && this.legend,
          ...controlsHelp(about),
        ),
      ),
      element("div.stage", {}, this.stage.canvas, this.mapButton),
      this.story?.element,
      element(
        "footer",
        {},
        !about.typed && this.message,
        this.story?.prompt ?? directionPad(about, take),
        !about.typed && this.actions,
        element("div.tools", {}, ...tools),
        this.outcome,
      ),
    );
    this.refresh(true);
    const opening =
      this.attempt.inputs.length > 0 ? "You are where you left off." : !about.typed && `${about.summary}.`;
    this.tell(opening ? [{ tone: "aside", text: opening }] : []);
  }

  shown(): void {
    if (matchMedia("(pointer: fine)").matches) this.story?.line.focus();
  }

  close(): void {
    this.stage.close();
    this.hints.close();
    this.board.free();
  }

  press(event: KeyboardEvent): void {
    const isOnControl = event.target instanceof HTMLButtonElement || event.target instanceof HTMLAnchorElement;
    if (isOnControl && (event.key === "Enter" || event.key === " ")) return;
    const input = this.story ? this.inputInStory(event, this.story.line) : this.inputOnBoard(event);
    if (input === undefined) return;
    event.preventDefault();
    this.take(input);
  }

  private inputOnBoard(event: KeyboardEvent): string | undefined {
    const number = event.ctrlKey || event.metaKey || event.altKey ? undefined : /^Digit([1-9])$/.exec(event.code)?.[1];
    return number ? this.listedMoves()[Number(number) - 1]?.word : inputOfKey(event, this.board.about);
  }

  /** Letters belong to the command line, wherever the focus was. */
  private inputInStory(event: KeyboardEvent, line: HTMLInputElement): string | undefined {
    if (event.key === "Escape" || (event.key.startsWith("Arrow") && !line.value))
      return inputOfKey(event, this.board.about);
    if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) line.focus();
    return undefined;
  }

  /** Acts on any input, and says whether play goes on from a new position. */
  private take(input: string): boolean {
    const isWon = this.board.view.status === "won";
    if (input === "menu") goTo();
    else if (input === "help") this.showHelp();
    else if (input === "map") this.toggleMap();
    else if (isWon && input === "restart") goTo(this.index);
    else if (!isWon && input === "hint") void this.showHint();
    else if (!isWon) return this.play(input);
    return false;
  }

  private play(input: string): boolean {
    const before = this.board.view;
    const warning = before.possible.find((move) => move.word === input)?.warning;
    this.warnedOf = warning && this.warnedOf !== input ? input : undefined;
    if (this.warnedOf) {
      this.tell([
        { tone: "refusal", text: `${capitalised(warning?.replaceAll("`", "") ?? "")} Choose it again to finish.` },
      ]);
      return false;
    }
    const { done, notes, slides } = this.board.input(input);
    const after = this.board.view;
    if (done) {
      this.hints.cancel();
      if (after.status === "won") this.attempt.result = { moves: after.moves, score: after.score };
      this.record(input);
      this.stage.show(slides);
      this.refresh(String(before.focus) !== String(after.focus));
    }
    this.tell(notes);
    return done && after.status === "playing";
  }

  private record(input: string): void {
    const now = performance.now();
    this.attempt.seconds += Math.min((now - this.lastInput) / 1000, MAX_PAUSE_SECONDS);
    this.lastInput = now;
    this.attempt.inputs.push(input);
    keep(this.level, this.attempt);
  }

  private async showHint(): Promise<void> {
    if (!pack.hints) return this.tell([{ tone: "refusal", text: "This game has no hints." }]);
    if (this.hints.isBusy) return;
    this.record("hint");
    if (!this.story) this.tell([{ tone: "aside", text: "Looking for a hint. You can play on." }]);
    this.root.classList.add("thinking");
    const { text, moves } = await this.hints.after(this.board.moves());
    this.root.classList.remove("thinking");
    this.tell([{ tone: "advice", text }]);
    this.markMove(moves[0]);
  }

  /** Rings the button of the move that a hint names. */
  private markMove(word?: string): void {
    for (const key of this.root.querySelectorAll<HTMLElement>("[data-move]"))
      key.classList.toggle("hinted", key.dataset.move === word);
  }

  private tell(notes: Note[]): void {
    const notice = storageNotice();
    if (notice && notice !== this.storageNotice) notes = [...notes, { tone: "aside", text: notice }];
    this.storageNotice = notice;
    if (this.story) this.story.tell(notes);
    else fill(this.message, ...notes.map(({ tone, text }) => element("span", { class: tone }, `${text} `)));
  }

  /** The possible moves that have no key of their own. */
  private listedMoves(): Move[] {
    return this.board.view.possible.filter((move) => !move.direction && move.word !== this.board.about.pass);
  }

  private refresh(isNewPlace: boolean): void {
    const { view } = this.board;
    this.root.dataset.status = view.status;
    this.root.classList.remove("thinking");
    this.count.textContent = `${view.moves}`;
    this.story?.show(isNewPlace);
    fill(this.facts, ...facts(view));
    fill(this.legend, ...legend(this.board));
    const action = ({ word, label }: Move, place: number): HTMLElement => {
      const made = button(
        "",
        () => this.take(word),
        place < 9 && element("kbd", {}, `${place + 1}`),
        capitalised(label),
      );
      made.dataset.move = word;
      return made;
    };
    fill(this.actions, ...this.listedMoves().map(action));
    this.markMove();
    this.showMapButton();
    this.showOutcome();
  }

  private showOutcome(): void {
    const [{ outcome }, { result }] = [this.board.view, this.attempt];
    if (outcome === null) return fill(this.outcome);
    const choice = (input: string, label: string, style = ""): HTMLElement =>
      button(style, () => this.take(input), label);
    if (!result) {
      const choices = [choice("undo", "Undo", "primary"), choice("restart", "Restart")];
      return fill(this.outcome, element("h2", {}, outcome), element("div", {}, ...choices));
    }
    const isAllWon = pack.levels.every((level) => bestResult(level));
    const next = pack.levels[this.index + 1] && button("primary", () => goTo(this.index + 1), "Next level");
    const forward = next ?? choice("menu", "All levels", "primary");
    const par = this.level.par && `Par is ${describe(this.level.par)}${parCaveat(this.level)}.`;
    const remarks = [par, isAllWon && "You have won every level."];
    fill(
      this.outcome,
      badge(this.level, result),
      element("h2", {}, outcome),
      element("p", {}, remarks.filter(Boolean).join(" ")),
      element("div", {}, forward, choice("restart", "Play again")),
    );
    forward.focus();
  }

  private tool(input: "undo" | "redo" | "restart" | "hint" | "map", label: string): HTMLButtonElement {
    return button(`tool-${input}`, () => this.take(input), icon(input), label);
  }

  private toggleMap(): void {
    this.stage.toggleMap();
    this.showMapButton();
  }

  private showMapButton(): void {
    this.mapButton.hidden = this.stage.fits();
    this.mapButton.setAttribute("aria-pressed", `${this.stage.isMap}`);
  }

  private showHelp(): void {
    const { about } = this.board;
    openDialog("How to play", ...rules(about), element("ul.legend", {}, ...legend(this.board)), ...controlsHelp(about));
  }
}
