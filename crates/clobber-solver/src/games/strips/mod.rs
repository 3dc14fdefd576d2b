//! Clobber on strips.
//!
//! Adding up all the short rows would build huge forms. So only ups and nimbers are added, and a
//! node is their sum beside a sorted list of rows. A row cancels its negative. Once every row has a
//! value, the atomic weights settle most nodes with no search.

mod catalogue;
mod node;
mod row;

use clobber_values::{Player, Stop, Store, Value, Valuer};
use smallvec::SmallVec;

use super::beside::{if_it_fits, recall_beside, record_beside, tag_beside, wins_by_weight};
use crate::engine::{Child, Game, Reached, Verdict};
use crate::ordering::history::{OTHER_STEP, STEPS};
use crate::ordering::{Rater, Weights, strips};
use crate::table::{Fact, Table};
use catalogue::{Catalogue, DEAD, Index};
use node::Node;
pub(crate) use row::Row;

/// From so many nodes on, rows of up to so many stones are valued.
const VALUED: [(u64, u32); 5] =
    [(0, 14), (5_000, 18), (50_000, 22), (300_000, 26), (3_000_000, 30)];

type Rows = SmallVec<[Index; 6]>;

/// What becomes of a row as it joins a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Kept,
    /// Its value is added to the side.
    Absorbed,
    /// It is beside its negative.
    Cancelled,
}

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    rows: Rows,
    side: Value,
    stones: u32,
    /// The atomic weight of all but the rows that have no value, and the number of those.
    weight: Value,
    unvalued: u32,
}

impl Draft {
    /// A draft that is still to be weighed.
    #[inline(always)]
    fn new(rows: Rows, side: Value) -> Draft {
        Draft { rows, side, stones: 0, weight: Value::ZERO, unvalued: 0 }
    }
}

pub(crate) struct Strips {
    catalogue: Catalogue,
    rater: Rater,
    key_words: usize,
}

impl Strips {
    /// For a search from so many rows, with so many stones in all.
    pub(crate) fn new(valuer: Valuer, rater: Rater, rows: u32, stones: u32) -> Strips {
        let key_words = Node::key_words(rows, stones);
        Strips { catalogue: Catalogue::new(valuer, VALUED[0].1), rater, key_words }
    }

    pub(crate) fn valuer(&mut self) -> &mut Valuer {
        &mut self.catalogue.valuer
    }

    #[inline(always)]
    fn store(&mut self) -> &mut Store {
        self.catalogue.valuer.store()
    }

    /// The position of some rows beside `side`, all as the mover sees them, and each row's fate.
    pub(crate) fn reach(
        &mut self,
        rows: &[Row],
        side: Value,
    ) -> Result<(Reached<Node>, SmallVec<[Fate; 16]>), Stop> {
        let (mut draft, mut indices) = (Draft::new(SmallVec::new(), side), Rows::new());
        for row in rows {
            indices.push(self.catalogue.index(row.normal())?);
            self.include(&mut draft, indices[indices.len() - 1])?;
        }
        let mut kept = draft.rows.clone();
        let fates = indices.iter().map(|&index| {
            match kept.iter().position(|&row| row == index).map(|at| kept.swap_remove(at)) {
                Some(_) => Fate::Kept,
                None if self.simple_value(index).is_some() => Fate::Absorbed,
                None => Fate::Cancelled,
            }
        });
        let (fates, result) = (fates.collect(), self.plain_result(&mut draft)?);
        Ok((result.map_or_else(|| Reached::Open(self.node(&draft)), Reached::Decided), fates))
    }

    /// The row's value, if it is ups and a nimber.
    #[inline(always)]
    fn simple_value(&mut self, index: Index) -> Option<Value> {
        let (value, _) = self.catalogue.entry(index).worth?;
        (self.store().standing(value).1 == 1).then_some(value)
    }

    #[inline(always)]
    fn include(&mut self, draft: &mut Draft, index: Index) -> Result<(), Stop> {
        if index == DEAD {
            return Ok(());
        }
        let entry = self.catalogue.entry(index);
        if let Some(at) = draft.rows.iter().position(|&other| other == entry.negative) {
            draft.rows.swap_remove(at);
            return Ok(());
        }
        if let Some(value) = self.simple_value(index)
            && let Some(sum) = if_it_fits(self.store().add(draft.side, value))?
            && sum.id() < Fact::DATA_LIMIT
        {
            draft.side = sum;
        } else {
            draft.rows.push(index);
        }
        Ok(())
    }

    /// Weighs the draft, and says whether its mover wins, if that is plain.
    #[inline(always)]
    fn plain_result(&mut self, draft: &mut Draft) -> Result<Option<bool>, Stop> {
        if draft.rows.is_empty() {
            return Ok(Some(self.store().outcome(draft.side).wins_first(Player::Left)));
        }
        if_it_fits(self.weigh(draft)).map(Option::flatten)
    }

    #[inline(always)]
    fn weigh(&mut self, draft: &mut Draft) -> Result<Option<bool>, Stop> {
        let side_weight = self.store().atomic_weight(draft.side)?;
        (draft.weight, draft.unvalued) =
            (side_weight.unwrap_or(Value::ZERO), side_weight.is_none().into());
        let mut last = Value::ZERO;
        draft.stones = 0;
        for &index in &draft.rows {
            draft.stones += self.catalogue.entry(index).row.len();
            match self.catalogue.entry(index).worth {
                Some((value, weight)) => {
                    (last, draft.weight) = (value, self.store().add(draft.weight, weight)?)
                }
                None => draft.unvalued += 1,
            }
        }
        match (draft.unvalued, draft.rows.len()) {
            (0, 1) => Ok(Some(!self.store().at_most(last, -draft.side)?)),
            (0, _) => wins_by_weight(self.store(), draft.weight),
            _ => Ok(None),
        }
    }

    #[inline(always)]
    fn node(&self, draft: &Draft) -> Node {
        let rows = draft.rows.iter().map(|&index| self.catalogue.entry(index).row);
        Node::new(rows.collect(), draft.side, self.key_words)
    }

    #[cfg(feature = "training")]
    pub(crate) fn features(&mut self, draft: &Draft) -> Vec<usize> {
        let others = strips::of_rest(self.store(), draft.side, draft.weight, draft.unvalued);
        draft.rows.iter().flat_map(|&index| self.catalogue.features(index)).chain(others).collect()
    }
}

impl Game for Strips {
    type Node = Node;
    type Draft = Draft;

    const IS_TUNED: bool = true;

    fn fork(&self) -> Self {
        let catalogue = Catalogue::new(self.catalogue.valuer.share(), self.catalogue.short);
        Strips { catalogue, rater: self.rater.clone(), key_words: self.key_words }
    }

    fn key_words(&self) -> usize {
        self.key_words
    }

    #[inline(always)]
    fn children(&mut self, node: &Node, drafts: &mut Vec<Child<Draft>>) -> Result<bool, Stop> {
        // The position as the opponent would see it after a pass.
        let mut passed = Draft::new(SmallVec::new(), -node.side);
        for &row in &node.rows {
            let index = self.catalogue.index(row)?;
            passed.rows.push(self.catalogue.entry(index).negative);
        }
        let mut offer = |game: &mut Strips, mut draft: Draft, step: u16| {
            let result = game.plain_result(&mut draft)?;
            if result.is_none() {
                drafts.push(Child::new(draft, step));
            }
            Ok(result == Some(false))
        };
        for (at, &negative) in passed.rows.iter().enumerate() {
            if at > 0 && passed.rows[at - 1] == negative {
                continue;
            }
            for step in self.catalogue.moves(self.catalogue.entry(negative).negative)? {
                let mut draft = Draft::new(SmallVec::from_slice(&passed.rows), passed.side);
                draft.rows.swap_remove(at);
                for piece in self.catalogue.pieces(step) {
                    self.include(&mut draft, piece)?;
                }
                if offer(self, draft, (step % STEPS as u32) as u16)? {
                    return Ok(true);
                }
            }
        }
        for at in 0..self.store().left_options(node.side)?.len() {
            let side = -self.store().left_options(node.side)?[at];
            if offer(self, Draft::new(SmallVec::from_slice(&passed.rows), side), OTHER_STEP)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn rate(&mut self, node: &Node, drafts: &mut [Child<Draft>]) {
        let catalogue = &mut self.catalogue;
        self.rater.rate(
            node.stones,
            drafts,
            #[inline(always)]
            |network, drafts| {
                for Child { node: draft, promise, .. } in drafts {
                    let mut sum = Weights::ZERO;
                    for feature in strips::of_rest(
                        catalogue.valuer.store(),
                        draft.side,
                        draft.weight,
                        draft.unvalued,
                    ) {
                        sum.add(&network.rows[feature]);
                    }
                    let sums = catalogue.sums(network);
                    for &index in &draft.rows {
                        sum.add(&sums[index as usize]);
                    }
                    *promise = network.promise(&sum);
                }
            },
            |draft| draft.stones + 8 * draft.unvalued,
        );
    }

    #[inline(always)]
    fn finish(
        &mut self,
        table: &Table,
        _: &Node,
        drafts: &[Child<Draft>],
        children: &mut Vec<Child<Node>>,
    ) {
        for draft in drafts {
            let node = self.node(&draft.node);
            if !node.key.is_empty() {
                table.prefetch(node.hash, &node.key[..]);
            }
            children.push(draft.with(node));
        }
    }

    fn promise(&mut self, node: &Node) -> i32 {
        let rows = node.rows.iter().filter_map(|&row| self.catalogue.index(row).ok()).collect();
        let mut child = [Child::new(Draft::new(rows, node.side), OTHER_STEP)];
        // A limit only leaves the rating rougher.
        let _ = self.weigh(&mut child[0].node);
        self.rate(node, &mut child);
        child[0].promise
    }

    #[inline(always)]
    fn is_well_rated(&self) -> bool {
        self.rater.is_learned()
    }

    fn mature(&mut self, nodes: u64) {
        let short = VALUED.iter().rfind(|stage| nodes >= stage.0).map_or(0, |stage| stage.1);
        if short > self.catalogue.short {
            self.catalogue = Catalogue::new(self.catalogue.valuer.share(), short);
        }
    }

    #[inline(always)]
    fn reward(&mut self, node: &Node, step: u16) {
        self.rater.reward(node.stones, step);
    }

    #[inline(always)]
    fn recall(&mut self, table: &Table, node: &Node) -> Option<Verdict> {
        if node.key.is_empty() {
            None
        } else {
            recall_beside(table, (node.hash, &node.key[..]), node.side, self.store())
        }
    }

    #[inline(always)]
    fn record(&mut self, table: &Table, node: &Node, verdict: Verdict) {
        if !node.key.is_empty() {
            record_beside(table, (node.hash, &node.key[..]), node.side, self.store(), verdict);
        }
    }

    fn values_in_facts(&mut self) -> Option<&mut Store> {
        Some(self.store())
    }

    #[inline(always)]
    fn claim_tag(&self, node: &Node) -> Option<u64> {
        (node.stones >= 24).then_some(tag_beside(node.hash, node.side.id()))
    }
}
