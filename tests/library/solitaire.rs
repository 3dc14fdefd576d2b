//! Solitaire, against the naive reference and published results. Every line is replayed.

use std::time::Duration;

use clobber::play::Level;
use clobber::{
    Input, Layout, Limits, Moves, Player, Position, Reach, Reduction, RuleSet, Session,
    SolveOptions, SolveReport,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::reference::Board;
use crate::strategies::{cases, graph, graph_of, grid, player, reach};

/// Free play, and alternating play with each colour first.
const PUZZLES: [(RuleSet, Player); 3] = [
    (RuleSet::SOLITAIRE, Player::Left),
    (RuleSet::SOLITAIRE_ALTERNATING, Player::Left),
    (RuleSet::SOLITAIRE_ALTERNATING, Player::Right),
];

fn reduction(report: &SolveReport, first: Player) -> Reduction {
    report.reduction.clone().or_else(|| report.turn(first)?.reduction.clone()).unwrap()
}

/// The answer to one puzzle, whose line does leave so many stones.
fn solve(
    input: &Input,
    board: &mut Board,
    (rules, first): (RuleSet, Player),
    moves: Moves,
) -> Reduction {
    let mut options = SolveOptions::default();
    (options.first, options.moves) = (rules.has_turns().then_some(first), moves);
    let found = reduction(&Session::new(rules).solve_with(input, &options).unwrap(), first);
    let left = board.replay(found.line.as_ref().unwrap(), first, rules.movement().into());
    assert_eq!((found.stones_left, found.lower_bound), (Some(left), None));
    found
}

/// The stones that each of the three puzzles leaves.
pub(crate) fn replayed(position: &Position) -> [u32; 3] {
    let mut board = Board::of_grid(position, Reach::Orthogonal);
    PUZZLES
        .map(|puzzle| solve(&position.into(), &mut board, puzzle, Moves::One).stones_left.unwrap())
}

fn check(input: impl Into<Input>, mut board: Board, reach: Reach) {
    let input = input.into();
    for (rules, first) in PUZZLES.map(|(rules, first)| (rules.with_reach(reach), first)) {
        let (fewest, after) = board.reductions(first, rules.movement().into());
        let found = solve(&input, &mut board, (rules, first), Moves::All);
        let mut optimal = found.optimal_moves.flatten().unwrap();
        optimal.sort();
        let expected = after.into_iter().filter(|one| one.1 == fewest).map(|one| one.0);
        assert_eq!((found.stones_left, optimal), (Some(fewest), expected.collect()), "{rules}");
    }
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn grids_agree_with_the_reference(position in grid(11), reach in reach()) {
        check(&position, Board::of_grid(&position, reach), reach);
    }

    #[test]
    fn graphs_agree_with_the_reference(position in graph(9)) {
        check(&position, Board::of_graph(&position), Reach::Orthogonal);
    }

    #[test]
    fn paths_and_cycles_agree_with_the_reference(stones in vec(player().prop_map(Some), 3..14), is_cycle: bool) {
        let edges = (0..stones.len()).map(|at| (at, (at + 1) % stones.len()));
        let position = graph_of(&stones, edges.take(stones.len() - usize::from(!is_cycle)));
        check(&position, Board::of_graph(&position), Reach::Orthogonal);
    }

    #[test]
    fn the_engine_leaves_the_fewest(position in grid(10), puzzle in 0..3usize, reach in reach()) {
        let (rules, first) = (PUZZLES[puzzle].0.with_reach(reach), PUZZLES[puzzle].1);
        let fewest = Board::of_grid(&position, reach).reductions(first, rules.movement().into()).0;
        let session = Session::new(rules);
        let (mut game, mut engine) = (session.game(&position, first).unwrap(), session.engine(Level::Full));
        loop {
            let choice = engine.choose(&game, Duration::from_secs(60));
            prop_assert_eq!([choice.stones_left, choice.lower_bound], [Some(fewest); 2]);
            let Some(step) = choice.step else { break };
            game.play(step).unwrap();
        }
        prop_assert_eq!(game.position().stones().count() as u32, fewest);
    }
}

/// Demaine, Demaine and Fleischer.
#[test]
fn a_checkerboard_leaves_one_stone_or_two_where_three_divides_its_size() {
    for (rows, columns) in (2..=10).flat_map(|rows| (rows..=10).map(move |columns| (rows, columns)))
    {
        let [free, x, o] = replayed(&Position::checkerboard(rows, columns).unwrap());
        let expected = if rows * columns % 3 == 0 { 2 } else { 1 };
        assert_eq!([free, x.min(o)], [expected; 2], "{rows}x{columns}");
    }
}

#[test]
fn alternating_strips_leave_the_published_numbers() {
    let fewest = (1..=12).map(|length| replayed(&Position::checkerboard(1, length).unwrap()));
    assert_eq!(
        Vec::from_iter(fewest.map(|[_, x, o]| x.min(o))),
        [1, 1, 2, 1, 2, 2, 3, 2, 3, 3, 4, 3]
    );
}

/// No stretch of more than four alternating stones merges into one.
#[test]
fn a_long_strip_needs_no_search_in_free_play() {
    let position = Position::checkerboard(1, 200).unwrap();
    let solved = Session::new(RuleSet::SOLITAIRE).solve(&position).unwrap();
    let line = reduction(&solved, Player::Left).line.unwrap();
    let left = Board::of_grid(&position, Reach::Orthogonal).replay(
        &line,
        Player::Left,
        RuleSet::SOLITAIRE.movement().into(),
    );
    assert_eq!((left, solved.nodes), (50, 0));
}

/// Dorbec, Duchêne and Gravier.
#[test]
fn every_colouring_of_a_hamming_graph_leaves_one_stone_but_a_cube_may_leave_two() {
    for (sides, most) in [(&[3usize, 3][..], 1), (&[2, 2, 2], 2)] {
        let count: usize = sides.iter().product();
        let digits = |at: usize| {
            sides.iter().scan(at, |rest, side| Some(std::mem::replace(rest, *rest / side) % side))
        };
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let edges = Vec::from_iter(
            pairs.filter(|&(a, b)| digits(a).zip(digits(b)).filter(|(a, b)| a != b).count() == 1),
        );
        let left = (1..(1 << count) - 1).map(|colours: usize| {
            let stones = Vec::from_iter((0..count).map(|at| Some(Player::BOTH[colours >> at & 1])));
            let position = graph_of(&stones, edges.clone());
            solve(&(&position).into(), &mut Board::of_graph(&position), PUZZLES[0], Moves::One)
                .stones_left
        });
        assert_eq!(left.max().flatten(), Some(most));
    }
}

#[test]
fn a_limit_gives_a_line_and_a_bound_but_no_answer() {
    let limits = Limits::new().with_timeout(Duration::ZERO);
    let mut session = Session::new(RuleSet::SOLITAIRE_ALTERNATING)
        .with_layout(Layout::Random { seed: 1 })
        .with_limits(limits);
    let error = session.solve("12x12").unwrap_err();
    let report = error.partial::<SolveReport>().unwrap();
    let mut board = Board::of_grid(report.board.as_ref().unwrap().position(), Reach::Orthogonal);
    for first in Player::BOTH {
        let found = reduction(report, first);
        let left =
            board.replay(&found.best_line.unwrap(), first, RuleSet::CLOBBER.movement().into());
        assert_eq!(
            (found.stones_left, found.line, found.best_stones_left),
            (None, None, Some(left))
        );
        assert!(found.lower_bound.unwrap() < left);
    }
}
