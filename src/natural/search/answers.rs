//! Replies to the action in hand: answers, a follow-up, and declining a roll.

use super::hearing::Hearing;
use super::reading::Reading;
use crate::natural::cost::{self, Cost};
use crate::natural::line::Line;
use crate::natural::text::{Loudness, Register, Sign};
use crate::notation::Tag;
use crate::referee::{Command, Fight, Move, Opening};
use crate::rules::{Aim, Answer, Offer, Seat, Stage, Timing, only};

/// Each answer, with the signs that state it and that hint at it.
const ANSWERS: [(Answer, Sign, Sign); 3] = [
    (Answer::Allow, Sign::Allow, Sign::AllowHint),
    (Answer::Resist, Sign::Resist, Sign::ResistHint),
    (Answer::Cover(None), Sign::Cover, Sign::CoverHint),
];

impl Hearing<'_, '_> {
    pub fn answers(self, mut reading: Reading, out: &mut Vec<Reading>) {
        let Some((fight, who)) = reading.running().zip(reading.seat_of(self.line)) else {
            return out.push(reading);
        };
        if self.line.post.roll.is_some() {
            return out.push(reading);
        }
        let is_answer = |tag: &&Tag| matches!(tag, Tag::Answer(..));
        let tagged = self
            .line
            .post
            .tags
            .iter()
            .map(|tag| &tag.tag)
            .find(is_answer)
            .and_then(|tag| fight.exact_move(who, tag));
        if let Some(did) = tagged.clone().filter(|_| fight.opening == Opening::Tag) {
            if let Move::Answer(answer) = did {
                for mut way in self.after_a_lost_action(&reading, fight, who, answer) {
                    out.extend(self.apply(&mut way, who, did.clone(), None).then_some(way));
                }
            }
            self.apply(&mut reading, who, did, None);
            return out.push(reading);
        }
        let mut unheeded = 0;
        let stands = self.line.states(Sign::Allow).is_some();
        for (answer, stated, hinted) in ANSWERS {
            let entry =
                fight.rules().catalogue.answer(answer).filter(|_| !(stands && answer == Answer::Resist));
            let Some(tag) = entry.map(|entry| entry.tag) else { continue };
            let word = self.line.states(stated);
            let is_talk = word.is_some_and(|at| self.line.words.all[at].register != Register::Prose);
            let Some((at, price)) =
                word.map(|at| (at, 0)).or(self.line.states(hinted).map(|at| (at, cost::ANSWER_HINTED)))
            else {
                continue;
            };
            let exact =
                tagged.clone().filter(|did| matches!(did, Move::Answer(given) if given.is_like(answer)));
            let before = out.len();
            for mut way in self.ready_to_answer(&reading, fight, who, answer, is_talk) {
                way.cost += price;
                for did in exact.clone().map_or_else(|| self.moves(&way, who, answer), |did| vec![did]) {
                    let mut way = way.clone();
                    let guess = exact.is_none().then(|| self.line.guess(Some(at), tag.to_owned()));
                    out.extend((self.apply(&mut way, who, did, guess)).then_some(way));
                }
            }
            unheeded += match (word, answer) {
                (None, _) => cost::ANSWER_HINT_IGNORED * Cost::from(out.len() > before),
                (Some(_), Answer::Resist) => {
                    if is_offered(fight, who, answer) {
                        cost::RESISTING_IGNORED
                    } else {
                        cost::RESISTING_NOTHING
                    }
                }
                (Some(_), _) if is_offered(fight, who, answer) => cost::ANSWER_IGNORED,
                (Some(_), Answer::Allow)
                    if fight
                        .action()
                        .is_some_and(|action| self.bout.entry(action.verb).timing == Timing::Answered) =>
                {
                    0
                }
                (Some(_), _) => {
                    if is_talk {
                        cost::ANSWER_TO_NOTHING
                    } else {
                        cost::ANSWER_IN_PROSE_TO_NOTHING
                    }
                }
            };
        }
        self.follow_up(&reading, fight, who, out);
        out.push(reading.paying(unheeded));
    }

    /// Readings in which `answer` has something to answer.  Talk of an answer shows an action that no word named.
    fn ready_to_answer(
        self,
        reading: &Reading,
        fight: &Fight,
        who: Seat,
        answer: Answer,
        is_talk: bool,
    ) -> Vec<Reading> {
        let is_early_blow = answer == Answer::Cover(None) && fight.stage() == Stage::Open;
        if is_offered(fight, who, answer) || is_early_blow {
            return vec![reading.clone()];
        }
        let up = fight.awaited().action.filter(|_| is_talk || answer == Answer::Allow);
        let Some(post) = up.and_then(|up| self.posts_by(reading, fight, up).first().copied()) else {
            return Vec::new();
        };
        let mut ways = self.calling_for(reading, fight, (who, answer), post, cost::SHOWN_BY_ITS_ANSWER);
        ways.iter_mut().for_each(|way| way.troubles = reading.troubles.clone());
        ways
    }

    /// Readings in which a tagged answer is to an action whose post or tag is lost.
    fn after_a_lost_action(
        self,
        reading: &Reading,
        fight: &Fight,
        who: Seat,
        answer: Answer,
    ) -> Vec<Reading> {
        let Some(up) = fight.awaited().action.filter(|_| !is_offered(fight, who, answer)) else {
            return Vec::new();
        };
        let (post, price) = match self.posts_by(reading, fight, up).first() {
            Some(&post) => (post, cost::SHOWN_BY_ITS_ANSWER),
            None => (self.line, cost::POST_LOST_UNROLLED),
        };
        self.calling_for(reading, fight, (who, answer), post, price)
    }

    /// Readings in which whoever is up took, in `post`, an action that offers this answer.
    fn calling_for(
        self,
        reading: &Reading,
        fight: &Fight,
        (who, answer): (Seat, Answer),
        post: &Line<'_>,
        price: Cost,
    ) -> Vec<Reading> {
        let mut ways = Vec::new();
        if let Some(up) = fight.awaited().action.filter(|&up| up != who && answer != Answer::Cover(None)) {
            for (verb, _) in
                fight.rules().catalogue.listed().filter(|(_, entry)| entry.timing == Timing::Answered)
            {
                self.declare_unspoken(reading, up, verb, post, price, &mut ways);
            }
        }
        ways.retain(|way| way.fight().is_some_and(|fight| is_offered(fight, who, answer)));
        ways.iter_mut().for_each(|way| way.taken = reading.taken);
        ways
    }

    /// An action on several can leave a choice of whom to cover.
    fn moves(self, reading: &Reading, who: Seat, answer: Answer) -> Vec<Move> {
        let offers = reading.fight().map(Fight::awaited).unwrap_or_default().answers;
        let own = offers.into_iter().filter(|offer| offer.who == who && offer.answer.is_like(answer));
        let mut answers: Vec<Answer> = own.map(|offer| offer.answer).collect();
        if let Some(fight) = reading.fight() {
            let is_named = |seat| self.member_at(fight, seat).is_some_and(|member| self.line.names(member));
            let is_ally = |seat: Seat| fight.board()[seat].side == fight.board()[who].side;
            answers.sort_by_key(
                |answer| !matches!(answer, Answer::Cover(Some(seat)) if is_named(*seat) || is_ally(*seat)),
            );
        }
        answers.extend(answers.is_empty().then_some(answer));
        answers.into_iter().map(Move::Answer).collect()
    }

    fn follow_up(self, reading: &Reading, fight: &Fight, who: Seat, out: &mut Vec<Reading>) {
        let cue = self
            .line
            .cues
            .iter()
            .find(|cue| self.bout.entry(cue.verb).is_plain() && cue.loudness != Loudness::Hint);
        let Some((cue, entry)) = cue
            .zip(fight.rules().catalogue.answer(Answer::FollowUp))
            .filter(|_| is_offered(fight, who, Answer::FollowUp))
        else {
            return;
        };
        let mut way = reading.clone();
        way.taken.action = Some(cue.verb);
        let is_tagged =
            self.line.post.tags.iter().any(|tag| matches!(&tag.tag, Tag::Act(_, name) if name.is_empty()));
        let guess = (!is_tagged).then(|| self.line.guess(Some(cue.at), entry.tag.to_owned()));
        self.apply(&mut way, who, Move::Answer(Answer::FollowUp), guess);
        out.push(way);
    }

    /// The same reading with no roll by the actor, if theirs is the only one still owed and nobody's opposes it.
    pub fn walked_over(self, reading: &Reading) -> Option<Reading> {
        let fight = reading.running().filter(|fight| fight.opening != Opening::Tag && !fight.has_faces())?;
        let (actor, action) = (fight.actor(), fight.action());
        let want = only(fight.awaited().rolls.into_iter().filter(|want| want.required))
            .filter(|want| want.who == actor)?;
        let is_contest = want.against.is_some() || {
            let entry = self.bout.entry(action?.verb);
            entry.aim == Aim::Nobody && !entry.is_friendly()
        };
        let guess =
            self.line.guess_other(None, format!("a win for {} with no need to roll", fight.name(actor)));
        let mut way = is_contest.then(|| reading.clone().paying(cost::WALKOVER))?;
        self.command(&mut way, Command::WalkOver, Some(guess));
        Some(way)
    }

    pub fn refusal(self, reading: Reading, out: &mut Vec<Reading>) {
        let Some((fight, who)) = reading.running().zip(reading.seat_of(self.line)) else {
            return out.push(reading);
        };
        let owes = || fight.awaited().rolls.iter().any(|want| want.who == who);
        let is_tagged = self.line.post.tags.iter().any(|tag| tag.tag == Tag::NoRoll);
        let Some(at) = self.line.states(Sign::Decline).filter(|_| !is_tagged && owes()) else {
            return out.push(reading);
        };
        // One who may resist and says "no roll" is more likely letting it happen.
        let signs = self.line.words.signs;
        let may_stand =
            is_offered(fight, who, Answer::Resist) && signs.has_any(&[Sign::Allow, Sign::AllowHint]);
        if !(may_stand && signs.has(Sign::Allow)) {
            let mut way = reading.clone().paying(if may_stand {
                cost::DECLINING_FOR_ALLOWING
            } else {
                cost::DECLINING
            });
            self.apply(&mut way, who, Move::Decline, Some(self.line.guess(Some(at), "(no roll)".to_owned())));
            out.extend(self.walked_over(&way));
            out.push(way);
        }
        out.push(reading.paying(match self.line.words.all[at].register {
            _ if may_stand => 0,
            Register::Aside => cost::DECLINING_ASIDE_IGNORED,
            _ => cost::DECLINING_IGNORED,
        }));
    }
}

fn is_offered(fight: &Fight, who: Seat, answer: Answer) -> bool {
    fight
        .awaited()
        .answers
        .iter()
        .any(|&Offer { who: to, answer: offered }| to == who && offered.is_like(answer))
}
