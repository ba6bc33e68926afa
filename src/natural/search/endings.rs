//! Ends that are talked and not rolled: a surrender or a draw, and how well a reading's end suits the last lines.

use super::hearing::Hearing;
use super::reading::{Reading, Snag, Style, Trouble};
use crate::natural::bout::Bout;
use crate::natural::cost::{self, Cost};
use crate::natural::line::Line;
use crate::natural::text::{Member, Sign};
use crate::notation::Directive;
use crate::referee::{Command, Fight, Move, Opening};
use crate::rules::{Seat, Stage};

/// How many lines are looked through to see that the rolling has stopped.
const LOOK_AHEAD: usize = 30;
/// How many emotes the fighters may post after the last die, and still be breaking off.
const CLOSING_POSTS: usize = 2;

impl Hearing<'_, '_> {
    pub fn endings(self, reading: Reading, out: &mut Vec<Reading>) {
        let Some(fight) =
            reading.running().filter(|_| reading.memory.actions > 0 && self.line.post.roll.is_none())
        else {
            return out.push(reading);
        };
        if let Some((who, word, price)) =
            self.surrender(&reading, fight).filter(|(.., price)| self.affords(&reading, *price))
        {
            let is_mid_contest = fight.stage() == Stage::Open && fight.has_faces();
            let mut way = reading.clone().paying(price + if is_mid_contest { cost::REPLACED } else { 0 });
            if word.is_none() {
                way.troubles.push(Trouble { line: self.line.at, seat: who, kind: Snag::Unspoken });
            }
            // A defender may give up in place of a roll, but an attacker who has rolled waits for the answer.
            if let Some(want) =
                fight.awaited().rolls.first().filter(|_| is_mid_contest && fight.actor() == who)
            {
                way.troubles.push(Trouble { line: self.line.at, seat: want.who, kind: Snag::MissingDie });
            }
            self.apply(&mut way, who, Move::Yield, Some(self.line.guess(word, "(yield)".to_owned())));
            out.push(way);
        }
        if let Some((word, price)) = self.draw().filter(|(_, price)| self.affords(&reading, *price)) {
            let mut way = reading.clone().paying(price);
            let guess = self.line.guess_other(Some(word), "(draw)".to_owned());
            self.command(&mut way, Command::Direct(Directive::Draw), Some(guess));
            out.push(way);
        }
        let cost = self.cost_of_unheard_ending(&reading);
        out.push(reading.paying(cost));
    }

    pub fn cost_of_unheard_ending(self, reading: &Reading) -> Cost {
        let Some(fight) = reading.running() else { return 0 };
        let is_standing = reading.seat_of(self.line).is_some_and(|seat| fight.board().is_standing(seat));
        let yields = is_standing && self.line.states(Sign::Yield).is_some() && self.has_rolled_last();
        let draws = self.line.states(Sign::Draw).is_some() && self.draw().is_some();
        if yields || draws { cost::ENDING_IGNORED } else { 0 }
    }

    /// Who would be giving up, the word that says so, and the cost.
    fn surrender(self, reading: &Reading, fight: &Fight) -> Option<(Seat, Option<usize>, Cost)> {
        let board = fight.board();
        let who = reading
            .seat_of(self.line)
            .filter(|&seat| board.is_standing(seat) && reading.taken.action.is_none())?;
        let (word, price) = match (self.line.states(Sign::Yield), self.line.states(Sign::YieldHint)) {
            (Some(word), _) => (Some(word), cost::ENDING_STATED),
            (None, Some(word)) => (Some(word), cost::SURRENDER_HINTED),
            (None, None) if self.line.is_story() => (None, cost::SILENT_SURRENDER),
            (None, None) => return None,
        };
        let is_ahead = board.opponents(who).all(|foe| board[foe].hp < board[who].hp);
        // The winner's answer speaks of surrender too, so the first to speak of it is the likelier.
        let late = ((self.line.at - reading.memory.last_die) as Cost).min(cost::SURRENDER_LATE);
        self.has_rolled_last().then_some((
            who,
            word,
            price
                + late
                + if is_ahead && price > cost::ENDING_STATED { cost::SURRENDER_WHILE_AHEAD } else { 0 },
        ))
    }

    fn draw(self) -> Option<(usize, Cost)> {
        let words = self.line.words;
        let (word, price) = match (self.line.states(Sign::Draw), words.find(Sign::Draw)) {
            (Some(word), _) => (word, cost::ENDING_STATED),
            (None, Some(word)) => (word, cost::DRAW_OFFERED),
            (None, None) => (
                words.find(Sign::DrawHint).filter(|_| self.line.talk.has(Sign::DrawHint))?,
                cost::DRAW_HINTED,
            ),
        };
        self.has_stopped(|_| true).then_some((word, price))
    }

    /// Whether the poster has rolled their last die of the fight.
    pub fn has_rolled_last(self) -> bool {
        self.has_stopped(|member| Some(member) == self.line.member)
    }

    fn has_stopped(self, counts: impl Fn(Member) -> bool) -> bool {
        let coming = self.bout.lines(self.line.at + 1..self.line.at + LOOK_AHEAD);
        let mut same_fight = coming.take_while(|line| !line.talk.has_any(&[Sign::Over, Sign::Initiative]));
        !same_fight.any(|line| self.bout.has_die(line) && line.member.is_some_and(&counts))
    }
}

/// How the table speaks of the fight after its last die.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LastWords {
    None,
    Over,
    Adjourned,
    /// As in "gg, same time tomorrow".
    Both,
}

pub(super) fn last_words(bout: &Bout<'_>, reading: &Reading, lines: usize) -> LastWords {
    let after = reading.memory.last_die..lines.min(reading.memory.last_die + LOOK_AHEAD);
    let is_standing = |seat| reading.fight().is_some_and(|fight| fight.board().is_standing(seat));
    let falls =
        |line: &Line<'_>| line.words.signs.has(Sign::Falls) && reading.seat_of(line).is_some_and(is_standing);
    let is_over = bout.talk(after.clone()).has(Sign::Over)
        || (bout.is_over && reading.running().is_some() && bout.lines(after.clone()).any(falls));
    // People who must leave say so soon. After a scene has been played out, they only say good night.
    let mut stories =
        bout.lines(after.clone()).filter(|line| line.post.emote && reading.seat_of(line).is_some());
    let soon = after.start..stories.nth(CLOSING_POSTS).map_or(after.end, |line| line.at);
    match (is_over, bout.talk(soon).has(Sign::Adjourn)) {
        (false, false) => LastWords::None,
        (true, false) => LastWords::Over,
        (false, true) => LastWords::Adjourned,
        (true, true) => LastWords::Both,
    }
}

/// What it costs that the lines stop with the fight as the reading has it.
pub(super) fn closing_cost(bout: &Bout<'_>, reading: &Reading, lines: usize) -> Cost {
    let is_last_line = bout.is_over || lines < bout.len();
    let has_ended = reading.fight().is_some_and(|fight| fight.outcome().is_some());
    let ending = match (has_ended, last_words(bout, reading, lines)) {
        (true, LastWords::Adjourned) => cost::ADJOURNED,
        (false, LastWords::Over) => cost::UNFINISHED_BUT_SAID_OVER,
        (false, LastWords::None) if is_last_line => cost::UNFINISHED,
        (false, LastWords::Both) => cost::ADJOURNED,
        _ => 0,
    };
    let Some(fight) = reading.fight().filter(|_| is_last_line && reading.style == Style::Guessing) else {
        return ending;
    };
    let is_mid_action = !has_ended && fight.stage() == Stage::Open;
    let is_idle = |&seat: &Seat| reading.habits(seat).acted_at == 0 && reading.memory.actions > 2;
    let idle =
        fight.board().standing().filter(is_idle).filter(|_| fight.opening != Opening::Tag).count() as Cost;
    ending + cost::IDLE_FIGHTER * idle + if is_mid_action { cost::REPLACED } else { 0 }
}
