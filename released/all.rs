//! Programs that were written against an earlier release. They are frozen, and CI checks that they
//! still compile. For new programs, see `examples/`.

#![allow(dead_code)]

mod conjecture;
mod decomposition;
mod graph;
mod other_game;
mod read_table;
mod solve;
mod table;
mod value;

fn main() {}
