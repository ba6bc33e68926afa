//! The moderator's controls, as corrections pinned to the right line.

use std::sync::Arc;

use serde_json::Value;

use super::log::{Log, Source};
use super::requests::Edit;
use super::view;
use crate::Error;
use crate::chat::plain;
use crate::corrections::{Change, Correction};
use crate::notation::Tag;
use crate::pipeline::{Choices, Heard, Said};
use crate::place::Place;
use crate::referee::{Author, Fight, Opening};

/// Saves the correction, rules on the log again, and gives the correction as the page lists it.
pub(super) fn make(log: &mut Log, edit: Edit, by: &str, why: &str) -> Result<Value, Error> {
    let (correction, replaces) = match edit {
        Edit::Line { at, action, text } => {
            let line = log.transcript().all().rfind(|line| at.is(&line.place)).ok_or_else(no_line)?;
            (pinned(log, line, action, if action == Change::Void { "" } else { &text }), None)
        }
        Edit::Enter { fight, text } => (after(log, Some(fight), &text)?, None),
        Edit::Roster { fight: None, sides } => (after(log, None, &fight_tag(&sides)?)?, None),
        Edit::Roster { fight: Some(id), sides } => reopened(log, &*log.fight(id)?, &fight_tag(&sides)?)?,
        Edit::Boss { fight, card, text } => {
            let (game, table) = log.game().ok_or_else(no_chat)?;
            log.choices.load()?.with_boss(table, game.default_rules(), &card)?;
            (Correction { boss: Some(card), ..after(log, fight, &text)? }, None)
        }
    };
    check(&correction)?;
    let given = |text: &str| Some(plain(text).trim().to_owned()).filter(|text| !text.is_empty());
    let correction = Correction { by: given(by), why: given(why), ..correction };
    log.change(|choices| {
        add(choices, correction.clone())?;
        replaces.map_or(Ok(()), |old| remove(choices, &old))
    })?;
    let applied = log.summary().applied.iter().rfind(|applied| *applied.correction == correction);
    applied.map(view::correction).ok_or_else(|| {
        Error::new("The correction was saved, but its line has changed.")
            .fix("Take it back under Corrections.")
    })
}

pub(super) fn withdraw(log: &mut Log, correction: &Correction) -> Result<(), Error> {
    log.change(|choices| remove(choices, correction))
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
fn add(choices: &mut Choices, correction: Correction) -> Result<(), Error> {
    let Some(file) = &choices.corrections else {
        choices.settings.corrections.push(Arc::new(correction));
        return Ok(());
    };
    file.add([correction])
}

fn remove(choices: &mut Choices, correction: &Correction) -> Result<(), Error> {
    let unsaved = &mut choices.settings.corrections;
    let removed = match unsaved.iter().rposition(|other| **other == *correction) {
        Some(at) => Some(unsaved.remove(at)).is_some(),
        None => choices
            .corrections
            .as_ref()
            .map_or(Ok(false), |file| file.withdraw(|other| other == correction))?,
    };
    removed.then_some(()).ok_or_else(|| Error::new("That correction was taken back already."))
}

fn pinned(log: &Log, line: &Heard, action: Change, text: &str) -> Correction {
    let name = &line.place.file.name;
    let is_on_disk = matches!(log.source, Source::Live(..));
    let whole_path = is_on_disk.then(|| std::path::absolute(name).ok()).flatten();
    let file = whole_path.map_or_else(|| name.clone(), |path| path.to_string_lossy().into_owned());
    let correction = Correction::new(action, Some(file), line.place.line, plain(text).trim());
    Correction { pin: Some(line.pin.clone()), ..correction }
}

/// An insertion after a fight's last line, which is how the referee tells which of several fights it is for.
/// With no fight, it follows the latest chat.
fn after(log: &Log, fight: Option<u64>, text: &str) -> Result<Correction, Error> {
    let line = match fight {
        Some(id) => {
            let fight = log.fight(id)?;
            let last = fight.lines.last().ok_or_else(no_line)?;
            let is_last =
                |line: &Arc<Heard>| matches!(&line.said, Said::Post(post) if post.place == last.place);
            log.transcript().around(&fight).into_iter().rfind(is_last).ok_or_else(no_line)?
        }
        None => log.transcript().latest().next_back().cloned().ok_or_else(no_chat)?,
    };
    Ok(pinned(log, &line, Change::Insert, text))
}

fn fight_tag(sides: &[Vec<String>]) -> Result<String, Error> {
    let sides: Vec<String> =
        sides.iter().filter(|side| !side.is_empty()).map(|side| side.join(", ")).collect();
    if sides.len() < 2 {
        return Err(Error::new("A fight needs two sides.").fix("Put someone on another side."));
    }
    Ok(format!("(fight {})", sides.join(" vs ")))
}

/// What has the fight open with `tag` instead, and any earlier correction that this replaces.
fn reopened(log: &Log, fight: &Fight, tag: &str) -> Result<(Correction, Option<Correction>), Error> {
    let lines = log.transcript().around(fight);
    let first = lines.iter().position(|line| line.place >= fight.opened_at).ok_or_else(no_line)?;
    let opener = lines[first..].iter().take_while(|line| line.place == fight.opened_at).find_map(|line| {
        let Said::Post(post) = &line.said else { return None };
        let old = post.tags.iter().find(|tag| matches!(tag.tag, Tag::Fight(_)))?;
        Some((post, post.text.replacen(&old.words, &tag[1..tag.len() - 1], 1)))
    });
    let line = &lines[first];
    Ok(match (opener.filter(|_| fight.opening == Opening::Tag), first.checked_sub(1), &line.said) {
        (Some((post, text)), ..) if matches!(post.author, Author::Desk) => {
            (pinned(log, line, Change::Insert, &text), insertion(log, &line.place, &post.text))
        }
        (Some((_, text)), ..) => (pinned(log, line, Change::Amend, &text), None),
        (None, Some(before), _) => (pinned(log, &lines[before], Change::Insert, tag), None),
        // The log begins with the fight, so the tag has to share its first line.
        (None, None, Said::Post(post)) => {
            let roll = post.roll.as_ref().map(|(roll, _)| format!("(rolled {})", roll.throw.face));
            (
                pinned(log, line, Change::Amend, &format!("{tag} {}", roll.as_ref().unwrap_or(&post.text))),
                None,
            )
        }
        (None, None, _) => return Err(no_line()),
    })
}

fn insertion(log: &Log, place: &Place, text: &str) -> Option<Correction> {
    let mut applied = log.summary().applied.iter();
    let found = applied.rfind(|applied| applied.place == *place && applied.correction.text == text)?;
    Some(found.correction.as_ref().clone())
}

fn no_line() -> Error {
    Error::new("That line is not among the chat that the page holds.").fix("Use `dicewarden correct` for it.")
}

fn no_chat() -> Error {
    Error::new("A correction is pinned to a line of chat, and there is none yet.")
        .fix("Say a few things in the game first.")
}
