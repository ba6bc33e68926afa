//! The state of a fight between turns.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::judge::Judge;
use super::{
    Action, Answer, Card, Change, Ground, Input, Purpose, Refusal, RuleSet, Ruling, Seat, Seats, Side,
    SpecialId, System, Turn, Verb, Want, dice_102, dice_combat, special,
};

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
    /// The Close Combat group, named by the lowest seat in it.
    pub(super) group: Option<Seat>,
    pub(super) marks: dice_combat::Marks,
    pub(super) charge: Option<Charge>,
    pub(super) shielding: Option<Seat>,
    /// Each special that is resting, with the owner's turns still to go by.
    pub(super) cooldowns: Vec<(SpecialId, u16)>,
    /// Actions already taken in this turn, by a card that has several.
    pub(super) actions_taken: u8,
}

/// The first turn of a two-turn action.
#[derive(Debug, Clone, Hash)]
pub(super) struct Charge {
    /// The only action it can be released as, unless it is a bare charge.
    pub fits: Option<Verb>,
    pub targets: Seats,
}

/// Something that holds for a fighter now, for the standings.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Condition {
    CloseCombat(Vec<Seat>),
    Guarding { unbeaten: bool },
    BuiltUp(Verb),
    AfterAoe,
    Debuffed { turns: u16 },
    LockedDown { turns: u16 },
    Charging(Option<Verb>),
    Shielding(Seat),
    ShieldedBy(Seat),
    Resting { special: SpecialId, turns: u16 },
}

/// A change made from outside the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Edit {
    HitPoints(Seat, u16),
    Yield(Seat),
    Remove(Seat),
}

/// A roll that came with no tag, and the fighters whom the actor's post names.
pub(crate) struct Cue<'a> {
    pub roller: Seat,
    pub against: Option<Seat>,
    pub named: &'a [Seat],
}

#[derive(Debug, Clone)]
pub(crate) struct Board {
    pub rules: Arc<RuleSet>,
    fighters: Vec<Fighter>,
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fighters.hash(state);
    }
}

// Seats come only from `Board::seat`, and nobody is ever unseated, so these cannot miss.
impl Index<Seat> for Board {
    type Output = Fighter;

    fn index(&self, seat: Seat) -> &Fighter {
        &self.fighters[seat.index()]
    }
}

impl IndexMut<Seat> for Board {
    fn index_mut(&mut self, seat: Seat) -> &mut Fighter {
        &mut self.fighters[seat.index()]
    }
}

impl Board {
    pub(crate) fn new(rules: Arc<RuleSet>) -> Self {
        Self { rules, fighters: Vec::new() }
    }

    pub(crate) fn seat(&mut self, side: Side, card: Option<Arc<Card>>) -> Seat {
        let hp = card.as_ref().and_then(|card| card.hit_points).unwrap_or(self.rules.hit_points);
        let seat = Seat(self.fighters.len() as u8);
        self.fighters.push(Fighter {
            side,
            hp,
            full_hp: hp,
            state: State::Standing,
            card,
            group: None,
            marks: dice_combat::Marks::default(),
            charge: None,
            shielding: None,
            cooldowns: Vec::new(),
            actions_taken: 0,
        });
        seat
    }

    /// Judges `actor`'s turn from its inputs so far. Only the last input can be refused.
    pub(crate) fn play(self: &Arc<Self>, actor: Seat, inputs: &[Input]) -> Result<Turn, Refusal> {
        let mut judge = Judge::new(self, actor, inputs)?;
        match self.rules.system {
            System::DiceCombat => dice_combat::play(&mut judge)?,
            System::Dice102 => dice_102::play(&mut judge)?,
        }
        Ok(judge.finish())
    }

    /// The action with its targets filled in, if the rules allow it now.
    pub(crate) fn declare(&self, actor: Seat, action: &Action) -> Result<Action, Refusal> {
        if action.targets.iter().any(|&target| !self.is_standing(target)) {
            return Err(Refusal::Illegal("named a fighter who is no longer standing"));
        }
        match (action.verb, self.rules.system) {
            (Verb::Special(id), _) => special::declare(self, actor, id, action),
            (_, System::DiceCombat) => dice_combat::declare(self, actor, action),
            (_, System::Dice102) => dice_102::declare(self, actor, action),
        }
    }

    /// The roll that `actor`'s turn must begin with, if any.
    pub(crate) fn check(&self, actor: Seat) -> Option<Want> {
        (self[actor].marks.is_locked_down() && !self.is_mid_turn(actor))
            .then(|| Want::alone(actor, Purpose::Check))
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
        let lost = fighter.full_hp - fighter.hp;
        fighter.full_hp = card.hit_points.unwrap_or(fighter.full_hp);
        fighter.hp = fighter.full_hp.saturating_sub(lost);
        fighter.card = Some(card);
    }

    /// What an untagged post and a roll imply.
    pub(crate) fn infer(&self, actor: Seat, cue: &Cue<'_>) -> Option<Action> {
        self.rules.infers_actions().then(|| dice_102::infer(self, actor, cue)).flatten()
    }

    /// The answer that an action tag from the actor amounts to, when it is posted within their own turn.
    pub(crate) fn as_answer(&self, turn: &Turn, action: &Action) -> Option<Answer> {
        dice_combat::as_free_melee(turn, action)
    }

    /// The verbs that `actor` could use now.
    pub(crate) fn choices(&self, actor: Seat) -> Vec<Verb> {
        let specials = self[actor].card.iter().flat_map(|card| &card.specials).map(|s| Verb::Special(s.id));
        let allowed = |&verb: &Verb| {
            let untargeted = Action { builds: Some(Verb::Guard), ..Action::new(verb, []) };
            let mut tries =
                self.standing().filter(|&seat| seat != actor).map(|seat| Action::new(verb, [seat]));
            self.declare(actor, &untargeted).is_ok()
                || tries.any(|action| self.declare(actor, &action).is_ok())
        };
        self.rules.system.verbs().iter().copied().chain(specials).filter(allowed).collect()
    }

    /// Makes the change, and notes its effects in `ruling`.
    pub(crate) fn edit(&mut self, edit: Edit, ruling: &mut Ruling) {
        match edit {
            Edit::HitPoints(seat, hp) => self.set_hp(seat, hp, ruling),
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

    /// The others in `seat`'s Close Combat group.
    pub(crate) fn close_to(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        let group = self[seat].group;
        self.seats().filter(move |&other| other != seat && group.is_some() && self[other].group == group)
    }

    pub(crate) fn shielder_of(&self, seat: Seat) -> Option<Seat> {
        self.seats().find(|&other| self[other].shielding == Some(seat))
    }

    pub(crate) fn is_charging(&self, seat: Seat) -> bool {
        self[seat].charge.is_some()
    }

    /// Whether `seat` has taken some, but not all, of this turn's actions.
    pub(crate) fn is_mid_turn(&self, seat: Seat) -> bool {
        self[seat].actions_taken > 0
    }

    pub(crate) fn conditions(&self, seat: Seat) -> Vec<Condition> {
        let fighter = &self[seat];
        let close: Vec<Seat> = self.close_to(seat).collect();
        let mut found: Vec<_> =
            (!close.is_empty()).then_some(Condition::CloseCombat(close)).into_iter().collect();
        found.extend(fighter.marks.conditions());
        found.extend(fighter.charge.as_ref().map(|charge| Condition::Charging(charge.fits)));
        found.extend(fighter.shielding.map(Condition::Shielding));
        found.extend(self.shielder_of(seat).map(Condition::ShieldedBy));
        found.extend(fighter.cooldowns.iter().map(|&(special, turns)| Condition::Resting { special, turns }));
        found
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

    /// Ends everything that needs `seat` to be standing.
    pub(super) fn depart(&mut self, seat: Seat, state: State, ruling: &mut Ruling) {
        let fighter = &mut self[seat];
        fighter.state = state;
        fighter.marks = dice_combat::Marks::default();
        fighter.charge = None;
        fighter.actions_taken = 0;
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
        self.leave_group(seat, ruling);
    }

    pub(super) fn drop_shield(&mut self, shielder: Seat, ruling: &mut Ruling) {
        if let Some(shielded) = self[shielder].shielding.take() {
            ruling.change(shielded, Change::LosesShield);
        }
    }

    pub(super) fn join_group(&mut self, seat: Seat, with: Seat) {
        let members: Seats = self.close_to(with).chain([seat, with]).collect();
        self.regroup(&members, members.iter().min().copied());
    }

    pub(super) fn leave_group(&mut self, seat: Seat, ruling: &mut Ruling) {
        let rest: Seats = self.close_to(seat).collect();
        self[seat].group = None;
        let contested = rest.iter().any(|&other| self[other].side != self[rest[0]].side);
        self.regroup(&rest, rest.first().copied().filter(|_| contested));
        if rest.len() > 1 {
            ruling.rests_on(Ground::GroupStays);
            rest.iter()
                .filter(|_| !contested)
                .for_each(|&other| ruling.change(other, Change::LeavesCloseCombat));
        }
    }

    fn regroup(&mut self, members: &[Seat], group: Option<Seat>) {
        members.iter().for_each(|&member| self[member].group = group);
    }
}

/// The item, if there is exactly one.
pub(crate) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
