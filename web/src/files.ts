import { Expect } from "../target/glue/library/glue.js";
import { bytesOf, type Disk, diskOf, levelOrTerrain, textOf } from "./arguments.js";
import { type PlainError, toError } from "./errors.js";
import type { Encoded, EncodeOptions, Format, Level, ReadLevel, ReadOptions } from "./types.js";
import type { Terrain, TiledMap, TilesetOptions } from "./types.js";
import { call } from "./wasm.js";

type Content = string | Uint8Array | ArrayBuffer;

/** Reads the one level of a level file, a bare map, a Tiled map, an LDtk project or plain JSON. */
export function read(content: Content, options: ReadOptions = {}): ReadLevel {
  return levelsOf(content, options, Expect.One)[0] as ReadLevel;
}

/** Reads every level of a file. */
export function readAll(content: Content, options: ReadOptions = {}): ReadLevel[] {
  return levelsOf(content, options, Expect.Some);
}

function levelsOf(content: Content, { files, ...options }: ReadOptions, expect: Expect): ReadLevel[] {
  return readEntries(bytesOf(content), options, diskOf(files), expect).entries.map((entry) => {
    if ("error" in entry) throw toError(entry.error);
    return entry;
  });
}

/** @internal */
export function readEntries(
  bytes: Uint8Array,
  { name = "level", walls = [], ...options }: Omit<ReadOptions, "files">,
  disk: Disk,
  expect: Expect,
): { entries: (ReadLevel | { error: PlainError })[]; files: string[] } {
  const json = JSON.stringify({ ...options, walls: [walls].flat() });
  return call((wasm) => wasm.read(textOf(name, "a file's name"), bytes, json, disk, expect));
}

/** A level, or terrain alone, as a file. */
export function encode(
  subject: Level | Terrain,
  format: Format,
  { files, scale, ...rest }: EncodeOptions = {},
): Encoded {
  const options = { ...rest, scale: scale?.toString() };
  const [[toml, terrain], disk] = [levelOrTerrain(subject), diskOf(files)];
  return call((wasm) => wasm.encode(toml, terrain, textOf(format, "a format"), JSON.stringify(options), disk));
}

/** A level, or terrain alone, as Tiled JSON that Phaser takes as it is. The built-in art is inside it. */
export function tiled(subject: Level | Terrain, options: TilesetOptions = {}): TiledMap {
  const { bytes, sideFiles } = encode(subject, "tmj", { ...options, engine: "phaser" });
  const map = JSON.parse(new TextDecoder().decode(bytes)) as TiledMap;
  for (const tileset of map.tilesets) {
    const image = sideFiles[tileset.image];
    if (image)
      tileset.image = `data:image/png;base64,${btoa(Array.from(image, (byte) => String.fromCharCode(byte)).join(""))}`;
  }
  return map;
}
