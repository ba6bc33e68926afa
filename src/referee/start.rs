//! How a fight starts: its seats, and settling the turn order.

use std::sync::Arc;

use super::open_turn::OpenTurn;
use super::order::{DECLINED, Order};
use super::play::{Note, Play};
use super::roster::Roster;
use super::{Entrant, Fight, FightId, Guess, Opening, Rolled, SharedList, Slip, Step, Table};
use crate::chat::Moment;
use crate::place::Place;
use crate::rules::{Die, Initiative, Purpose, Rule, Ruling, Seat, Side, Source, TurnOrder};

impl Fight {
    /// A fight in which everyone owes initiative. Its first ruling is at `place`.
    pub(super) fn new(
        (id, opening): (FightId, Opening),
        table: &Arc<Table>,
        roster: Vec<(Entrant, Side)>,
        (place, at): (&Place, Moment),
        guess: Option<Arc<Guess>>,
    ) -> Self {
        let mut fight =
            Self { guessed: guess.is_some(), ..Self::before_play((id, opening), table, roster, (place, at)) };
        let headline =
            if opening == Opening::Tag { "A fight opens: {sides}" } else { "A fight is found: {sides}" };
        fight.play.note(Ruling::new(Rule::Open, headline), place, Note::resting_on(guess.as_ref()));
        if table.rules.initiative != Initiative::Roll {
            fight.settle_order(place);
        }
        fight
    }

    /// One with no rulings.
    pub(super) fn before_play(
        (id, opening): (FightId, Opening),
        table: &Arc<Table>,
        roster: Vec<(Entrant, Side)>,
        (place, at): (&Place, Moment),
    ) -> Self {
        let mut board = table.rules.empty_board();
        for (entrant, side) in &roster {
            board.seat(*side, entrant.card.clone());
        }
        Self {
            id,
            opening,
            opened_at: place.clone(),
            table: table.clone(),
            lines: SharedList::default(),
            bytes: 0,
            findings: SharedList::default(),
            doubts: Vec::new(),
            accepted: None,
            caveats: Vec::new(),
            posted: vec![SharedList::default(); roster.len()],
            play: Play::new(
                Roster::new(roster.into_iter().map(|(entrant, _)| entrant).collect()),
                OpenTurn::idle(Arc::new(board)),
            ),
            history: Default::default(),
            entered: Default::default(),
            is_broken_off: false,
            opener: None,
            last_move: at,
            clock: at,
            paused: false,
            post_actions: Vec::new(),
            unweighed: Vec::new(),
            guessed: false,
            beginning: None,
            latecomers: Vec::new(),
        }
    }

    pub(super) fn roll_initiative(&mut self, step: &Step, rolled: Option<&Rolled>) {
        if !self.play.owing_initiative().contains(&step.who) {
            let Some(rolled) = rolled else { return };
            return self.report(
                Slip::InitiativeAgain { face: rolled.throw.face },
                Some(step.who),
                &step.place,
            );
        }
        let is_own_die = |rolled: &Rolled| {
            rolled.throw.range.is_some() && rolled.throw.is_of_die(self.board()[step.who].die)
        };
        if rolled
            .filter(|rolled| !is_own_die(rolled))
            .is_some_and(|rolled| !self.is_sound(step, rolled, &[self.initiative_want(step.who)]))
        {
            return;
        }
        self.record_initiative(step, rolled);
        self.settle_order_if_rolled(&step.place);
    }

    pub(super) fn record_initiative(&mut self, step: &Step, rolled: Option<&Rolled>) {
        if let Some(stated) =
            rolled.and_then(|rolled| rolled.throw.bonus).filter(|_| self.rules().has_levels())
            && self.level_bonus(step.who, Some(stated), true) != stated
        {
            self.report_bonus(step.who, stated, &step.place);
        }
        self.play.guesses.extend(step.guess.clone());
        self.guessed |= step.guess.is_some();
        let source = rolled.map_or(Source::Typed, |rolled| rolled.source);
        let die = Die::plain(
            step.who,
            (Purpose::Initiative, rolled.and_then(|rolled| rolled.throw.range).unwrap_or(self.rules().die)),
            rolled.map(|rolled| rolled.throw.face),
            step.place.clone(),
            source,
        );
        self.play.order.record([die]);
    }

    /// Declining is how initiative puts someone last.
    pub(super) fn put_last_in_initiative(&mut self, seat: Seat, place: &Place) {
        if self.play.order.rolls().is_some_and(|rolls| !rolls.has_rolled(seat)) {
            self.record_initiative(&Step::rolling(seat, None, place), None);
        }
    }

    pub(super) fn settle_order_if_rolled(&mut self, place: &Place) {
        if self.play.order.rolls().is_some() && self.play.owing_initiative().is_empty() {
            self.settle_order(place);
        }
    }

    /// Deals with an action posted before the order is settled, and says whether it can go ahead.
    pub(super) fn cut_initiative_short(&mut self, step: &Step) -> bool {
        let owing = self.play.owing_initiative();
        let has_rolled = |&seat: &Seat| self.play.order.rolls().is_some_and(|rolls| rolls.has_rolled(seat));
        let only_ties = owing.iter().all(has_rolled);
        let stands = only_ties || self.turn_order() == TurnOrder::Follow;
        if !only_ties {
            self.report(Slip::BeforeInitiative { stands }, Some(step.who), &step.place);
        }
        if stands {
            self.report_missing_initiative(&owing, &step.place);
            self.settle_order(&step.place);
        }
        if stands && !only_ties {
            // It has had its finding, so whoever is ahead of the poster loses the turn without another.
            self.take_turn(step);
        }
        only_ties
    }

    pub(super) fn report_missing_initiative(&mut self, owing: &[Seat], place: &Place) {
        for &seat in owing {
            let was_tied = self.play.order.rolls().is_some_and(|rolls| rolls.has_rolled(seat));
            self.report(Slip::MissingInitiative { was_tied }, Some(seat), place);
        }
    }

    pub(super) fn settle_order(&mut self, place: &Place) {
        let order = self.order();
        let Order::Rolling(rolls) = self.play.order.clone() else { return };
        for &seat in &order {
            self.play.roster[seat].initiative = rolls.faces(seat).collect();
        }
        let first = order.iter().copied().find(|&seat| self.board().is_standing(seat));
        let mut dice = rolls.dice.clone();
        dice.sort_by_key(|die| order.iter().position(|&seat| seat == die.who));
        self.play.order = Order::Settled(Arc::new(order));
        self.play.begin(&self.table.rules, first.unwrap_or(Seat(0)));
        let guesses = std::mem::take(&mut self.play.guesses);
        if self.rules().initiative == Initiative::FirstToAct {
            self.play.unplaced = self.board().seats().collect();
            return;
        }
        let headline = if dice.is_empty() { "The order is {order}" } else { "Initiative" };
        let ruling = Ruling { dice, ..Ruling::new(Rule::Initiative, headline) };
        self.play.note(ruling, place, Note { guesses, says_next: true, ..Note::default() });
    }

    /// Seats a latecomer at the place that their initiative gives them, or with none at the end.
    pub(super) fn seat_latecomer(&mut self, entrant: Entrant, side: Option<Side>, place: &Place) -> Seat {
        let listed_with = self
            .entrants()
            .find(|(_, other)| other.listed_side.is_some() && other.listed_side == entrant.listed_side);
        let unused =
            self.board().seats().map(|seat| self.board()[seat].side.0).max().unwrap_or(0).saturating_add(1);
        let side = side.or(listed_with.map(|(seat, _)| self.board()[seat].side)).unwrap_or(Side(unused));
        let is_slower = |&seat: &Seat| {
            let theirs = self
                .entrant(seat)
                .initiative
                .iter()
                .chain([&DECLINED].into_iter().filter(|_| self.entrant(seat).initiative.is_empty()));
            theirs
                .zip(&entrant.initiative)
                .find(|(theirs, own)| theirs != own)
                .is_some_and(|(theirs, own)| theirs < own)
        };
        let at = self.play.order.settled().iter().position(is_slower);
        let goes_first = at == Some(0) && self.play.number == 1 && self.play.open.inputs().is_empty();
        let (seat, card) = (Seat(self.play.roster.len() as u8), entrant.card.clone());
        self.play.roster.add(Entrant { joined: Some(place.clone()), ..entrant });
        self.play.order.put(seat, |others| at.unwrap_or(others.len()));
        self.posted.resize(self.play.roster.len(), SharedList::default());
        self.revise(place, |draft| _ = Arc::make_mut(draft.start).seat(side, card));
        if goes_first {
            self.play.open = OpenTurn::begin(&self.table.rules, self.play.open.now().clone(), seat);
        }
        seat
    }
}
