//! Moves with their scores, packed into 32 bits, since a node keeps all of its own.

/// A candidate's score is the logarithm of its odds times this.
const RATING_UNIT: f32 = 1024.0;

/// A capture, by its square and direction, or else a move to an option of the summand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PackedMove(u16);

impl PackedMove {
    const OPTION: u16 = 1 << 15;

    /// `None` if there are too many options to name.
    pub(super) fn option(index: usize) -> Option<PackedMove> {
        let index = u16::try_from(index).ok().filter(|&index| index < PackedMove::OPTION)?;
        Some(PackedMove(PackedMove::OPTION | index))
    }

    /// The index of the option, unless this is a capture.
    pub(super) fn as_option(self) -> Option<usize> {
        self.0.checked_sub(PackedMove::OPTION).map(usize::from)
    }

    #[inline(always)]
    pub(super) fn capture(from: usize, to: usize) -> PackedMove {
        PackedMove(
            (4 * from + 2 * usize::from(to > from) + usize::from(to.abs_diff(from) == 1)) as u16,
        )
    }

    /// The squares of a capture.
    pub(crate) fn squares(self, stride: usize) -> (usize, usize) {
        let (from, distance) = (usize::from(self.0 / 4), if self.0 & 1 == 1 { 1 } else { stride });
        (from, if self.0 & 2 == 2 { from + distance } else { from - distance })
    }
}

/// A score in the top half and a move in the bottom half, so that the better candidate is the
/// greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate(i32);

impl Candidate {
    #[inline(always)]
    pub(super) fn new(odds: f32, step: PackedMove) -> Candidate {
        Candidate(i32::from((odds * RATING_UNIT) as i16) << 16 | i32::from(step.0))
    }

    /// The logarithm of the odds that the move wins.
    #[inline(always)]
    pub(crate) fn odds(self) -> f32 {
        (self.0 >> 16) as f32 / RATING_UNIT
    }

    pub(crate) fn step(self) -> PackedMove {
        PackedMove(self.0 as u16)
    }
}

/// What expanding a node has found.
#[derive(Debug)]
pub(crate) enum Expansion {
    Won(PackedMove),
    /// The moves that may win. Each one that is left out loses, or is no better than one of these.
    Open(Box<[Candidate]>),
}
