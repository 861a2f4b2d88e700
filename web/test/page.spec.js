// Pages that the command has written, opened from disk.

import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { pack } from "gridwright";
import { serve, test } from "./tools.js";

const BOARD_GAMES = ["dungeon", "words", "robots", "collect"];
const HALL = "game = 'dungeon'\nname = 'Hall'\nsolution = 'e w e e e'\nmap = '@..$'";
const STORY = `
game = "adventure"
name = "The well"
start = "green"
links = [["green", "well"]]
[rooms]
green = { at = [0, 0], name = "Village green", text = "Geese look on.", items = ["rope"] }
well = { at = [0, 1], name = "Wellhead", items = ["winch"] }
cave = { at = [1, 1], name = "Cavern", goal = true }
[items]
rope = { name = "long rope", portable = true }
winch = { name = "iron winch", needs = ["rope"], use = [{ link = ["well", "cave"] }] }
`;
const KEYS = {
  n: "ArrowUp",
  e: "ArrowRight",
  s: "ArrowDown",
  w: "ArrowLeft",
  ne: "e",
  se: "c",
  sw: "z",
  nw: "q",
  wait: " ",
  go: " ",
};

const button = (page, name) => page.getByRole("button", { name, exact: true });
const hasMoves = (page, count) => expect(page.locator("[data-count]")).toHaveText(`${count}`);
const hasWon = (page, how) => expect(page.locator(".outcome .badge")).toHaveText(how);

async function open(page, shop, levels, flags = "") {
  levels.forEach((toml, index) => shop.write(`pack/${index}.toml`, toml));
  shop.native(`export pack -o game.html${flags}`);
  await page.goto(pathToFileURL(shop.path("game.html")).href);
}

async function press(page, ...words) {
  for (const word of words)
    await page.keyboard.press(KEYS[word] ?? (await page.locator(`[data-move="${word}"] kbd`).textContent()));
}

async function swipe(page, way) {
  const touch = await page.context().newCDPSession(page);
  const { x, y, width, height } = await page.locator(".stage canvas").boundingBox();
  const from = { x: x + width / 2, y: y + height / 2 };
  const along = (ahead, behind) => 60 * (way.includes(ahead) - way.includes(behind));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await touch.send("Input.dispatchTouchEvent", {
    type: "touchMove",
    touchPoints: [{ x: from.x + along("e", "w"), y: from.y + along("s", "n") }],
  });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await touch.detach();
}

/** Wins a page's one level, with an undo, a hint and a reload on the way. */
async function win(page, [first, ...rest], { start, move, undo, hint }) {
  await start(page.getByRole("link", { name: "Play", exact: true }));
  await hasMoves(page, 0);
  await move(first, 0);
  await hasMoves(page, 1);
  await undo();
  await hasMoves(page, 0);
  await move(first, 1);
  await hint();
  await expect(page.locator(".advice")).toContainText("Hint: ");
  await page.reload();
  await hasMoves(page, 1);
  for (const [index, word] of rest.entries()) await move(word, index);
  await hasWon(page, "Won at par");
  await start(button(page, "All levels"));
  await expect(page.locator(".tally")).toHaveText("1 of 1 level won");
  await page.reload();
  await expect(page.locator(".card .badge")).toHaveText("Won at par");
}

test.describe("by keys", () => {
  test.use({ viewport: { width: 1280, height: 800 } });
  const start = async (control) => {
    await expect(control).toBeFocused();
    await control.page().keyboard.press("Enter");
  };

  for (const game of BOARD_GAMES) {
    test(game, async ({ page, shop }) => {
      const [level] = pack(game);
      await open(page, shop, [level.toml]);
      const key = (name) => () => page.keyboard.press(name);
      await win(page, level.solution, { start, move: (word) => press(page, word), undo: key("u"), hint: key("h") });
    });
  }

  test("adventure", async ({ page, shop }) => {
    await open(page, shop, [STORY]);
    const move = (line) => page.keyboard.type(`${line}\n`);
    await win(page, ["take rope", "north", "use winch", "e"], {
      start,
      move,
      undo: () => move("undo"),
      hint: () => move("hint"),
    });
  });
});

test.describe("by touch", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
  const tools = (page) => ({
    start: (control) => control.tap(),
    undo: () => button(page, "Undo").tap(),
    hint: () => button(page, "Hint").tap(),
  });

  for (const game of BOARD_GAMES) {
    test(game, async ({ page, shop }) => {
      const [level] = pack(game);
      await open(page, shop, [level.toml]);
      const move = (word, turn) =>
        turn % 3 > 0 && /^[ns]?[ew]?$/.test(word) ? swipe(page, word) : page.locator(`[data-move="${word}"]`).tap();
      await win(page, level.solution, { ...tools(page), move });
    });
  }

  test("adventure", async ({ page, shop }) => {
    await open(page, shop, [STORY]);
    const move = async (names) => {
      for (const name of names) await button(page, name).tap();
    };
    await win(page, [["long rope", "Take"], ["north"], ["iron winch", "Use"], ["east"]], { ...tools(page), move });
  });
});

test("a playtest tells the designer what happened", async ({ page, shop }) => {
  await open(page, shop, [HALL, HALL.replace("Hall", "Twin")]);
  await page.getByRole("link", { name: "Hall" }).click();
  await hasMoves(page, 0);
  for (const key of ["d", "d", "u", "h", "d", "d"]) await page.keyboard.press(key);
  await hasWon(page, "Beat par");
  await button(page, "Next level").click();
  await hasMoves(page, 0);
  await press(page, "e");
  await page.keyboard.press("Escape");
  await button(page, "Save a playtest").click();
  await page.getByLabel("Your name").fill('tester "A"');
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save the file").click()]);
  await download.saveAs(shop.path(download.suggestedFilename()));
  expect(shop.json("replay pack-tester-a.playtest.toml").map(({ attempts }) => attempts)).toMatchObject([
    [
      {
        player: 'tester "A"',
        beat_par: true,
        moves: ["e", "e", "e"],
        undos: [{ at: [2, 0] }],
        hints: [{ at: [1, 0] }],
      },
    ],
    [{ status: "playing", end: { at: [1, 0] } }],
  ]);
});

test("a level's text stays text", async ({ page, shop }) => {
  const name = "</script></title><!--<img src=x onerror=alert(1)>$&";
  await open(page, shop, [STORY.replace(/The well|Geese look on.|long rope/g, () => name)], " --title </title><b>");
  await expect(page).toHaveTitle("</title><b>");
  await page.getByRole("link", { name }).click();
  await expect(page.locator("h1")).toContainText(name);
  await expect(button(page, name).first()).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
});

test("a slip does not end a haul short of par", async ({ page, shop }) => {
  await open(page, shop, [pack("collect")[0].toml]);
  await page.locator(".card").click();
  await press(page, "done");
  await expect(page.locator(".message")).toContainText("Done ends the game with a score of 0");
  await hasMoves(page, 0);
  await press(page, "done");
  await hasWon(page, "Won");
});

test("the designer can switch hints off", async ({ page, shop }) => {
  await open(page, shop, [HALL], " --no-hints");
  await page.getByRole("link", { name: "Hall" }).click();
  await hasMoves(page, 0);
  await page.keyboard.press("h");
  await expect(page.locator(".message")).toContainText("no hints");
  await expect(button(page, "Hint")).toHaveCount(0);
});

test("play goes on while a hint is sought", async ({ page, shop }) => {
  // Far too many blocks for any hint.
  const map = ["@" + ".".repeat(30), ".O".repeat(15) + ".", ".".repeat(31), "P.".repeat(15) + "."].join("\n");
  const legend = "legend = { O = { block = true }, P = { plate = 'covered' } }";
  await open(page, shop, [`game = 'dungeon'\nname = 'Store'\ngoal = 'covered >= 15'\n${legend}\nmap = '''\n${map}'''`]);
  await page.getByRole("link", { name: "Store" }).click();
  await hasMoves(page, 0);
  await page.keyboard.press("h");
  await expect(page.locator(".message")).toContainText("Looking for a hint");
  await press(page, "e");
  await hasMoves(page, 1);
  await expect(page.locator(".advice")).toHaveCount(0);
});

test("damaged storage never stops play", async ({ page, shop }) => {
  await open(page, shop, [HALL]);
  await page.getByRole("link", { name: "Hall" }).click();
  await hasMoves(page, 0);
  for (const damage of [
    '[[1,"e',
    "null",
    "7",
    '{"a":1}',
    "[null]",
    '[[1,"n n"]]',
    '[[1,["e"]]]',
    '[[1,"e e e e"]]',
    "",
  ]) {
    await press(page, "e");
    await page.evaluate((text) => localStorage.setItem(localStorage.key(0), text), damage);
    await page.reload();
    await hasMoves(page, 0);
    await expect(page.locator(".message")).toContainText("damaged");
  }
  await press(page, "e", "e", "e");
  await hasWon(page, "Beat par");
});

test("it plays in a sandboxed frame, where storage is refused", async ({ page, shop }) => {
  await open(page, shop, [HALL]);
  shop.write("index.html", '<iframe sandbox="allow-scripts" src="game.html" width="1000" height="650"></iframe>');
  await serve(page, shop.folder);
  const frame = page.frameLocator("iframe");
  await expect(frame.locator(".notice")).toContainText("will not keep your progress");
  await frame.getByRole("link", { name: "Hall" }).click();
  await button(frame, "Hint").click();
  await expect(frame.locator(".advice")).toContainText("Hint: east");
  await press(page, "e", "e", "e");
  await button(frame, "All levels").click();
  await expect(frame.locator(".card .badge")).toHaveText("Beat par");
});

test("a page of 20 levels is under 1 MB gzipped", ({ shop }) => {
  shop.native("make dungeon --seed 1 --count 20 -o pack/");
  shop.native("export pack -o game.html");
  expect(gzipSync(shop.read("game.html")).length).toBeLessThan(1e6);
});
