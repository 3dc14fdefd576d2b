//! The atomic weight after each move.

use clobber_values::internal::{Identity, identity, sites};
use clobber_values::{Player, Rules, Stop, Sum, Term};
use hashbrown::HashMap;

use super::{Judgement, after};
use crate::Workbench;
use crate::component::components_of;
use crate::plan::Inquiry;

/// Fills in the weight after each move. A move changes one component, so only that is weighed
/// again. Moves that symmetry makes the same are weighed once.
pub(super) fn weigh_moves(
    workbench: &mut Workbench,
    sum: &Sum,
    inquiry: &mut Inquiry,
    moves: &mut [Judgement],
) -> Result<(), Stop> {
    let rules = workbench.valuer.rules();
    let components = components_of(sum, rules);
    // The moves so far of each player in each component, and the first move that has each effect.
    let (mut counts, mut firsts) = (HashMap::<(Player, usize), usize>::new(), HashMap::new());
    for index in 0..moves.len() {
        let Judgement { player, ref play, value, .. } = moves[index];
        let from = sites(sum, play).map(|[from, _]| from);
        let part = components
            .iter()
            .position(|one| {
                one.term == play.term
                    && from.is_none_or(|from| one.sites.binary_search(&from).is_ok())
            })
            .expect("a move is made in a component");
        let count = counts.entry((player, part)).or_default();
        let (at, alone) = (std::mem::replace(count, *count + 1), Sum::from(&components[part].game));
        let play = alone.moves(player, rules, workbench.store())?.swap_remove(at);
        let left = after(&mut workbench.valuer, &alone, player, &play).components(rules);
        let first = effect(&components[part].game, &left, rules)
            .map_or(index, |effect| *firsts.entry((player, effect)).or_insert(index));
        let before = inquiry.parts().nth(part).and_then(|part| part.1.weight);
        moves[index].same_as = (first < index).then_some(first);
        moves[index].atomic_weight = match (value, inquiry.whole().weight.zip(before)) {
            _ if first < index => moves[first].atomic_weight,
            (Some(value), _) => workbench.store().atomic_weight(value)?,
            (None, Some((whole, before))) => {
                let rest = workbench.store().add(whole, -before)?;
                let weight = inquiry.weight_after(workbench, part, (player, at))?;
                weight.map(|weight| workbench.store().add(rest, weight)).transpose()?
            }
            (None, None) => None,
        };
    }
    Ok(())
}

/// The same for moves that turn like components into like pieces; `None` for a move in a value.
fn effect(before: &Term, pieces: &[Term], rules: Rules) -> Option<(Identity, Vec<Identity>)> {
    let mut pieces: Vec<Identity> =
        pieces.iter().map(|piece| identity(piece, rules)).collect::<Option<_>>()?;
    pieces.sort_unstable();
    Some((identity(before, rules)?, pieces))
}
