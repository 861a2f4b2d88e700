import script from "script:./hint-worker.ts";
import { browserThread, type Thread } from "../src/thread.js";
import type { Hint } from "../src/types.js";
import { moduleBytes } from "./board.js";
import type { Question } from "./hint-worker.js";

/** The hints of one level. Play goes on while one is sought. */
export class Hints {
  private thread: Thread | undefined;
  isBusy = false;

  constructor(private readonly toml: string) {}

  /** A hint that is cancelled never comes. */
  async after(moves: string[]): Promise<Pick<Hint, "text" | "moves">> {
    const question: Question = { bytes: moduleBytes(), toml: this.toml, moves };
    this.isBusy = true;
    try {
      this.thread ??= browserThread(script);
      return (await this.thread.ask(question)) as Hint;
    } catch {
      this.close();
      return { text: "The solver could not run here, so there is no hint.", moves: [] };
    } finally {
      this.isBusy = false;
    }
  }

  cancel(): void {
    if (this.isBusy) this.close();
  }

  close(): void {
    this.thread?.terminate();
    this.thread = undefined;
    this.isBusy = false;
  }
}
