//! Values as the field writes them.

mod error;
mod literal;
mod order;
mod print;
mod read;
mod shape;
mod uptimal;

pub use error::ReadError;
pub(crate) use order::Order;
pub use print::Notation;
pub(crate) use read::Reader;
