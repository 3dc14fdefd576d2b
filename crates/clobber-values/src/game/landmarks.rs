//! A fixed set of small games that every form is compared with once.
//!
//! Any games would give the same answers; these were picked for settling many comparisons.

/// A set of landmarks. Bit `i` is entry `i` of the list, and bit `i + 64` is its negative.
pub(super) type Landmarks = u128;

/// From this many ups, and from this nimber, on, no landmark tells one from the next.
pub(super) const HORIZON: u32 = 16;

/// Each landmark's Left and Right options: earlier entries, counted from 1, or their negatives.
/// All are all-small, so every positive number exceeds them all.
#[rustfmt::skip]
const LIST: &[(&[i8], &[i8])] = &[
    (&[], &[]), // 0
    (&[1], &[1]), // *
    (&[1], &[2]), // ^
    (&[1, 2], &[1]), // ^*
    (&[1], &[3]), // ^^*
    (&[1], &[4]), // ^^
    (&[1], &[6]), // ^3*
    (&[1], &[5]), // ^3
    (&[1], &[8]), // ^4*
    (&[1], &[7]), // ^4
    (&[1, 2], &[1, 2]), // *2
    (&[1], &[11]), // ^*3
    (&[3], &[2]), // ^[2]
    (&[1, 4], &[1]), // ^[2]*
    (&[1], &[-4]), // ^<2>
    (&[1, 2], &[-3]), // ^<2>*
];

/// For each landmark, the negatives of its Left options.
const BLOCKERS: [Landmarks; 128] = {
    const fn set(options: &[i8], negate: bool) -> Landmarks {
        let [first, rest @ ..] = options else { return 0 };
        let half = if (*first < 0) != negate { 64 } else { 0 };
        1 << (first.unsigned_abs() - 1 + half) | set(rest, negate)
    }
    let mut blockers = [0; 128];
    let mut index = 0;
    while index < LIST.len() {
        blockers[index] = set(LIST[index].0, true);
        blockers[index + 64] = set(LIST[index].1, false);
        index += 1;
    }
    blockers
};

/// Every landmark.
pub(super) const ALL: Landmarks = {
    let half = u64::MAX as Landmarks >> (64 - LIST.len());
    half << 64 | half
};

/// The negatives of some landmarks.
#[inline(always)]
pub(super) fn negatives(landmarks: Landmarks) -> Landmarks {
    landmarks.rotate_left(64)
}

/// How many multiples of up are among `landmarks`, times ten, plus how many with a star. The
/// list starts with those from 0 to 4.
#[inline(always)]
pub(super) fn standing(landmarks: Landmarks) -> usize {
    const PLAIN: Landmarks = 0b10_1010_0101 | 0b10_1010_0100 << 64;
    const STARRED: Landmarks = 0b01_0101_1010 | 0b01_0101_1000 << 64;
    (10 * (landmarks & PLAIN).count_ones() + (landmarks & STARRED).count_ones()) as usize
}

/// The landmarks at or below G and -G, from those at or below some Left option of each.
///
/// A landmark is at most G unless a Right option of G is at most it, or one of its own Left
/// options is at least G. Options come earlier in the list, so one pass settles all.
pub(super) fn below(below_options: [Landmarks; 2]) -> [Landmarks; 2] {
    let mut below = [ALL & !negatives(below_options[1]), ALL & !negatives(below_options[0])];
    for index in 0..LIST.len() {
        for landmark in [index, index + 64] {
            let blocked = [1, 0].map(|side| BLOCKERS[landmark] & below[side] != 0);
            below[0] &= !(Landmarks::from(blocked[0]) << landmark);
            below[1] &= !(Landmarks::from(blocked[1]) << landmark);
        }
    }
    below
}

/// As [`below`], for `ups` ups plus a nimber.
pub(super) fn below_infinitesimal(ups: u32, nimber: u32) -> [Landmarks; 2] {
    let zero = below([0, 0]);
    match (ups, nimber) {
        (0, _) => {
            let options = (0..nimber).fold(0, |options, _| options | below([options; 2])[0]);
            below([options; 2])
        }
        (1, 1) => below([zero[0] | below_infinitesimal(0, 1)[0], zero[1]]),
        _ => below([zero[0], below_infinitesimal(ups - 1, nimber ^ 1)[1]]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_come_first_and_every_landmark_is_all_small() {
        for (index, (left, right)) in LIST.iter().enumerate() {
            assert_eq!(left.is_empty(), right.is_empty());
            let mut options = left.iter().chain(*right);
            assert!(options.all(|option| (1..=index).contains(&option.unsigned_abs().into())));
        }
    }

    #[test]
    fn nothing_changes_past_the_horizon() {
        for near in 0..HORIZON + 4 {
            for far in HORIZON..HORIZON + 4 {
                assert_eq!(below_infinitesimal(far, near), [ALL, 0]);
                assert_eq!(below_infinitesimal(near, far), below_infinitesimal(near, HORIZON));
            }
        }
    }
}
