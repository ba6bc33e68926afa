//! Signs in a fight's record that a line is lost, and that the referee has since taken moves for the wrong ones.

use std::collections::BTreeSet;

use super::bout::Bout;
use super::unused_dice::UnusedDice;
use crate::place::Place;
use crate::referee::{Code, Doubt, Fight, Finding, Ruled, Slip};
use crate::remedy::Notice;

/// The findings that a lost line can bring on.
const KNOCK_ON: [Code; 4] = [Code::StrayRoll, Code::SecondTry, Code::OutOfTurn, Code::IllegalAction];
const OUT_OF_PLACE: [Code; 3] = [Code::StrayRoll, Code::SecondTry, Code::OutOfTurn];
/// How many of them, within how many lines, cannot each be a player's slip.
const TOGETHER: usize = 4;
const WITHIN: usize = 12;

pub(super) fn doubts(bout: &Bout<'_>, fight: &Fight) -> impl Iterator<Item = Doubt> {
    let crowded = thick(bout, fight, &KNOCK_ON).first().map(|first| {
        let text = "So many slips come together from here that the referee has more likely lost its place.";
        Doubt::new(
            first,
            Notice::new(text).fix("Look for a line that is missing or misread, here or just before."),
        )
    });
    let late = late_die_before_a_slip(fight).map(|(post, die)| {
        let text = format!(
            "The roll on line {} is counted for this action, though the next had been posted, and a slip or a wasted die comes with it.",
            die.line
        );
        let fix = "If this action's own roll is missing from the log, that is nobody's fault: enter that roll.";
        Doubt::new(post, Notice::new(text).fix(fix))
    });
    let displaced = roll_too_many_after_one_too_few(bout, fight).map(|finding| {
        let text = format!(
            "A roll is missing here and {} has one too many just after, so it may only be late or lost.",
            finding.name
        );
        Doubt::new(
            &finding.place,
            Notice::new(text).fix("Enter the missing roll, and void any that it replaces."),
        )
    });
    crowded.into_iter().chain(late).chain(displaced).chain(UnusedDice::of(bout, fight).doubts())
}

/// The lines of the findings for which nobody is to be blamed, in order. A table that is new to the rules does
/// make one illegal action after another, so those stand.
pub(super) fn unproven(bout: &Bout<'_>, fight: &Fight) -> Vec<Place> {
    let mut places = UnusedDice::of(bout, fight).blameless();
    places.extend(thick(bout, fight, &OUT_OF_PLACE).into_iter().skip(1));
    places.sort();
    places
}

/// The lines at which findings with these codes come thick.
fn thick(bout: &Bout<'_>, fight: &Fight, codes: &[Code]) -> Vec<Place> {
    let findings = fight.findings_by_line().into_iter().filter(|finding| codes.contains(&finding.code()));
    let mut places: Vec<&Place> = findings.map(|finding| &finding.place).collect();
    places.dedup();
    let is_thick = |run: &&[&Place]| bout.position(run[TOGETHER - 1]) - bout.position(run[0]) < WITHIN;
    let mut lines: Vec<Place> =
        places.windows(TOGETHER).filter(is_thick).flatten().map(|&place| place.clone()).collect();
    lines.sort();
    lines.dedup();
    lines
}

fn roll_too_many_after_one_too_few<'a>(bout: &Bout<'_>, fight: &'a Fight) -> Option<&'a Finding> {
    let findings = fight.findings_by_line();
    let pair = findings.windows(2).find(|pair| {
        let is_missing =
            pair[0].code() == Code::MissingRoll || matches!(pair[0].slip, Slip::BeforeInitiative { .. });
        is_missing
            && [Code::SecondTry, Code::StrayRoll].contains(&pair[1].code())
            && pair[0].about == pair[1].about
            && bout.position(&pair[1].place) - bout.position(&pair[0].place) <= WITHIN / 2
    })?;
    Some(pair[0])
}

/// An action's post, and a die of its that came after another fighter's action, with a slip or a wasted die near.
pub(super) fn late_die_before_a_slip<'a>(fight: &'a Fight) -> Option<(&'a Place, &'a Place)> {
    let mut findings = fight.findings_by_line();
    findings.retain(|finding| finding.code() == Code::MissingRoll || KNOCK_ON.contains(&finding.code()));
    let struck: BTreeSet<&Place> = fight.rulings().newest_first().flat_map(|ruled| &ruled.struck).collect();
    if findings.is_empty() && struck.is_empty() {
        return None;
    }
    let mut lines = fight.lines.since(0);
    lines.sort_by_key(|line| &line.place);
    let after = |place: &Place| lines.partition_point(|line| line.place <= *place);
    let late = |ruled: &'a Ruled| {
        let dice = ruled.ruling.dice.iter().filter(|die| die.face.is_some());
        let (post, die) = (ruled.post.as_ref()?, dice.map(|die| &die.place).max()?);
        let actor = fight.entrant(ruled.ruling.actor?).person.as_ref()?;
        let between = lines.get(after(post)..after(die).checked_sub(1)?)?;
        between
            .iter()
            .find(|line| line.acts() && line.person().is_some_and(|poster| poster.id != actor.id))?;
        let near = &findings[findings.partition_point(|finding| finding.place < *post)..];
        let is_with_it = |finding: &&Finding| finding.code() == Code::MissingRoll || finding.place > *die;
        let mut near = near.iter().take_while(|finding| after(&finding.place) <= after(die) + WITHIN / 2);
        (near.any(is_with_it) || between.iter().any(|line| struck.contains(&line.place)))
            .then_some((post, die))
    };
    fight.rulings().since(0).into_iter().find_map(late)
}
