//! "Dice 102": a d100 plus level, healing, shields and two-turn actions.

mod attack;

use super::judge::Judge;
use super::{
    Action, Board, Change, Cue, Effect, Ground, Input, Purpose, Refusal, Rule, Seat, State, Trait, Verb,
    only, special,
};

pub(super) const VERBS: [Verb; 8] = [
    Verb::Attack,
    Verb::Heal,
    Verb::HostileHeal,
    Verb::Shield,
    Verb::Charge,
    Verb::Aoe,
    Verb::SelfHeal,
    Verb::Drag,
];

pub(super) fn declare(board: &Board, actor: Seat, action: &Action) -> Result<Action, Refusal> {
    let has = |seat: Seat, wanted| board[seat].card.as_ref().is_some_and(|card| card.has(wanted));
    let illegal = |why| Err(Refusal::Illegal(why));
    let on = |verb, target| Ok(Action::new(verb, [target]));
    match (action.verb, &action.targets[..]) {
        (Verb::Attack | Verb::HostileHeal, _) => on(action.verb, board.sole_target(actor, action)?),
        (Verb::Heal, [_, _, ..]) => illegal("named several fighters, and there is no mass healing"),
        (Verb::Heal | Verb::SelfHeal, &[target]) if target == actor => Ok(Action::new(Verb::SelfHeal, [])),
        (Verb::Heal, &[foe]) if has(foe, Trait::Undead) && board[foe].side != board[actor].side => {
            on(Verb::HostileHeal, foe)
        }
        (Verb::Heal, &[target]) => on(Verb::Heal, target),
        (Verb::Heal | Verb::Shield, []) => Err(Refusal::Unclear("did not say whom it is for")),
        (Verb::Shield, _) => match board.sole_target(actor, action)? {
            target if board[target].shielding.is_some() => illegal("cannot shield someone who is shielding"),
            target if board.shielder_of(target).is_some_and(|shielder| shielder != actor) => {
                illegal("cannot shield someone who already has a shielder")
            }
            target => on(Verb::Shield, target),
        },
        (Verb::Charge | Verb::SelfHeal, []) => Ok(Action::new(action.verb, [])),
        (Verb::Charge | Verb::SelfHeal, _) => illegal("named a fighter for an action that takes none"),
        (Verb::Aoe, _) => special::spread(board, actor, special::aim(board, actor, action)),
        (Verb::Drag, _) => match board.sole_target(actor, &special::aim(board, actor, action))? {
            target if has(target, Trait::CannotBeDragged) => illegal("named a fighter who cannot be dragged"),
            target => on(Verb::Drag, target),
        },
        _ => illegal("chose an action that Dice 102 does not have"),
    }
}

pub(super) fn infer(board: &Board, actor: Seat, cue: &Cue<'_>) -> Option<Action> {
    let named = board.opponents(actor).filter(|seat| cue.named.contains(seat));
    match &board[actor].charge {
        Some(_) if cue.roller != actor && cue.against != Some(actor) => None,
        Some(charge) => {
            Some(charge.fits.map_or_else(|| Action::new(Verb::Aoe, named), |verb| Action::new(verb, [])))
        }
        None if cue.roller != actor => None,
        None => {
            let target = cue.against.or_else(|| only(board.opponents(actor))).or_else(|| only(named))?;
            Some(Action::new(Verb::Attack, [target]))
        }
    }
}

pub(super) fn play(judge: &mut Judge<'_>) -> Result<(), Refusal> {
    if matches!(judge.inputs.last(), Some(Input::Answer(..))) {
        return Err(Refusal::Illegal("gave an answer that Dice 102 does not have"));
    }
    let Some(action) = judge.action.clone() else { return Ok(()) };
    let actor = judge.actor;
    let shielded = judge.board[actor].shielding;
    // Writing to the board copies it, so it is left alone when there is no shield.
    if shielded.is_some() {
        judge.board[actor].shielding = None;
    }
    act(judge, &action);
    let dropped = shielded.filter(|&seat| judge.board[actor].shielding != Some(seat));
    match judge.rulings.first_mut() {
        Some(first) => first.effects.extend(dropped.map(|on| Effect { on, change: Change::LosesShield })),
        None if dropped.is_some() => judge.board[actor].shielding = shielded,
        None => {}
    }
    attack::own_up(judge);
    Ok(())
}

fn act(judge: &mut Judge<'_>, action: &Action) {
    let Action { verb, targets, .. } = action;
    match (*verb, targets.first().copied()) {
        (Verb::Charge, _) => {
            judge.begin_charge(None, &[], judge.ruling(Rule::Charging, "{actor} is charging"))
        }
        (Verb::Aoe | Verb::SelfHeal | Verb::Drag, _) if !judge.has_charged(*verb) => {
            let headline = match verb {
                Verb::Aoe => "{actor} is charging an AoE",
                Verb::Drag => "{actor} is charging a drag",
                _ => "{actor} is charging a self-heal",
            };
            let mut ruling = judge.ruling(Rule::Charging, headline);
            ruling.rests_on(Ground::NamedCharge);
            judge.begin_charge(Some(*verb), targets, ruling);
        }
        (Verb::Aoe, _) => attack::aoe(judge, targets),
        (Verb::Special(id), _) => attack::special(judge, id, targets),
        (Verb::SelfHeal, _) => heal(judge, *verb, judge.actor),
        (Verb::Heal, Some(target)) => heal(judge, *verb, target),
        (Verb::Shield, Some(target)) => shield(judge, target),
        (Verb::Drag, Some(target)) => drag(judge, target),
        (_, Some(target)) => attack::direct(judge, *verb, target),
        (_, None) => {}
    }
}

fn heal(judge: &mut Judge<'_>, verb: Verb, patient: Seat) {
    let mending = judge.board.rules.mending;
    let headlines = match verb {
        Verb::SelfHeal => ["{actor}'s self-heal works", "{actor}'s self-heal fails"],
        _ => ["{actor} heals {target}", "{actor} fails to heal {target}"],
    };
    let roll = (Rule::Action(verb), Purpose::Action);
    let Some((ruling, made)) = judge.test(roll, mending.at_least, &[], headlines) else { return };
    let mut ruling = ruling.on(patient);
    if verb == Verb::SelfHeal {
        judge.board[patient].charge = None;
    }
    if made {
        if judge.board[patient].hp.saturating_add(mending.amount) > judge.board[patient].full_hp {
            ruling.rests_on(Ground::AssumedHealingCap);
        }
        judge.heal(patient, mending.amount, &mut ruling);
    }
    judge.rulings.push(ruling);
}

fn shield(judge: &mut Judge<'_>, target: Seat) {
    let actor = judge.actor;
    let mut ruling = judge.ruling(Rule::Action(Verb::Shield), "{actor} shields {target}").on(target);
    if let Some(shielder) = judge.board.shielder_of(actor) {
        judge.board.drop_shield(shielder, &mut ruling);
        ruling.rests_on(Ground::ShieldedMayShield);
    }
    judge.board[actor].shielding = Some(target);
    ruling.change(target, Change::Shielded { by: actor });
    judge.rulings.push(ruling);
}

fn drag(judge: &mut Judge<'_>, target: Seat) {
    let Some(contest) = judge.contest(Purpose::Action, target, &[]) else { return };
    let (actor, won) = (judge.actor, contest.won());
    judge.board[actor].charge = None;
    let headlines = ["{actor} drags {target} from the fight", "{actor} fails to drag {target} away"];
    let mut ruling = attack::opposed(judge, Rule::Action(Verb::Drag), contest, headlines);
    for seat in [actor, target].into_iter().filter(|_| won) {
        judge.board.depart(seat, State::Left, &mut ruling);
    }
    judge.rulings.push(ruling);
}
