//! The action that a post declares in words, or that its dice imply.

use std::sync::Arc;

use super::hearing::Hearing;
use super::reading::{Reading, Snag, Trouble};
use crate::natural::cost::{self, Cost};
use crate::natural::line::Line;
use crate::natural::text::{ActionCue, Loudness};
use crate::referee::{Deed, Fight, Guess};
use crate::rules::{Action, Answer, Board, Purpose, Rule, Seat, Stage, System, Verb};

impl Hearing<'_, '_> {
    pub fn actions(self, reading: Reading, out: &mut Vec<Reading>) {
        let Some((fight, who)) = reading.running().zip(reading.seat_of(self.line)) else {
            return out.push(reading);
        };
        if reading.taken.action.is_some() {
            return out.push(reading);
        }
        if let Some(action) = self.tagged_action(fight, who) {
            return self.tagged(&reading, fight, who, action, out);
        }
        let is_declared = fight.in_hand().0 == who && fight.in_hand().2 == Stage::Open;
        let may_act = |cue: &&ActionCue| {
            // The plain attack waits for its dice unless it is named, and a roll's reason replaces nothing.
            !(cue.verb.is_plain_attack() && cue.loudness < Loudness::Plain
                || is_declared && self.line.post.roll.is_some())
        };
        for cue in self.line.cues.iter().filter(may_act) {
            let is_unlike_them = cue.loudness == Loudness::Hint && self.bout.names_its_actions();
            let price = cost::heeding(cue.loudness) + if is_unlike_them { cost::OWNED_UP } else { 0 };
            for mut ready in self.with_turn(&reading, who, price) {
                ready.cost += price;
                self.cued(&ready, who, cue, out);
            }
        }
        self.queued(&reading, fight, who, out);
        let mut reading = reading.clone();
        self.neglect(&mut reading, who);
        out.push(reading);
    }

    /// A stated action that is posted while others still owe dice waits for them.
    fn queued(self, reading: &Reading, fight: &Fight, who: Seat, out: &mut Vec<Reading>) {
        let owing = fight.awaited().rolls;
        if fight.in_hand().2 != Stage::Open
            || fight.in_hand().0 == who
            || owing.iter().any(|want| want.who == who)
        {
            return;
        }
        for cue in self.line.cues.iter().filter(|cue| cue.loudness >= Loudness::Plain) {
            self.cued(&reading.clone().paying(cost::REPLACED + cost::heeding(cue.loudness)), who, cue, out);
        }
    }

    /// Declares what a cue suggests, in a reading where `who` is up.
    fn cued(self, ready: &Reading, who: Seat, cue: &ActionCue, out: &mut Vec<Reading>) {
        let Some(fight) = ready.fight() else { return };
        let board = fight.board_ahead();
        for (verb, cost) in meanings(&board, who, cue) {
            let others =
                self.line.cues.iter().filter(|other| other.verb != cue.verb && !goes_with(verb, other.verb));
            let loudest = others.map(|other| other.loudness).max();
            let drowned = loudest.map_or(0, |loudest| {
                cost::neglecting(loudest, true) / if cue.loudness >= loudest { 3 } else { 1 }
            });
            let unplanned =
                if board.is_charging(who) { self.against_the_charge(ready, who, verb) } else { 0 };
            for (action, aim) in self.aims(ready, who, verb, self.line) {
                if self.affords(ready, cost + drowned + unplanned + aim) {
                    let mut way = ready.clone().paying(cost + drowned + unplanned + aim);
                    let word = (cue.loudness == Loudness::Stated || self.line.post.text.len() > 60)
                        .then_some(cue.at);
                    let guess = self.line.guess(word, fight.tag_for(&action));
                    self.declare(&mut way, who, action, self.line, Some(guess));
                    out.push(way);
                }
            }
        }
    }

    /// Declares an action that no word of `post` suggests, in a reading where `who` is up.
    pub fn declare_unspoken(
        self,
        ready: &Reading,
        who: Seat,
        verb: Verb,
        post: &Line<'_>,
        cost: Cost,
        out: &mut Vec<Reading>,
    ) {
        let Some(fight) = ready.fight() else { return };
        let is_release =
            fight.board().is_charging(who) && !matches!(verb, Verb::Charge | Verb::Heal | Verb::Shield);
        let own = if is_release {
            let planned = self.plan(ready, who, verb).map_or(Cost::MAX, cost::heeding);
            cost::release(verb).min(planned / 2) + self.against_the_charge(ready, who, verb)
        } else {
            cost::unspoken(fight.rules().system, verb)
        };
        if !self.affords(ready, cost + own) {
            return;
        }
        for (action, aim) in self.aims(ready, who, verb, post) {
            // A punch is a poor Ranged Attack, and an arrow a poor Melee.
            let other = [Verb::Melee, Verb::Ranged, Verb::Attack]
                .into_iter()
                .any(|plain| plain != action.verb && post.cue(plain).is_some());
            let unlike = if other && post.cue(action.verb).is_none() && !is_release { 7 } else { 0 };
            if self.affords(ready, cost + own + aim + unlike) {
                let mut way = ready.clone().paying(cost + own + aim + unlike);
                if !verb.is_plain_attack() && !is_release {
                    way.troubles.push(Trouble { line: post.at, seat: who, kind: Snag::Unspoken });
                }
                let guess = post.guess(None, fight.tag_for(&action));
                self.declare(&mut way, who, action, post, Some(guess));
                out.push(way);
            }
        }
    }

    /// How loudly the charging post announced this release.
    fn plan(self, reading: &Reading, who: Seat, verb: Verb) -> Option<Loudness> {
        let at = reading.habits(who).acted_at as usize;
        let own = self.bout.lines(at..at + 3).filter(|line| line.member == self.bout.line(at).member);
        let is_it = |cue: &&ActionCue| cue.verb == verb || (verb, cue.verb) == (Verb::SelfHeal, Verb::Heal);
        own.flat_map(|line| &line.cues)
            .filter(|_| verb != Verb::Attack)
            .filter(is_it)
            .map(|cue| cue.loudness)
            .max()
    }

    fn against_the_charge(self, reading: &Reading, who: Seat, verb: Verb) -> Cost {
        let announced = [Verb::Aoe, Verb::SelfHeal, Verb::Drag]
            .into_iter()
            .filter_map(|verb| self.plan(reading, who, verb))
            .max();
        match announced {
            Some(loudest) if self.plan(reading, who, verb) < Some(loudest) => {
                cost::neglecting(loudest, true) / 2
            }
            _ => 0,
        }
    }

    pub fn declare(
        self,
        reading: &mut Reading,
        who: Seat,
        action: Action,
        post: &Line<'_>,
        guess: Option<Arc<Guess>>,
    ) {
        reading.taken.action = Some(action.verb);
        if self.apply(reading, who, Deed::Act(action), guess) {
            reading.note_habit(who, |habits| {
                (habits.has_had_turn, habits.was_skipped, habits.acted_at) = (true, false, post.at as u32);
            });
            reading.memory.turn_from = post.at + 1;
            reading.memory.actions += 1;
        }
    }

    /// Pays for the line's cues having come to nothing.
    pub fn neglect(self, reading: &mut Reading, who: Seat) {
        let Some(fight) = reading.fight() else { return };
        let (actor, action, stage) = fight.in_hand();
        let is_excused =
            fight.rulings().last().is_some_and(|ruled| {
                ruled.ruling.rule == Rule::LockdownCheck && ruled.ruling.actor == Some(who)
            }) && stage == Stage::Ruled;
        let is_news = |cue: &&ActionCue| {
            let echoes = action.is_some_and(|action| {
                (cue.verb == action.verb
                    || cue.verb.is_plain_attack() && action.verb.is_plain_attack()
                    || actor == who && goes_with(action.verb, cue.verb))
                    && (!fight.is_up(who) || stage == Stage::Offered)
            });
            let is_free_melee = cue.verb == Verb::Melee
                && fight.awaited().answers.iter().any(|offer| offer.answer == Answer::FreeMelee);
            !(echoes || is_free_melee || (cue.verb.is_plain_attack() && cue.loudness == Loudness::Hint))
        };
        let Some(loudest) =
            self.line.cues.iter().filter(is_news).map(|cue| cue.loudness).max().filter(|_| !is_excused)
        else {
            return;
        };
        let is_up = fight.is_up(who);
        let is_taken_back = self.bout.is_regretted(self.line.at);
        let is_early = fight.awaited_purpose() == Some(Purpose::Initiative);
        reading.cost += cost::neglecting(loudest, is_up) / if is_taken_back || is_early { 2 } else { 1 };
        if loudest == Loudness::Stated && is_up && !is_taken_back {
            reading.troubles.push(Trouble { line: self.line.at, seat: who, kind: Snag::Unread });
        }
    }
}

/// Whether a post that declares `verb` may well speak of `other` too.
fn goes_with(verb: Verb, other: Verb) -> bool {
    match verb {
        Verb::BuildUp | Verb::Charge if other.is_plain_attack() => true,
        Verb::BuildUp => true,
        Verb::Charge => matches!(other, Verb::Aoe | Verb::SelfHeal | Verb::Heal | Verb::Drag),
        Verb::SelfHeal | Verb::HostileHeal if other == Verb::Heal => true,
        Verb::Aoe | Verb::SelfHeal | Verb::Drag | Verb::HostileHeal if other == Verb::Charge => true,
        _ => other == Verb::Attack || verb.is_plain_attack() && other.is_plain_attack(),
    }
}

/// The verbs that a cue could stand for now, each with what that costs.
fn meanings(board: &Board, who: Seat, cue: &ActionCue) -> Vec<(Verb, Cost)> {
    let is_charging = board.is_charging(who);
    let is_hint = Cost::from(cue.loudness <= Loudness::Hint);
    match (board.rules.system, cue.verb) {
        (System::DiceCombat, verb) => vec![(verb, 0)],
        (_, Verb::Heal) if is_charging => {
            vec![(Verb::SelfHeal, 0), (Verb::Heal, 10), (Verb::HostileHeal, 25)]
        }
        (_, Verb::Heal) => vec![(Verb::Heal, 0), (Verb::Charge, 12), (Verb::HostileHeal, 20 + 20 * is_hint)],
        (_, Verb::Aoe | Verb::SelfHeal | Verb::Drag) if !is_charging => vec![(Verb::Charge, 8 * is_hint)],
        (_, Verb::Charge) if is_charging => vec![(Verb::Charge, 25)],
        (_, Verb::Attack) if is_charging => vec![(Verb::Attack, 15), (Verb::Aoe, 10)],
        (_, verb) => vec![(verb, 0)],
    }
}
