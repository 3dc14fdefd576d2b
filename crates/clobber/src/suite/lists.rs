//! SEGClobber's lists. A line is a row, who moves first, and who wins.

use clobber_values::{Player, Rules};

use super::{Case, Fault, Question, Summand, board, lines};

fn player(letter: &str) -> Option<Player> {
    [("B", Player::Left), ("W", Player::Right)]
        .into_iter()
        .find(|pair| pair.0 == letter)
        .map(|pair| pair.1)
}

/// A line's row, its first player's letter, that player, and the winner.
fn fields(line: &str) -> Option<(&str, &str, Player, Player)> {
    let mut fields = line
        .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|field| !field.is_empty());
    let [row, first, winner, more] =
        [(); 4].map(|()| fields.next().map(|field| field.trim_matches('"')));
    Some((row?, first?, player(first?)?, player(winner?)?)).filter(|_| more.is_none())
}

/// Whether one of a text's first lines is a case.
pub(super) fn is_list(text: &str) -> bool {
    lines(text).filter(|line| !line.trim().is_empty()).take(10).any(|line| fields(line).is_some())
}

pub(super) fn cases(text: &str) -> impl Iterator<Item = Result<Case, Fault>> + '_ {
    let is_list = is_list(text);
    let case = |(line, text): (usize, &str)| {
        let fault = |message: String| Fault { line, message };
        let shape = "expected a row, who moves first and who wins, as in WBW.B B W; or else an MCGS file, which starts with {version 1.7}";
        let (row, letter, first, winner) = fields(text).ok_or_else(|| fault(shape.into()))?;
        let position = board(row, ['B', 'W'], true).map_err(fault)?;
        Ok(Case {
            line,
            label: String::new(),
            command: format!("{letter} {}", if first == winner { "win" } else { "loss" }),
            summands: [Summand::Board { position, rules: Rules::CLOBBER, is_strip: true }].into(),
            question: Question::Wins(first, Some(first == winner)),
        })
    };
    // A file of some other kind gets one fault, and not one for each line.
    (1..).zip(lines(text)).filter(|line| !line.1.trim().is_empty()).map(case).take(if is_list {
        usize::MAX
    } else {
        1
    })
}
