/// One of the eight turns and reflections of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight. The identity is first, and the first four keep the rectangle's shape.
    pub const ALL: [Symmetry; 8] = [
        Symmetry(0),
        Symmetry(1),
        Symmetry(2),
        Symmetry(3),
        Symmetry(4),
        Symmetry(5),
        Symmetry(6),
        Symmetry(7),
    ];

    /// Those that map a rectangle of this (height, width) onto itself, less those that a single
    /// row makes equal.
    pub(crate) fn keeping((height, width): (usize, usize)) -> &'static [Symmetry] {
        match height {
            1 => &Symmetry::ALL[..2],
            _ if height == width => &Symmetry::ALL,
            _ => &Symmetry::ALL[..4],
        }
    }

    /// The (height, width) of a rectangle's image.
    pub(crate) fn size(self, (height, width): (usize, usize)) -> (usize, usize) {
        if self.0 & 4 == 0 { (height, width) } else { (width, height) }
    }

    /// Where a (row, column) of a rectangle of this (height, width) goes.
    #[inline]
    pub(crate) fn apply(self, cell: (usize, usize), size: (usize, usize)) -> (usize, usize) {
        let column = if self.0 & 1 == 0 { cell.1 } else { size.1 - 1 - cell.1 };
        let row = if self.0 & 2 == 0 { cell.0 } else { size.0 - 1 - cell.0 };
        self.size((row, column))
    }
}
