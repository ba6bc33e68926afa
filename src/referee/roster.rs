//! Who is in a fight, and which of them a name means.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::entrant::Entrant;
use crate::notation::split_list;
use crate::people::{Fit, Folded, Person, matches};
use crate::rules::{Action, Catalogue, Seat, Seats, Verb, only};

/// One entrant for each seat of the board, in the same order. Only an undo takes anyone out.
#[derive(Debug, Clone)]
pub(super) struct Roster(Arc<Vec<Entrant>>);

/// A name that fits nobody, or several.
pub(super) struct Unmatched {
    pub typed: String,
    pub candidates: Seats,
}

impl Index<Seat> for Roster {
    type Output = Entrant;

    fn index(&self, seat: Seat) -> &Entrant {
        &self.0[seat.index()]
    }
}

impl IndexMut<Seat> for Roster {
    fn index_mut(&mut self, seat: Seat) -> &mut Entrant {
        &mut Arc::make_mut(&mut self.0)[seat.index()]
    }
}

impl Roster {
    pub fn new(entrants: Vec<Entrant>) -> Self {
        Self(Arc::new(entrants))
    }

    pub fn add(&mut self, entrant: Entrant) {
        Arc::make_mut(&mut self.0).push(entrant);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Seat, &Entrant)> + Clone {
        (0..=u8::MAX).map(Seat).zip(self.0.iter())
    }

    pub fn seat_of(&self, person: &Person) -> Option<Seat> {
        self.0.iter().position(|entrant| entrant.is(person)).map(|at| Seat(at as u8))
    }

    pub fn name(&self, seat: Seat) -> &str {
        self.0.get(seat.index()).map_or("a fighter who was struck out", |entrant| &entrant.name)
    }

    /// The tag that states `action`.
    pub fn tag_for(&self, catalogue: &Catalogue, action: &Action) -> String {
        let word = |verb: Verb| catalogue[verb].word.as_str();
        let mut tag = String::with_capacity(48) + "(" + word(action.verb);
        tag.extend(action.prepares.into_iter().flat_map(|verb| [" ", word(verb)]));
        for (at, &seat) in action.targets.iter().enumerate() {
            tag.extend([if at == 0 { " " } else { ", " }, self.name(seat)]);
        }
        tag + ")"
    }

    pub fn seat_named(&self, poster: Option<Seat>, name: &str) -> Result<Seat, Unmatched> {
        let typed = Folded::new(name);
        let candidates = match poster {
            Some(poster) if typed.means_self() => Seats::from_slice(&[poster]),
            _ => matches(&typed, self.iter().map(|(seat, entrant)| (seat, &entrant.names)), Fit::Slip)
                .collect(),
        };
        only(candidates.iter().copied()).ok_or_else(|| Unmatched { typed: name.to_owned(), candidates })
    }

    pub fn seats_named(&self, poster: Option<Seat>, names: &str) -> Result<Seats, Unmatched> {
        let is_name = |name: &str| {
            let typed = Folded::new(name);
            self.0.iter().any(|entrant| entrant.names.fits(&typed, Fit::Whole))
        };
        let mut seats = Seats::new();
        for name in split_list(names, is_name) {
            let seat = self.seat_named(poster, name)?;
            seats.extend((!seats.contains(&seat)).then_some(seat));
        }
        Ok(seats)
    }
}
