//! The action that a post declares in words, or that its dice imply.

use std::sync::Arc;

use super::hearing::Hearing;
use super::reading::{Reading, Snag, Trouble};
use crate::natural::cost::{self, Cost};
use crate::natural::line::Line;
use crate::natural::text::{ActionCue, Loudness, Sign};
use crate::referee::{Fight, Guess, Move, Opening};
use crate::rules::{
    Action, Aim, Answer, Board, Catalogue, Intent, Purpose, Refusal, Role, Rule, Seat, Stage, Timing, Verb,
    only,
};

impl Hearing<'_, '_> {
    pub fn actions(self, reading: Reading, out: &mut Vec<Reading>) {
        let Some((fight, who)) = reading.running().zip(reading.seat_of(self.line)) else {
            return out.push(reading);
        };
        // A post that follows its dice has been taken already.
        if reading.taken.action.is_some()
            || reading.habits(who).acted_at as usize == self.line.at && reading.habits(who).rolls_first
        {
            return out.push(reading);
        }
        if let Some(action) = self.tagged_action(fight, who) {
            return self.tagged(&reading, fight, who, action, out);
        }
        if self.line.cues.is_empty() {
            return out.push(reading);
        }
        let refused = self.refused(&reading, fight, who);
        let mut reading = reading.clone().paying(if refused.is_some() { cost::REFUSAL_IGNORED } else { 0 });
        if refused.is_some() && self.line.is_story() {
            reading.troubles.push(Trouble { line: self.line.at, seat: who, kind: Snag::Forbidden });
        }
        out.extend(refused);
        let is_declared = fight.actor() == who && fight.stage() == Stage::Open;
        let may_act = |cue: &&ActionCue| {
            // The plain attack waits for its dice unless it is named, and a roll's reason replaces nothing.
            !(self.bout.entry(cue.verb).is_plain() && cue.loudness < Loudness::Plain
                || is_declared && self.line.post.roll.is_some())
        };
        for cue in self.line.cues.iter().filter(may_act) {
            let is_unlike_them = cue.loudness == Loudness::Hint && self.bout.names_its_actions();
            let price =
                cost::heeding(cue.loudness) + if is_unlike_them { cost::UNNAMED_AMONG_NAMED } else { 0 };
            for mut ready in self.with_turn(&reading, who, price) {
                ready.cost += price;
                self.cued(&ready, who, cue, out);
            }
        }
        self.queued(&reading, fight, who, out);

        self.neglect(&mut reading, who);
        out.push(reading);
    }

    /// An action that is stated in so many words, and that the rules forbid, is refused as its tag would be.
    fn refused(self, reading: &Reading, fight: &Fight, who: Seat) -> Option<Reading> {
        let stated = self
            .line
            .cues
            .iter()
            .filter(|cue| cue.loudness == Loudness::Stated && self.line.post.roll.is_none());
        // The general word for an attack often follows the name of its kind.
        let is_general = |cue: &&ActionCue| self.bout.entry(cue.verb).role == Role::Alias;
        let cue = only(stated.clone()).or_else(|| only(stated.filter(|cue| !is_general(cue))));
        let cue = cue.filter(|_| fight.is_up(who) && fight.stage() != Stage::Offered)?;
        let (board, is_one) = (fight.board_ahead(), self.bout.entry(cue.verb).aim == Aim::One);
        let action = Action::new(cue.verb, only(board.opponents(who)).filter(|_| is_one));
        let is_illegal = matches!(fight.rules().declare(&board, who, &action), Err(Refusal::Illegal(_)));
        let at_any_cost = Self { limit: Cost::MAX, ..self };
        (is_illegal && at_any_cost.aims(reading, who, cue.verb, self.line).is_empty()).then(|| {
            let mut way = reading.clone();
            let guess = self.line.guess(Some(cue.at), fight.tag_for(&action));
            self.declare(&mut way, who, action, self.line, Some(guess));
            way
        })
    }

    /// A stated action that is posted while others still owe dice waits for them.
    fn queued(self, reading: &Reading, fight: &Fight, who: Seat, out: &mut Vec<Reading>) {
        let owing = fight.awaited().rolls;
        if fight.stage() != Stage::Open || fight.actor() == who || owing.iter().any(|want| want.who == who) {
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
        for (verb, cost) in meanings(&self.bout.rules().catalogue, &board, who, cue) {
            let others = self.line.cues.iter().filter(|other| {
                other.verb != cue.verb && !goes_with(&self.bout.rules().catalogue, verb, other.verb)
            });
            let loudest = others.map(|other| other.loudness).max();
            let drowned = loudest.map_or(0, |loudest| {
                cost::neglecting(loudest, true) / if cue.loudness >= loudest { 3 } else { 1 }
            });
            let unplanned =
                if board.is_charging(who) { self.against_the_charge(ready, who, verb) } else { 0 };
            for (action, aim) in self.reserving(cost + drowned + unplanned).aims(ready, who, verb, self.line)
            {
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
        let entry = self.bout.entry(verb);
        let is_release = fight.board().is_charging(who)
            && (entry.timing == Timing::Charged || entry.timing == Timing::Rolled && !entry.is_friendly());
        let own = if is_release {
            let planned = self.plan(ready, who, verb).map_or(Cost::MAX, cost::heeding);
            cost::release(entry).min(planned / 2) + self.against_the_charge(ready, who, verb)
        } else {
            let told = post.cue(verb).filter(|_| post.at > self.line.at);
            told.map_or(Cost::MAX, |cue| cost::heeding(cue.loudness)).min(cost::unspoken(entry))
        };
        if !self.affords(ready, cost + own) {
            return;
        }
        for (action, aim) in self.reserving(cost + own).aims(ready, who, verb, post) {
            // Words for one kind of plain attack count against the other kinds.
            let other =
                post.cues.iter().any(|cue| cue.verb != action.verb && self.bout.entry(cue.verb).is_plain());
            let unlike = if other && post.cue(action.verb).is_none() && !is_release {
                cost::OTHER_KIND_DESCRIBED
            } else {
                0
            };
            if self.affords(ready, cost + own + aim + unlike) {
                let mut way = ready.clone().paying(cost + own + aim + unlike);
                let is_lost = fight.opening == Opening::Tag
                    && (post.post.roll.is_some()
                        || post.member != self.member_at(fight, who)
                        || !post.is_story());
                if is_lost
                    || (!self.bout.entry(verb).is_plain() && !is_release && own == cost::unspoken(entry))
                {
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
        let entry = self.bout.entry(verb);
        let is_it = |cue: &&ActionCue| {
            cue.verb == verb || (entry.timing, entry.role) == (Timing::Charged, Role::KindOf(cue.verb))
        };
        own.flat_map(|line| &line.cues)
            .filter(|_| !entry.is_plain())
            .filter(is_it)
            .map(|cue| cue.loudness)
            .max()
    }

    fn against_the_charge(self, reading: &Reading, who: Seat, verb: Verb) -> Cost {
        let announced = self
            .bout
            .rules()
            .catalogue
            .listed()
            .filter(|(_, entry)| entry.timing == Timing::Charged)
            .filter_map(|(verb, _)| self.plan(reading, who, verb))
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
        if let Some(seat) = guess.as_ref().and_then(|_| self.left_out(reading, who, &action, post)) {
            reading.troubles.push(Trouble { line: post.at, seat, kind: Snag::MissingDie });
        }
        if self.apply(reading, who, Move::Act(action), guess) {
            reading.note_habit(who, |habits| {
                (habits.has_had_turn, habits.was_skipped, habits.acted_at) = (true, false, post.at as u32);
                habits.rolls_first = post.at > self.line.at;
            });
            reading.memory.turn_from = post.at.min(self.line.at) + 1;
            reading.memory.actions += 1;
        } else {
            reading.note_habit(who, |habits| habits.acted_at = post.at as u32);
        }
    }

    /// A foe whom the post names, and whom a guessed action on several leaves out for want of their die.
    fn left_out(self, reading: &Reading, who: Seat, action: &Action, post: &Line<'_>) -> Option<Seat> {
        let fight = reading.fight().filter(|_| self.bout.entry(action.verb).aim == Aim::Several)?;
        let told =
            self.posts_by(reading, fight, who).into_iter().find(|line| line.is_story()).unwrap_or(post);
        let mut spared = fight.board().opponents(who).filter(|foe| !action.targets.contains(foe));
        spared.find(|&foe| self.member_at(fight, foe).is_some_and(|member| told.names(member)))
    }

    /// Pays for the line's cues having come to nothing.
    pub fn neglect(self, reading: &mut Reading, who: Seat) {
        let Some(fight) = reading.fight() else { return };
        let (actor, action, stage) = (fight.actor(), fight.action(), fight.stage());
        let is_excused = fight
            .rulings()
            .last()
            .is_some_and(|ruled| ruled.ruling.rule == Rule::Check && ruled.ruling.actor == Some(who))
            && stage == Stage::Ruled;
        let is_news = |cue: &&ActionCue| {
            let echoes = action.is_some_and(|action| {
                (cue.verb == action.verb
                    || self.bout.entry(cue.verb).is_plain() && self.bout.entry(action.verb).is_plain()
                    || actor == who && goes_with(&self.bout.rules().catalogue, action.verb, cue.verb))
                    && (!fight.is_up(who) || stage == Stage::Offered)
            });
            let is_follow_up = self.bout.entry(cue.verb).is_plain()
                && fight.awaited().answers.iter().any(|offer| offer.answer == Answer::FollowUp);
            !(echoes
                || is_follow_up
                || (self.bout.entry(cue.verb).is_plain() && cue.loudness == Loudness::Hint))
        };
        let Some(loudest) =
            self.line.cues.iter().filter(is_news).map(|cue| cue.loudness).max().filter(|_| !is_excused)
        else {
            return;
        };
        // One who gives up may well seem to cover up, with their hands raised.
        if loudest < Loudness::Stated && self.line.states(Sign::Yield).is_some() && self.has_rolled_last() {
            return;
        }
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
fn goes_with(catalogue: &Catalogue, verb: Verb, other: Verb) -> bool {
    let (own, theirs) = (&catalogue[verb], &catalogue[other]);
    match own.timing {
        _ if own.aim == Aim::Action
            || own.role == Role::KindOf(other)
            || Some(other) == catalogue.plain() =>
        {
            true
        }
        Timing::Charges => theirs.timing == Timing::Charged || theirs.intent == Intent::Heal,
        Timing::Answered => theirs.is_plain(),
        _ if own.is_plain() => theirs.is_plain(),
        _ => theirs.timing == Timing::Charges && (own.timing == Timing::Charged || own.role != Role::Own),
    }
}

/// The verbs that a cue could stand for now, each with what that costs.
fn meanings(catalogue: &Catalogue, board: &Board, who: Seat, cue: &ActionCue) -> Vec<(Verb, Cost)> {
    let (is_charging, is_hint) = (board.is_charging(who), Cost::from(cue.loudness <= Loudness::Hint));
    let Some((charge, _)) = catalogue.listed().find(|(_, entry)| entry.timing == Timing::Charges) else {
        return vec![(cue.verb, 0)];
    };
    let kinds = catalogue.listed().filter(|(_, entry)| entry.role == Role::KindOf(cue.verb));
    let (charged, other): (Vec<_>, Vec<_>) = kinds.partition(|(_, entry)| entry.timing == Timing::Charged);
    let other = other.into_iter().map(|(verb, _)| {
        (verb, if is_charging { cost::CHARGE_GIVEN_UP } else { cost::CALLED_BY_ANOTHER_NAME * (1 + is_hint) })
    });
    match (charged.first(), catalogue[cue.verb].timing) {
        (Some(&(kind, _)), _) if is_charging => {
            [(kind, 0), (cue.verb, cost::UNCHARGED_KIND)].into_iter().chain(other).collect()
        }
        (Some(_), _) => [(cue.verb, 0), (charge, cost::CHARGING_FOR_IT)].into_iter().chain(other).collect(),
        (None, Timing::Charged) if !is_charging => vec![(charge, cost::CHARGE_HINTED * is_hint)],
        (None, Timing::Charges) if is_charging => vec![(charge, cost::CHARGE_GIVEN_UP)],
        _ if is_charging && catalogue[cue.verb].is_plain() => {
            let spread = catalogue
                .listed()
                .filter(|(_, entry)| (entry.timing, entry.aim) == (Timing::Charged, Aim::Several));
            [(cue.verb, cost::PLAIN_AFTER_CHARGING)]
                .into_iter()
                .chain(spread.map(|(verb, _)| (verb, cost::RELEASE_TOLD_AS_PLAIN)))
                .collect()
        }
        _ => vec![(cue.verb, 0)],
    }
}
