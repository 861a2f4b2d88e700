// The package from a script tag and in Vite, and the command's maps in Phaser.

import * as fs from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { make } from "gridwright";
import { project, serve, test } from "./tools.js";

const { resolve } = createRequire(import.meta.url);

test("a script tag works from disk, with its workers", async ({ page, shop }) => {
  fs.copyFileSync(resolve("gridwright/gridwright.js"), shop.path("gridwright.js"));
  shop.write("index.html", '<script src="gridwright.js"></script>');
  await page.goto(pathToFileURL(shop.path("index.html")).href);
  const results = await page.evaluate(async () => {
    const { background, make } = window.gridwright;
    const long = background.make("words", { size: "20x15", minMoves: 60 }, AbortSignal.timeout(100));
    const cancelled = await long.catch((error) => error.name);
    return [cancelled, make("dungeon", { seed: 7 }).toml, (await background.make("dungeon", { seed: 7 })).toml];
  });
  const { toml } = make("dungeon", { seed: 7 });
  expect(results).toEqual(["TimeoutError", toml, toml]);
});

test("the example, built by Vite, makes a new floor when one is won", async ({ page, shop }) => {
  shop.npx(`vite build ${project}/example --outDir ${shop.path("site")}`);
  await page.setViewportSize({ width: 480, height: 320 });
  await serve(page, shop.path("site"), "?seed=10");
  for (const depth of [1, 2]) {
    const { solution } = make("dungeon", { seed: 10 + depth, size: [20 + 10 * depth, 14 + 6 * depth], locks: depth });
    await expect(page.locator("#status")).toContainText(`Floor ${depth} · Moves: 0 (par ${solution.length})`);
    for (const way of solution)
      await page.keyboard.press({ n: "ArrowUp", e: "ArrowRight", s: "ArrowDown", w: "ArrowLeft" }[way]);
  }
  await expect(page.locator("#status")).toContainText("Floor 3");
});

/** In the page: drives a body through `cells` by Arcade physics, against one layer of level.tmj, and then into a wall. */
async function walk({ cells, layerName }) {
  const { Phaser } = window;
  const { image, name } = (await (await fetch("level.tmj")).json()).tilesets[0];
  const scene = await new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.tilemapTiledJSON("map", "level.tmj").spritesheet(name, image, { frameWidth: 16 });
      },
      create() {
        resolve(this);
      },
    };
    new Phaser.Game({ type: Phaser.CANVAS, physics: { default: "arcade", arcade: { customUpdate: true } }, scene });
  });
  const map = scene.make.tilemap({ key: "map" });
  const layer = map.createLayer(layerName, map.addTilesetImage(name)).setCollisionByProperty({ collides: true });
  const [[sprite], [exit]] = ["start", "exit"].map((type) => map.createFromObjects("Things", { type }));
  const { body } = scene.physics.add.existing(sprite);
  body.setSize(14, 14).updateFromGameObject();
  let hits = 0;
  scene.physics.add.collider(sprite, layer, () => hits++);
  const step = (x, y) => {
    body.setVelocity((x - sprite.x) * 15, (y - sprite.y) * 15);
    for (let frame = 0; frame < 4; frame++) scene.physics.world.singleStep();
  };
  for (const [x, y] of cells) step((x + 0.5) * 16, (y + 0.5) * 16);
  const result = { hits, fromExit: Math.round(Math.hypot(sprite.x - exit.x, sprite.y - exit.y)) };
  for (let row = 0; row < map.height; row++) step(sprite.x, sprite.y - 16);
  return { ...result, isStoppedByWalls: hits > result.hits && sprite.y > 0 };
}

// The last is large enough to be compressed, were it not for Phaser.
for (const flags of ["--edition 1", "--difficulty 5", "--edition 1 --size 140x130"]) {
  test(`in Phaser a sprite follows the solution of make dungeon ${flags}`, async ({ page, shop }) => {
    const [{ moves }] = shop.json(`make dungeon --seed 1 ${flags} -o level.toml`);
    shop.native("export level.toml --engine phaser -o level.tmj");
    const cells = shop.json("play level.toml", { input: moves.join("\n") }).map(({ scene }) => scene.player);
    expect(cells).toHaveLength(moves.length + 1);
    fs.copyFileSync(
      resolve("phaser/package.json").replace("package.json", "dist/phaser.min.js"),
      shop.path("phaser.js"),
    );
    shop.write("index.html", '<link rel="icon" href="data:,"><body><script src="phaser.js"></script>');
    await serve(page, shop.folder);
    for (const layerName of ["Walls", "Collision"]) {
      expect(await page.evaluate(walk, { cells, layerName })).toEqual({ hits: 0, fromExit: 0, isStoppedByWalls: true });
    }
  });
}
