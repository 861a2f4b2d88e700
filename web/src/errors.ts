/** One mistake, and its place if it is in a text. Lines and columns count from 1. */
export interface Problem {
  message: string;
  line: number | null;
  column: number | null;
}

/** `input` is a wrong file, option or move; `no-level`, a maker that tried and found none; `internal`, a fault in Gridwright. */
export type ErrorKind = "input" | "no-level" | "internal";

/** What every function throws. Its message is the one that the command line prints. */
export class GridwrightError extends Error {
  override readonly name = "GridwrightError";
  readonly kind: ErrorKind;
  readonly problems: Problem[];

  constructor(message: string, kind: ErrorKind = "input", problems?: Problem[]) {
    super(message);
    this.kind = kind;
    this.problems = problems ?? [{ message, line: null, column: null }];
  }
}

/** An error in the form that crosses from WebAssembly or from a worker, neither of which can make the class. */
export type PlainError = Pick<GridwrightError, "message" | "kind" | "problems">;

export function toError(thrown: unknown): GridwrightError {
  if (typeof thrown === "object" && thrown !== null && "problems" in thrown) {
    const { message, kind, problems } = thrown as PlainError;
    return new GridwrightError(message, kind, problems);
  }
  // WebAssembly traps when it cannot have the memory that it asks for.
  const error = new GridwrightError(`internal error, or out of memory: ${String(thrown)}`, "internal");
  error.cause = thrown;
  return error;
}
