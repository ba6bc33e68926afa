//! A post's exact tags, which are taken as they stand unless the table plainly did not play them.

use super::aims::cost_on_the_board;
use super::hearing::Hearing;
use super::reading::Reading;
use crate::natural::bout::OPENING;
use crate::natural::cost;
use crate::natural::text::Sign;
use crate::notation::Tag;
use crate::referee::{Code, Deed, Fight, Opening};
use crate::rules::{Action, Purpose, Refusal, Seat, Stage, Verb};

impl Hearing<'_, '_> {
    /// The action of a tag that leaves nothing to guess, whether or not the rules allow it.
    pub fn tagged_action(self, fight: &Fight, who: Seat) -> Option<Action> {
        let tag = self.line.post.tags.iter().find(|tag| matches!(tag.tag, Tag::Act(..) | Tag::BuildUp(_)))?;
        let Deed::Act(action) = fight.exact_deed(who, &tag.tag)? else { return None };
        let board = fight.board_ahead();
        let is_vague = matches!(board.declare(who, &action), Err(Refusal::Unclear(_)))
            || (fight.opening != Opening::Tag
                && action.verb == Verb::Aoe
                && action.targets.is_empty()
                && board.opponents(who).count() > 1);
        (!is_vague).then_some(action)
    }

    pub fn tagged(self, reading: &Reading, fight: &Fight, who: Seat, action: Action, out: &mut Vec<Reading>) {
        let repeats =
            fight.in_hand().0 == who && fight.in_hand().1.is_some_and(|open| open.verb == action.verb);
        let is_firm = fight.opening == Opening::Tag || self.line.post.corrected;
        if fight.opening == Opening::Tag
            || !fight.is_up(who)
                && fight.awaited_purpose() != Some(Purpose::Initiative)
                && (repeats || fight.in_hand().2 == Stage::Open)
        {
            let mut as_written = reading.clone();
            self.declare(&mut as_written, who, action.clone(), self.line, None);
            out.push(as_written);
        }
        if fight.opening == Opening::Tag {
            return;
        }
        for ready in self.with_turn(reading, who, 0) {
            let Some(board) = ready.fight().map(Fight::board_ahead) else { continue };
            if let (Verb::Heal, &[foe]) = (action.verb, &action.targets[..])
                && board[foe].side != board[who].side
            {
                let is_known = self
                    .bout
                    .lines(0..(self.line.at + 6).min(OPENING))
                    .any(|line| line.words.signs.has(Sign::Undead));
                let mut hostile = ready.clone().paying(if is_known { 5 } else { 25 });
                let action = Action::new(Verb::HostileHeal, [foe]);
                let guess =
                    self.line.guess(self.line.cue(Verb::Heal).map(|cue| cue.at), fight.tag_for(&action));
                self.declare(&mut hostile, who, action, self.line, Some(guess));
                out.push(hostile);
            }
            let cost =
                board.declare(who, &action).map_or(0, |action| cost_on_the_board(&board, who, &action));
            let mut ready = ready.paying(cost);
            self.declare(&mut ready, who, action.clone(), self.line, None);
            out.push(ready);
        }
        if !is_firm {
            // A tag in the midst of an aside is being explained and not played.
            let is_quoted = !self.line.post.prose && self.line.words.all.len() > 10;
            let is_taken_back = is_quoted || self.bout.is_regretted(self.line.at);
            let mut unmeant = reading.clone().paying(if is_taken_back {
                0
            } else {
                cost::TAG_NOT_MEANT - cost::slip(Code::IllegalAction)
            });
            let text = format!(
                "{} posted {}, but the table went on as if they had not, so it does nothing. To make it count, amend the line to the same tag.",
                fight.name(who),
                fight.tag_for(&action)
            );
            self.change_fight(&mut unmeant, |fight| {
                fight.report(Code::IllegalAction, Some(who), &self.line.post.place, text)
            });
            out.push(unmeant);
        }
    }

    /// The tags in a fighter's post that are neither an action nor an answer, and a roll line's dice.
    pub fn tagged_moves(self, mut reading: Reading, out: &mut Vec<Reading>) {
        let (post, Some(who)) = (self.line.post, reading.seat_of(self.line)) else {
            return out.push(reading);
        };
        let mut rolled = self.stated_roll(&reading, who);
        for bracketed in &post.tags {
            let deed = match bracketed.tag {
                Tag::NoRoll if self.line.words.signs.has(Sign::StandGround) => None,
                Tag::Rolled(_) | Tag::NoRoll | Tag::Yield | Tag::Level(_) | Tag::Pass => {
                    reading.fight().and_then(|fight| fight.exact_deed(who, &bracketed.tag))
                }
                _ => None,
            };
            match deed {
                Some(Deed::Roll(die)) => rolled = rolled.or(Some(self.sourced(die))),
                Some(Deed::Decline) => {
                    self.apply(&mut reading, who, Deed::Decline, None);
                    out.extend(
                        self.walked_over(&reading)
                            .filter(|_| reading.running().is_some_and(|fight| fight.in_hand().0 != who)),
                    );
                }
                Some(deed) => _ = self.apply(&mut reading, who, deed, None),
                None => {}
            }
        }
        match rolled {
            Some(rolled) => self.die(reading, who, rolled, None, out),
            None => out.push(reading),
        }
    }
}
