//! Positions with every move solved.

use clobber_values::{Limits, Rules, Stop, Store, Valuer};
use rand::Rng;

use super::Random;
use super::subjects::Subject;
use crate::engine::{Child, Crew, PROMISE_UNIT, Reached, SHARPNESS, Setup, Verdict};
use crate::machine::Instructions;
use crate::ordering::Rater;
use crate::table::Table;

/// The tables that one stream of lessons is spread over.
const TABLES: u64 = 48;

/// One move of a lesson.
#[derive(Debug)]
pub(super) struct Choice {
    /// The features of the position after it.
    pub(super) rows: Box<[u16]>,
    /// For the opponent.
    pub(super) verdict: Verdict,
}

/// The moves of a position that the mover wins, but not plainly.
pub(super) type Lesson = Box<[Choice]>;

/// Lessons of at most `stones` stones, until about `nodes` nodes have been searched.
pub(super) fn gather<G: Subject>(
    rater: &Rater,
    nodes: u64,
    stones: u32,
    random: &mut Random,
) -> Result<Vec<Lesson>, Stop> {
    let limits = Limits::new().with_threads(1);
    let valuer = Valuer::with_store(Rules::CLOBBER, Store::with_limits(limits.clone()));
    let setup = Setup { limits, table_bytes: 1 << 30, instructions: Instructions::detect() };
    let mut tutor = Tutor { random, stones, lessons: Vec::new() };
    let mut searched = 0;
    while searched < nodes {
        let (game, ground) = G::draw(valuer.share(), rater.clone(), stones, tutor.random);
        let (mut crew, mut lines) = (Crew::new(game, setup.clone()), 0);
        // Once the table holds every line, lessons cost no nodes.
        while crew.nodes() + 100 * lines < nodes / TABLES {
            if let Reached::Open(node) = crew.game().start(ground, tutor.random)? {
                tutor.follow(&mut crew, node, ground)?;
            }
            lines += 1;
        }
        searched += crew.nodes() + 100 * lines;
    }
    Ok(tutor.lessons)
}

struct Tutor<'a> {
    random: &'a mut Random,
    stones: u32,
    lessons: Vec<Lesson>,
}

impl Tutor<'_> {
    /// Follows one line. While the position is too large to solve, both sides follow the network
    /// loosely. Then the winner takes the smallest proof, and the loser a move in proportion to
    /// the proof that it needs, which is where a search spends its time.
    fn follow<G: Subject>(
        &mut self,
        crew: &mut Crew<G>,
        mut node: G::Node,
        ground: G::Ground,
    ) -> Result<(), Stop> {
        let unused = Table::new(crew.game().key_words(), 0);
        // Small lessons are cheap, so most lines start theirs late.
        let odds = 0.55f64.powf(7.0 / f64::from(G::SPREAD));
        let mut solvable = self.stones - G::SPREAD
            + (0..G::SPREAD).take_while(|_| self.random.random_bool(odds)).count() as u32;
        let mut is_prover = self.random.random_bool(0.5);
        loop {
            let (mut drafts, mut children) = (Vec::new(), Vec::new());
            if crew.game().children(&node, &mut drafts)? || drafts.is_empty() {
                return Ok(());
            }
            crew.game().rate(&node, &mut drafts);
            let stones = G::stones(&node);
            let is_lesson = stones <= solvable && (is_prover || solvable == u32::MAX);
            if is_lesson && is_prover && stones + G::SPREAD > self.stones {
                // In a large position, the choice that matters is among the likely moves.
                drafts.sort_by_key(|draft| -draft.promise);
                let mut ranks = 0..;
                drafts.retain(|_| ranks.next() < Some(5) || self.random.random_bool(0.1));
            }
            crew.game().finish(&unused, &node, &drafts, &mut children);
            let log_odds: Vec<f32> = if is_lesson {
                let features = |draft: &Child<G::Draft>| {
                    crew.game()
                        .features(ground, &draft.node)
                        .into_iter()
                        .map(|row| row as u16)
                        .collect()
                };
                let features: Vec<Box<[u16]>> = drafts.iter().map(features).collect();
                let mut lesson = Vec::new();
                for (rows, child) in features.into_iter().zip(&children) {
                    lesson.push(Choice {
                        rows,
                        verdict: crew.verdict(&Reached::Open(child.node.clone()))?,
                    });
                }
                (solvable, is_prover) =
                    (u32::MAX, lesson.iter().any(|choice| !choice.verdict.wins));
                let log_odds = lesson.iter().map(|choice| match (is_prover, choice.verdict) {
                    (true, Verdict { wins: true, .. }) => f32::NEG_INFINITY,
                    (true, Verdict { size, .. }) => -SHARPNESS * size.ln(),
                    (false, Verdict { size, .. }) => size.ln(),
                });
                let log_odds = log_odds.collect();
                if is_prover && lesson.len() > 1 {
                    self.lessons.push(lesson.into());
                }
                log_odds
            } else {
                let sharpness = if is_prover { 2.0 } else { 0.4 } / PROMISE_UNIT;
                drafts.iter().map(|draft| draft.promise as f32 * sharpness).collect()
            };
            node = children.swap_remove(self.draw(&log_odds)).node;
            is_prover = !is_prover;
        }
    }

    /// An index, with odds in proportion to the exponentials.
    fn draw(&mut self, log_odds: &[f32]) -> usize {
        let noisy = log_odds.iter().map(|odds| odds - (-self.random.random::<f32>().ln()).ln());
        noisy.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |best| best.0)
    }
}
