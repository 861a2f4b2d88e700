import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { test as base, expect } from "@playwright/test";

export const checkout = process.env.GRIDWRIGHT_CHECKOUT;
export const project = path.resolve(import.meta.dirname, "..");

/** An empty folder in which to run commands. */
class Workshop {
  constructor(folder) {
    fs.mkdirSync(folder, { recursive: true });
    this.folder = folder;
  }

  path(name) {
    return path.join(this.folder, name);
  }

  write(name, content) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), content);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  run(program, line, { status = 0, input } = {}) {
    const run = spawnSync(program, line.split(" "), { cwd: this.folder, encoding: "utf8", input, maxBuffer: 1 << 28 });
    expect(run.status, `${line}\n${run.stderr}`).toBe(status);
    return run;
  }

  /** The native command. */
  native(line, options) {
    return this.run(path.join(checkout, "target/debug/gridwright"), line, options);
  }

  json(line, options) {
    return this.native(`${line} --json`, options)
      .stdout.trim()
      .split("\n")
      .map((text) => JSON.parse(text));
  }

  npx(line, options) {
    return this.run("npx", `--no ${line}`, options);
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  shop: ({}, use, info) => use(new Workshop(info.outputPath())),
  /** A page fails its test by throwing, or by asking the network for anything. */
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    await page.context().route(/^https?:/, (route) => {
      faults.push(route.request().url());
      return route.abort();
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Opens a folder's index.html as a web server would give it. */
export async function serve(page, folder, query = "") {
  await page.route("http://localhost/**", (route) =>
    route.fulfill({ path: path.join(folder, new URL(route.request().url()).pathname) }),
  );
  await page.goto(`http://localhost/index.html${query}`);
}
