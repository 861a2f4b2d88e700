// `npx gridwright page`: what `gridwright export -o game.html` does, for those who have no Rust.

import * as fs from "node:fs";
import * as path from "node:path";
import { parseArgs } from "node:util";
import { Expect } from "../target/glue/library/glue.js";
import { type Disk, isCalled } from "./arguments.js";
import { GridwrightError, toError } from "./errors.js";
import { readEntries } from "./files.js";
import "./index.js";
import type { GameName, ReadLevel, ReadOptions } from "./types.js";
import { call } from "./wasm.js";

const USAGE = `Usage: npx gridwright page FILE... -o game.html

Writes level files, or folders of them, as one web page that anybody can play.

  -o, --output FILE   The page
  --title TEXT        Its title [default: the name of the folder or the level]
  --no-hints          Give its players no hints
  --game GAME         The game of a bare text map
  --level ID          One level of a file that holds several
  --walls LAYER       A layer of a Tiled or LDtk map that holds walls; repeat it for several
  --project FILE      What the names in Tiled and LDtk maps mean [default: the nearest gridwright.toml]`;

const BAD_INPUT = 2;

const isThere = (file: string): fs.Stats | undefined => fs.statSync(file, { throwIfNoEntry: false });

const disk: Disk = {
  read: (file) => (isThere(file)?.isFile() ? fs.readFileSync(file) : undefined),
  list: (folder) =>
    fs
      .readdirSync(folder || ".")
      .sort()
      .map((name) => path.join(folder, name)),
  nearest(folder, name) {
    const [here, above] = [path.resolve(folder), path.resolve(folder, "..")];
    try {
      const found = fs
        .readdirSync(here)
        .sort()
        .find((file) => isCalled(file, name));
      if (found) return path.relative(".", path.join(here, found));
    } catch {
      // A folder that cannot be listed has nothing to offer, but those above it may.
    }
    return here === above ? undefined : disk.nearest(above, name);
  },
};

/** A level's text must not reach a terminal as control characters. */
function report(kind: "error" | "warning", message: string): void {
  console.error(`${kind}: ${message.replace(/[^\P{Cc}\n]/gu, "\ufffd")}`);
  if (kind === "error") process.exitCode = BAD_INPUT;
}

/** The files under a folder that may hold levels, with `level-2` before `level-10`. */
function filesIn(folder: string): string[] {
  const key = (name: string): string =>
    name.replace(/\d+/g, (digits) => `\0${String.fromCharCode(digits.length)}${digits}`);
  const entries = fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => !entry.name.startsWith("."));
  return entries
    .sort((one, other) => (key(one.name) < key(other.name) ? -1 : 1))
    .flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return filesIn(file);
      return isThere(file)?.isFile() && call<boolean>((wasm) => wasm.may_hold_levels(file)) ? [file] : [];
    });
}

interface Source {
  file: string;
  levels: ReadLevel[];
  errors: string[];
  /** The other files that it names. */
  files: string[];
}

function load(file: string, options: ReadOptions, expect: Expect): Source {
  try {
    const { entries, files } = readEntries(fs.readFileSync(file), { ...options, name: file }, disk, expect);
    const errors = entries.flatMap((entry) => ("error" in entry ? [entry.error.message] : []));
    return { file, files, errors, levels: entries.filter((entry): entry is ReadLevel => !("error" in entry)) };
  } catch (thrown) {
    const message =
      thrown instanceof GridwrightError ? thrown.message : `${file}: cannot read it: ${(thrown as Error).message}`;
    return { file, files: [], errors: [message], levels: [] };
  }
}

function isSameFile(one: string, other: string): boolean {
  const [first, second] = [isThere(one), isThere(other)];
  return first !== undefined && first.dev === second?.dev && first.ino === second.ino;
}

function writeWhole(file: string, text: string): void {
  const target = isThere(file) ? fs.realpathSync(file) : file;
  const temporary = `${target}.${process.pid}.tmp`;
  fs.mkdirSync(path.dirname(target), { recursive: true });
  try {
    fs.writeFileSync(temporary, text);
    fs.renameSync(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

function main(): void {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      output: { ...text, short: "o" },
      title: text,
      "no-hints": { type: "boolean" },
      help: { type: "boolean", short: "h" },
      game: text,
      level: text,
      walls: { ...text, multiple: true },
      project: text,
    },
  });
  const [command, ...paths] = positionals;
  const { output, title, level, walls, project } = values;
  if (values.help) return console.log(USAGE);
  if (command !== "page" || paths.length === 0 || !output)
    throw new GridwrightError(`expected page, files and -o\n\n${USAGE}`);
  if (!/\.html?$/i.test(output)) throw new GridwrightError(`${output}: -o must be a .html file`);

  const options = { game: values.game as GameName | undefined, level, walls, project };
  const all = paths.flatMap((given) =>
    isThere(given)?.isDirectory()
      ? filesIn(given).map((file) => load(file, options, Expect.Any))
      : [load(given, options, Expect.Some)],
  );
  const clash = all.flatMap(({ file, files }) => [file, ...files]).find((file) => isSameFile(file, output));
  if (clash) throw new GridwrightError(`${output}: the output would write over the file that is being read, ${clash}`);
  // A map that a project joins into a world is no level by itself.
  const joined = all.filter(({ file }) => /\.world$/i.test(file)).flatMap(({ files }) => files);
  const sources = all.filter(({ file }) => !joined.some((map) => isSameFile(map, file)));
  sources.flatMap(({ errors }) => errors).forEach((message) => report("error", message));

  const stem = (file: string): string =>
    isThere(file)?.isDirectory() ? path.basename(path.resolve(file)) : path.parse(file).name;
  const levels = sources.flatMap(({ file, levels }) =>
    levels.map((level) => ({
      ...level,
      file,
      name: level.name ?? (level.id === null ? stem(file) : `Level ${level.id}`),
    })),
  );
  if (levels.length === 0) throw new GridwrightError("there are no levels to put in the page");
  const only = levels.length === 1 && levels[0]?.file === paths[0] ? levels[0]?.name : undefined;
  const heading = title ?? only ?? stem(paths.length === 1 ? (paths[0] ?? output) : output);
  const player = fs.readFileSync(new URL("player.html", import.meta.url), "utf8");
  const { html, warnings } = call<{ html: string; warnings: (string | null)[] }>((wasm) =>
    wasm.page(
      player,
      heading,
      !values["no-hints"],
      levels.map((it) => it.toml),
      levels.map((it) => it.name),
    ),
  );
  levels.forEach((level, index) => {
    for (const warning of [...level.warnings, warnings[index]])
      if (warning) report("warning", `${level.id ?? level.file}: ${warning}`);
  });
  writeWhole(output, html);
  console.log(`Wrote ${output}, with ${levels.length} level${levels.length === 1 ? "" : "s"}.`);
}

try {
  main();
} catch (thrown) {
  report("error", thrown instanceof Error ? thrown.message : toError(thrown).message);
}
