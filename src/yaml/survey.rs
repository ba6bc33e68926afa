//! One walk over a document for what `serde_yaml` lets through: repeated keys and runaway aliases.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::hint;
use crate::limits::YAML_EXPANDED_BYTES;

/// What a value costs beyond its text, roughly its size in memory.
const VALUE_BYTES: usize = 16;

pub(super) fn check(text: &str) -> Result<(), serde_yaml::Error> {
    Walk { budget: &Cell::new(YAML_EXPANDED_BYTES), siblings: None }
        .deserialize(serde_yaml::Deserializer::from_str(text))
}

/// An upper bound on how deep brackets nest, which the parser takes quadratic time over.
pub(super) fn brackets_left_open(text: &str) -> usize {
    let surely_closed = |after: &str| {
        after.split_once([']', '}']).is_some_and(|(inside, _)| !inside.contains(['"', '\'', '#', '!']))
    };
    text.split(['[', '{']).skip(1).filter(|after| !surely_closed(after)).count()
}

struct Walk<'a> {
    budget: &'a Cell<usize>,
    /// The keys so far in the same map, when this value is a key.
    siblings: Option<&'a mut HashSet<String>>,
}

impl Walk<'_> {
    fn spend<E: de::Error>(&self, bytes: usize) -> Result<(), E> {
        let left = self.budget.get().checked_sub(bytes + VALUE_BYTES);
        self.budget.set(left.ok_or_else(|| E::custom(hint::EXPANDS))?);
        Ok(())
    }

    fn inner(&self) -> Walk<'_> {
        Walk { budget: self.budget, siblings: None }
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_as_text {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $kind) -> Result<(), E> {
            self.visit_str(&value.to_string())
        }
    )*};
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    visit_as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64);
    visit_as_text!(visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.spend(text.len())?;
        if is_mangled_path(text) {
            return Err(E::custom(hint::MANGLED_PATH));
        }
        if self.siblings.is_some_and(|keys| !keys.insert(text.to_owned())) {
            return Err(E::custom(format!("`{text}` {}", hint::REPEATED)));
        }
        Ok(())
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.spend(0)
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.spend(0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self.inner())?.is_some() {}
        self.spend(0)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let mut keys = HashSet::new();
        while entries.next_key_seed(Walk { budget: self.budget, siblings: Some(&mut keys) })?.is_some() {
            entries.next_value_seed(self.inner())?;
        }
        self.spend(0)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        let ((), value) = tagged.variant_seed(self.inner())?;
        value.newtype_variant_seed(self.inner())
    }
}

/// `"C:\temp\new.yaml"` is valid YAML, with a tab and a line break in it.
fn is_mangled_path(text: &str) -> bool {
    let escaped = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let mut chars = text.chars();
    let drive = chars.next().is_some_and(|c| c.is_ascii_uppercase())
        && chars.next() == Some(':')
        && chars.next().is_some_and(escaped);
    drive
        || ([".yaml", ".yml", ".txt", ".log"].iter().any(|end| text.ends_with(end)) && text.contains(escaped))
}
