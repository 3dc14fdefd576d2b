//! Books, positions after moves, and checkpoints of earlier positions, against the naive reference.

use clobber::{
    BookMove, ErrorKind, Input, Limits, Moves, Player, Reach, RuleSet, Session, SolveOptions,
};
use clobber_values::{Layout, Notation, Rules, Store, Sum, Term};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::reference::Board;
use crate::strategies::{cases, graph, grid, player, reach, rules};

fn session(rules: impl Into<RuleSet>) -> Session {
    Session::new(rules.into()).with_limits(Limits::new().with_threads(1))
}

fn book_of(
    mut session: Session,
    start: &str,
    first: Player,
    depth: usize,
) -> (bool, Vec<BookMove>) {
    let mut options = SolveOptions::default();
    (options.first, options.book) = (Some(first), Some(depth));
    let turn = session.solve_with(start, &options).unwrap().turn(first).unwrap().clone();
    let (wins, book) = (turn.wins.unwrap(), turn.book.unwrap().unwrap());
    assert!(!wins || turn.first_move.as_ref() == Some(&book[0].name));
    (wins, book)
}

/// Plays every line of a book on the reference's board, and counts the moves.
fn play(
    book: &[BookMove],
    board: &mut Board,
    rules: Rules,
    (mover, wins): (Player, bool),
    depth: usize,
) -> usize {
    let mut names = Vec::from_iter(book.iter().map(|one| one.name.clone()));
    names.sort();
    let winning = board.winning_moves(mover, rules.into());
    assert_eq!(!winning.is_empty(), wins);
    match (depth, wins) {
        (0, _) => assert!(names.is_empty()),
        (_, true) => assert!(names.len() == 1 && winning.contains(&names[0]), "{names:?}"),
        (_, false) => assert_eq!(names, board.legal_moves(mover, rules.into())),
    }
    let before = board.cells.clone();
    let follow = |one: &BookMove| {
        board.cells = board.after(mover, &one.name, rules.into());
        let count = play(&one.replies, board, rules, (mover.opponent(), !wins), depth - 1);
        board.cells.clone_from(&before);
        1 + count
    };
    book.iter().map(follow).sum()
}

#[test]
fn every_line_of_a_whole_strategy_wins() {
    for text in ["3x4", "2x5", "(xo)^6"] {
        let (wins, book) = book_of(session(Rules::CLOBBER), text, Player::Left, 12);
        let mut board = Board::of_grid(&crate::position(text), Reach::Orthogonal);
        assert!(play(&book, &mut board, Rules::CLOBBER, (Player::Left, wins), 12) > 50);
    }
}

/// The names of some legal moves, by either player, and the position after them.
fn walk(start: &str, rules: Rules, choices: &[Index]) -> (String, String) {
    let mut store = Store::new();
    let (mut sum, mut names) =
        (Sum::parse(start, Layout::Checkerboard, &mut store).unwrap(), Vec::new());
    for choice in choices {
        let of = |who| {
            sum.moves(who, rules, &mut store).unwrap().into_iter().map(move |play| (who, play))
        };
        let moves = Vec::from_iter(Player::BOTH.map(of).into_iter().flatten());
        if !moves.is_empty() {
            let (who, play) = choice.get(&moves);
            names.push(play.format(&sum, &mut store, Notation::Standard).unwrap());
            sum = sum.play(*who, play, rules, &store).unwrap();
        }
    }
    (names.join(" "), sum.format(&mut store, Notation::Standard).unwrap())
}

/// A board, a graph, or a sum with a value.
fn any_game() -> impl Strategy<Value = String> {
    prop_oneof![
        grid(14).prop_map(|board| board.to_string()),
        graph(9).prop_map(|graph| graph.to_string()),
        (grid(8), grid(6)).prop_map(|(a, b)| format!("{a} + {{0,*|v}} + {b}")),
    ]
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn books_of_boards_win(
        board in grid(8), rules in rules(), reach in reach(), first in player(), depth in 1..=4usize,
        has_margin in any::<bool>(),
    ) {
        let rules = rules.with_reach(reach);
        let goal = RuleSet::from(rules).with_margin().ok().filter(|_| has_margin).unwrap_or(rules.into());
        let (wins, book) = book_of(session(goal), &board.to_string(), first, depth);
        play(&book, &mut Board::of_grid(&board, reach), rules, (first, wins), depth);
    }

    #[test]
    fn books_of_graphs_win(graph in graph(7), rules in rules(), first in player()) {
        let (wins, book) = book_of(session(rules), &graph.to_string(), first, 3);
        play(&book, &mut Board::of_graph(&graph), rules, (first, wins), 3);
    }

    #[test]
    fn the_moves_that_are_printed_can_be_played_first(
        start in any_game(), rules in rules(), choices in vec(any::<Index>(), 0..5),
    ) {
        let (moves, expected) = walk(&start, rules, &choices);
        prop_assert_eq!(session(rules).position_text(Input::from(&start).after(&moves))?, expected);
    }

    /// The later position is named by its moves, and then by its own text.
    #[test]
    fn a_checkpoint_gives_later_positions_the_answers_of_a_fresh_search(
        start in any_game(), choices in vec(any::<Index>(), 1..4),
        rules in select(vec![
            RuleSet::CLOBBER, RuleSet::CANNIBAL, RuleSet::CLOBBER.impartial().unwrap(),
            RuleSet::CANNIBAL.impartial().unwrap(), RuleSet::CANNIBAL.with_margin().unwrap(),
            RuleSet::SAN_JEGO,
        ]),
    ) {
        let sum = Sum::parse(&start, Layout::Checkerboard, &mut Store::new())?;
        let is_small_board = matches!(sum.terms(), [Term::Grid(board)] if board.stones().count() <= 11);
        let has_scores = rules != rules.movement().into();
        if has_scores && !is_small_board {
            return Ok(());
        }
        let later = Input::from(&start).after(&walk(&start, rules.movement(), &choices).0);
        let (folder, mut options) = (tempfile::tempdir()?, SolveOptions::default());
        options.moves = Moves::All;
        let answers = |input: &Input, options: &SolveOptions| {
            let report = session(rules).solve_with(input, options).unwrap();
            let turns = [report.x_first, report.o_first].map(Option::unwrap);
            (report.position, report.nim_value, turns.map(|one| (one.to_string(), one.winning_moves)))
        };
        let fresh = answers(&later, &options);
        options.checkpoint = Some(folder.path().into());
        answers(&start.into(), &options);
        prop_assert_eq!(&answers(&later, &options), &fresh);
        if sum.terms().len() == 1 {
            prop_assert_eq!(&answers(&fresh.0.clone().unwrap().into(), &options), &fresh);
        }
    }
}

#[test]
fn a_checkpoint_saves_the_work_of_later_positions_and_of_no_others() {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), SolveOptions::default());
    options.first = Some(Player::Left);
    let later = Input::from("4x5").after("b2b1");
    let solve =
        |input: &Input, options: &SolveOptions| session(Rules::CLOBBER).solve_with(input, options);
    let mut reply = options.clone();
    reply.first = Some(Player::Right);
    options.checkpoint = Some(folder.path().into());
    let winning = solve(&"4x5".into(), &options).unwrap().x_first.unwrap().first_move.unwrap();
    let lost = Input::from("4x5").after(&winning);
    let fresh = solve(&lost, &reply).unwrap();
    reply.checkpoint = options.checkpoint.clone();
    for input in [lost, fresh.position.clone().unwrap().into()] {
        let resumed = solve(&input, &reply).unwrap();
        assert!(resumed.o_first == fresh.o_first && 100 * resumed.nodes < fresh.nodes);
    }
    assert!(solve(&later, &options).is_ok());
    for other in ["xoxox|oxoxo|xoxox|oxoxo", "xxxxx|xxxxx|xxxxo|.....", "oxoxo|xoxox|oxoxo"] {
        let error = solve(&other.into(), &options).unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains("other work"));
    }
}

#[test]
fn an_illegal_move_is_named_with_its_fault() {
    for (start, moves, fault) in [
        ("2x3", "a1a2, a1b1", "move 2, \"a1b1\": a1 is empty"),
        ("2x3", "1. a1-a2 2. a2xb2", "move 2, \"a2xb2\": a stone cannot capture its own colour"),
        ("2x3", "a1c2", "a1 does not reach c2"),
        ("2x3", "c1d1", "d1 is off the board"),
        ("2x3", "a1", "name two squares"),
        ("xo + *", "a1b1", "starts with its term's index"),
        ("xo + *", "2:a1b1", "numbered 0 to 1"),
        ("xo + *", "1:->^", "no such option"),
        ("cycle(xoxo)", "0-2", "own colour"),
        ("cycle(xoxo)", "0-10", "two of the graph's vertices"),
    ] {
        let error = Session::default().position_text(Input::from(start).after(moves)).unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains(fault), "{error}");
    }
    let named = Input::from("graph { \"a b\" [stone=x]; \"c-d\" [stone=o]; \"a b\" -- \"c-d\" }");
    assert!(
        Session::default().position_text(named.after("a b-c-d")).unwrap().contains("d\" [stone=x]")
    );
    let towers =
        session(RuleSet::SAN_JEGO).position_text(Input::from("x3o|.x2").after("a2b2 b1b2"));
    assert_eq!(towers.unwrap(), ".x6|..");
}
