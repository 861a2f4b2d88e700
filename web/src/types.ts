// Fields that the command line's JSON also has keep their names from there.

export type GameName = "dungeon" | "words" | "robots" | "collect" | "adventure";

/** `[x, y]` from the top left corner, with y downward. */
export type Cell = [x: number, y: number];

/** A signed 64-bit number. Past `Number.MAX_SAFE_INTEGER`, give it as a bigint or a string. */
export type Seed = number | bigint | string;

/** `[width, height]`, or `"80x50"`. */
export type Size = readonly [width: number, height: number] | `${number}x${number}`;

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A map of cells. The cell `[x, y]` is at index `y * width + x`. */
export interface Terrain {
  width: number;
  height: number;
  /** 1 for wall and 0 for floor. In a map of nodes, 0 is a node. */
  walls: Uint8Array;
  /** In a map of nodes, the sum of each one's links: 1 north, 2 northeast, 4 east, and so on. Otherwise null. */
  links: Uint8Array | null;
}

export interface MadeTerrain extends Terrain {
  /** The seed in decimal, which was drawn at random if none was given. */
  seed: string;
}

export interface Floor extends Terrain {
  name: string;
}

export interface Thing {
  /** Such as `start`, `key` or `robot`. */
  kind: string;
  x: number;
  y: number;
  /** An index into the level's `floors`. */
  floor: number;
  /** The other cells of a thing that covers several. */
  more_cells: Cell[];
  properties: Record<string, Json>;
}

/** What a verdict on a map from Tiled or LDtk rests on. */
export interface Basis {
  wall_layers: string[];
  other_layers: string[];
  left_out: Json;
  guessed: Json;
}

/**
 * A level as plain data, with its first floor's terrain.
 *
 * The functions that take a level read only its `toml`, so changes to the other fields do not reach them.
 */
export interface Level extends Terrain {
  game: GameName;
  name: string | null;
  author: string | null;
  /** The stored solution's moves. */
  solution: string[] | null;
  /** The arguments that make the level again. `make` takes them. */
  recipe: string | null;
  /** The game's own settings, by their names in the level file. */
  properties: Record<string, Json>;
  /** Things that share a cell are listed bottom first. */
  things: Thing[];
  /** Every floor, the first included. */
  floors: Floor[];
  warnings: string[];
  basis: Basis | null;
  /** The text of its level file. */
  toml: string;
}

export interface MadeLevel extends Level {
  solution: string[];
  recipe: string;
  /** Whether the solution is proved best. */
  optimal: boolean;
  /** The cells of your own terrain that the maker changed. */
  changed: Cell[];
}

export interface ReadLevel extends Level {
  /** Its id, in a kind of file that holds several levels. */
  id: string | null;
}

/** A room, a part of a cave between its necks, or a corridor. */
export interface Room {
  /** Its index. Rooms are in the order in which a player can first get to them. */
  id: number;
  role: "start" | "exit" | "boss" | "corridor" | "vault" | "hub" | "dead-end" | "room";
  /** Rooms with no door, ledge or stairs between them share a zone. The start's is 0. */
  zone: number;
  /** The doorways between the start and this room, or null if there is no way. */
  depth: number | null;
  /** Whether the solution passes through it, or null if no solution is known. */
  on_route: boolean | null;
  floor: number;
  bounds: { x: number; y: number; width: number; height: number };
  /** How many cells it has. */
  cells: number;
}

/** Where two rooms meet. */
export interface Doorway {
  rooms: [number, number];
  floor: number;
  /** The middle one of `cells`. */
  x: number;
  y: number;
  cells: Cell[];
  /** The name of the door, ledge or stairs that stands there. */
  thing: string | null;
}

export interface Rooms {
  rooms: Room[];
  doorways: Doorway[];
  /** For each floor, the id of each cell's room, indexed as `walls` is. A wall has -1. */
  room_ids: Int32Array[];
}

export type OptionValue = string | number | bigint | boolean | readonly (string | number | bigint)[];

/** Any other key is a flag of `gridwright map`, as it is spelt there or in camel case. */
export interface TerrainOptions {
  seed?: Seed;
  size?: Size;
  [option: string]: OptionValue | undefined;
}

export interface CaveOptions extends TerrainOptions {
  fill?: number;
  steps?: number;
  birth?: number;
  death?: number;
  border?: boolean;
  connect?: "none" | "keep" | "tunnel";
  /** Makes a window on an endless cave, from this cell. */
  origin?: readonly [x: number | bigint, y: number | bigint];
  /** The same, counted in windows of `size`. It needs a `seed`. */
  chunk?: readonly [x: number | bigint, y: number | bigint];
}

/** Any other key is a flag of `gridwright make`, as it is spelt there or in camel case. */
export interface MakeOptions {
  seed?: Seed;
  size?: Size;
  /** A generator's name, or terrain of your own. */
  terrain?: string | Terrain;
  /** From 1 to 10. */
  difficulty?: number;
  edition?: number;
  [option: string]: OptionValue | Terrain | undefined;
}

/** The other files that one names, such as tile sets, by their paths joined to its folder. */
export type Files = Record<string, string | Uint8Array>;

export interface ReadOptions {
  /** The file's name, for messages, and for finding the files that it names. */
  name?: string;
  /** The game of a bare text map. */
  game?: GameName;
  /** The id of one level of a file that holds several. */
  level?: string;
  /** The layers of a Tiled or LDtk map that hold walls. */
  walls?: string | readonly string[];
  /** The path in `files` of the project file that says what a map's names mean. */
  project?: string;
  files?: Files;
}

export type Format = "toml" | "txt" | "png" | "pbm" | "gif" | "tmx" | "tmj" | "ldtk" | "json" | "csv";

export interface TilesetOptions {
  /** The path in `files` of your own Tiled tile set, with a Wang set. */
  tileset?: string;
  wangSet?: string;
  files?: Files;
}

export interface EncodeOptions extends TilesetOptions {
  /** Enlarges a picture by a whole factor. */
  scale?: number;
  /** Writes a `tmj` file in the form that this engine loads. */
  engine?: "phaser";
}

export interface Encoded {
  bytes: Uint8Array;
  /** The files that it expects beside it, by name. */
  sideFiles: Record<string, Uint8Array>;
  warnings: string[];
}

export interface Budget {
  /** In seconds. The default is 10. */
  time?: number;
  /** In MiB, up to 2048. The default is 1024. */
  memory?: number;
  /** The most states stored. This bound gives the same result on every machine. */
  maxStates?: number;
}

export interface SolveOptions extends Budget {
  /** Take the first solution found. */
  any?: boolean;
}

export interface SolveReport extends Partial<Basis> {
  game: GameName;
  verdict: "solved" | "unsolvable" | "unknown";
  /** Whether the moves are proved best. */
  optimal: boolean;
  moves: string[];
  score?: number;
  /** What is missing in an unsolvable level. */
  cause?: string;
  states: number;
  seconds: number;
}

export interface CheckReport extends Partial<Basis> {
  game: GameName;
  verdict: "sound" | "softlock" | "unsolvable" | "stale" | "bypassed" | "unknown";
  /** The moves into a soft-lock. */
  trap: string[] | null;
  trap_optimal: boolean | null;
  cause: string | null;
  missing: string | null;
  unreached: { name: string; floor: Json; at: Cell }[] | null;
  /** The lengths of the stored solution, and of the proved shortest. */
  stored: number | null;
  shortest: number | null;
  /** For a words level that states its idea: whether every win needs it. */
  idea?: { stated: string; needed: boolean; way_round: string[] | null; skipped: string[] };
  warnings: string[];
}

export interface Hint {
  /** `stuck`: no win from here. `unsolvable`: none from the start. Both are proved. */
  verdict: "solved" | "stuck" | "unsolvable" | "unknown";
  /** The way to win from here. */
  moves: string[];
  optimal: boolean;
  /** When stuck, how many undos lead to a position that can be won, if that is known. */
  undos: number | null;
  /** The same for a player to read. */
  text: string;
}

export interface GameEvent {
  kind: string;
  text: string;
  at: Cell | null;
}

/** A position, as `gridwright play --json` gives it. */
export interface Position {
  game: GameName;
  status: "playing" | "won" | "lost";
  played: number;
  score: number | null;
  possible_moves: string[];
  /** What the move caused. */
  events: GameEvent[];
  /** Why the move changed nothing, or null. */
  error: string | null;
  /** All that decides play, besides the map. */
  state: Record<string, Json>;
  scene: {
    width: number;
    height: number;
    player: Cell | null;
    things: { name: string; at: Cell; label: string | null }[];
    panel: Record<string, string[]>;
    story: string[];
    nodes?: Cell[];
    links?: [Cell, Cell][];
  };
}

/** A map in Tiled's JSON format. */
export interface TiledMap {
  width: number;
  height: number;
  tilewidth: number;
  tileheight: number;
  layers: { name: string; type: string; [key: string]: unknown }[];
  /** The `image` of a built-in tile set is a `data:` URL. */
  tilesets: { name: string; image: string; firstgid: number; [key: string]: unknown }[];
  [key: string]: unknown;
}
