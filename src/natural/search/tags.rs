//! A post's exact tags, which are taken as they stand unless the table plainly did not play them.

use super::aims::cost_on_the_board;
use super::hearing::Hearing;
use super::reading::Reading;
use crate::natural::bout::OPENING;
use crate::natural::cost;
use crate::natural::text::Sign;
use crate::notation::Tag;
use crate::referee::{Code, Command, Fight, Move, Opening, Slip};
use crate::rules::{Action, Aim, Purpose, Refusal, Role, Seat, Stage};

impl Hearing<'_, '_> {
    /// The action of a tag that leaves nothing to guess, whether or not the rules allow it.
    pub fn tagged_action(self, fight: &Fight, who: Seat) -> Option<Action> {
        let tag =
            self.line.post.tags.iter().find(|tag| matches!(tag.tag, Tag::Act(..) | Tag::Prepare(..)))?;
        let Move::Act(action) = fight.exact_move(who, &tag.tag)? else { return None };
        let board = fight.board_ahead();
        let is_vague = matches!(fight.rules().declare(&board, who, &action), Err(Refusal::Unclear(_)))
            || (fight.opening != Opening::Tag
                && matches!(self.bout.entry(action.verb).aim, Aim::One | Aim::Several)
                && action.targets.is_empty()
                && board.opponents(who).count() > 1);
        (!is_vague).then_some(action)
    }

    pub fn tagged(self, reading: &Reading, fight: &Fight, who: Seat, action: Action, out: &mut Vec<Reading>) {
        let repeats = fight.actor() == who && fight.action().is_some_and(|open| open.verb == action.verb);
        let is_firm = fight.opening == Opening::Tag || self.line.post.corrected;
        if fight.opening == Opening::Tag
            || !fight.is_up(who)
                && fight.awaited_purpose() != Some(Purpose::Initiative)
                && (repeats || fight.stage() == Stage::Open)
        {
            let mut as_written = reading.clone();
            self.declare(&mut as_written, who, action.clone(), self.line, None);
            out.push(as_written);
        }
        if fight.opening == Opening::Tag {
            // The table may have gone on past a line that is lost, or a turn that was forgotten.
            let is_on_course =
                repeats || fight.turn_number() == 0 || (fight.is_up(who) && fight.awaited().rolls.is_empty());
            for mut ready in if is_on_course { Vec::new() } else { self.with_turn(reading, who, 0) } {
                self.declare(&mut ready, who, action.clone(), self.line, None);
                out.push(ready);
            }
            return;
        }
        for ready in self.with_turn(reading, who, 0) {
            let Some(board) = ready.fight().map(Fight::board_ahead) else { continue };
            let mut kinds =
                fight.rules().catalogue.listed().filter(|(_, entry)| entry.role == Role::KindOf(action.verb));
            if let (Some((harm, _)), &[foe]) =
                (kinds.find(|(_, entry)| !entry.is_friendly()), &action.targets[..])
                && self.bout.entry(action.verb).is_friendly()
                && board[foe].side != board[who].side
            {
                let is_known = self
                    .bout
                    .lines(0..(self.line.at + 6).min(OPENING))
                    .any(|line| line.words.signs.has(Sign::HealingHarms));
                let mut hostile =
                    ready.clone().paying(if is_known { cost::HARM_AS_SAID } else { cost::HARM_UNSAID });
                let (cue, action) = (self.line.cue(action.verb), Action::new(harm, [foe]));
                let guess = self.line.guess(cue.map(|cue| cue.at), fight.tag_for(&action));
                self.declare(&mut hostile, who, action, self.line, Some(guess));
                out.push(hostile);
            }
            let cost = fight
                .rules()
                .declare(&board, who, &action)
                .map_or(0, |action| cost_on_the_board(fight.rules(), &board, who, &action));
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
            self.command(
                &mut unmeant,
                Command::Report(who, Slip::NotPlayed { action: fight.tag_for(&action) }),
                None,
            );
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
            let did = match bracketed.tag {
                Tag::NoRoll if self.line.words.signs.has(Sign::Allow) => None,
                Tag::Rolled(_) | Tag::NoRoll | Tag::Yield | Tag::Level(_) | Tag::Sheet(..) | Tag::Pass => {
                    reading.fight().and_then(|fight| fight.exact_move(who, &bracketed.tag))
                }
                _ => None,
            };
            match did {
                Some(Move::Roll(die)) => rolled = rolled.or(Some(self.sourced(die))),
                Some(Move::Decline) => {
                    self.apply(&mut reading, who, Move::Decline, None);
                    out.extend(
                        self.walked_over(&reading)
                            .filter(|_| reading.running().is_some_and(|fight| fight.actor() != who)),
                    );
                }
                Some(Move::Pass) if post.corrected => {
                    self.apply(&mut reading, who, Move::Pass, None);
                    self.command(&mut reading, Command::VoidDice(who), None);
                    reading.note_habit(who, |habits| habits.acted_at = self.line.at as u32);
                }
                Some(did) => _ = self.apply(&mut reading, who, did, None),
                None => {}
            }
        }
        match rolled {
            Some(rolled) => self.die(reading, who, rolled, None, out),
            None => out.push(reading),
        }
    }
}
