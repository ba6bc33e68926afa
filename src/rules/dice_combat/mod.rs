//! "Dice Combat": a d6, ten actions and Close Combat.

mod attack;
mod blow;
mod catalogue;
mod close_combat;
mod groups;
mod marks;
mod rolling;

use catalogue::*;
use marks::{BUILT_UP, CARRIED, Guard, Marks, mark, marks};
use rolling::{defended, own_modifiers};

use super::action::{Action, Answer, Refusal, Seat, Seats, Verb};
use super::board::{Board, Fighter};
use super::catalogue::{Catalogue, Role, Untagged};
use super::judge::Judge;
use super::mechanics::Mechanics;
use super::ruling::{Detail, Modifier, Purpose, Rule, Ruling, Status, Term};
use super::turn::{Input, Turn};

/// The lowest total with which a locked-down fighter may act.
const CHECK_PASSES: i32 = 4;

#[derive(Debug)]
pub(super) struct DiceCombat;

impl Mechanics for DiceCombat {
    fn catalogue(&self) -> Catalogue {
        Catalogue { actions: ACTIONS.to_vec(), answers: ANSWERS, rules: RULES, untagged: Untagged::Nothing }
    }

    fn declare(&self, board: &Board, actor: Seat, action: &Action) -> Result<Action, Refusal> {
        let engaged = marks(&board[actor]).group.is_some();
        let verb = match action.verb {
            ATTACK if engaged => MELEE,
            ATTACK => RANGED,
            verb => verb,
        };
        let illegal = |why| Err(Refusal::Illegal(why));
        match verb {
            MELEE if !engaged => illegal("is not in Close Combat, so cannot use Melee"),
            RANGED if engaged => illegal("is in Close Combat, where a Ranged Attack is not allowed"),
            CHARGE if engaged => illegal("is already in Close Combat, so cannot Charge"),
            RETREAT if !engaged => illegal("is not in Close Combat, so cannot Retreat"),
            AOE if marks(&board[actor]).bars_aoe(board.is_mid_turn(actor)) => {
                illegal("cannot use AoE two turns running")
            }
            MELEE | RANGED | AOE | CHARGE | DEBUFF | LOCKDOWN => {
                let target = board.sole_target(actor, action)?;
                if engaged
                    && matches!(verb, MELEE | AOE)
                    && marks(&board[target]).group != marks(&board[actor]).group
                {
                    return illegal("is not in Close Combat with that target");
                }
                Ok(Action::new(verb, [target]))
            }
            BUILD_UP => match action.prepares {
                Some(verb) if (MELEE..=RECOVER).contains(&verb) => {
                    Ok(Action::preparing(BUILD_UP, Some(verb)))
                }
                _ => Err(Refusal::Unclear("did not say which of the ten actions the Build Up is for")),
            },
            RETREAT | GUARD | RECOVER if action.targets.is_empty() => Ok(Action::new(verb, [])),
            RETREAT | GUARD | RECOVER => illegal("named a fighter for an action that takes none"),
            _ => illegal("chose an action that Dice Combat does not have"),
        }
    }

    fn resolve(&self, judge: &mut Judge<'_>, action: &Action) -> Result<(), Refusal> {
        let actor = judge.actor;
        let rule = Rule::Action(action.verb);
        match (action.verb, action.targets.first().copied(), action.prepares) {
            (MELEE, Some(target), _) => attack::melee(judge, target, Purpose::Action)?,
            (RANGED, Some(target), _) => attack::ranged(judge, target)?,
            (AOE, Some(target), _) => attack::aoe(judge, target)?,
            _ if matches!(judge.rules.catalogue[action.verb].role, Role::Special(_)) => {
                attack::special(judge, action)?
            }
            (CHARGE, Some(target), _) => close_combat::charge(judge, target)?,
            (RETREAT, _, _) => close_combat::retreat(judge),
            (DEBUFF | LOCKDOWN, Some(target), _) => hinder(judge, action.verb, target),
            (RECOVER, _, _) => recover(judge),
            (GUARD, _, _) => {
                mark(&mut judge.board, actor, |marks| marks.guard = Some(Guard::Unbeaten));
                let mut ruling = judge.ruling(rule, "{actor} guards");
                ruling.status(
                    actor,
                    Term::BuiltIn(&("guard", "+1 on all rolls until their next turn.")),
                    Detail::None,
                );
                judge.rulings.push(ruling);
            }
            (_, _, Some(prepares)) => {
                mark(&mut judge.board, actor, |marks| marks.building = Some(prepares));
                let mut ruling = judge.ruling(rule, "{actor} builds up");
                ruling.status(
                    actor,
                    Term::BuiltIn(&("build-up", "+2 if their next action is {}.")),
                    Detail::Action(prepares),
                );
                judge.rulings.push(ruling);
            }
            _ => {}
        }
        Ok(())
    }

    fn owes_check(&self, fighter: &Fighter) -> bool {
        marks(fighter).is_locked_down()
    }

    fn begin_turn(&self, judge: &mut Judge<'_>) -> Option<bool> {
        if judge.board.is_mid_turn(judge.actor) {
            return Some(true);
        }
        mark(&mut judge.board, judge.actor, Marks::begin_turn);
        if self.owes_check(&judge.board[judge.actor]) && !judge.is_waived(Purpose::Check) {
            check(judge)
        } else {
            Some(true)
        }
    }

    fn review(&self, judge: &mut Judge<'_>) -> Result<(), Refusal> {
        note_bonuses(judge);
        refuse_stray_answer(judge)
    }

    fn end_turn(&self, judge: &mut Judge<'_>) {
        mark(&mut judge.board, judge.actor, Marks::end_turn);
    }

    fn engage(&self) -> Option<fn(&mut Board, Seat)> {
        Some(groups::join_the_rest)
    }

    fn on_fall(&self) -> fn(&mut Board, Seat, &mut Ruling) {
        groups::leave
    }

    fn defence(&self) -> fn(&Fighter) -> Vec<Modifier> {
        |fighter| marks(fighter).off_turn_modifiers()
    }

    fn conditions(&self, board: &Board, seat: Seat) -> Vec<Status> {
        let close: Seats = groups::close_to(board, seat).collect();
        let mut conditions = Vec::new();
        if !close.is_empty() {
            conditions.push(Status {
                term: Term::BuiltIn(&("close-combat", "in Close Combat with {}")),
                detail: Detail::Fighters(close),
            });
        }
        conditions.extend(marks(&board[seat]).conditions());
        conditions
    }

    fn as_answer(&self, turn: &Turn, action: &Action) -> Option<Answer> {
        close_combat::as_free_melee(turn, action)
    }
}

fn check(judge: &mut Judge<'_>) -> Option<bool> {
    let modifiers = own_modifiers(judge, None);
    let headlines =
        ["{actor} passes the Lockdown check", "{actor} fails the Lockdown check and loses the turn"];
    let (mut ruling, passed) =
        judge.test((Rule::Check, Purpose::Check), CHECK_PASSES, &modifiers, headlines)?;
    if !modifiers.is_empty() {
        ruling.rests_on(CHECK_IS_OWN_ROLL);
    }
    judge.rulings.push(ruling);
    Some(passed)
}

/// Debuff and Lockdown, which last for the margin of the win.
fn hinder(judge: &mut Judge<'_>, verb: Verb, target: Seat) {
    let modifiers = own_modifiers(judge, Some(verb));
    let Some(contest) = judge.contest(Purpose::Action, target, &modifiers) else { return };
    let (won, (attack, defence)) = (contest.won(), contest.totals());
    let margin = attack.unwrap_or(0).saturating_sub(defence.unwrap_or(0));
    let turns = u16::try_from(margin.max(1)).unwrap_or(u16::MAX);
    let headlines = match verb {
        DEBUFF => ["{actor} debuffs {target}", "{actor} fails to debuff {target}"],
        _ => ["{actor} locks {target} down", "{actor} fails to lock {target} down"],
    };
    let mut ruling = defended(judge, Rule::Action(verb), contest, headlines);
    if won {
        let (words, turns) = mark(&mut judge.board, target, |marks| {
            let (words, count) = match verb {
                DEBUFF => (&("debuff", "{name} is debuffed for {}."), &mut marks.debuffed),
                _ => (&("lockdown", "{name} is locked down for {}."), &mut marks.locked_down),
            };
            *count = turns.max(*count);
            (words, *count)
        });
        ruling.status(target, Term::BuiltIn(words), Detail::Turns(turns));
        if defence.is_none() {
            ruling.rests_on(MARGIN);
        }
    }
    judge.rulings.push(ruling);
}

fn recover(judge: &mut Judge<'_>) {
    let modifiers = own_modifiers(judge, Some(RECOVER));
    let figures = judge.rules.figures;
    let roll = (Rule::Action(RECOVER), Purpose::Action);
    let headlines = ["{actor} recovers", "{actor} fails to recover"];
    let Some((mut ruling, made)) = judge.test(roll, figures.mends_at, &modifiers, headlines) else { return };
    if made {
        judge.heal(judge.actor, figures.mends_by, &mut ruling);
    }
    judge.rulings.push(ruling);
}

/// Marks the rulings in which a bonus from the turn before was spent.
fn note_bonuses(judge: &mut Judge<'_>) {
    for ruling in &mut judge.rulings {
        let mut causes = ruling.dice.iter().flat_map(|die| &die.modifiers).map(|modifier| &modifier.cause);
        if causes.any(|cause| [BUILT_UP, CARRIED].contains(cause)) {
            ruling.rests_on(BONUS_LASTS_ONE_TURN);
        }
    }
}

/// Refuses a new answer that has nothing to answer. Each action checks those that it does take.
fn refuse_stray_answer(judge: &Judge<'_>) -> Result<(), Refusal> {
    let Some(Input::Answer(_, answer)) = judge.inputs.last() else { return Ok(()) };
    let failed_check = judge.turn_is_spent && !judge.board.is_charging(judge.actor);
    let verb = judge.action.as_ref().map(|action| action.verb).filter(|_| !failed_check);
    match (answer, verb) {
        _ if judge.lapsed() => Err(Refusal::Illegal("answered too late")),
        (_, Some(CHARGE)) => Ok(()),
        (Answer::Cover(_), Some(verb)) if matches!(verb, MELEE | RANGED | AOE) || verb > RECOVER => Ok(()),
        (Answer::Cover(_), _) => {
            Err(Refusal::Illegal("has no blow to take: no attack is in hand, or it is too late"))
        }
        _ => Err(Refusal::Illegal("has no Charge to answer: none is in hand, or it is too late")),
    }
}
