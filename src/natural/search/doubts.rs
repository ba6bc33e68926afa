//! The reasons not to rely on a reading.

use super::Found;
use super::endings::{self, LastWords};
use super::questions::{acceptance, amend};
use super::reading::{Snag, Style, Trouble};
use crate::natural::bout::Bout;
use crate::natural::cost;
use crate::natural::heard::DieSource;
use crate::natural::lost_place;
use crate::natural::text::Sign;
use crate::referee::{Code, Doubt, Fight, Opening};
use crate::remedy::{Notice, Remedy};

/// How many doubts are worth reading.
const MOST: usize = 3;
/// Within how many lines a table puts its own miscount right.
const PUT_RIGHT_WITHIN: usize = 6;

impl Found {
    /// `record` is the fight that is to be reported, if that is not this reading's own.
    pub(super) fn doubts(&self, bout: &Bout<'_>, record: Option<&Fight>) -> Vec<Doubt> {
        let Some(fight) = self.fight() else { return Vec::new() };
        let troubles = self.best.troubles.since(0);
        let unresolved =
            (0..troubles.len()).filter(|&at| !is_borne_out(bout, fight, troubles[at], &troubles[at + 1..]));
        let mut unresolved: Vec<&Trouble> = unresolved.map(|at| troubles[at]).collect();
        if matches!(unresolved[..], [one] if self.changes_nothing(bout, fight, one)) {
            unresolved.clear();
        }
        let mut doubts: Vec<Doubt> =
            unresolved.into_iter().filter_map(|trouble| doubt_of(bout, fight, trouble)).collect();
        doubts.extend(lost_place::doubts(bout, record.unwrap_or(fight)));
        doubts.extend(self.doubt_of_end(bout, fight));

        doubts.sort_by(|a, b| a.place.cmp(&b.place));
        doubts.dedup_by(|a, b| a.place == b.place);
        let says_more = |question: &Doubt| {
            !question.choices.is_empty() || doubts.iter().all(|doubt| doubt.place != question.place)
        };
        if let Some(question) = self.question(bout, fight).filter(says_more) {
            doubts.retain(|doubt| doubt.place != question.place);
            doubts.truncate(MOST - 1);
            doubts.insert(doubts.partition_point(|doubt| doubt.place < question.place), question);
        }
        doubts.truncate(MOST);
        doubts.iter_mut().for_each(|doubt| doubt.choices.extend(acceptance(fight)));
        doubts
    }

    /// Whether the fight ends where the table ended it, and every other way round its one trouble ends the same.
    fn changes_nothing(&self, bout: &Bout<'_>, fight: &Fight, trouble: &Trouble) -> bool {
        // A stray die that follows words may be half of a contest whose other half is lost.
        let repeats_a_die = || {
            let members = bout.lines(0..trouble.line).rev().filter(|line| line.member.is_some());
            let mut dice = members.take_while(|line| bout.has_die(line));
            dice.any(|line| line.member == bout.line(trouble.line).member)
        };
        let is_second_try = || {
            let place = &bout.line(trouble.line).post.place;
            fight
                .findings
                .newest_first()
                .any(|finding| finding.place == *place && finding.code() == Code::SecondTry)
        };
        let is_slight = (trouble.kind == Snag::Unread
            || trouble.kind == Snag::StrayDie && repeats_a_die() && is_second_try())
            && fight.opening != Opening::Tag;
        let is_knock_out =
            fight.outcome().is_some() && fight.board().seats().any(|seat| fight.board()[seat].hp == 0);
        is_slight
            && is_knock_out
            && self.best.style == Style::Guessing
            && self.best.memory.dice_after_end == 0
            && self.rival_within(fight, cost::DISTANT_RIVAL).is_none()
    }

    fn doubt_of_end(&self, bout: &Bout<'_>, fight: &Fight) -> Option<Doubt> {
        let memory = &self.best.memory;
        let place = bout.lines(memory.last_die..self.lines).next()?.post.place.clone();
        // People who must leave a fight say so. Where talk goes on and nobody does, it has more likely been finished.
        let talks_on = || {
            let mut after = bout.lines(memory.last_die + 1..self.lines);
            let is_guessed = fight.rulings().newest_first().any(|ruled| !ruled.guesses.is_empty());
            bout.is_over
                && is_guessed
                && after.any(|line| line.numbers.is_empty() && line.at >= memory.turn_from)
        };
        let text = match fight.outcome() {
            Some(_) if memory.dice_after_end >= 2 => {
                "The fight ends here by the dice, but the fighters went on rolling."
            }
            Some(_) => return None,
            None => match endings::last_words(bout, &self.best, self.lines) {
                LastWords::Over => "The table speaks as if the fight were over, but by the dice it is not.",
                LastWords::None if fight.opening != Opening::Tag && talks_on() => {
                    "The rolling stops here with nobody beaten, and nobody says why."
                }
                _ if bout.is_over && bout.talk(memory.last_die..self.lines).has(Sign::Draw) => {
                    "A draw is offered after this, but it is not clear that it was taken."
                }
                _ => return None,
            },
        };
        let fix = format!(
            "Check the guesses before it. To settle it, enter (hp NAME N), (winner NAME) or (draw) after line {}.",
            place.line
        );
        Some(Doubt::new(&place, Notice::new(text).fix(fix)))
    }
}

/// Whether the table's later counts show that nothing went wrong at a trouble.
fn is_borne_out(bout: &Bout<'_>, fight: &Fight, trouble: &Trouble, later: &[&Trouble]) -> bool {
    let agreed_at = |seat| {
        later
            .iter()
            .find(|later| later.seat == seat && later.kind == Snag::TallyAgrees)
            .map(|later| later.line)
    };
    let all_agree =
        || fight.board().seats().all(|seat| agreed_at(seat).is_some() || fight.board()[seat].hp == 0);
    match trouble.kind {
        Snag::TallyAgrees | Snag::Settled => true,
        Snag::TallyDiffers { .. }
            if later.iter().any(|later| later.seat == trouble.seat && later.kind == Snag::Settled) =>
        {
            true
        }
        Snag::TallyAdopted
        | Snag::Forbidden
        | Snag::PlayedOn
        | Snag::SecondTryCounted
        | Snag::SupposedDie => false,
        Snag::TallyDiffers { .. } => {
            agreed_at(trouble.seat).is_some_and(|line| line <= trouble.line + PUT_RIGHT_WITHIN)
        }
        Snag::StrayDie if bout.line(trouble.line).dice == Some(DieSource::Rolled) => false,
        Snag::StrayDie
        | Snag::MissingDie
        | Snag::Unspoken
        | Snag::Unread
        | Snag::CountAsFace
        | Snag::AgainstItsReason
        | Snag::SilentTurn => all_agree(),
    }
}

pub(super) fn doubt_of(bout: &Bout<'_>, fight: &Fight, trouble: &Trouble) -> Option<Doubt> {
    // An undo may have taken their seat away.
    fight.board().seats().find(|&seat| seat == trouble.seat)?;
    let post = bout.line(trouble.line).post;
    let (name, line) = (fight.name(trouble.seat), post.place.line);
    let void = |when| Remedy::Void { line, when };
    let (text, remedies) = match trouble.kind {
        Snag::TallyAgrees | Snag::Settled => return None,
        Snag::Unspoken => (
            format!("What {name} did here is guessed from the dice alone, and no word bears it out."),
            vec![amend(fight, &post.place)],
        ),
        Snag::Unread => (
            format!("{name} seems to state an action or a roll here, but it fits nothing."),
            vec![amend(fight, &post.place), void("If it is only talk")],
        ),
        Snag::Forbidden => (
            format!("{name} seems to state an action here that the rules do not allow, yet the table plays on as if it counted."),
            vec![amend(fight, &post.place), void("If it is only talk")],
        ),
        Snag::CountAsFace => (
            format!("A number here is taken for {name}'s roll, though it reads as something else."),
            vec![void("If it is no roll, enter the roll that is missing. To strike this one")],
        ),
        Snag::AgainstItsReason => (
            format!("{name}'s roll here is counted for something other than what it says it is for."),
            vec!["Look for a line that is missing before it.".into(), void("If it is not to count")],
        ),
        Snag::SilentTurn => (
            format!("{name}'s turn goes by unplayed before this line, as it would if its lines were lost."),
            vec![format!("If it was played, enter its tag and its rolls before line {line}.").into()],
        ),
        Snag::StrayDie => (
            format!("{name}'s roll here is left unexplained."),
            vec!["If it was for an action, amend the post before it to that action's tag.".into(), void("If not")],
        ),
        Snag::MissingDie | Snag::SupposedDie => (
            format!("The fight moves on here without a roll that {name} owed."),
            vec![format!("If it was made, enter (as {name}) (rolled N) before line {line}.").into()],
        ),
        Snag::TallyDiffers { said, ours } => (
            format!("The table has {name} at {said} here, and the dice have {name} at {ours}."),
            vec![format!("Check the guesses just before it. If the table was right, enter (hp {name} {said}) after line {line}.").into()],
        ),
        Snag::PlayedOn => (
            format!("The rules did not let {name} act here, but the table played on, and the fight is followed as it was played."),
            vec!["If a line is missing before it, enter what was done.".into(), void("If it is not to count")],
        ),
        Snag::SecondTryCounted => (
            format!("{name} rolled twice, and the later lines fit this second roll better than the first."),
            vec![void("To go by the first roll, as the rules do")],
        ),
        Snag::TallyAdopted => (
            format!("The dice do not lead to the table's count for {name}, which is taken on trust from here."),
            vec!["Check the guesses just before it, and any later count.".into(), void("To go by the dice")],
        ),
    };
    Some(Doubt::new(&post.place, Notice { text, remedies }))
}
