import type { Game as Handle } from "../target/glue/library/glue.js";
import { budgetJson, textOf, tomlOf } from "./arguments.js";
import { GridwrightError } from "./errors.js";
import type { Budget, Hint, Level, Position } from "./types.js";
import { call } from "./wasm.js";

/** A level being played, with undo and redo without limit. */
export interface Game {
  readonly level: Level;
  /** The present position. */
  readonly position: Position;
  /** Every move and restart that has not been undone. `play` resumes a game from it. */
  readonly log: string[];
  /** Makes a move, and gives the position after it. An impossible move changes nothing, and sets `error`. */
  move(word: string): Position;
  /** Each of these three says whether it changed anything. A restart can be undone. */
  undo(): boolean;
  redo(): boolean;
  restart(): boolean;
  /** Searches for the best way on from here. */
  hint(budget?: Budget): Hint;
  /** Gives its memory back now, and not when it is collected as garbage. It cannot be used after that. */
  free(): void;
}

/** Starts to play a level, or resumes a game from its `log`. */
export function play(level: Level, log: readonly string[] = []): Game {
  const [toml, words] = [tomlOf(level), Array.from(log, (word) => textOf(word, "a move"))];
  let handle: Handle | undefined = call<Handle>((wasm) => new wasm.Game(toml));
  const ask = <T>(work: (game: Handle) => unknown): T =>
    call(() => {
      if (!handle) throw new GridwrightError("this game has been freed");
      return work(handle);
    });
  ask((game) => game.resume(words));
  return {
    level,
    get position(): Position {
      return ask((game) => game.position());
    },
    get log(): string[] {
      return ask((game) => game.log());
    },
    move: (word) => ask((game) => game.play(textOf(word, "a move"))),
    undo: () => ask((game) => game.undo()),
    redo: () => ask((game) => game.redo()),
    restart: () => ask((game) => game.restart()),
    hint: (budget = {}) => ask((game) => game.hint(budgetJson(budget))),
    free(): void {
      handle?.free();
      handle = undefined;
    },
  };
}
