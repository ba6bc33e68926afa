//! The readings that a bout begins with: one for each roster and way of splitting it into sides.

use std::sync::Arc;

use super::reading::{Reading, Style};
use crate::natural::agreed::{self, Terms};
use crate::natural::bout::{Bout, OPENING};
use crate::natural::cost::{self, Cost};
use crate::natural::heard::DieSource;
use crate::natural::levels;
use crate::natural::line::Line;
use crate::natural::sides::{self, Declared};
use crate::natural::text::{FaceFit, Member, Sign};
use crate::natural::thread::Thread;
use crate::referee::{Command, Entrant, Guess, Move, Opening, Referee};
use crate::rules::Side;

/// How many lines before the first die could be the first action's.
const FIRST_POST: usize = 6;
/// How many ways to begin are tried.
const MOST: usize = 400;

/// The line to begin at, and the readings.
pub(super) fn readings(bout: &Bout<'_>, thread: &Thread) -> (usize, Vec<Reading>) {
    let first_die = bout.first_die();
    let lead_in = first_die.saturating_sub(FIRST_POST);
    let asks_initiative = bout.talk(lead_in..first_die + 1).has(Sign::Initiative);
    let may_begin = |line: &&Line<'_>| {
        let may_be_face = line.numbers.iter().any(|number| number.as_face >= FaceFit::Edge);
        line.member.is_some()
            && (may_be_face || !asks_initiative && (line.post.emote || !line.cues.is_empty()))
    };
    let from = bout.lines(lead_in..first_die).find(may_begin).map_or(first_die, |line| line.at);
    let declared = Declared::in_bout(bout);
    let mut rosters: Vec<(Cost, Vec<(Member, Side)>)> = match fixed_roster(bout, from) {
        Some(fixed) => fixed.into_iter().map(|roster| (0, roster)).collect(),
        None => {
            let splits = thread
                .rosters()
                .into_iter()
                .flat_map(|roster| sides::splits(bout, declared.as_ref(), &roster));
            splits.map(|roster| (sides::cost_of(bout, declared.as_ref(), &roster), roster)).collect()
        }
    };
    // Those left out will cost a little for each die, so fuller rosters come first.
    rosters.sort_by_key(|(cost, roster)| {
        cost + cost::BYSTANDERS_DIE * (bout.members.len() - roster.len()) as Cost
    });
    let challenge = bout.lines(0..first_die).rfind(|line| line.talk.has(Sign::FightTalk));
    let levels = talked_levels(bout);
    let mut readings = Vec::new();
    for Terms { table, cost: table_cost, guesses } in agreed::terms(bout) {
        for (cost, roster) in rosters.iter().take(MOST) {
            let is_seated = |member: Option<Member>| roster.iter().any(|(seated, _)| Some(*seated) == member);
            let Some(first) = bout.lines(from..bout.len()).find(|line| is_seated(line.member)) else {
                continue;
            };
            let seated: Vec<_> =
                roster.iter().map(|&(member, side)| (bout.members[member.0].clone(), side)).collect();
            let grounds =
                declared.as_ref().map(|declared| bout.line(declared.line)).or(challenge).unwrap_or(first);
            let guess = guesses
                .first()
                .cloned()
                .unwrap_or_else(|| grounds.guess_other(None, fight_tag(bout, roster)));
            let mut referee = Referee::of_guessed(&table, &seated, first.post, Some(guess.clone()));
            if let Some(fight) = referee.latest_mut() {
                let agreement = bout.lines(0..first.at).find(|line| line.post.place == guess.place);
                agreement.into_iter().for_each(|line| fight.quote(line.post));
                for (who, (member, _)) in fight.board().seats().zip(roster) {
                    let Some((level, guess)) = levels[member.0].clone() else { continue };
                    fight.apply(Command::Move(who, Move::Level(level)), &first.post.place, Some(guess));
                }
            }
            let mut reading = Reading::new(referee, Style::Guessing, cost + table_cost);
            reading.memory.turn_from = from;
            readings.push(reading);
        }
    }
    (from, readings)
}

/// Absent unless the user has fixed the roster. Inside, absent if it is not among the bout's members.
fn fixed_roster(bout: &Bout<'_>, from: usize) -> Option<Option<Vec<(Member, Side)>>> {
    (!bout.table.roster.is_empty()).then(|| {
        let roster = bout.referee.roster_present(bout.lines(from..bout.len()).next()?.post, bout.people)?;
        roster.into_iter().map(|(person, side)| Some((bout.member(&person)?, side))).collect()
    })
}

/// Levels from talk, for those whose dice do not state their own.
pub(super) fn talked_levels(bout: &Bout<'_>) -> Vec<Option<(i32, Arc<Guess>)>> {
    let mut levels = levels::levels(bout);
    for line in bout.lines(0..OPENING) {
        let states_bonus = line.post.roll.as_ref().is_some_and(|(roll, _)| roll.throw.bonus.is_some());
        line.member.filter(|_| states_bonus).into_iter().for_each(|member| levels[member.0] = None);
    }
    levels
}

fn fight_tag(bout: &Bout<'_>, roster: &[(Member, Side)]) -> String {
    let mut sides: Vec<Side> = roster.iter().map(|(_, side)| *side).collect();
    sides.sort();
    sides.dedup();
    let names = |side: &Side| {
        let own = roster.iter().filter(|(_, theirs)| theirs == side);
        own.map(|(member, _)| bout.members[member.0].name.as_str()).collect::<Vec<_>>().join(", ")
    };
    format!("(fight {})", sides.iter().map(names).collect::<Vec<_>>().join(" vs "))
}

/// What it costs that the tags found the fight where and as they did.
pub(super) fn cost_as_written(bout: &Bout<'_>, written: &Reading, lines: usize) -> Cost {
    let (fight, ignored) = (written.fight(), agreed::terms(bout).first().map_or(0, |terms| terms.cost));
    if fight.is_some_and(|fight| fight.opening == Opening::Tag) {
        return ignored;
    }
    let is_early = |line: &&Line<'_>| fight.is_none_or(|fight| line.post.place < fight.opened_at);
    let early = bout.lines(bout.first_die()..lines).take_while(is_early);
    let dice =
        early.clone().filter(|line| line.member.is_some() && line.dice == Some(DieSource::Rolled)).count()
            as Cost;
    let posts = early.filter(|line| line.member.is_some() && line.is_story()).count() as Cost;
    let mut cost = cost::DIE_BEFORE_THE_FIGHT * dice + cost::NO_POST * posts.min(dice / 2);
    let Some(fight) = fight else { return cost };
    let seated = |(seat, entrant): (_, &Entrant)| {
        Some((bout.member(entrant.person.as_ref()?)?, fight.board()[seat].side))
    };
    let roster: Vec<(Member, Side)> = fight.entrants().filter_map(seated).collect();
    if fight.opening == Opening::Found {
        cost += sides::cost_of(bout, Declared::in_bout(bout).as_ref(), &roster);
    }
    let has_no_level = |member: Member| {
        fight.seat_of(&bout.members[member.0]).is_some_and(|seat| fight.entrant(seat).level.is_none())
    };
    let levels = talked_levels(bout);
    let overlooks_level =
        roster.iter().any(|&(member, _)| levels[member.0].is_some() && has_no_level(member));
    cost + ignored + if overlooks_level { cost::AGREEMENT_IGNORED } else { 0 }
}
