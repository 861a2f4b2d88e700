// The title, and the list of levels.

import { withBoard } from "./board.js";
import { button, element, icon, plural } from "./dom.js";
import { describe, type Level, pack, parCaveat } from "./pack.js";
import { badge, rules } from "./panels.js";
import { offerPlaytest } from "./playtest.js";
import { attemptsAt, bestResult, storageNotice, unfinishedAttempt } from "./progress.js";
import { hashOf, type Screen } from "./screen.js";

/** The most of a level's picture that its card shows, in the picture's pixels. */
const PREVIEW = [1280, 800] as const;
/** The same under fog, where there is only the first room to see. */
const FOGGED_PREVIEW = [160, 100] as const;
/** Larger previews are shrunk to this width, so that a long list does not hold them all at full size. */
const MAX_PREVIEW_WIDTH = 480;

function preview(level: Level): HTMLCanvasElement {
  const picture = withBoard(level.toml, [], (board) => {
    const { width, height, focus, fogged } = board.view;
    const span = (length: number, axis: 0 | 1): [from: number, count: number] => {
      const most = (fogged ? FOGGED_PREVIEW : PREVIEW)[axis];
      const from = (focus?.[axis] ?? 0) - most / 2;
      return fogged ? [from, most] : [Math.max(0, Math.min(from, length - most)), Math.min(length, most)];
    };
    const [[x, across], [y, down]] = [span(width, 0), span(height, 1)];
    return board.picture(x, y, across, down);
  });
  if (picture.width <= MAX_PREVIEW_WIDTH / 2) picture.className = "crisp";
  if (picture.width <= MAX_PREVIEW_WIDTH) return picture;
  const height = Math.ceil((picture.height * MAX_PREVIEW_WIDTH) / picture.width);
  const small = Object.assign(element("canvas"), { width: MAX_PREVIEW_WIDTH, height });
  const context = small.getContext("2d");
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(picture, 0, 0, small.width, height);
  return small;
}

function card(level: Level, index: number, frame: HTMLElement): HTMLElement {
  const best = bestResult(level);
  const standing = best
    ? badge(level, best)
    : unfinishedAttempt(level) && element("span.badge", {}, icon("pause"), "Started");
  const par = level.par ? `Par ${describe(level.par)}${parCaveat(level)}` : "No par";
  const link = element(
    "a.card",
    { href: hashOf(index) },
    frame,
    element("span.name", {}, element("span.number", {}, `${index + 1}`), " ", level.name),
    element("span.detail", {}, par),
    best && element("span.detail", {}, `Best ${describe(best)}`),
    standing,
  );
  return element("li", {}, link);
}

/** `last` is the index of the level that the player has just left. */
export function openMenu(last: number | undefined): Screen {
  const { levels, title } = pack;
  const frames = new Map<Element, Level>();
  const waiting: Element[] = [];
  let timer = 0;
  // One preview at a time, and only those in sight, so that the list answers at once however long it is.
  const drawNext = (): void => {
    const frame = waiting.shift();
    const level = frame && frames.get(frame);
    if (level) frame.append(preview(level));
    timer = frame ? window.setTimeout(drawNext) : 0;
  };
  const watcher = new IntersectionObserver(
    (entries) => {
      const seen = entries.filter((entry) => entry.isIntersecting).map((entry) => entry.target);
      seen.forEach((frame) => watcher.unobserve(frame));
      waiting.push(...seen);
      timer ||= window.setTimeout(drawNext);
    },
    { rootMargin: "200px" },
  );
  const cards = levels.map((level, index) => {
    const frame = element("span.preview");
    frames.set(frame, level);
    watcher.observe(frame);
    return card(level, index, frame);
  });

  const won = levels.filter((level) => bestResult(level)).length;
  const next = Math.max(
    0,
    levels.findIndex((level) => !bestResult(level)),
  );
  const hasPlayed = levels.some((level) => attemptsAt(level).length > 0);
  const start = element(
    "a.button.primary",
    { href: hashOf(next) },
    won === levels.length ? "Play again" : hasPlayed ? "Continue" : "Play",
  );
  const authors = [...new Set(levels.flatMap((level) => level.author ?? []))];
  const games = [...new Map(levels.map((level) => [level.game, level])).values()].map((level) => {
    const about = withBoard(level.toml, [], (board) => board.about);
    return element("section", {}, element("h3", {}, `${about.summary}.`), ...rules(about));
  });
  const notice = storageNotice();
  const root = element(
    "main.menu",
    {},
    element(
      "header",
      {},
      element("h1", {}, title),
      authors.length > 0 && authors.length <= 4 && element("p.byline", {}, `by ${authors.join(", ")}`),
      start,
      element(
        "p.tally",
        {},
        element("progress", { max: `${levels.length}`, value: `${won}`, "aria-hidden": "true" }),
        `${won} of ${plural(levels.length, "level")} won`,
      ),
      notice && element("p.notice", {}, notice),
    ),
    element("ol.cards", { "aria-label": "Levels" }, ...cards),
    element("div.how", {}, element("h2", {}, "How to play"), element("div", {}, ...games)),
    element(
      "footer",
      {},
      hasPlayed && button("", offerPlaytest, "Save a playtest"),
      element("span", {}, "Made with Gridwright"),
    ),
  );
  const links = [...root.querySelectorAll<HTMLElement>(".card")];

  return {
    root,
    shown: () => (links[last ?? -1] ?? start).focus(),
    press(event: KeyboardEvent): void {
      const columns = links.filter((link) => link.offsetTop === links[0]?.offsetTop).length;
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
      if (step === undefined || event.altKey) return;
      const at = links.findIndex((link) => link === document.activeElement);
      const target = at < 0 ? links[next] : at + step < 0 ? start : links[at + step];
      if (target) event.preventDefault();
      target?.focus();
    },
    close(): void {
      watcher.disconnect();
      clearTimeout(timer);
    },
  };
}
