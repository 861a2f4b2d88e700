// The package in Node.js, beside the native command.

import * as fs from "node:fs";
import { expect } from "@playwright/test";
import { background, cave, check, encode, GridwrightError, make, pack, play } from "gridwright";
import { read, readAll, rooms, solve, terrain, tiled } from "gridwright";
import { checkout, test } from "./tools.js";

const LEDGE = "game = 'dungeon'\nmap = '''\n#########\n#a..@>A$#\n#########\n'''";
const catalog = fs.readFileSync(`${checkout}/crates/gridwright-cli/tests/cli/catalog.tsv`, "utf8").trim().split("\n");
const text = ({ bytes }) => new TextDecoder().decode(bytes);
/** Which of several best solutions is stored is no promise. */
const promised = (toml) => toml.replace(/^solution = .*\n/m, "");

function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

for (const [line] of catalog.map((line) => line.split("\t"))) {
  test(`the catalog: ${line}`, ({ shop }) => {
    const [command, name] = line.split(" ");
    if (command === "make") {
      for (const { recipe, toml } of shop.json(line)) expect(promised(make(recipe).toml)).toBe(promised(toml));
    } else {
      const flags = line
        .split(" --")
        .slice(1)
        .map((flag) => [...flag.split(" "), true]);
      expect(text(encode(terrain(name, Object.fromEntries(flags)), "txt"))).toBe(shop.native(line).stdout);
    }
  });
}

test("a seed has 64 bits", ({ shop }) => {
  for (const seed of [2n ** 63n - 1n, -(2n ** 63n), "9007199254740993"]) {
    const [native] = shop.json(`make dungeon --seed ${seed} --size 40x30 --small-keys 1`);
    expect(promised(make("dungeon", { seed, size: [40, 30], smallKeys: 1 }).toml)).toBe(promised(native.toml));
  }
  expect(() => make("dungeon", { seed: 2 ** 60 })).toThrow("give a bigint or a string");
  expect(() => make("dungeon", { seed: 2n ** 63n })).toThrow("--seed must be a whole number");
});

test("a level's walls, things and rooms are those of the command's JSON", ({ shop }) => {
  const level = make("dungeon", { seed: 5, terrain: "halls", size: "70x33" });
  shop.native(`${level.recipe} -o level.json`);
  const [native, found] = [JSON.parse(shop.read("level.json")), rooms(level)];
  expect([...level.walls]).toEqual(native.walls.flat());
  expect(level.things.map(({ kind, x, y }) => [kind, x, y])).toEqual(
    native.things.map(({ kind, x, y }) => [kind, x, y]),
  );
  expect([found.rooms, found.doorways, [...found.room_ids[0]]]).toEqual([
    native.rooms,
    native.doorways,
    native.room_at.flat(),
  ]);
  expect(structuredClone(level)).toEqual(level);
  expect(rooms(terrain("halls", { seed: 1 })).rooms.length).toBeGreaterThan(5);
  expect(() => rooms(pack("words")[0])).toThrow("not for words");
});

test("the chunks of an endless cave are parts of one", () => {
  const whole = cave({ seed: 9, size: [100, 60], origin: [-50, 30_000_000] });
  const chunk = cave({ seed: 9, size: [50, 30], chunk: [0, 1_000_001n] });
  const rows = Array.from({ length: 30 }, (_, y) => [...whole.walls.subarray((30 + y) * 100 + 50, (31 + y) * 100)]);
  expect([...chunk.walls]).toEqual(rows.flat());
  expect(new Set(chunk.walls)).toEqual(new Set([0, 1]));
});

test("a dungeon is made on your own terrain", () => {
  const own = terrain("halls", { seed: 3 });
  const level = make("dungeon", { seed: 1, terrain: own });
  const differences = [...level.walls].flatMap((wall, at) =>
    wall === own.walls[at] ? [] : [`${at % own.width},${Math.floor(at / own.width)}`],
  );
  expect(differences.sort()).toEqual(level.changed.map(String).sort());
  expect(check(level).verdict).toBe("sound");
});

test("verdicts are the command's", ({ shop }) => {
  shop.write("ledge.toml", LEDGE);
  expect({ level: "ledge.toml", ...check(read(LEDGE)) }).toEqual(shop.json("check ledge.toml", { status: 1 })[0]);
  expect(solve(read(LEDGE))).toMatchObject({ verdict: "solved", optimal: true, moves: [..."wwweeeeee"] });
  expect(solve(read("@A$", { game: "dungeon" })).verdict).toBe("unsolvable");
  expect(solve(pack("words").at(-1), { maxStates: 2 })).toMatchObject({ optimal: false });
});

test("a game has undo, hints and a log to resume from", async () => {
  const game = play(read(LEDGE));
  expect(game.move("n")).toMatchObject({ played: 0, error: expect.stringContaining("impossible") });
  game.move("e");
  expect(game.hint()).toMatchObject({ verdict: "stuck", undos: 1 });
  expect([game.undo(), game.undo()]).toEqual([true, false]);
  game.move("w");
  const resumed = play(game.level, game.log);
  for (const word of (await background.hint(resumed)).moves) resumed.move(word);
  expect(resumed.position).toMatchObject({ status: "won", played: 9 });
  game.free();
  expect(() => game.move("w")).toThrow("freed");
});

test("errors have the command's messages", ({ shop }) => {
  const message = (line) =>
    shop
      .native(line, { status: 2 })
      .stderr.replace(/^error: /, "")
      .trim();
  const bad = LEDGE.replace("a..", "a?.");
  shop.write("bad.toml", bad);
  const error = thrownBy(() => read(bad, { name: "bad.toml" }));
  expect(error).toBeInstanceOf(GridwrightError);
  expect(error).toMatchObject({
    message: message("check bad.toml"),
    kind: "input",
    problems: [{ line: 4, column: 3 }],
  });
  expect(thrownBy(() => make("dungeon", { locks: 99 })).message).toBe(message("make dungeon --locks 99"));
  expect(thrownBy(() => cave({ fill: 101 })).message).toBe(message("map cave --fill 101"));
});

test("wrong arguments are named, and the library goes on", () => {
  const level = read(LEDGE);
  for (const [work, cause] of [
    [() => make("dungon"), "dungeon"],
    [() => make("dungeon", { lokcs: 1 }), "locks"],
    [() => make(), "a game's name"],
    [() => make("dungeon", { size: [0, 5] }), "size"],
    [() => make("dungeon", { terrain: { width: 3, height: 3, walls: new Uint8Array(8) } }), "cannot have 8 cells"],
    [() => cave({ size: [99999, 99999] }), "in chunks"],
    [() => cave({ chunk: [1, 2] }), "needs a seed and a size"],
    [() => solve({}), "a level from"],
    [() => solve(level, { time: NaN }), "finite"],
    [() => solve(level, { tim: 1 }), "tim"],
    [() => read(7), "text or bytes"],
    [() => read(""), "empty"],
    [() => encode(level, "bmp"), "unknown format"],
    [() => play(level, ["n"]), "impossible"],
  ]) {
    expect(thrownBy(work), String(work)).toMatchObject({ kind: "input", message: expect.stringContaining(cause) });
  }
  expect(solve(level).verdict).toBe("solved");
});

test("every format that holds a level is read back", () => {
  const level = make("dungeon", { seed: 2, size: "30x20" });
  for (const format of ["toml", "json", "tmx", "tmj", "ldtk"]) {
    const { bytes, sideFiles } = encode(level, format);
    expect(read(bytes, { name: `level.${format}`, files: sideFiles }).toml).toBe(level.toml);
  }
  expect(read(JSON.stringify(tiled(level)), { name: "level.tmj" }).toml).toBe(level.toml);
});

test("a developer's own world is read with its project, and proved", ({ shop }) => {
  const keep = `${checkout}/examples/keep`;
  const names = ["gridwright.toml", ...fs.readdirSync(`${keep}/maps`).map((name) => `maps/${name}`)];
  const files = Object.fromEntries(names.map((name) => [name, fs.readFileSync(`${keep}/${name}`)]));
  const [world] = readAll(files["maps/keep.world"], { name: "maps/keep.world", files });
  expect(world.floors.map(({ name }) => name)).toEqual(["map", "cellar"]);
  names.forEach((name) => shop.write(name, files[name]));
  expect(shop.json("check maps/keep.world")[0]).toMatchObject(check(world));
});

test("work in the background gives the same, fails the same, and can be cancelled", async () => {
  expect(await background.make("dungeon", { seed: 4n })).toEqual(make("dungeon", { seed: 4 }));
  await expect(background.make("dungeon", { locks: 99 })).rejects.toBeInstanceOf(GridwrightError);
  const long = background.make("words", { seed: 1, size: "20x15", minMoves: 60 }, AbortSignal.timeout(100));
  await expect(long).rejects.toMatchObject({ name: "TimeoutError" });
  expect((await background.check(read(LEDGE))).verdict).toBe("softlock");
});

test("npx writes the page that the command writes", ({ shop }) => {
  shop.write("my-pack/10.toml", LEDGE);
  shop.write("my-pack/2.toml", pack("words")[0].toml);
  shop.write("my-pack/notes.txt", "Not a level.");
  fs.cpSync(`${checkout}/examples/keep`, shop.path("my-pack/keep"), { recursive: true });
  shop.native("export my-pack --no-hints -o native.html");
  expect(shop.npx("gridwright page my-pack --no-hints -o node.html").stdout).toContain("with 3 levels");
  expect(shop.read("node.html") === shop.read("native.html")).toBe(true);
  expect(shop.npx("gridwright page missing.toml -o node.html", { status: 2 }).stderr).toContain("missing.toml");
});

test("the examples in the manual run", ({ shop }) => {
  for (const page of ["docs/web.md", "web/README.md"]) {
    const blocks = [...fs.readFileSync(`${checkout}/${page}`, "utf8").matchAll(/^```js\n(import .*?)^```/gms)];
    expect(blocks.length).toBeGreaterThan(0);
    for (const [, code] of blocks) shop.run("node", "--input-type=module", { input: code });
  }
});
