//! A roll as a line states it.

/// A line in one of a grammar's dice wordings.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Roll {
    pub roller: Roller,
    pub throw: Throw,
    pub against: Option<Against>,
    /// The player's own words for what the roll was for. It holds no tags.
    pub reason: Option<String>,
}

/// Whose roll a line says it is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Roller {
    /// Whoever spoke the line.
    Speaker,
    Named {
        name: String,
        username: Option<String>,
    },
    /// The log's owner.
    Owner,
}

/// The other half of a line in which one fighter rolls against another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Against {
    pub name: String,
    pub throw: Throw,
}

/// One die. Numbers too big to hold are clamped, so they come out as faces that the die lacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Throw {
    pub face: i32,
    /// The die, where the line states one.
    pub range: Option<Range>,
    /// The bonus, where the line shows one or shows a total beside the face.
    pub bonus: Option<i32>,
    /// False when the line's own numbers contradict each other.
    pub adds_up: bool,
}

impl Throw {
    /// A face with nothing else stated.
    pub(crate) fn bare(face: i32) -> Self {
        Self { face, range: None, bonus: None, adds_up: true }
    }
}

/// The lowest and highest result of a die. Several dice added together, `2d6`, are `2..=12` with `dice` 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Range {
    pub low: i32,
    pub high: i32,
    pub dice: u16,
}
