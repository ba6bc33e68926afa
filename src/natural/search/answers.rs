//! Replies to the action in hand: dodging, standing ground, taking a blow, the free Melee, and declining a roll.

use super::hearing::Hearing;
use super::reading::Reading;
use crate::natural::cost::{self, Cost};
use crate::natural::text::{Loudness, Register, Sign};
use crate::notation::Tag;
use crate::referee::{Deed, Fight, Opening};
use crate::rules::{Answer, Offer, Seat, Stage, System, Verb, only};

/// Each answer, with the signs that state it and that hint at it, and its tag.
const ANSWERS: [(Answer, Sign, Sign, &str); 3] = [
    (Answer::StandGround, Sign::StandGround, Sign::StandHint, "(stand ground)"),
    (Answer::Dodge, Sign::Dodge, Sign::DodgeHint, "(dodge)"),
    (Answer::TakeBlow(None), Sign::TakeBlow, Sign::BlowHint, "(take the blow)"),
];

impl Hearing<'_, '_> {
    pub fn answers(self, mut reading: Reading, out: &mut Vec<Reading>) {
        let Some((fight, who)) = reading.running().zip(reading.seat_of(self.line)) else {
            return out.push(reading);
        };
        if self.line.post.roll.is_some() {
            return out.push(reading);
        }
        let is_answer = |tag: &&Tag| matches!(tag, Tag::Dodge | Tag::StandGround | Tag::TakeBlow(_));
        let tagged = self
            .line
            .post
            .tags
            .iter()
            .map(|tag| &tag.tag)
            .find(is_answer)
            .and_then(|tag| fight.exact_deed(who, tag));
        if let Some(deed) = tagged.clone().filter(|_| fight.opening == Opening::Tag) {
            self.apply(&mut reading, who, deed, None);
            return out.push(reading);
        }
        let mut unheeded = 0;
        let stands = self.line.states(Sign::StandGround).is_some();
        let answers = ANSWERS.into_iter().filter(|_| fight.rules().system == System::DiceCombat);
        for (answer, stated, hinted, tag) in
            answers.filter(|(answer, ..)| !(stands && *answer == Answer::Dodge))
        {
            let word = self.line.states(stated);
            let is_talk = word.is_some_and(|at| self.line.words.all[at].register != Register::Prose);
            let Some((at, price)) = word.map(|at| (at, 0)).or(self.line.states(hinted).map(|at| (at, 15)))
            else {
                continue;
            };
            let exact = tagged
                .clone()
                .filter(|deed| matches!(deed, Deed::Answer(given) if same_kind(*given, answer)));
            let before = out.len();
            for mut way in self.ready_to_answer(&reading, fight, who, answer, is_talk) {
                way.cost += price;
                for deed in exact.clone().map_or_else(|| self.deeds(&way, who, answer), |deed| vec![deed]) {
                    let mut way = way.clone();
                    let guess = exact.is_none().then(|| self.line.guess(Some(at), tag.to_owned()));
                    out.extend((self.apply(&mut way, who, deed, guess)).then_some(way));
                }
            }
            unheeded += match (word, answer) {
                (None, _) => 3 * Cost::from(out.len() > before),
                (Some(_), Answer::Dodge) => {
                    if is_offered(fight, who, answer) {
                        25
                    } else {
                        4
                    }
                }
                (Some(_), _) if is_offered(fight, who, answer) => 50,
                (Some(_), Answer::StandGround)
                    if fight.in_hand().1.is_some_and(|action| action.verb == Verb::Charge) =>
                {
                    0
                }
                (Some(_), _) => {
                    if is_talk {
                        25
                    } else {
                        8
                    }
                }
            };
        }
        self.free_melee(&reading, fight, who, out);
        out.push(reading.paying(unheeded));
    }

    /// Readings in which `answer` has something to answer. Talk of standing ground shows a Charge that no word named.
    fn ready_to_answer(
        self,
        reading: &Reading,
        fight: &Fight,
        who: Seat,
        answer: Answer,
        is_talk: bool,
    ) -> Vec<Reading> {
        let is_early_blow = answer == Answer::TakeBlow(None) && fight.in_hand().2 == Stage::Open;
        if is_offered(fight, who, answer) || is_early_blow {
            return vec![reading.clone()];
        }
        let mut charged = Vec::new();
        if let Some(up) = fight.awaited().action.filter(|&up| up != who && answer != Answer::TakeBlow(None))
            && let Some(post) =
                self.posts_by(reading, fight, up).first().filter(|_| is_talk || answer == Answer::StandGround)
        {
            self.declare_unspoken(reading, up, Verb::Charge, post, -20, &mut charged);
        }
        charged.retain(|way| way.fight().is_some_and(|fight| is_offered(fight, who, answer)));
        charged
            .iter_mut()
            .for_each(|way| (way.troubles, way.taken) = (reading.troubles.clone(), reading.taken));
        charged
    }

    /// An AoE can leave several blows to choose from.
    fn deeds(self, reading: &Reading, who: Seat, answer: Answer) -> Vec<Deed> {
        let offers = reading.fight().map(Fight::awaited).unwrap_or_default().answers;
        let own = offers.into_iter().filter(|offer| offer.who == who && same_kind(offer.answer, answer));
        let mut answers: Vec<Answer> = own.map(|offer| offer.answer).collect();
        if let Some(fight) = reading.fight() {
            let is_named = |seat| self.member_at(fight, seat).is_some_and(|member| self.line.names(member));
            let is_ally = |seat: Seat| fight.board()[seat].side == fight.board()[who].side;
            answers.sort_by_key(
                |answer| !matches!(answer, Answer::TakeBlow(Some(seat)) if is_named(*seat) || is_ally(*seat)),
            );
        }
        answers.extend(answers.is_empty().then_some(answer));
        answers.into_iter().map(Deed::Answer).collect()
    }

    fn free_melee(self, reading: &Reading, fight: &Fight, who: Seat, out: &mut Vec<Reading>) {
        let cue = self.line.cue(Verb::Melee).or(self.line.cue(Verb::Attack));
        let Some(cue) =
            cue.filter(|cue| cue.loudness != Loudness::Hint && is_offered(fight, who, Answer::FreeMelee))
        else {
            return;
        };
        let mut way = reading.clone();
        way.taken.action = Some(Verb::Melee);
        let is_tagged =
            self.line.post.tags.iter().any(|tag| matches!(&tag.tag, Tag::Act(_, name) if name.is_empty()));
        let guess = (!is_tagged).then(|| self.line.guess(Some(cue.at), "(melee)".to_owned()));
        self.apply(&mut way, who, Deed::Answer(Answer::FreeMelee), guess);
        out.push(way);
    }

    /// The same reading with no roll by the actor, if theirs is the only one still owed and nobody's opposes it.
    pub fn walked_over(self, reading: &Reading) -> Option<Reading> {
        let fight = reading.running().filter(|fight| fight.opening != Opening::Tag && !fight.has_faces())?;
        let (actor, action, _) = fight.in_hand();
        let want = only(fight.awaited().rolls.into_iter().filter(|want| want.required))
            .filter(|want| want.who == actor)?;
        let is_contest = want.against.is_some() || action?.verb == Verb::Retreat;
        let guess = self.line.guess(None, format!("a win for {} with no need to roll", fight.name(actor)));
        let mut way = is_contest.then(|| reading.clone().paying(cost::WALKOVER))?;
        self.change_fight(&mut way, |fight| fight.walk_over(&self.line.post.place, guess));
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
        // One who is charged and says "no roll" is more likely standing their ground.
        let signs = self.line.words.signs;
        let may_stand =
            is_offered(fight, who, Answer::Dodge) && signs.has_any(&[Sign::StandGround, Sign::StandHint]);
        if !(may_stand && signs.has(Sign::StandGround)) {
            let mut way = reading.clone().paying(if may_stand { cost::OWNED_UP + 5 } else { 5 });
            self.apply(&mut way, who, Deed::Decline, Some(self.line.guess(Some(at), "(no roll)".to_owned())));
            out.extend(self.walked_over(&way));
            out.push(way);
        }
        out.push(reading.paying(if may_stand { 0 } else { 25 }));
    }
}

fn same_kind(one: Answer, other: Answer) -> bool {
    std::mem::discriminant(&one) == std::mem::discriminant(&other)
}

fn is_offered(fight: &Fight, who: Seat, answer: Answer) -> bool {
    fight
        .awaited()
        .answers
        .iter()
        .any(|&Offer { who: to, answer: offered }| to == who && same_kind(offered, answer))
}
