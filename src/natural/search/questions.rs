//! The one question that would settle which of two readings is right.

use super::Found;
use super::reading::Reading;
use crate::natural::bout::Bout;
use crate::natural::cost::{self, Cost};
use crate::place::Place;
use crate::referee::{Doubt, Fight, Outcome, Ruled, Settlement, Settling};
use crate::remedy::{Notice, Remedy};
use crate::rules::{Side, Source};

/// How many rulings from where two readings part are looked at for the line that parts them.
const NEXT: usize = 3;

impl Found {
    /// The best reading with another result, if it costs no more than `margin` above this one.
    pub(super) fn rival_within(&self, fight: &Fight, margin: Cost) -> Option<&Fight> {
        let close = self.rivals.iter().filter(|rival| rival.cost - self.cost <= margin);
        close.filter_map(Reading::fight).find(|other| result(other) != result(fight))
    }

    /// Asks about the line on which the best reading parts from a close rival with another result.
    pub(super) fn question(&self, bout: &Bout<'_>, fight: &Fight) -> Option<Doubt> {
        let other = self.rival_within(fight, cost::CLOSE_RIVAL)?;
        let agreed = fight.rulings().agreed_with(other.rulings(), is_alike);
        let (ours, theirs) = (fight.rulings().since(agreed), other.rulings().since(agreed));
        let guessed = ours.iter().take(NEXT).chain(theirs.iter().take(NEXT)).flat_map(|ruled| &ruled.guesses);
        let parts = |place: &&Place| tags_at(fight, place) != tags_at(other, place);
        let Some(place) = guessed.map(|guess| &guess.place).filter(parts).min() else {
            let ruled = ours.first().or(theirs.first())?;
            let place = ruled.guesses.first().map_or(&ruled.place, |guess| &guess.place);
            let text = "This could as well be read another way, and then the result would differ.";
            return Some(Doubt::new(place, Notice::new(text).fix(amend(fight, place))));
        };
        let choices = [fight, other].map(|reading| {
            let tags = tags_at(reading, place);
            choice(
                reading,
                tags.clone().unwrap_or_else(|| "only talk".to_owned()),
                place,
                tags.map_or(Settling::Void, Settling::Amend),
            )
        });
        let line = bout.lines(0..self.lines).find(|line| line.post.place == *place)?;
        let words = line.guess(None, String::new()).words.clone();
        let text =
            format!("Was \"{words}\" {} or {}? The result hangs on it.", choices[0].text, choices[1].text);
        let is_answerable =
            choices.iter().all(|choice| choice.how != Settling::Void || line.post.roll.is_none());
        let remedies = if is_answerable { Vec::new() } else { vec![amend(fight, place)] };
        let choices = choices.into_iter().filter(|_| is_answerable).collect();
        Some(Doubt { place: place.clone(), notice: Notice { text, remedies }, choices })
    }
}

/// The answer that the reading is right as it stands.
pub(super) fn acceptance(fight: &Fight) -> Option<Settlement> {
    let (place, (seat, _)) = (&fight.lines.last()?.place, fight.entrants().next()?);
    let tag = format!("(accept result for {})", fight.name(seat));
    Some(choice(fight, "accept it as it stands".to_owned(), place, Settling::Accept(tag)))
}

fn choice(fight: &Fight, text: String, place: &Place, how: Settling) -> Settlement {
    let hit_points =
        fight.board().seats().map(|seat| format!("{} {}", fight.name(seat), fight.board()[seat].hp));
    Settlement {
        text,
        place: place.clone(),
        how,
        outcome: fight.outcome().unwrap_or(Outcome::Unfinished),
        winners: fight.winner_names().into_iter().map(str::to_owned).collect(),
        hit_points: hit_points.collect::<Vec<_>>().join(", "),
    }
}

/// The fighter's tags that a reading takes a line for, if it takes it for any.
fn tags_at(fight: &Fight, place: &Place) -> Option<String> {
    let guesses = fight.rulings().since(0).into_iter().flat_map(|ruled| &ruled.guesses);
    let mut tags: Vec<&str> = Vec::new();
    for guess in guesses.filter(|guess| guess.place == *place && guess.is_fighters_tag()) {
        tags.extend(Some(guess.reading.as_str()).filter(|tag| !tags.contains(tag)));
    }
    (!tags.is_empty()).then(|| tags.join(" "))
}

fn is_alike(a: &Ruled, b: &Ruled) -> bool {
    let sides = |ruled: &Ruled| ruled.after.seats().map(|seat| ruled.after[seat].side).collect::<Vec<Side>>();
    let (ours, theirs) = (&a.ruling, &b.ruling);
    (ours.rule, ours.actor, ours.target, &ours.effects)
        == (theirs.rule, theirs.actor, theirs.target, &theirs.effects)
        && sides(a) == sides(b)
}

/// Who fought, with their hit points and whether they won.
fn result(fight: &Fight) -> (Option<&'static str>, Vec<(&str, u16, bool)>) {
    let of = |seat| (fight.name(seat), fight.board()[seat].hp, fight.winners().any(|winner| winner == seat));
    (fight.outcome().map(|outcome| outcome.id()), fight.board().seats().map(of).collect())
}

/// The example repeats any face that the line gave, so that it is plain which die stands.
pub(super) fn amend(fight: &Fight, place: &Place) -> Remedy {
    let mut dice = fight.rulings().newest_first().flat_map(|ruled| &ruled.ruling.dice);
    let face = dice.find(|die| die.place == *place && die.source == Source::Typed).and_then(|die| die.face);
    let roll = face.map(|face| format!(" (rolled {face})")).unwrap_or_default();
    Remedy::Amend { line: place.line, text: format!("(TAG){roll}") }
}
