//! Fights whose dice the log cannot see, so that the moderator enters them and may lag behind the chat.
//!
//! A post that goes on past such a die is no slip. The fight *holds* it, and all that follows, and stays as it is.
//! The die is then entered before that post, and the log is ruled on again.

use std::sync::Arc;

use super::play::Note;
use super::{Doubt, Fight, Post, SharedList};
use crate::notation::{Bracketed, Tag};
use crate::place::Place;
use crate::remedy::Notice;
use crate::rules::{Dice, Purpose, Rule, Ruling, Seat, Seats, Stage, Want, Wants, WhichRoll};

/// A die that the moderator may enter.
#[derive(Debug, Clone)]
pub(crate) struct NeededDie {
    pub who: Seat,
    pub dice: Dice,
    pub which: WhichRoll,
    /// What it is for, in words.
    pub purpose: String,
    pub is_required: bool,
    /// The line that called for it.
    pub called_at: Place,
    pub turn: u32,
    /// The line after which it belongs.
    pub after: Place,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Entered {
    /// Those whose latest die the moderator entered.
    fighters: Seats,
    /// Whether the same is true of the fight's latest die.
    is_latest: bool,
    /// The first post to go on past some dice since any was rolled, and those dice.
    overtaken: Option<Arc<(Arc<Post>, Vec<NeededDie>)>>,
    held: SharedList<Arc<Post>>,
}

impl Entered {
    /// Takes note of a roll or a moderator's call, after which no earlier die is still expected.
    pub fn move_on(&mut self) {
        self.overtaken = None;
    }

    /// Takes note of a die that the log itself shows.
    pub fn see_die(&mut self, who: Seat) {
        self.fighters.retain(|seat| *seat != who);
        self.is_latest = false;
    }
}

impl Fight {
    /// The earliest dice that the log has not given.
    pub(crate) fn needed_dice(&self) -> Vec<NeededDie> {
        self.entered.overtaken.as_ref().map_or_else(|| self.dice_awaited(), |overtaken| overtaken.1.clone())
    }

    /// The post that the needed dice must come before.
    pub(crate) fn overtaking_post(&self) -> Option<&Arc<Post>> {
        self.entered.overtaken.as_ref().map(|overtaken| &overtaken.0)
    }

    /// The posts that are not ruled on until a die is entered.
    pub(crate) fn held(&self) -> &SharedList<Arc<Post>> {
        &self.entered.held
    }

    pub(crate) fn is_held(&self) -> bool {
        self.entered.held.len() > 0
    }

    /// Whether the turn in hand waits for a die that only the moderator is likely to give.
    pub(crate) fn awaits_entered_die(&self) -> bool {
        self.has_entered_dice() && self.open_wants().any(|want| self.is_entered_for(want.who))
    }

    pub(super) fn would_hold(&self, post: &Post) -> bool {
        self.is_held()
            || (post.entered_for.is_some() || self.awaits_entered_die()) && self.is_overtaken_by(post)
    }

    /// Notes a post that goes on past dice, and says whether it is held. It must come before the post is quoted.
    pub(super) fn hold(&mut self, post: &Arc<Post>) -> bool {
        if !self.would_hold(post) {
            self.note_overtaking(post);
            return false;
        }
        if !self.is_held() {
            self.entered.overtaken = Some(Arc::new((post.clone(), self.dice_awaited())));
        }
        self.quote(post);
        self.entered.held.push(post.clone());
        if post.has_moves() {
            self.last_move = self.clock;
        }
        true
    }

    /// Until a die has been entered, nothing shows that the table's are. Those that it went past are still offered.
    pub(super) fn note_overtaking(&mut self, post: &Arc<Post>) {
        if !post.tags.iter().any(Bracketed::spends_turn) {
            return;
        }
        let is_for_this_turn = |die: &NeededDie| die.turn == self.play.number;
        match &self.entered.overtaken {
            None if self.is_overtaken_by(post) && self.open_wants().any(|want| want.required) => {
                self.entered.overtaken = Some(Arc::new((post.clone(), self.dice_awaited())));
            }
            Some(overtaken) if overtaken.1.iter().any(is_for_this_turn) && !self.is_overtaken_by(post) => {
                self.entered.move_on()
            }
            _ => {}
        }
    }

    /// Gives up the held posts, to be heard after all, if `post` shows that the dice they wait for are in the log.
    pub(super) fn release(&mut self, post: &Post) -> Vec<Arc<Post>> {
        let Some(person) = post.person().filter(|_| self.is_held() && post.has_die()) else {
            return Vec::new();
        };
        let own: Seats = self.seat_of(person).into_iter().chain(self.run_by(person)).collect();
        let is_in_log = |want: Want| own.contains(&want.who) || !self.entered.fighters.contains(&want.who);
        let held: Vec<Arc<Post>> = self.entered.held.since(0).into_iter().cloned().collect();
        if !self.open_wants().any(|want| own.contains(&want.who))
            || !self.open_wants().all(is_in_log)
            || held.first().is_some_and(|first| first.entered_for.is_some())
        {
            return Vec::new();
        }
        own.iter().for_each(|&seat| self.entered.see_die(seat));
        for post in &held {
            self.lines.pop();
            self.bytes = self.bytes.saturating_sub(post.text.len());
        }
        (self.entered.held, self.entered.overtaken) = Default::default();
        held
    }

    /// Takes note of a die that was entered for one roll. False if nobody needs that roll any more, so it is struck.
    pub(super) fn admit_entered_die(&mut self, post: &Post) -> bool {
        let Some((which, who)) = post.entered_for.zip(self.rolled_for(post)) else { return true };
        // A die for an action may be the only sign of it, and a guessed fight may yet be read otherwise.
        if which.roll != Purpose::Action && !self.guessed && !self.awaits(who, which) {
            let ruling = Ruling::new(Rule::Dropped, "{actor}'s entered die is no longer needed").by(who);
            self.play.note(ruling, &post.place, Note::default());
            return false;
        }
        self.entered.see_die(who);
        self.entered.fighters.push(who);
        self.entered.is_latest = true;
        true
    }

    /// For a fight that has ended with posts still held.
    pub(super) fn doubt_of_held_posts(&self) -> Option<Doubt> {
        let (post, dice) =
            self.entered.overtaken.as_deref().filter(|_| self.is_held() && self.outcome().is_some())?;
        let (name, purpose) = dice.first().map(|die| (self.name(die.who), &die.purpose))?;
        let notice = Notice::new(format!(
            "{name}'s die for {purpose} was never entered, so no later move is ruled on."
        ));
        Some(Doubt::new(&post.place, notice.fix("Enter that die, or skip it.")))
    }

    fn has_entered_dice(&self) -> bool {
        !self.entered.fighters.is_empty()
    }

    fn is_entered_for(&self, seat: Seat) -> bool {
        self.entered.is_latest || self.entered.fighters.contains(&seat)
    }

    /// The rolls that an action by someone else would put an end to.
    fn open_wants(&self) -> impl Iterator<Item = Want> + use<> {
        let wants: Wants = match self.play.order.rolls() {
            _ if self.outcome().is_some() => Wants::new(),
            Some(_) => self.awaited().rolls,
            None => self.play.open.turn().wants.clone(),
        };
        wants.into_iter().filter(Want::is_asked_for)
    }

    fn is_overtaken_by(&self, post: &Post) -> bool {
        if self.open_wants().next().is_none() {
            return false;
        }
        if let Some((which, who)) = post.entered_for.zip(self.rolled_for(post)) {
            // A die that follows a post of the defender's own was asked for as that post's.
            let is_own_post = |last: &Arc<Post>| {
                last.place > *self.latest_move()
                    && last.person().is_some_and(|person| self.entrant(who).is(person))
            };
            let is_defender = self.play.post.is_some() && who != self.play.open.actor();
            return !self.awaits(who, which) || is_defender && self.lines.last().is_some_and(is_own_post);
        }
        let (actor, turn) = (self.play.open.actor(), self.play.open.turn());
        let is_actors = match post.tags.first().map(|first| &first.tag) {
            Some(Tag::As(name)) => self.play.roster.seat_named(None, name).is_ok_and(|seat| seat == actor),
            _ => post.person().is_some_and(|person| {
                self.entrant(actor).is(person) || self.run_by(person).any(|npc| npc == actor)
            }),
        };
        let may_declare = self.play.order.rolls().is_none()
            && (turn.stage == Stage::Undeclared
                || turn.stage == Stage::Open && !turn.again && !self.has_dice());
        post.tags.iter().any(Bracketed::spends_turn) && !(is_actors && may_declare)
    }

    fn awaits(&self, who: Seat, which: WhichRoll) -> bool {
        self.awaited().rolls.iter().any(|want| want.who == who && self.which_roll(want) == which)
    }

    fn which_roll(&self, want: &Want) -> WhichRoll {
        let earlier = match self.play.order.rolls() {
            Some(rolls) => rolls.faces(want.who).count(),
            None if want.purpose == Purpose::Check => 0,
            None => self
                .play
                .open
                .casts()
                .filter(|cast| (cast.who, cast.purpose) == (want.who, want.purpose))
                .count(),
        };
        WhichRoll { roll: want.purpose, number: earlier + 1 }
    }

    /// The next die of each fighter who may roll now.
    fn dice_awaited(&self) -> Vec<NeededDie> {
        let (after, mut dice) = (self.latest_move(), Vec::<NeededDie>::new());
        for want in self.awaited().rolls.into_iter().filter(Want::is_asked_for) {
            if dice.iter().all(|die| die.who != want.who) {
                let post = self.play.post.as_ref().filter(|_| want.purpose != Purpose::Check);
                dice.push(NeededDie {
                    who: want.who,
                    dice: want.dice,
                    which: self.which_roll(&want),
                    purpose: self.purpose_of(&want),
                    is_required: want.required,
                    called_at: post.unwrap_or(&self.opened_at).clone(),
                    turn: self.play.number,
                    after: after.clone(),
                });
            }
        }
        if dice.is_empty() {
            dice.extend(self.die_for_prose(after));
        }
        dice
    }

    /// A post with no tag calls for no die, but the entered die of whoever is up can show that it was an action.
    fn die_for_prose(&self, since: &Place) -> Option<NeededDie> {
        let who = self.awaited().action.filter(|&seat| self.is_entered_for(seat))?;
        let mut posts: Vec<&Arc<Post>> =
            self.lines.newest_first().take_while(|post| post.place > *since).collect();
        posts.reverse();
        let is_own = |post: &&&Arc<Post>| post.person().is_some_and(|person| self.entrant(who).is(person));
        let told = posts.iter().filter(|post| post.prose);
        let place = &told.skip_while(|post| !is_own(post)).take_while(is_own).last()?.place;
        Some(NeededDie {
            who,
            dice: self.board()[who].die,
            which: WhichRoll { roll: Purpose::Action, number: 1 },
            purpose: format!("the post on line {}", place.line),
            is_required: false,
            called_at: place.clone(),
            turn: self.play.number,
            after: place.clone(),
        })
    }

    /// The latest line with a tag, or that the state of play rests on. Any since are only talk.
    fn latest_move(&self) -> &Place {
        let tagged = self.lines.newest_first().find(|post| post.has_moves()).map(|post| &post.place);
        let ruled = self.rulings().last().map(|ruled| &ruled.place);
        let guessed = self.play.guesses.iter().map(|guess| &guess.place);
        let in_hand = self.play.unruled_lines().chain(&self.play.post).chain(guessed);
        in_hand.chain(tagged).chain(ruled).max().unwrap_or(&self.opened_at)
    }
}
