//! A phase of an event at a glance.

use super::words;
use crate::referee::{Fight, Ruled};
use crate::rules::{Change, Phase, PhaseKind, Purpose, Rule, Seat};

/// `Round: 12 yet to roll`.
pub(crate) fn headline(fight: &Fight) -> String {
    let kind = match fight.phase().and_then(Phase::kind) {
        None => return "No phase is open".to_owned(),
        Some(PhaseKind::Round) => "Round".to_owned(),
        Some(PhaseKind::Call(call)) => format!("Roll for {}", fight.call_in_words(call)),
    };
    match fight.yet_to_roll().len() {
        0 => format!("{kind}: all are in"),
        count => format!("{kind}: {count} yet to roll"),
    }
}

/// What was rolled in a phase, and how it left those whom it touched. Absent if nothing has happened in it.
pub(crate) fn summary(fight: &Fight, phase: u32) -> Option<String> {
    let rulings = fight.rulings().newest_first().skip_while(|ruled| ruled.turn > phase);
    let mut rulings: Vec<&Ruled> = rulings.take_while(|ruled| ruled.turn == phase).collect();
    rulings.reverse();
    let board = &rulings.last()?.after;
    let deeds: Vec<String> = rulings.iter().filter_map(|ruled| deed(fight, ruled)).collect();
    let is_touched =
        |&seat: &Seat| rulings.iter().flat_map(|ruled| &ruled.ruling.effects).any(|effect| effect.on == seat);
    let standing = |seat| words::standing(fight, board, seat);
    let touched: Vec<String> = fight.order().into_iter().filter(is_touched).map(standing).collect();
    let now = if touched.is_empty() { String::new() } else { format!(" Now: {}.", touched.join(" | ")) };
    (!deeds.is_empty()).then(|| format!("Phase {phase}. {}.{now}", deeds.join(" | ")))
}

/// `Ann 15: Ogre -2`. Absent for a ruling that rolled nothing and changed nothing.
fn deed(fight: &Fight, Ruled { ruling, .. }: &Ruled) -> Option<String> {
    let actor = ruling.actor?;
    let own = ruling.dice.iter().find(|die| die.who == actor && die.purpose != Purpose::Amount);
    let change = |on: Seat, change: &Change| {
        let what = match change {
            Change::HitPoints { from, to } if from != to => {
                format!("{:+}", i32::from(*to) - i32::from(*from))
            }
            Change::Gains(status) => status.to_string(),
            _ => return None,
        };
        Some(if on == actor { what } else { format!("{} {what}", fight.name(on)) })
    };
    let changes: Vec<String> =
        ruling.effects.iter().filter_map(|effect| change(effect.on, &effect.change)).collect();
    let roll = own.map(|die| die.total().map_or(" no roll".to_owned(), |total| format!(" {total}")));
    let changes = match changes.is_empty() {
        false => changes.join(", "),
        true if matches!(ruling.rule, Rule::Action(_)) => "no change".to_owned(),
        true => return None,
    };
    Some(format!("{}{}: {changes}", fight.name(actor), roll.unwrap_or_default()))
}
