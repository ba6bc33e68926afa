//! Ways for the turn to reach a fighter who acts, when the referee has someone else up.

use super::hearing::Hearing;
use super::opening;
use super::reading::{Reading, Snag, Style, Trouble};
use crate::natural::cost::{self, Cost};
use crate::natural::heard::DieSource;
use crate::natural::line::Line;
use crate::natural::text::{Register, Sign};
use crate::notation::Directive;
use crate::notation::Throw;
use crate::referee::{Code, Command, Fight, Move, Opening, Rolled, Slip};
use crate::rules::{Initiative, Purpose, Seat, Source, Stage, Timing, Want};

/// How many fighters in a row can be passed over.
const MOST_PASSED: u8 = 2;
/// How many of a fighter's latest posts are looked at for their action.
const POSTS: usize = 4;
/// How many hit points a table may be out by.
pub(super) const MOST_MISCOUNTED: u16 = 3;

impl<'a, 'b> Hearing<'a, 'b> {
    /// Each reading in which `who` is up. `reserve` is what their action will cost at the least.
    pub fn with_turn(self, reading: &Reading, who: Seat, reserve: Cost) -> Vec<Reading> {
        let mut out = Vec::new();
        let hearing = self.reserving(reserve);
        if hearing.affords(reading, 0) {
            hearing.reach(reading.clone(), who, MOST_PASSED, &mut out);
        }
        out
    }

    fn reach(self, mut reading: Reading, who: Seat, may_pass: u8, out: &mut Vec<Reading>) {
        let Some(fight) = reading.running().filter(|fight| fight.board().is_standing(who)) else { return };
        // No table is taken to have gone without a die that the moderator has yet to enter.
        if !self.affords(&reading, 0) || fight.awaits_entered_die() && fight.has_dice() {
            return;
        }
        let (actor, action, stage) = (fight.actor(), fight.action(), fight.stage());
        if fight.awaited_purpose() == Some(Purpose::Initiative) {
            reading.cost += self.cost_of_waiving(&reading, fight);
            let guess =
                self.line.guess_other(None, "the start of the fight, with no more initiative".to_owned());
            self.command(&mut reading, Command::WaiveInitiative, Some(guess));
            return self.reach(reading, who, may_pass, out);
        }
        for way in self.with_supposed_die(&reading, fight) {
            self.reach(way, who, 0, out);
        }
        let Some(up) = fight.awaited().action.filter(|_| stage != Stage::Open) else {
            if !fight.has_dice() && actor == who {
                out.push(reading.paying(cost::REPLACED));
            } else if action.is_some() {
                if let Some(way) = self.walked_over(&reading).filter(|_| !fight.has_dice()) {
                    self.reach(way.paying(cost::WALKOVER), who, may_pass, out);
                }
                let is_interrupt = fight.awaited_purpose() == Some(Purpose::Interrupt);
                if !is_interrupt && !self.affords(&reading, cost::slip(Code::MissingRoll)) {
                    return;
                }
                // The table went on without a die that was owed.
                let guess = self.line.guess_other(None, "(skip) for the roll that was owed".to_owned());
                self.command(&mut reading, Command::Direct(Directive::Skip), Some(guess));
                if reading.running().is_some_and(|fight| fight.stage() != Stage::Open) {
                    self.reach(reading, who, may_pass, out);
                }
            }
            return;
        };
        if up == who {
            let owes_check = fight.awaited().rolls.iter().any(|want| want.purpose == Purpose::Check);
            if owes_check
                && fight.opening != Opening::Tag
                && self.affords(&reading, cost::slip(Code::MissingRoll))
            {
                let mut forgot = reading.clone();
                self.command(&mut forgot, Command::WaiveCheck, None);
                out.push(forgot);
            }
            return out.push(reading);
        }
        if stage == Stage::Offered && actor == who && !fight.has_dice() {
            out.push(reading.clone().paying(cost::REPLACED));
        }
        // In a fight opened by tag the order is the one that was rolled.
        if fight.opening != Opening::Tag
            && !reading.habits(who).has_had_turn
            && (!reading.habits(up).has_had_turn || fight.entrant(who).is_latecomer())
        {
            let mut moved = reading.clone().paying(self.cost_of_reordering(fight, who, up));
            let guess =
                self.line.guess_other(None, format!("{} going before {}", fight.name(who), fight.name(up)));
            self.command(&mut moved, Command::BringForward(who), Some(guess));
            out.extend(self.affords(&moved, 0).then_some(moved));
        }
        if may_pass > 0 {
            for passed in self.spend_turn(&reading, fight, up, who) {
                self.reach(passed, who, may_pass - 1, out);
            }
        }
    }

    /// Readings in which the one die that a tagged action lacks was rolled, and is lost from the log.
    pub fn with_supposed_die(self, reading: &Reading, fight: &Fight) -> Vec<Reading> {
        const FACES: u32 = 6;
        let is_tagged =
            fight.opening == Opening::Tag && self.line.post.acts() && fight.stage() != Stage::Undeclared;
        if !is_tagged || !self.affords(reading, cost::DIE_LOST) || reading.supposed_die().is_some() {
            return Vec::new();
        }
        let supposing = |want: Want| {
            let step = (want.dice.results() / FACES).max(1) as usize;
            (want.dice.low..=want.dice.high).rev().step_by(step).map(move |face| {
                let mut way = reading.clone().paying(cost::DIE_LOST);
                let rolled = Rolled { throw: Throw::bare(face), against: None, source: Source::Moderator };
                self.apply(&mut way, want.who, Move::Roll(rolled), None);
                way.troubles.push(Trouble { line: self.line.at, seat: want.who, kind: Snag::SupposedDie });
                way
            })
        };
        fight.awaited().rolls.into_iter().take(2).flat_map(supposing).collect()
    }

    /// An aside in which the poster gives up their turn, in place of any action of theirs that has no dice yet.
    pub fn passing(self, reading: Reading, out: &mut Vec<Reading>) {
        let is_aside = |&at: &usize| self.line.words.all[at].register == Register::Aside;
        let said = self.line.states(Sign::Pass).filter(is_aside).filter(|_| self.line.post.tags.is_empty());
        let Some(((fight, who), at)) = reading.running().zip(reading.seat_of(self.line)).zip(said) else {
            return out.push(reading);
        };
        let (actor, stage) = (fight.actor(), fight.stage());
        let has_declared = actor == who && stage == Stage::Open && !fight.has_dice();
        if !(has_declared || fight.is_up(who)) {
            return out.push(reading);
        }
        let mut way = reading.clone().paying(if has_declared { cost::REPLACED } else { 0 });
        self.apply(&mut way, who, Move::Pass, Some(self.line.guess(Some(at), "(pass)".to_owned())));
        way.note_habit(who, |habits| habits.has_had_turn = true);
        way.memory.turn_from = self.line.at + 1;
        out.extend([way, reading.paying(cost::PASS_NOT_MEANT)]);
    }

    /// Readings in which a fighter whom the dice have put out was still standing, as the table had it.
    pub fn fighting_on(self, reading: &Reading, fight: &Fight) -> Vec<Reading> {
        let has_fallen = |&seat: &Seat| fight.board()[seat].hp == 0 && reading.style == Style::Guessing;
        // With no tag to have opened the fight, it takes a post and a count to show that it went on.
        let is_for_a_blow = || {
            let mut since = self.bout.lines(reading.memory.last_die + 1..self.line.at);
            let mut numbers = since.clone().flat_map(|line| &line.numbers);
            numbers.any(|number| number.claim.is_some() && number.value > 0)
                && since.any(|line| line.member == self.line.member && line.is_story())
                && !self
                    .bout
                    .talk(reading.memory.last_die..self.line.at)
                    .has_any(&[Sign::Over, Sign::Initiative])
        };
        let acts = || {
            (self.line.post.acts() || self.line.dice == Some(DieSource::Rolled))
                && (fight.opening == Opening::Tag || reading.memory.dice_after_end == 0 && is_for_a_blow())
        };
        let Some(who) = reading
            .seat_of(self.line)
            .filter(has_fallen)
            .filter(|_| self.affords(reading, cost::FIGHTS_ON) && acts())
        else {
            return Vec::new();
        };
        let stand = |hp| {
            let mut way = reading.clone().paying(cost::FIGHTS_ON + Cost::from(hp));
            let guess = self.line.guess_other(None, format!("(hp {} {hp})", fight.name(who)));
            self.command(&mut way, Command::Report(who, Slip::FightsOn), None);
            self.command(&mut way, Command::Direct(Directive::HitPoints(who, hp)), Some(guess));
            way.troubles.push(Trouble { line: self.line.at, seat: who, kind: Snag::PlayedOn });
            way
        };
        (1..fight.board()[who].full_hp.min(MOST_MISCOUNTED + 1)).map(stand).collect()
    }

    /// Readings in which the poster comes late to the fight, on each side in turn or on their own.
    pub fn joined(self, reading: &Reading, fight: &Fight) -> Vec<Reading> {
        let is_open =
            fight.outcome().is_none() && fight.opening != Opening::Tag && fight.table.roster.is_empty();
        let is_new = reading.seat_of(self.line).is_none() && reading.memory.actions >= 2;
        let Some(member) =
            self.line.member.filter(|_| is_open && is_new && self.affords(reading, cost::JOINING_LATE))
        else {
            return Vec::new();
        };
        let coming =
            self.bout.lines(self.line.at..self.line.at + 30).take_while(|line| !line.talk.has(Sign::Over));
        let stays = coming.filter(|line| line.member == Some(member) && self.bout.has_die(line)).count() >= 2;
        if !(self.line.is_story() && stays) {
            return Vec::new();
        }
        let mut sides: Vec<_> =
            fight.board().standing().map(|seat| Some(fight.board()[seat].side)).chain([None]).collect();
        sides.sort();
        sides.dedup();
        let person = &self.bout.members[member.0];
        let level = opening::talked_levels(self.bout).swap_remove(member.0);
        let join = |side| {
            let mut way = reading.clone().paying(cost::JOINING_LATE);
            let guess = self.line.guess_other(None, format!("(add {})", person.name));
            self.command(&mut way, Command::Admit(person.clone(), side), Some(guess));
            if let Some((seat, (level, guess))) = way.seat_of(self.line).zip(level.clone()) {
                self.apply(&mut way, seat, Move::Level(level), Some(guess));
            }
            way
        };
        sides.into_iter().map(join).collect()
    }

    fn cost_of_waiving(self, reading: &Reading, fight: &Fight) -> Cost {
        let owing = fight.awaited().rolls;
        let unrolled = owing.iter().filter(|want| fight.initiative_of(want.who).is_empty()).count();
        let talk = self.bout.talk(self.line.at.saturating_sub(10)..self.line.at + 1);
        let looks_like_initiative = self.bout.has_die(self.line)
            && self.poster(fight).is_some_and(|seat| fight.initiative_of(seat).is_empty())
            && !self
                .bout
                .lines(reading.memory.last_die..self.line.at + 1)
                .any(|line| line.member.is_some() && line.is_story());
        match unrolled {
            0 => cost::MINOR_ROLL_UNMADE,
            _ if fight.opening == Opening::Tag => 2 * cost::NO_INITIATIVE,
            some if some < fight.entrants().count() => {
                cost::NO_INITIATIVE * some as Cost
                    + if looks_like_initiative { cost::NOT_THEIR_INITIATIVE } else { 0 }
            }
            _ if talk.has(Sign::NoInitiative) && !talk.has(Sign::Initiative) => 0,
            _ if talk.has(Sign::Initiative) && !talk.has(Sign::NoInitiative) => 2 * cost::NO_INITIATIVE,
            _ => cost::NO_INITIATIVE,
        }
    }

    fn cost_of_reordering(self, fight: &Fight, who: Seat, up: Seat) -> Cost {
        let (own, theirs) = (fight.initiative_of(who), fight.initiative_of(up));
        let bonus = |seat| fight.entrant(seat).level.map_or(0, |level| level.bonus);
        match (own.first(), theirs.first()) {
            _ if fight.rules().initiative == Initiative::Listed => cost::ORDER_NOT_AS_ROLLED,
            (Some(own), Some(theirs))
                if own.saturating_add(bonus(who)) >= theirs.saturating_add(bonus(up)) =>
            {
                cost::ORDER_WITH_LEVELS
            }
            (Some(_), Some(_)) => cost::ORDER_NOT_AS_ROLLED,
            _ => 0,
        }
    }

    /// Ways that `up` could have used a turn with no dice and no word that says how.
    fn spend_turn(self, reading: &Reading, fight: &Fight, up: Seat, who: Seat) -> Vec<Reading> {
        let posts = self.posts_by(reading, fight, up);
        let story = posts.iter().find(|line| line.is_story() && line.at < self.line.at);
        let since =
            self.bout.lines(reading.memory.turn_from.max(self.line.at.saturating_sub(12))..self.line.at + 1);
        let said = since.rev().find(|line| line.talk.has_any(&[Sign::Skip, Sign::Pass]));
        let board = fight.board_ahead();
        let is_shielding = board.is_shielding(up);
        let price = match () {
            () if fight.was_refused() => 0,
            () if is_shielding => {
                if posts.is_empty() {
                    cost::SHIELDING_IN_SILENCE
                } else {
                    cost::SHIELDING_ON
                }
            }
            () if said.is_some() => cost::SKIPPED_AS_SAID,
            () if reading.habits(up).was_skipped => cost::SKIPPED_AGAIN,
            () => cost::SKIPPED,
        };
        let mut ways = Vec::new();
        if self.affords(reading, price) {
            let mut skipped = reading.clone().paying(price);
            let grounds = said.or(story.copied()).unwrap_or(self.line);
            let guess = grounds.guess_other(None, format!("(skip) for {}", fight.name(up)));
            self.command(&mut skipped, Command::Direct(Directive::Skip), Some(guess));
            if price == cost::SKIPPED && fight.opening == Opening::Tag {
                let slip = Slip::OutOfTurn { up: fight.name(up).to_owned(), stands: true };
                skipped.referee.latest_mut().into_iter().for_each(|fight| {
                    fight.apply(Command::Report(who, slip.clone()), &self.line.post.place, None)
                });
                skipped.troubles.push(Trouble { line: self.line.at, seat: who, kind: Snag::PlayedOn });
            }
            let has_attacked =
                story.is_some_and(|story| story.is_attack()) && !fight.was_refused() && !is_shielding;
            if fight.opening != Opening::Tag && (price == cost::SKIPPED || has_attacked) {
                skipped.troubles.push(Trouble { line: self.line.at, seat: up, kind: Snag::SilentTurn });
            }
            skipped.note_habit(up, |habits| (habits.has_had_turn, habits.was_skipped) = (true, true));
            ways.push(skipped);
        }
        // Where every action has a tag, a turn with no line at all may have lost its post.
        let lost = (fight.opening == Opening::Tag && posts.is_empty())
            .then_some((self.line, cost::POST_LOST_UNROLLED));
        let story = story.map(|&story| (story, 0)).or(lost);
        if let Some((story, price)) =
            story.filter(|_| fight.rules().check(&board, up).is_none() && !fight.was_refused())
        {
            for (verb, _) in fight
                .rules()
                .catalogue
                .listed()
                .filter(|(_, entry)| !matches!(entry.timing, Timing::Rolled | Timing::Charged))
            {
                self.declare_unspoken(reading, up, verb, story, price, &mut ways);
            }
        }
        ways
    }

    /// What `seat` has posted since the last action, newest first, up to this line and without their roll lines.
    pub fn posts_by(self, reading: &Reading, fight: &Fight, seat: Seat) -> Vec<&'a Line<'b>> {
        let member = self.member_at(fight, seat);
        let from = reading.memory.turn_from.max(self.line.at.saturating_sub(30));
        let acted_at = reading.habits(seat).acted_at as usize;
        let since =
            self.bout.lines(from..self.line.at + 1).rev().filter(|line| acted_at == 0 || line.at > acted_at);
        since
            .filter(|line| member.is_some() && line.member == member && line.post.roll.is_none())
            .take(POSTS)
            .collect()
    }
}
