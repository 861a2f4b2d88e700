import packed from "packed:library";
import { unpack } from "./inline.js";
import { provideModule } from "./wasm.js";

provideModule(() => new WebAssembly.Module(unpack(packed)));

export { background } from "./background.js";
export { type ErrorKind, GridwrightError, type Problem } from "./errors.js";
export { encode, read, readAll, tiled } from "./files.js";
export { type Game, play } from "./game.js";
export { cave, make, pack, rooms, terrain } from "./making.js";
export { check, solve } from "./proving.js";
export type * from "./types.js";
