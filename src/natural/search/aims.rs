//! The actions that one verb could be: whom it is aimed at, or what it prepares.

use super::hearing::Hearing;
use super::reading::Reading;
use crate::natural::cost::{self, Cost};
use crate::natural::line::Line;
use crate::natural::text::{Loudness, Member, Register, Sign};
use crate::referee::Fight;
use crate::rules::{Action, Aim, Board, Catalogue, Detail, Intent, RuleSet, Seat, Timing, Verb};

impl Hearing<'_, '_> {
    /// Each legal action with this verb, and the cost of its aim in the light of `post`. Some that cost too much are left out.
    pub fn aims(self, reading: &Reading, who: Seat, verb: Verb, post: &Line<'_>) -> Vec<(Action, Cost)> {
        let Some(fight) = reading.fight() else { return Vec::new() };
        let board = fight.board_ahead();
        let actions: Vec<(Action, Cost)> = match self.bout.entry(verb).aim {
            Aim::Action => prepared(&fight.rules().catalogue, post)
                .into_iter()
                .map(|(other, cost)| (Action::preparing(verb, Some(other)), cost))
                .collect(),
            Aim::Nobody | Aim::Charge | Aim::Call => vec![(Action::new(verb, []), 0)],
            Aim::Several => self.spreads(fight, &board, who, verb, post),
            Aim::One => self.single_targets(reading, fight, &board, who, verb, post),
        };
        let legal = |(action, cost): (Action, Cost)| {
            let action = fight.rules().declare(&board, who, &action).ok()?;
            let cost = cost + cost_on_the_board(fight.rules(), &board, who, &action);
            Some((action, cost))
        };
        actions.into_iter().filter_map(legal).collect()
    }

    /// In a crowd most targets cost too much, and are left out before the rules are asked about them.
    fn single_targets(
        self,
        reading: &Reading,
        fight: &Fight,
        board: &Board,
        who: Seat,
        verb: Verb,
        post: &Line<'_>,
    ) -> Vec<(Action, Cost)> {
        let spare = self.limit.saturating_sub(reading.cost + cost_of_choice(board, who));
        if spare < 0 {
            return Vec::new();
        }
        let is_friendly = self.bout.entry(verb).is_friendly();
        let names_nobody = post.named.iter().all(Option::is_none);
        let earlier = if names_nobody { self.posts_by(reading, fight, who) } else { Vec::new() };
        let weight =
            |seat| self.member_at(fight, seat).map_or(0, |member| prominence(member, post, &earlier));
        let targets = board.standing().filter(|&seat| seat != who || is_friendly);
        let weights: Vec<(Seat, u8)> = targets.map(|seat| (seat, weight(seat))).collect();
        let likely = weights.iter().filter(|(seat, _)| (board[*seat].side == board[who].side) == is_friendly);
        let most = likely.map(|(_, weight)| *weight).max().unwrap_or(0);
        weights
            .iter()
            .map(|&(seat, weight)| (seat, cost::ANOTHER_IS_NAMED * Cost::from(most.saturating_sub(weight))))
            .filter(|&(_, cost)| cost <= spare)
            .map(|(seat, cost)| (Action::new(verb, [seat]), cost))
            .collect()
    }

    /// The groups that an action on several could be aimed at.
    fn spreads(
        self,
        fight: &Fight,
        board: &Board,
        who: Seat,
        verb: Verb,
        post: &Line<'_>,
    ) -> Vec<(Action, Cost)> {
        let is_named = |seat: Seat| self.member_at(fight, seat).is_some_and(|member| post.names(member));
        let foes: Vec<Seat> = board.opponents(who).take(5).collect();
        let names_some = foes.iter().any(|&seat| is_named(seat)) && !post.words.signs.has(Sign::Everyone);
        let groups = (1..1_usize << foes.len()).map(|chosen| {
            let is_in = |at: usize| chosen >> at & 1 == 1;
            let unlikely =
                (0..foes.len()).filter(|&at| is_in(at) != (!names_some || is_named(foes[at]))).count();
            let targets = (0..foes.len()).filter(|&at| is_in(at)).map(|at| foes[at]);
            (Action::new(verb, targets), cost::TARGET_NOT_AS_NAMED * unlikely as Cost)
        });
        let everyone = Action::new(verb, board.standing().filter(|&seat| seat != who));
        let has_allies = everyone.targets.len() > foes.len();
        groups.chain(has_allies.then_some((everyone, 0))).collect()
    }
}

/// How plainly a post points at `member`: 2 in brackets or after an action's name, 1 anywhere in it or `earlier`, else 0.
fn prominence(member: Member, post: &Line<'_>, earlier: &[&Line<'_>]) -> u8 {
    let stated = post.cues.iter().filter(|cue| cue.loudness == Loudness::Stated).map(|cue| cue.at);
    let is_pointed = |at: usize| {
        post.words.all[at].register == Register::Aside || stated.clone().any(|cue| cue < at && at <= cue + 4)
    };
    if (0..post.named.len()).any(|at| post.named[at] == Some(member) && is_pointed(at)) {
        2
    } else {
        u8::from(post.names(member) || earlier.iter().any(|line| line.names(member)))
    }
}

/// The more there are to choose from, the less likely each is, which tells teams from a free-for-all.
fn cost_of_choice(board: &Board, who: Seat) -> Cost {
    cost::EACH_OTHER_TARGET * board.opponents(who).skip(1).count() as Cost
}

/// What an action prepares: the other action that its post names, or else any that rolls a die.
fn prepared(catalogue: &Catalogue, post: &Line<'_>) -> Vec<(Verb, Cost)> {
    let loudness = |verb| post.cue(verb).map(|cue| cue.loudness);
    let rolled = catalogue.listed().filter(|(_, entry)| entry.timing != Timing::Unrolled);
    let is_named = |verb| loudness(verb).is_some_and(|loudness| loudness != Loudness::Hint);
    let names_one = rolled.clone().any(|(verb, _)| is_named(verb));
    let likely = rolled.filter(|&(verb, _)| !names_one || is_named(verb));
    likely
        .map(|(verb, entry)| {
            (
                verb,
                if loudness(verb).is_some() {
                    0
                } else if entry.is_plain() {
                    cost::PREPARES_PLAIN
                } else {
                    cost::PREPARES_OTHER
                },
            )
        })
        .collect()
}

/// How odd an action is for this fighter, whatever was said.
pub(super) fn cost_on_the_board(rules: &RuleSet, board: &Board, who: Seat, action: &Action) -> Cost {
    let is_ally = |seat: &&Seat| board[**seat].side == board[who].side;
    let wrong_side = action
        .targets
        .iter()
        .filter(|seat| is_ally(seat) != rules.catalogue[action.verb].is_friendly())
        .count() as Cost;
    let choice = if action.targets.is_empty() { 0 } else { cost_of_choice(board, who) };
    let wastes = !board.is_charging(who)
        && rules
            .conditions(board, who)
            .iter()
            .any(|held| matches!(held.detail, Detail::Action(verb) if verb != action.verb));
    let patient = action.targets.first().copied().unwrap_or(who);
    let is_needless =
        rules.catalogue[action.verb].intent == Intent::Heal && board[patient].hp == board[patient].full_hp;
    cost::WRONG_SIDE * wrong_side.min(1)
        + choice
        + cost::ACTION_WASTED * (Cost::from(wastes) + Cost::from(is_needless))
}
