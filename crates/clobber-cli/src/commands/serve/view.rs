//! Positions and values as the page shows them.

use clobber_draw::{placing, typeset};
use clobber_study::Component;
use clobber_values::{
    Notation, Play, Player, Position, Square, Step, Stop, Store, Sum, Term, Value,
};
use serde_json::{Value as Json, json};

use super::scene::Scene;
use crate::commands::play::ending;
use crate::variant::Game;
use crate::wording;

/// A value with more characters is summarised.
const MAX_SHOWN: usize = 48;

/// `text` is exact, and is null for a long value unless it is asked for in full.
pub(super) fn value(store: &mut Store, value: Value, is_full: bool) -> Result<Json, Stop> {
    Ok(match store.format_within(value, Notation::Standard, MAX_SHOWN)? {
        Some(text) => json!({"shown": typeset::unicode(&text), "text": text}),
        None => {
            let text = is_full.then(|| store.format(value, Notation::Standard)).transpose()?;
            json!({"shown": wording::summary(store, value)?, "text": text, "long": true})
        }
    })
}

/// The term of a move, and the cells between which it is made.
fn ends(sum: &Sum, play: &Play) -> Json {
    let site = |grid: &Position, square: Square| {
        (grid.rows() - 1 - square.rank()) * grid.columns() + square.file()
    };
    let cells = match (&play.step, &sum.terms()[play.term]) {
        (Step::Grid(step), Term::Grid(grid)) => {
            Some([site(grid, step.from()), site(grid, step.to())])
        }
        (&Step::Graph { from, to }, _) => Some([from, to]),
        _ => None,
    };
    json!({"term": play.term, "cells": cells})
}

fn term(scene: &mut Scene, term: &Term) -> Result<Json, Stop> {
    let cell = |name: &str, at: [f64; 2], stone: Option<Player>, height: u32| json!({"name": name, "at": at, "stone": stone.map(|stone| stone.to_string()), "height": height});
    let text = term.format(scene.workbench.store(), Notation::Standard)?;
    Ok(match term {
        Term::Grid(grid) => {
            let cells = (0..grid.rows() * grid.columns()).map(|site| {
                let (square, at) =
                    (grid.square(site), [site % grid.columns(), site / grid.columns()]);
                let height =
                    if let Game::Towers(towers) = &scene.now { towers.height(square) } else { 0 };
                cell(&square.to_string(), at.map(|at| at as f64 + 0.5), grid.stone(square), height)
            });
            json!({"rows": grid.rows(), "columns": grid.columns(), "cells": Vec::from_iter(cells)})
        }
        Term::Graph(graph) => {
            let places = placing::places(graph).into_iter().enumerate();
            let cells =
                places.map(|(vertex, at)| cell(graph.name(vertex), at, graph.stone(vertex), 0));
            json!({"text": text, "cells": Vec::from_iter(cells), "edges": Vec::from_iter(graph.edges())})
        }
        &Term::Value(game) => {
            json!({"text": format!("({text})"), "value": value(scene.workbench.store(), game, false)?})
        }
        _ => json!({"text": text}),
    })
}

/// All that can be told without a value or a search.
pub(super) fn board(scene: &mut Scene) -> Result<Json, Stop> {
    let (sum, moves) = (scene.now.sum(), scene.moves()?);
    let terms: Vec<Json> =
        sum.terms().iter().map(|one| term(scene, one)).collect::<Result<_, _>>()?;
    let mut components = Vec::new();
    for Component { label, term, sites, game, .. } in
        Component::of_sum(&sum, scene.variant.movement())
    {
        let position = game.format(scene.workbench.store(), Notation::Standard)?;
        components
            .push(json!({"label": label, "term": term, "cells": sites, "position": position}));
    }
    let result = moves.is_empty().then(|| ending(scene.game.as_ref(), scene.mover));
    let moves = moves.iter().map(|(play, name)| {
        let mut step = ends(&sum, play);
        step["name"] = name.clone().into();
        step
    });
    Ok(json!({
        "start": scene.start,
        "position": scene.now.format(scene.workbench.store(), Notation::Standard)?,
        "mover": scene.mover.to_string(),
        "result": result,
        "terms": terms,
        "components": components,
        "moves": Vec::from_iter(moves),
        "last": scene.last.as_ref().map(|play| ends(&sum, play)),
        "has_engine": scene.game.is_some(),
        "has_values": scene.variant.valued().is_ok(),
    }))
}
