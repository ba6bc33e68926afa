//! Ruling on a written action: its dice, the row that each target reaches, and what those rows do.

use smallvec::SmallVec;

use crate::rules::action::{Action, Seat, Seats, Verb};
use crate::rules::board::State;
use crate::rules::dice::{Dice, Scale};
use crate::rules::judge::Judge;
use crate::rules::language::{ActionRule, Effects, Facts, Row, Sum, Value, Whom};
use crate::rules::ruling::{Detail, Die, Modifier, Purpose, Rule, Ruling, Term, Test, Ties, Wins};
use crate::rules::turn::{Cast, Input, Occasion, Want};
use crate::rules::{charge, shield};

/// How an action came out for one target.
struct Outcome {
    target: Seat,
    facts: Facts,
    row: Option<usize>,
    dice: Vec<Die>,
    test: Option<Test>,
}

pub(in crate::rules) fn resolve(judge: &mut Judge<'_>, action: &Action, rule: &ActionRule) {
    let (actor, verb) = (judge.actor, action.verb);
    let word = judge.rules.catalogue[verb].word.as_str();
    if rule.needs_charge && !judge.has_charged(verb) {
        return judge.begin_charge(
            Some(verb),
            &action.targets,
            judge.ruling(Rule::Charging, "{actor} is charging {what}").about(word),
        );
    }
    let is_direct = rule.target.most == 1 && !rule.is_friendly();
    let shielder = |&target: &Seat| judge.board.shielder_of(target).filter(|_| is_direct).unwrap_or(target);
    let targets: Seats = if rule.target.whom == Whom::Actor {
        [actor][..].into()
    } else {
        action.targets.iter().map(shielder).collect()
    };
    let Some(mut outcomes) = outcomes(judge, rule, &targets) else {
        return offer_early_amounts(judge, rule, targets.len());
    };
    outcomes.sort_by_key(|outcome| outcome.row.unwrap_or(usize::MAX));
    let Some(amounts) = amount_dice(judge, rule, &outcomes) else { return };
    judge.spend_rolls(outcomes.iter().flat_map(|outcome| &outcome.dice));
    let (first, mut hit) = (judge.rulings.len(), Vec::new());
    for (together, amount) in outcomes.chunk_by(|a, b| a.row == b.row).zip(amounts) {
        let row = together[0].row.map(|row| &rule.rows[row]);
        for outcome in together {
            let mut ruling = ruling(judge, verb, outcome, row, amount.as_ref());
            if let Some(row) = row {
                let dealt = affect(
                    judge,
                    verb,
                    outcome.target,
                    (&row.on_target, outcome),
                    amount.as_ref(),
                    &mut ruling,
                );
                hit.extend((dealt > 0).then_some(outcome.target));
                if row.shields && judge.board.is_standing(actor) && judge.board.is_standing(outcome.target) {
                    shield::raise(judge, outcome.target, &("shield", "{name} is shielded."), &mut ruling);
                }
            }
            judge.rulings.push(ruling);
        }
        if let Some((row, mut ruling)) = row.and_then(|row| Some((row, judge.rulings.pop()?))) {
            affect(judge, verb, actor, (&row.on_actor, &together[0]), amount.as_ref(), &mut ruling);
            judge.rulings.push(ruling);
        }
    }
    spend(judge, verb, rule);
    for (stat, _) in &rule.costs {
        let left = format!("{{name}} has {} {stat} left.", judge.board[actor].stat(stat));
        judge.rulings[first].status(actor, Term::written("cost", left), Detail::None);
    }
    if judge.board.is_standing(actor) && judge.board.victor().is_none() {
        let interrupts = charge::interrupt(judge, &hit);
        judge.rulings.extend(interrupts.into_iter().map(|(ruling, _)| ruling));
    }
}

/// Counts the action as taken, once its dice are in.
pub(in crate::rules) fn spend(judge: &mut Judge<'_>, verb: Verb, rule: &ActionRule) {
    fn add<Key: PartialEq>(counts: &mut Vec<(Key, u16)>, key: Key, by: u16) {
        match counts.iter_mut().find(|(own, _)| *own == key) {
            Some((_, count)) => *count = count.saturating_add(by),
            None => counts.push((key, by)),
        }
    }
    let is_own_turn = judge.is_turn_of(judge.actor);
    let fighter = &mut judge.board[judge.actor];
    if rule.needs_charge {
        fighter.charge = None;
    }
    if rule.cooldown > 0 {
        // The count also drops as this turn ends.
        fighter.cooldowns.push((verb, rule.cooldown.saturating_add(is_own_turn.into())));
    }
    if rule.uses.is_some() {
        add(&mut fighter.used, verb, 1);
    }
    rule.costs.iter().for_each(|(stat, cost)| add(&mut fighter.spent, stat.clone(), *cost));
    judge.keeps_turn = rule.is_free;
}

/// Absent until every die of the actor's and the targets' is in.
fn outcomes(judge: &mut Judge<'_>, rule: &ActionRule, targets: &[Seat]) -> Option<Vec<Outcome>> {
    let is_called = judge.is_called();
    let alone = |target, facts, die: Option<&Die>| {
        let row = rule.reached(&facts).filter(|_| is_called || die.is_none_or(|die| die.face.is_some()));
        Outcome {
            target,
            facts,
            row,
            dice: die.into_iter().cloned().collect(),
            test: die.map(|_| Test::Table(row)),
        }
    };
    let Some(roll) = &rule.roll else {
        return Some(targets.iter().map(|&target| alone(target, Facts::default(), None)).collect());
    };
    let own = own_cast(judge);
    let Some(against) =
        rule.against.as_ref().filter(|_| is_called || own.is_none_or(|cast| cast.face.is_some()))
    else {
        let want = Want {
            against: own.and_then(|cast| cast.against),
            ..Want::alone(&judge.board, judge.actor, Purpose::Action)
        };
        let die = roll_sum(judge, want, roll)?;
        let worst = worst_face(judge, die.dice);
        let facts = Facts {
            face: die.face.unwrap_or(worst),
            total: die.total().unwrap_or(worst),
            ..Facts::default()
        };
        return Some(targets.iter().map(|&target| alone(target, facts, Some(&die))).collect());
    };
    let ties = match rule.ties.unwrap_or(judge.rules.ties) {
        Ties::Reroll if targets.len() > 1 => Ties::Defender,
        ties => ties,
    };
    let all: Vec<_> =
        targets.iter().filter_map(|&target| contest(judge, rule, [roll, against], target, ties)).collect();
    (all.len() == targets.len()).then_some(all)
}

/// What a declined roll counts as.
fn worst_face(judge: &Judge<'_>, dice: Dice) -> i32 {
    if judge.rules.wins == Wins::High { dice.low } else { dice.high }
}

/// The actor's first die for the action, which serves against every target.
fn own_cast<'a>(judge: &Judge<'a>) -> Option<&'a Cast> {
    casts(judge, Purpose::Action).find(|cast| cast.round == 0)
}

fn casts<'a>(judge: &Judge<'a>, purpose: Purpose) -> impl Iterator<Item = &'a Cast> + Clone + use<'a> {
    let actor = judge.actor;
    judge.inputs.iter().filter_map(move |input| match input {
        Input::Cast(cast) if (cast.who, cast.purpose) == (actor, purpose) => Some(cast),
        _ => None,
    })
}

fn contest(
    judge: &mut Judge<'_>,
    rule: &ActionRule,
    [roll, against]: [&Sum; 2],
    target: Seat,
    ties: Ties,
) -> Option<Outcome> {
    let (actor, defender, own) = (judge.actor, &judge.board[target], own_cast(judge));
    let worst = |sum: &Sum, who: Seat| sum.die(judge.board[who].die).map(|(dice, _)| worst_face(judge, dice));
    let (own_worst, their_worst) = (worst(roll, actor).unwrap_or(0), worst(against, target));
    let fixed = their_worst.is_none().then(|| against.without_die(|value| figure_of(judge, target, value)));
    let listed = defender.sheet().and_then(|sheet| sheet.defence).filter(|_| !judge.is_called());
    let number = listed.map(i32::from).or(fixed);
    let contest = judge.contest_of(Purpose::Action, (target, number), ties, |judge, want| match own {
        Some(cast) if want.who == actor && want.round == 0 => {
            roll_sum(judge, Want { against: cast.against, ..want }, roll)
        }
        _ => roll_sum(judge, want, if want.who == actor { roll } else { against }),
    })?;
    let (total, theirs) = contest.totals();
    let face_of = |who| contest.dice.iter().rfind(|die| die.who == who).and_then(|die| die.face);
    let lead = judge.rules.wins.lead(total.unwrap_or(own_worst), theirs.or(their_worst).unwrap_or(0));
    let facts = Facts {
        face: face_of(actor).unwrap_or(own_worst),
        total: total.unwrap_or(own_worst),
        target_face: face_of(target).filter(|_| number.is_none()),
        is_won: contest.won(),
        is_tie: contest.was_level(),
        margin: if contest.won() { lead } else { lead.saturating_neg() }.max(0),
    };
    Some(Outcome {
        target,
        facts,
        row: rule.reached(&facts).filter(|_| total.is_some() || judge.is_called()),
        test: Some(contest.test()),
        dice: contest.dice,
    })
}

/// A stat of this fighter's, or a figure of the call.
fn figure_of(judge: &Judge<'_>, seat: Seat, value: &Value) -> i32 {
    match (value, judge.occasion) {
        (Value::Stat(stat), _) => judge.board[seat].stat(stat),
        (Value::Called, Occasion::Call { number, .. }) => number,
        (Value::Stake, Occasion::Call { stake, .. }) => stake,
        _ => 0,
    }
}

/// The die of a sum, with the sum's other terms as its modifiers.
fn roll_sum(judge: &mut Judge<'_>, want: Want, sum: &Sum) -> Option<Die> {
    let (dice, scale) = sum.die(want.dice)?;
    let mut die = judge.die(Want { dice, ..want }, &[])?;
    let others = std::mem::take(&mut die.modifiers);
    add_terms(&mut die, scale, sum.parts(|value| figure_of(judge, want.who, value)));
    die.modifiers.extend(others);
    Some(die)
}

fn add_terms<'a>(die: &mut Die, scale: Scale, parts: impl Iterator<Item = (&'a Value, i32)>) {
    let Some(face) = die.face else { return };
    die.scale = scale;
    if scale != Scale::ONE {
        let words =
            if scale.is_taken { format!("to take it away{scale}") } else { format!("for die{scale}") };
        die.modifiers.push(Modifier {
            by: scale.apply(face).saturating_sub(face),
            cause: Term::written("scale", words),
        });
    }
    die.modifiers.extend(parts.filter(|(_, by)| *by != 0).map(|(value, by)| match value {
        Value::Number(_) => Modifier { by, cause: Term::BuiltIn(&("number", "")) },
        Value::Stat(stat) => Modifier { by, cause: Term::written(stat, stat.clone()) },
        value => Modifier { by, cause: Term::written(&value.to_string(), value.to_string()) },
    }));
}

fn row_die(judge: &Judge<'_>, row: &Row) -> Option<Dice> {
    row.amounts().find_map(|amount| amount.die(judge.board[judge.actor].die)).map(|(dice, _)| dice)
}

fn amount_want(judge: &Judge<'_>, dice: Dice) -> Want {
    let round = casts(judge, Purpose::Amount).count().try_into().unwrap_or(u8::MAX);
    Want { dice, round, ..Want::alone(&judge.board, judge.actor, Purpose::Amount) }
}

/// Once their own roll is in, the actor may roll any amount that a row could need.
fn offer_early_amounts(judge: &mut Judge<'_>, rule: &ActionRule, targets: usize) {
    let mut open: SmallVec<[Dice; 4]> = SmallVec::new();
    for dice in rule.rows.iter().filter_map(|row| row_die(judge, row)) {
        open.extend((open.iter().filter(|&&other| other == dice).count() < targets).then_some(dice));
    }
    for cast in casts(judge, Purpose::Amount) {
        open.iter().position(|&dice| fits(cast, dice)).map(|at| open.remove(at));
    }
    if own_cast(judge).is_some() {
        let wants: SmallVec<[Want; 4]> =
            open.iter().map(|&dice| Want { required: false, ..amount_want(judge, dice) }).collect();
        judge.wants.extend(wants);
    }
}

fn fits(cast: &Cast, dice: Dice) -> bool {
    cast.stated.is_none_or(|stated| stated == dice) && cast.face.is_none_or(|face| dice.can_give(face))
}

/// For each row that was reached, the die of its amount if it has one. Absent while one is owed.
fn amount_dice(judge: &mut Judge<'_>, rule: &ActionRule, outcomes: &[Outcome]) -> Option<Vec<Option<Die>>> {
    let mut unused: Vec<&Cast> = casts(judge, Purpose::Amount).collect();
    let rows = outcomes.chunk_by(|a, b| a.row == b.row).map(|together| together[0].row);
    rows.map(|row| {
        let Some(dice) = row.and_then(|row| row_die(judge, &rule.rows[row])) else { return Some(None) };
        let Some(at) = unused.iter().position(|cast| fits(cast, dice)) else {
            judge.wants.push(amount_want(judge, dice));
            return None;
        };
        let Cast { who, face, place, source, .. } = unused.remove(at).clone();
        Some(Some(Die::plain(who, (Purpose::Amount, dice), face, place, source)))
    })
    .collect()
}

fn ruling(
    judge: &Judge<'_>,
    verb: Verb,
    outcome: &Outcome,
    row: Option<&Row>,
    amount: Option<&Die>,
) -> Ruling {
    let name = row.and_then(|row| row.name.clone());
    let is_failure = row.is_none()
        || (name.is_none()
            && !outcome.facts.is_won
            && matches!(outcome.test, Some(Test::Contest(_) | Test::Beat(..))));
    // Such a row's name may be for what either of them did, as `fumble` or `parry`.
    let is_named_loss = !outcome.facts.is_won
        && matches!(outcome.test, Some(Test::Contest(_)))
        && row.is_some_and(|row| row.name.is_some() && row.on_target == Effects::default());
    let is_own_call = judge.is_called() && outcome.target == judge.actor && name.is_none();
    let is_spent = judge.occasion != Occasion::OwnTurn
        && !judge.board.is_standing(outcome.target)
        && !(judge.rules.revive && judge.rules.catalogue[verb].is_friendly());
    let headline = match (outcome.target == judge.actor, is_failure) {
        _ if is_own_call => match outcome.test {
            Some(Test::Table(_)) | None => Ruling::CALLED_ROLL,
            Some(_) if outcome.facts.is_won => "{actor} makes the {what} roll",
            Some(_) => "{actor} fails the {what} roll",
        },
        _ if is_spent => "{actor}'s {what} is spent, since {target} has fallen",
        _ if is_named_loss => "{actor} loses to {target} ({what})",
        (true, false) => Ruling::ON_ONESELF,
        (true, true) => "{actor}'s {what} fails",
        (false, false) => Ruling::ON_ANOTHER,
        (false, true) => "{actor}'s {what} on {target} fails",
    };
    let what = name.unwrap_or_else(|| judge.rules.catalogue[verb].word.as_str().into());
    let mut dice = outcome.dice.clone();
    if let Some((mut die, sum)) =
        amount.cloned().zip(row.and_then(|row| row.amounts().find(|amount| amount.has_die())))
    {
        let scale = sum.die(die.dice).map_or(Scale::ONE, |(_, scale)| scale);
        add_terms(&mut die, scale, sum.parts(|value| value_of(judge, outcome, value)));
        dice.push(die);
    }
    Ruling {
        dice,
        test: outcome.test,
        ..judge.ruling(Rule::Action(verb), headline).on(outcome.target).about(what)
    }
}

fn value_of(judge: &Judge<'_>, outcome: &Outcome, value: &Value) -> i32 {
    match value {
        Value::Face => outcome.facts.face,
        Value::Total => outcome.facts.total,
        Value::Margin => outcome.facts.margin,
        Value::TargetStat(stat) => judge.board[outcome.target].stat(stat),
        _ => figure_of(judge, judge.actor, value),
    }
}

/// Applies one part of a row to `seat`, and gives the damage that it dealt.
fn affect(
    judge: &mut Judge<'_>,
    verb: Verb,
    seat: Seat,
    (effects, outcome): (&Effects, &Outcome),
    die: Option<&Die>,
    ruling: &mut Ruling,
) -> u16 {
    let amount = |sum: &Sum| {
        let rolled = die
            .and_then(|die| sum.die(die.dice).map(|(dice, scale)| scale.apply(die.face.unwrap_or(dice.low))));
        let total =
            sum.without_die(|value| value_of(judge, outcome, value)).saturating_add(rolled.unwrap_or(0));
        u16::try_from(total.max(0)).unwrap_or(u16::MAX)
    };
    let (damage, heal, mut dealt) =
        (effects.damage.as_ref().map(amount), effects.heal.as_ref().map(amount), 0);
    if let Some(damage) = damage.filter(|_| judge.board.is_standing(seat)) {
        let is_ordinary = seat != judge.actor && judge.rules.catalogue[verb].is_plain();
        dealt = judge.hurt(seat, if is_ordinary { judge.damage(damage) } else { damage }, ruling);
    }
    let may_be_raised = judge.rules.revive && judge.board[seat].state == State::Out;
    if let Some(heal) = heal.filter(|&heal| judge.board.is_standing(seat) || (may_be_raised && heal > 0)) {
        judge.heal(seat, heal, ruling);
    }
    let given = judge.rules.statuses.iter().find(|status| effects.gives.as_ref() == Some(&status.name));
    if let Some(status) = given.filter(|_| judge.board.is_standing(seat)) {
        let is_own_turn = judge.is_turn_of(seat);
        judge.board.give(seat, status, is_own_turn, ruling);
    }
    dealt
}
