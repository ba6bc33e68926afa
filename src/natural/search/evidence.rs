//! Whether a reading is of a fight at all. People also roll for loot, for bets and for fun.
//!
//! Any long chat has fighting words in it somewhere. In a fight they come with the dice: a post, then its rolls.

use super::Found;
use crate::natural::bout::{Bout, OPENING};
use crate::natural::line::Line;
use crate::natural::text::{Register, Sign};
use crate::place::Place;
use crate::referee::{Fight, Outcome, Ruled};
use crate::rules::Rule;

/// Within how many lines a roll follows the post that called for it.
const SOON: usize = 6;
/// How many lines before the first die are the agreement to fight, if there is one.
const AGREEING: usize = 10;

/// What a contest may cost on average in a reading that fits.
const FITS: usize = 20;
/// The same, at a table that rolls without posting.
const BARELY_FITS: usize = 50;

#[derive(Default)]
struct Evidence {
    /// The fighters' dice from the first action on, and how many of them follow a post that calls for them.
    dice: usize,
    called_for: usize,
    /// Rulings on those dice, and how many have a post that tells of violence or names its action.
    contests: usize,
    blows: usize,
    /// How many of those posts are more than a few words of chat.
    stories: usize,
    /// Lines around the first die that speak of a fight or its rules.
    agreement: usize,
    /// Lines that speak of a wager or a game, and how many of them are the fighters' own.
    other_games: usize,
    own_wagers: usize,
}

impl Found {
    pub fn is_a_fight(&self, bout: &Bout<'_>) -> bool {
        let Some(fight) = self.fight() else { return false };
        let Evidence { dice, called_for, contests, blows, stories, agreement, other_games, own_wagers } =
            self.evidence(bout, fight);
        let is_knock_out = matches!(fight.outcome(), Some(Outcome::Won(_)))
            && fight.board().seats().any(|seat| fight.board()[seat].hp == 0);
        let is_vouched_for = !bout.table.roster.is_empty();
        let is_told = is_knock_out && self.uses_every_die() && stories >= 3 && called_for == dice;
        let strength = blows
            + usize::from(is_told)
            + agreement.min(3)
            + 2 * usize::from(is_knock_out)
            + 3 * usize::from(is_vouched_for);
        let is_orderly = contests > 0 && 10 * called_for >= if contests > 2 { 6 * dice } else { 8 * dice };
        let is_violent = 3 * blows >= contests || agreement > 0 || is_knock_out || is_vouched_for;
        // Some tables agree on a fight and then only roll, and some are too hard to follow closely.
        let rolled = fight.rulings().newest_first().filter(|ruled| is_rolled(ruled)).count();
        let is_agreed = rolled > 0
            && other_games == 0
            && agreement >= 2
            && (is_knock_out && self.uses_every_die() || 4 * blows >= dice);
        // A raid calls out "heal" and "attack" too, so a reading of nothing but short calls has to fit well.
        let is_credible = usize::try_from(self.cost).is_ok_and(|cost| cost <= FITS * (contests + 2))
            || 2 * stories > contests && (own_wagers == 0 || agreement > 0)
            || is_knock_out
                && self.uses_every_die()
                && usize::try_from(self.cost).is_ok_and(|cost| cost <= BARELY_FITS * (rolled + 1))
            || bout.talk(0..bout.first_die() + 1).has(Sign::Initiative)
            || is_vouched_for;
        // One contest with no story to it is as likely a newcomer trying out the dice.
        let is_trial =
            stories == 0 && rolled < 2 && !is_knock_out && !is_vouched_for && fight.outcome().is_some();
        !is_trial
            && is_credible
            && (is_agreed
                || is_orderly
                    && is_violent
                    && strength >= 3
                    && strength > 2 * other_games.min(own_wagers + 1)
                    && (own_wagers == 0 || blows > own_wagers))
    }

    /// Whether a closer reading could make a fight of it.
    pub(super) fn may_be_a_fight(&self, bout: &Bout<'_>) -> bool {
        let evidence = self.fight().map(|fight| self.evidence(bout, fight)).unwrap_or_default();
        3 * evidence.called_for >= evidence.dice || self.is_a_fight(bout)
    }

    /// Whether every die had a use, if not a post.
    fn uses_every_die(&self) -> bool {
        self.fight().is_some_and(|fight| fight.findings.len() == 0) && self.best.memory.dice_after_end == 0
    }

    fn evidence(&self, bout: &Bout<'_>, fight: &Fight) -> Evidence {
        let lines: Vec<&Line<'_>> = bout.lines(0..self.own_lines().min(OPENING)).collect();
        let find = |place: &Place| lines.get(lines.partition_point(|line| line.post.place < *place)).copied();
        let (mut evidence, mut called_for) = (Evidence::default(), Vec::new());
        let mut first_action = None;
        for ruled in fight.rulings().since(0).into_iter().filter(|ruled| is_rolled(ruled)) {
            let dice = ruled.ruling.dice.iter().filter(|die| die.face.is_some());
            let dice: Vec<usize> = dice.filter_map(|die| Some(find(&die.place)?.at)).collect();
            let Some(&first) = dice.iter().min() else { continue };
            first_action.get_or_insert(first);
            // A check has no post, and a follow-up or an interrupt may be some way from its own.
            let is_follow_up = matches!(ruled.ruling.rule, Rule::Check | Rule::FollowUp | Rule::Interrupt);
            let post = ruled
                .post
                .as_ref()
                .and_then(find)
                .filter(|post| post.post.roll.is_none() && first <= post.at + SOON);
            let post = post.filter(|post| post.is_story() || post.is_blow());
            if post.is_some() || is_follow_up {
                called_for.extend(dice.iter().filter(|&&at| at <= first + SOON));
            }
            evidence.contests += usize::from(post.is_some() && !is_follow_up);
            evidence.stories += usize::from(post.is_some_and(Line::is_story) && !is_follow_up);
            evidence.blows += usize::from(post.is_some_and(|post| post.is_blow()) && !is_follow_up);
        }
        let first_die = bout.first_die();
        let opening = first_die.saturating_sub(AGREEING)..first_action.unwrap_or(first_die);
        for line in lines {
            let is_fighter = self.best.seat_of(line).is_some();
            let is_die = is_fighter && bout.has_die(line) && Some(line.at) >= first_action;
            let is_tally =
                line.post.roll.is_none() && line.numbers.iter().all(|number| number.claim.is_some());
            evidence.dice += usize::from(
                is_die && (called_for.contains(&line.at) || !is_tally || line.numbers.is_empty()),
            );
            evidence.called_for += usize::from(is_die && called_for.contains(&line.at));
            let signs = [Sign::FightTalk, Sign::HitPoints, Sign::Initiative].into_iter();
            evidence.agreement +=
                signs.filter(|&sign| opening.contains(&line.at) && line.talk.has(sign)).count().min(2);
            let is_other_game = line.talk.has(Sign::Wager)
                || is_fighter
                    && line
                        .words
                        .find(Sign::Wager)
                        .is_some_and(|at| !line.is_blow() || line.words.all[at].register == Register::Quoted);
            let is_during = is_other_game && (opening.start..=self.best.memory.last_die).contains(&line.at);
            evidence.other_games += usize::from(is_during);
            evidence.own_wagers += usize::from(is_during && is_fighter);
        }
        evidence
    }
}

fn is_rolled(ruled: &Ruled) -> bool {
    ruled.ruling.rule != Rule::Initiative && !ruled.ruling.dice.is_empty()
}
