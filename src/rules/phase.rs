//! One phase of an event, in which every player acts at once. Each action is ruled as soon as its own dice are in.
//!
//! A phase is a value that its inputs change in order, so giving them again to a copy from its opening judges it whole.

use std::sync::Arc;

use super::action::{Action, Refusal, Seat, Seats, Side, Verb};
use super::board::{Board, Edit};
use super::judge::Judge;
use super::language::Whom;
use super::ruleset::RuleSet;
use super::ruling::{Rule, Ruling, Source};
use super::turn::{Cast, Cue, Input, Occasion, Want, Wants};
use super::written;
use crate::place::Place;

pub(crate) const PLAYERS: Side = Side(1);
pub(crate) const ENEMIES: Side = Side(2);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum PhaseKind {
    Round,
    Call(Call),
}

/// A game master's call for one roll each.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Call {
    pub verb: Verb,
    /// Absent for an action that takes none.
    pub number: Option<i32>,
    pub stake: i32,
    /// With nobody named, it is for every standing player.
    pub named: Seats,
}

/// One fighter's action in a phase.
#[derive(Debug, Clone)]
struct Part {
    actor: Seat,
    /// Absent if they pass, or have lost the turn.
    action: Option<Action>,
    is_free: bool,
    casts: Vec<Input>,
    /// The board as the actor's first die came.
    rolled_on: Option<Arc<Board>>,
    state: State,
}

#[derive(Debug, Clone)]
enum State {
    Owed(Wants),
    /// With the board that it was ruled on.
    Ruled {
        on: Arc<Board>,
        began_charging: bool,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct Phase {
    board: Arc<Board>,
    /// Absent before the first phase, and once one has closed.
    kind: Option<PhaseKind>,
    /// In the order they were declared.
    parts: Vec<Part>,
    /// Everyone who has had an action ruled in the event, with the last enemy that they aimed at.
    last_targets: Vec<(Seat, Option<Seat>)>,
    /// The line of the input in hand, at which a roll that cannot be made is declined.
    place: Place,
}

impl Part {
    fn wants(&self) -> &[Want] {
        if let State::Owed(wants) = &self.state { wants } else { &[] }
    }

    fn is_owed(&self) -> bool {
        matches!(self.state, State::Owed(_))
    }

    /// Whether it is too late to take another action in its place.
    fn is_committed(&self) -> bool {
        self.rolled_on.is_some() || !self.is_owed()
    }
}

impl Phase {
    /// An event before its first phase.
    pub(crate) fn before_any(board: Arc<Board>, place: &Place) -> Self {
        Self { board, kind: None, parts: Vec::new(), last_targets: Vec::new(), place: place.clone() }
    }

    pub(crate) fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// For seating fighters and dealing cards.
    pub(crate) fn board_mut(&mut self) -> &mut Board {
        Arc::make_mut(&mut self.board)
    }

    pub(crate) fn kind(&self) -> Option<&PhaseKind> {
        self.kind.as_ref()
    }

    pub(crate) fn is_round(&self) -> bool {
        self.kind == Some(PhaseKind::Round)
    }

    pub(crate) fn standing(&self, side: Side) -> impl Iterator<Item = Seat> + Clone {
        self.board.standing().filter(move |&seat| self.board[seat].side == side)
    }

    /// Whether the side has had fighters, and none of them stands.
    pub(crate) fn has_fallen(&self, side: Side) -> bool {
        self.board.seats().any(|seat| self.board[seat].side == side) && self.standing(side).next().is_none()
    }

    /// Each roll that is called for or allowed, with whose action it is for. Actions that have a die come first.
    pub(crate) fn wants(&self) -> impl Iterator<Item = (Seat, Want)> + Clone {
        let live = self.parts.iter().filter(|part| self.board.is_standing(part.actor));
        let parts =
            live.clone().filter(|part| part.is_committed()).chain(live.filter(|part| !part.is_committed()));
        parts.flat_map(|part| part.wants().iter().map(|&want| (part.actor, want)))
    }

    /// The action of `actor`'s that still lacks a die.
    pub(crate) fn open_action(&self, actor: Seat) -> Option<&Action> {
        self.parts.iter().find(|part| part.actor == actor && part.is_owed())?.action.as_ref()
    }

    /// Whether they have an action in this phase that is not free, rolled for or not.
    pub(crate) fn has_declared(&self, actor: Seat) -> bool {
        self.main_part(actor).is_some()
    }

    /// Whether that action has a die of theirs, or needs none.
    pub(crate) fn has_acted(&self, actor: Seat) -> bool {
        self.main_part(actor).is_some_and(Part::is_committed)
    }

    /// Whether an action of theirs has been ruled, in this phase or an earlier one.
    pub(crate) fn has_ever_acted(&self, actor: Seat) -> bool {
        self.last_targets.iter().any(|(seat, _)| *seat == actor)
    }

    /// The dice that count for `actor`'s actions, oldest first.
    pub(crate) fn casts(&self, actor: Seat) -> impl DoubleEndedIterator<Item = &Cast> {
        let inputs = self.parts.iter().filter(move |part| part.actor == actor).flat_map(|part| &part.casts);
        inputs.filter_map(|input| if let Input::Cast(cast) = input { Some(cast) } else { None })
    }

    fn main_part(&self, actor: Seat) -> Option<&Part> {
        self.parts.iter().find(|part| part.actor == actor && !part.is_free)
    }

    /// Opens a phase, once the last has closed.
    pub(crate) fn open(&mut self, rules: &RuleSet, kind: &PhaseKind, place: &Place) -> Vec<Ruling> {
        (self.kind, self.place) = (Some(kind.clone()), place.clone());
        let board = self.board.clone();
        let PhaseKind::Call(call) = kind else {
            let lost = board.standing().filter_map(|seat| Some((seat, board[seat].loses_turn_to()?)));
            let ruling = |(seat, status): (Seat, &str)| {
                self.sit_out(seat);
                Ruling::new(Rule::Pass, "{actor} is {what}, and loses the turn").by(seat).about(status)
            };
            return lost.map(ruling).collect();
        };
        let called: Seats =
            if call.named.is_empty() { self.standing(PLAYERS).collect() } else { call.named.clone() };
        for actor in called.into_iter().filter(|&seat| board.is_standing(seat)) {
            let action = self.aimed(rules, actor, call.verb, &[]);
            let rule = rules.written(&board, actor, call.verb);
            if let Some(Ok(action)) =
                rule.map(|rule| written::declare(&board, actor, rule, rules.revive, &action))
            {
                self.begin(rules, actor, action);
            }
        }
        Vec::new()
    }

    /// What a roll with no tag is for, where the roller's post names these fighters.
    pub(crate) fn implied(&self, rules: &RuleSet, actor: Seat, named: &[Seat]) -> Option<Action> {
        let cue = Cue { roller: actor, against: None, named: &[], described: None };
        let action =
            rules.infer(&self.board, actor, &cue).filter(|_| self.standing(ENEMIES).next().is_some())?;
        let charged =
            rules.declare(&self.board, actor, &action).ok().filter(|_| self.board.is_charging(actor));
        Some(charged.unwrap_or_else(|| self.aimed(rules, actor, action.verb, named)))
    }

    /// A hostile action is aimed at a standing enemy: one who is named, else the last target, else the first.
    fn aimed(&self, rules: &RuleSet, actor: Seat, verb: Verb, named: &[Seat]) -> Action {
        let last = self.last_targets.iter().find(|(seat, _)| *seat == actor).and_then(|(_, target)| *target);
        let foes = self.board.opponents(actor);
        let target = foes.min_by_key(|seat| (!named.contains(seat), Some(*seat) != last));
        let rule = rules.written(&self.board, actor, verb);
        let is_hostile = rule.is_some_and(|rule| matches!(rule.target.whom, Whom::Opponents | Whom::Others));
        Action::new(verb, target.filter(|_| is_hostile))
    }

    /// Takes an action in a round, in place of one that the actor has not rolled for.
    pub(crate) fn act(
        &mut self,
        rules: &RuleSet,
        actor: Seat,
        action: &Action,
        place: &Place,
    ) -> Result<Vec<Ruling>, Refusal> {
        let action = rules.declare(&self.board, actor, action)?;
        let is_free = rules.is_free(&self.board, actor, action.verb);
        let is_replaced =
            |part: &Part| part.is_free == is_free && part.actor == actor && !part.is_committed();
        self.parts.retain(|part| !is_replaced(part));
        self.place = place.clone();
        let mut rulings = self.begin(rules, actor, action);
        self.excuse_the_fallen(rules, &mut rulings);
        Ok(rulings)
    }

    /// The actor takes no action in this round.
    pub(crate) fn sit_out(&mut self, actor: Seat) {
        self.parts.retain(|part| part.actor != actor || part.is_committed());
        let state = State::Ruled { on: self.board.clone(), began_charging: false };
        self.parts.push(Part {
            actor,
            action: None,
            is_free: false,
            casts: Vec::new(),
            rolled_on: None,
            state,
        });
    }

    fn begin(&mut self, rules: &RuleSet, actor: Seat, action: Action) -> Vec<Ruling> {
        let (is_free, state) = (rules.is_free(&self.board, actor, action.verb), State::Owed(Wants::new()));
        self.parts.push(Part {
            actor,
            action: Some(action),
            is_free,
            casts: Vec::new(),
            rolled_on: None,
            state,
        });
        self.settle(rules, self.parts.len() - 1)
    }

    /// Takes a die that one of `actor`'s actions wants.
    pub(crate) fn cast(&mut self, rules: &RuleSet, actor: Seat, want: &Want, cast: Cast) -> Vec<Ruling> {
        self.place = cast.place.clone();
        let at = self.parts.iter().position(|part| part.actor == actor && part.wants().contains(want));
        let mut rulings = at.map(|at| self.feed(rules, at, cast)).unwrap_or_default();
        self.excuse_the_fallen(rules, &mut rulings);
        rulings
    }

    fn feed(&mut self, rules: &RuleSet, at: usize, cast: Cast) -> Vec<Ruling> {
        let part = &mut self.parts[at];
        if cast.who == part.actor {
            part.rolled_on.get_or_insert_with(|| self.board.clone());
        }
        part.casts.push(Input::Cast(cast));
        self.settle(rules, at)
    }

    /// Declines the first required roll that `pick` chooses. False if there is none.
    fn decline(
        &mut self,
        rules: &RuleSet,
        pick: impl Fn(&Self, &Part, &Want) -> bool,
        rulings: &mut Vec<Ruling>,
    ) -> bool {
        let live = self.parts.iter().enumerate().filter(|(_, part)| self.board.is_standing(part.actor));
        let mut owed = live.flat_map(|(at, part)| part.wants().iter().map(move |want| (at, part, want)));
        let Some((at, _, want)) = owed.find(|(_, part, want)| want.required && pick(self, part, want)) else {
            return false;
        };
        let cast = Cast::of(want, None, &self.place, Source::Typed);
        rulings.extend(self.feed(rules, at, cast));
        true
    }

    /// A target who has fallen owes no roll.
    fn excuse_the_fallen(&mut self, rules: &RuleSet, rulings: &mut Vec<Ruling>) {
        while self.decline(rules, |phase, _, want| !phase.board.is_standing(want.who), rulings) {}
    }

    /// Makes a moderator's change, and notes its effects in `ruling`. Gives the rulings on actions that waited on it.
    pub(crate) fn edit(
        &mut self,
        rules: &RuleSet,
        edit: &Edit,
        ruling: &mut Ruling,
        place: &Place,
    ) -> Vec<Ruling> {
        self.board_mut().edit(edit, ruling);
        self.place = place.clone();
        let mut rulings = Vec::new();
        self.excuse_the_fallen(rules, &mut rulings);
        rulings
    }

    /// The rolls that closing the phase now would decline, and that could have changed anything.
    pub(crate) fn missing(&self) -> impl Iterator<Item = (Seat, Want)> {
        let is_spent = |action: &Action| {
            !action.targets.is_empty() && action.targets.iter().all(|&seat| !self.board.is_standing(seat))
        };
        let is_due = move |actor| {
            let mut own = self.parts.iter().filter(|part| part.actor == actor && part.is_owed());
            own.any(|part| self.is_due(part) && !part.action.as_ref().is_some_and(is_spent))
        };
        self.wants().filter(move |(actor, want)| want.required && is_due(*actor))
    }

    /// Whether an action goes ahead without the dice that it lacks. In a round, who has not rolled has passed.
    fn is_due(&self, part: &Part) -> bool {
        part.is_committed() || !self.is_round()
    }

    /// Declines what is owed, and ends the turn that a round was.
    pub(crate) fn close(&mut self, rules: &RuleSet, place: &Place) -> Vec<Ruling> {
        self.place = place.clone();
        let mut rulings = Vec::new();
        while self.decline(rules, |phase, part, _| phase.is_due(part), &mut rulings) {}
        let parts = std::mem::take(&mut self.parts);
        if self.kind.take() != Some(PhaseKind::Round) {
            return rulings;
        }
        for part in parts.iter().filter(|part| part.is_owed() && self.board.is_standing(part.actor)) {
            let word = part.action.as_ref().map_or("", |action| &rules.catalogue[action.verb].word);
            let ruling = Ruling::new(Rule::Pass, "{actor} did not roll for the {what}, and so passes");
            rulings.push(ruling.by(part.actor).about(word));
        }
        let board = self.board_mut();
        for seat in board.seats() {
            let ruled = || parts.iter().filter(move |part| part.actor == seat && !part.is_owed());
            if board[seat].is_at_rest() {
                continue;
            } else if board.is_standing(seat) {
                rulings.extend(written::end_turn(board, seat));
                let began =
                    ruled().any(|part| matches!(part.state, State::Ruled { began_charging: true, .. }));
                board[seat].end_turn(began);
            } else {
                // The round was no turn of theirs, but a wait still counts from its end.
                board[seat].cool_down(|verb| {
                    ruled().flat_map(|part| &part.action).any(|action| action.verb == verb)
                });
            }
        }
        rulings
    }

    /// Whether `actor`'s action would have gone otherwise with this face in place of `first`. Unknown until it is ruled.
    pub(crate) fn would_change(&self, rules: &RuleSet, actor: Seat, first: &Cast, face: i32) -> Option<bool> {
        let input = Input::Cast(first.clone());
        let part = self.parts.iter().find(|part| part.actor == actor && part.casts.contains(&input))?;
        let State::Ruled { on, .. } = &part.state else { return None };
        let swap = |other: &Input| match *other == input {
            true => Input::Cast(Cast { face: Some(face), ..first.clone() }),
            false => other.clone(),
        };
        let effects = |part: &Part| -> Vec<_> {
            let rulings = self.judge(rules, on, part).rulings;
            rulings.into_iter().map(|ruling| (ruling.headline, ruling.what, ruling.effects)).collect()
        };
        Some(effects(part) != effects(&Part { casts: part.casts.iter().map(swap).collect(), ..part.clone() }))
    }

    fn judge<'a>(&self, rules: &'a RuleSet, board: &Arc<Board>, part: &'a Part) -> Judge<'a> {
        let mut judge = Judge::new(rules.context(), board, part.actor, part.action.clone(), &part.casts);
        judge.rolled_on = part.rolled_on.as_deref();
        judge.occasion = match &self.kind {
            Some(PhaseKind::Call(call)) => {
                Occasion::Call { number: call.number.unwrap_or(0), stake: call.stake }
            }
            _ => Occasion::Round,
        };
        if let Some(action) = &part.action {
            // Only a rulebook's own code refuses an action once it is declared, and those are played in turns.
            let _ = rules.resolve(&mut judge, action);
        }
        judge
    }

    /// Rules on an action if its dice are in, and otherwise notes which it lacks.
    fn settle(&mut self, rules: &RuleSet, at: usize) -> Vec<Ruling> {
        let Judge { board, wants, rulings, began_charging, actor, action, .. } =
            self.judge(rules, &self.board, &self.parts[at]);
        if wants.iter().any(|want| want.required) {
            self.parts[at].state = State::Owed(wants);
            return Vec::new();
        }
        self.parts[at].state =
            State::Ruled { on: std::mem::replace(&mut self.board, board.0), began_charging };
        let is_foe = |seat: &Seat| self.board[*seat].side != self.board[actor].side;
        let target = action.and_then(|action| action.targets.into_iter().find(is_foe));
        match self.last_targets.iter_mut().find(|(seat, _)| *seat == actor) {
            Some((_, last)) => *last = target.or(*last),
            None => self.last_targets.push((actor, target)),
        }
        rulings
    }
}
