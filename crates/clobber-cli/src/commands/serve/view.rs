//! Positions and values as the page shows them.

use clobber::analysis::{Analysis, LegalMove, Term};
use clobber::{Component, Player, Position, Result, Square, Valuation, Value};
use serde_json::{Value as Json, json};

use crate::commands::play::ending;

/// A value with more characters is summarised.
const MAX_SHOWN: usize = 48;

/// `text` is exact, and is null for a long value unless it is asked for in full.
fn value(value: &Value, is_full: bool) -> Json {
    match value.unicode_within(MAX_SHOWN) {
        Some(shown) => json!({"shown": shown, "text": value.to_string()}),
        None => {
            json!({"shown": value.summary(), "text": is_full.then(|| value.to_string()), "long": true})
        }
    }
}

pub(super) fn valuation(known: &Valuation, is_full: bool) -> Json {
    let [game, weight] = [&known.value, &known.atomic_weight]
        .map(|game| game.as_ref().map(|game| value(game, is_full)));
    json!({"value": game, "weight": weight, "outcome": known.outcome.map(|outcome| outcome.to_string())})
}

fn cell(name: &str, at: [f64; 2], stone: Option<Player>, height: u32) -> Json {
    json!({"name": name, "at": at, "stone": stone.map(|stone| stone.to_string()), "height": height})
}

fn grid(board: &Position, height: impl Fn(Square) -> u32) -> Json {
    let (rows, columns) = (board.rows(), board.columns());
    let cells = (0..rows * columns).map(|site| {
        let (square, at) = (board.square(site), [site % columns, site / columns]);
        cell(&square.to_string(), at.map(|at| at as f64 + 0.5), board.stone(square), height(square))
    });
    json!({"rows": rows, "columns": columns, "cells": Vec::from_iter(cells)})
}

fn term(term: &Term) -> Json {
    match term {
        Term::Board(board) => grid(board, |_| 0),
        Term::Towers(towers) => grid(towers.position(), |square| towers.height(square)),
        Term::Graph(graph, places) => {
            let cells = places
                .iter()
                .enumerate()
                .map(|(vertex, &at)| cell(graph.name(vertex), at, graph.stone(vertex), 0));
            json!({"text": graph.to_string(), "cells": Vec::from_iter(cells), "edges": Vec::from_iter(graph.edges())})
        }
        Term::Value(game) => json!({"text": format!("({game})"), "value": value(game, false)}),
        _ => Json::Null,
    }
}

/// All that can be told without a value or a search.
pub(super) fn board(analysis: &mut Analysis) -> Result<Json> {
    let component = |Component { label, term, sites, valuation, .. }: &Component| json!({"label": label, "term": term, "cells": sites, "position": valuation.position});
    let named = |one: &LegalMove| json!({"term": one.term, "cells": one.sites, "name": one.name});
    let moves = analysis.moves()?;
    Ok(json!({
        "start": analysis.start(),
        "position": analysis.position()?,
        "mover": analysis.mover().to_string(),
        "result": moves.is_empty().then(|| ending(analysis.game(), analysis.mover())),
        "terms": Vec::from_iter(analysis.terms()?.iter().map(term)),
        "components": Vec::from_iter(analysis.components()?.iter().map(component)),
        "moves": Vec::from_iter(moves.iter().map(named)),
        "last": analysis.last_move().map(|last| json!({"term": last.term, "cells": last.sites})),
        "has_engine": analysis.game().is_some(),
        "has_values": analysis.rules().normal_play().is_ok(),
    }))
}
