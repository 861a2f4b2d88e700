// A level being played, and the types of what the WebAssembly says of it.

import packed from "packed:player";
import { unpack } from "../src/inline.js";
import * as glue from "../target/glue/player/glue.js";

export type Point = [x: number, y: number];

export interface About {
  summary: string;
  rules: string[];
  typed: boolean;
  diagonals: boolean;
  /** The move that lets a turn pass. */
  pass: string | null;
  /** The side of a cell, in the picture's pixels. */
  cell: number;
}

export interface Move {
  word: string;
  label: string;
  direction: boolean;
  /** Why it should not be made by a slip: it would end the game short of par. */
  warning: string | null;
}

export interface View {
  status: "playing" | "won" | "lost";
  moves: number;
  score: number | null;
  /** The size of the picture and the place of the player, in its pixels. */
  width: number;
  height: number;
  focus: Point | null;
  fogged: boolean;
  floor: number;
  floorName: string | null;
  panel: { label: string; value: string; colour: [number, number, number] | null }[];
  possible: Move[];
  /** A room's name, and then its prose. */
  story: string[];
  /** The names of the things in that room. */
  here: string[];
  legend: { name: string; piece: number }[];
  outcome: string | null;
}

export interface Note {
  tone: "plain" | "milestone" | "refusal" | "aside" | "advice" | "echo";
  text: string;
}

/** A piece that has moved, with the corners of its sprite before and after. */
export interface Slide {
  piece: number;
  from: Point;
  to: Point;
}

export const SPRITE_SIZE = 16;

let bytes: Uint8Array<ArrayBuffer> | undefined;

export function moduleBytes(): Uint8Array<ArrayBuffer> {
  return (bytes ??= unpack(packed));
}

export async function startWasm(): Promise<void> {
  await glue.default({ module_or_path: moduleBytes() });
}

function canvasOf(rgba: Uint8ClampedArray, width: number, height: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(rgba as Uint8ClampedArray<ArrayBuffer>, width, height), 0, 0);
  return canvas;
}

export class Board {
  readonly about: About;
  view: View;
  private readonly handle: glue.Board;

  /** It throws if the rules do not allow the inputs. */
  constructor(toml: string, inputs: string[]) {
    this.handle = new glue.Board(toml, inputs);
    this.about = this.handle.about() as About;
    this.view = this.handle.view() as View;
  }

  /** Takes a move, `undo`, `redo` or `restart`. */
  input(word: string): { done: boolean; notes: Note[]; slides: Slide[] } {
    const result = this.handle.input(word) as ReturnType<Board["input"]>;
    if (result.done) this.view = this.handle.view() as View;
    return result;
  }

  /** What a typed line asks for. */
  command(line: string): { inputs: string[]; say: string[] } {
    return this.handle.command(line) as ReturnType<Board["command"]>;
  }

  /** The moves that lead to this position. */
  moves(): string[] {
    return this.handle.moves();
  }

  /** A window of the picture. While pieces slide, it is without them. */
  picture(x: number, y: number, width: number, height: number, isSliding = false): HTMLCanvasElement {
    return canvasOf(this.handle.pixels(x, y, width, height, isSliding), width, height);
  }

  sprite(piece: number): HTMLCanvasElement {
    return canvasOf(this.handle.sprite(piece), SPRITE_SIZE, SPRITE_SIZE);
  }

  free(): void {
    this.handle.free();
  }
}

/** Lends a board to `work`. */
export function withBoard<T>(toml: string, inputs: string[], work: (board: Board) => T): T {
  const board = new Board(toml, inputs);
  try {
    return work(board);
  } finally {
    board.free();
  }
}
