import { checkedTerrain, flags, levelOrTerrain, randomSeed, textOf } from "./arguments.js";
import { GridwrightError } from "./errors.js";
import type { CaveOptions, GameName, Level, MadeLevel, MadeTerrain, MakeOptions } from "./types.js";
import type { OptionValue, Rooms, Terrain, TerrainOptions } from "./types.js";
import { call } from "./wasm.js";

/**
 * Makes a level that is proved sound, as `gridwright make` does. With no seed, one is drawn and shown in its `recipe`.
 *
 * @param game A game's name, or the `recipe` of a level, which `options` may change.
 */
export function make(game: GameName | (string & {}), options: MakeOptions = {}): MadeLevel {
  const { terrain, ...rest } = { ...options };
  const own = typeof terrain === "object" ? checkedTerrain(terrain) : undefined;
  const hasSeed = /\s--seed[\s=]/.test(textOf(game, "a game's name or a recipe"));
  const given = flags({
    ...(rest as Record<string, OptionValue>),
    seed: rest.seed ?? (hasSeed ? undefined : randomSeed()),
    terrain: typeof terrain === "object" ? undefined : terrain,
  });
  return call((wasm) => wasm.make(game, given, own));
}

/** Makes terrain alone, as `gridwright map` does. */
export function terrain(name: "cave" | "halls" | "grow", options: TerrainOptions = {}): MadeTerrain {
  const given = flags({ ...options, seed: options.seed ?? randomSeed() });
  textOf(name, "a terrain's name");
  return call((wasm) => wasm.terrain(name, given));
}

/** Makes a cave. With `chunk` or `origin` it is part of an endless one, whose parts agree wherever they meet. */
export function cave(options: CaveOptions = {}): MadeTerrain {
  const { chunk, ...rest } = options;
  if (!chunk) return terrain("cave", rest);
  if (rest.seed === undefined || rest.size === undefined || rest.origin) {
    throw new GridwrightError("the option chunk needs a seed and a size, and no origin");
  }
  const sides = typeof rest.size === "string" ? rest.size.split("x").map(Number) : rest.size;
  if (![...chunk, ...sides].every((part) => typeof part === "bigint" || Number.isSafeInteger(part))) {
    throw new GridwrightError("the options chunk and size must be two whole numbers each");
  }
  return terrain("cave", { ...rest, origin: chunk.map((index, axis) => BigInt(index) * BigInt(sides[axis] ?? 0)) });
}

/** The rooms and doorways of a dungeon, made or drawn, or of terrain alone. */
export function rooms(subject: Level | Terrain): Rooms {
  const [toml, ground] = levelOrTerrain(subject);
  return call((wasm) => wasm.rooms(toml, ground));
}

/** A game's built-in levels, easiest first. */
export function pack(game: GameName): Level[] {
  textOf(game, "a game's name");
  return call((wasm) => wasm.pack(game));
}
