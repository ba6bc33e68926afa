//! A fight as it stands: fighters' cards, whose turn it is, and what is awaited.

use serde::Serialize;

use super::dice_queue::{self, DiceQueue};
use super::requests::{At, Cited};
use super::{chat_box, event};
use crate::corrections::Change;
use crate::referee::{Fight, Settlement, Settling};
use crate::remedy::Audience;
use crate::report::margin::Margin;
use crate::report::{self, published, words};
use crate::rules::{Dice, ENEMIES, Seat};

#[derive(Serialize)]
pub(super) struct FightView {
    id: u64,
    /// One that the log's end cut off can still be played on.
    running: bool,
    can_undo: bool,
    dice: DiceQueue,
    stage: String,
    headline: String,
    waiting: Vec<String>,
    choices: Vec<String>,
    actions: Vec<String>,
    die: DieView,
    rules: String,
    fighters: Vec<Card>,
    reliable: bool,
    doubts: Vec<DoubtView>,
    /// In parts that fit the game's chat box.
    standings: Vec<String>,
    event: Option<event::EventView>,
}

#[derive(Serialize)]
struct DoubtView {
    #[serde(flatten)]
    cited: Cited,
    answers: Vec<AnswerView>,
}

/// A button that settles a doubt, with the correction that it makes.
#[derive(Serialize)]
struct AnswerView {
    label: String,
    at: At,
    action: Change,
    text: String,
}

impl From<&Settlement> for AnswerView {
    fn from(choice: &Settlement) -> Self {
        Self {
            label: format!("{}: {}", choice.text, published::choice_result(choice)),
            at: At::from(&choice.place),
            action: match choice.how {
                Settling::Void => Change::Void,
                Settling::Amend(_) => Change::Amend,
                // It must not take the place of a correction to its line.
                Settling::Accept(_) => Change::Insert,
            },
            text: choice.how.text().unwrap_or_default().to_owned(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct DieView {
    low: i32,
    high: i32,
    name: String,
}

impl From<Dice> for DieView {
    fn from(die: Dice) -> Self {
        Self { low: die.low, high: die.high, name: die.to_string() }
    }
}

#[derive(Serialize)]
pub(super) struct Card {
    name: String,
    side: u8,
    is_enemy: bool,
    hp: u16,
    full_hp: u16,
    state: &'static str,
    up: bool,
    owes: bool,
    won: bool,
    conditions: Vec<String>,
}

pub(super) fn of(fight: &Fight, chat_box: usize) -> FightView {
    let stage = match (fight.outcome(), fight.turn_number()) {
        (Some(_), _) => "Result".to_owned(),
        (None, 0) => format!("Fight {}", fight.id.0),
        (None, phase) if fight.is_event() => format!("Phase {phase}"),
        (None, turn) => format!("Turn {turn}"),
    };
    let doubts = fight.doubts.iter().zip(published::doubts(fight, Audience::Page));
    let doubts = doubts.map(|(doubt, text)| DoubtView {
        cited: Cited::new(&doubt.place, text),
        answers: doubt.choices.iter().map(AnswerView::from).collect(),
    });

    FightView {
        id: fight.id.0,
        running: fight.can_go_on(),
        can_undo: fight.has_begun(),
        dice: dice_queue::of(fight),
        stage,
        headline: headline(fight),
        waiting: words::waiting(fight),
        choices: fight.choices().into_iter().map(|verb| fight.word(verb).to_owned()).collect(),
        actions: fight.rules().catalogue.listed().map(|(_, entry)| entry.word.to_string()).collect(),
        die: fight.rules().die.into(),
        rules: [fight.rules().summary()]
            .into_iter()
            .chain(
                (!fight.is_event() || fight.outcome().is_some())
                    .then(|| Margin::of(fight).sources())
                    .flatten(),
            )
            .collect::<Vec<_>>()
            .join(" "),
        fighters: cards(fight),
        reliable: fight.is_reliable(),
        doubts: doubts.collect(),
        standings: chat_box::parts(&sentence(fight), chat_box),
        event: event::of(fight, chat_box),
    }
}

/// The headline where it stands alone, with no doubts beside it.
pub(super) fn caption(fight: &Fight) -> String {
    headline(fight) + if fight.is_reliable() { "" } else { ", but this is in doubt" }
}

fn headline(fight: &Fight) -> String {
    match up(fight) {
        _ if fight.outcome().is_some() => words::verdict(fight),
        _ if fight.is_paused() => "Paused".to_owned(),
        _ if fight.is_event() => report::event::headline(fight),
        Some(seat) => format!("{} is up", fight.name(seat)),
        None if fight.awaited().rolls.iter().any(|want| !fight.initiative_of(want.who).is_empty()) => {
            "Initiative: a tie".to_owned()
        }
        None => "Initiative".to_owned(),
    }
}

/// In turn order.
pub(super) fn cards(fight: &Fight) -> Vec<Card> {
    let (board, awaited, up) = (fight.board(), fight.yet_to_roll(), up(fight));
    let card = |seat: Seat| {
        let fighter = &board[seat];
        Card {
            name: fight.name(seat).to_owned(),
            side: fighter.side.0,
            is_enemy: fight.is_event() && fighter.side == ENEMIES,
            hp: fighter.hp,
            full_hp: fighter.full_hp,
            state: fighter.state.id(),
            up: up == Some(seat),
            owes: awaited.contains(&seat),
            won: fight.winners().any(|winner| winner == seat),
            conditions: if board.is_standing(seat) {
                words::conditions(fight, board, seat)
            } else {
                Vec::new()
            },
        }
    };
    fight.order().into_iter().map(card).collect()
}

fn up(fight: &Fight) -> Option<Seat> {
    let is_under_way = fight.outcome().is_none() && fight.turn_number() > 0 && !fight.is_event();
    is_under_way.then(|| fight.awaited().action.unwrap_or(fight.actor()))
}

/// `Ann 8/10, charging | Bob 0/10, out. Ann wins.`
fn sentence(fight: &Fight) -> String {
    let each = fight.order().into_iter().map(|seat| words::standing(fight, fight.board(), seat));
    format!("{}. {}.", each.collect::<Vec<_>>().join(" | "), caption(fight))
}
