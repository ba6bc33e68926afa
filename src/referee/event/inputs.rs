//! The phase in hand: its inputs in order, and what the rules make of them.

use std::sync::Arc;

use crate::place::Place;
use crate::referee::open_turn::OpenTurn;
use crate::referee::play::Play;
use crate::referee::{Guess, GuessKind, Rolled, Ruled, SharedList};
use crate::rules::{
    Action, Card, Cast, Edit, PLAYERS, Phase, PhaseKind, Purpose, Refusal, Rule, RuleSet, Ruling, Seat,
    Seats, Side, Source, Want,
};

/// `phase` is always the rules' judgement of `entries` on `opening`.
#[derive(Debug, Clone)]
pub(in crate::referee) struct Event {
    pub(super) admits: Admits,
    opening: Arc<Phase>,
    /// The fight's rulings as the phase opened.
    earlier: SharedList<Ruled>,
    entries: SharedList<Entry>,
    phase: Arc<Phase>,
    /// The post that declared each action, and the guess that it rests on. The latest for a seat counts.
    origins: SharedList<Origin>,
    /// Those whose latest action does nothing, so that dice for it are no further slips.
    pub(super) void: Vec<(Seat, VoidDice)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Admits {
    Anyone,
    Listed,
}

/// Which dice may yet come for an action that does nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum VoidDice {
    Any,
    /// Their own die has come.
    Amounts,
}

#[derive(Debug, Clone)]
struct Origin {
    actor: Seat,
    post: Place,
    guess: Option<Arc<Guess>>,
}

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub input: Input,
    /// Whose move it is part of, which for an enemy's die is the player's.
    pub actor: Option<Seat>,
    pub place: Place,
    pub guess: Option<Arc<Guess>>,
}

#[derive(Debug, Clone)]
pub(super) enum Input {
    /// With its ruling.
    Open(PhaseKind, Ruling),
    Close,
    Act(Action),
    Pass,
    Skip,
    Roll(Roll),
    /// A roll with no enemy to be for. It counts if the phase is judged again and has one.
    Ignored(Roll),
    /// A roll that does not count, unless a tag goes on to say what it was for.
    Unused(Roll),
    Edit(Edit, Ruling),
    Seat(Side, Option<Arc<Card>>),
    Deal(Seat, Arc<Card>),
    /// A ruling of the referee's own, with the lines that it struck.
    Note(Ruling, Vec<Place>),
}

#[derive(Debug, Clone)]
pub(super) struct Roll {
    pub who: Seat,
    /// Absent if it is declined.
    pub rolled: Option<Rolled>,
    /// What the plain action would rest on, where the roll may be for that.
    pub grounds: Option<Arc<Grounds>>,
}

/// The post that an untagged roll follows, or else its own line, and the enemies that it names.
#[derive(Debug)]
pub(super) struct Grounds {
    pub place: Place,
    pub words: String,
    pub named: Seats,
}

/// Why an input does not fit the phase. It then leaves no trace.
pub(super) enum Misfit {
    Refused(Action, Refusal),
    NoActionLeft,
    WrongDie(Want),
    Unowed,
}

impl Entry {
    pub fn new(input: Input, actor: Option<Seat>, place: &Place) -> Self {
        Self { input, actor, place: place.clone(), guess: None }
    }

    pub fn roll(&self) -> Option<&Roll> {
        match &self.input {
            Input::Roll(roll) | Input::Ignored(roll) | Input::Unused(roll) => Some(roll),
            _ => None,
        }
    }

    /// Whether it is a move that counts.
    pub fn is_move(&self) -> bool {
        self.actor.is_some() && !matches!(self.input, Input::Ignored(_) | Input::Unused(_))
    }
}

/// Whether the roll could be the one that is wanted. An amount may be rolled early, but only with its own die.
pub(super) fn may_meet(want: &Want, rolled: Option<&Rolled>) -> bool {
    want.required || (want.purpose == Purpose::Amount && fits(want, rolled))
}

pub(super) fn fits(want: &Want, rolled: Option<&Rolled>) -> bool {
    rolled.is_some_and(|rolled| rolled.throw.is_of_die(want.dice))
}

impl Event {
    pub(super) fn new(admits: Admits, phase: Phase, earlier: SharedList<Ruled>) -> Self {
        let (phase, (entries, origins, void)) = (Arc::new(phase), Default::default());
        Self { admits, opening: phase.clone(), earlier, entries, phase, origins, void }
    }

    pub(in crate::referee) fn phase(&self) -> &Phase {
        &self.phase
    }

    pub(in crate::referee) fn moves(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn newest_first(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.entries.newest_first()
    }

    /// The entry that opened the phase. Absent before the first.
    pub(super) fn opened_by(&self) -> Option<&Entry> {
        self.newest_first().last().filter(|entry| matches!(entry.input, Input::Open(..)))
    }

    /// The post that declared `actor`'s latest action.
    pub(in crate::referee) fn post_of(&self, actor: Seat) -> Option<&Place> {
        self.origin(actor).map(|origin| &origin.post)
    }

    fn origin(&self, actor: Seat) -> Option<&Origin> {
        self.origins.newest_first().find(|origin| origin.actor == actor)
    }

    /// Keeps a ruling of the referee's own in its place, for when the phase is judged again.
    pub(in crate::referee) fn keep_note(&mut self, ruled: &Ruled) {
        let input = Input::Note(ruled.ruling.clone(), ruled.struck.clone());
        self.entries
            .push(Entry { guess: ruled.guesses.first().cloned(), ..Entry::new(input, None, &ruled.place) });
    }
}

impl Play {
    /// Puts an entry before the rules, and records the rulings that it leads to.
    pub(super) fn enter(&mut self, rules: &RuleSet, mut entry: Entry) -> Result<(), Misfit> {
        let Some(mut event) = self.event.clone() else { return Ok(()) };
        let (before, place) = (event.phase.board().clone(), entry.place.clone());
        let (own, rulings) = self.judge(rules, &mut event, &mut entry)?;
        self.open = OpenTurn::idle(event.phase.board().clone());
        if let Some(ruling) = own {
            let struck = if let Input::Note(_, struck) = &entry.input { struck.clone() } else { Vec::new() };
            let guesses = entry.guess.iter().cloned().collect();
            self.rulings.push(Ruled { guesses, struck, ..self.ruled(ruling, &place, before.clone()) });
        }
        for ruling in rulings {
            let origin =
                ruling.actor.filter(|_| ruling.rule != Rule::Status).and_then(|actor| event.origin(actor));
            let post = origin.map(|origin| origin.post.clone());
            let guesses = origin.and_then(|origin| origin.guess.clone()).into_iter().collect();
            self.rulings.push(Ruled {
                post,
                guesses,
                by_rules: true,
                ..self.ruled(ruling, &place, before.clone())
            });
        }
        event.entries.push(entry);
        self.event = Some(event);
        Ok(())
    }

    /// Gives the ruling that is the entry's own, and those that the rules give.
    fn judge(
        &self,
        rules: &RuleSet,
        event: &mut Event,
        entry: &mut Entry,
    ) -> Result<(Option<Ruling>, Vec<Ruling>), Misfit> {
        let (phase, place) = (Arc::make_mut(&mut event.phase), &entry.place);
        let origin = |actor| Origin { actor, post: place.clone(), guess: entry.guess.clone() };
        Ok(match (&entry.input, entry.actor) {
            (Input::Open(kind, ruling), _) => {
                let rulings = phase.open(rules, kind, place);
                // The guess is owned up to once, by the ruling that opens the phase.
                let called = phase.board().seats().filter(|&seat| phase.has_declared(seat));
                called.for_each(|seat| event.origins.push(Origin { guess: None, ..origin(seat) }));
                (Some(ruling.clone()), rulings)
            }
            (Input::Close, _) => {
                let mut rulings = phase.close(rules, place);
                rulings.extend(phase.has_fallen(PLAYERS).then(|| Ruling::new(Rule::End, "No player stands")));
                (None, rulings)
            }
            (Input::Act(action), Some(actor)) => {
                if phase.has_acted(actor) && !rules.is_free(phase.board(), actor, action.verb) {
                    return Err(Misfit::NoActionLeft);
                }
                let rulings = phase
                    .act(rules, actor, action, place)
                    .map_err(|why| Misfit::Refused(action.clone(), why))?;
                event.origins.push(origin(actor));
                (None, rulings)
            }
            (Input::Pass | Input::Skip, Some(actor)) if phase.has_acted(actor) => {
                return Err(Misfit::NoActionLeft);
            }
            (input @ (Input::Pass | Input::Skip), Some(actor)) => {
                let headline =
                    if matches!(input, Input::Pass) { "{actor} passes" } else { "{actor}'s turn is skipped" };
                phase.sit_out(actor);
                (Some(Ruling::new(Rule::Pass, headline).by(actor)), Vec::new())
            }
            (Input::Roll(roll), Some(actor)) => match self.judge_roll(rules, event, (actor, roll), place)? {
                Some(rulings) => (None, rulings),
                None => {
                    entry.input = Input::Ignored(roll.clone());
                    (None, Vec::new())
                }
            },
            (Input::Edit(edit, ruling), _) => {
                let mut ruling = ruling.clone();
                let rulings = phase.edit(rules, edit, &mut ruling, place);
                (Some(ruling), rulings)
            }
            (Input::Seat(side, card), _) => {
                phase.board_mut().seat(*side, card.clone());
                (None, Vec::new())
            }
            (Input::Deal(seat, card), _) => {
                phase.board_mut().deal(*seat, card.clone());
                (None, Vec::new())
            }
            (Input::Note(ruling, _), _) => (Some(ruling.clone()), Vec::new()),
            (Input::Ignored(_) | Input::Unused(_), _) | (_, None) => (None, Vec::new()),
        })
    }

    /// Absent if the roll could only be for the plain action, and that has nobody to be aimed at.
    fn judge_roll(
        &self,
        rules: &RuleSet,
        event: &mut Event,
        (actor, Roll { who, rolled, grounds }): (Seat, &Roll),
        place: &Place,
    ) -> Result<Option<Vec<Ruling>>, Misfit> {
        let phase = Arc::make_mut(&mut event.phase);
        // A die of the game master's serves whichever enemy the action turns out to be aimed at.
        let is_theirs = |want: &Want| {
            want.who == *who
                || (*who != actor
                    && self.roster[*who].is_game_masters
                    && self.roster[want.who].is_game_masters)
        };
        let want = |phase: &Phase| {
            let wants = phase.wants().filter(|(of, want)| *of == actor && is_theirs(want));
            let open = wants.map(|(_, want)| want).filter(|want| may_meet(want, rolled.as_ref()));
            open.min_by_key(|want| (want.who != *who, !fits(want, rolled.as_ref())))
        };
        let mut rulings = Vec::new();
        if let Some(grounds) =
            grounds.as_ref().filter(|_| want(phase).is_none() && phase.board().is_standing(actor))
        {
            let Some(action) = phase.implied(rules, actor, &grounds.named) else { return Ok(None) };
            if phase.has_declared(actor) {
                return Err(Misfit::Unowed);
            }
            rulings = phase
                .act(rules, actor, &action, place)
                .map_err(|why| Misfit::Refused(action.clone(), why))?;
            let Grounds { place, words, .. } = grounds.as_ref();
            let reading = self.roster.tag_for(&rules.catalogue, &action);
            let guess =
                Guess { place: place.clone(), words: words.clone(), reading, kind: GuessKind::Inferred };
            event.origins.push(Origin { actor, post: place.clone(), guess: Some(Arc::new(guess)) });
        }
        let want = want(phase).ok_or(Misfit::Unowed)?;
        if rolled.is_some() && !fits(&want, rolled.as_ref()) {
            return Err(Misfit::WrongDie(want));
        }
        let (throw, source) =
            (rolled.map(|rolled| rolled.throw), rolled.map_or(Source::Typed, |rolled| rolled.source));
        let cast = Cast::of(&want, throw.map(|throw| throw.face), place, source);
        rulings.extend(phase.cast(
            rules,
            actor,
            &want,
            Cast { stated: throw.and_then(|throw| throw.range), ..cast },
        ));
        Ok(Some(rulings))
    }

    /// Goes back to the phase's opening, and gives its entries, oldest first.
    pub(super) fn rewind_phase(&mut self) -> Vec<Entry> {
        let Some(event) = &mut self.event else { return Vec::new() };
        (event.phase, event.origins) = (event.opening.clone(), SharedList::default());
        self.rulings = event.earlier.clone();
        self.open = OpenTurn::idle(event.phase.board().clone());
        std::mem::take(&mut event.entries).since(0).into_iter().cloned().collect()
    }

    /// Enters again what was accepted once. An action that no longer stands is dropped with its dice, which is no slip.
    pub(super) fn replay(&mut self, rules: &RuleSet, entries: &[Entry]) {
        let mut dropped = Seats::new();
        for (at, entry) in entries.iter().enumerate() {
            let (actor, mut entry) = (entry.actor, entry.clone());
            let theirs = entries[at + 1..].iter().filter(|later| later.actor == actor && later.is_move());
            match &entry.input {
                Input::Ignored(roll) if theirs.clone().next().is_none() => {
                    entry.input = Input::Roll(roll.clone())
                }
                Input::Roll(_) if entry.actor.is_some_and(|actor| dropped.contains(&actor)) => continue,
                Input::Act(_) => dropped.retain(|actor| Some(*actor) != entry.actor),
                _ => {}
            }
            let place = entry.place.clone();
            let is_declaration = matches!(entry.input, Input::Act(_));
            if let (Err(_), Some(actor), true) = (self.enter(rules, entry), actor, is_declaration) {
                dropped.push(actor);
                let struck = theirs.map_while(|later| later.roll().and(Some(later.place.clone()))).collect();
                let ruling = Ruling::new(
                    Rule::Dropped,
                    "{actor}'s action no longer stands, and they may take another",
                );
                let _ = self.enter(rules, Entry::new(Input::Note(ruling.by(actor), struck), None, &place));
            }
        }
    }
}
