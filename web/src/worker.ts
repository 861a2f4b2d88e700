// The script of a worker, in a browser or in Node.

import { toError } from "./errors.js";
import { type Reply, type Request, tasks } from "./tasks.js";
import { nodeThreads } from "./thread.js";
import { provideModule } from "./wasm.js";

const port = (nodeThreads()?.parentPort ?? globalThis) as unknown as MessagePort;

port.onmessage = ({ data: { module, task, args } }: MessageEvent<Request>): void => {
  provideModule(() => module);
  let reply: Reply;
  try {
    reply = { result: (tasks[task] as (...args: unknown[]) => unknown)(...args) };
  } catch (thrown) {
    const { message, kind, problems } = toError(thrown);
    reply = { error: { message, kind, problems } };
  }
  port.postMessage(reply);
};
