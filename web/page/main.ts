import { startWasm } from "./board.js";
import { element } from "./dom.js";
import { openMenu } from "./menu.js";
import { pack } from "./pack.js";
import { Play } from "./play.js";
import type { Screen } from "./screen.js";

let screen: Screen | undefined;
let lastIndex: number | undefined;

function route(): void {
  const index = Number(location.hash.slice(1)) - 1;
  const level = pack.levels[index];
  screen?.close();
  screen = level ? new Play(level, index) : openMenu(lastIndex);
  lastIndex = level && index;
  document.body.replaceChildren(screen.root);
  screen.shown();
}

async function main(): Promise<void> {
  await startWasm();
  route();
  addEventListener("hashchange", route);
  addEventListener("keydown", (event) => {
    if (!document.querySelector("dialog[open]")) screen?.press(event);
  });
}

main().catch((error: unknown) => {
  const cause = error instanceof Error ? error.message : String(error);
  document.body.replaceChildren(
    element("p.fatal", {}, `This game could not start. It needs a browser from 2023 or later. (${cause})`),
  );
});
