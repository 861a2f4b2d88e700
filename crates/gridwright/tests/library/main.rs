//! Tests that run over the registry, so that every game meets them without being named.

mod agents;
mod cases;
mod conformance;
mod dial;
mod editors;
mod faulty_game;
mod fixtures;
mod floors;
mod history;
mod makers;
mod readers;
mod samples;
mod search;
mod session;
mod tour;
