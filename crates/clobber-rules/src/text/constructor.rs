//! CGSuite's way to write a position: `game.grid.Clobber("xox|ox.")`.

use super::{Fault, ParsePositionError, Result, offset_in};

/// CGSuite's variants of Clobber, and the flags that choose them here.
const VARIANTS: [(&str, &str); 4] = [
    ("Kings", "--reach king"),
    ("Rooks", "--reach rook"),
    ("Queens", "--reach queen"),
    ("HotClobber", "--rules cannibal"),
];

struct Call<'a> {
    variant: Option<(&'static str, &'static str)>,
    /// What follows the opening parenthesis.
    arguments: &'a str,
}

fn call(text: &str) -> Option<Call<'_>> {
    let packages = ["game.grid.", "examples."];
    let text = packages.iter().find_map(|package| text.strip_prefix(package)).unwrap_or(text);
    let variant = VARIANTS.into_iter().find(|variant| text.starts_with(variant.0));
    let after = text.strip_prefix(variant.map_or("Clobber", |variant| variant.0))?;
    Some(Call { variant, arguments: after.trim_start().strip_prefix('(')? })
}

/// The text between the quotes, and what follows the closing parenthesis.
fn argument(arguments: &str) -> Option<(&str, &str)> {
    let (inside, after) = arguments.trim_start().strip_prefix('"')?.split_once('"')?;
    Some((inside, after.trim_start().strip_prefix(')')?))
}

/// The length of the constructor with which `text` starts. A faulty one takes all the text.
pub fn constructor_extent(text: &str) -> Option<usize> {
    Some(text.len() - argument(call(text)?.arguments).map_or(0, |(_, after)| after.len()))
}

/// The text inside a constructor, or all of a text that is none.
pub(super) fn unwrapped(text: &str) -> Result<&str> {
    let Some(Call { variant, arguments }) = call(text.trim_start()) else { return Ok(text) };
    match (variant, argument(arguments)) {
        (Some((name, flag)), _) => Err(ParsePositionError::new(0, Fault::Variant { name, flag })),
        (None, Some((inside, after))) if after.trim().is_empty() => Ok(inside),
        (None, _) => Err(ParsePositionError::new(offset_in(text, arguments), Fault::Constructor)),
    }
}
