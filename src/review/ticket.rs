//! Finding the moment that a player means, from a name and a time.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::times::{Minute, Times, ToldTime};
use crate::Error;
use crate::chat::plain;
use crate::input::Logs;
use crate::people::{Fit, Folded};
use crate::pipeline::{Listener, Run, Setup};
use crate::place::Place;
use crate::referee::{Entry, Fight, Ruled};
use crate::remedy::Notice;
use crate::rules::{Rule, Seat};

/// How many minutes out a player's time may be.
const SLACK: u32 = 5;

/// What a player tells the moderator. Either part will do.
pub(crate) struct Ticket {
    pub who: Option<String>,
    pub at: Option<ToldTime>,
}

/// One of a fight's rulings in their order, or of its findings by line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    Ruling(usize),
    Finding(usize),
}

/// Something that the ticket may be about.
pub(crate) struct Incident {
    pub fight: Arc<Fight>,
    pub subject: Subject,
    pub place: Place,
    pub time: Option<Minute>,
    /// How many minutes it is from the ticket's time.
    distance: u32,
    role: Role,
    /// Whom the ticket's name fits in it, and how well.
    named: Option<(Fit, Seat)>,
}

/// How the player comes into it, from the likeliest cause of a ticket.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Slipped,
    Acted,
    Involved,
}

/// What a ticket came to.
pub(crate) struct Incidents {
    /// In the order of the logs. There is at least one.
    pub all: Vec<Incident>,
    /// Whether the first is the moment, rather than one of a list to choose from.
    pub is_settled: bool,
    pub warnings: Vec<Notice>,
}

impl Subject {
    pub(crate) fn of(self, fight: &Fight) -> Option<Entry<'_>> {
        match self {
            Self::Ruling(at) => {
                let from_end = fight.rulings().len().checked_sub(at)?.checked_sub(1)?;
                fight.rulings().newest_first().nth(from_end).map(Entry::Ruling)
            }
            Self::Finding(at) => fight.findings_by_line().get(at).copied().map(Entry::Finding),
        }
    }
}

impl<'a> Entry<'a> {
    pub(crate) fn place(self) -> &'a Place {
        match self {
            Self::Ruling(ruled) => &ruled.place,
            Self::Finding(finding) => &finding.place,
        }
    }

    /// Absent if it is nothing to do with them. With no seat, it is taken for whoever's it is.
    fn role(self, seat: Option<Seat>) -> Option<Role> {
        match self {
            Self::Finding(finding) => (seat.is_none() || finding.about == seat).then_some(Role::Slipped),
            Self::Ruling(Ruled { ruling, .. }) => {
                let is_involved = |seat: Seat| {
                    ruling.target == Some(seat)
                        || ruling.dice.iter().any(|die| die.who == seat)
                        || ruling.effects.iter().any(|effect| effect.on == seat)
                };
                if ruling.actor.is_some() && (seat.is_none() || ruling.actor == seat) {
                    Some(Role::Acted)
                } else {
                    seat.is_none_or(is_involved).then_some(Role::Involved)
                }
            }
        }
    }
}

/// The line at which a ruling's business began. For a turn with no action, that is where the turn came up.
pub(crate) fn began<'a>(ruled: &'a Ruled, previous: Option<&'a Ruled>) -> &'a Place {
    let came_up = previous.filter(|_| ruled.ruling.rule == Rule::Pass).map(|previous| &previous.place);
    let dice = ruled.ruling.dice.iter().map(|die| &die.place);
    dice.chain(&ruled.post).chain(came_up).fold(&ruled.place, Ord::min)
}

struct Search<'a> {
    ticket: &'a Ticket,
    who: Option<Folded>,
    found: Vec<Incident>,
    /// The fighters whom the name fits, by how well.
    named: BTreeSet<(Fit, String)>,
}

impl Search<'_> {
    fn gather(&mut self, fight: &Arc<Fight>, named: Option<(Fit, Seat)>) {
        let (times, rulings) = (Times::of(fight), fight.rulings().since(0));
        let ruled = rulings.iter().enumerate().map(|(at, &ruled)| {
            let previous = at.checked_sub(1).map(|previous| rulings[previous]);
            (Subject::Ruling(at), Entry::Ruling(ruled), began(ruled, previous))
        });
        let findings = fight.findings_by_line().into_iter().enumerate();
        let found = findings.map(|(at, found)| (Subject::Finding(at), Entry::Finding(found), &found.place));
        for (subject, entry, began) in found.chain(ruled) {
            let Some(role) = entry.role(named.map(|(_, seat)| seat)) else { continue };
            let time = times.at(entry.place());
            let distance = match self.ticket.at {
                Some(told) => time.and_then(|to| told.minutes_from(times.at(began).unwrap_or(to), to)),
                None => (role != Role::Involved).then_some(0),
            };
            if let Some(distance) = distance.filter(|distance| *distance <= SLACK) {
                let (fight, place) = (fight.clone(), entry.place().clone());
                self.found.push(Incident { fight, subject, place, time, distance, role, named });
            }
        }
    }

    /// The one fighter whom the name fits best in all of the logs.
    fn fighter(&self, typed: &str) -> Result<(Fit, &str), Error> {
        let typed = plain(typed);
        let Some((best, name)) = self.named.first() else {
            return Err(Error::new(format!("Nobody called {typed} is in a fight in these logs."))
                .fix("Give their name as the log shows it, or a word of it."));
        };
        let alike: Vec<&str> =
            self.named.iter().filter(|(fit, _)| fit == best).map(|(_, name)| &**name).collect();
        if alike.len() > 1 {
            return Err(Error::new(format!("{typed} could be any of {}.", alike.join(", ")))
                .fix("Give the whole name."));
        }
        Ok((*best, name))
    }
}

impl Listener for Search<'_> {
    fn closed(&mut self, fight: Arc<Fight>) {
        let Some(who) = self.who.clone() else { return self.gather(&fight, None) };
        for (seat, entrant) in fight.entrants() {
            let mut fits = [Fit::Whole, Fit::Words, Fit::Start].into_iter();
            if let Some(fit) = fits.find(|fit| entrant.names.fits(&who, *fit)) {
                self.named.insert((fit, fight.name(seat).to_owned()));
                self.gather(&fight, Some((fit, seat)));
            }
        }
    }
}

impl Ticket {
    /// With a time, what is nearest to it. With only a name, all of their turns and findings.
    pub(crate) fn find(&self, setup: &Arc<Setup>, logs: &Logs) -> Result<Incidents, Error> {
        let who = self.who.as_deref().map(Folded::new);
        let mut search = Search { ticket: self, who, found: Vec::new(), named: BTreeSet::new() };
        let run = Run::over(setup, logs, &mut search)?;
        let fighter = self.who.as_deref().map(|typed| search.fighter(typed)).transpose()?;
        let (fit, whose) =
            fighter.map_or((None, String::new()), |(fit, name)| (Some(fit), format!(" for {name}")));
        let mut all = search.found;
        all.retain(|incident| incident.named.map(|(fit, _)| fit) == fit);
        all.sort_by(|a, b| (a.fight.id, &a.place).cmp(&(b.fight.id, &b.place)));
        let Some(nearest) = all.iter().map(|incident| (incident.distance, incident.role)).min() else {
            return Err(match self.at {
                Some(at) => Error::new(format!("Nothing was ruled{whose} within {SLACK} minutes of {at}."))
                    .fix("Give the time on this log's clock, which may not be the player's, or give only a name."),
                None => Error::new(format!("There is no turn or finding{whose}.")),
            });
        };
        if self.at.is_some() {
            // What is as near in another fight is kept whatever its role, since that may be the one meant.
            let is_best = |incident: &Incident| (incident.distance, incident.role) == nearest;
            let best: BTreeSet<_> = all.iter().filter(|it| is_best(it)).map(|it| it.fight.id.0).collect();
            all.retain(|it| is_best(it) || (it.distance == nearest.0 && !best.contains(&it.fight.id.0)));
        }
        let is_settled = self.at.is_some() && all.len() == 1;
        Ok(Incidents { all, is_settled, warnings: super::explain::warnings(&run) })
    }
}
