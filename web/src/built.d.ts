// What bundle.js supplies.

/** A `.wasm` file, deflated and in base64. */
declare module "packed:*" {
  const packed: string;
  export default packed;
}

/** The text of a worker's script, bundled. */
declare module "script:*" {
  const script: string;
  export default script;
}
