//! Figures, read back as XML.

use clobber_draw::{Diagram, Picture};
use clobber_rules::{GraphPosition, Layout, Player, Rules};
use clobber_study::{Population, Workbench};
use clobber_values::internal::StoreExt;
use clobber_values::{Rational, Store};
use proptest::prelude::*;
use roxmltree::Document;

use crate::position;
use crate::strategies::{cases, graph, grid, rules, short_game};

/// The texts of the elements of one kind.
fn all(picture: &Picture, tag: &str) -> Vec<String> {
    let svg = picture.to_svg();
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    let document = Document::parse(&svg).unwrap();
    let text = |node: roxmltree::Node| {
        node.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect()
    };
    document.descendants().filter(|node| node.has_tag_name(tag)).map(text).collect()
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_board_shows_each_stone_and_each_letter(board in grid(9), rules in rules()) {
        let mut workbench = Workbench::new(rules);
        let components = workbench.components(&board)?;
        let letters: usize = components.iter().map(|part| part.sites.len() + 1).sum();
        let picture = Diagram::new(&board).with_components(components).draw(workbench.store())?;
        prop_assert_eq!(all(&picture, "circle").len(), board.stones().count());
        let is_letter = |text: &&String| text.chars().all(|symbol| symbol.is_ascii_uppercase());
        prop_assert_eq!(all(&picture, "text").iter().filter(is_letter).count(), letters);
    }

    #[test]
    fn the_stones_of_a_graph_never_touch(graph in graph(12)) {
        let places = clobber_draw::internal::places(&graph);
        for (index, a) in places.iter().enumerate() {
            prop_assert!(places[..index].iter().all(|b| (a[0] - b[0]).hypot(a[1] - b[1]) > 1.0));
        }
    }

    /// A wall is the stop of the game cooled by each tax.
    #[test]
    fn a_thermograph_agrees_with_cooling(tree in short_game()) {
        let mut calculator = clobber_values::Calculator::new(clobber_values::Valuer::new(Rules::CLOBBER));
        let game = tree.value(calculator.store());
        calculator.define("g", clobber_values::Answer::Game(game));
        for (player, stop) in [(Player::Left, "LeftStop"), (Player::Right, "RightStop")] {
            let wall = calculator.store().wall(game, player)?;
            prop_assert_eq!(wall[0][0], Rational::from(0));
            for [tax, height] in wall {
                let answer = calculator.evaluate(&format!("g.Cool({tax}).{stop} == {height}"))?;
                prop_assert_eq!(answer, clobber_values::Answer::Truth(true));
            }
        }
        prop_assert!(!all(&Picture::thermograph(calculator.store(), game)?, "text").is_empty());
        prop_assert!(!all(&Picture::tree(calculator.store(), game)?, "text").is_empty());
    }
}

#[test]
fn a_tree_is_drawn_down_to_its_numbers() {
    let mut store = Store::new();
    let game = store.parse("{1|^}").unwrap();
    assert_eq!(
        all(&Picture::tree(&mut store, game).unwrap(), "text"),
        ["1", "0", "0", "0", "∗", "↑", "{1|↑}"]
    );
    let deep = store.parse("^100").unwrap();
    assert!(all(&Picture::tree(&mut store, deep).unwrap(), "text").contains(&"↑88".into()));
}

#[test]
fn a_thermograph_names_its_corners() {
    let mut store = Store::new();
    let game = store.parse("{5|2||-1|-2}").unwrap();
    let texts = all(&Picture::thermograph(&mut store, game).unwrap(), "text");
    assert_eq!(texts[2..9], ["1", "5/2", "2", "0", "3/2", "−1", "1/2"]);
}

#[test]
fn a_census_shows_its_shares() {
    let mut workbench = Workbench::new(Rules::CLOBBER);
    let census = workbench.census(1, 3, Population::All).unwrap();
    let texts = all(&Picture::census(workbench.store(), &census).unwrap(), "text");
    assert_eq!(texts[..3], ["Outcome", "N", "60.0%"]);
    assert_eq!(texts.last().unwrap(), "5 positions");
    let stages = workbench.games(&position("3x3"), Player::Left, 5, 0).unwrap();
    assert!(all(&Picture::games(&stages), "text").contains(&"moves played".into()));
    assert!(!all(&Picture::games(&[]), "path").is_empty());
}

#[test]
fn a_name_stays_text() {
    let dot = "graph { \"</text><a>&\u{1}\" [stone=x]; \"}\\input{x}%\" [stone=o] }";
    let graph = GraphPosition::parse(dot, Layout::Checkerboard).unwrap();
    let picture = Diagram::new(graph).draw(&mut Store::new()).unwrap();
    assert_eq!(all(&picture, "text"), ["</text><a>&\u{FFFD}", "}\\input{x}%"]);
    let tikz = picture.to_tikz();
    assert!(!tikz.contains("\\input") && !tikz.contains(['%', '&']));
    assert_eq!(tikz.matches('{').count(), tikz.matches('}').count());
}
