//! Looking for any of a few fixed phrases.

use memchr::memmem::Finder;

#[derive(Debug, Clone)]
pub(super) struct Phrases(Vec<Finder<'static>>);

impl Phrases {
    pub fn new<'a>(phrases: impl IntoIterator<Item = &'a str>) -> Self {
        Self(phrases.into_iter().map(|phrase| Finder::new(phrase).into_owned()).collect())
    }

    #[inline]
    pub fn are_in(&self, text: &str) -> bool {
        self.0.iter().any(|phrase| phrase.find(text.as_bytes()).is_some())
    }
}
