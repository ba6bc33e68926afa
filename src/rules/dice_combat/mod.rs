//! "Dice Combat": a d6, ten actions and Close Combat.

mod attack;
mod blow;
mod close_combat;
mod marks;

pub(super) use close_combat::as_free_melee;
pub(super) use marks::Marks;

use super::judge::{Contest, Judge};
use super::{
    Action, Answer, Board, Cause, Change, Ground, Input, Modifier, Purpose, Refusal, Rule, Ruling, Seat, Verb,
};
use marks::Guard;

pub(super) const VERBS: [Verb; 10] = [
    Verb::Melee,
    Verb::Ranged,
    Verb::Aoe,
    Verb::Charge,
    Verb::Retreat,
    Verb::BuildUp,
    Verb::Guard,
    Verb::Debuff,
    Verb::Lockdown,
    Verb::Recover,
];

/// The lowest total with which a locked-down fighter may act.
const CHECK_PASSES: i32 = 4;

pub(super) fn declare(board: &Board, actor: Seat, action: &Action) -> Result<Action, Refusal> {
    let engaged = board[actor].group.is_some();
    let verb = match action.verb {
        Verb::Attack if engaged => Verb::Melee,
        Verb::Attack => Verb::Ranged,
        verb => verb,
    };
    let illegal = |why| Err(Refusal::Illegal(why));
    match verb {
        Verb::Melee if !engaged => illegal("is not in Close Combat, so cannot use Melee"),
        Verb::Ranged if engaged => illegal("is in Close Combat, where a Ranged Attack is not allowed"),
        Verb::Charge if engaged => illegal("is already in Close Combat, so cannot Charge"),
        Verb::Retreat if !engaged => illegal("is not in Close Combat, so cannot Retreat"),
        Verb::Aoe if board[actor].marks.bars_aoe(board.is_mid_turn(actor)) => {
            illegal("cannot use AoE two turns running")
        }
        Verb::Melee | Verb::Ranged | Verb::Aoe | Verb::Charge | Verb::Debuff | Verb::Lockdown => {
            let target = board.sole_target(actor, action)?;
            if engaged && matches!(verb, Verb::Melee | Verb::Aoe) && board[target].group != board[actor].group
            {
                return illegal("is not in Close Combat with that target");
            }
            Ok(Action::new(verb, [target]))
        }
        Verb::BuildUp => match action.builds {
            Some(builds) if VERBS.contains(&builds) => Ok(Action::build_up(builds)),
            _ => Err(Refusal::Unclear("did not say which of the ten actions the Build Up is for")),
        },
        Verb::Retreat | Verb::Guard | Verb::Recover if action.targets.is_empty() => Ok(Action::new(verb, [])),
        Verb::Retreat | Verb::Guard | Verb::Recover => {
            illegal("named a fighter for an action that takes none")
        }
        _ => illegal("chose an action that Dice Combat does not have"),
    }
}

pub(super) fn play(judge: &mut Judge<'_>) -> Result<(), Refusal> {
    let actor = judge.actor;
    if !judge.board.is_mid_turn(actor) {
        judge.board[actor].marks.begin_turn();
    }
    let check = if judge.board.check(actor).is_some() && !judge.is_waived(Purpose::Check) {
        check(judge)
    } else {
        Some(true)
    };
    let before = check.is_none().then(|| judge.board.clone());
    judge.turn_is_spent = check == Some(false);
    if let Some(action) = judge.action.clone().filter(|_| !judge.turn_is_spent) {
        act(judge, &action)?;
    }
    if let Some(before) = before {
        // Dice may come before the check, but nothing is settled without it.
        *judge.board = before;
        judge.rulings.clear();
    }
    own_up(judge);
    refuse_stray_answer(judge)
}

fn check(judge: &mut Judge<'_>) -> Option<bool> {
    let modifiers = own_modifiers(judge, None);
    let headlines =
        ["{actor} passes the Lockdown check", "{actor} fails the Lockdown check and loses the turn"];
    let (mut ruling, passed) =
        judge.test((Rule::LockdownCheck, Purpose::Check), CHECK_PASSES, &modifiers, headlines)?;
    if !modifiers.is_empty() {
        ruling.rests_on(Ground::CheckIsOwnRoll);
    }
    judge.rulings.push(ruling);
    Some(passed)
}

fn act(judge: &mut Judge<'_>, action: &Action) -> Result<(), Refusal> {
    let actor = judge.actor;
    let rule = Rule::Action(action.verb);
    match (action.verb, action.targets.first().copied(), action.builds) {
        (Verb::Melee, Some(target), _) => attack::melee(judge, target, Purpose::Action)?,
        (Verb::Ranged, Some(target), _) => attack::ranged(judge, target)?,
        (Verb::Aoe, Some(target), _) => attack::aoe(judge, target)?,
        (Verb::Special(id), _, _) => attack::special(judge, id, &action.targets)?,
        (Verb::Charge, Some(target), _) => close_combat::charge(judge, target)?,
        (Verb::Retreat, _, _) => close_combat::retreat(judge),
        (Verb::Debuff | Verb::Lockdown, Some(target), _) => hinder(judge, action.verb, target),
        (Verb::Recover, _, _) => recover(judge),
        (Verb::Guard, _, _) => {
            judge.board[actor].marks.guard = Some(Guard::Unbeaten);
            let mut ruling = judge.ruling(rule, "{actor} guards");
            ruling.change(actor, Change::Guards);
            judge.rulings.push(ruling);
        }
        (_, _, Some(builds)) => {
            judge.board[actor].marks.building = Some(builds);
            let mut ruling = judge.ruling(rule, "{actor} builds up");
            ruling.change(actor, Change::BuildsUp(builds));
            judge.rulings.push(ruling);
        }
        _ => {}
    }
    Ok(())
}

/// Debuff and Lockdown, which last for the margin of the win.
fn hinder(judge: &mut Judge<'_>, verb: Verb, target: Seat) {
    let modifiers = own_modifiers(judge, Some(verb));
    let Some(contest) = judge.contest(Purpose::Action, target, &modifiers) else { return };
    let (won, (attack, defence)) = (contest.won(), contest.totals());
    let margin = attack.unwrap_or(0).saturating_sub(defence.unwrap_or(0));
    let turns = u16::try_from(margin.max(1)).unwrap_or(u16::MAX);
    let headlines = match verb {
        Verb::Debuff => ["{actor} debuffs {target}", "{actor} fails to debuff {target}"],
        _ => ["{actor} locks {target} down", "{actor} fails to lock {target} down"],
    };
    let mut ruling = defended(judge, Rule::Action(verb), contest, headlines);
    if won {
        let marks = &mut judge.board[target].marks;
        let count = if verb == Verb::Debuff { &mut marks.debuffed } else { &mut marks.locked_down };
        *count = turns.max(*count);
        let turns = *count;
        ruling.change(
            target,
            if verb == Verb::Debuff { Change::Debuffed { turns } } else { Change::LockedDown { turns } },
        );
        if defence.is_none() {
            ruling.rests_on(Ground::Margin);
        }
    }
    judge.rulings.push(ruling);
}

fn recover(judge: &mut Judge<'_>) {
    let modifiers = own_modifiers(judge, Some(Verb::Recover));
    let mending = judge.board.rules.mending;
    let roll = (Rule::Action(Verb::Recover), Purpose::Action);
    let headlines = ["{actor} recovers", "{actor} fails to recover"];
    let Some((mut ruling, made)) = judge.test(roll, mending.at_least, &modifiers, headlines) else { return };
    if made {
        judge.heal(judge.actor, mending.amount, &mut ruling);
    }
    judge.rulings.push(ruling);
}

/// The modifiers on the actor's next roll, which uses up any that go on a first roll only.
fn own_modifiers(judge: &mut Judge<'_>, rolled_for: Option<Verb>) -> Vec<Modifier> {
    judge.board[judge.actor].marks.take_own_modifiers(rolled_for)
}

/// The ruling on a contest, noting a guard who lost the roll.
fn defended(judge: &mut Judge<'_>, rule: Rule, contest: Contest, headlines: [&'static str; 2]) -> Ruling {
    let (defender, declined) = (contest.defender, contest.totals().1.is_none());
    let lost = contest.won() || declined;
    let mut ruling = judge.contested(rule, contest, headlines);
    if lost && judge.board[defender].marks.lose_roll() && declined {
        ruling.rests_on(Ground::GuardLosesRoll);
    }
    ruling
}

/// Marks the rulings in which a bonus from the turn before was spent.
fn own_up(judge: &mut Judge<'_>) {
    for ruling in &mut judge.rulings {
        let mut causes = ruling.dice.iter().flat_map(|die| &die.modifiers).map(|modifier| modifier.cause);
        if causes.any(|cause| matches!(cause, Cause::BuildUp | Cause::GuardCarried)) {
            ruling.rests_on(Ground::BonusLastsOneTurn);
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
        (_, Some(Verb::Charge)) => Ok(()),
        (Answer::TakeBlow(_), Some(Verb::Melee | Verb::Ranged | Verb::Aoe | Verb::Special(_))) => Ok(()),
        (Answer::TakeBlow(_), _) => {
            Err(Refusal::Illegal("has no blow to take: no attack is in hand, or it is too late"))
        }
        _ => Err(Refusal::Illegal("has no Charge to answer: none is in hand, or it is too late")),
    }
}
