// Every attempt at each level, kept in the browser.
//
// Only inputs are stored, and they are played again when they are read. So damaged storage can lose an attempt, but
// cannot give a position that the rules do not allow. Where storage is refused, all is kept until the page closes.

import { withBoard } from "./board.js";
import { beats, type Level, pack, type Result } from "./pack.js";

export interface Attempt {
  seconds: number;
  /** Moves, `undo`, `redo`, `restart` and `hint`. */
  inputs: string[];
  /** Set once it is won. */
  result?: Result;
}

/** What is known of a level, and the stored text that it agrees with. */
const known = new Map<Level, { text: string | null; attempts: Attempt[] }>();

const trouble = { isRefused: false, wasDamaged: false };

/** Pages on disk, and all of a host such as itch.io, share one storage. */
function keyOf(level: Level): string {
  return `gridwright/${pack.title}/${level.id}`;
}

function stored(level: Level): string | null {
  try {
    return localStorage.getItem(keyOf(level));
  } catch {
    trouble.isRefused = true;
    return null;
  }
}

function parse(level: Level, text: string): Attempt[] {
  const unlessDamaged = (read: () => Attempt[]): Attempt[] => {
    try {
      return read();
    } catch {
      trouble.wasDamaged = true;
      return [];
    }
  };
  const replayed = ([seconds, words]: [number, string]): Attempt => {
    const inputs = words.split(" ");
    const { status, moves, score } = withBoard(level.toml, inputs, (board) => board.view);
    return { seconds: seconds >>> 0, inputs, result: status === "won" ? { moves, score } : undefined };
  };
  return unlessDamaged(() =>
    (JSON.parse(text) as [number, string][]).flatMap((entry) => unlessDamaged(() => [replayed(entry)])),
  );
}

/** Oldest first. They are read again if another tab has changed them. */
export function attemptsAt(level: Level): Attempt[] {
  const [text, old] = [stored(level), known.get(level)];
  if (old?.text === text) return old.attempts;
  const attempts = text === null ? [] : parse(level, text);
  known.set(level, { text, attempts });
  return attempts;
}

/** Stores an attempt that is new or has changed. */
export function keep(level: Level, attempt: Attempt): void {
  const attempts = attemptsAt(level);
  if (!attempts.includes(attempt)) attempts.push(attempt);
  const text = JSON.stringify(attempts.map(({ seconds, inputs }) => [Math.round(seconds), inputs.join(" ")]));
  try {
    localStorage.setItem(keyOf(level), text);
    known.set(level, { text, attempts });
  } catch {
    trouble.isRefused = true;
  }
}

export function unfinishedAttempt(level: Level): Attempt | undefined {
  const last = attemptsAt(level).at(-1);
  return last?.result ? undefined : last;
}

export function bestResult(level: Level): Result | undefined {
  const results = attemptsAt(level).flatMap(({ result }) => result ?? []);
  return results.reduce((best, result) => (best && !beats(result, best) ? best : result), results[0]);
}

/** What the player should know about the storage, if anything. */
export function storageNotice(): string | undefined {
  if (trouble.isRefused) return "This browser will not keep your progress, so it lasts until you close the page.";
  return trouble.wasDamaged ? "Some saved progress was damaged, and has been passed over." : undefined;
}
