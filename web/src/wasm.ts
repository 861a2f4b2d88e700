// The WebAssembly instance, which starts at the first call.

import * as glue from "../target/glue/library/glue.js";
import { toError } from "./errors.js";

let compile: () => WebAssembly.Module;
let module: WebAssembly.Module | undefined;

/** Says where the module comes from: the script itself, or in a worker the thread that started it. */
export function provideModule(source: () => WebAssembly.Module): void {
  compile = source;
}

export function compiledModule(): WebAssembly.Module {
  return (module ??= compile());
}

export function call<T>(work: (wasm: typeof glue) => unknown): T {
  try {
    glue.initSync({ module: compiledModule() });
    return work(glue) as T;
  } catch (thrown) {
    throw toError(thrown);
  }
}
