//! What a reader needs in order to try readings on a referee of its own.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Doubt, Entrant, Fight, FightId, Finding, Guess, Move, Opening, Post, Referee, Slip, Table};
use crate::chat::Moment;
use crate::notation::{Bracketed, Tag};
use crate::people::{People, Person};
use crate::place::Place;
use crate::rules::{Input, Purpose, Seat, Side, Stage, Want};

impl Referee {
    /// A referee with one fight, in which everyone owes initiative.
    pub(crate) fn of_guessed(
        table: &Arc<Table>,
        roster: &[(Arc<Person>, Side)],
        post: &Post,
        guess: Option<Arc<Guess>>,
    ) -> Self {
        let roster = roster.iter().map(|(person, side)| (Entrant::of(person, table), *side)).collect();
        let fight = Fight::new((FightId(1), Opening::Roster), table, roster, (&post.place, post.at), guess);
        Self::of(Arc::new(fight))
    }

    pub(crate) fn of(fight: Arc<Fight>) -> Self {
        Self { opened: fight.id.0, fights: [fight.clone()].into(), ..Self::new(fight.table.clone(), 0) }
    }

    pub(crate) fn latest_mut(&mut self) -> Option<&mut Fight> {
        self.fights.last_mut().map(Arc::make_mut)
    }

    /// Keeps a post for reports of the latest fight to quote. The fight is copied only if it lacks the post.
    pub(crate) fn quote(&mut self, post: &Arc<Post>) {
        if let Some(fight) = self.fights.last_mut().filter(|fight| !fight.ends_with(post)) {
            Arc::make_mut(fight).quote(post);
        }
    }

    /// Keeps a fighter's post for reports to quote, and takes no move from it.
    pub(crate) fn overhear(&mut self, post: &Arc<Post>) {
        if let Some(at) = post.person().and_then(|person| self.seat(person, post)) {
            let fight = Arc::make_mut(&mut self.fights[at]);
            fight.note_overtaking(post);
            fight.quote(post);
        }
    }

    /// Ends and closes every fight, as a long silence would.
    pub(crate) fn let_go_quiet(&mut self) {
        self.advance(Moment(
            self.fights
                .iter()
                .map(|fight| fight.clock.0)
                .max()
                .unwrap_or(0)
                .saturating_add(self.table.rules.seconds.idle),
        ));
        self.finish();
    }

    /// Forgets a fight whose place another reading has taken.
    pub(crate) fn abandon(&mut self, id: FightId) {
        self.fights.retain(|fight| fight.id != id);
    }

    /// The people and sides of the user's roster, if it is fixed and all of it has been heard.
    pub(crate) fn roster_present(&self, post: &Post, people: &People) -> Option<Vec<(Arc<Person>, Side)>> {
        let roster = self.roster(&self.table.roster, post, people);
        roster.into_iter().map(|(entrant, side)| Some((entrant.person?, side))).collect()
    }
}

impl Fight {
    /// Whether only the referee can tell what a post does: it directs the fight, speaks for another, or is suspect.
    pub(crate) fn is_for_referee(&self, post: &Post) -> bool {
        let directs = post.tags.iter().any(|tag| tag.tag.directs());
        (directs && (self.opening == Opening::Tag || self.is_moderated_by(&post.author)))
            || (post.has_moves() && post.forgery.is_some())
            || post.disowns
            || (self.seat_of_author(post).is_some() && self.would_hold(post))
            || post.person().is_some_and(|person| self.run_by(person).next().is_some())
    }

    /// The fight as it would have opened under other rules.
    pub(crate) fn opened_under(&self, table: &Arc<Table>, guess: Option<Arc<Guess>>) -> Self {
        let roster =
            self.entrants().map(|(seat, entrant)| (entrant.clone(), self.board()[seat].side)).collect();
        let fight = Self::new((self.id, self.opening), table, roster, (&self.opened_at, self.clock), guess);
        Self { opener: self.opener.clone(), lines: self.lines.clone(), ..fight }
    }

    /// The fighter for whom a post enters a roll, as in `(as X) (rolled 4)`.
    pub(crate) fn rolled_for(&self, post: &Post) -> Option<Seat> {
        match &post.tags[..] {
            [Bracketed { tag: Tag::As(name), .. }, Bracketed { tag: Tag::Rolled(_), .. }] => {
                self.play.roster.seat_named(None, name).ok()
            }
            _ => None,
        }
    }

    /// Takes the doubts that a moderator has not accepted. The findings at the lines `unproven`, in order, are dropped.
    pub(crate) fn doubt(&mut self, mut doubts: Vec<Doubt>, unproven: &[Place]) {
        doubts.retain(|doubt| !self.has_accepted(&doubt.place));
        self.doubts = doubts;
        self.doubts.extend(self.doubt_of_held_posts());
        if !unproven.is_empty() {
            let kept = self
                .findings
                .since(0)
                .into_iter()
                .filter(|finding| unproven.binary_search(&finding.place).is_err());
            self.findings = kept.cloned().collect();
        }
    }

    /// What the first required roll is for.
    pub(crate) fn awaited_purpose(&self) -> Option<Purpose> {
        let required = self.play.open.turn().wants.iter().find(|want| want.required).map(|want| want.purpose);
        self.play.order.rolls().map(|_| Purpose::Initiative).or(required)
    }

    /// Whether a die from `seat` would be for an action that does nothing.
    pub(crate) fn expects_void_die(&self, seat: Seat) -> bool {
        self.play.void.as_ref().is_some_and(|void| void.may_roll.contains(&seat))
    }

    /// False if a die from `seat` is sure to be a slip.
    pub(crate) fn could_use_die(&self, seat: Seat) -> bool {
        let is_theirs = |want: &Want| want.who == seat || want.against == Some(seat);
        !self.guessed
            || self.play.order.rolls().is_some()
            || !self.play.queue.is_empty()
            || self.expects_void_die(seat)
            || self.awaited().rolls.iter().any(is_theirs)
    }

    /// Whether the next action has a die already, while the one in hand still lacks one.
    pub(crate) fn is_overtaken(&self) -> bool {
        self.play.queue.iter().any(|step| matches!(step.did, Move::Roll(_)))
    }

    pub(crate) fn has_accepted(&self, place: &Place) -> bool {
        self.accepted.as_ref().is_some_and(|accepted| place <= accepted)
    }

    /// Says no more of the second tries at these lines, in order, than that no roll was owed.
    pub(crate) fn clear_of_second_tries(&mut self, lines: &[Place]) {
        let cleared = |finding: &Finding| match finding.slip {
            Slip::SecondTry { face, .. } if lines.binary_search(&finding.place).is_ok() => {
                Finding { slip: Slip::StrayRoll { face }, ..finding.clone() }
            }
            _ => finding.clone(),
        };
        self.findings = self.findings.since(0).into_iter().map(cleared).collect();
    }

    /// Whose action does nothing, if that was the latest.
    pub(crate) fn void_actor(&self) -> Option<Seat> {
        self.play.void.as_ref().map(|void| void.actor)
    }

    /// Whether the fighter who is up has tried an action that was refused.
    pub(crate) fn was_refused(&self) -> bool {
        self.play.refused && !self.play.open.has_moved_on()
    }

    /// Whether any face has been rolled for the action in hand.
    pub(crate) fn has_faces(&self) -> bool {
        self.play.open.casts().any(|cast| cast.purpose != Purpose::Check && cast.face.is_some())
    }

    /// The faces that `seat` has rolled for the order.
    pub(crate) fn initiative_of(&self, seat: Seat) -> Vec<i32> {
        let rolling = self.play.order.rolls().map(|rolls| rolls.faces(seat).collect());
        rolling.unwrap_or_else(|| self.entrant(seat).initiative.to_vec())
    }

    /// Feeds in all that bears on later rulings, so that two readings which have come to the same state can be merged.
    pub(crate) fn fingerprint(&self, hasher: &mut impl Hasher) {
        let play = &self.play;
        (play.open.now().as_ref(), play.order.settled(), play.open.actor(), play.open.turn().stage)
            .hash(hasher);
        (
            self.outcome(),
            self.is_held(),
            play.refused,
            play.excused,
            play.queue.len(),
            &play.open.turn().offers,
        )
            .hash(hasher);
        play.void.as_ref().map(|void| &void.may_roll).hash(hasher);
        for input in play.open.inputs().iter().filter(|_| play.open.turn().stage != Stage::Ruled) {
            match input {
                Input::Act(action) => action.hash(hasher),
                Input::Cast(cast) => (cast.who, cast.face, cast.purpose).hash(hasher),
                Input::Answer(who, answer) => (who, answer).hash(hasher),
                Input::Waiver(purpose) => purpose.hash(hasher),
                Input::Lapse | Input::Pass => 0_u8.hash(hasher),
            }
        }
        play.order
            .rolls()
            .into_iter()
            .flat_map(|rolls| &rolls.dice)
            .for_each(|die| (die.who, die.face).hash(hasher));
    }
}
