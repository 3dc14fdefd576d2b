//! Values as the field writes them.

mod answer;
mod braces;
mod calculator;
mod error;
mod expression;
mod functions;
mod literal;
mod order;
mod print;
mod read;
mod shape;
mod stones;
mod uptimal;

pub use answer::Answer;
pub use calculator::{Calculator, spell_out};
pub use error::{ReadError, invalid_text};
pub(crate) use order::Order;
pub use print::Notation;
pub(crate) use read::{Host, MAX_PARENTHESES, Reader};
