// Descent: a dungeon with no last floor. Each floor is made in a worker, and proved, while the one above is played.

import { background, type Game, type Level, play, type Position, tiled } from "gridwright";
import Phaser from "phaser";

const TILE = 16;
const STEP_MS = 90;
const WAYS: Record<string, string | undefined> = { ArrowUp: "n", ArrowRight: "e", ArrowDown: "s", ArrowLeft: "w" };

/** `?seed=7` in the address gives the same descent again. */
const firstSeed = BigInt(new URLSearchParams(location.search).get("seed") ?? Date.now());

function makeFloor(depth: number): Promise<Level> {
  const locks = Math.min(depth, 6);
  return background.make("dungeon", {
    seed: firstSeed + BigInt(depth),
    size: [20 + 10 * locks, 14 + 6 * locks],
    locks,
  });
}

function show(id: "status" | "message", text: string): void {
  document.getElementById(id)?.replaceChildren(text);
}

class Floor extends Phaser.Scene {
  private depth = 0;
  private rules!: Game;
  private below!: Promise<Level>;
  private player!: Phaser.GameObjects.Image;
  private things!: Phaser.GameObjects.Container;
  /** The frame of the tile set for each name of a thing. */
  private frames = new Map<string, number>();

  init({ depth, level }: { depth: number; level: Level }): void {
    this.depth = depth;
    this.rules = play(level);
    this.below = makeFloor(depth + 1);
    this.events.once("shutdown", () => {
      this.rules.free();
      this.cache.tilemap.remove("floor");
      this.textures.remove("art");
    });
  }

  preload(): void {
    const map = tiled(this.rules.level);
    this.load.tilemapTiledJSON("floor", map);
    this.load.spritesheet("art", map.tilesets[0].image, { frameWidth: TILE });
  }

  create(): void {
    const map = this.make.tilemap({ key: "floor" });
    const [tileset] = map.tilesets;
    map.addTilesetImage(tileset.name, "art");
    for (const name of ["Floor", "Walls"]) map.createLayer(name, tileset);
    const objects = map.getObjectLayer("Things")?.objects ?? [];
    this.frames = new Map(objects.map(({ name, gid = 0 }) => [name, gid - tileset.firstgid]));
    this.things = this.add.container();
    this.player = this.add.image(0, 0, "art", this.frames.get("start"));
    this.cameras.main.setZoom(3).startFollow(this.player, true).fadeIn(300);
    this.input.keyboard?.on("keydown", (event: KeyboardEvent) => this.press(event.key));
    this.draw(this.rules.position, 0);
    show("message", "Find the way down. Arrows walk, U undoes, H gives a hint.");
  }

  private press(key: string): void {
    const way = WAYS[key];
    if (this.rules.position.status === "won") return;
    if (key === "u" && this.rules.undo()) this.draw(this.rules.position, STEP_MS);
    if (key === "h") void background.hint(this.rules).then((hint) => show("message", hint.text));
    if (!way) return;
    const position = this.rules.move(way);
    if (position.events.length > 0) show("message", position.events.map((event) => event.text).join(" "));
    this.draw(position, STEP_MS);
    if (position.status === "won")
      void this.below.then((level) => this.scene.restart({ depth: this.depth + 1, level }));
  }

  /** The rules say what is where. Whatever has been taken or opened is simply not drawn again. */
  private draw({ scene, played }: Position, duration: number): void {
    const centre = (cell: number): number => (cell + 0.5) * TILE;
    this.things.removeAll(true);
    for (const { name, at } of scene.things.filter(({ name }) => this.frames.has(name))) {
      this.things.add(this.add.image(centre(at[0]), centre(at[1]), "art", this.frames.get(name)));
    }
    const [x, y] = (scene.player ?? [0, 0]).map(centre);
    this.tweens.killTweensOf(this.player);
    this.tweens.add({ targets: this.player, x, y, duration });
    const carried = Object.entries(scene.panel).map(([label, values]) => `${label}: ${values.join(", ")}`);
    show(
      "status",
      [`Floor ${this.depth}`, `Moves: ${played} (par ${this.rules.level.solution?.length})`, ...carried].join(" · "),
    );
  }
}

const game = new Phaser.Game({ backgroundColor: "#181621", pixelArt: true, scale: { mode: Phaser.Scale.RESIZE } });
game.scene.add("floor", Floor, true, { depth: 1, level: await makeFloor(1) });
