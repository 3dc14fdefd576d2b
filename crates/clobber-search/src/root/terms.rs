//! The terms of a sum that are values.

use clobber_values::{Play, Player, Step, Stop, Store, Sum, Term, Value};

fn values(sum: &Sum) -> impl Iterator<Item = (usize, Value)> + '_ {
    sum.terms().iter().enumerate().filter_map(|(index, term)| match term {
        Term::Value(value) => Some((index, *value)),
        _ => None,
    })
}

/// Their sum.
pub(super) fn total(sum: &Sum, store: &mut Store) -> Result<Value, Stop> {
    values(sum).try_fold(Value::ZERO, |total, (_, value)| store.add(total, value))
}

/// Each of a player's moves in them, with their sum after it.
pub(super) fn moves(
    sum: &Sum,
    store: &mut Store,
    player: Player,
) -> Result<Vec<(Play, Value)>, Stop> {
    let mut moves = Vec::new();
    for (term, value) in values(sum) {
        let mut others = values(sum).filter(|other| other.0 != term);
        let others = others.try_fold(Value::ZERO, |total, (_, other)| store.add(total, other))?;
        for option in store.options(value, player)? {
            moves.push((Play::new(term, Step::Value(option)), store.add(others, option)?));
        }
    }
    Ok(moves)
}
