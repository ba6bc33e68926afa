//! What a die was for: a roll that was owed, an action that nobody named, or nothing.

use std::sync::Arc;

use super::hearing::Hearing;
use super::reading::{Reading, Snag, Trouble};
use crate::natural::cost::{self, Cost};
use crate::natural::heard::DieSource;
use crate::natural::line::Line;
use crate::natural::text::{Member, Sign};
use crate::referee::{Fight, Guess, Move, Opening, Rolled};
use crate::rules::{Answer, Offer, Purpose, Role, Seat, Source, Stage, Timing};

/// Within how many lines a post may follow its dice.
const SOON: usize = 6;

impl<'a, 'b> Hearing<'a, 'b> {
    pub fn stated_roll(self, reading: &Reading, who: Seat) -> Option<Rolled> {
        let ((roll, source), fight) = (self.line.post.roll.as_ref()?, reading.fight()?);
        let against =
            roll.against.as_ref().map(|against| (fight.opponent_named(who, &against.name), against.throw));
        Some(Rolled { throw: roll.throw, against, source: *source })
    }

    pub fn sourced(self, rolled: Rolled) -> Rolled {
        Rolled { source: if self.line.post.corrected { Source::Moderator } else { rolled.source }, ..rolled }
    }

    pub fn die(
        self,
        reading: Reading,
        who: Seat,
        rolled: Rolled,
        guess: Option<&Arc<Guess>>,
        out: &mut Vec<Reading>,
    ) {
        let cast = |reading: &mut Reading| self.apply(reading, who, Move::Roll(rolled), guess.cloned());
        let Some(fight) = reading.running() else { return out.push(reading) };
        if !rolled.throw.is_of_die(fight.rules().die) && !rolled.throw.is_of_die(fight.board()[who].die) {
            let mut reading = reading;
            let (cost, troubles) = (reading.cost, reading.troubles.clone());
            cast(&mut reading);
            (reading.cost, reading.troubles) = (cost, troubles);
            return out.push(reading);
        }
        let against = rolled.against.and_then(|(seat, _)| seat);
        // It is tried first, so that suppositions cannot use up the tries that it needs.
        let plain = self.as_it_fell(&reading, fight, who, rolled).map(|mut way| {
            cast(&mut way);
            way
        });
        let is_whole_line = self.line.post.roll.is_some() || self.line.numbers.len() <= 1;
        let bound =
            plain.as_ref().filter(|_| is_whole_line).map(|way| way.cost.saturating_add(self.hopeless));
        let hearing = Self { limit: self.limit.min(bound.unwrap_or(Cost::MAX)), ..self };
        for mut way in hearing.ready_for_die(&reading, fight, who, against) {
            self.weigh_reason(&mut way, who);
            out.extend((hearing.affords(&way, 0) && cast(&mut way)).then_some(way));
        }
        hearing.set_aside(&reading, fight, who, rolled, out);
        out.extend(hearing.passed_over(&reading, who, rolled));
        out.extend(plain);
    }

    /// The reading in which nothing is supposed before the die. Absent if that is sure to cost too much.
    fn as_it_fell(self, reading: &Reading, fight: &Fight, who: Seat, rolled: Rolled) -> Option<Reading> {
        let is_initiative = fight.awaited_purpose() == Some(Purpose::Initiative);
        let unlike = if is_initiative && rolled.against.is_some() { cost::AGAINST_ITS_REASON } else { 0 };
        let slip = if fight.could_use_die(who) { 0 } else { self.least_for_a_stray_die(reading, fight) };
        let mut way = self.affords(reading, unlike + slip).then(|| reading.clone().paying(unlike))?;
        self.weigh_reason(&mut way, who);
        self.affords(&way, slip).then_some(way)
    }

    /// A post that only the referee can take. A roll that it enters may still be for an action that nobody named.
    pub fn directed(self, reading: Reading, out: &mut Vec<Reading>) {
        let hear = |reading: &mut Reading| {
            self.change(reading, |referee| referee.hear(self.line.post, self.bout.people))
        };
        if let Some((fight, who)) =
            reading.running().and_then(|fight| Some((fight, fight.rolled_for(self.line.post)?)))
        {
            for mut way in self.ready_for_die(&reading, fight, who, None) {
                out.extend(hear(&mut way).then_some(way));
            }
        }
        let mut reading = reading;
        hear(&mut reading);
        out.push(reading);
    }

    /// Readings with a move supposed first, after which `roller` owes a die.
    fn ready_for_die(
        self,
        reading: &Reading,
        fight: &Fight,
        roller: Seat,
        against: Option<Seat>,
    ) -> Vec<Reading> {
        let mut ways = Vec::new();
        let awaited = fight.awaited();
        let (actor, action, stage) = (fight.actor(), fight.action(), fight.stage());
        if let Some(entry) = fight.rules().catalogue.answer(Answer::FollowUp)
            && awaited.answers.contains(&Offer { who: actor, answer: Answer::FollowUp })
            && action.is_some_and(|action| action.targets.contains(&roller))
        {
            let mut way = reading.clone().paying(cost::DEFENDER_ROLLS_FIRST);
            let post = self.posts_by(reading, fight, actor).first().copied().unwrap_or(self.line);
            self.apply(
                &mut way,
                actor,
                Move::Answer(Answer::FollowUp),
                Some(post.guess(None, entry.tag.to_owned())),
            );
            ways.push(way);
        }
        let has_check = awaited.rolls.iter().any(|want| want.who == roller && want.purpose == Purpose::Check);
        if reading.taken.action.is_some() || (stage == Stage::Open && !fight.has_dice()) {
            return ways;
        }
        for actor in fight
            .board()
            .standing()
            .filter(|&seat| against.is_none_or(|other| [roller, other].contains(&seat)))
        {
            let posts = self.posts_by(reading, fight, actor);
            let before = posts.iter().find(|line| line.is_story()).or(posts.first()).copied();
            let is_release = fight.board().is_charging(actor);
            let after = self
                .post_to_come(fight, actor)
                .filter(|_| before.is_none_or(|line| !line.is_blow()) && !is_release);
            if actor != roller && before.or(after).is_none() && awaited.action != Some(actor) {
                continue;
            }
            // A refused action is never read as another one.
            if before.is_none() && fight.expects_void_die(roller) && fight.void_actor() == Some(actor) {
                continue;
            }
            let late =
                if reading.habits(actor).rolls_first { cost::ROLLED_FIRST_AGAIN } else { cost::ROLLED_FIRST };
            let unseen = if self.may_yet_post(fight, actor) { late } else { Cost::MAX };
            for (post, unposted) in
                [Some((before, self.cost_of_post(fight, before).min(unseen))), after.map(|_| (after, late))]
                    .into_iter()
                    .flatten()
            {
                let is_defender = actor != roller && !is_release;
                let price = unposted
                    + match (is_defender, reading.memory.defender_was_first) {
                        (false, _) => 0,
                        (true, false) => cost::DEFENDER_ROLLS_FIRST,
                        (true, true) => cost::DEFENDER_FIRST_AGAIN,
                    };
                let likely = fight.rules().catalogue.entries().filter(|(_, entry)| match entry.timing {
                    Timing::Charged => is_release,
                    Timing::Rolled | Timing::Answered => {
                        matches!(entry.role, Role::Own | Role::Alias)
                            && (entry.is_plain()
                                || post.is_some()
                                || is_release
                                || fight.opening == Opening::Tag)
                    }
                    Timing::Unrolled | Timing::Charges => false,
                });
                let verbs = likely.map(|(verb, _)| verb);
                for mut ready in self.with_turn(reading, actor, price) {
                    ready.memory.defender_was_first = is_defender;
                    let is_locked = ready.fight().is_some_and(|fight| {
                        fight.awaited().rolls.iter().any(|want| want.purpose == Purpose::Check)
                    });
                    if is_locked && actor == roller {
                        ways.extend((!has_check).then_some(ready));
                        continue;
                    }
                    for verb in verbs.clone() {
                        self.declare_unspoken(
                            &ready,
                            actor,
                            verb,
                            post.unwrap_or(self.line),
                            price,
                            &mut ways,
                        );
                    }
                }
            }
        }
        let wants_it = |fight: &Fight| {
            let pairs = |who: Seat, other| {
                fight
                    .awaited()
                    .rolls
                    .iter()
                    .any(|want| want.who == who && (against.is_none() || want.against == other))
            };
            pairs(roller, against) || against.is_some_and(|other| pairs(other, Some(roller)))
        };
        ways.retain(|way| way.running().is_some_and(wants_it));
        ways
    }

    /// What it costs to take `post` for the one that a die's action was told in.
    fn cost_of_post(self, fight: &Fight, post: Option<&Line<'_>>) -> Cost {
        let is_remark = |line: &Line<'_>| line.cues.is_empty() && !line.is_story();
        match post {
            _ if fight.opening == Opening::Tag
                && post.is_none_or(|line| is_remark(line) && line.dice != Some(DieSource::Told)) =>
            {
                cost::POST_LOST
            }
            None => cost::NO_POST,
            Some(line) if is_remark(line) && line.dice.is_some() && line.words.all.len() <= 3 => {
                cost::ONLY_A_FACE
            }
            Some(line) if is_remark(line) => cost::ONLY_A_REMARK,
            Some(_) => 0,
        }
    }

    /// `seat`'s next post, if it comes before their next die and the next contest, and could tell of the dice in hand.
    fn post_to_come(self, fight: &Fight, seat: Seat) -> Option<&'a Line<'b>> {
        let member = self.member_at(fight, seat).filter(|_| self.line.dice == Some(DieSource::Rolled))?;
        let own_dice = usize::from(self.line.member != Some(member) || self.second_of_two().is_some());
        let mut own = self
            .bout
            .lines(self.line.at + 1..self.end_of_contest(member))
            .filter(|line| line.member == Some(member));
        let post = own.clone().position(Line::is_story)?;
        (own.clone().take(post).filter(|line| self.bout.has_die(line)).count() <= own_dice)
            .then(|| own.nth(post))?
            .filter(|line| line.post.tags.is_empty() && !self.bout.has_die(line))
    }

    /// The line, soon after this die, by which someone other than `actor` has rolled for something else.
    fn end_of_contest(self, actor: Member) -> usize {
        let dice = self.bout.lines(self.line.at..self.line.at + SOON).filter(|line| self.bout.has_die(line));
        let is_further = |line: &&Line<'_>| {
            let mut earlier = dice.clone().take_while(|earlier| earlier.at < line.at);
            line.member != Some(actor)
                && earlier
                    .any(|earlier| earlier.member == line.member || earlier.post.rolled_against().is_some())
        };
        dice.clone().find(is_further).map_or(self.line.at + SOON, |line| line.at)
    }

    /// Whether the log has yet to reach the line at which `seat` could tell of the dice in hand.
    fn may_yet_post(self, fight: &Fight, seat: Seat) -> bool {
        let member = self.member_at(fight, seat);
        let mut since = self.bout.lines(self.line.at + 1..self.bout.len());
        !self.bout.is_over
            && self.line.dice == Some(DieSource::Rolled)
            && self.bout.len() < self.line.at + SOON
            && !since.any(|line| line.member == member && line.is_story())
    }

    /// Pays if the roll's own words say it was for something else than `who` now owes.
    fn weigh_reason(self, reading: &mut Reading, who: Seat) {
        let Some(fight) = reading.fight() else { return };
        let (signs, is_roll_line) = (self.line.words.signs, self.line.post.roll.is_some());
        let owed = fight.awaited().rolls.iter().find(|want| want.who == who).map(|want| want.purpose);
        let is_initiative =
            owed == Some(Purpose::Initiative) || (owed.is_none() && reading.memory.actions == 0);
        let is_at_odds = match owed {
            _ if signs.has(Sign::Initiative) => {
                !is_initiative && (is_roll_line || reading.memory.actions == 0)
            }
            _ if !is_roll_line => false,
            Some(Purpose::Initiative) => signs.has_any(&[Sign::Defence, Sign::FightTalk]),
            Some(purpose) if signs.has(Sign::Interrupt) => purpose != Purpose::Interrupt,
            Some(_) => signs.has(Sign::Defence) && fight.actor() == who && fight.stage() == Stage::Open,
            None => false,
        };
        if is_at_odds {
            reading.cost += cost::AGAINST_ITS_REASON;
        }
        if is_at_odds && owed.is_some() {
            reading.troubles.push(Trouble { line: self.line.at, seat: who, kind: Snag::AgainstItsReason });
        }
    }
}
