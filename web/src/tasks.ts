// What a worker can be asked to do, and the messages to and from it.

import type { PlainError } from "./errors.js";
import { play } from "./game.js";
import { cave, make, terrain } from "./making.js";
import { check, solve } from "./proving.js";
import type { Budget, Hint, Level } from "./types.js";

function hint(level: Level, log: string[], budget?: Budget): Hint {
  const game = play(level, log);
  try {
    return game.hint(budget);
  } finally {
    game.free();
  }
}

export const tasks = { make, terrain, cave, solve, check, hint };

export type Tasks = typeof tasks;

export interface Request {
  module: WebAssembly.Module;
  task: keyof Tasks;
  args: unknown[];
}

export type Reply = { result: unknown } | { error: PlainError };
