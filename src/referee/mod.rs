//! Fights, turn order, who owes which roll, and slips. Knows nothing of any one rule set, or of any screen.
//!
//! A fight is a value, and cheap to copy. Nothing is emitted: views compare one state with the next.

mod bystanders;
mod commands;
mod enemies;
mod entered;
mod entrant;
mod event;
mod fight;
mod finding;
mod found;
mod history;
mod impostors;
mod moderator;
mod naming;
mod open_turn;
mod opening;
mod order;
mod play;
mod post;
mod posts;
mod record;
mod rolls;
mod roster;
mod routing;
mod sheets;
mod start;
mod step;
mod table;
mod trial;
mod turns;
mod untagged;

use std::sync::Arc;

pub(crate) use crate::shared_list::SharedList;
use bystanders::Bystanders;
pub(crate) use commands::Command;
pub(crate) use entered::NeededDie;
pub(crate) use entrant::Entrant;
pub(crate) use fight::{Awaited, Fight, FightId, Opening};
pub(crate) use finding::{Code, Finding, Slip, WhyNot};
use play::Note;
pub(crate) use post::{Author, Forgery, Post, main_channel};
pub(crate) use record::{
    Caveat, Doubt, Entry, Guess, GuessKind, Outcome, Ruled, Settlement, Settling, in_line_order,
};
use smallvec::SmallVec;
use step::Step;
pub(crate) use step::{Move, Rolled};
pub(crate) use table::{Listed, Table};

use crate::chat::Moment;
use crate::limits;
use crate::people::Person;
use crate::rules::{Rule, Ruling};

/// Every fight in one stream of logs.
#[derive(Debug, Clone)]
pub(crate) struct Referee {
    pub table: Arc<Table>,
    /// Those running, and those that a moderator can still reach, in the order they opened.
    fights: SmallVec<[Arc<Fight>; 1]>,
    /// Fights that nothing can change any more, waiting to be collected.
    closed: Vec<Arc<Fight>>,
    bystanders: Bystanders,
    opened: u64,
    /// How often a fight was refused a fighter, refused outright or broken off, for want of room.
    pub overfull: u64,
}

impl Referee {
    /// Its fights are numbered on from `opened`.
    pub(crate) fn new(table: Arc<Table>, opened: u64) -> Self {
        Self {
            table,
            fights: SmallVec::new(),
            closed: Vec::new(),
            bystanders: Bystanders::default(),
            opened,
            overfull: 0,
        }
    }

    pub(crate) fn fights(&self) -> &[Arc<Fight>] {
        &self.fights
    }

    pub(crate) fn opened(&self) -> u64 {
        self.opened
    }

    /// The running fight that `person` has a seat in.
    pub(crate) fn fight_of(&self, person: &Person) -> Option<&Arc<Fight>> {
        self.running().map(|(_, fight)| fight).find(|fight| fight.seat_of(person).is_some())
    }

    pub(crate) fn take_closed(&mut self) -> Vec<Arc<Fight>> {
        std::mem::take(&mut self.closed)
    }

    /// Lets the log's time pass: quiet fights end, ended ones close, and old rolls are forgotten.
    pub(crate) fn advance(&mut self, now: Moment) {
        let seconds = self.table.rules.seconds;
        for fight in self.fights.iter_mut().filter(|fight| fight.outcome().is_none()) {
            if fight.quiet_seconds(now) >= seconds.idle {
                let fight = Arc::make_mut(fight);
                fight.clock = Moment(fight.last_move.0.saturating_add(seconds.idle));
                fight.break_off([
                    "The fight went quiet, and is left unfinished",
                    "The event went quiet, and ends",
                ]);
            } else if fight.play.event.as_ref().is_some_and(|event| {
                event.moves() >= limits::PHASE_MOVES || fight.rulings().len() >= limits::EVENT_RULINGS
            }) {
                let (moves, rulings) = (limits::PHASE_MOVES, limits::EVENT_RULINGS);
                Arc::make_mut(fight).break_off_at_limit(&format!(
                    "{moves} moves in a phase or {rulings} rulings in an event"
                ));
            } else if fight.lines.len() >= limits::FIGHT_LINES || fight.bytes >= limits::FIGHT_BYTES {
                let (lines, megabytes) = (limits::FIGHT_LINES, limits::FIGHT_BYTES / 1_000_000);
                Arc::make_mut(fight)
                    .break_off_at_limit(&format!("{lines} lines or {megabytes} MB in one fight"));
            }
        }
        self.close(|fight| {
            fight.play.ending.is_some_and(|ending| now.seconds_since(ending.at) > seconds.reopen)
        });
        self.bystanders.expire(now, &self.table.rules);
    }

    /// The log has ended, and with it every fight.
    pub(crate) fn finish(&mut self) {
        for fight in self.fights.iter_mut().filter(|fight| fight.outcome().is_none()) {
            Arc::make_mut(fight).break_off([
                "The log ends, and the fight is left unfinished",
                "The log ends, and so does the event",
            ]);
        }
        self.close(|_| true);
    }

    fn running(&self) -> impl Iterator<Item = (usize, &Arc<Fight>)> + Clone {
        self.fights.iter().enumerate().filter(|(_, fight)| fight.outcome().is_none())
    }

    fn next_id(&mut self) -> FightId {
        self.opened += 1;
        FightId(self.opened)
    }

    fn close(&mut self, is_done: impl Fn(&Fight) -> bool) {
        for mut fight in self.fights.drain_filter(|fight| is_done(fight)) {
            // Nothing can be undone now, and the history is much of a fight's memory.
            Arc::get_mut(&mut fight).into_iter().for_each(|fight| fight.history = Default::default());
            self.closed.push(fight);
        }
    }

    /// Takes in a new fight, and gives its index.
    fn admit(&mut self, fight: Fight) -> usize {
        self.bystanders.forget(|person| fight.seat_of(person).is_some());
        // A person is in one fight at most, so their last can no longer be reopened.
        let shares = |ended: &Fight| {
            ended.entrants().any(|(_, entrant)| {
                entrant.person.as_ref().is_some_and(|person| fight.seat_of(person).is_some())
            })
        };
        self.close(|other| other.outcome().is_some() && shares(other));
        let seats =
            |fights: &[Arc<Fight>]| -> usize { fights.iter().map(|fight| fight.play.roster.len()).sum() };
        while self.fights.len() >= limits::OPEN_FIGHTS
            || seats(&self.fights) + fight.play.roster.len() > limits::FIGHTERS_AT_ONCE
        {
            let stalest = self
                .fights
                .iter()
                .enumerate()
                .min_by_key(|(_, fight)| (fight.outcome().is_none(), fight.last_move));
            let Some((at, _)) = stalest else { break };
            let mut stalest = self.fights.remove(at);
            if stalest.outcome().is_none() {
                self.overfull += 1;
                let limit = format!(
                    "{} fights or {} fighters at once",
                    limits::OPEN_FIGHTS,
                    limits::FIGHTERS_AT_ONCE
                );
                Arc::make_mut(&mut stalest).break_off_at_limit(&limit);
            }
            self.closed.push(stalest);
        }
        self.fights.push(Arc::new(fight));
        self.fights.len() - 1
    }
}

impl Fight {
    /// Ends the fight at its last line. See [`Fight::call_off`].
    fn break_off(&mut self, headlines: [&'static str; 2]) {
        if let Some(place) = self.lines.last().map(|post| post.place.clone()) {
            self.call_off(headlines, &place, Note::default());
            self.is_broken_off = true;
        }
    }

    fn break_off_at_limit(&mut self, limit: &str) {
        if let Some(place) = self.lines.last().map(|post| post.place.clone()) {
            self.report(Slip::PastLimit(limit.to_owned()), None, &place);
            let ruling = Ruling::new(Rule::End, "The fight is left unfinished");
            self.end(Outcome::Unfinished, ruling, &place, Note::default());
        }
    }
}
