//! What the lines around a fight show, which the referee does not hear: play after its end, and onlookers' talk.

use std::sync::Arc;

use super::heard::Heard;
use super::scene::Scene;
use super::text::Sign;
use crate::notation::Tag;
use crate::referee::{Code, Command, Doubt, Fight, Finding, Opening, Outcome, Post, Rolled, Ruled, Slip};
use crate::remedy::{Notice, Remedy};

/// How soon after the last die another is a second try at it, in seconds. Some logs show only minutes.
const AT_ONCE: u64 = 60;
/// How many posts are looked through for the fighters' next lines.
const NEAR: usize = 12;

/// Whether the post is an action by one who fell in this ended fight, which a missing roll may have decided.
pub(super) fn fights_on(fight: &Fight, post: &Post) -> bool {
    is_action_of_the_fallen(fight, post) && missing_roll(fight).is_some()
}

fn is_action_of_the_fallen(fight: &Fight, post: &Post) -> bool {
    fight.outcome().is_some() && post.acts() && fight.is_by_the_fallen(post)
}

fn missing_roll(fight: &Fight) -> Option<&Finding> {
    fight.findings.newest_first().find(|finding| finding.code() == Code::MissingRoll)
}

impl Scene<'_> {
    /// The fight with what the lines around it show, if they show anything.
    pub fn with_aftermath(&self, fight: &Fight) -> Option<Arc<Fight>> {
        let changed = self.as_rest_of_another(fight).or_else(|| self.with_next_lines(fight));
        self.with_rolls_explained(changed.as_deref().unwrap_or(fight)).or(changed)
    }

    /// A roll is no second try if the first was on another's line, or if someone has spoken of rolling for something
    /// else. If that was just before the first roll, it is the first that may not be meant, so the fight is in doubt.
    fn with_rolls_explained(&self, fight: &Fight) -> Option<Arc<Fight>> {
        let (mut lines, mut doubts) = (Vec::new(), Vec::new());
        for finding in fight.findings_by_line() {
            let Slip::SecondTry { first_line, .. } = finding.slip else { continue };
            let until = self.posts.partition_point(|heard| heard.post.place <= finding.place);
            let mut near = (until.saturating_sub(NEAR)..until).rev();
            let first = near.find(|&at| self.posts[at].post.place.line == first_line);
            let since = first.map_or(until.saturating_sub(NEAR), |first| first + 1)..until;
            let is_disowned = |&first: &usize| {
                self.talk(first.saturating_sub(1)..first).has_any(&[Sign::OtherRoll, Sign::Ignore])
            };
            let is_of_another_kind = |first: usize| {
                let (first, second) = (&self.posts[first], &self.posts[until - 1]);
                let is_alone = second.post.roll.as_ref().is_some_and(|(roll, _)| roll.against.is_none());
                is_alone
                    && first.post.roll.is_some()
                    && first.author() != second.author()
                    && fight.opening != Opening::Tag
            };
            if let Some(first) = first.filter(is_disowned) {
                let notice = Notice::new(
                    "The line before this roll says that it is not for the fight, but it came first and counts.",
                );
                let void = Remedy::Void { line: first_line, when: "If it is not to count" };
                doubts.push(Doubt::new(&self.posts[first].post.place, notice.fix(void)));
            } else if !self.talk(since).has(Sign::OtherRoll) && !first.is_some_and(is_of_another_kind) {
                continue;
            }
            lines.push(finding.place.clone());
        }
        (!lines.is_empty()).then(|| {
            let mut fight = fight.clone();
            fight.clear_of_second_tries(&lines);
            doubts.retain(|doubt| !fight.has_accepted(&doubt.place));
            fight.doubts.extend(doubts);
            fight.doubts.sort_by(|one, other| one.place.cmp(&other.place));
            Arc::new(fight)
        })
    }

    /// Play that goes on past an end looks like a new fight, in which every action could seem a slip.
    fn as_rest_of_another(&self, fight: &Fight) -> Option<Arc<Fight>> {
        let until = self.posts.partition_point(|heard| heard.post.place <= fight.opened_at);
        let is_fighters = |heard: &&Heard| fight.seat_of_author(&heard.post).is_some();
        let mut earlier =
            self.posts[..until].iter().rev().take(NEAR).filter(|_| fight.opening != Opening::Tag);
        let went_on = earlier.find(|heard| heard.fights_on).filter(is_fighters)?;
        let text =
            format!("This may be the rest of the fight that ended before line {}.", went_on.post.place.line);
        let doubt = Doubt::new(&fight.opened_at, Notice::new(text).fix("Settle that fight first."));
        let findings: Vec<_> =
            fight.findings_by_line().into_iter().map(|finding| finding.place.clone()).collect();
        let mut fight = fight.clone();
        fight.doubt(vec![doubt], &findings);
        Some(Arc::new(fight))
    }

    fn with_next_lines(&self, fight: &Fight) -> Option<Arc<Fight>> {
        fight.outcome().filter(|outcome| *outcome != Outcome::Unfinished)?;
        let last = fight.rulings().last()?;
        let from = self.posts.partition_point(|heard| heard.post.place <= last.place);
        self.with_second_try(fight, last, from).or_else(|| self.with_doubt_of_end(fight, last))
    }

    /// Doubts the end if the fallen then post an action, after a missing roll or with no new fight's dice between.
    fn with_doubt_of_end(&self, fight: &Fight, last: &Ruled) -> Option<Arc<Fight>> {
        // Their action may be the very post that ended it.
        let is_before = |post: &Post| {
            post.place < last.place || post.place == last.place && !is_action_of_the_fallen(fight, post)
        };
        let from = self.posts.partition_point(|heard| is_before(&heard.post));
        let opens = |heard: &&Heard| heard.post.tags.iter().any(|tag| matches!(tag.tag, Tag::Fight(_)));
        let posts =
            self.posts[from..].iter().take(NEAR).take_while(|heard| !opens(heard)).map(|heard| &heard.post);
        let mut moves = posts.filter(|post| post.has_moves() && fight.seat_of_author(post).is_some());
        let next = moves.clone().find(|post| is_action_of_the_fallen(fight, post))?;
        let fix = match missing_roll(fight) {
            Some(missing) => {
                format!("If the roll that is missing after line {} was made, enter it.", missing.place.line)
            }
            None if moves.next()?.acts() && moves.any(|post| post.has_die()) => {
                "Look for a line that is missing before it, or a count that went wrong.".to_owned()
            }
            None => return None,
        };
        let text = format!(
            "The fight ends here, but {} went on fighting at line {}.",
            next.person()?.name,
            next.place.line
        );
        let doubt = Doubt::new(&last.place, Notice::new(text).fix(fix));
        let mut fight = fight.clone();
        fight.doubt([fight.doubts.clone(), vec![doubt]].concat(), &[]);
        Some(Arc::new(fight))
    }

    /// The fight with a finding for a second try at its last blow: a lone roll straight after it, by one who rolled in it.
    fn with_second_try(&self, fight: &Fight, last: &Ruled, from: usize) -> Option<Arc<Fight>> {
        let seat = |heard: &Heard| fight.seat_of_author(&heard.post);
        let mut next = self.posts[from..].iter().take(NEAR).filter(|heard| seat(heard).is_some());
        let heard = next.next().filter(|heard| heard.fight.is_none_or(|id| id == fight.id))?;
        let ((roll, source), who) = (heard.post.roll.as_ref()?, seat(heard)?);
        let is_prompt = heard.post.at.seconds_since(self.posts[..from].last()?.post.at) <= AT_ONCE;
        // Two rolls may be the start of a rematch.
        let is_alone = next.next().is_none_or(|next| next.post.roll.is_none());
        let is_again = last.ruling.dice.iter().any(|die| die.who == who && roll.throw.is_of_die(die.dice));
        let is_reported = fight.findings.last().is_some_and(|finding| finding.place == heard.post.place);
        (is_prompt && is_alone && is_again && !is_reported && heard.post.forgery.is_none()).then(|| {
            let mut fight = fight.clone();
            fight.quote(&heard.post);
            let rolled = Rolled { throw: roll.throw, against: None, source: *source };
            fight.apply(Command::RollAgain(who, rolled), &heard.post.place, None);
            Arc::new(fight)
        })
    }
}
