//! A board with its symmetries, and the nodes of a search on it.

use clobber_rules::board::{Bits, Board, MAX_SYMMETRIES, Stones};

use crate::table::Key;

/// The large components of a position, seen by the mover, and what stands beside them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<B> {
    pub(crate) stones: Stones<B>,
    /// The least normal form of the stones' images.
    pub(super) key: Stones<B>,
    pub(super) hash: u64,
    /// The rest of the position: a value's id, or in impartial play a nim heap.
    pub(crate) side: u32,
}

/// A set of squares under each symmetry.
type Images<B> = [B; MAX_SYMMETRIES];

/// Stones under each symmetry. A child's images follow from its parent's in a few steps.
#[derive(Clone, Copy)]
pub(super) struct Reflections<B> {
    own: Images<B>,
    other: Images<B>,
}

pub(crate) struct Field<B: Board> {
    pub(crate) board: B,
    /// The images of each square. Wide boards do without, since each would be wide too.
    squares: Vec<Images<B::Bits>>,
    /// How many symmetries are used.
    count: usize,
}

impl<B: Board> Field<B> {
    pub(crate) fn new(board: B) -> Field<B> {
        let symmetries = board.symmetries();
        let images = symmetries.images.iter().take(if B::Bits::WORDS > 8 { 0 } else { usize::MAX });
        let squares = images.map(|images| images.map(|at| B::Bits::bit(at.into()))).collect();
        Field { squares, count: symmetries.count, board }
    }

    #[inline(always)]
    fn square(&self, square: usize) -> Images<B::Bits> {
        if B::Bits::WORDS > 8 {
            self.board.symmetries().images[square].map(|at| B::Bits::bit(at.into()))
        } else {
            self.squares[square]
        }
    }

    #[inline(always)]
    fn images(&self, squares: B::Bits) -> Images<B::Bits> {
        let mut all = [B::Bits::EMPTY; MAX_SYMMETRIES];
        for square in squares.ones() {
            let images = self.square(square);
            for index in 0..MAX_SYMMETRIES {
                all[index] = all[index] | images[index];
            }
        }
        all
    }

    #[inline(always)]
    pub(super) fn reflections(&self, stones: Stones<B::Bits>) -> Reflections<B::Bits> {
        Reflections { own: self.images(stones.own), other: self.images(stones.other) }
    }

    /// The node of any stones. In impartial play, swapping the colours is one more symmetry.
    pub(super) fn node<const IMPARTIAL: bool>(
        &self,
        stones: Stones<B::Bits>,
        side: u32,
    ) -> Node<B::Bits> {
        self.node_of::<IMPARTIAL>(stones, &self.reflections(stones), side)
    }

    #[inline(always)]
    pub(super) fn node_of<const IMPARTIAL: bool>(
        &self,
        stones: Stones<B::Bits>,
        images: &Reflections<B::Bits>,
        side: u32,
    ) -> Node<B::Bits> {
        self.least::<IMPARTIAL>(stones, side, |index| images.get(index))
    }

    /// The node of `stones`, which differ from those of `before` only in that the squares `gone`
    /// are empty, and that `to` is theirs whom `stones` says, if anyone's.
    #[inline(always)]
    pub(super) fn child<const IMPARTIAL: bool>(
        &self,
        before: &Reflections<B::Bits>,
        (to, gone): (usize, B::Bits),
        stones: Stones<B::Bits>,
        side: u32,
    ) -> Node<B::Bits> {
        let (gone, arrived) = (self.images(gone), self.square(to));
        let all_if = |holds: bool| if holds { !B::Bits::EMPTY } else { B::Bits::EMPTY };
        let (own, other) = (all_if(stones.own.has(to)), all_if(stones.other.has(to)));
        self.least::<IMPARTIAL>(
            stones,
            side,
            #[inline(always)]
            |index| {
                let kept = !(gone[index] | arrived[index]);
                Stones {
                    own: before.own[index] & kept | arrived[index] & own,
                    other: before.other[index] & kept | arrived[index] & other,
                }
            },
        )
    }

    #[inline(always)]
    fn least<const IMPARTIAL: bool>(
        &self,
        stones: Stones<B::Bits>,
        side: u32,
        image: impl Fn(usize) -> Stones<B::Bits>,
    ) -> Node<B::Bits> {
        let normal = |stones: Stones<B::Bits>| {
            self.board.normal(if IMPARTIAL { stones.least(stones.swapped()) } else { stones })
        };
        let mut key = normal(stones);
        for index in 1..self.count.min(MAX_SYMMETRIES) {
            key = key.least(normal(image(index)));
        }
        Node { stones, key, hash: Key::hash(&key), side }
    }
}

impl<B: Copy> Reflections<B> {
    /// The stones under one symmetry.
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Stones<B> {
        Stones { own: self.own[index], other: self.other[index] }
    }
}
