//! The flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgMatches, Args, ValueEnum};
use clobber_rules::{Layout, Reach};
use clobber_solver::{MoveOrder, Solver};
use clobber_values::{Limits, Notation, Player};

use super::units;

/// Where the positions come from.
#[derive(Debug, Args)]
pub(crate) struct Sources {
    /// Positions or sums: 'xox|ox.', 6x5, '(xo)^12', '2x3 + ^*'
    #[arg(value_name = "POSITION", required_unless_present_any = ["file", "graph"])]
    positions: Vec<String>,
    /// Read one position a line, or diagrams between blank lines; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Vec<PathBuf>,
    /// Read an undirected graph in DOT, with stone=x or stone=o on its vertices
    #[arg(long, value_name = "FILE")]
    graph: Vec<PathBuf>,
    /// In a file, read neighbouring bare lines as the rows of one board
    #[arg(long, requires = "file")]
    pub(crate) diagram: bool,
    /// All of them, as they stood on the command line.
    #[arg(skip)]
    pub(crate) in_order: Vec<Source>,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Argument(String),
    File(PathBuf),
    Graph(PathBuf),
}

impl Sources {
    pub(super) fn note_order(&mut self, matches: &ArgMatches) {
        let places = |id: &str| matches.indices_of(id).into_iter().flatten();
        let mut all: Vec<(usize, Source)> =
            places("positions").zip(self.positions.drain(..).map(Source::Argument)).collect();
        all.extend(places("file").zip(self.file.drain(..).map(Source::File)));
        all.extend(places("graph").zip(self.graph.drain(..).map(Source::Graph)));
        all.sort_by_key(|placed| placed.0);
        self.in_order = all.into_iter().map(|placed| placed.1).collect();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum First {
    #[value(aliases = ["b", "black", "left"])]
    X,
    #[value(aliases = ["w", "white", "right"])]
    O,
}

impl First {
    pub(crate) fn player(self) -> Player {
        if self == First::X { Player::Left } else { Player::Right }
    }
}

/// The player who is asked about, or both.
pub(crate) fn players(first: Option<Player>) -> Vec<Player> {
    first.map_or(Player::BOTH.into(), |first| vec![first])
}

/// How values are printed.
#[derive(Debug, Args)]
pub(crate) struct Printing {
    /// Print one JSON object a line for each input
    #[arg(long)]
    pub(crate) json: bool,
    /// Print values with braces, commas and numbers only: {0|{0|0}} for ^
    #[arg(long)]
    pub(crate) expanded: bool,
    /// Print long values whole, as --json and --expanded always do
    #[arg(long)]
    pub(crate) full: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum RuleSet {
    Clobber,
    Cannibal,
    SanJego,
    SanJegoStrict,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum ReachName {
    Orthogonal,
    King,
    Rook,
    Queen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum LayoutName {
    Checkerboard,
    Stripes,
    Blocks,
    Random,
}

/// The rules, and how a size is filled.
#[derive(Debug, Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct Setting {
    /// The game
    #[arg(long, default_value = "clobber")]
    pub(crate) rules: RuleSet,
    /// Either player may move any stone
    #[arg(long)]
    pub(crate) impartial: bool,
    /// How far a stone on a grid captures
    #[arg(long, default_value = "orthogonal")]
    pub(crate) reach: ReachName,
    /// How a size such as 6x5 is filled
    #[arg(long, default_value = "checkerboard")]
    pub(crate) layout: LayoutName,
    /// Chooses the random layout, a census's samples, and an engine's random moves
    #[arg(long, default_value_t = 0, value_name = "N")]
    pub(crate) seed: u64,
}

impl Setting {
    pub(crate) fn reach(&self) -> Reach {
        match self.reach {
            ReachName::Orthogonal => Reach::Orthogonal,
            ReachName::King => Reach::King,
            ReachName::Rook => Reach::Rook,
            ReachName::Queen => Reach::Queen,
        }
    }

    /// The rules in words. Checkpoints hold this text, so it must not change.
    pub(crate) fn subject(&self, margin: bool) -> String {
        let flags = [(self.impartial, ", impartial"), (margin, ", margin")];
        let flags: String = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
        format!("rules {}, reach {}{flags}", name(self.rules), name(self.reach))
    }

    /// As a table records them: each only where it matters.
    pub(crate) fn layout_and_seed(&self) -> (Option<String>, Option<u64>) {
        let layout = (self.layout != LayoutName::Checkerboard).then(|| name(self.layout));
        (layout, (self.layout == LayoutName::Random).then_some(self.seed))
    }

    pub(crate) fn layout(&self) -> Layout {
        match self.layout {
            LayoutName::Checkerboard => Layout::Checkerboard,
            LayoutName::Stripes => Layout::Stripes,
            LayoutName::Blocks => Layout::Blocks,
            LayoutName::Random => Layout::Random { seed: self.seed },
        }
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Resources {
    /// The most threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Limits::MAX_THREADS as i64))]
    pub(crate) threads: Option<u16>,
    /// The most memory, such as 4GiB [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = units::bytes)]
    pub(crate) memory: Option<u64>,
    /// The most time for each position, such as 90s or 2h
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    pub(crate) timeout: Option<Duration>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum OrderName {
    Learned,
    Mobility,
    Random,
}

/// Ways to search that change the time, never the answer.
#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Cross-checks")]
pub(crate) struct Ordering {
    /// Which move is tried first. Every order gives the same answer
    #[arg(long, default_value = "learned")]
    order: OrderName,
    /// Use no instructions beyond those that every processor of this kind has
    #[arg(long)]
    portable: bool,
}

impl Ordering {
    pub(crate) fn apply(self, solver: &mut Solver) {
        solver.set_portable(self.portable);
        solver.set_order(match self.order {
            OrderName::Learned => MoveOrder::Learned,
            OrderName::Mobility => MoveOrder::Mobility,
            OrderName::Random => MoveOrder::Random { seed: 0 },
        });
    }
}

/// A choice as it is typed.
pub(crate) fn name(choice: impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

pub(crate) fn notation(expanded: bool) -> Notation {
    if expanded { Notation::Expanded } else { Notation::Standard }
}
