//! The state of a fight between turns.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::action::{Action, Refusal, Seat, Seats, Side, Verb, only};
use super::card::{Card, Sheet, Trait};
use super::dice::Dice;
use super::language::StatusRule;
use super::own_state::OwnState;
use super::ruling::{Change, Detail, Ruling, Status, Term};
use crate::plural::counted;

pub(super) const LOSES_SHIELD: Term = Term::BuiltIn(&("shield-lost", "{name} is no longer shielded."));

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum State {
    Standing,
    Out,
    Left,
    Yielded,
}

impl State {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Standing => "standing",
            Self::Out => "out",
            Self::Left => "left",
            Self::Yielded => "yielded",
        }
    }
}

#[derive(Debug, Clone, Hash)]
pub(crate) struct Fighter {
    pub side: Side,
    pub hp: u16,
    pub full_hp: u16,
    pub state: State,
    pub card: Option<Arc<Card>>,
    pub die: Dice,
    /// What only their rule set knows of them.
    pub(super) own: OwnState,
    pub(super) charge: Option<Charge>,
    pub(super) shielding: Option<Seat>,
    /// Each action that is cooling down, with the owner's turns still to go by.
    pub(super) cooldowns: Vec<(Verb, u16)>,
    /// Actions already taken in this turn, by a card that has several.
    pub(super) actions_taken: u8,
    /// Whether they have acted in this turn, and may again.
    pub(super) is_mid_turn: bool,
    /// How often they have taken each action that has a limit.
    pub(super) used: Vec<(Verb, u16)>,
    /// How much of each stat their actions have cost.
    pub(super) spent: Vec<(CompactString, u16)>,
    pub(super) statuses: Vec<Held>,
}

/// A status that a fighter is under.
#[derive(Debug, Clone, Hash)]
pub(super) struct Held {
    pub rule: Arc<StatusRule>,
    /// In turns or in rolls. Absent if it lasts for the whole fight.
    pub left: Option<u16>,
    pub since: Since,
}

/// When a status was given, as seen from its bearer's turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Since {
    Before,
    /// Before the turn, and again during it.
    Renewed,
    During,
}

impl Fighter {
    pub(super) fn sheet(&self) -> Option<&Sheet> {
        self.card.as_ref().map(|card| &card.sheet)
    }

    pub(super) fn has(&self, wanted: Trait) -> bool {
        self.card.as_ref().is_some_and(|card| card.has(wanted))
    }

    /// Less what has been spent of it.
    pub(super) fn stat(&self, name: &str) -> i32 {
        let given = self.sheet().and_then(|sheet| sheet.stats.iter().find(|(own, _)| own == name));
        let spent = self.spent.iter().find(|(own, _)| own == name);
        given.map_or(0, |(_, value)| i32::from(*value)) - spent.map_or(0, |(_, spent)| i32::from(*spent))
    }

    /// Whether the end of a turn would leave them as they are.
    pub(super) fn is_at_rest(&self) -> bool {
        (self.actions_taken, self.is_mid_turn) == (0, false)
            && self.charge.is_none()
            && self.cooldowns.is_empty()
            && self.statuses.is_empty()
    }

    /// Counts a turn of theirs as gone by.
    pub(super) fn end_turn(&mut self, keeps_charge: bool) {
        (self.actions_taken, self.is_mid_turn) = (0, false);
        self.cool_down(|_| true);
        if !keeps_charge {
            self.charge = None;
        }
    }

    /// Takes a turn off the wait for each action that `pick` chooses.
    pub(super) fn cool_down(&mut self, pick: impl Fn(Verb) -> bool) {
        self.cooldowns.retain_mut(|(verb, turns)| {
            *turns = turns.saturating_sub(pick(*verb).into());
            *turns > 0
        });
    }

    /// The status that costs them any turn that begins now.
    pub(crate) fn loses_turn_to(&self) -> Option<&str> {
        self.statuses
            .iter()
            .find(|held| held.rule.does.loses_turn && !self.is_mid_turn)
            .map(|held| held.rule.name.as_str())
    }
}

/// The first turn of a two-turn action.
#[derive(Debug, Clone, Hash)]
pub(super) struct Charge {
    /// The only action it can be released as, unless it is a bare charge.
    pub fits: Option<Verb>,
    pub targets: Seats,
}

/// A change made from outside the rules.
#[derive(Debug, Clone)]
pub(crate) enum Edit {
    HitPoints(Seat, u16),
    /// Also makes that the most that they can have.
    FullHitPoints(Seat, u16),
    /// Nothing absorbs it.
    Damage(Seat, u16),
    /// It raises the fallen.
    Restore(Seat, u16),
    Give(Seat, Given),
    Yield(Seat),
    Remove(Seat),
    Side(Seat, Side),
}

/// A status that a moderator gives.
#[derive(Debug, Clone)]
pub(crate) struct Given {
    pub(super) rule: Arc<StatusRule>,
    /// Whether its bearer's turn is under way.
    pub(super) is_own_turn: bool,
}

/// How a rule set has fighters start, and what it does as one stops standing.
#[derive(Debug, Clone, Copy)]
pub(super) struct Start {
    pub hit_points: u16,
    pub die: Dice,
    pub on_seat: Option<fn(&mut Board, Seat)>,
    pub on_fall: fn(&mut Board, Seat, &mut Ruling),
}

#[derive(Debug, Clone)]
pub(crate) struct Board {
    start: Start,
    /// Shared, since every ruling keeps a board and changes few of them.
    fighters: SmallVec<[Arc<Fighter>; 4]>,
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fighters.hash(state);
    }
}

// A seat that is kept from a later board may be gone after an undo, and has to be checked first.
impl Index<Seat> for Board {
    type Output = Fighter;

    fn index(&self, seat: Seat) -> &Fighter {
        &self.fighters[seat.index()]
    }
}

impl IndexMut<Seat> for Board {
    fn index_mut(&mut self, seat: Seat) -> &mut Fighter {
        Arc::make_mut(&mut self.fighters[seat.index()])
    }
}

impl Board {
    pub(super) fn new(start: Start) -> Self {
        Self { start, fighters: SmallVec::new() }
    }

    pub(crate) fn seat(&mut self, side: Side, card: Option<Arc<Card>>) -> Seat {
        let hp = self.start.hit_points;
        let seat = Seat(self.fighters.len() as u8);
        self.fighters.push(Arc::new(Fighter {
            side,
            hp,
            full_hp: hp,
            state: State::Standing,
            card: None,
            die: self.start.die,
            own: OwnState::default(),
            charge: None,
            shielding: None,
            cooldowns: Vec::new(),
            actions_taken: 0,
            is_mid_turn: false,
            used: Vec::new(),
            spent: Vec::new(),
            statuses: Vec::new(),
        }));
        card.into_iter().for_each(|card| self.deal(seat, card));
        self.start.on_seat.into_iter().for_each(|on_seat| on_seat(self, seat));
        seat
    }

    /// Once at most one of several sides has anyone standing: that side, if there is one.
    pub(crate) fn victor(&self) -> Option<Option<Side>> {
        let mut standing = self.standing().map(|seat| self[seat].side);
        let side = standing.next();
        let had_foes = self.fighters.iter().any(|fighter| Some(fighter.side) != side);
        (had_foes && standing.all(|other| Some(other) == side)).then_some(side)
    }

    /// Gives a seat its card, once it is known who sits there.
    pub(crate) fn deal(&mut self, seat: Seat, card: Arc<Card>) {
        let fighter = &mut self[seat];
        let (lost, least) = (fighter.full_hp - fighter.hp, fighter.hp.min(1));
        fighter.full_hp = card.sheet.hit_points.unwrap_or(fighter.full_hp);
        fighter.die = card.sheet.die.unwrap_or(fighter.die);
        // A card neither fells nor raises anyone.
        fighter.hp = fighter.full_hp.saturating_sub(lost).max(1) * least;
        fighter.card = Some(card);
    }

    /// Makes the change, and notes its effects in `ruling`.
    pub(crate) fn edit(&mut self, edit: &Edit, ruling: &mut Ruling) {
        match *edit {
            Edit::Damage(seat, amount) if self.is_standing(seat) => {
                self.set_hp(seat, self[seat].hp.saturating_sub(amount), ruling)
            }
            Edit::Restore(seat, amount @ 1..) if matches!(self[seat].state, State::Standing | State::Out) => {
                self.set_hp(seat, self[seat].hp.saturating_add(amount), ruling)
            }
            Edit::Give(seat, ref given) if self.is_standing(seat) => {
                self.give(seat, &given.rule, given.is_own_turn, ruling)
            }
            Edit::Damage(..) | Edit::Restore(..) | Edit::Give(..) => {}
            Edit::HitPoints(seat, hp) => self.set_hp(seat, hp, ruling),
            Edit::FullHitPoints(seat, hp) => {
                self[seat].full_hp = hp;
                self.set_hp(seat, hp, ruling)
            }
            Edit::Side(seat, side) => self[seat].side = side,
            Edit::Yield(seat) => self.depart(seat, State::Yielded, ruling),
            Edit::Remove(seat) => self.depart(seat, State::Left, ruling),
        }
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.fighters.len() as u8).map(Seat)
    }

    pub(crate) fn is_standing(&self, seat: Seat) -> bool {
        self[seat].state == State::Standing
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|&seat| self.is_standing(seat))
    }

    pub(crate) fn opponents(&self, of: Seat) -> impl Iterator<Item = Seat> + Clone {
        self.standing().filter(move |&seat| self[seat].side != self[of].side)
    }

    pub(crate) fn shielder_of(&self, seat: Seat) -> Option<Seat> {
        self.seats().find(|&other| self[other].shielding == Some(seat))
    }

    pub(crate) fn is_charging(&self, seat: Seat) -> bool {
        self[seat].charge.is_some()
    }

    /// Whether `seat` has taken some, but not all, of this turn's actions.
    pub(crate) fn is_mid_turn(&self, seat: Seat) -> bool {
        self[seat].is_mid_turn
    }

    pub(crate) fn is_shielding(&self, seat: Seat) -> bool {
        self[seat].shielding.is_some()
    }

    /// What holds for a fighter under any rule set.
    pub(super) fn conditions(&self, seat: Seat) -> impl Iterator<Item = Status> {
        let (fighter, status) = (&self[seat], |words, detail| Status { term: Term::BuiltIn(words), detail });
        let charging = fighter.charge.as_ref().map(|charge| match charge.fits {
            Some(verb) => status(&("charging", "charging {}"), Detail::Action(verb)),
            None => status(&("charging", "charging"), Detail::None),
        });
        let with = |words, other: Option<Seat>| Some(status(words, Detail::Fighters([other?][..].into())));
        let shields = [
            with(&("shielding", "shielding {}"), fighter.shielding),
            with(&("shielded", "shielded by {}"), self.shielder_of(seat)),
        ];
        let cooling = fighter
            .cooldowns
            .iter()
            .map(move |&(verb, turns)| status(&("cooldown", "{} left"), Detail::Cooldown(verb, turns)));
        let held = fighter.statuses.iter().map(|Held { rule, left, .. }| {
            let (text, detail) = match (left, rule.does.rolls) {
                (Some(left), Some(_)) => {
                    (format!("{}, {} left", rule.name, counted(*left, "roll")), Detail::None)
                }
                (Some(left), None) => (format!("{}, {{}} left", rule.name), Detail::Turns(*left)),
                (None, _) => (rule.name.to_string(), Detail::None),
            };
            Status { term: Term::written(&rule.name, text), detail }
        });
        let stats = fighter.spent.iter().map(|(name, _)| Status {
            term: Term::written(name, format!("{name} {}", fighter.stat(name))),
            detail: Detail::None,
        });
        held.chain(charging).chain(shields.into_iter().flatten()).chain(cooling).chain(stats)
    }

    /// The one fighter that a hostile action is aimed at.
    pub(super) fn sole_target(&self, actor: Seat, action: &Action) -> Result<Seat, Refusal> {
        match action.targets[..] {
            [target] if target == actor => Err(Refusal::Illegal("cannot be their own target")),
            [target] => Ok(target),
            [] => only(self.opponents(actor)).ok_or(Refusal::Unclear("did not say whom it is aimed at")),
            _ => Err(Refusal::Illegal("named several fighters for an action that takes one")),
        }
    }

    pub(super) fn set_hp(&mut self, seat: Seat, hp: u16, ruling: &mut Ruling) {
        let (from, to) = (self[seat].hp, hp.min(self[seat].full_hp));
        self[seat].hp = to;
        ruling.change(seat, Change::HitPoints { from, to });
        if to == 0 {
            self.depart(seat, State::Out, ruling);
        } else if !self.is_standing(seat) {
            self[seat].state = State::Standing;
            ruling.change(seat, Change::StandsAgain);
        }
    }

    /// Giving a status again starts it afresh. `is_own_turn` is whether the bearer's turn is under way.
    pub(super) fn give(
        &mut self,
        seat: Seat,
        rule: &Arc<StatusRule>,
        is_own_turn: bool,
        ruling: &mut Ruling,
    ) {
        let statuses = &mut self[seat].statuses;
        let old = statuses.extract_if(.., |held| held.rule.name == rule.name).next();
        let since = match old.map(|held| held.since) {
            _ if !is_own_turn => Since::Before,
            Some(Since::Before | Since::Renewed) => Since::Renewed,
            Some(Since::During) | None => Since::During,
        };
        statuses.push(Held {
            rule: rule.clone(),
            left: rule.does.turns.or(rule.does.rolls).map(Into::into),
            since,
        });
        ruling.change(seat, Change::Gains(rule.name.clone()));
    }

    /// Ends everything that needs `seat` to be standing.
    pub(super) fn depart(&mut self, seat: Seat, state: State, ruling: &mut Ruling) {
        let fighter = &mut self[seat];
        fighter.state = state;

        fighter.charge = None;
        (fighter.actions_taken, fighter.is_mid_turn) = (0, false);
        fighter.statuses.clear();
        ruling.change(
            seat,
            match state {
                State::Yielded => Change::Yielded,
                State::Left => Change::Left,
                State::Out | State::Standing => Change::Out,
            },
        );
        self.drop_shield(seat, ruling);
        if let Some(shielder) = self.shielder_of(seat) {
            self[shielder].shielding = None;
        }
        (self.start.on_fall)(self, seat, ruling);
        self[seat].own = OwnState::default();
    }

    pub(super) fn drop_shield(&mut self, shielder: Seat, ruling: &mut Ruling) {
        if let Some(shielded) = self[shielder].shielding.take() {
            ruling.status(shielded, LOSES_SHIELD, Detail::None);
        }
    }
}
