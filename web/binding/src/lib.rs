//! The WebAssembly under the npm package and the web page. The TypeScript beside it is the only caller.
//!
//! A level crosses as the text of its file, and other data as JSON or typed arrays. So JavaScript holds plain objects,
//! which can go to a worker and never need to be freed.

// Only WebAssembly exports the classes, and the linter runs on the host.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code))]

mod game;
mod host;
#[cfg(feature = "library")]
mod library;
#[cfg(feature = "player")]
mod player;
