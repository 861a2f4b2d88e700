// The search for a hint, off the page's thread.

import { Game, initSync } from "../target/glue/player/glue.js";

export interface Question {
  bytes: Uint8Array<ArrayBuffer>;
  toml: string;
  moves: string[];
}

/** A phone may end a page that takes much more memory. */
const BUDGET = JSON.stringify({ time: 10, memory: 256 });

/** A worker serves one level, and remembers the last solution that it found. */
let game: Game | undefined;

onmessage = ({ data: { bytes, toml, moves } }: MessageEvent<Question>): void => {
  initSync({ module: bytes });
  game ??= new Game(toml);
  game.resume(moves);
  postMessage(game.hint(BUDGET));
};
