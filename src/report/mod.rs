//! Fights as text, JSON, Markdown and HTML. Nothing here applies a rule.

pub(crate) mod json;
pub(crate) mod live;

pub(crate) mod reading;
pub(crate) mod text;

pub(crate) mod words;
