//! Who spoke: usernames, emotes, dice attachments, and matching a typed name. Knows nothing of rules.

mod name;

use std::sync::Arc;

use compact_str::CompactString;
pub(crate) use name::{Fit, Folded, Names, matches, mentions};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::chat::{Moment, Speaker};
use crate::limits;

/// How long someone counts as present after they were last heard.
const PRESENT_SECONDS: u64 = 3600;
/// No game allows a longer name in an emote.
const LONGEST_NAME: usize = 96;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PersonId(u64);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Person {
    pub id: PersonId,
    pub name: CompactString,
    pub username: Option<CompactString>,
    pub names: Names,
}

impl Person {
    /// What tells them apart across logs: the username, or else the name in lower case.
    pub(crate) fn key(&self) -> CompactString {
        self.username.clone().unwrap_or_else(|| self.name.to_lowercase())
    }

    /// Whether their display name, if they have one, is still unknown.
    pub(crate) fn has_only_account_name(&self) -> bool {
        self.username.as_ref().is_some_and(|username| as_username(&self.name) == *username)
    }
}

/// The best evidence so far that someone exists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Known {
    /// An emote begins with a name from a `(fight ...)` tag or the table file.
    Mentioned,
    /// Only as a dice attachment names them, which may be by part of a name.
    ByAttachment,
    InPerson,
}

struct Entry {
    person: Arc<Person>,
    known: Known,
    heard: Moment,
    /// Orders people by when they were last heard, even in a log with no times.
    tick: u64,
}

/// An emote, split into its author and the rest.
pub(crate) struct Emote<'a> {
    pub author: Arc<Person>,
    pub text: &'a str,
    /// Someone else present whose shorter name also begins the line.
    pub rival: Option<Arc<Person>>,
}

/// Everyone heard lately.
pub(crate) struct People {
    entries: FxHashMap<PersonId, Entry>,
    by_username: FxHashMap<CompactString, PersonId>,
    /// By the name exactly as shown. A name keeps its first holder.
    by_name: FxHashMap<CompactString, PersonId>,
    /// Those whose username has not been shown, by the one that their name would be.
    by_likely_username: FxHashMap<CompactString, PersonId>,
    by_word: FxHashMap<CompactString, Vec<PersonId>>,
    /// The latest of those known only by an attachment's name for them.
    partly_named: Vec<PersonId>,
    /// The first three bytes of each name, hashed, so that most lines are ruled out at a glance.
    openings: Vec<bool>,
    longest: usize,
    ticks: u64,
}

impl Default for People {
    fn default() -> Self {
        let (entries, by_username, by_name, by_likely_username, by_word, partly_named) = Default::default();
        let openings = vec![false; 1 << 16];
        Self {
            entries,
            by_username,
            by_name,
            by_likely_username,
            by_word,
            partly_named,
            openings,
            longest: 0,
            ticks: 0,
        }
    }
}

fn opening(text: &str) -> usize {
    let hash = text
        .bytes()
        .take(3)
        .take_while(u8::is_ascii_alphanumeric)
        .fold(0_usize, |hash, byte| hash * 41 + usize::from(byte));
    hash & 0xffff
}

/// The username that a name shown alone would be: `Aria Smith` is `aria.smith`.
pub(crate) fn as_username(name: &str) -> CompactString {
    let name = name.strip_suffix(" Resident").unwrap_or(name);
    let mut lower: CompactString = if name.is_ascii() { name.into() } else { name.to_lowercase().into() };
    lower.make_ascii_lowercase();
    if lower.contains(' ') { lower.replace(' ', ".").into() } else { lower }
}

impl People {
    /// The person who speaks a line under this name.
    pub(crate) fn speaker(&mut self, speaker: &Speaker, at: Moment) -> Arc<Person> {
        let Speaker { name, username } = speaker;
        let unclaimed =
            |id: &&PersonId| self.entries.get(id).is_some_and(|entry| entry.person.username.is_none());
        let found = match username {
            Some(username) => {
                let bare = || {
                    [self.by_name.get(name), self.by_likely_username.get(username)]
                        .into_iter()
                        .flatten()
                        .find(unclaimed)
                };
                self.by_username.get(username).or_else(bare).copied()
            }
            None => self.named(name),
        };
        let found = found.or_else(|| self.take_partly_named(name, at));
        let stale = found.and_then(|id| self.entries.get(&id)).is_none_or(|entry| match username {
            Some(_) => {
                entry.person.username != *username
                    || (entry.person.name != *name && !is_account_name(speaker))
            }
            None => entry.known < Known::InPerson && entry.person.name != *name,
        });
        let id =
            if stale { self.record(found, name, username.clone()) } else { found.unwrap_or(PersonId(0)) };
        self.hear(id, name, Known::InPerson, at)
    }

    /// The person whose dice an attachment rolls under `name`: the one whose name holds it as whole words.
    pub(crate) fn roller(
        &mut self,
        name: &str,
        at: Moment,
        is_fighting: impl Fn(&Person) -> bool,
    ) -> Arc<Person> {
        let exact = self.named(name).and_then(|id| self.entries.get(&id));
        let certain = exact.filter(|entry| {
            entry.known == Known::InPerson && (entry.person.username.is_none() || is_fighting(&entry.person))
        });
        let found = certain.map(|entry| entry.person.id).or_else(|| {
            let typed = Folded::new(name);
            let holders: SmallVec<[&Entry; 4]> =
                self.holding(&typed).filter(|entry| entry.known == Known::InPerson).collect();
            let sole = |keep: &dyn Fn(&Entry) -> bool| {
                let mut kept = holders.iter().filter(|entry| keep(entry));
                kept.next().filter(|_| kept.next().is_none()).map(|entry| entry.person.id)
            };
            sole(&|entry| is_fighting(&entry.person))
                .or(exact
                    .filter(|entry| entry.known == Known::InPerson || is_fighting(&entry.person))
                    .map(|entry| entry.person.id))
                .or_else(|| sole(&|entry| at.seconds_since(entry.heard) <= PRESENT_SECONDS))
                .or(exact.map(|entry| entry.person.id))
        });
        let id = found.unwrap_or_else(|| {
            let id = self.record(None, name, None);
            self.partly_named.drain(..self.partly_named.len().saturating_sub(limits::FIGHTERS));
            self.partly_named.push(id);
            id
        });
        self.hear(id, name, Known::ByAttachment, at)
    }

    /// Whether anyone has been heard under this name or a longer one that holds it.
    pub(crate) fn knows(&self, name: &str) -> bool {
        self.named(name).is_some() || self.holding(&Folded::new(name)).next().is_some()
    }

    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// Splits an emote at the longest known name that it begins with.
    pub(crate) fn split<'a>(&mut self, line: &'a str, at: Moment) -> Option<Emote<'a>> {
        let fitting: Vec<(usize, &Entry)> = self.beginning(line).collect();
        let &(end, author) = fitting.last()?;
        let present = |entry: &Entry| {
            entry.known == Known::InPerson && at.seconds_since(entry.heard) <= PRESENT_SECONDS
        };
        let rival = fitting.iter().find(|(_, entry)| entry.person.id != author.person.id && present(entry));
        let (rival, id) = (rival.map(|(_, entry)| entry.person.clone()), author.person.id);
        Some(Emote {
            author: self.hear(id, "", Known::Mentioned, at),
            text: line.get(end..)?.trim_start(),
            rival,
        })
    }

    /// Learns a name that has been announced but not yet heard, so that its emotes can be split.
    pub(crate) fn expect(&mut self, name: &str) {
        if !self.by_name.contains_key(name) {
            self.record(None, name, None);
        }
    }

    /// The one with the longest known name that an emote begins with.
    pub(crate) fn author_of(&self, line: &str) -> Option<Arc<Person>> {
        self.beginning(line).last().map(|(_, entry)| entry.person.clone())
    }

    #[inline]
    pub(crate) fn starts_with_known_name(&self, line: &str) -> bool {
        self.openings[opening(line)] && self.beginning(line).next().is_some()
    }

    /// Those heard in the past hour whom `typed` matches whole, or else by whole words.
    pub(crate) fn present(&self, typed: &Folded, at: Moment) -> Vec<Arc<Person>> {
        let heard = |entry: &&Entry| {
            entry.known > Known::Mentioned && at.seconds_since(entry.heard) <= PRESENT_SECONDS
        };
        let account = self
            .by_username
            .get(typed.as_str().replace(' ', ".").as_str())
            .and_then(|id| self.entries.get(id));
        let others = self
            .holding(typed)
            .filter(|entry| account.is_none_or(|known| known.person.id != entry.person.id));
        let among =
            account.into_iter().chain(others).filter(heard).map(|entry| (&entry.person, &entry.person.names));
        matches(typed, among, Fit::Words).cloned().collect()
    }

    /// Forgets the half heard longest ago once there are too many, and says whether it did.
    pub(crate) fn forget_some(&mut self, is_fighting: impl Fn(&Person) -> bool) -> bool {
        if self.entries.len() <= limits::PEOPLE {
            return false;
        }
        let mut ticks: Vec<u64> = self.entries.values().map(|entry| entry.tick).collect();
        let (_, &mut middle, _) = ticks.select_nth_unstable(limits::PEOPLE / 2);
        self.entries.retain(|_, entry| entry.tick > middle || is_fighting(&entry.person));
        self.by_name.retain(|_, id| self.entries.contains_key(id));
        self.by_username.retain(|_, id| self.entries.contains_key(id));
        self.by_likely_username.retain(|_, id| self.entries.contains_key(id));
        self.by_word.values_mut().for_each(|ids| ids.retain(|id| self.entries.contains_key(id)));
        self.by_word.retain(|_, ids| !ids.is_empty());
        true
    }

    fn beginning<'a>(&'a self, line: &'a str) -> impl Iterator<Item = (usize, &'a Entry)> {
        let head = if self.openings[opening(line)] {
            &line.as_bytes()[..line.len().min(self.longest + 1)]
        } else {
            &[]
        };
        let breaks = head
            .iter()
            .enumerate()
            .filter(|(_, byte)| matches!(byte, b' ' | b'\'' | b','))
            .map(|(end, _)| end);
        breaks.filter_map(|end| Some((end, self.entries.get(self.by_name.get(line.get(..end)?)?)?)))
    }

    /// Everyone whose name holds `typed` as whole words.
    fn holding<'a>(&'a self, typed: &'a Folded) -> impl Iterator<Item = &'a Entry> + Clone {
        let rarest = typed
            .words()
            .map(|word| self.by_word.get(word).map_or(&[][..], Vec::as_slice))
            .min_by_key(|ids| ids.len());
        // A word that hundreds share tells nobody apart, so the latest will do.
        let entries = rarest
            .unwrap_or_default()
            .iter()
            .rev()
            .take(limits::FIGHTERS)
            .filter_map(|id| self.entries.get(id));
        entries.filter(|entry| entry.person.names.name.holds_words(typed))
    }

    fn named(&self, name: &str) -> Option<PersonId> {
        let by_account =
            || (!self.by_username.is_empty()).then(|| self.by_username.get(&as_username(name))).flatten();
        self.by_name.get(name).or_else(by_account).copied()
    }

    /// Someone so far known only as `Aria`, now that `Aria Vale` speaks.
    fn take_partly_named(&mut self, name: &str, at: Moment) -> Option<PersonId> {
        let lately = |entry: &Entry| {
            entry.known == Known::ByAttachment && at.seconds_since(entry.heard) <= PRESENT_SECONDS
        };
        self.partly_named.retain(|id| self.entries.get(id).is_some_and(lately));
        let full = Folded::new(name);
        let holds = |id: &PersonId| {
            self.entries.get(id).is_some_and(|entry| full.holds_words(&entry.person.names.name))
        };
        self.partly_named.iter().rposition(holds).map(|found| self.partly_named.remove(found))
    }

    /// Adds a person, or gives a known one their fuller name.
    fn record(
        &mut self,
        known_as: Option<PersonId>,
        name: &str,
        username: Option<CompactString>,
    ) -> PersonId {
        self.ticks += 1;
        let id = known_as.unwrap_or(PersonId(self.ticks));
        let spaced = username.iter().map(|username| username.replace('.', " ").into());
        let others = username.iter().cloned().chain(spaced).map(|other| Folded::new(&other)).collect();
        self.by_username.extend(username.clone().map(|username| (username, id)));
        self.by_name.entry(name.into()).or_insert(id);
        self.openings[opening(name)] = true;
        self.longest = self.longest.max(name.len().min(LONGEST_NAME));
        let person = Arc::new(Person {
            id,
            name: name.into(),
            username,
            names: Names { name: Folded::new(name), others },
        });
        if person.username.is_none() {
            self.by_likely_username.insert(as_username(name), id);
        }
        for word in person.names.name.words() {
            let holders = self.by_word.entry(word.into()).or_default();
            if known_as.is_some() {
                holders.retain(|&holder| holder != id);
            }
            holders.extend((holders.last() != Some(&id)).then_some(id));
        }
        let fresh = || Entry {
            person: person.clone(),
            known: Known::Mentioned,
            heard: Moment::default(),
            tick: self.ticks,
        };
        let entry = self.entries.entry(id).or_insert_with(fresh);
        entry.person = person;
        id
    }

    fn hear(&mut self, id: PersonId, name: &str, known: Known, at: Moment) -> Arc<Person> {
        self.ticks += 1;
        match self.entries.get_mut(&id) {
            Some(entry) => {
                (entry.known, entry.heard, entry.tick) = (entry.known.max(known), at, self.ticks);
                entry.person.clone()
            }
            None => Arc::new(Person { id, name: name.into(), username: None, names: Names::default() }),
        }
    }
}

/// Whether the name shown is just the username written out, as `Aria Smith` is `aria.smith`.
fn is_account_name(speaker: &Speaker) -> bool {
    speaker.username.as_ref().is_some_and(|username| as_username(&speaker.name) == *username)
}
