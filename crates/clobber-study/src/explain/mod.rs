//! Why a position is won or lost.

mod argument;
mod line;
mod weights;

use clobber_solver::internal::search_with_values;
use clobber_values::{Outcome, Play, Player, Rules, Stop, Sum, Value, Valuer};

use crate::component::with_findings;
use crate::plan::{Inquiry, Want, Wanted};
use crate::{Component, Workbench};
pub use argument::Argument;
pub use weights::Weigher;

/// A move, and what comes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// Who makes it.
    pub player: Player,
    /// The move.
    pub play: Play,
    /// Whether it wins.
    pub wins: bool,
    /// The value of the whole after it; `None` if the forms are large.
    pub value: Option<Value>,
    /// The atomic weight of the whole after it, if that was asked for and there is one.
    pub atomic_weight: Option<Value>,
    /// With weights: the index of an earlier move that leaves the same game, by symmetry.
    pub same_as: Option<usize>,
}

impl Judgement {
    fn new(player: Player, play: Play, wins: bool, value: Option<Value>) -> Judgement {
        Judgement { player, play, wins, value, atomic_weight: None, same_as: None }
    }
}

/// Who wins a position, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The parts in which someone can move.
    pub components: Vec<Component>,
    /// `None` if its form is large.
    pub value: Option<Value>,
    /// `None` unless every component has one, or the value has.
    pub atomic_weight: Option<Value>,
    /// Who wins.
    pub outcome: Outcome,
    /// The simplest argument that settles that.
    pub argument: Argument,
    /// The argument in words, one step each.
    pub steps: Vec<String>,
    /// Every move of Left, then of Right.
    pub moves: Vec<Judgement>,
    /// A game in which the winner makes only winning moves, and the loser keeps the most moves open.
    pub line: Vec<Play>,
    /// Whether the line stops short of the end, at [`MAX_LINE`](Self::MAX_LINE) moves.
    pub is_line_cut: bool,
}

impl Explanation {
    /// The most moves in a line. Only a large value makes a game so long.
    pub const MAX_LINE: usize = 400;
}

/// An explanation as far as it has come.
#[derive(Debug)]
pub struct Draft {
    /// What is known of the sum and of its components.
    pub inquiry: Inquiry,
    /// The simplest argument, and its steps.
    pub argument: Option<(Argument, Vec<String>)>,
    /// Every move of Left, then of Right.
    pub moves: Option<Vec<Judgement>>,
    /// The line of play, and whether it is cut short.
    pub line: Option<(Vec<Play>, bool)>,
    /// Rewrites the text of each value in the steps.
    pub typeset: fn(&str) -> String,
}

impl Draft {
    /// Nothing is known yet.
    pub fn new(sum: &Sum, rules: Rules) -> Draft {
        Draft {
            inquiry: Inquiry::new(sum, rules),
            argument: None,
            moves: None,
            line: None,
            typeset: str::to_owned,
        }
    }

    /// The components, with what is known of each.
    pub fn components(&self, sum: &Sum, rules: Rules) -> Vec<Component> {
        with_findings(sum, rules, &self.inquiry)
    }

    /// Records the outcome, and says why it is so.
    pub fn argue(
        &mut self,
        workbench: &mut Workbench,
        sum: &Sum,
        outcome: Outcome,
    ) -> Result<(), Stop> {
        self.inquiry.set_outcome(outcome);
        let (components, value) =
            (self.components(sum, workbench.valuer.rules()), self.inquiry.whole().value);
        let value = value.filter(|_| components.iter().all(|component| component.value.is_some()));
        let is_searched = self.inquiry.nodes().is_some();
        self.argument = Some(argument::argue(
            &mut workbench.valuer,
            &components,
            (value, is_searched),
            outcome,
            self.typeset,
        )?);
        self.inquiry.conclude(workbench.store(), Wanted::CHEAP)
    }
}

/// Explains a sum, the quickest things first. At a limit, `draft` holds what was found.
pub fn explain_into(
    draft: &mut Draft,
    workbench: &mut Workbench,
    sum: &Sum,
    first: Player,
    with_weights: bool,
) -> Result<(), Stop> {
    let weight = if with_weights { Want::Yes } else { Want::IfCheap };
    draft.inquiry.find(workbench, Wanted { weight, parts: true, ..Wanted::CHEAP })?;
    if let Some(outcome) = draft.inquiry.whole().outcome() {
        draft.argue(workbench, sum, outcome)?;
    }
    let has_forms = draft.inquiry.is_formed() && draft.inquiry.whole().value.is_some();
    if has_forms {
        draft.moves = workbench.if_cheap(|valuer| judge_by_values(valuer, sum))?;
    }
    let method =
        Method { has_values: draft.moves.is_some(), valued: draft.inquiry.valued_stones() };
    draft.inquiry.drop_searches();
    if draft.moves.is_none() {
        let (mut search, mut moves) =
            (search_with_values(&mut workbench.solver, sum.clone(), method.valued)?, Vec::new());
        if draft.argument.is_none() {
            draft.argue(workbench, sum, search.outcome()?)?;
        }
        for player in Player::BOTH {
            let winning = search.winning_moves(player)?;
            for play in sum.moves(player, workbench.valuer.rules(), workbench.store())? {
                let wins = winning.contains(&play);
                moves.push(Judgement::new(player, play, wins, None));
            }
        }
        draft.moves = Some(moves);
    }
    let moves = draft.moves.as_mut().expect("the moves have been judged");
    draft.line = Some(workbench.line(sum.clone(), first, moves, method)?);
    if with_weights {
        let mut weigher = Weigher::new(sum, workbench.valuer.rules());
        for one in moves {
            (one.atomic_weight, one.same_as) =
                weigher.weigh(workbench, &mut draft.inquiry, (one.player, &one.play), one.value)?;
        }
    }
    Ok(())
}

/// How the moves were judged.
#[derive(Clone, Copy)]
struct Method {
    /// Whether by their values, rather than by search.
    has_values: bool,
    /// Components of up to so many stones have values.
    valued: u32,
}

impl Workbench {
    /// Explains a position, a graph or a sum. In its line of play, `first` starts.
    pub fn explain(&mut self, game: impl Into<Sum>, first: Player) -> Result<Explanation, Stop> {
        let (sum, rules) = (game.into(), self.valuer.rules());
        let mut draft = Draft::new(&sum, rules);
        explain_into(&mut draft, self, &sum, first, false)?;
        let (components, known) = (draft.components(&sum, rules), draft.inquiry.whole());
        let (Some(outcome), Some((argument, steps)), Some(moves), Some((line, is_line_cut))) =
            (known.outcome(), draft.argument, draft.moves, draft.line)
        else {
            unreachable!("a finished draft is whole")
        };
        let (value, atomic_weight) = (known.value, known.weight);
        Ok(Explanation {
            components,
            value,
            atomic_weight,
            outcome,
            argument,
            steps,
            moves,
            line,
            is_line_cut,
        })
    }
}

/// The sum after a move that it has listed.
fn after(valuer: &mut Valuer, sum: &Sum, player: Player, play: &Play) -> Sum {
    sum.play(player, play, valuer.rules(), valuer.store()).expect("the move was listed")
}

fn judge_by_value(
    valuer: &mut Valuer,
    sum: &Sum,
    player: Player,
    play: Play,
) -> Result<Judgement, Stop> {
    valuer.store().limits().check()?;
    let after = after(valuer, sum, player, &play);
    let value = valuer.value(after)?;
    let wins = !valuer.store().outcome(value).wins_first(player.opponent());
    Ok(Judgement::new(player, play, wins, Some(value)))
}

fn judge_by_values(valuer: &mut Valuer, sum: &Sum) -> Result<Vec<Judgement>, Stop> {
    let mut moves = Vec::new();
    for player in Player::BOTH {
        for play in sum.moves(player, valuer.rules(), valuer.store())? {
            moves.push(judge_by_value(valuer, sum, player, play)?);
        }
    }
    Ok(moves)
}
