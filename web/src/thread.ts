// A worker that runs a script given as text, in a browser or in Node.

export interface Thread {
  /** Sends a message and waits for the one reply. */
  ask(message: unknown): Promise<unknown>;
  /** Ends it at once, whatever it is doing. A reply that is awaited never comes. */
  terminate(): void;
}

/** Asked for at run time, so that a bundler for the browser sees no import of Node's. */
export function nodeThreads(): typeof import("node:worker_threads") | undefined {
  return (globalThis as { process?: Partial<NodeJS.Process> }).process?.getBuiltinModule?.("node:worker_threads");
}

export function startThread(script: string): Thread {
  const threads = nodeThreads();
  return threads ? nodeThread(new threads.Worker(script, { eval: true, execArgv: [] })) : browserThread(script);
}

function nodeThread(worker: import("node:worker_threads").Worker): Thread {
  return {
    ask: (message) =>
      new Promise((resolve, reject) => {
        worker.once("message", resolve).once("error", reject).postMessage(message);
        worker.ref();
      }).finally(() => {
        // An idle worker does not keep the process alive.
        worker.removeAllListeners("error").unref();
      }),
    terminate: () => void worker.terminate(),
  };
}

export function browserThread(script: string): Thread {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url);
  return {
    ask: (message) =>
      new Promise((resolve, reject) => {
        worker.onmessage = (event): void => resolve(event.data);
        worker.onerror = (event): void => reject(new Error(event.message || "the worker could not start"));
        worker.postMessage(message);
      }),
    terminate(): void {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}
