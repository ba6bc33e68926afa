//! A ruling, a condition or a wait, as a good moderator would say it. Every view uses these words.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::chat::plain;
use crate::corrections;
use crate::limits;
use crate::pipeline::Applied;
use crate::place::Place;
use crate::plural::counted;
use crate::referee::{Awaited, Caveat, Entry, Fight, Guess, Outcome, Ruled, in_line_order};
use crate::rules::{
    Answer, Board, Boss, Change, Detail, Die, ENEMIES, Effect, PLAYERS, Purpose, RuleNote, Seat, Side,
    Status, Test, Ties, Wins,
};

/// The whole ruling: what happened, the arithmetic, the effects, what it rests on, and who is next.
pub(crate) fn ruling(fight: &Fight, ruled: &Ruled) -> String {
    let mut text = String::with_capacity(160);
    RULING_PARTS.iter().for_each(|part| part(&mut text, fight, ruled));
    text
}

/// The ruling without its small print.
pub(crate) fn what_happened(fight: &Fight, ruled: &Ruled) -> String {
    let mut text = String::new();
    deed(&mut text, fight, ruled);
    effects(&mut text, fight, ruled);
    text
}

/// What the ruling's dice had to do.
pub(super) fn test(fight: &Fight, ruled: &Ruled) -> Option<String> {
    let contest = |ties| {
        format!(
            "the {} total wins, and a tie {}",
            if fight.rules().wins == Wins::High { "higher" } else { "lower" },
            match ties {
                Ties::Defender => "is no win",
                Ties::Attacker => "goes to the one who acts",
                Ties::Reroll => "is rolled again",
            }
        )
    };
    Some(match ruled.ruling.test? {
        Test::AtLeast(needed) => format!("the die and its modifiers must come to {needed} or more"),
        Test::Table(_) => {
            "the first row of the outcomes that the roll fits is the one that counts".to_owned()
        }
        Test::Contest(ties) => contest(ties),
        Test::Beat(number, ties) => format!("the roll is set against {number}: {}", contest(ties)),
    })
}

/// What happened, what came of it, and the small print.
pub(super) const RULING_PARTS: [fn(&mut String, &Fight, &Ruled); 3] = [deed, effects, small_print];

fn deed(text: &mut String, fight: &Fight, ruled: &Ruled) {
    headline(text, fight, ruled);
    arithmetic(text, fight, ruled);
    text.push('.');
}

fn effects(text: &mut String, fight: &Fight, ruled: &Ruled) {
    let mut hurt = None;
    for effect in &ruled.ruling.effects {
        match &effect.change {
            Change::Gains(status) if hurt == Some(effect.on) => {
                text.insert_str(text.len() - 1, &format!(", and is {status}"))
            }
            _ => change(text, fight, effect),
        }
        hurt = matches!(effect.change, Change::HitPoints { .. }).then_some(effect.on);
    }
}

fn small_print(text: &mut String, fight: &Fight, ruled: &Ruled) {
    if !ruled.struck.is_empty() {
        let lines = ruled.struck.iter().map(|place| place.line.to_string());
        let _ = write!(text, " Dice that no longer count: line {}.", lines.collect::<Vec<_>>().join(", "));
    }
    caveats(text, fight, ruled);
    rule_notes(text, &ruled.ruling.notes);
    if !ruled.guesses.is_empty() {
        text.push_str(if ruled.guesses.iter().all(|guess| guess.is_inferred()) {
            " [Inferred]"
        } else {
            " [Guess]"
        });
    }
    if let Some(next) = ruled.next {
        text.extend([" Next: ", fight.name(next), "."]);
    }
}

fn caveats(text: &mut String, fight: &Fight, ruled: &Ruled) {
    if fight.caveats.is_empty() {
        return;
    }
    let dice = ruled.ruling.dice.iter().map(|die| &die.place);
    let guessed = ruled.guesses.iter().map(|guess| &guess.place);
    let grounds: BTreeSet<&Place> = dice.chain(guessed).chain(&ruled.post).chain([&ruled.place]).collect();
    for place in grounds {
        let Ok(at) = fight.caveats.binary_search_by(|(line, _)| line.cmp(place)) else { continue };
        let _ = match fight.caveats[at].1 {
            Caveat::Edited => write!(text, " Line {} was edited.", place.line),
            Caveat::DroppedDice => write!(text, " Line {} threw more dice, and dropped some.", place.line),
        };
    }
}

pub(super) fn headline(text: &mut String, fight: &Fight, ruled: &Ruled) {
    let ruling = &ruled.ruling;
    let name = |seat: Option<Seat>| seat.map_or("", |seat| fight.name(seat));
    for (at, piece) in ruling.headline.split(['{', '}']).enumerate() {
        match piece {
            _ if at % 2 == 0 => text.push_str(piece),
            "actor" => text.push_str(name(ruling.actor)),
            "target" => text.push_str(name(ruling.target)),
            "sides" => text.push_str(&sides(fight, ruled.after.seats())),
            "order" => text.push_str(&names(fight, ruled.after.seats())),
            _ => text.push_str(ruling.what.as_deref().unwrap_or_default()),
        }
    }
}

pub(super) fn arithmetic(text: &mut String, fight: &Fight, ruled: &Ruled) {
    let (dice, amounts) =
        ruled.ruling.dice.split_at(ruled.ruling.dice.partition_point(|die| die.purpose != Purpose::Amount));
    let is_duel = matches!(ruled.ruling.test, Some(Test::Contest(_))) && ruled.ruling.target.is_some();
    for (at, die) in dice.iter().enumerate() {
        let follows_own = at > 0 && dice[at - 1].who == die.who;
        text.push_str(match (at, ruled.ruling.test) {
            (0, _) => ": ",
            _ if is_duel && at % 2 == 0 => ", then ",
            _ if is_duel => " against ",
            (1, Some(_)) => " against ",
            _ if follows_own => " then ",
            _ => ", ",
        });
        let needs_name = if ruled.ruling.test.is_some() {
            at > 0 && !is_duel
        } else {
            ruled.ruling.actor.is_none() && !follows_own
        };
        if needs_name {
            text.extend([fight.name(die.who), " "]);
        }
        sum(text, die);
    }
    let _ = match ruled.ruling.test {
        Some(Test::AtLeast(needed)) => write!(text, ", needing {needed}"),
        Some(Test::Beat(number, _)) => write!(text, " against {number}"),
        _ => Ok(()),
    };
    for die in amounts {
        text.push_str(", for ");
        sum(text, die);
    }
}

/// `6 (4 +2 might)`, or just `4`.
pub(crate) fn sum(text: &mut String, die: &Die) {
    let Some((face, total)) = die.face.zip(die.total()) else { return text.push_str("no roll") };
    let mut digits = itoa::Buffer::new();
    text.push_str(digits.format(total));
    if !die.modifiers.is_empty() {
        text.extend([" (", digits.format(face)]);
        for modifier in &die.modifiers {
            let sign = if modifier.by < 0 { " " } else { " +" };
            let cause = modifier.cause.text();
            text.extend([sign, digits.format(modifier.by), if cause.is_empty() { "" } else { " " }, cause]);
        }
        text.push(')');
    }
}

fn change(text: &mut String, fight: &Fight, Effect { on, change }: &Effect) {
    let name = fight.name(*on);
    let _ = match change {
        Change::HitPoints { from, to } if from == to => write!(text, " {name} stays at {to}."),
        Change::HitPoints { from, to } => write!(text, " {name} {from} -> {to}."),
        Change::Out => write!(text, " {name} is out."),
        Change::StandsAgain => write!(text, " {name} stands again."),
        Change::Left => write!(text, " {name} has left."),
        Change::Gains(status) => write!(text, " {name} is {status}."),
        // The headline has said it.
        Change::Yielded => Ok(()),
        Change::Status(status) if status.term.text().is_empty() => Ok(()),
        Change::Status(status) => write!(text, " {}", filled(fight, status, name)),
    };
}

/// Names each Reading by its id. What is Assumed holds for the whole fight, and is said with its rules.
fn rule_notes(text: &mut String, notes: &[&RuleNote]) {
    let mut ids = notes.iter().filter(|note| !note.is_assumed).map(|note| note.id);
    if let Some(first) = ids.next() {
        text.extend([" [Reading: ", first].into_iter().chain(ids.flat_map(|id| [", ", id])).chain(["]"]));
    }
}

pub(crate) fn guess(guess: &Guess) -> String {
    let kind = if guess.is_inferred() { "Inferred" } else { "Guess" };
    format!("{kind}: \"{}\" on line {} is read as {}.", guess.words, guess.place.line, guess.reading)
}

pub(crate) fn names(fight: &Fight, seats: impl IntoIterator<Item = Seat>) -> String {
    seats.into_iter().map(|seat| fight.name(seat)).collect::<Vec<_>>().join(", ")
}

/// `A, B and C`.
pub(super) fn listed(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// `A, B vs C`.
fn sides(fight: &Fight, seats: impl Iterator<Item = Seat>) -> String {
    let board = fight.board();
    let seated = seats.filter(|&seat| board.seats().any(|seated| seated == seat));
    versus(seated.map(|seat| (board[seat].side, fight.name(seat))).collect())
}

/// Who is in the fight, for its title. An event's sides are counted where they are long.
pub(crate) fn contenders(fight: &Fight) -> String {
    const NAMED: usize = 6;
    if !fight.is_event() {
        return sides(fight, fight.board().seats());
    }
    let called = |(side, many): (Side, &str)| {
        let seats = fight.board().seats().filter(|&seat| fight.board()[seat].side == side);
        match seats.clone().count() {
            0 => None,
            1..=NAMED => Some(names(fight, seats)),
            count => Some(format!("{count} {many}")),
        }
    };
    let sides: Vec<String> =
        [(PLAYERS, "players"), (ENEMIES, "enemies")].into_iter().filter_map(called).collect();
    format!("an event{}{}", if sides.is_empty() { "" } else { ", " }, sides.join(" vs "))
}

pub(super) fn versus(mut fighters: Vec<(Side, &str)>) -> String {
    fighters.sort_by_key(|(side, _)| *side);
    let names = |side: &[(Side, &str)]| side.iter().map(|(_, name)| *name).collect::<Vec<_>>().join(", ");
    fighters.chunk_by(|a, b| a.0 == b.0).map(names).collect::<Vec<_>>().join(" vs ")
}

/// `Ann 8/10, charging`.
pub(crate) fn standing(fight: &Fight, board: &Board, seat: Seat) -> String {
    let notes: String = conditions(fight, board, seat).iter().map(|note| format!(", {note}")).collect();
    format!("{} {}/{}{notes}", fight.name(seat), board[seat].hp, board[seat].full_hp)
}

/// The result in a few words.
pub(crate) fn verdict(fight: &Fight) -> String {
    if let Some(side) = winning_side(fight) {
        return format!("{side} win");
    }
    ending(fight.outcome(), &fight.winner_names())
}

/// Absent unless the fight is an event that has been won.
pub(super) fn winning_side(fight: &Fight) -> Option<&'static str> {
    let Outcome::Won(side) = fight.outcome().filter(|_| fight.is_event())? else { return None };
    Some(if side == PLAYERS { "The players" } else { "The enemies" })
}

pub(super) fn ending(outcome: Option<Outcome>, winners: &[&str]) -> String {
    match outcome {
        Some(Outcome::Won(_)) => {
            format!("{} win{}", winners.join(", "), if winners.len() == 1 { "s" } else { "" })
        }
        Some(Outcome::Draw) => "A draw".to_owned(),
        Some(Outcome::Unfinished) => "Unfinished".to_owned(),
        None => "In progress".to_owned(),
    }
}

/// What holds for a fighter on that board.
pub(crate) fn conditions(fight: &Fight, board: &Board, seat: Seat) -> Vec<String> {
    let fallen = (!board.is_standing(seat)).then(|| board[seat].state.id().to_owned());
    fallen
        .into_iter()
        .chain(fight.rules().conditions(board, seat).iter().map(|status| filled(fight, status, "")))
        .collect()
}

fn filled(fight: &Fight, Status { term, detail }: &Status, name: &str) -> String {
    let detail = match detail {
        Detail::None => String::new(),
        Detail::Turns(count) => counted(*count, "turn"),
        Detail::Action(verb) => fight.word(*verb).to_owned(),
        Detail::Cooldown(verb, count) => {
            format!("{} cooling down, {}", fight.word(*verb), counted(*count, "turn"))
        }
        Detail::Fighters(seats) => names(fight, seats.iter().copied()),
    };
    let pieces = term.text().split(['{', '}']).enumerate();
    pieces
        .map(|(at, piece)| {
            if at % 2 == 0 {
                piece
            } else if piece == "name" {
                name
            } else {
                &detail
            }
        })
        .collect()
}

/// Whom the referee is waiting for, and for what: one clause each, the most pressing first.
pub(crate) fn waiting(fight: &Fight) -> Vec<String> {
    let Awaited { action, mut rolls, answers } = fight.awaited();
    rolls.retain(|want| want.is_asked_for());
    rolls.sort_by_key(|want| (!want.required, want.who));
    rolls.dedup_by_key(|want| want.who);
    let mut clauses: Vec<String> =
        fight.is_paused().then(|| "the moderator to (resume)".to_owned()).into_iter().collect();
    if fight.is_event() {
        clauses.extend(waiting_in_phase(fight));
        return clauses;
    }
    for want in rolls.iter().filter(|want| want.required || answers.is_empty()) {
        let purpose = fight.purpose_of(want);
        let (again, optional) =
            (if want.round > 0 { " again" } else { "" }, if want.required { "" } else { ", if they wish" });
        clauses.push(format!("{} to roll{again} for {purpose}{optional}", fight.name(want.who)));
    }
    clauses.extend(answers.iter().filter_map(|offer| {
        let (board, prompt) = (fight.board(), fight.rules().catalogue.answer(offer.answer)?.prompt?);
        let victim = if let Answer::Cover(victim) = offer.answer { victim } else { None };
        let is_expected = victim.is_none_or(|victim| board[victim].side == board[offer.who].side);
        is_expected
            .then(|| format!("{} to {}", fight.name(offer.who), prompt.replace("{}", &names(fight, victim))))
    }));
    clauses.extend(action.map(|seat| format!("{} to post an action", fight.name(seat))));
    clauses
}

/// One clause for all who are awaited for the same thing.
fn waiting_in_phase(fight: &Fight) -> Vec<String> {
    let owed = fight.awaited().rolls;
    let mut clauses: Vec<(String, Vec<&str>)> = Vec::new();
    for seat in fight.yet_to_roll() {
        let what = match owed.iter().find(|want| want.who == seat && want.required) {
            Some(want) => format!("roll for {}", fight.purpose_of(want)),
            None => "act".to_owned(),
        };
        match clauses.iter_mut().find(|(other, _)| *other == what) {
            Some((_, names)) => names.push(fight.name(seat)),
            None => clauses.push((what, vec![fight.name(seat)])),
        }
    }
    if clauses.is_empty() && fight.outcome().is_none() {
        return vec!["the game master to open a phase".to_owned()];
    }
    clauses.iter().map(|(what, names)| format!("{} to {what}", listed(names))).collect()
}

/// The rulings in their order, with each finding before the first ruling at or after its line.
pub(crate) fn entries(fight: &Fight) -> Vec<Entry<'_>> {
    in_line_order(fight.rulings().since(0), fight.findings_by_line())
}

/// Those from this line on.
pub(crate) fn entries_since<'a>(fight: &'a Fight, from: &Place) -> Vec<Entry<'a>> {
    let mut rulings: Vec<_> =
        fight.rulings().newest_first().take_while(|ruled| ruled.place >= *from).collect();
    rulings.reverse();
    let mut findings = fight.findings_by_line();
    findings.retain(|finding| finding.place >= *from);
    in_line_order(rulings, findings)
}

/// What a correction did, the text that it struck, and who made it and why.
pub(crate) fn correction(Applied { correction, place, struck }: &Applied) -> String {
    let (line, file, new) = (place.line, &place.file.name, plain(&correction.text));
    let mut text = match correction.action {
        corrections::Change::Void => format!("Line {line} of {file} is void"),
        corrections::Change::Amend => format!("Line {line} of {file} is read as \"{new}\""),
        corrections::Change::Insert => {
            let boss = correction.boss.iter().map(|boss| format!("the boss {} is added", card(boss)));
            let entered = (!new.is_empty()).then(|| format!("\"{new}\" is entered"));
            format!("After line {line} of {file}, {}", boss.chain(entered).collect::<Vec<_>>().join(" and "))
        }
    };
    text.extend(correction.by.iter().map(|by| format!(", by {}", plain(by))));
    text.extend(correction.why.iter().map(|why| format!(": {}", plain(why).trim_end_matches('.'))));
    text.push('.');
    text.extend(struck.iter().map(|struck| format!(" It said: {struck}")));
    text
}

/// `Troll (run by Mira, 30 hit points)`.
fn card(boss: &Boss) -> String {
    let mut figures = vec![format!("run by {}", Vec::from_iter(boss.controllers()).join(" or "))];
    figures.extend(boss.hit_points.map(|hp| counted(hp.get(), "hit point")));
    figures.extend((boss.bonus != 0).then(|| format!("{:+} on rolls", boss.bonus)));
    figures.extend(boss.damage.map(|damage| format!("{damage} damage")));
    figures.extend(boss.actions.map(|actions| format!("{} a turn", counted(actions.get(), "action"))));
    figures.extend(boss.traits.iter().map(|mark| mark.word().to_owned()));
    figures.extend(boss.specials.iter().map(|special| {
        special.name.clone().unwrap_or_default()
            + &special.damage.map(|damage| format!(" for {damage}")).unwrap_or_default()
    }));
    plain(&format!("{} ({})", boss.name, figures.join(", "))).into_owned()
}

/// What every report owns up to.
pub(crate) const CANNOT_PROVE: &str = "A log cannot prove that a roll was real: a file can be edited, a number typed, and an object or emote can take any name.";

/// The width of a column for these texts. One very long name does not widen every row.
pub(super) fn column_width<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.map(|text| text.chars().take(limits::NAME_BYTES).count()).max().unwrap_or(0)
}
