//! The variants, each as a `SearchSpace`.

mod bounding;
mod canonical;
mod cuts;
mod impartial;
mod margin;
pub(crate) mod misere;
mod partisan;
mod reduce;
mod reuse;
mod scored;
mod strips;
mod summand;
mod towers;

pub(crate) use canonical::{Canonicalizer, Node, Unkeyed};
pub(crate) use impartial::Impartial;
pub(crate) use margin::MarginRules;
pub(crate) use misere::Misere;
pub(crate) use partisan::Partisan;
pub(crate) use reduce::{Halves, Reduce, Reduced};
pub(crate) use scored::{Scored, Scoring, Squares};
pub(crate) use strips::{Row, Strips};
pub(crate) use towers::{Stacks, TowerRules};
