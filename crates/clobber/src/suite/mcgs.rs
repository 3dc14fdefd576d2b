//! MCGS's `.test` files: titles, games, comments, and blocks of commands.

use std::sync::Arc;

use clobber_values::{Player, Position, Rules};

use super::items::{Items, Kind, breaks};
use super::{Case, Fault, Question, Summand, brief};

/// The most games in one sum, and the most commands in one block.
const MAX_SUMMANDS: usize = 10_000;
const MAX_COMMANDS: usize = 1000;

/// A label is cut to this many characters.
const MAX_LABEL: usize = 200;

/// The cases of a file. A fault ends it, since what follows could belong to the faulty sum.
pub(super) struct Cases<'a> {
    /// `None` after a fault.
    items: Option<Items<'a>>,
    needs_version: bool,
    title: Option<String>,
    summands: Vec<Summand>,
    /// The line of the first of those.
    first_line: usize,
    /// Each comment since the last block, and the one command that it labels, if only one.
    labels: Vec<(Option<usize>, &'a str)>,
    ready: std::vec::IntoIter<Case>,
}

impl<'a> Cases<'a> {
    pub(super) fn new(text: &'a str, needs_version: bool) -> Cases<'a> {
        let (summands, labels, ready) = Default::default();
        Cases {
            items: Some(Items::new(text)),
            needs_version,
            title: None,
            summands,
            first_line: 0,
            labels,
            ready,
        }
    }

    fn take(&mut self, kind: Kind, line: usize, text: &'a str) -> Result<(), Fault> {
        let fault = |message: String| Fault { line, message };
        match kind {
            Kind::Commands if text.split_whitespace().next() == Some("version") => {
                self.needs_version = false
            }
            _ if self.needs_version => {
                return Err(fault(
                    "an MCGS file starts with its version, as in {version 1.7}".into(),
                ));
            }
            Kind::Commands => self.ready = self.block(line, text)?.into_iter(),
            Kind::Title => {
                let words: Vec<&str> = text.split_whitespace().collect();
                self.title = Some(words.join(" ").to_ascii_lowercase());
            }
            Kind::Game if self.summands.len() == MAX_SUMMANDS => {
                return Err(fault(format!("a sum has at most {MAX_SUMMANDS} games")));
            }
            Kind::Game => {
                let title = self.title.as_deref().ok_or_else(|| {
                    fault(format!("{} needs a title before it, such as [clobber]", brief(text)))
                })?;
                self.first_line = if self.summands.is_empty() { line } else { self.first_line };
                self.summands.push(summand(title, text.trim()).map_err(fault)?);
            }
            Kind::Comment if text.starts_with('_') || self.labels.len() == MAX_COMMANDS => {}
            Kind::Comment => {
                let numbered =
                    text.strip_prefix('#').and_then(|rest| rest.split_once(char::is_whitespace));
                let numbered =
                    numbered.and_then(|(index, label)| Some((Some(index.parse().ok()?), label)));
                self.labels.push(numbered.unwrap_or((None, text)));
            }
        }
        Ok(())
    }

    /// Each command is one case, on the sum of the games since the last block.
    fn block(&mut self, mut line: usize, text: &str) -> Result<Vec<Case>, Fault> {
        let (summands, labels): (Arc<[Summand]>, _) =
            (std::mem::take(&mut self.summands).into(), std::mem::take(&mut self.labels));
        let (mut cases, mut depth) = (Vec::new(), 0);
        let is_comma = |symbol: char| {
            depth += i64::from(symbol == '(') - i64::from(symbol == ')');
            symbol == ',' && depth == 0
        };
        for (index, command) in text.split(is_comma).enumerate().filter(|_| !text.trim().is_empty())
        {
            let start = line + breaks(&command[..command.len() - command.trim_start().len()]);
            line += breaks(command);
            let words: Vec<&str> = command.split_whitespace().collect();
            let question = if index < MAX_COMMANDS {
                question(&words, &summands)
            } else {
                Err(format!("a block has at most {MAX_COMMANDS} commands"))
            };
            let label = labels
                .iter()
                .filter(|label| label.0.is_none_or(|only| only == index))
                .flat_map(|label| label.1.split_whitespace());
            let label: String =
                label.flat_map(|word| word.chars().chain([' '])).take(MAX_LABEL).collect();
            cases.push(Case {
                line: start,
                label: label.trim_end().into(),
                command: words.join(" "),
                summands: Arc::clone(&summands),
                question: question.map_err(|message| Fault { line: start, message })?,
            });
        }
        Ok(cases)
    }
}

impl Iterator for Cases<'_> {
    type Item = Result<Case, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() == 0 {
            let taken = match self.items.as_mut()?.next() {
                Some(item) => item.and_then(|(kind, line, text)| self.take(kind, line, text)),
                None if self.summands.is_empty() => return None,
                None => Err(Fault {
                    line: self.first_line,
                    message: "no commands follow this game, so the file may be cut short".into(),
                }),
            };
            if let Err(fault) = taken {
                self.items = None;
                return Some(Err(fault));
            }
        }
        self.ready.next().map(Ok)
    }
}

fn summand(title: &str, text: &str) -> Result<Summand, String> {
    let (name, is_impartial) =
        title.strip_prefix("impartial ").map_or((title, false), |name| (name, true));
    let stones = |rules: Rules, is_strip: bool| {
        let rules = if is_impartial { rules.impartial() } else { rules };
        Ok(Summand::Board {
            position: board(if text.is_empty() { "." } else { text }, is_strip)?,
            rules,
            is_strip,
        })
    };
    let value = match (name, is_impartial) {
        ("clobber", _) => return stones(Rules::CLOBBER, false),
        ("clobber_1xn", _) => return stones(Rules::CLOBBER, true),
        ("cannibal_clobber", _) => return stones(Rules::CANNIBAL, false),
        ("nimber", _) => text.parse::<u32>().ok().map(|heap| format!("*{heap}")),
        ("integer_game", false) => text.parse::<i32>().ok().map(|n| n.to_string()),
        ("dyadic_rational", false) => numbers(text)
            .and_then(|numbers| <[_; 1]>::try_from(numbers).ok())
            .map(|[number]| number),
        ("switch_game", false) => numbers(text)
            .and_then(|numbers| <[_; 2]>::try_from(numbers).ok())
            .map(|[left, right]| format!("{{{left}|{right}}}")),
        ("up_star", false) => {
            let ups = text.replacen('*', " ", 1);
            let ups = match ups.trim_matches(|c: char| c.is_whitespace() || c == ',') {
                "" if text.contains('*') => Some(0),
                ups => ups.parse::<i32>().ok(),
            };
            ups.map(|ups| format!("{ups} * ^ + *{}", u8::from(text.contains('*'))))
        }
        _ => return Ok(Summand::Other(title.into())),
    };
    value
        .map(|text| Summand::Value { text, is_nimber: name == "nimber" })
        .ok_or_else(|| format!("{} is no {name}", brief(text)))
}

fn board(text: &str, is_strip: bool) -> Result<Position, String> {
    match text.chars().find(|&c| !"XO.".contains(c) && (is_strip || c != '|')) {
        Some(other) => Err(format!("{} has {other:?}, but a cell is X, O or a dot", brief(text))),
        None => text.parse().map_err(|error| format!("{}: {error}", brief(text))),
    }
}

/// Integers or dyadic fractions, between spaces or commas.
fn numbers(text: &str) -> Option<Vec<String>> {
    let joined = text.split('/').map(str::trim).collect::<Vec<_>>().join("/");
    let number = |word: &str| {
        let (numerator, denominator) = word.split_once('/').unwrap_or((word, "1"));
        let denominator =
            denominator.parse::<u32>().ok().filter(|denominator| denominator.is_power_of_two())?;
        Some(format!("{}/{denominator}", numerator.parse::<i32>().ok()?))
    };
    joined
        .split(|c: char| c.is_whitespace() || c == ',')
        .filter(|word| !word.is_empty())
        .map(number)
        .collect()
}

fn question(words: &[&str], summands: &[Summand]) -> Result<Question, String> {
    let player = |letter: &str| if letter == "B" { Player::Left } else { Player::Right };
    let question = match *words {
        [letter @ ("B" | "W")] => Question::Wins(player(letter), None),
        [letter @ ("B" | "W"), result @ ("win" | "loss")] => {
            Question::Wins(player(letter), Some(result == "win"))
        }
        ["N"] => Question::NimValue(None),
        ["N", heap] => Question::NimValue(Some(
            heap.parse().map_err(|_| format!("{} is no nim value", brief(heap)))?,
        )),
        ["winning", "moves", letter @ ("B" | "W" | "N"), ref moves @ ..] => {
            let names = moves.iter().filter(|_| moves != ["None"]).map(|&name| name.into());
            Question::WinningMoves(
                letter.chars().next().unwrap_or('N'),
                (!moves.is_empty()).then(|| names.collect()),
            )
        }
        ["thermograph", ..] => Question::Thermograph,
        _ => {
            return Err(format!(
                "{} is no command, such as B win, N 3 or winning moves W",
                brief(&words.join(" "))
            ));
        }
    };
    let is_partisan = |summand: &Summand| match summand {
        Summand::Board { rules, .. } => !rules.is_impartial(),
        Summand::Value { is_nimber, .. } => !is_nimber,
        Summand::Other(_) => false,
    };
    if matches!(question, Question::NimValue(_) | Question::WinningMoves('N', _))
        && summands.iter().any(is_partisan)
    {
        return Err("N needs every game of the sum to be impartial".into());
    }
    Ok(question)
}
