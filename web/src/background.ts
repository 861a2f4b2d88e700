import script from "script:./worker.ts";
import { toError } from "./errors.js";
import type { Game } from "./game.js";
import type { Reply, Request, Tasks } from "./tasks.js";
import { startThread, type Thread } from "./thread.js";
import type { Budget, CaveOptions, CheckReport, GameName, Hint, Level, MadeLevel, MadeTerrain } from "./types.js";
import type { MakeOptions, SolveOptions, SolveReport, TerrainOptions } from "./types.js";
import { compiledModule } from "./wasm.js";

/** A worker that has finished, kept because its code is warm. */
let idle: Thread | undefined;

async function run<T>(task: keyof Tasks, args: unknown[], signal?: AbortSignal): Promise<T> {
  signal?.throwIfAborted();
  const request: Request = { module: compiledModule(), task, args };
  const thread = idle ?? startThread(script);
  idle = undefined;
  const listening = new AbortController();
  const aborted = new Promise<never>((_, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason as Error), { signal: listening.signal });
  });
  try {
    const reply = (await Promise.race([thread.ask(request), aborted])) as Reply;
    if ("error" in reply) throw toError(reply.error);
    // WebAssembly never gives memory back, so a worker that has searched may hold a great deal.
    if (task === "make" || task === "terrain" || task === "cave") idle ??= thread;
    return reply.result as T;
  } finally {
    listening.abort();
    if (idle !== thread) thread.terminate();
  }
}

/**
 * The slow functions, each in a worker of its own.
 *
 * Aborting `signal` ends the worker at once, and rejects the promise with the signal's reason.
 */
export const background = {
  make: (game: GameName | (string & {}), options?: MakeOptions, signal?: AbortSignal): Promise<MadeLevel> =>
    run("make", [game, options], signal),
  terrain: (name: "cave" | "halls" | "grow", options?: TerrainOptions, signal?: AbortSignal): Promise<MadeTerrain> =>
    run("terrain", [name, options], signal),
  cave: (options?: CaveOptions, signal?: AbortSignal): Promise<MadeTerrain> => run("cave", [options], signal),
  solve: (level: Level, options?: SolveOptions, signal?: AbortSignal): Promise<SolveReport> =>
    run("solve", [level, options], signal),
  check: (level: Level, budget?: Budget, signal?: AbortSignal): Promise<CheckReport> =>
    run("check", [level, budget], signal),
  /** A hint for the game's position as it is now. */
  hint: (game: Game, budget?: Budget, signal?: AbortSignal): Promise<Hint> =>
    run("hint", [game.level, game.log, budget], signal),
};
