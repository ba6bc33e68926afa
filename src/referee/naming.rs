//! Which fighters the names in a tag or a dice line mean.

use super::{Deed, Entrant, Fight, Guess, Rolled};
use crate::notation::{Bracketed, Tag, Throw, split_list};
use crate::people::{Fit, Folded, matches, mentions};
use crate::rules::{Action, Answer, Seat, Seats, Source, Verb, only};

/// A name that fits nobody, or several.
pub(super) struct Unmatched {
    typed: String,
    pub candidates: Seats,
}

impl Fight {
    /// The fighter that a dice line rolls against. A controller's name stands for their NPC.
    pub(crate) fn opponent_named(&self, roller: Seat, name: &str) -> Option<Seat> {
        let typed = Folded::new(name);
        let runs = |entrant: &Entrant| {
            entrant.controller.as_ref().is_some_and(|controller| {
                controller.holds_words(&typed)
                    || typed.holds_words(controller)
                    || entrant.run_as.as_ref().is_some_and(|shown| shown.holds_words(&typed))
            })
        };
        let npcs = self
            .entrants()
            .filter(|(seat, entrant)| runs(entrant) && self.board().is_standing(*seat))
            .map(|(seat, _)| seat);
        let others =
            self.entrants().filter(|(seat, _)| *seat != roller).map(|(seat, entrant)| (seat, &entrant.names));
        let candidates: Seats = npcs.chain(matches(&typed, others, Fit::Words)).collect();
        let in_contest = |seat: &Seat| {
            self.play.turn.wants.iter().any(|want| {
                [(roller, Some(*seat)), (*seat, Some(roller))].contains(&(want.who, want.against))
            })
        };
        let is_named = |seat: &&Seat| {
            self.posts_by(roller)
                .take(1)
                .any(|post| mentions(&Folded::new(&post.text), &self.entrant(**seat).names))
        };
        match candidates[..] {
            [seat] => Some(seat),
            _ => candidates
                .iter()
                .copied()
                .find(in_contest)
                .or_else(|| only(candidates.iter().filter(is_named)).copied()),
        }
    }

    /// What a fighter's tag means. The error holds the name at fault, if it was a name.
    pub(super) fn deed(&self, who: Seat, tag: &Tag, source: Source) -> Result<Deed, Option<Unmatched>> {
        Ok(match tag {
            Tag::Act(verb, names) => {
                let takes_names = !matches!(verb, Verb::Retreat | Verb::Guard | Verb::Recover);
                let targets =
                    self.seats_named(Some(who), names).map_err(|name| Some(name).filter(|_| takes_names))?;
                Deed::Act(Action::new(*verb, targets))
            }
            Tag::BuildUp(builds) => Deed::Act(Action { builds: *builds, ..Action::new(Verb::BuildUp, []) }),
            Tag::Rolled(face) => Deed::Roll(Rolled { throw: Throw::bare(*face), against: None, source }),
            Tag::NoRoll => Deed::Decline,
            Tag::Pass => Deed::Pass,
            Tag::Yield => Deed::Yield,
            Tag::Level(level) => Deed::Level(*level),
            Tag::Dodge => Deed::Answer(Answer::Dodge),
            Tag::StandGround => Deed::Answer(Answer::StandGround),
            Tag::TakeBlow(name) if name.is_empty() => Deed::Answer(Answer::TakeBlow(None)),
            Tag::TakeBlow(name) => {
                Deed::Answer(Answer::TakeBlow(Some(self.seat_named(Some(who), name).map_err(Some)?)))
            }
            Tag::Garbled(_) | Tag::Fight(_) | Tag::As(_) | Tag::Moderator(_) => return Err(None),
        })
    }

    /// Whether a fighter's tag is exact: it parses whole, and its names each fit one fighter.
    pub(crate) fn exact_deed(&self, who: Seat, tag: &Tag) -> Option<Deed> {
        self.deed(who, tag, Source::Typed).ok()
    }

    pub(super) fn seat_named(&self, poster: Option<Seat>, name: &str) -> Result<Seat, Unmatched> {
        let typed = Folded::new(name);
        let candidates = match poster {
            Some(poster) if typed.means_self() => Seats::from_slice(&[poster]),
            _ => matches(&typed, self.entrants().map(|(seat, entrant)| (seat, &entrant.names)), Fit::Slip)
                .collect(),
        };
        only(candidates.iter().copied()).ok_or_else(|| Unmatched { typed: name.to_owned(), candidates })
    }

    pub(super) fn seats_named(&self, poster: Option<Seat>, names: &str) -> Result<Seats, Unmatched> {
        let is_name = |name: &str| {
            let typed = Folded::new(name);
            self.play.entrants.iter().any(|entrant| entrant.names.fits(&typed, Fit::Whole))
        };
        let mut seats = Seats::new();
        for name in split_list(names, is_name) {
            let seat = self.seat_named(poster, name)?;
            seats.extend((!seats.contains(&seat)).then_some(seat));
        }
        Ok(seats)
    }

    pub(super) fn unclear_text(&self, bracketed: &Bracketed, name: Option<&Unmatched>) -> String {
        let tag = Guess::excerpt(&bracketed.words);
        let Some(Unmatched { typed, candidates }) = name else {
            return format!(
                "({tag}) begins like a tag but could not be read. It does nothing; post the tag again on its own."
            );
        };
        let everyone: Seats = self.board().seats().collect();
        let (fits, seats) =
            if candidates.is_empty() { ("fits none of", &everyone) } else { ("could be any of", candidates) };
        let names: Vec<&str> = seats.iter().map(|&seat| self.name(seat)).collect();
        let typed = Guess::excerpt(typed);
        format!(
            "In ({tag}), \"{typed}\" {fits} {}. It does nothing; post it again with the whole name.",
            names.join(", ")
        )
    }
}
