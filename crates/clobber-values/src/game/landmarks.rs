//! A fixed set of small games that every form is compared with once.
//!
//! Any games would give the same answers; after the multiples of up, these were picked one by one
//! for settling the most comparisons that valuing and solving checkerboards had left open.

/// A set of landmarks. Bit `i` is entry `i` of the list, and bit `i + 32` is its negative.
pub(super) type Landmarks = u64;

/// From this many ups, and from this nimber, on, no landmark tells one from the next.
pub(super) const HORIZON: u32 = 16;

/// Each landmark's Left and Right options: earlier entries, counted from 1, or their negatives.
/// All are all-small, so every positive number exceeds them all.
#[rustfmt::skip]
const LIST: [(&[i8], &[i8]); 32] = [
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
    (&[1, 2], &[1, -4]), // {0,*|0,v*}
    (&[1, 2], &[2, -3]), // {0,*|*,v}
    (&[2, -3], &[-5]), // {*,v|vv*}
    (&[1, -4], &[-6]), // {0,v*|vv}
    (&[1, -4], &[-5]), // {0,v*|vv*}
    (&[2, 3], &[-3, -4]), // {*,^|v,v*}
    (&[2, -3], &[-6]), // {*,v|vv}
    (&[1, 4], &[1, -4]), // +-{0,^*}
    (&[1, -4, 18], &[-6, -4]), // {0,v*,+-{0,^*}|vv,v*}
    (&[-6, -4, 19], &[-7, -6]), // {vv,v*,{0,v*,+-{0,^*}|vv,v*}|v3*,vv}
    (&[-3], &[-5]), // {v|vv*}
    (&[1], &[2, 3]), // {0|*,^}
    (&[1], &[4, 18]), // {0|^*,+-{0,^*}}
    (&[2, 3], &[2, -3]), // +-{*,^}
    (&[2, -3, 24], &[-5, -3]), // {*,v,+-{*,^}|vv*,v}
    (&[1], &[-5]), // {0|vv*}
    (&[1], &[3, 24]), // {0|^,+-{*,^}}
    (&[1], &[-8]), // {0|v3}
    (&[1, 2], &[1, 4]), // {0,*|0,^*}
    (&[1, 4], &[-3, -4]), // {0,^*|v,v*}
    (&[-5, -3, 25], &[-8, -5]), // {vv*,v,{*,v,+-{*,^}|vv*,v}|v3,vv*}
    (&[1], &[29]), // {0||0,*|0,^*}
];

/// For each landmark, those that have its negative as a Left option.
const BLOCKED: [Landmarks; 64] = {
    let (mut blocked, mut index) = ([0; 64], 0);
    while index < 64 {
        let (left, right) = LIST[index % 32];
        let (mut options, negate) = if index < 32 { (left, true) } else { (right, false) };
        while let [option, rest @ ..] = options {
            let half = if (*option < 0) != negate { 32 } else { 0 };
            blocked[option.unsigned_abs() as usize - 1 + half] |= 1 << index;
            options = rest;
        }
        index += 1;
    }
    blocked
};

/// Every landmark.
pub(super) const ALL: Landmarks = !0;

/// The negatives of some landmarks.
#[inline(always)]
pub(super) fn negatives(landmarks: Landmarks) -> Landmarks {
    landmarks.rotate_left(32)
}

/// How many multiples of up are among `landmarks`, times ten, plus how many with a star. The
/// list starts with those from 0 to 4.
#[inline(always)]
pub(super) fn ups_below(landmarks: Landmarks) -> usize {
    const PLAIN: Landmarks = 0b10_1010_0101 | 0b10_1010_0100 << 32;
    const STARRED: Landmarks = 0b01_0101_1010 | 0b01_0101_1000 << 32;
    (10 * (landmarks & PLAIN).count_ones() + (landmarks & STARRED).count_ones()) as usize
}

/// The landmarks at or below G and -G, from those at or below some Left option of each.
///
/// A landmark is at most G unless a Right option of G is at most it, or one of its own Left
/// options is at least G. Options come earlier in the list, so one pass settles all.
pub(super) fn below(below_options: [Landmarks; 2]) -> [Landmarks; 2] {
    let mut below = [!negatives(below_options[1]), !negatives(below_options[0])];
    for index in (0..LIST.len()).filter(|&index| BLOCKED[index] | BLOCKED[index + 32] != 0) {
        for landmark in [index, index + 32] {
            for side in 0..2 {
                below[side ^ 1] &=
                    !(BLOCKED[landmark] & (below[side] >> landmark & 1).wrapping_neg());
            }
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
