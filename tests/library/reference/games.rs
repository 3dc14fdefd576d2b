//! Games as trees, never simplified.

use std::collections::HashMap;

use clobber_values::{Player, Store, Value};

use super::{Board, Rules};

/// A game is an index into a list of its Left and Right options.
#[derive(Default)]
pub(crate) struct Games {
    options: Vec<[Vec<usize>; 2]>,
    indices: HashMap<[Vec<usize>; 2], usize>,
    order: HashMap<(usize, usize), bool>,
    sums: HashMap<(usize, usize), usize>,
    boards: HashMap<Vec<i32>, usize>,
    values: HashMap<Value, usize>,
}

impl Games {
    pub(crate) fn make(&mut self, mut sides: [Vec<usize>; 2]) -> usize {
        for side in &mut sides {
            side.sort_unstable();
            side.dedup();
        }
        *self.indices.entry(sides.clone()).or_insert_with(|| {
            self.options.push(sides);
            self.options.len() - 1
        })
    }

    pub(crate) fn at_most(&mut self, g: usize, h: usize) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let (lefts, rights) = (self.options[g][0].clone(), self.options[h][1].clone());
        let holds = !lefts.iter().any(|&left| self.at_most(h, left))
            && !rights.iter().any(|&right| self.at_most(right, g));
        self.order.insert((g, h), holds);
        holds
    }

    pub(crate) fn equal(&mut self, g: usize, h: usize) -> bool {
        self.at_most(g, h) && self.at_most(h, g)
    }

    pub(crate) fn add(&mut self, g: usize, h: usize) -> usize {
        if let Some(&known) = self.sums.get(&(g, h)) {
            return known;
        }
        let sides = [0, 1].map(|side| {
            let in_g = self.options[g][side].iter().map(|&option| (option, h));
            let pairs: Vec<_> =
                in_g.chain(self.options[h][side].iter().map(|&option| (g, option))).collect();
            pairs.into_iter().map(|(a, b)| self.add(a, b)).collect()
        });
        let sum = self.make(sides);
        self.sums.insert((g, h), sum);
        sum
    }

    pub(crate) fn options(&self, game: usize, player: Player) -> Vec<usize> {
        self.options[game][usize::from(player == Player::Right)].clone()
    }

    pub(crate) fn nimber(&mut self, n: usize) -> usize {
        let smaller: Vec<usize> = (0..n).map(|smaller| self.nimber(smaller)).collect();
        self.make([smaller.clone(), smaller])
    }

    /// `game` plus so many ups, or downs.
    pub(crate) fn plus_ups(&mut self, game: usize, count: i32) -> usize {
        let (zero, star) = (self.nimber(0), self.nimber(1));
        let unit =
            self.make(if count < 0 { [vec![star], vec![zero]] } else { [vec![zero], vec![star]] });
        (0..count.abs()).fold(game, |sum, _| self.add(sum, unit))
    }

    /// Whether the atomic weight of `g` is at least that of `h`, for all-small games with no nimber
    /// beyond *7. It uses no calculus of weights, but their meaning: `g`, up and a remote star
    /// together are at least `h`.
    pub(crate) fn weighs_at_least(&mut self, g: usize, h: usize) -> bool {
        let (ahead, remote) = (self.plus_ups(g, 1), self.nimber(8));
        let beside_the_star = self.add(h, remote);
        self.at_most(beside_the_star, ahead)
    }

    /// Whether no option is dominated or reversible, here or further down.
    pub(crate) fn is_canonical(&mut self, game: usize) -> bool {
        let (mut waiting, mut seen) = (vec![game], std::collections::HashSet::new());
        while let Some(g) = waiting.pop() {
            for (side, options) in self.options[g].clone().into_iter().enumerate() {
                for &option in &options {
                    let replies = self.options[option][1 - side].clone();
                    let mut no_better =
                        |a, b| if side == 0 { self.at_most(a, b) } else { self.at_most(b, a) };
                    if options.iter().any(|&rival| rival != option && no_better(option, rival))
                        || replies.iter().any(|&reply| no_better(reply, g))
                    {
                        return false;
                    }
                    waiting.extend(seen.insert(option).then_some(option));
                }
            }
        }
        true
    }

    /// Lets [`of_board`](Self::of_board) take another board.
    pub(crate) fn forget_boards(&mut self) {
        self.boards.clear();
    }

    /// The whole game tree. Use one board and one set of rules with each `Games`.
    pub(crate) fn of_board(&mut self, board: &Board, rules: Rules, cells: &[i32]) -> usize {
        if let Some(&known) = self.boards.get(cells) {
            return known;
        }
        let sides = [1, -1].map(|player| {
            let moves = board.moves(cells, player, rules);
            moves.iter().map(|(_, after)| self.of_board(board, rules, after)).collect()
        });
        let game = self.make(sides);
        self.boards.insert(cells.to_vec(), game);
        game
    }

    /// The tree of one of the library's values.
    pub(crate) fn of_value(&mut self, store: &mut Store, value: Value) -> usize {
        if let Some(&known) = self.values.get(&value) {
            return known;
        }
        let sides = Player::BOTH.map(|player| {
            let options = store.options(value, player).unwrap();
            options.into_iter().map(|option| self.of_value(store, option)).collect()
        });
        let game = self.make(sides);
        self.values.insert(value, game);
        game
    }
}
