#![doc(hidden)]
