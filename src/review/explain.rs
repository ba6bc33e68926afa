//! Everything that is known about one line: how it was read, what it did, and what would be without it.

use std::sync::Arc;

use super::rerun::{Otherwise, Rewrite};
use super::second_roll::SecondRoll;
use super::ticket::Subject;
use crate::Error;
use crate::chat::{PassedOver, plain};

use crate::input::{Input, Lines, Logs, RawLine};
use crate::pipeline::{Applied, Attention, LineOutcome, Listener, Run, Setup, conversation_notice};
use crate::place::{FileRef, Place};
use crate::plural::counted;
use crate::referee::{Code, Entry, Fight, Finding, Guess, Post, Ruled};
use crate::remedy::Notice;
use crate::rules::Board;

pub(crate) struct Explanation {
    pub place: Place,
    /// The line as the file has it. Absent unless it is in a channel that is read, since any other may be private.
    pub logged: Option<String>,
    pub outcome: LineOutcome,
    /// The corrections that were applied to it.
    pub corrections: Vec<Applied>,
    /// The fight whose line it is.
    pub fight: Option<Arc<Fight>>,
    /// For a line of a fight, that fight if the line were absent.
    pub without: Option<Otherwise>,
    /// Present if the line is one, and can be counted in place of the first.
    pub second_roll: Option<SecondRoll>,
    pub warnings: Vec<Notice>,
    /// What a ticket picked out, since one line can settle several things.
    chosen: Option<Subject>,
}

/// Watches for one line as the logs go by.
struct Seeker<'a> {
    input: &'a Input,
    name: String,
    line: u64,
    lines: Lines,
    logged: Option<String>,
    last: u64,
    outcome: Option<(Place, LineOutcome)>,
    fight: Option<Arc<Fight>>,
}

/// Explains `line` of the log called `file`, or else of the first whose path ends so. The logs are read twice, so none may be standard input.
pub(crate) fn explain(
    setup: &Arc<Setup>,
    logs: &Logs,
    file: Option<&str>,
    line: u64,
) -> Result<Explanation, Error> {
    let named = file.map(|file| FileRef::new(file, &*setup.settings.files));
    let fitting = logs.inputs().filter(|input| named.as_ref().is_none_or(|named| named.is(&input.file(0))));
    let input = fitting.min_by_key(|input| Some(&*input.name()) != file);
    let input = input.ok_or_else(|| Error::new("That file is not one of the logs."))?;
    let (name, lines) = (input.name(), Lines::new(setup.for_log(input)?.encoding()));
    let mut seeker = Seeker { input, name, line, lines, logged: None, last: 0, outcome: None, fight: None };
    let run = Run::over(setup, logs, &mut seeker)?;
    let Seeker { name, lines, mut logged, mut last, outcome, fight, .. } = seeker;
    lines.finish(|number, text| note(number, text, line, &mut logged, &mut last));
    // The blank lines that a file begins with are dropped before they are read.
    let blank = || {
        let place = Place { file: Arc::new(input.file(0)), line };
        logged
            .as_ref()
            .filter(|text| text.trim().is_empty())
            .map(|_| (place, LineOutcome::PassedOver(PassedOver::Blank)))
    };
    let (place, outcome) = outcome.or_else(blank).ok_or_else(|| {
        Error::new(format!("There is no line {line} to explain: {name} has {}.", counted(last, "line")))
            .fix("Lines count from 1, as in an editor.  Each ruling gives its line.")
    })?;
    let without = match (&fight, &outcome) {
        (Some(fight), LineOutcome::Post(post)) => {
            Some(Otherwise::new((setup, logs), fight, &[Rewrite { place: post.place.clone(), text: None }])?)
        }
        _ => None,
    };
    let mut explained = Explanation {
        logged: logged.filter(|_| !matches!(outcome, LineOutcome::PassedOver(_))),
        corrections: run.summary.applied.iter().filter(|applied| applied.place == place).cloned().collect(),
        warnings: warnings(&run),
        place,
        outcome,
        fight,
        without,
        second_roll: None,
        chosen: None,
    };
    let again = explained.findings().into_iter().find(|finding| finding.code() == Code::SecondTry);
    if let Some((fight, again)) = explained.fight.as_deref().zip(again) {
        explained.second_roll = SecondRoll::of((setup, logs), fight, again)?;
    }
    Ok(explained)
}

pub(super) fn conversations(run: &Run) -> impl Iterator<Item = Notice> {
    run.summary.conversations.iter().map(|name| Notice::new(conversation_notice(name)))
}

pub(super) fn warnings(run: &Run) -> Vec<Notice> {
    conversations(run).chain(run.warnings()).collect()
}

fn note(number: u64, text: RawLine<'_>, wanted: u64, logged: &mut Option<String>, last: &mut u64) {
    *last = number;
    if let RawLine::Text(text) = text
        && number == wanted
    {
        *logged = Some(plain(text).into_owned());
    }
}

impl Listener for Seeker<'_> {
    fn attention(&self) -> Attention {
        if self.outcome.is_some() { Attention::Results } else { Attention::EveryLine }
    }

    fn bytes(&mut self, input: &Input, bytes: &[u8]) {
        let Self { lines, line, logged, last, .. } = self;
        if input.path == self.input.path && *last < *line {
            lines.push(bytes, |number, text| note(number, text, *line, logged, last));
        }
    }

    fn read(&mut self, place: &Place, reading: &LineOutcome) {
        if place.line == self.line && self.outcome.is_none() && place.file.name == self.name {
            self.outcome = Some((place.clone(), reading.clone()));
        }
    }

    /// A tag that opens a fight is also the last line of any that it ends, and the later fight is kept.
    fn closed(&mut self, fight: Arc<Fight>) {
        if let Some((_, LineOutcome::Post(post))) = &self.outcome
            && fight.lines.newest_first().any(|line| line.place == post.place)
            && self.fight.as_ref().is_none_or(|kept| kept.id < fight.id)
        {
            self.fight = Some(fight);
        }
    }
}

impl Explanation {
    pub(crate) fn about(self, chosen: Option<Subject>) -> Self {
        Self { chosen, ..self }
    }

    /// What a reply is about. Unless a ticket chose, it is the line's slip, or else its author's own ruling.
    pub(crate) fn subject(&self) -> Option<Entry<'_>> {
        let (fight, place) = (self.fight.as_deref()?, self.begins());
        let chosen = self.chosen.and_then(|subject| subject.of(fight)).filter(|entry| entry.place() == place);
        let rulings = self.rulings();
        let own = rulings.iter().find(|ruled| {
            ruled.post.as_ref() == Some(place) || ruled.ruling.dice.iter().any(|die| die.place == *place)
        });
        chosen
            .or_else(|| self.findings().first().copied().map(Entry::Finding))
            .or_else(|| own.or(rulings.first()).copied().or_else(|| self.struck_by()).map(Entry::Ruling))
    }

    pub(crate) fn post(&self) -> Option<&Post> {
        if let LineOutcome::Post(post) = &self.outcome { Some(post) } else { None }
    }

    /// Where its message begins, which is what rulings name.
    fn begins(&self) -> &Place {
        self.post().map_or(&self.place, |post| &post.place)
    }

    fn all_rulings(&self) -> Vec<&Ruled> {
        self.fight.as_ref().map(|fight| fight.rulings().since(0)).unwrap_or_default()
    }

    /// The rulings that rest on the line.
    pub(crate) fn rulings(&self) -> Vec<&Ruled> {
        let place = self.begins();
        // A slip, or talk, may be the line at which something else was settled.
        let is_move = self.post().is_some_and(Post::has_moves) && self.findings().is_empty();
        let rests = |ruled: &&Ruled| {
            (is_move
                && ruled.place == *place
                && !(ruled.ruling.rule == crate::rules::Rule::End && self.has_dice()))
                || ruled.post.as_ref() == Some(place)
                || ruled.ruling.dice.iter().any(|die| die.place == *place)
                || ruled.guesses.iter().any(|guess| guess.place == *place)
        };
        let chosen = self.fight.as_deref().zip(self.chosen).and_then(|(fight, subject)| subject.of(fight));
        let is_chosen = |ruled: &Ruled| matches!(chosen, Some(Entry::Ruling(it)) if std::ptr::eq(it, ruled) && it.place == *place);
        self.all_rulings().into_iter().filter(|ruled| rests(ruled) || is_chosen(ruled)).collect()
    }

    fn has_dice(&self) -> bool {
        self.post().is_some_and(Post::has_die)
    }

    /// What was read into the line itself.
    pub(crate) fn guesses(&self) -> Vec<&Guess> {
        let guesses = self.all_rulings().into_iter().flat_map(|ruled| &ruled.guesses);
        guesses.filter(|guess| guess.place == *self.begins()).map(AsRef::as_ref).collect()
    }

    /// Whether a ruling that stands rests on it.
    pub(crate) fn counted(&self) -> bool {
        !self.rulings().is_empty()
    }

    pub(crate) fn findings(&self) -> Vec<&Finding> {
        let findings = self.fight.iter().flat_map(|fight| fight.findings_by_line());
        findings.filter(|finding| finding.place == *self.begins()).collect()
    }

    /// The ruling that threw its dice away.
    pub(crate) fn struck_by(&self) -> Option<&Ruled> {
        self.all_rulings().into_iter().find(|ruled| ruled.struck.contains(self.begins()))
    }

    /// For a second try, the ruling that used the first.
    pub(crate) fn stood_instead(&self) -> Option<&Ruled> {
        let roller = self.findings().iter().find(|finding| finding.code() == Code::SecondTry)?.about?;
        let is_earlier = |die: &crate::rules::Die| die.who == roller && die.place < *self.begins();
        self.all_rulings().into_iter().rfind(|ruled| ruled.ruling.dice.iter().any(is_earlier))
    }

    /// The fighters before and after its rulings, or twice as they stood at the line if it has none.
    pub(crate) fn boards(&self) -> Option<(&Board, &Board)> {
        let own = self.rulings();
        let around = own.first().zip(own.last()).map(|(first, last)| (&*first.before, &*last.after));
        around.or_else(|| {
            let latest = self.all_rulings().into_iter().rfind(|ruled| ruled.place <= *self.begins())?;
            Some((&*latest.after, &*latest.after))
        })
    }
}
