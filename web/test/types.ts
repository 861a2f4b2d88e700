// The installed declarations, as a strict project sees them. This is compiled and never run.

import { background, cave, check, make, play, read, rooms, solve, tiled } from "gridwright";

const level = make("dungeon", { seed: 2n ** 62n, size: [60, 40], smallKeys: 1, terrain: cave({ size: "60x40" }) });
export const walls: Uint8Array = level.walls;
export const moves: string[] = solve(read(level.toml), { time: 1 }).moves;
export const depth: number | null = rooms(level).rooms[0].depth;
export const image: string = tiled(level).tilesets[0].image;
export const hint: Promise<{ text: string }> = background.hint(play(level), {}, new AbortController().signal);

// @ts-expect-error A size has two sides.
make("dungeon", { size: 80 });
// @ts-expect-error Terrain is no level.
solve(cave());
// @ts-expect-error That is a verdict of `solve`.
export const isSolved = check(level).verdict === "solved";
