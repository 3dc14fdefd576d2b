//! Positions with every move solved.

use std::sync::Arc;

use clobber_rules::board::{AnyColour, Bits, Board, Capture, EnemyOnly, Grid, Stones};
use clobber_values::{Limits, Rules, Stop, Store, Valuer};
use rand::Rng;

use super::Random;
use crate::engine::{Child, Crew, Game, Reached, Setup, Verdict};
use crate::games::{Field, Impartial, Node, Partisan};
use crate::machine::Instructions;
use crate::ordering::model::other_rows;
use crate::ordering::patterns::Neighbourhoods;
use crate::ordering::{Rater, SideRows};
use crate::table::Table;

/// The boards that lines start from, as (rows, columns).
const SIZES: [(usize, usize); 12] = [
    (2, 14),
    (2, 18),
    (3, 8),
    (3, 11),
    (4, 6),
    (4, 7),
    (4, 8),
    (5, 5),
    (5, 6),
    (5, 7),
    (6, 6),
    (7, 7),
];

/// The promise that stands for a factor of e in the model's odds.
pub(super) const PROMISE_UNIT: f32 = 65_536.0;

/// One move of a lesson.
#[derive(Debug)]
pub(super) struct Choice {
    /// The model's rows for the position after it.
    pub(super) rows: Box<[u16]>,
    /// For the opponent.
    pub(super) verdict: Verdict,
}

/// The moves of a position that the mover wins, but not plainly.
pub(super) type Lesson = Box<[Choice]>;

/// A game that the model serves.
trait Subject: Game<Node = Node<u64>> {
    fn start(&mut self, stones: Stones<u64>) -> Result<Reached<Node<u64>>, Stop>;

    fn side_rows(&mut self, side: u32) -> SideRows;
}

impl<B: Board<Bits = u64>> Subject for Partisan<B> {
    fn start(&mut self, stones: Stones<u64>) -> Result<Reached<Node<u64>>, Stop> {
        self.reach(stones, clobber_values::Value::ZERO)
    }

    fn side_rows(&mut self, side: u32) -> SideRows {
        Self::side_rows(&mut self.valuer, side)
    }
}

impl<B: Board<Bits = u64>> Subject for Impartial<B> {
    fn start(&mut self, stones: Stones<u64>) -> Result<Reached<Node<u64>>, Stop> {
        self.reach(stones, 0)
    }

    fn side_rows(&mut self, side: u32) -> SideRows {
        Self::side_rows(side)
    }
}

/// Lessons of at most `stones` stones, until about `nodes` nodes have been searched.
pub(super) fn gather(
    rules: Rules,
    rater: &Rater,
    nodes: u64,
    stones: u32,
    random: &mut Random,
) -> Result<Vec<Lesson>, Stop> {
    fn field<C: Capture>(size: (usize, usize)) -> Arc<Field<Grid<u64, C>>> {
        Arc::new(Field::new(Grid::new(size)))
    }
    let limits = Limits::new().with_threads(1);
    let valuer = Valuer::with_store(rules, Store::with_limits(limits.clone()));
    let setup = Setup { limits, table_bytes: 1 << 30, instructions: Instructions::detect() };
    let mut tutor = Tutor { random, setup, stones, lessons: Vec::new(), nodes: 0 };
    while tutor.nodes < nodes {
        let size = SIZES[tutor.random.random_range(0..SIZES.len())];
        let (valuer, rater, nodes) = (valuer.share(), rater.clone(), nodes / 48);
        match (rules.is_impartial(), rules.is_cannibal()) {
            (true, _) => {
                tutor.study(Impartial::new(field::<EnemyOnly>(size), valuer, rater), size, nodes)?
            }
            (_, true) => {
                tutor.study(Partisan::new(field::<AnyColour>(size), valuer, rater), size, nodes)?
            }
            _ => {
                tutor.study(Partisan::new(field::<EnemyOnly>(size), valuer, rater), size, nodes)?
            }
        }
    }
    Ok(tutor.lessons)
}

struct Tutor<'a> {
    random: &'a mut Random,
    setup: Setup,
    stones: u32,
    lessons: Vec<Lesson>,
    nodes: u64,
}

impl Tutor<'_> {
    /// Plays lines on one board for about `nodes` nodes.
    fn study<G: Subject>(&mut self, game: G, size: (usize, usize), nodes: u64) -> Result<(), Stop> {
        let mut crew = Crew::new(game, self.setup.clone());
        while crew.nodes() < nodes {
            let stones = self.fill(size);
            if let Reached::Open(node) = crew.game().start(stones)? {
                self.follow(&mut crew, node, size.1 + 1)?;
            }
        }
        self.nodes += crew.nodes();
        Ok(())
    }

    /// A checkerboard, or stones at random, or something between.
    fn fill(&mut self, (rows, columns): (usize, usize)) -> Stones<u64> {
        let (noise, holes) =
            [(0.0, 0.0), (0.0, 0.0), (0.1, 0.05), (0.5, 0.1)][self.random.random_range(0..4)];
        let (mut stones, parity) = (Stones::NONE, self.random.random_range(0..2));
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let is_own = ((row + column) % 2 == parity) != self.random.random_bool(noise);
            let side = if is_own { &mut stones.own } else { &mut stones.other };
            *side |= u64::from(!self.random.random_bool(holes)) << (row * (columns + 1) + column);
        }
        stones
    }

    /// Follows one line. While the position is too large to solve, both sides follow the model
    /// loosely. Then the winner takes the smallest proof, and the loser a move in proportion to
    /// the proof that it needs, which is where a search spends its time.
    fn follow<G: Subject>(
        &mut self,
        crew: &mut Crew<G>,
        mut node: Node<u64>,
        stride: usize,
    ) -> Result<(), Stop> {
        let unused = Table::new(2, 0);
        // Small lessons are cheap, so most lines start theirs late.
        let mut solvable =
            self.stones - 7 + (0..7).take_while(|_| self.random.random_bool(0.55)).count() as u32;
        let mut is_prover = self.random.random_bool(0.5);
        loop {
            let mut children: Vec<Child<Node<u64>>> = Vec::new();
            if crew.game().children(&unused, &node, &mut children)? || children.is_empty() {
                return Ok(());
            }
            crew.game().rate(&node, &mut children);
            let stones = node.stones.occupied().count();
            let log_odds: Vec<f32> = if stones > solvable || !is_prover && solvable < u32::MAX {
                let sharpness = if is_prover { 2.0 } else { 0.4 } / PROMISE_UNIT;
                children.iter().map(|child| child.promise as f32 * sharpness).collect()
            } else {
                solvable = u32::MAX;
                if is_prover && stones + 6 > self.stones {
                    // In a large position, the choice that matters is among the likely moves.
                    children.sort_by_key(|child| -child.promise);
                    let mut ranks = 0..;
                    children.retain(|_| ranks.next() < Some(5) || self.random.random_bool(0.1));
                }
                let lesson = lesson(crew, &children, stride)?;
                let is_won = lesson.iter().any(|choice| !choice.verdict.wins);
                let log_odds = lesson.iter().map(|choice| match (is_won, choice.verdict) {
                    (true, Verdict { wins: true, .. }) => f32::NEG_INFINITY,
                    (true, Verdict { size, .. }) => -3.0 * size.ln(),
                    (false, Verdict { size, .. }) => size.ln(),
                });
                let log_odds = log_odds.collect();
                let is_kept =
                    is_won && lesson.len() > 1 && (stones > 12 || self.random.random_bool(0.4));
                self.lessons.extend(is_kept.then_some(lesson));
                is_prover = is_won;
                log_odds
            };
            node = children[self.draw(&log_odds)].node;
            is_prover = !is_prover;
        }
    }

    /// An index, with odds in proportion to the exponentials.
    fn draw(&mut self, log_odds: &[f32]) -> usize {
        let noisy = log_odds.iter().map(|odds| odds - (-self.random.random::<f32>().ln()).ln());
        noisy.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |best| best.0)
    }
}

fn lesson<G: Subject>(
    crew: &mut Crew<G>,
    children: &[Child<Node<u64>>],
    stride: usize,
) -> Result<Lesson, Stop> {
    let mut around = Neighbourhoods::default();
    let choice = |&Child { node, .. }: &Child<Node<u64>>| {
        around.read(node.stones, stride);
        let occupied = node.stones.occupied();
        let others = other_rows(occupied.count(), crew.game().side_rows(node.side));
        let rows = occupied.ones().map(|square| around.pattern(square)).chain(others);
        Ok(Choice {
            rows: rows.map(|row| row as u16).collect(),
            verdict: crew.verdict(&Reached::Open(node))?,
        })
    };
    children.iter().map(choice).collect()
}

pub(super) fn save(path: &str, lessons: &[Lesson]) {
    let mut out: Vec<u8> = Vec::new();
    for l in lessons {
        out.push(l.len() as u8);
        for c in l {
            out.push(c.rows.len() as u8);
            out.push(c.verdict.wins as u8);
            out.extend(c.verdict.size.to_le_bytes());
            for r in &c.rows {
                out.extend(r.to_le_bytes());
            }
        }
    }
    std::fs::write(path, out).unwrap();
}
pub(super) fn load(path: &str) -> Vec<Lesson> {
    let mut b = std::fs::read(path).unwrap().into_iter();
    let mut all = vec![];
    while let Some(n) = b.next() {
        all.push(
            (0..n)
                .map(|_| {
                    let mut x = || b.next().unwrap();
                    let r = x();
                    let wins = x() == 1;
                    let size = f32::from_le_bytes([x(), x(), x(), x()]);
                    Choice {
                        rows: (0..r).map(|_| u16::from_le_bytes([x(), x()])).collect(),
                        verdict: Verdict { wins, size },
                    }
                })
                .collect(),
        );
    }
    all
}
