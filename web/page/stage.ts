// The board on a canvas. Its pixels are enlarged without smoothing, so that they stay crisp.

import { type Board, type Point, type Slide, SPRITE_SIZE } from "./board.js";
import { element } from "./dom.js";

const SLIDE_MS = 110;
/** The most CSS pixels for each of the picture's. A level that needs less than one to fit is scrolled. */
const MAX_FIT = 5;
/** The most pixels of the picture across a map, which bounds the work of a frame. */
const MAX_WINDOW = 2400;

const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

function between(from: Point, to: Point, part: number): Point {
  return [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part];
}

/** An image that is enlarged by a whole factor, and then shrunk a little, keeps its edges sharp. */
function enlarged(image: HTMLCanvasElement, factor: number): HTMLCanvasElement {
  const large = Object.assign(element("canvas"), { width: image.width * factor, height: image.height * factor });
  const context = large.getContext("2d");
  if (context) context.imageSmoothingEnabled = false;
  context?.drawImage(image, 0, 0, large.width, large.height);
  return large;
}

export class Stage {
  readonly canvas = element("canvas", { role: "img", "aria-label": "The board" });
  /** Whether a level that is too large to play whole is shown whole for now. */
  isMap = false;
  private slides: (Slide & { sprite: HTMLCanvasElement })[] = [];
  private started = 0;
  private frame = 0;
  /** The player's place before and after the last input. */
  private walk: [Point, Point];
  private floor: number;
  private readonly observer = new ResizeObserver(() => this.resize());

  constructor(
    private readonly board: Board,
    private readonly onResize: () => void,
  ) {
    const focus = board.view.focus ?? [board.view.width / 2, board.view.height / 2];
    this.walk = [focus, focus];
    this.floor = board.view.floor;
    this.observer.observe(this.canvas);
  }

  /** Shows the board's new position. */
  show(slides: Slide[]): void {
    const { focus, floor } = this.board.view;
    const end = focus ?? this.walk[1];
    this.walk = [floor === this.floor ? between(...this.walk, this.progress()) : end, end];
    this.floor = floor;
    this.slides = slides.map((slide) => ({ ...slide, sprite: this.board.sprite(slide.piece) }));
    this.started = isCalm.matches ? 0 : performance.now();
    this.schedule();
  }

  toggleMap(): void {
    this.isMap = !this.isMap;
    this.schedule();
  }

  close(): void {
    this.observer.disconnect();
    cancelAnimationFrame(this.frame);
  }

  /** Whether the level is played without scrolling. */
  fits(): boolean {
    return !this.board.view.fogged && this.rounded(this.fit()) >= Math.max(1, Math.floor(devicePixelRatio));
  }

  /** Tiles take a whole scale. Nodes and rooms take any, since their small labels need all the room that there is. */
  private rounded(scale: number): number {
    return this.board.about.cell === SPRITE_SIZE ? Math.floor(scale) : scale;
  }

  /** The scale at which the picture fills the canvas. */
  private fit(): number {
    return Math.min(this.canvas.width / this.board.view.width, this.canvas.height / this.board.view.height);
  }

  /** The screen's pixels for each of the picture's. */
  private scale(): number {
    const [{ width, height }, { cell }] = [this.canvas, this.board.about];
    const fit = Math.min(this.fit(), MAX_FIT * devicePixelRatio);
    if (this.fits() || this.isMap)
      return fit >= 1 ? this.rounded(fit) : Math.max(fit, Math.max(width, height) / MAX_WINDOW);
    // Enough to see round the player on the shorter side: 15 tiles, 3 nodes, or a room and its passages.
    const [span, most] = cell === SPRITE_SIZE ? [15, 3] : [this.board.view.fogged ? 1.5 : 3.3, 2];
    return Math.max(1, Math.round(Math.min(Math.min(width, height) / (span * cell), most * devicePixelRatio)));
  }

  private progress(): number {
    return Math.min(1, (performance.now() - this.started) / SLIDE_MS);
  }

  private resize(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
    this.canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    this.draw();
    this.onResize();
  }

  private schedule(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const { canvas, board } = this;
    const [context, scale, part] = [canvas.getContext("2d"), this.scale(), this.progress()];
    if (!context) return;
    const focus = between(...this.walk, part);
    // Where an axis of the picture starts on the canvas, and the part of it that is in sight.
    const axis = (screen: number, length: number, centre: number): [origin: number, from: number, count: number] => {
      const [room, following] = [screen - length * scale, screen / 2 - centre * scale];
      const isFree = board.view.fogged && !this.isMap;
      const origin = Math.round(isFree ? following : room >= 0 ? room / 2 : Math.max(room, Math.min(0, following)));
      const from = Math.max(0, Math.floor(-origin / scale));
      return [origin, from, Math.max(1, Math.min(length, Math.ceil((screen - origin) / scale)) - from)];
    };
    const [left, x, width] = axis(canvas.width, board.view.width, focus[0]);
    const [top, y, height] = axis(canvas.height, board.view.height, focus[1]);
    const isWhole = Number.isInteger(scale);
    const put = (image: HTMLCanvasElement, at: Point): void => {
      const corner = [Math.round(left + at[0] * scale), Math.round(top + at[1] * scale)] as const;
      context.drawImage(
        isWhole ? image : enlarged(image, Math.ceil(scale)),
        ...corner,
        image.width * scale,
        image.height * scale,
      );
    };
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingEnabled = !isWhole;
    context.imageSmoothingQuality = "high";
    put(board.picture(x, y, width, height, part < 1), [x, y]);
    if (part < 1) {
      for (const { sprite, from, to } of this.slides) put(sprite, between(from, to, part));
      this.schedule();
    }
  }
}
