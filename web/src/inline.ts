// WebAssembly that is carried inside a script. That works alike in Node, in every bundler and from a file on disk.

import { inflateSync } from "fflate";

/** The bytes of a module that the build has deflated and put in base64. */
export function unpack(packed: string): Uint8Array<ArrayBuffer> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return inflateSync(bytes);
}
