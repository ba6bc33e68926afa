//! Whether a reading is of a fight at all. People also roll for loot, for bets and for fun.

use super::Found;
use crate::natural::bout::{Bout, OPENING};
use crate::natural::cost::Cost;
use crate::natural::line::Line;
use crate::natural::text::{Loudness, Sign};
use crate::referee::Outcome;
use crate::rules::Rule;

/// What an action may cost on average in a reading that fits.
const FITS: Cost = 30;

/// How many of a bout's lines show each thing.
#[derive(Default)]
struct Evidence {
    /// Talk of hit points, or a fighter naming an action.
    rules: u32,
    /// Talk of fighting in general.
    talk: u32,
    /// A fighter's post that tells of violence.
    blows: u32,
    other_games: u32,
}

impl Found {
    pub fn is_a_fight(&self, bout: &Bout<'_>) -> bool {
        let Some(fight) = self.fight() else { return false };
        let Evidence { rules, talk, blows, other_games } = self.evidence(bout);
        let (actions, unposted) = (self.best.memory.actions, self.best.memory.unposted);
        let has_contest = fight
            .rulings()
            .newest_first()
            .any(|ruled| ruled.ruling.rule != Rule::Initiative && !ruled.ruling.dice.is_empty());
        let fits = i64::from(self.cost) <= i64::from(FITS) * (i64::from(actions) + 2);
        let is_knock_out = matches!(fight.outcome(), Some(Outcome::Won(_)))
            && fight.board().seats().any(|seat| fight.board()[seat].hp == 0);
        let fighting = 2 * rules + talk + blows;
        let is_told = 2 * unposted <= actions && 2 * (blows + rules) >= actions.min(20);
        let is_plain = match (fits, is_knock_out) {
            (true, true) => {
                fighting >= 3 && fighting > other_games && (2 * unposted <= actions || talk + rules > 0)
            }
            (true, false) => {
                fighting >= 3
                    && fighting > other_games * if rules > 0 { 1 } else { 3 }
                    && (is_told || rules >= 2)
            }
            (false, _) => fighting >= 8 && fighting > 4 * other_games && (is_told || rules >= 4),
        };
        has_contest && is_plain
    }

    fn evidence(&self, bout: &Bout<'_>) -> Evidence {
        let mut evidence = Evidence::default();
        for line in bout.lines(0..self.lines.min(OPENING)) {
            let is_fighter = self.best.seat_of(line).is_some();
            let names_action = is_fighter && line.cues.iter().any(|cue| cue.loudness == Loudness::Stated);
            let is_other_game = line.words.signs.has(Sign::Wager)
                && (line.talk.has(Sign::Wager) || is_fighter && !is_blow(line));
            evidence.rules += u32::from(names_action || line.talk.has(Sign::HitPoints));
            evidence.talk += u32::from(line.talk.has(Sign::FightTalk));
            evidence.blows += u32::from(is_fighter && !is_other_game && is_blow(line));
            let weight = if line.is_story() && line.post.emote { 1 } else { 2 };
            evidence.other_games += weight * u32::from(is_other_game && line.at <= self.best.memory.last_die);
        }
        evidence
    }
}

fn is_blow(line: &Line<'_>) -> bool {
    line.is_story()
        && (line.words.signs.has(Sign::Violence) || line.cues.iter().any(|cue| cue.verb.is_plain_attack()))
}
