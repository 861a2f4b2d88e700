// Checks what a caller gives, and puts it in the form that the WebAssembly takes.

import { GridwrightError } from "./errors.js";
import type { Budget, Files, Level, OptionValue, Terrain } from "./types.js";

export function randomSeed(): number {
  return Math.floor(Math.random() * 1e9);
}

/** Options as the command line would have them: JSON of texts, by the flags' names. */
export function flags(options: Record<string, OptionValue | undefined>): string {
  const text = (name: string, value: unknown): string => {
    if (Array.isArray(value)) return value.map((part) => text(name, part)).join(name === "size" ? "x" : ",");
    if (typeof value === "number" && Number.isInteger(value) && !Number.isSafeInteger(value)) {
      throw new GridwrightError(`--${name} is too large for a number to hold exactly; give a bigint or a string`);
    }
    return String(value);
  };
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const named = given.map(([key, value]) => [key.replace(/[A-Z]/g, (big) => `-${big.toLowerCase()}`), value] as const);
  return JSON.stringify(Object.fromEntries(named.map(([name, value]) => [name, text(name, value)])));
}

export function budgetJson(budget: Budget): string {
  // JSON would turn these into null, which means the default.
  const odd = Object.entries(budget).find(([, value]) => typeof value === "number" && !Number.isFinite(value));
  if (odd) throw new GridwrightError(`the option ${odd[0]} must be a finite number, not \`${String(odd[1])}\``);
  return JSON.stringify(budget);
}

export function textOf(value: unknown, what: string): string {
  if (typeof value !== "string") throw new GridwrightError(`expected ${what}, not ${typeof value}`);
  return value;
}

export function tomlOf(level: Level): string {
  return textOf((level as Partial<Level> | null)?.toml, "a level from `make` or `read`, whose `toml` is a string");
}

export function checkedTerrain(terrain: Terrain): Terrain {
  const { width, height, walls, links } = { ...terrain };
  const isSide = (side: number): boolean => Number.isInteger(side) && side > 0 && side < 2 ** 31;
  const isGrid = (cells: unknown): boolean =>
    ArrayBuffer.isView(cells) && "length" in cells && cells.length === cells.byteLength;
  if (!isSide(width) || !isSide(height) || !isGrid(walls) || (links && !isGrid(links))) {
    throw new GridwrightError("terrain needs a `width` and a `height` from 1, and `walls` in a Uint8Array");
  }
  return terrain;
}

/** The text of a level's file, if it is a level; and the terrain, which is checked if it is not. */
export function levelOrTerrain(subject: Level | Terrain): [toml: string | undefined, terrain: Terrain] {
  return "toml" in Object(subject) ? [tomlOf(subject as Level), subject] : [undefined, checkedTerrain(subject)];
}

export function bytesOf(content: string | Uint8Array | ArrayBuffer): Uint8Array {
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  return new TextEncoder().encode(textOf(content, "a file's text or bytes"));
}

/** The files round the one that is read. */
export interface Disk {
  read(path: string): Uint8Array | undefined;
  list(folder: string): string[];
  /** The nearest file called `name` in a folder or above it. `*.extension` stands for any name with that end. */
  nearest(folder: string, name: string): string | undefined;
}

/** Files in memory as a disk. */
export function diskOf(files: Files = {}): Disk {
  const byPath = new Map(Object.entries(files).map(([path, content]) => [parts(path).join("/"), bytesOf(content)]));
  const list = (folder: string): string[] =>
    [...byPath.keys()].filter((path) => parts(`${path}/..`).join("/") === parts(folder).join("/")).sort();
  const nearest = (folder: string, name: string): string | undefined => {
    const found = list(folder).find((path) => isCalled(parts(path).at(-1) ?? "", name));
    return found ?? (parts(folder).length > 0 ? nearest(parts(folder).slice(0, -1).join("/"), name) : undefined);
  };
  return { read: (path) => byPath.get(parts(path).join("/")), list, nearest };
}

export function isCalled(file: string, name: string): boolean {
  return name.startsWith("*") ? file.endsWith(name.slice(1)) : file === name;
}

/** The names in a path, with each `.` and `..` followed. */
function parts(path: string): string[] {
  const kept: string[] = [];
  for (const part of path.split(/[/\\]/).filter((part) => part !== "" && part !== ".")) {
    if (part === ".." && (kept.at(-1) ?? "..") !== "..") kept.pop();
    else kept.push(part);
  }
  return kept;
}
