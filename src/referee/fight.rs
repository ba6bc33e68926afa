//! One fight: its state, and what others may ask of it.

use std::sync::Arc;

use super::entered::Entered;
use super::found::Latecomer;
use super::history::History;
use super::play::Play;
use super::rolls::Unweighed;
use super::{Caveat, Doubt, Entrant, Finding, Outcome, Post, Ruled, SharedList, Slip, Step, Table};
use crate::chat::Moment;

use crate::limits;
use crate::people::Person;
use crate::place::Place;
use crate::rules::{
    Action, Board, Offer, Phase, PhaseKind, Purpose, Rule, RuleSet, Seat, Stage, TurnOrder, Verb, Want, Wants,
};

/// Counts a log's fights from 1, in the order they opened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FightId(pub u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Opening {
    Tag,
    /// Found from rolls and an action, with more free to join.
    Found,
    /// Found, with the roster fixed by the user.
    Roster,
}

/// What the referee is waiting for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Awaited {
    /// Who may post an action now.
    pub action: Option<Seat>,
    pub rolls: Wants,
    pub answers: Vec<Offer>,
}

#[derive(Debug, Clone)]
pub(crate) struct Fight {
    pub id: FightId,
    pub opening: Opening,
    /// The line of its opening tag, or of its first initiative roll.
    pub opened_at: Place,
    pub table: Arc<Table>,
    /// Everything that its fighters and moderators said in it.
    pub lines: SharedList<Arc<Post>>,
    /// In the order they were made, which is not always that of their lines.
    pub findings: SharedList<Finding>,
    /// Empty for a reliable fight.
    pub doubts: Vec<Doubt>,
    /// The line up to which a moderator has accepted it, doubts and all.
    pub accepted: Option<Place>,
    /// In the order of their lines. They are added when it closes.
    pub caveats: Vec<(Place, Caveat)>,
    /// How much text there is in `lines`.
    pub(super) bytes: usize,
    pub(super) play: Play,
    pub(super) history: History,
    pub(super) entered: Entered,
    /// Whether it was ended by the log, and not by anyone at the table.
    pub(super) is_broken_off: bool,
    /// The poster of the opening tag, who moderates if nobody is named to.
    pub(super) opener: Option<Arc<Person>>,
    /// When its latest tag or roll came.
    pub(super) last_move: Moment,
    /// The time of the post being heard.
    pub(super) clock: Moment,
    pub(super) paused: bool,
    /// Each fighter's prose since their last turn ended.
    pub(super) posted: Vec<SharedList<Arc<Post>>>,
    /// The actions in the post being heard, which may go on in a continuation line.
    pub(super) post_actions: Vec<Step>,
    pub(super) unweighed: Vec<Unweighed>,
    pub(super) guessed: bool,
    /// A found fight as it stood before its first action, and those who have joined since, for replaying it.
    pub(super) beginning: Option<Arc<Fight>>,
    pub(super) latecomers: Vec<Latecomer>,
}

impl Fight {
    pub(crate) fn rules(&self) -> &RuleSet {
        &self.table.rules
    }

    /// Hit points, sides and conditions as they stand.
    pub(crate) fn board(&self) -> &Board {
        self.play.open.now()
    }

    pub(crate) fn entrants(&self) -> impl Iterator<Item = (Seat, &Entrant)> + Clone {
        self.play.roster.iter()
    }

    pub(crate) fn entrant(&self, seat: Seat) -> &Entrant {
        &self.play.roster[seat]
    }

    pub(crate) fn name(&self, seat: Seat) -> &str {
        self.play.roster.name(seat)
    }

    pub(super) fn most_fighters(&self) -> usize {
        if self.is_event() { limits::EVENT_FIGHTERS } else { limits::FIGHTERS }
    }

    pub(super) fn is_opened_by(&self, person: &Person) -> bool {
        self.opener.as_ref().is_some_and(|opener| opener.id == person.id)
    }

    pub(crate) fn seat_of(&self, person: &Person) -> Option<Seat> {
        self.play.roster.seat_of(person)
    }

    pub(crate) fn seat_of_author(&self, post: &Post) -> Option<Seat> {
        self.seat_of(post.person()?)
    }

    /// Whether its author is a fighter who no longer stands.
    pub(crate) fn is_by_the_fallen(&self, post: &Post) -> bool {
        self.seat_of_author(post).is_some_and(|seat| !self.board().is_standing(seat))
    }

    /// The turn order, the fallen included. During initiative it is the order so far.
    pub(crate) fn order(&self) -> Vec<Seat> {
        self.play.order.seats(self.board())
    }

    /// Absent while the fight runs.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.play.ending.map(|ending| ending.outcome)
    }

    pub(crate) fn winners(&self) -> impl Iterator<Item = Seat> {
        self.board().seats().filter(|&seat| self.outcome() == Some(Outcome::Won(self.board()[seat].side)))
    }

    pub(crate) fn winner_names(&self) -> Vec<&str> {
        self.winners().map(|seat| self.name(seat)).collect()
    }

    /// The rulings that stand, oldest first.
    pub(crate) fn rulings(&self) -> &SharedList<Ruled> {
        &self.play.rulings
    }

    pub(crate) fn findings_by_line(&self) -> Vec<&Finding> {
        let mut findings = self.findings.since(0);
        findings.sort_by_key(|finding| &finding.place);
        findings
    }

    pub(crate) fn is_reliable(&self) -> bool {
        self.doubts.is_empty()
    }

    /// Whether a move that is entered after its last line would find it running.
    pub(crate) fn can_go_on(&self) -> bool {
        self.outcome().is_none() || self.is_broken_off
    }

    /// Whether anyone has acted or yielded, and it has not been undone.
    pub(crate) fn has_begun(&self) -> bool {
        let is_ruled = |ruled: &Ruled| matches!(ruled.ruling.rule, Rule::Pass | Rule::Yield);
        self.play.last_to_act.is_some() || self.rulings().newest_first().any(is_ruled)
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether any of it rests on the natural reading.
    pub(crate) fn is_guessed(&self) -> bool {
        self.guessed
    }

    /// Counts every fighter's turn from 1, and is 0 during initiative. In an event it counts the phases.
    pub(crate) fn turn_number(&self) -> u32 {
        self.play.number
    }

    pub(crate) fn quiet_seconds(&self, now: Moment) -> u64 {
        if self.paused { 0 } else { now.seconds_since(self.last_move) }
    }

    /// The fighter whose turn is in hand.
    pub(crate) fn actor(&self) -> Seat {
        self.play.open.actor()
    }

    /// Theirs, if they have declared one.
    pub(crate) fn action(&self) -> Option<&Action> {
        self.play.open.turn().action.as_ref()
    }

    pub(crate) fn stage(&self) -> Stage {
        self.play.open.turn().stage
    }

    /// Whether a die has been rolled or declined for the action in hand.
    pub(crate) fn has_dice(&self) -> bool {
        self.play.open.has_dice()
    }

    pub(crate) fn awaited(&self) -> Awaited {
        let play = &self.play;
        if play.ending.is_some() {
            return Awaited::default();
        }
        if let Some(phase) = self.phase() {
            return Awaited { rolls: phase.wants().map(|(_, want)| want).collect(), ..Awaited::default() };
        }
        if play.order.rolls().is_some() {
            let rolls = play.owing_initiative().into_iter().map(|seat| self.initiative_want(seat)).collect();
            return Awaited { rolls, ..Awaited::default() };
        }
        let standing = |seat| play.open.now().is_standing(seat);
        let mut rolls = play.open.turn().wants.clone();
        rolls.extend(play.next_check(self.rules()));
        Awaited {
            action: (play.open.turn().stage != Stage::Open).then(|| play.up()),
            rolls,
            answers: play.open.turn().offers.iter().copied().filter(|offer| standing(offer.who)).collect(),
        }
    }

    /// The board on which whoever is up would act, once open options have lapsed.
    pub(crate) fn board_ahead(&self) -> Arc<Board> {
        self.play.open.board_ahead(self.rules())
    }

    /// What the fighter who is up may do.
    pub(crate) fn choices(&self) -> Vec<Verb> {
        self.awaited().action.map(|seat| self.rules().choices(&self.board_ahead(), seat)).unwrap_or_default()
    }

    /// The word that a tag uses for `verb`.
    pub(crate) fn word(&self, verb: Verb) -> &str {
        &self.rules().catalogue[verb].word
    }

    /// The tag that states `action`.
    pub(crate) fn tag_for(&self, action: &Action) -> String {
        self.play.roster.tag_for(&self.rules().catalogue, action)
    }

    /// What a roll is for: the action's own tag, or else its kind.
    pub(crate) fn purpose_of(&self, want: &Want) -> String {
        let in_phase = |phase: &Phase| match phase.kind()? {
            PhaseKind::Call(call) => Some(self.tag_for(&Action::new(call.verb, []))),
            PhaseKind::Round => {
                let (actor, _) = phase.wants().find(|(_, other)| other == want)?;
                Some(self.tag_for(phase.open_action(actor)?))
            }
        };
        let in_turn = || self.play.open.turn().action.as_ref().map(|action| self.tag_for(action));
        match self.phase().map_or_else(in_turn, in_phase).filter(|_| want.purpose == Purpose::Action) {
            Some(tag) => tag,
            None if want.purpose == Purpose::Initiative && !self.initiative_of(want.who).is_empty() => {
                "initiative, to break a tie".to_owned()
            }
            None if want.purpose == Purpose::Amount => format!("the amount, on a {}", want.dice),
            None => self.rules().catalogue.purpose_name(want.purpose).to_owned(),
        }
    }

    /// `seat`'s prose since their last turn ended, newest first.
    pub(crate) fn posts_by(&self, seat: Seat) -> impl Iterator<Item = &Arc<Post>> + Clone {
        self.posted.get(seat.index()).into_iter().flat_map(SharedList::newest_first)
    }

    pub(super) fn report(&mut self, slip: Slip, about: Option<Seat>, place: &Place) {
        let name = about.map_or("", |seat| self.name(seat)).into();
        self.findings.push(Finding { place: place.clone(), about, name, slip });
    }

    /// Initiative is the rule set's die, whatever the fighter's own.
    pub(super) fn initiative_want(&self, seat: Seat) -> Want {
        Want { dice: self.rules().die, ..Want::alone(self.board(), seat, Purpose::Initiative) }
    }

    pub(super) fn turn_order(&self) -> TurnOrder {
        self.rules().turn_order.unwrap_or(if self.opening == Opening::Tag {
            TurnOrder::Strict
        } else {
            TurnOrder::Follow
        })
    }
}
