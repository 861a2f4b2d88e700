// Bundles the package into dist/package, and the player into dist/player.html. `build` runs it.

import * as fs from "node:fs";
import * as path from "node:path";
import { deflateRawSync } from "node:zlib";
import * as esbuild from "esbuild";

/** @param {string} file */
const text = (file) => fs.readFileSync(file, "utf8");
const version = /^version = "(.+)"$/m.exec(text("../Cargo.toml"))?.[1];
const PACKAGE = "dist/package";

/**
 * The imports that src/built.d.ts declares.
 * @type {esbuild.Plugin}
 */
const built = {
  name: "built",
  setup(build) {
    build.onResolve({ filter: /^(packed|script):/ }, ({ path: name, resolveDir }) => {
      const [namespace, file = ""] = name.split(":");
      return { namespace, path: namespace === "script" ? path.relative(".", path.join(resolveDir, file)) : file };
    });
    build.onLoad({ filter: /./, namespace: "packed" }, ({ path: name }) => ({
      contents: deflateRawSync(fs.readFileSync(`target/glue/${name}/glue_bg.wasm`), { level: 9 }),
      loader: "base64",
    }));
    build.onLoad({ filter: /./, namespace: "script" }, async ({ path: file }) => ({
      contents: await bundled(file),
      loader: "text",
    }));
  },
};

/** @type {esbuild.BuildOptions} */
const common = { bundle: true, target: "es2022", plugins: [built], logLevel: "warning" };

/**
 * A script or a style sheet as minified text.
 * @param {string} file
 * @param {esbuild.BuildOptions} [options]
 */
async function bundled(file, options) {
  const { outputFiles } = await esbuild.build({
    ...common,
    ...options,
    entryPoints: [file],
    minify: true,
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

/** @param {string} name */
const licence = (name) => text(name).replaceAll("*/", "* /").trim();
const banner = {
  js: `/*! Gridwright ${version}, MIT OR Apache-2.0. It includes fflate:\n${licence("node_modules/fflate/LICENSE")} */`,
};

const [style, script] = [await bundled("page/style.css"), await bundled("page/main.ts", { banner })];
const player = text("page/player.html")
  .replace("<!--pack-->", `<!--pack for gridwright ${version}-->`)
  .replace("<!--style-->", () => `<style>${style}</style>`)
  .replace("<!--script-->", () => `<script>${script}</script>`);

// The module and the command share a chunk, so that the WebAssembly is there once for both.
await esbuild.build({
  ...common,
  entryPoints: ["src/index.ts", "src/command.ts"],
  outdir: PACKAGE,
  format: "esm",
  splitting: true,
  chunkNames: "library",
  external: ["node:*"],
  banner,
});
fs.writeFileSync(`${PACKAGE}/command.js`, `#!/usr/bin/env node\n${text(`${PACKAGE}/command.js`)}`, { mode: 0o755 });
fs.writeFileSync(`${PACKAGE}/gridwright.js`, await bundled("src/index.ts", { globalName: "gridwright", banner }));
fs.writeFileSync(`${PACKAGE}/player.html`, player);
fs.writeFileSync("dist/player.html", player);
fs.copyFileSync("README.md", `${PACKAGE}/README.md`);
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) fs.copyFileSync(`../${name}`, `${PACKAGE}/${name}`);

const manifest = {
  name: "gridwright",
  version,
  description: "Makes grid levels and proves that they can be beaten",
  keywords: ["procgen", "gamedev", "puzzle", "solver", "roguelike", "phaser", "tiled"],
  license: "MIT OR Apache-2.0",
  type: "module",
  types: "types/index.d.ts",
  exports: {
    ".": { types: "./types/index.d.ts", default: "./index.js" },
    "./gridwright.js": "./gridwright.js",
    "./player.html": "./player.html",
    "./package.json": "./package.json",
  },
  unpkg: "gridwright.js",
  bin: { gridwright: "command.js" },
  engines: { node: ">=20.19" },
};
fs.writeFileSync(`${PACKAGE}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
