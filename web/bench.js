// `node bench.js PAGE.html` prints the rows of `bench/run web`: the package beside rot-js, and a page's weight and start.

import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import * as ROT from "rot-js";
import { cave, make } from "./dist/package/index.js";

const row = (work, measured, wanted = "") => console.log(`| ${work} | ${measured} | ${wanted} |`);
const ms = (time) => `${time.toPrecision(3) - 0} ms`;

/** The least CPU time of some runs, in milliseconds. It counts all threads, and so the compiler and the collector. */
function best(runs, work) {
  const once = () => {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  };
  return Math.min(...Array.from({ length: runs }, once));
}

function batch(count, work) {
  return () => {
    for (let seed = 1; seed <= count; seed++) work(seed);
  };
}

function rotCave(width, height, seed, rule) {
  ROT.RNG.setSeed(seed);
  const map = new ROT.Map.Cellular(width, height, rule).randomize(0.45);
  for (let step = 0; step < 5; step++) map.create();
  return map;
}

const start = best(1, () => cave({ seed: 1, size: [8, 8] }));
row("The first call, which unpacks and compiles the WebAssembly", ms(start));

const bare = best(
  3,
  batch(500, (seed) => rotCave(80, 50, seed).connect(() => {})),
);
const proved = best(
  3,
  batch(500, (seed) => make("dungeon", { terrain: "cave", size: [80, 50], seed, edition: 1 })),
);
row("rot-js: 500 bare connected caves, 80x50", ms(bare));
row("500 proved edition-1 dungeons, 80x50", `${ms(proved)}, ${(bare / proved).toFixed(1)}x`, "at least 3x");

const theirs = best(3, () => rotCave(1024, 1024, 1, { born: [5, 6, 7, 8], survive: [4, 5, 6, 7, 8] }));
const ours =
  best(
    3,
    batch(100, (seed) => cave({ seed, size: [1024, 1024], fill: 45, steps: 5, birth: 4, death: 4 })),
  ) / 100;
row("rot-js: a cave of 1024x1024", ms(theirs));
row("A cave of 1024x1024, as a typed array", `${ms(ours)}, ${Math.round(theirs / ours)}x`, "at least 200x");

const file = process.argv[2];
row("A page of 20 dungeons, gzipped", `${Math.round(gzipSync(readFileSync(file)).length / 1000)} kB`, "under 1 MB");

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
const [browser, times] = [await chromium.launch({ executablePath }), []];
for (let run = 0; run < 5; run++) {
  // Each page has a new profile, and so no compiled code to reuse.
  const page = await browser.newPage();
  await page.goto(`${pathToFileURL(file)}#1`, { waitUntil: "commit" });
  const isDrawn = () => document.querySelector(".stage canvas")?.width > 300 && performance.now();
  times.push(await (await page.waitForFunction(isDrawn)).jsonValue());
  await page.close();
}
await browser.close();
row(
  "From opening it to its first level drawn, the median of 5",
  ms(times.sort((one, other) => one - other)[2]),
  "under 1 s",
);
