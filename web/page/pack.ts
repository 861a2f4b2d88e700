// The data that `gridwright export` puts in the page.

import { plural } from "./dom.js";

/** How well a level was won. */
export interface Result {
  moves: number;
  score: number | null;
}

export interface Level {
  /** It stays the same until the level itself is changed. */
  id: string;
  name: string;
  author: string | null;
  game: string;
  par: Result | null;
  isParProved: boolean;
  toml: string;
}

export interface Pack {
  title: string;
  hints: boolean;
  levels: Level[];
}

export const pack = JSON.parse(document.getElementById("pack")?.textContent ?? "null") as Pack;

// A file's name such as `7` would only repeat the number beside it.
for (const level of pack.levels) level.name = level.name.replace(/^\d+$/, "Level $&");

/** Whether `one` has the higher score, or the same in fewer moves. */
export function beats(one: Result, other: Result): boolean {
  return one.score === other.score ? one.moves < other.moves : (one.score ?? 0) > (other.score ?? 0);
}

/** "13 moves", or "9 in 7 moves". */
export function describe({ moves, score }: Result): string {
  return (score === null ? "" : `${score} in `) + plural(moves, "move");
}

/** What must follow a level's par wherever it is shown. */
export function parCaveat(level: Level): string {
  return level.isParProved ? "" : ", unproved";
}
