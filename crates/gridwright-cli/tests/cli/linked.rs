//! linked.
