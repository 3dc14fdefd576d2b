//! Cutting an MCGS file into items. Line breaks mean nothing, even inside one.

use super::{Fault, brief};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Title,
    Game,
    Commands,
    Comment,
}

/// An item's kind, its first line, and its text without brackets.
pub(super) type Item<'a> = (Kind, usize, &'a str);

pub(super) struct Items<'a> {
    rest: &'a str,
    line: usize,
}

/// The line breaks in a text that does not end between a carriage return and a line feed.
pub(super) fn breaks(text: &str) -> usize {
    text.matches('\n').count() + text.matches('\r').count() - text.matches("\r\n").count()
}

impl<'a> Items<'a> {
    pub(super) fn new(text: &'a str) -> Items<'a> {
        Items { rest: text, line: 1 }
    }

    fn skip(&mut self, bytes: usize) {
        self.line += breaks(&self.rest[..bytes]);
        self.rest = &self.rest[bytes..];
    }

    /// The kind of the next item, the length of its brackets, and where the closing one starts.
    fn extent(&self) -> Result<(Kind, usize, usize), String> {
        let text = self.rest;
        if let Some(inside) = text.strip_prefix("/*") {
            let is_end = |&(at, _): &(usize, &str)| {
                inside[at + 2..].chars().next().is_none_or(char::is_whitespace)
            };
            let end = inside
                .match_indices("*/")
                .find(is_end)
                .ok_or("this comment has no */ with white space after it")?;
            return Ok((Kind::Comment, 2, end.0 + 2));
        }
        for (open, close, kind) in
            [('[', ']', Kind::Title), ('(', ')', Kind::Game), ('{', '}', Kind::Commands)]
        {
            if let Some(inside) = text.strip_prefix(open) {
                let end =
                    inside.find([open, close]).filter(|&end| inside[end..].starts_with(close));
                return end
                    .map(|end| (kind, 1, end + 1))
                    .ok_or_else(|| format!("this {open} has no {close}"));
            }
        }
        match text.find(|c: char| c.is_whitespace() || "[](){}".contains(c)).unwrap_or(text.len()) {
            0 => Err(format!("{} closes nothing", brief(&text[..1]))),
            end => Ok((Kind::Game, 0, end)),
        }
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Result<Item<'a>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skip(self.rest.len() - self.rest.trim_start().len());
        let (text, line) = (Some(self.rest).filter(|rest| !rest.is_empty())?, self.line);
        let extent = self.extent();
        self.skip(extent.as_ref().map_or(text.len(), |&(_, bracket, end)| end + bracket));
        Some(
            extent
                .map(|(kind, bracket, end)| (kind, line, &text[bracket..end]))
                .map_err(|message| Fault { line, message }),
        )
    }
}
