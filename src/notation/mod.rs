//! Tags and rolls, parsed with nom. Syntax only: names stay text, and nothing here judges a move.

mod roll;

pub(crate) use roll::{Against, Range, Roll, Roller, Throw};
