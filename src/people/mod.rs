//! Who spoke: usernames, emotes, dice attachments, and matching a typed name. Knows nothing of rules.

mod name;
mod person;

use std::collections::VecDeque;
use std::sync::Arc;

use compact_str::CompactString;
pub(crate) use name::{Fit, Folded, Names, abbreviates, is_one_slip, matches, mentions};
pub(crate) use person::{Person, PersonId, as_username};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::chat::{Moment, Speaker};
use crate::limits;
use crate::rules::only;

/// How long someone counts as present after they were last heard.
const PRESENT_SECONDS: u64 = 3600;
/// No game allows a longer name in an emote.
const LONGEST_NAME: usize = 96;
/// How many of the latest people to arrive are tried for a name that is cut short or mistyped.
const LATEST: usize = 200;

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
    is_among_latest: bool,
    /// Whether the table file or a `(fight ...)` tag gave their whole name before they were heard.
    is_announced: bool,
}

/// An emote, split into its author and the rest.
pub(crate) struct Emote<'a> {
    pub author: Arc<Person>,
    pub text: &'a str,
    /// Someone else present whose shorter name also begins the line.
    pub rival: Option<Arc<Person>>,
}

/// Everyone heard lately.
#[derive(Default)]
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
    /// Those who share a name across realms, by that name.
    namesakes: FxHashMap<CompactString, Vec<PersonId>>,
    /// The table file's name for each username that it lists.
    listed: FxHashMap<CompactString, Folded>,
    latest: VecDeque<PersonId>,
    openings: Openings,
    longest: usize,
    ticks: u64,
}

/// The first three bytes of each name, hashed, so that most lines are ruled out at a glance.
struct Openings(Vec<bool>);

impl Default for Openings {
    fn default() -> Self {
        Self(vec![false; 1 << 16])
    }
}

/// How a text begins, which is enough to rule out most names.
#[derive(Clone, Copy)]
pub(crate) struct Initials(u16);

impl Initials {
    #[inline]
    pub(crate) fn of(text: &str) -> Self {
        let letters = text.bytes().take(3).take_while(u8::is_ascii_alphanumeric);
        Self(letters.fold(0, |hash, byte| hash.wrapping_mul(41).wrapping_add(byte.into())))
    }
}

impl People {
    /// The person who speaks a line under this name.
    pub(crate) fn speaker(&mut self, speaker: &Speaker, at: Moment) -> Arc<Person> {
        let Speaker { name, username, realm } = speaker;
        if realm.is_some() {
            let id = self.of_realm(speaker);
            return self.hear(id, name, Known::InPerson, at);
        }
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
                let listed = || {
                    self.by_likely_username
                        .get(&as_username(self.listed.get(username)?.as_str()))
                        .filter(unclaimed)
                };
                self.by_username.get(username).or_else(listed).or_else(bare).copied()
            }
            None => self.named(name),
        };
        let found = found.or_else(|| self.take_partly_named(speaker, at));
        let stale = found.and_then(|id| self.entries.get(&id)).is_none_or(|entry| match username {
            Some(_) => {
                entry.person.username != *username
                    || (entry.person.name != *name && !is_account_name(speaker))
            }
            None => entry.known < Known::InPerson && entry.person.name != *name,
        });
        let id = if stale { self.record(found, speaker) } else { found.unwrap_or(PersonId(0)) };
        self.hear(id, name, Known::InPerson, at)
    }

    /// The one of this name on this realm. The first realm that is shown for a name is taken to be its holder's.
    fn of_realm(&mut self, speaker: &Speaker) -> PersonId {
        let first = self.by_name.get(&speaker.name).copied();
        let holders = self.namesakes.get(&speaker.name).map_or(first.as_slice(), Vec::as_slice);
        let is_from = |realm: &Option<CompactString>| {
            holders
                .iter()
                .copied()
                .find(|id| self.entries.get(id).is_some_and(|entry| entry.person.realm == *realm))
        };
        if let Some(id) = is_from(&speaker.realm) {
            return id;
        }
        let unplaced = is_from(&None);
        let id = self.record(unplaced, speaker);
        if let Some(first) = first.filter(|_| unplaced.is_none()) {
            let holders = self.namesakes.entry(speaker.name.clone()).or_insert_with(|| vec![first]);
            holders.drain(..holders.len().saturating_sub(limits::FIGHTERS));
            holders.push(id);
        }
        id
    }

    /// Whether people from several realms go by this name.
    pub(crate) fn is_shared(&self, name: &str) -> bool {
        !self.namesakes.is_empty() && self.namesakes.contains_key(name)
    }

    /// Has a shared name, where a line shows no realm, stand for its holder who is fighting, or else was heard last.
    pub(crate) fn settle_shared_name(&mut self, name: &str, is_fighting: impl Fn(&Person) -> bool) {
        let holders = self.namesakes.get(name).into_iter().flatten().filter_map(|id| self.entries.get(id));
        if let Some(entry) = holders.max_by_key(|entry| (is_fighting(&entry.person), entry.tick)) {
            self.by_name.insert(name.into(), entry.person.id);
        }
    }

    /// The same, for the name that an emote begins with.
    pub(crate) fn settle_shared_name_in(&mut self, emote: &str, is_fighting: impl Fn(&Person) -> bool) {
        if !self.namesakes.is_empty()
            && let Some(author) = self.author_of(emote)
        {
            self.settle_shared_name(&author.name, is_fighting);
        }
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
                only(holders.iter().filter(|entry| keep(entry))).map(|entry| entry.person.id)
            };
            sole(&|entry| is_fighting(&entry.person))
                .or(exact
                    .filter(|entry| entry.known == Known::InPerson || is_fighting(&entry.person))
                    .map(|entry| entry.person.id))
                .or_else(|| sole(&|entry| at.seconds_since(entry.heard) <= PRESENT_SECONDS))
                .or(exact.map(|entry| entry.person.id))
                .or_else(|| {
                    only(
                        self.holding(&typed)
                            .filter(|entry| entry.known < Known::InPerson && entry.is_announced),
                    )
                    .map(|entry| entry.person.id)
                })
        });
        let id = found.unwrap_or_else(|| {
            let id = self.record(None, &Speaker::named(name));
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
            let id = self.record(None, &Speaker::named(name));
            self.entries.entry(id).and_modify(|entry| entry.is_announced = true);
        }
    }

    /// Learns the table file's name for a username.
    pub(crate) fn list(&mut self, username: &str, name: &str) {
        self.listed.insert(as_username(username), Folded::new(name));
    }

    /// The one with the longest known name that an emote begins with.
    pub(crate) fn author_of(&self, line: &str) -> Option<Arc<Person>> {
        self.beginning(line).last().map(|(_, entry)| entry.person.clone())
    }

    #[inline]
    pub(crate) fn has_name_with(&self, initials: Initials) -> bool {
        self.openings.0[usize::from(initials.0)]
    }

    #[inline]
    pub(crate) fn starts_with_known_name(&self, line: &str) -> bool {
        self.has_name_with(Initials::of(line)) && self.beginning(line).next().is_some()
    }

    /// Those heard in the past hour whom `typed` matches, at the first step that matches anyone.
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
        let found: Vec<Arc<Person>> = matches(typed, among, Fit::Words).cloned().collect();
        if !found.is_empty() {
            return found;
        }
        let latest = self.latest.iter().filter_map(|id| self.entries.get(id)).filter(heard);
        matches(typed, latest.map(|entry| (&entry.person, &entry.person.names)), Fit::Slip).cloned().collect()
    }

    /// Forgets the half heard longest ago once there are too many.
    pub(crate) fn forget_some(&mut self, is_fighting: impl Fn(&Person) -> bool) {
        if self.entries.len() <= limits::PEOPLE {
            return;
        }
        let mut ticks: Vec<u64> = self.entries.values().map(|entry| entry.tick).collect();
        let (_, &mut middle, _) = ticks.select_nth_unstable(limits::PEOPLE / 2);
        self.entries.retain(|_, entry| entry.tick > middle || is_fighting(&entry.person));
        self.by_name.retain(|_, id| self.entries.contains_key(id));
        self.by_username.retain(|_, id| self.entries.contains_key(id));
        self.by_likely_username.retain(|_, id| self.entries.contains_key(id));
        self.by_word.values_mut().for_each(|ids| ids.retain(|id| self.entries.contains_key(id)));
        self.by_word.retain(|_, ids| !ids.is_empty());
        self.namesakes.retain(|name, _| self.by_name.contains_key(name));
    }

    fn beginning<'a>(&'a self, line: &'a str) -> impl Iterator<Item = (usize, &'a Entry)> {
        let head = if self.has_name_with(Initials::of(line)) {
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
        entries.filter(|entry| entry.person.names.fits(typed, Fit::Words))
    }

    fn named(&self, name: &str) -> Option<PersonId> {
        let by_account =
            || (!self.by_username.is_empty()).then(|| self.by_username.get(&as_username(name))).flatten();
        self.by_name.get(name).or_else(by_account).copied()
    }

    /// Someone so far known only as `Aria`, now that `Aria Vale` speaks.
    fn take_partly_named(&mut self, speaker: &Speaker, at: Moment) -> Option<PersonId> {
        let lately = |entry: &Entry| {
            entry.known == Known::ByAttachment && at.seconds_since(entry.heard) <= PRESENT_SECONDS
        };
        self.partly_named.retain(|id| self.entries.get(id).is_some_and(lately));
        let full = self.person(PersonId(0), speaker).names;
        let holds = |id: &PersonId| {
            self.entries.get(id).is_some_and(|entry| full.fits(&entry.person.names.name, Fit::Words))
        };
        self.partly_named.iter().rposition(holds).map(|found| self.partly_named.remove(found))
    }

    fn person(&self, id: PersonId, speaker: &Speaker) -> Person {
        Person::new(id, speaker, speaker.username.as_ref().and_then(|username| self.listed.get(username)))
    }

    /// Adds a person, or gives a known one their fuller name.
    fn record(&mut self, known_as: Option<PersonId>, speaker: &Speaker) -> PersonId {
        let Speaker { name, username, .. } = speaker;
        self.ticks += 1;
        let id = known_as.unwrap_or(PersonId(self.ticks));
        self.by_username.extend(username.clone().map(|username| (username, id)));
        self.by_name.entry(name.clone()).or_insert(id);
        self.openings.0[usize::from(Initials::of(name).0)] = true;
        self.longest = self.longest.max(name.len().min(LONGEST_NAME));
        let person = Arc::new(self.person(id, speaker));
        if person.username.is_none() {
            self.by_likely_username.insert(as_username(name), id);
        }
        for word in person.names.full().flat_map(Folded::words) {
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
            is_among_latest: false,
            is_announced: false,
        };
        let entry = self.entries.entry(id).or_insert_with(fresh);
        entry.person = person;
        id
    }

    fn hear(&mut self, id: PersonId, name: &str, known: Known, at: Moment) -> Arc<Person> {
        self.ticks += 1;
        if self.latest.len() > LATEST
            && let Some(entry) = self.latest.pop_front().and_then(|id| self.entries.get_mut(&id))
        {
            entry.is_among_latest = false;
        }
        let Some(entry) = self.entries.get_mut(&id) else {
            return Arc::new(self.person(id, &Speaker::named(name)));
        };
        (entry.known, entry.heard, entry.tick) = (entry.known.max(known), at, self.ticks);
        if !std::mem::replace(&mut entry.is_among_latest, true) {
            self.latest.push_back(id);
        }
        entry.person.clone()
    }
}

/// Whether the name shown is just the username written out, as `Aria Smith` is `aria.smith`.
fn is_account_name(speaker: &Speaker) -> bool {
    speaker.username.as_ref().is_some_and(|username| as_username(&speaker.name) == *username)
}
