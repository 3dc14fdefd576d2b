//! The standing of a match.

use std::time::Duration;

use super::Played;

/// The normal distribution has 95% within so many deviations.
const DEVIATIONS: f64 = 1.96;

/// Each pair of figures has the first contestant's first.
#[derive(Clone, Debug, Default)]
pub struct Score {
    pub wins: [u64; 2],
    /// Games lost by a fault.
    pub forfeits: [u64; 2],
    pub proven_wins_lost: [u64; 2],
    pub longest: [Duration; 2],
    proved_ahead: [Vec<usize>; 2],
}

impl Score {
    pub fn add(&mut self, played: &Played) {
        let loser = 1 - played.winner;
        self.wins[played.winner] += 1;
        self.forfeits[loser] += u64::from(played.fault.is_some());
        self.proven_wins_lost[loser] += u64::from(played.lost_a_proven_win);
        for who in 0..2 {
            self.longest[who] = self.longest[who].max(played.longest[who]);
            self.proved_ahead[who].push(played.proved_ahead[who].unwrap_or(0));
        }
    }

    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1]
    }

    /// The first contestant's share of the games, and the ends of Wilson's 95% interval.
    pub fn share(&self) -> Option<[f64; 3]> {
        let (games, square) = (self.games() as f64, DEVIATIONS * DEVIATIONS);
        let [wins, losses] = self.wins.map(|count| count as f64);
        let spread = DEVIATIONS * (wins * losses / games + square / 4.0).sqrt();
        let low = |wins: f64| {
            if wins == 0.0 { 0.0 } else { (wins + square / 2.0 - spread) / (games + square) }
        };
        (games > 0.0).then(|| [wins / games, low(wins), 1.0 - low(losses)])
    }

    /// The same as differences in Elo. A share of 0 or 1 gives an infinite one.
    pub fn elo(&self) -> Option<[f64; 3]> {
        self.share().map(|shares| shares.map(|share| 400.0 * (share / (1.0 - share)).log10()))
    }

    /// In the median game, how many moves before the end each contestant had a proof.
    pub fn median_proved_ahead(&self) -> [usize; 2] {
        self.proved_ahead.clone().map(|mut all| {
            all.sort_unstable();
            all.get(all.len().saturating_sub(1) / 2).copied().unwrap_or(0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Score;

    #[test]
    fn the_interval_is_wilsons() {
        let score = |wins| Score { wins, ..Score::default() };
        // From Newcombe's comparison of intervals for one proportion, 1998.
        for (wins, expected) in [([81, 182], [0.2553, 0.3662]), ([0, 20], [0.0, 0.1611])] {
            let [_, low, high] = score(wins).share().unwrap();
            assert!((low - expected[0]).abs() < 1e-4 && (high - expected[1]).abs() < 1e-4);
        }
        assert_eq!(score([3, 1]).elo().unwrap()[0].round(), 191.0);
        assert_eq!(score([3, 0]).elo().unwrap()[2], f64::INFINITY);
        assert_eq!(score([0, 0]).share(), None);
    }
}
