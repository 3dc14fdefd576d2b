//! The value network, an NNUE that estimates who wins.
//!
//! Its accumulator is the sum of one row of integers for each feature of a position. That goes
//! through a ReLU, and then both through one hidden layer and straight on. The result is the
//! logarithm of the odds that the mover wins.

use super::features::FEATURES;

/// The weights in a row.
pub(crate) const WIDTH: usize = 64;

/// The units of the hidden layer.
pub(crate) const HIDDEN: usize = 16;

/// A row's integers are its weights times this.
pub(crate) const SCALE: f32 = 512.0;

/// A row of weights, or a sum of rows.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [i16; WIDTH]);

impl Row {
    pub(crate) const ZERO: Row = Row([0; WIDTH]);

    /// Adds or takes away. On a huge board a sum may wrap, which spoils only an estimate.
    #[inline(always)]
    pub(crate) fn change(&mut self, other: &Row, adds: bool) {
        for at in 0..WIDTH {
            let (own, other) = (self.0[at], other.0[at]);
            self.0[at] = if adds { own.wrapping_add(other) } else { own.wrapping_sub(other) };
        }
    }

    #[inline(always)]
    fn dot(&self, other: &Row) -> i32 {
        let mut sum = 0i32;
        for at in 0..WIDTH {
            sum = sum.wrapping_add(i32::from(self.0[at]) * i32::from(other.0[at]));
        }
        sum
    }
}

/// The integers of the later layers are their weights times this.
const LATER_SCALE: f32 = 1024.0;

/// The layers after the sum, as they are trained and stored.
#[derive(Clone, Debug)]
pub(crate) struct Head {
    pub(crate) hidden: [[f32; HIDDEN]; WIDTH],
    pub(crate) straight: [f32; WIDTH],
    pub(crate) biases: [f32; HIDDEN],
    pub(crate) last: [f32; HIDDEN],
}

impl Head {
    pub(crate) const ZERO: Head = Head {
        hidden: [[0.0; HIDDEN]; WIDTH],
        straight: [0.0; WIDTH],
        biases: [0.0; HIDDEN],
        last: [0.0; HIDDEN],
    };

    /// The weights, in the order of the file.
    pub(crate) fn parts(&mut self) -> [&mut [f32]; 4] {
        [self.hidden.as_flattened_mut(), &mut self.straight, &mut self.biases, &mut self.last]
    }
}

/// Reads the rows as 16-bit integers, then the head as 32-bit floats, all little-endian.
pub(crate) fn read(bytes: &[u8]) -> Option<(Box<[Row]>, Head)> {
    let (rows, rest) = bytes.split_at_checked(FEATURES * WIDTH * 2)?;
    let row = |bytes: &[[u8; 2]; WIDTH]| Row(bytes.map(i16::from_le_bytes));
    let rows = rows.as_chunks().0.as_chunks().0.iter().map(row).collect();
    let (mut head, mut floats) = (Head::ZERO, rest.as_chunks().0.iter());
    for weight in head.parts().into_iter().flatten() {
        *weight = f32::from_le_bytes(*floats.next()?);
    }
    floats.next().is_none().then_some((rows, head))
}

/// All in integers, whose sums the compiler may take in any order and so many at a time.
#[derive(Clone, Debug)]
pub(crate) struct ValueNetwork {
    /// One for each feature.
    pub(crate) rows: Box<[Row]>,
    /// For each hidden unit, its row, its bias and its weight in the result.
    units: Box<[(Row, i32, i32)]>,
    straight: Row,
}

impl ValueNetwork {
    /// The weights that the `self-play` example made.
    pub(crate) fn shipped() -> ValueNetwork {
        ValueNetwork::from_bytes(include_bytes!("../../weights/clobber.bin"))
            .expect("the shipped weights fit the features")
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<ValueNetwork> {
        let (rows, head) = read(bytes)?;
        let whole = |weight: f32| (weight * LATER_SCALE).round();
        let row = |weights: [f32; WIDTH]| Row(weights.map(|weight| whole(weight) as i16));
        let unit = |at: usize| {
            let (bias, last) = (whole(SCALE * head.biases[at]), whole(head.last[at]));
            (row(head.hidden.map(|weights| weights[at])), bias as i32, last as i32)
        };
        Some(ValueNetwork {
            rows,
            units: (0..HIDDEN).map(unit).collect(),
            straight: row(head.straight),
        })
    }

    /// The logarithm of the odds that the mover wins.
    #[inline(always)]
    pub(crate) fn odds(&self, sum: &Row) -> f32 {
        let mut inputs = Row::ZERO;
        for at in 0..WIDTH {
            inputs.0[at] = sum.0[at].max(0);
        }
        // A compiler that knows the inputs not to be negative picks slower instructions.
        let inputs = *std::hint::black_box(&inputs);
        let mut total = inputs.dot(&self.straight);
        for (row, bias, last) in &self.units {
            let unit = inputs.dot(row).wrapping_add(*bias).max(0) as u32 / LATER_SCALE as u32;
            total = total.wrapping_add(last.wrapping_mul(unit as i32));
        }
        total as f32 / (SCALE * LATER_SCALE)
    }
}
