//! Matching a typed name to the people it could mean.

use compact_str::CompactString;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name in the form in which names are compared: lower case, no accents, single spaces between words.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Folded(CompactString);

impl Folded {
    pub(crate) fn new(name: &str) -> Self {
        let is_plain = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_alphanumeric);
        if name.as_bytes().split(|&byte| byte == b' ').all(is_plain) {
            let mut folded = CompactString::new(name);
            folded.make_ascii_lowercase();
            return Self(folded);
        }
        let mut folded = CompactString::default();
        for word in name.split_whitespace() {
            if !folded.is_empty() {
                folded.push(' ');
            }
            if word.is_ascii() {
                let from = folded.len();
                folded.push_str(word);
                folded[from..].make_ascii_lowercase();
            } else {
                word.nfkd()
                    .filter(|&c| !is_combining_mark(c))
                    .flat_map(char::to_lowercase)
                    .for_each(|c| unstroke(c, &mut folded));
            }
        }
        // A tag loses its final stop, so `Bob Jr.` must match without one.
        folded.truncate(folded.trim_end_matches(['.', '!']).len());
        Self(if folded.is_empty() { name.trim().into() } else { folded })
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    #[inline]
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> + Clone {
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || {
            // Most words are plain letters up to a space.
            let letters = rest.bytes().take_while(|byte| byte.is_ascii_lowercase()).count();
            let (word, after) = match rest.as_bytes().get(letters) {
                None if letters == 0 => return None,
                None => (rest, ""),
                Some(b' ') if letters > 0 => (&rest[..letters], &rest[letters + 1..]),
                Some(_) => first_word(rest)?,
            };
            rest = after;
            Some(word)
        })
    }

    /// Whether `part` is a run of this name's words, or some of them in order.
    pub(crate) fn holds_words(&self, part: &Folded) -> bool {
        let (mut own, mut wanted) = (self.words(), part.words().peekable());
        wanted.peek().is_some() && wanted.all(|word| own.any(|mine| mine == word))
    }

    pub(crate) fn means_self(&self) -> bool {
        matches!(self.as_str(), "me" | "self" | "myself")
    }
}

/// And what follows it.
fn first_word(text: &str) -> Option<(&str, &str)> {
    let begun = &text[text.find(char::is_alphanumeric)?..];
    let end = begun.find(|letter: char| !letter.is_alphanumeric() && letter != '\'');
    let (word, after) = begun.split_at(end.unwrap_or(begun.len()));
    Some((word.trim_end_matches('\''), after))
}

/// Letters whose accent is not a separate mark in Unicode.
fn unstroke(letter: char, out: &mut CompactString) {
    match letter {
        'ø' => out.push('o'),
        'ł' => out.push('l'),
        'đ' => out.push('d'),
        'æ' => out.push_str("ae"),
        'ß' => out.push_str("ss"),
        other => out.push(other),
    }
}

/// How closely a typed name fits, best first. The first step that fits anyone decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Whole,
    Words,
    Start,
    Slip,
}

impl Fit {
    pub(crate) const ALL: [Self; 4] = [Self::Whole, Self::Words, Self::Start, Self::Slip];
}

/// Whether `short` is `name` with a word cut to its initial, as a game can show `Mira Tove` as `Mira T.`.
pub(crate) fn abbreviates(short: &str, name: &str) -> bool {
    let fits = |(short, word): (&str, &str)| {
        short == word
            || short
                .strip_suffix('.')
                .is_some_and(|initial| initial.chars().count() == 1 && word.starts_with(initial))
    };
    short.contains('.')
        && short.split(' ').count() == name.split(' ').count()
        && short.split(' ').zip(name.split(' ')).all(fits)
}

/// Everything that one person is called.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Names {
    pub name: Folded,
    /// A plainer name, where the one shown is decorated or the table file gives another. It matches as `name` does.
    pub plain: Option<Folded>,
    /// Usernames and aliases, which match only whole.
    pub others: Vec<Folded>,
}

impl Names {
    pub(crate) fn of(name: &str) -> Self {
        Self { name: Folded::new(name), ..Self::default() }
    }

    /// The names that match by their words too.
    pub(crate) fn full(&self) -> impl Iterator<Item = &Folded> + Clone {
        [&self.name].into_iter().chain(&self.plain)
    }

    pub(crate) fn fits(&self, typed: &Folded, step: Fit) -> bool {
        self.full().any(|name| name.fits(typed, step)) || (step == Fit::Whole && self.others.contains(typed))
    }
}

impl Folded {
    fn fits(&self, typed: &Folded, step: Fit) -> bool {
        let long = |word: &str, letters: usize| word.chars().nth(letters - 1).is_some();
        match step {
            Fit::Whole => self == typed,
            Fit::Words => self.holds_words(typed),
            Fit::Start => {
                let mut own = self.words();
                long(typed.as_str(), 3)
                    && typed.words().next().is_some()
                    && typed.words().all(|word| own.any(|mine| mine.starts_with(word)))
            }
            Fit::Slip => [self.as_str()].into_iter().chain(self.words()).any(|word| {
                word.len().abs_diff(typed.0.len()) <= 4 && long(word, 5) && is_one_slip(word, typed.as_str())
            }),
        }
    }
}

/// Whether one letter is wrong, missing or extra, or two are swapped.
pub(crate) fn is_one_slip(word: &str, typed: &str) -> bool {
    let bytes = |(letter, _): (char, char)| letter.len_utf8();
    let start: usize = word.chars().zip(typed.chars()).take_while(|(a, b)| a == b).map(bytes).sum();
    let (word, typed) = (&word[start..], &typed[start..]);
    let end: usize = word.chars().rev().zip(typed.chars().rev()).take_while(|(a, b)| a == b).map(bytes).sum();
    let (word, typed) = (&word[..word.len() - end], &typed[..typed.len() - end]);
    match [word, typed].map(|rest| rest.chars().take(3).count()) {
        [0, 1] | [1, 0 | 1] => true,
        [2, 2] => word.chars().eq(typed.chars().rev()),
        _ => false,
    }
}

/// Those whom `typed` fits at the first step that fits anyone, going no further than `loosest`.
pub(crate) fn matches<'a, T>(
    typed: &Folded,
    among: impl Iterator<Item = (T, &'a Names)> + Clone,
    loosest: Fit,
) -> impl Iterator<Item = T> {
    // Looking for one word as plain text rules most names out before they are taken apart.
    let first = typed.words().next().unwrap_or_default().as_bytes();
    let holds = |name: &[u8]| {
        first.is_empty() || name.windows(first.len()).any(|part| part[0] == first[0] && part == first)
    };
    let mut found = SmallVec::<[T; 2]>::new();
    for step in Fit::ALL {
        if step > loosest || !found.is_empty() {
            break;
        }
        for (item, names) in among.clone() {
            if (matches!(step, Fit::Whole | Fit::Slip) || names.full().any(|name| holds(name.0.as_bytes())))
                && names.fits(typed, step)
            {
                found.push(item);
            }
        }
    }
    found.into_iter()
}

/// Whether prose names someone, by the whole name or by a word of it.
pub(crate) fn mentions(prose: &Folded, names: &Names) -> bool {
    let telling = |word: &&str| word.chars().count() > 2 && !matches!(*word, "the" | "and" | "von" | "van");
    let mut called = names
        .full()
        .flat_map(Folded::words)
        .filter(telling)
        .chain([&names.name].into_iter().chain(&names.others).map(Folded::as_str));
    called.any(|name| prose.words().any(|word| word.strip_suffix("'s").unwrap_or(word) == name))
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_slip_is_an_edit_distance_of_one() {
        let word = |number: usize| -> String {
            (0..4).filter_map(|at| "aéb".chars().nth(number >> (2 * at) & 3)).collect()
        };
        for (a, b) in (0..1 << 16).map(|pair| (word(pair), word(pair >> 8))) {
            assert_eq!(super::is_one_slip(&a, &b), strsim::osa_distance(&a, &b) == 1, "{a} {b}");
        }
    }
}
