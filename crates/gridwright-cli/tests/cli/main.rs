//! Tests that run the real command.

mod catalog;
mod commands;
mod dungeon;
mod editors;
mod faults;
mod files;
mod linked;
mod manual;
mod map;
mod maps;
mod page;
mod play;
mod playtests;
mod projects;
mod rate;
mod robots;
mod words;
mod workshop;
