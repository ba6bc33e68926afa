//! A line heard by its tags alone, and weighed as a guess would be, so that the two can be compared.

use super::aims::cost_on_the_board;
use super::hearing::Hearing;
use super::reading::{Reading, Taken};
use crate::natural::cost::Cost;
use crate::referee::{Fight, Opening};

impl Hearing<'_, '_> {
    pub fn as_written(self, mut reading: Reading) -> Reading {
        reading.taken = Taken::default();
        let before = reading.referee.fights().last().cloned();
        if self.line.member.is_some()
            || before.as_ref().is_some_and(|fight| fight.is_for_referee(self.line.post))
        {
            self.change(&mut reading, |referee| referee.hear(self.line.post, self.bout.people));
        }
        if reading.fight().is_some_and(Fight::is_held) {
            return reading;
        }
        // A first die may be what gives its roller a seat.
        let is_newcomer = |before: &Fight| {
            self.poster(before).is_none()
                && reading.running().is_some_and(|fight| self.poster(fight).is_some())
        };
        if let Some(before) = before.as_deref().filter(|before| !is_newcomer(before)) {
            let standing = self.poster(before);
            reading.cost += self.cost_of_idle_die(before, standing);
        }
        reading.cost +=
            self.cost_of_tags_alone(&mut reading, before.as_deref()) + self.cost_of_unheard_ending(&reading);
        let mut ways = Vec::with_capacity(1);
        self.tallies(reading.clone(), before.as_deref(), &mut ways);
        let mut reading = ways.pop().unwrap_or(reading);
        self.update_memory(&mut reading, before.as_deref());
        reading
    }

    /// What it costs that the poster has just joined on a side of their own, by helping someone else.
    fn cost_of_joining(self, fight: &Fight) -> Option<Cost> {
        let who = self.poster(fight)?;
        let action =
            self.tagged_action(fight, who).filter(|action| self.bout.entry(action.verb).is_friendly())?;
        Some(cost_on_the_board(fight.rules(), fight.board(), who, &action))
    }

    /// What the line's action costs where only its tags are heard.
    fn cost_of_tags_alone(self, reading: &mut Reading, before: Option<&Fight>) -> Cost {
        let running = before.filter(|fight| fight.outcome().is_none());
        let Some((fight, who)) = running.and_then(|fight| Some((fight, self.poster(fight)?))) else {
            return reading.running().and_then(|fight| self.cost_of_joining(fight)).unwrap_or(0);
        };
        if !self.line.post.has_moves() {
            self.neglect(reading, who);
            return 0;
        }
        let board = fight.board_ahead();
        let action = self
            .tagged_action(fight, who)
            .and_then(|action| fight.rules().declare(&board, who, &action).ok());
        reading.memory.actions += u32::from(action.is_some());
        action
            .filter(|_| fight.opening != Opening::Tag)
            .map_or(0, |action| cost_on_the_board(fight.rules(), &board, who, &action))
    }
}
