//! One search for all the positions of a game in play.

use std::sync::Arc;

use clobber_rules::board::{Bits, Board, Stones};
use clobber_values::{Limits, Stop, Value, Valuer};

use crate::engine::{Crew, Setup};
use crate::games::{Field, Partisan};
use crate::machine::Instructions;
use crate::ordering::{Raters, Terrain};

/// Solves positions of plain Clobber on one grid, each under its own limits, with one table.
pub struct Endgame<B: Board>(Crew<Partisan<B>>);

impl<B: Board> Endgame<B> {
    /// The valuer's store has its own cap on memory.
    pub fn new(board: B, valuer: Valuer, table_bytes: usize) -> Endgame<B> {
        let rater = Raters::default().rater(Some(Terrain::Boards));
        let game = Partisan::new(Arc::new(Field::new(board)), valuer, rater, 0);
        let setup =
            Setup { limits: Limits::new(), table_bytes, instructions: Instructions::detect() };
        Endgame(Crew::new(game, setup))
    }

    /// Whether the mover wins `stones` beside `side`, both as they see them.
    pub fn wins(
        &mut self,
        stones: Stones<B::Bits>,
        side: Value,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        self.0.set_limits(limits.clone(), |game| {
            game.look_ahead_from(stones.occupied().count());
            let store = game.valuer.store();
            store.set_limits(limits.clone().with_memory(store.limits().memory()));
        });
        let position = self.0.game().reach(stones, side)?;
        self.0.wins(&position)
    }

    /// The positions expanded so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes()
    }
}
