// Saving every attempt as a file for the designer.

import { playtest } from "../target/glue/player/glue.js";
import { element, openDialog } from "./dom.js";
import { pack } from "./pack.js";
import { attemptsAt } from "./progress.js";

export function offerPlaytest(): void {
  const name = element("input", { autocomplete: "nickname", maxlength: "60", autofocus: "" });
  const form = element(
    "form",
    { method: "dialog" },
    element(
      "p",
      {},
      "This saves one file with your moves, undos, hints and time in each level. Nothing is sent anywhere: give the file to the designer yourself.",
    ),
    element("label", {}, "Your name, if you like", name),
    element("button.primary", {}, "Save the file"),
  );
  form.addEventListener("submit", () => save(name.value.trim()));
  openDialog("Save a playtest", form);
}

function save(player: string): void {
  const levels = pack.levels.map((level) => [
    level.toml,
    attemptsAt(level).map(({ seconds, inputs }) => [Math.round(seconds), inputs]),
  ]);
  // Half of a character, which the limit on the name's length can leave, is not valid in JSON.
  const text = playtest(JSON.stringify({ title: pack.title, player: player.replace(/\p{Cs}/gu, ""), levels }));
  const stem =
    `${pack.title} ${player}`
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 80) ?? "game";
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  element("a", { href, download: `${stem}.playtest.toml` }).click();
}
