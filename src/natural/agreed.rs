//! The house rules that a table agreed in talk before its fight.

use std::sync::Arc;

use super::bout::{Bout, LEAD_IN};
use super::cost::{self, Cost};
use super::line::Line;
use super::scene::Scene;
use super::text::Sign;
use crate::referee::{Guess, Table};
use crate::rules::{Agreed, Dice};

/// One way that the rules could stand for a bout.
#[derive(Clone)]
pub(super) struct Terms {
    pub table: Arc<Table>,
    pub cost: Cost,
    pub guesses: Vec<Arc<Guess>>,
}

/// The table with the die that was rolled at `start`, if the talk before it asks for that die, as in "d20s".
pub(super) fn with_die(scene: &Scene<'_>, start: usize) -> Option<Arc<Table>> {
    let die = scene.posts[start].post.roll.as_ref()?.0.throw.range?;
    let rules = scene.rules();
    let names_it = |text: &str| text.contains('d') && Dice::read(text.trim_end_matches('s')) == Some(die);
    let mut before = scene.posts[start.saturating_sub(LEAD_IN / 4)..start]
        .iter()
        .filter(|heard| heard.post.roll.is_none());
    let is_asked = before.any(|heard| {
        heard.has_loose_digit() && heard.words(rules).all.iter().any(|word| names_it(&word.text))
    });
    agreeing(&scene.referee.table, is_asked.then_some(Agreed::Die(die))?)
}

/// The rules with and without each thing that seems to have been agreed.
pub(super) fn terms(bout: &Bout<'_>) -> Vec<Terms> {
    let mut all = vec![Terms { table: bout.table.clone(), cost: 0, guesses: Vec::new() }];
    for (agreed, line, word) in agreements(bout) {
        let (heeded, ignored) = match agreed {
            Agreed::RollForOrder if opens_with_a_blow(bout) => (cost::AGREEMENT_HEEDED, 0),
            _ => (cost::AGREEMENT_HEEDED, cost::AGREEMENT_IGNORED),
        };
        for at in 0..all.len() {
            let Some(table) = agreeing(&all[at].table, agreed) else { continue };
            let guess = line.guess_other(Some(word), format!("the house rule {agreed}"));
            all.push(Terms {
                table,
                cost: all[at].cost + heeded,
                guesses: [&all[at].guesses[..], &[guess]].concat(),
            });
            all[at].cost += ignored;
        }
    }
    all
}

/// Whether the first dice have a post of their own, and so are no roll for the order.
fn opens_with_a_blow(bout: &Bout<'_>) -> bool {
    let first_die = bout.first_die();
    bout.lines(first_die.saturating_sub(1)..first_die + 2)
        .any(|line| line.member.is_some() && line.is_attack())
}

fn agreeing(table: &Table, agreed: Agreed) -> Option<Arc<Table>> {
    Some(Arc::new(Table { rules: Arc::new(table.rules.agreeing(agreed)?), ..table.clone() }))
}

/// Each agreement, with the line and the word that show it.
fn agreements<'a, 'b>(bout: &'a Bout<'b>) -> impl Iterator<Item = (Agreed, &'a Line<'b>, usize)> {
    let first_die = bout.first_die();
    let said = |sign, agreed, lines| {
        let line = bout.lines(lines).rfind(|line| line.talk.has(sign))?;
        Some((agreed, line, line.words.find(sign)?))
    };
    let hit_points = bout.lines(0..first_die + bout.members.len() + 1).rev().find_map(|line| {
        let (hit_points, word) = hit_points_in(bout, line)?;
        Some((Agreed::HitPoints(u16::try_from(hit_points).ok().filter(|&hp| hp > 0)?), line, word))
    });
    let ties = said(Sign::TiesAgain, Agreed::TiesRollAgain, 0..first_die);
    let order =
        said(Sign::Initiative, Agreed::RollForOrder, first_die.saturating_sub(LEAD_IN / 4)..first_die + 2);
    let engaged = said(Sign::BeginEngaged, Agreed::BeginEngaged, 0..first_die + bout.members.len());
    hit_points.into_iter().chain(ties).chain(order).chain(engaged)
}

/// As in "5 hp each", or "first to five" where a hit takes one.
fn hit_points_in(bout: &Bout<'_>, line: &Line<'_>) -> Option<(i32, usize)> {
    const MOST_HITS: u16 = 9;
    let number = line.numbers.iter().find(|number| {
        let is_race = line.talk.has(Sign::RaceTo)
            && line.words.follows(number.at, Sign::RaceTo)
            && bout.rules().hit_points <= MOST_HITS;
        let is_count = number.claim.is_some()
            && number.value > 1
            && line.words.precedes(number.at, Sign::TallyAfter)
            && line.talk.has(Sign::HitPoints);
        is_race || is_count
    })?;
    Some((number.value, number.at))
}
