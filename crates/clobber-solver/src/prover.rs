//! A search that writes a proof for `clobber-check` to verify. `docs/proofs.md` describes the
//! format.

use std::io::Write;

use clobber_search::Records;
use clobber_values::{Notation, Player, Rules, Store, Sum, Term};

use crate::search::lines;
use crate::{ProofError, Search, Written};

/// The most squares on a board, counting one more for each row.
const MAX_SQUARES: usize = 128;
const MAX_STONES: usize = 255;

/// A search that can write a proof of what it finds, made by [`Solver::prover`](crate::Solver::prover).
///
/// ```
/// use clobber_solver::{Player, Position, Rules, Solver};
///
/// let mut prover = Solver::new(Rules::CLOBBER).prover(Position::checkerboard(3, 4)?)?;
/// let mut file = Vec::new();
/// prover.write(&[Player::Left], &mut file)?;
/// assert!(file.starts_with(b"clobber-proof 1\nposition xoxo|oxox|xoxo\nx first loses\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Prover {
    pub(crate) search: Search,
    pub(crate) sum: Sum,
}

/// Fails unless a proof can state the sum.
pub(crate) fn admit(sum: &Sum, rules: Rules) -> Result<(), ProofError> {
    let refuse = |reason| Err(ProofError::Unsupported(reason));
    if rules != Rules::CLOBBER {
        return refuse("proofs cover only plain Clobber: partisan, with orthogonal reach");
    }
    let mut stones = 0;
    for term in sum.terms() {
        let Term::Grid(grid) = term else {
            return refuse("proofs cover boards, strips and their sums, but not graphs or values");
        };
        stones += grid.stones().count();
        if grid.rows() * (grid.columns() + 1) > MAX_SQUARES || stones > MAX_STONES {
            return refuse(
                "proofs cover boards of up to 128 squares, counting one more a row, and 255 stones in all",
            );
        }
    }
    if sum.terms().is_empty() { refuse("a proof needs a board") } else { Ok(()) }
}

impl Prover {
    /// The search. What it has found need not be found again for the proof.
    pub fn search(&mut self) -> &mut Search {
        &mut self.search
    }

    /// Solves the position for each of `first` moving first, and writes one proof of the results.
    /// After an error, what was written is no proof.
    pub fn write(
        &mut self,
        first: &[Player],
        mut out: impl Write + Send,
    ) -> Result<Written, ProofError> {
        let (mut store, mut claims) = (Store::new(), Vec::new());
        let mut head = format!("position {}\n", self.sum.format(&mut store, Notation::Standard)?);
        for player in Player::BOTH.into_iter().filter(|player| first.contains(player)) {
            let (name, play) =
                (if player == Player::Left { 'x' } else { 'o' }, self.search.winning_move(player)?);
            head += &match &play {
                Some(play) => {
                    format!(
                        "{name} first wins with {}\n",
                        play.format(&self.sum, &mut store, Notation::Standard)?
                    )
                }
                None => format!("{name} first loses\n"),
            };
            claims.push((player, play));
        }
        if claims.is_empty() {
            return Err(ProofError::Unsupported("a proof needs a player who moves first"));
        }
        let mut records = Records::new(&head, &mut out)?;
        // The search's table has three times the memory of the table of written lemmas.
        let lemma_bytes = self.search.config.table_bytes / 3;
        let lines = lines(&mut self.search).expect("proofs refuse impartial play");
        lines.prove(&claims, &mut records, lemma_bytes)?;
        Ok(records.finish()?)
    }
}
