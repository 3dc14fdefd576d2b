//! The search for games that the network does not know: the solver, and then random playouts.
//! Without the solver, it is the baseline.

mod bitboard;
mod general;
mod uct;

use std::cmp::Ordering;
use std::collections::BTreeMap;

use clobber_rules::Move;
use clobber_solver::internal::Instructions;
use clobber_solver::{ScoreSearch, Solution, Solver};
use clobber_values::internal::{Job, side_by_side};
use clobber_values::{Limits, Play, Step, Stop};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::thinker::{Task, Thinker};
use crate::{Choice, Game, Proven, Variant, guided};
use bitboard::Bitboard;
use general::General;
use uct::{Playable, Trial, Uct};

/// The playouts that stand for one visit of the guided tree, at the lower levels.
const PLAYOUTS_A_VISIT: u32 = 40;

/// The solver's share of the time; and its share once it has proved a win.
const SHARES: [f32; 2] = [0.5, 0.95];

pub(crate) fn thinker(is_baseline: bool) -> Box<dyn Thinker> {
    Box::new(Plain { is_baseline, searches: Vec::new(), solver: None, last: None })
}

struct Plain {
    is_baseline: bool,
    /// One for each thread.
    searches: Vec<Uct>,
    solver: Option<(Variant, Solver)>,
    last: Option<Proven>,
}

impl Plain {
    /// The result, and the move that keeps it, if the solver is in time.
    fn solve(&mut self, game: &Game, limits: Limits) -> Result<(Proven, Option<Move>), Stop> {
        let on_grid = |play: Play| if let Step::Grid(step) = play.step { Some(step) } else { None };
        match game.variant() {
            Variant::SanJego(rules) => {
                let best =
                    ScoreSearch::san_jego(game.towers(), rules, limits)?.best(game.mover())?;
                let proven = match best.score.cmp(&0) {
                    Ordering::Greater => Proven::Win,
                    Ordering::Equal => Proven::Draw,
                    Ordering::Less => Proven::Loss,
                };
                Ok((proven, best.first_move.and_then(on_grid)))
            }
            variant @ Variant::LastMove(rules) => {
                self.solver.take_if(|(kept, solver)| {
                    *kept != variant || solver.store().memory_used() > limits.memory() / 8
                });
                let (_, solver) = self.solver.get_or_insert_with(|| (variant, Solver::new(rules)));
                solver.set_limits(limits);
                Ok(match solver.solve(game.position(), game.mover())? {
                    Solution::Win { first_move } => (Proven::Win, on_grid(first_move)),
                    Solution::Loss => (Proven::Loss, None),
                })
            }
        }
    }

    /// Each thread searches on its own, and their visits are added.
    fn sample<P: Playable>(&mut self, root: &P, task: &Task) -> Option<Choice> {
        let threads = task.limits.threads();
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(task.seed);
        self.searches.resize_with(threads, || Uct::new(Xoshiro256PlusPlus::from_rng(&mut seeds)));
        let limits = &task.limits.clone().with_memory(task.limits.memory() / 2 / threads);
        let most = task.visits.map_or(1 << 31, |visits| (visits + 2) * PLAYOUTS_A_VISIT);
        let jobs = self.searches.iter_mut().map(|search| {
            Box::new(move || {
                Instructions::detect().run(
                    #[inline(always)]
                    || search.search(root, limits, most),
                )
            }) as Job<_>
        });
        // A move that one thread has settled has an infinite sum.
        let mut totals = BTreeMap::<u32, (u64, f32)>::new();
        let trials: Vec<Vec<Trial>> = side_by_side(jobs.collect());
        for trial in trials.into_iter().flatten() {
            let (visits, sum) = totals.entry(trial.step).or_default();
            (*visits, *sum) =
                (*visits + u64::from(trial.visits), *sum + trial.mean * trial.visits as f32);
        }
        let nodes = totals.values().map(|total| total.0).sum();
        task.limits.report(nodes);
        let rank = |&(visits, sum): &(u64, f32)| (sum == f32::INFINITY, sum.is_finite(), visits);
        let (&step, &(visits, sum)) = totals.iter().max_by_key(|total| rank(total.1))?;
        Some(Choice::guess(
            root.name(step),
            ((sum + 1.0) / (visits + 2) as f32).clamp(0.0, 1.0),
            nodes,
        ))
    }
}

/// Whether the solver stands a chance. Its work grows with the largest part that does not split.
fn is_within_reach(task: &Task) -> bool {
    let (position, variant) = (task.game.position(), task.game.variant());
    let parts = position.components(variant.movement());
    let sizes = parts.iter().map(|part| part.stones().count());
    let stones = match variant {
        Variant::SanJego(_) => sizes.sum(),
        Variant::LastMove(_) if position.rows().min(position.columns()) == 1 => 0,
        Variant::LastMove(_) => sizes.max().unwrap_or(0),
    };
    let work = task.time.as_secs_f32() * task.limits.threads() as f32;
    stones as f32 <= 28.0 + 1.2 * work.max(1e-3).log2()
}

impl Thinker for Plain {
    fn suits(&self, game: &Game) -> bool {
        self.is_baseline || !guided::knows(game)
    }

    fn think(&mut self, task: &Task, tell: &mut dyn FnMut(Choice)) {
        let share = SHARES[usize::from(self.last.take() == Some(Proven::Win))];
        if !self.is_baseline && task.visits.is_none() && is_within_reach(task) {
            let limits = task.until(task.time.mul_f32(share)).with_memory(task.limits.memory() / 2);
            let before = limits.monitor().positions();
            let solved = self.solve(&task.game, limits).ok();
            self.last = solved.map(|solved| solved.0);
            if let Some((proven, step)) = solved {
                let nodes = task.limits.monitor().positions() - before;
                tell(
                    Choice::guess(step.unwrap_or(task.game.moves()[0]), 0.0, nodes)
                        .proving(Some(proven)),
                );
                if step.is_some() {
                    return;
                }
            }
        }
        let choice = match Bitboard::of(&task.game) {
            Some(root) => self.sample(&root, task),
            None => self.sample(&General::of(&task.game), task),
        };
        choice.into_iter().for_each(|choice| tell(choice.proving(self.last)));
    }
}
