//! Applying corrections as their lines go by.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use super::reader::{Reader, quote};
use super::{Applied, Listener, Reading};
use crate::chat::{Line, Message, Speaker, Speakers, Voice};
use crate::corrections::{Change, Correction, Corrections, Misfit, Stale};
use crate::notation::Roller;
use crate::place::Place;
use crate::referee::Post;

/// The corrections still to come in the file being read, by line.
#[derive(Default)]
pub(super) struct Due {
    file: Option<u32>,
    waiting: VecDeque<Arc<Correction>>,
    /// The latest line to be voided or amended, whose continuation lines go with it.
    pub struck: Option<Place>,
}

impl Due {
    #[inline]
    pub fn is_at(&mut self, file: &crate::place::LogFile, line: u64, all: &Corrections) -> bool {
        if self.file != Some(file.index) {
            self.begin(file, all);
        }
        self.waiting.front().is_some_and(|correction| correction.line <= line)
    }

    #[cold]
    fn begin(&mut self, file: &crate::place::LogFile, all: &Corrections) {
        self.file = Some(file.index);
        let mut due: Corrections = all
            .iter()
            .filter(|correction| correction.line > 0 && correction.is_for(Path::new(&file.name)))
            .cloned()
            .collect();
        due.sort_by_key(|correction| correction.line);
        self.waiting = due.into();
    }
}

impl Reader {
    /// Reads a line that corrections are pinned to. Of several that void or amend it, the latest decides.
    pub(super) fn read_corrected(
        &mut self,
        place: Place,
        text: &str,
        line: Line,
        listener: &mut dyn Listener,
    ) {
        let due = self.due.waiting.iter().take_while(|correction| correction.line <= place.line).count();
        let struck = if let Line::Message(message) = &line { Some(quote(message)) } else { None };
        let (mut verdict, mut inserts) = (None, Vec::new());
        for correction in self.due.waiting.drain(..due) {
            let changed = correction.line != place.line || !correction.fits(text);
            let inserted = correction.action == Change::Insert;
            if changed || (struck.is_none() && !inserted) {
                self.summary.stale.push(Stale {
                    correction,
                    cause: if changed { Misfit::LineChanged } else { Misfit::NoMessage },
                });
                continue;
            }
            if correction.boss.as_ref().is_some_and(|boss| !self.usher.enlist(boss)) {
                self.summary.stale.push(Stale { correction, cause: Misfit::BadCard });
                continue;
            }
            self.summary.applied.push(Applied {
                correction: correction.clone(),
                place: place.clone(),
                struck: struck.clone().filter(|_| !inserted),
            });
            if inserted { inserts.push(correction) } else { verdict = Some(correction) }
        }
        match (verdict, line) {
            (Some(correction), Line::Message(message)) => {
                self.due.struck = Some(place.clone());
                match correction.action {
                    Change::Amend => {
                        self.message(place.clone(), self.amended(message, &correction.text), true, listener)
                    }
                    _ => listener.read(&place, Reading::Voided),
                }
            }
            (_, line) => self.take(place.clone(), line, listener),
        }
        for correction in inserts {
            let post = self.usher.entered(place.clone(), &correction.text, correction.by.as_deref());
            let table = correction.boss.as_ref().map(|_| self.table().clone());
            self.hear(&place, Post { table, ..post }, listener);
        }
    }

    /// The message as if it had said `text`, which is its author's whether or not it repeats their name.
    fn amended(&self, message: Message, text: &str) -> Message {
        let text = self.grammar.tidy(text);
        let said = |voice, emote| Message {
            continues: message.continues,
            ..self.grammar.message(message.stamp, voice, &text, emote, &mut Speakers::default())
        };
        let as_given = said(message.voice.clone(), message.emote);
        let author = match message.roll.as_ref().map(|roll| &roll.roller) {
            _ if as_given
                .roll
                .as_ref()
                .is_some_and(|roll| roll.roller != Roller::Owner || message.roll.is_some()) =>
            {
                None
            }
            Some(Roller::Named { name, username }) => {
                Some(Speaker { name: name.clone(), username: username.clone() })
            }
            Some(Roller::Owner) => {
                self.usher.owner.clone().map(|name| Speaker { name: name.into(), username: None })
            }
            _ if message.voice == Voice::Unsplit && !self.usher.people.starts_with_known_name(&text) => self
                .usher
                .people
                .author_of(&message.text)
                .map(|person| Speaker { name: person.name.clone(), username: None }),
            _ => None,
        };
        author.map_or(as_given, |author| said(Voice::Named(author), true))
    }
}
