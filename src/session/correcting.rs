//! The moderator's controls, as corrections pinned to the right line.

use std::sync::Arc;

use serde::Serialize;

use super::log::Log;
use super::placing::{self, Draft, no_line};
use super::requests::{At, Edit, given};
use super::{bosses, dice_queue, rereading, roster};
use crate::Error;
use crate::corrections::{Change, Correction, Corrections, InForce, LoggedLine, Misfit};
use crate::pipeline::{Applied, ChatLine, LineOutcome, Settings};
use crate::place::{LogFile, Place, file_name};
use crate::referee::Fight;
use crate::remedy::Remedy;
use crate::report::{findings, words};
use crate::review::Explanation;

/// A correction as the page lists it.
#[derive(Serialize)]
pub(crate) struct Made {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    pub text: String,
    pub correction: Arc<Correction>,
    /// Whether it entered a move that reached no fight.
    pub unused: bool,
    /// What was newly ruled at its line, when it has just been made.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ruled: Vec<String>,
    /// Those that were saved with it, and that the page is to take back with it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<Arc<Correction>>,
}

/// What some edits come to.
#[derive(Default)]
pub(super) struct Plan {
    pub added: Vec<Correction>,
    /// Earlier corrections that they take the place of.
    replaced: Vec<Correction>,
    /// The insertion that they go ahead of.
    before: Option<Correction>,
}

impl Made {
    pub(super) fn of(applied: &Applied) -> Self {
        // The page has the whole path in its title bar.
        let file = LogFile {
            name: file_name(&applied.place.file.name).to_owned(),
            ..LogFile::clone(&applied.place.file)
        };
        let short =
            Applied { place: Place { file: file.into(), line: applied.place.line }, ..applied.clone() };
        Self {
            at: Some(At::from(&applied.place)),
            text: words::correction(&short),
            correction: applied.correction.clone(),
            unused: false,
            ruled: Vec::new(),
            with: Vec::new(),
        }
    }

    pub(super) fn and(mut self, other: Self) -> Self {
        self.text = format!("{}\n{}", self.text, other.text);
        self.with.extend(Some(other.correction).filter(|other| !self.correction.is_made_with(other)));
        self.unused |= other.unused;
        self
    }
}

impl Log {
    /// Saves all of the corrections or none, and rules on the log again.
    pub(crate) fn correct(&mut self, edits: Vec<Edit>, by: &str, why: &str) -> Result<Vec<Made>, Error> {
        let Plan { mut added, replaced, before } = self.plan(edits)?;
        let mut known: Corrections =
            self.source.summary().applied.iter().map(|applied| applied.correction.clone()).collect();
        for correction in &mut added {
            if self.settings.corrections_file.as_ref().is_some_and(|file| !file.is_usual()) {
                correction.file = correction.file.take().map(|path| file_name(&path).to_owned());
            }
            (correction.by, correction.why) = (given(by), given(why));
            while correction.action == Change::Insert && known.iter().any(|other| **other == *correction) {
                correction.repeat = Some(correction.repeat.unwrap_or(0) + 1);
            }
            known.push(Arc::new(correction.clone()));
        }
        let earlier: Vec<String> = added.iter().flat_map(|correction| self.ruled_after(correction)).collect();
        self.change(|settings| {
            add(settings, &added, before.as_ref())?;
            replaced.iter().try_for_each(|old| remove(settings, old))
        })?;
        let made = |correction: &Correction| {
            let applied =
                self.source.summary().applied.iter().rfind(|applied| *applied.correction == *correction);
            let applied = applied.ok_or_else(|| {
                Error::new("The correction was saved, but its line has changed.").fix("Take it back.")
            })?;
            let mut ruled = self.ruled_after(correction);
            ruled.retain(|said| !earlier.contains(said));
            Ok(Made { unused: is_unused(self, applied), ruled, ..Made::of(applied) })
        };
        added.iter().map(made).collect()
    }

    /// Checks the edits, and saves nothing.
    pub(super) fn plan(&self, edits: Vec<Edit>) -> Result<Plan, Error> {
        let mut plan = Plan::default();
        edits.into_iter().try_for_each(|edit| plan.add(self, edit))?;
        plan.added.iter().try_for_each(check)?;
        Ok(plan)
    }

    /// What it took the place of returns, and any that was made with it goes too.
    pub(crate) fn withdraw(&mut self, correction: &Correction) -> Result<(), Error> {
        let all = self.corrections().unwrap_or_default();
        let is_partner = |other: &&Correction| correction.is_made_with(other);
        let partner = all.iter().map(Arc::as_ref).rfind(is_partner);
        self.change(|settings| {
            [correction].into_iter().chain(partner).try_for_each(|one| {
                let predecessor = one.predecessor().filter(|_| all.iter().any(|known| **known == *one));
                predecessor.map_or(Ok(()), |old| add(settings, &[old], Some(one)))?;
                remove(settings, one)
            })
        })
    }

    /// Leaves nothing in its place.
    pub(super) fn strike(&mut self, correction: &Correction) -> Result<(), Error> {
        self.change(|settings| remove(settings, correction))
    }

    /// The rulings and findings at an insertion's line.
    fn ruled_after(&self, correction: &Correction) -> Vec<String> {
        let is_there = |place: &Place| correction.action == Change::Insert && place.line == correction.line;
        let mut said = Vec::new();
        for fight in self.fights() {
            let found = fight.findings_by_line().into_iter().filter(|finding| is_there(&finding.place));
            said.extend(found.map(findings::text));
            let rulings = fight.rulings().since(0).into_iter().filter(|ruled| is_there(&ruled.place));
            said.extend(rulings.map(|ruled| words::what_happened(&fight, ruled)));
        }
        said
    }

    /// The corrections that are for this log, whether or not they still fit it, in the order they were made.
    pub(crate) fn corrections(&self) -> Result<Corrections, Error> {
        let (summary, logs) = (self.source.summary(), self.source.logs());
        let stale = summary
            .stale
            .iter()
            .filter(|stale| stale.cause != Misfit::NoSuchLine)
            .map(|stale| &stale.correction);
        let met: Vec<_> = summary.applied.iter().map(|applied| &applied.correction).chain(stale).collect();
        let is_for_it = |one: &&InForce| {
            logs.inputs().any(|log| one.names(&log.file(0))) || met.contains(&&one.correction)
        };
        Ok(self
            .base_setup()?
            .corrections
            .iter()
            .filter(is_for_it)
            .map(|one| one.correction.clone())
            .collect())
    }
}

impl Plan {
    fn add(&mut self, log: &Log, edit: Edit) -> Result<(), Error> {
        let drafts = match edit {
            Edit::Line { at, action, text } => return self.change_line(log, &at, action, &text),
            Edit::Count { at } => return self.count_second_roll(log, &at),
            Edit::Enter { fight: Some(id), text } => vec![placing::now(log, &*log.fight(id)?, &text)?],
            Edit::Enter { fight: None, text } => vec![placing::after_latest_chat(log, &text)?],
            Edit::EnterEach { fight, tags } => placing::each_now(log, &*log.fight(fight)?, &tags)?,
            Edit::Event { players, run_by } => vec![roster::open_event(log, &players, &run_by)?],
            Edit::Reword { entered, text } => vec![placing::instead_of(log, &entered, &text)?],
            Edit::Roll { fight, roll } => vec![dice_queue::enter(log, &*log.fight(fight)?, &roll)?],
            Edit::Roster { fight: None, sides, .. } => vec![roster::open(log, &sides)?],
            Edit::Roster { fight: Some(id), sides, since } => {
                roster::change(log, &*log.fight(id)?, &sides, since)?
            }
            Edit::Boss { fight, card, text } => vec![bosses::add(log, fight, *card, &text)?],
        };
        drafts.into_iter().for_each(|draft| self.take(log, draft));
        Ok(())
    }

    /// A line has one reading, so voiding or rereading it takes the place of any earlier such correction.
    fn take(&mut self, log: &Log, Draft { mut correction, place, before, instead_of }: Draft) {
        let is_rival = |applied: &&Applied| {
            applied.place == place
                && ![correction.action, applied.correction.action].contains(&Change::Insert)
        };
        let rivals = log.source.summary().applied.iter().filter(is_rival);
        let replaced: Vec<Correction> =
            rivals.map(|applied| applied.correction.as_ref().clone()).chain(instead_of).collect();
        if let Some(old) = replaced.last() {
            correction = correction.replacing(old);
        }
        self.added.push(correction);
        self.before = before.or(self.before.take());
        for old in replaced {
            if !self.replaced.contains(&old) {
                self.replaced.push(old);
            }
        }
    }

    fn change_line(&mut self, log: &Log, at: &At, action: Change, text: &str) -> Result<(), Error> {
        let line = chat_line(log, at, action)?;
        if action == Change::Amend {
            rereading::check(log, &line, text)?;
        }
        self.take(log, Draft::at(&line, action, if action == Change::Void { "" } else { text }));
        Ok(())
    }

    fn count_second_roll(&mut self, log: &Log, at: &At) -> Result<(), Error> {
        let second = log.explain(at)?.second_roll.ok_or_else(|| {
            Error::new(format!("Line {} is no second roll that can take the place of a first.", at.line))
        })?;
        let lines: Vec<u64> = second.rewrites.iter().map(|rewrite| rewrite.place.line).collect();
        for rewrite in second.rewrites {
            let line = chat_line(log, &At::from(&rewrite.place), rewrite.change())?;
            let mut draft = Draft::at(&line, rewrite.change(), rewrite.text.as_deref().unwrap_or_default());
            draft.correction.with = lines.iter().copied().find(|&other| other != rewrite.place.line);
            self.take(log, draft);
        }
        Ok(())
    }
}

/// A line that is not among the chat that was kept is looked up in its file.
fn chat_line(log: &Log, at: &At, action: Change) -> Result<Arc<ChatLine>, Error> {
    if let Some(line) =
        log.source.transcript().all().rfind(|line| at.is(&line.place) && placing::entered(line).is_none())
    {
        return Ok(line.clone());
    }
    let logs = log.source.logs();
    let input = logs.inputs().find(|input| input.name() == at.file).ok_or_else(no_line)?;
    let logged = LoggedLine::of(input, at.line, log.setup_for(input)?.encoding())?;
    let Explanation { place, outcome, .. } = log.explain(at)?;
    if action != Change::Insert && matches!(outcome, LineOutcome::PassedOver(_) | LineOutcome::NamesOwner) {
        return Err(Error::new(format!("Line {} is no message in a channel that is read.", at.line))
            .fix(Remedy::SeeHowLinesAreRead));
    }
    Ok(Arc::new(ChatLine { place, logged, outcome }))
}

/// Whether it entered a move that reached no fight.
fn is_unused(log: &Log, Applied { correction, place, .. }: &Applied) -> bool {
    let there = log
        .source
        .transcript()
        .all()
        .filter(|line| line.place == *place)
        .filter_map(|line| placing::entered(line));
    let Some(post) = there.rev().find(|post| post.text == correction.text) else { return false };
    let has_it = |fight: &Arc<Fight>| fight.lines.newest_first().any(|own| Arc::ptr_eq(own, post));
    correction.action == Change::Insert && !correction.text.is_empty() && !log.fights().iter().any(has_it)
}

fn check(correction: &Correction) -> Result<(), Error> {
    match correction.action {
        Change::Amend if correction.text.is_empty() => {
            Err(Error::new("There is nothing to read the line as.").fix("To strike it, void it."))
        }
        Change::Insert if correction.boss.is_none() && !correction.text.contains(['(', '[']) => {
            Err(Error::new("That holds no tag, so it would do nothing.")
                .fix("Write it as in (as Ann) (rolled 4)."))
        }
        _ => Ok(()),
    }
}

/// With no file to keep it in, it lasts as long as the log is open.
fn add(
    settings: &mut Settings,
    corrections: &[Correction],
    before: Option<&Correction>,
) -> Result<(), Error> {
    let Some(file) = &settings.corrections_file else {
        let unsaved = &mut settings.corrections;
        let at = unsaved.iter().rposition(|other| Some(other.as_ref()) == before).unwrap_or(unsaved.len());
        unsaved.splice(at..at, corrections.iter().cloned().map(Arc::new));
        return Ok(());
    };
    file.add(&settings.store(), corrections, before)
}

fn remove(settings: &mut Settings, correction: &Correction) -> Result<(), Error> {
    let unsaved = &mut settings.corrections;
    let removed = match unsaved.iter().rposition(|other| **other == *correction) {
        Some(at) => {
            unsaved.remove(at);
            true
        }
        None => settings
            .corrections_file
            .as_ref()
            .map_or(Ok(false), |file| file.withdraw(&settings.store(), correction))?,
    };
    removed.then_some(()).ok_or_else(|| Error::new("That correction was taken back already."))
}
