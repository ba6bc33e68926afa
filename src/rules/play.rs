//! Judging a turn under the rules in force. Resolving its action and ending it are separate steps.

use std::sync::Arc;

use super::action::{Action, Answer, Refusal, Seat, Verb};
use super::board::{Board, Edit, Given, LOSES_SHIELD, Start};
use super::card::Special;
use super::catalogue::{Aim, Role, Timing};
use super::judge::{Context, Judge};
use super::language::{ActionRule, Facts};
use super::ruleset::RuleSet;
use super::ruling::{Detail, Purpose, Rule, Ruling, Status, Test};
use super::turn::{Cue, Input, Stage, Turn, Want};
use super::{special, written};

impl RuleSet {
    pub(crate) fn empty_board(&self) -> Board {
        let on_seat = self.mechanics.engage().filter(|_| self.begins_engaged);
        Board::new(Start {
            hit_points: self.hit_points,
            die: self.die,
            on_seat,
            on_fall: self.mechanics.on_fall(),
        })
    }

    /// Judges `actor`'s turn from its inputs so far. Only the last input can be refused.
    pub(crate) fn play(&self, board: &Arc<Board>, actor: Seat, inputs: &[Input]) -> Result<Turn, Refusal> {
        let declared =
            inputs.iter().find_map(|input| if let Input::Act(action) = input { Some(action) } else { None });
        let action = declared.map(|action| self.declare(board, actor, action)).transpose()?;
        let mut judge = Judge::new(self.context(), board, actor, action, inputs);
        let may_act = self.mechanics.begin_turn(&mut judge);
        let unchecked = may_act.is_none().then(|| judge.board.0.clone());
        judge.turn_is_spent = may_act == Some(false);
        if let Some(action) = judge.action.clone().filter(|_| !judge.turn_is_spent) {
            self.resolve(&mut judge, &action)?;
        }
        if let Some(unchecked) = unchecked {
            // Dice may come before the check, but nothing is settled without it.
            judge.board.0 = unchecked;
            judge.rulings.clear();
        }
        self.mechanics.review(&mut judge)?;
        Ok(self.conclude(judge))
    }

    pub(super) fn context(&self) -> Context<'_> {
        Context {
            catalogue: &self.catalogue,
            figures: self.figures,
            ties: self.ties,
            wins: self.wins,
            revive: self.revive,
            statuses: &self.statuses,
            defence: self.mechanics.defence(),
        }
    }

    /// A moderator's gift of the status with this name, if the rules have one.
    pub(crate) fn giving(&self, seat: Seat, name: &str, is_own_turn: bool) -> Option<Edit> {
        let rule = self.statuses.iter().find(|status| status.name == name)?.clone();
        Some(Edit::Give(seat, Given { rule, is_own_turn }))
    }

    /// The action with its targets filled in, if the rules allow it now.
    pub(crate) fn declare(&self, board: &Board, actor: Seat, action: &Action) -> Result<Action, Refusal> {
        if self.catalogue[action.verb].aim == Aim::Call {
            return Err(Refusal::Illegal("may take that action only when the game master calls for it"));
        } else if let Some(rule) = self.written(board, actor, action.verb) {
            return written::declare(board, actor, rule, self.revive, action);
        } else if action.targets.iter().any(|&target| !board.is_standing(target)) {
            return Err(Refusal::Illegal("named a fighter who is no longer standing"));
        }
        match (self.catalogue[action.verb].role, self.special(board, actor, action.verb)) {
            (_, Some(special)) => special::declare(board, actor, special, action),
            (Role::Special(_), None) => Err(Refusal::Illegal("has no such special attack on their card")),
            _ if self.catalogue[action.verb].timing == Timing::Charges => {
                self.declare_charge(board, actor, action)
            }
            _ => self.mechanics.declare(board, actor, action),
        }
    }

    /// Whether the action leaves the turn open for another.
    pub(crate) fn is_free(&self, board: &Board, actor: Seat, verb: Verb) -> bool {
        self.written(board, actor, verb).is_some_and(|rule| rule.is_free)
    }

    /// The chance of the row of a table that a ruling reached: so many falls of the die, out of so many.
    pub(crate) fn odds_of_row(&self, board: &Board, ruling: &Ruling) -> Option<(u64, u64)> {
        let (Rule::Action(verb), Some(Test::Table(row)), Some(die)) =
            (ruling.rule, ruling.test, ruling.dice.first())
        else {
            return None;
        };
        let (rule, falls) =
            (self.written(board, die.who, verb)?, die.dice.falls().filter(|_| die.face.is_some())?);
        let reaches =
            |face| rule.reached(&Facts { face, total: die.total_with(face), ..Facts::default() }) == row;
        Some((
            falls.iter().filter(|(face, _)| reaches(*face)).map(|(_, ways)| ways).sum(),
            falls.iter().map(|(_, ways)| ways).sum(),
        ))
    }

    fn special<'a>(&self, board: &'a Board, actor: Seat, verb: Verb) -> Option<&'a Special> {
        let Role::Special(id) = self.catalogue[verb].role else { return None };
        board[actor].card.as_ref()?.special(id)
    }

    /// The action as a rule file or the actor's card writes it, unless the rule set's own code plays it.
    pub(super) fn written<'a>(&'a self, board: &'a Board, actor: Seat, verb: Verb) -> Option<&'a ActionRule> {
        let special = self
            .special(board, actor, verb)
            .filter(|special| special.damage.is_none() || self.is_whole_file());
        special.map(|special| &special.rule).or_else(|| self.actions.get(&verb)).map(Arc::as_ref)
    }

    /// A charge may say what it is for, and then fits only that.
    fn declare_charge(&self, board: &Board, actor: Seat, action: &Action) -> Result<Action, Refusal> {
        let is_charged = |verb| {
            self.catalogue[verb].timing == Timing::Charged
                || self.special(board, actor, verb).is_some_and(|special| special.rule.needs_charge)
        };
        let Some(named) = action.prepares else {
            let stray = Refusal::Illegal("named a fighter for an action that takes none");
            return if action.targets.is_empty() { Ok(action.clone()) } else { Err(stray) };
        };
        let kind = self
            .catalogue
            .listed()
            .find(|&(verb, entry)| entry.role == Role::KindOf(named) && is_charged(verb));
        match kind.map(|(verb, _)| verb).or(is_charged(named).then_some(named)) {
            Some(verb) => match self.declare(board, actor, &Action::new(verb, action.targets.clone())) {
                Err(refusal @ Refusal::Illegal(_)) => Err(refusal),
                _ => Ok(Action { prepares: Some(verb), ..action.clone() }),
            },
            None => Ok(Action::new(action.verb, [])),
        }
    }

    /// The roll that `actor`'s turn must begin with, if any.
    pub(crate) fn check(&self, board: &Board, actor: Seat) -> Option<Want> {
        (self.mechanics.owes_check(&board[actor]) && !board.is_mid_turn(actor))
            .then(|| Want::alone(board, actor, Purpose::Check))
    }

    /// The verbs that `actor` could use now.
    pub(crate) fn choices(&self, board: &Board, actor: Seat) -> Vec<Verb> {
        let is_allowed = |&verb: &Verb| {
            let aimed = board.standing().filter(|&seat| seat != actor).map(|seat| Action::new(verb, [seat]));
            let unaimed = Action::preparing(verb, (self.catalogue[verb].aim == Aim::Action).then_some(verb));
            [unaimed].into_iter().chain(aimed).any(|action| self.declare(board, actor, &action).is_ok())
        };
        let verbs = self.catalogue.entries().filter(|(_, entry)| entry.role != Role::Alias);
        verbs.map(|(verb, _)| verb).filter(is_allowed).collect()
    }

    /// What holds for a fighter now, for the standings.
    pub(crate) fn conditions(&self, board: &Board, seat: Seat) -> Vec<Status> {
        let mut conditions = self.mechanics.conditions(board, seat);
        conditions.extend(board.conditions(seat));
        conditions
    }

    /// What an untagged post and a roll imply.
    pub(crate) fn infer(&self, board: &Board, actor: Seat, cue: &Cue<'_>) -> Option<Action> {
        self.mechanics.infer(&self.catalogue, board, actor, cue)
    }

    /// The answer that an action tag from the actor amounts to, when it is posted within their own turn.
    pub(crate) fn as_answer(&self, turn: &Turn, action: &Action) -> Option<Answer> {
        self.mechanics.as_answer(turn, action)
    }

    /// A shield lasts until its holder's next action takes effect.
    pub(super) fn resolve(&self, judge: &mut Judge<'_>, action: &Action) -> Result<(), Refusal> {
        let (actor, before) = (judge.actor, judge.rulings.len());
        let Some(shielded) = judge.board[actor].shielding else {
            return self.resolve_action(judge, action);
        };
        judge.board[actor].shielding = None;
        self.resolve_action(judge, action)?;
        match judge.rulings.get_mut(before) {
            _ if judge.board[actor].shielding == Some(shielded) => {}
            Some(first) => first.status(shielded, LOSES_SHIELD, Detail::None),
            None => judge.board[actor].shielding = Some(shielded),
        }
        Ok(())
    }

    fn resolve_action(&self, judge: &mut Judge<'_>, action: &Action) -> Result<(), Refusal> {
        let (board, before) = (judge.board.0.clone(), judge.rulings.len());
        if let Some(rule) = self.written(&board, judge.actor, action.verb) {
            written::resolve(judge, action, rule);
        } else if self.catalogue[action.verb].timing == Timing::Charges {
            let mut ruling = judge.ruling(Rule::Charging, "{actor} is charging");
            if let Some(verb) = action.prepares {
                ruling = Ruling {
                    headline: "{actor} is charging {what}",
                    ..ruling.about(self.catalogue[verb].word.as_str())
                };
            }
            judge.begin_charge(action.prepares, &action.targets, ruling);
        } else {
            drop(board);
            self.mechanics.resolve(judge, action)?;
            let rulings = std::mem::take(&mut judge.rulings);
            judge.spend_rolls(rulings[before..].iter().flat_map(|ruling| &ruling.dice));
            judge.rulings = rulings;
        }
        Ok(())
    }

    /// Works out how far the turn has got, and ends it if nothing is left of it.
    fn conclude(&self, mut judge: Judge<'_>) -> Turn {
        if judge.passed() {
            judge.wants.clear();
            judge.turn_is_spent = true;
        }
        if judge.lapsed() {
            judge.offers.clear();
        }
        let stage = match &judge.action {
            _ if judge.turn_is_spent && judge.wants.is_empty() => Stage::Ruled,
            None => Stage::Undeclared,
            Some(_) if judge.wants.iter().any(|want| want.required) => Stage::Open,
            Some(_) if judge.awaits_option && !judge.lapsed() => Stage::Offered,
            Some(_) => Stage::Ruled,
        };
        let (actor, fighter) = (judge.actor, &judge.board[judge.actor]);
        let actions_left =
            fighter.card.as_ref().is_some_and(|card| fighter.actions_taken < card.extra_actions);
        let again =
            (actions_left || judge.keeps_turn) && !judge.turn_is_spent && judge.board.is_standing(actor);
        let landed = judge.rulings.iter().any(|ruling| ruling.rule != Rule::Check);
        if stage == Stage::Ruled && again {
            judge.board[actor].actions_taken += u8::from(!judge.keeps_turn);
            judge.board[actor].is_mid_turn = true;
        } else if stage == Stage::Ruled {
            self.end_turn(&mut judge);
        }
        for ruling in &mut judge.rulings {
            ruling.notes.retain(|note| !note.is_assumed || self.assumed.contains(note));
        }
        let Judge { action, wants, offers, rulings, board, .. } = judge;
        Turn { stage, action, wants, offers, rulings, landed, again, after: board.0 }
    }

    fn end_turn(&self, judge: &mut Judge<'_>) {
        self.mechanics.end_turn(judge);
        if !judge.board[judge.actor].statuses.is_empty() && judge.board.victor().is_none() {
            judge.rulings.extend(written::end_turn(&mut judge.board, judge.actor));
        }
        judge.board[judge.actor].end_turn(judge.began_charging);
    }
}
