//! Moves that may not be their fighter's.

use std::sync::Arc;

use super::{Fight, Forgery, Post, Referee, Slip};
use crate::notation::{Directive, Tag};
use crate::people::Person;
use crate::rules::Seat;

impl Referee {
    /// Reports a move that is not provably its fighter's, and says whether it is to be set aside.
    pub(super) fn unmask(&mut self, post: &Arc<Post>) -> bool {
        let Some(person) = post.person() else { return false };
        let seated =
            |person: &Person| self.running().find_map(|(at, fight)| Some((at, fight.seat_of(person)?)));
        let (victim, slip) = match &post.forgery {
            Some(Forgery::Hearsay) => (seated(person), Slip::Hearsay { speaker: post.speaker.to_string() }),
            Some(Forgery::CouldBe(_))
                if seated(person).is_some_and(|(at, seat)| self.fights[at].expects(seat, post)) =>
            {
                return false;
            }
            Some(Forgery::CouldBe(other)) => {
                let slip =
                    Slip::SharedEmote { author: person.name.to_string(), other: other.name.to_string() };
                (seated(person).or_else(|| seated(other)), slip)
            }
            None if person.username.is_none() || seated(person).is_some() => return false,
            None => {
                let namesakes = self.running().flat_map(|(at, fight)| {
                    let same = fight.entrants().filter(|(_, entrant)| {
                        entrant.person.is_some() && entrant.names.name == person.names.name
                    });
                    same.map(move |(seat, _)| (at, seat))
                });
                let Some(victim) = namesakes.clone().next() else { return false };
                (Some(victim), Slip::Namesake { account: person.key().into() })
            }
        };
        let opens = post.tags.iter().all(|tag| matches!(tag.tag, Tag::Fight(_) | Tag::Event { .. }))
            && post.roll.is_none();
        if let Some((at, seat)) = victim {
            let fight = Arc::make_mut(&mut self.fights[at]);
            fight.quote(post);
            fight.report(slip, Some(seat), &post.place);
        }
        victim.is_some() || !opens
    }

    /// Whether the action in hand is `person`'s only by an emote that another name fits too, and they have not rolled for it.
    pub(crate) fn may_disown(&self, person: &Person) -> bool {
        self.fight_of(person).and_then(|fight| fight.unproven_action(fight.seat_of(person)?)).is_some()
    }

    /// Takes back the action that the poster says was not theirs.
    pub(super) fn disown(&mut self, post: &Post) {
        let found = self.running().find_map(|(at, fight)| {
            let seat = fight.seat_of_author(post)?;
            Some((at, seat, fight.unproven_action(seat)?.clone()))
        });
        let Some((at, seat, emote)) = found else { return };
        let fight = Arc::make_mut(&mut self.fights[at]);
        if fight.is_event() {
            fight.strike_moves_of(seat);
        } else {
            fight.direct(&Directive::Undo, &post.place, None);
        }
        fight.report(Slip::Disowned { line: post.place.line }, Some(seat), &emote.place);
    }
}

impl Fight {
    fn unproven_action(&self, seat: Seat) -> Option<&Arc<Post>> {
        let place = match &self.play.event {
            Some(event) => event.post_of(seat).filter(|_| self.may_act(seat))?,
            None => {
                let has_not_rolled = self.play.open.casts().all(|cast| cast.who != seat);
                self.play.post.as_ref().filter(|_| self.play.open.actor() == seat && has_not_rolled)?
            }
        };
        let mut since = self.lines.newest_first().take_while(|post| post.place >= *place);
        since.find(|post| post.place == *place && matches!(post.forgery, Some(Forgery::CouldBe(_))))
    }

    /// Whether a post is just the action that the fight is waiting for from this fighter, with any roll for it.
    fn expects(&self, seat: Seat, post: &Post) -> bool {
        let is_part = |tag: &Tag| matches!(tag, Tag::Act(..) | Tag::Prepare(..) | Tag::Rolled(_));
        (self.is_up(seat) || self.may_act(seat))
            && post.acts()
            && post.tags.iter().all(|bracketed| is_part(&bracketed.tag))
    }
}
