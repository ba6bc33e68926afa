//! Which of the kept posts deserve a second reading, and whether it beats the first.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::agreed;
use super::bout::{Bout, LEAD_IN, OPENING};
use super::cost::{self, Cost};
use super::heard::Heard;
use super::line::Line;
use super::lost_place;
use super::rollers::Rollers;
use super::search::{self, Found, Progress};
use super::text::{ActionCue, FaceFit, Loudness, Register, Sign, Signs, action_cues};
use super::thread::Thread;
use crate::limits;
use crate::people::People;
use crate::place::Place;
use crate::referee::{Code, Fight, FightId, Finding, Opening, Outcome, Post, Referee, Ruled, main_channel};
use crate::rules::{Initiative, Rule, RuleSet, Untagged, only};

/// How many of a fight's last posts could end it in words.
const LAST_WORDS: usize = 12;

pub(super) struct Scene<'a> {
    pub posts: &'a [Heard],
    pub referee: &'a Referee,
    pub people: &'a People,
    pub log_has_ended: bool,
    /// Present for a live reading, which may build on the last. One that is to stand for good may not.
    pub progress: Option<&'a Progress>,
}

/// A fight as the referee took it from the tags.
pub(super) struct Written<'a> {
    pub serial: u64,
    /// As it stood when it opened.
    pub opening: &'a Arc<Fight>,
    pub fight: &'a Arc<Fight>,
    pub is_closed: bool,
}

/// What came of reading some posts again.
pub(super) struct Verdict {
    pub serial: u64,
    pub opening: Opening,
    /// Absent if the posts stand as written.
    pub fight: Option<Arc<Fight>>,
    /// The fights that the referee made of the same posts.
    pub rivals: Vec<FightId>,
    /// Where they are in the scene.
    pub posts: Vec<usize>,
    /// Whether no later post can change it.
    pub is_final: bool,
}

impl Verdict {
    fn instead_of(one: &Written<'_>, fight: Option<Arc<Fight>>) -> Self {
        let (opening, rivals) = (one.fight.opening, vec![one.fight.id]);
        Self { serial: one.serial, opening, fight, rivals, posts: Vec::new(), is_final: one.is_closed }
    }
}

/// Whether a tagged fight's findings could come of the referee having lost its place.
fn may_have_lost_its_place(fight: &Fight) -> bool {
    let codes = [
        Code::StrayRoll,
        Code::SecondTry,
        Code::OutOfTurn,
        Code::MissingRoll,
        Code::IllegalAction,
        Code::WrongOpponent,
    ];
    let slips = fight.findings.newest_first().map(Finding::code).filter(|code| codes.contains(code));
    // One missing roll is enough, since each later die may then have been taken for the one before it.
    slips.enumerate().any(|(before, code)| before > 0 || code == Code::MissingRoll)
        || lost_place::late_die_before_a_slip(fight).is_some()
}

/// The most that another reading of a tagged fight may cost. Where all is in tags it can mend a slip or two,
/// but only one for a table that has slipped from the start.
fn most_for_a_reading(fight: &Fight, bout: &Bout<'_>) -> Cost {
    const FEW: usize = 4;
    const CLEAN_TURNS: u32 = 3;
    let findings = fight.findings_by_line();
    let is_after_first = |ruled: &&Ruled| findings.first().is_some_and(|first| ruled.place >= first.place);
    let began_well = || {
        fight.rulings().since(0).into_iter().find(is_after_first).is_none_or(|ruled| ruled.turn > CLEAN_TURNS)
    };
    let is_untagged = |line: &Line<'_>| {
        line.member.is_some()
            && line.post.roll.is_none()
            && line.post.tags.is_empty()
            && (line.is_story() || !line.numbers.is_empty() || !line.cues.is_empty())
    };
    match () {
        () if bout.lines(0..OPENING).any(is_untagged) => Cost::MAX,
        () if findings.len() <= FEW || began_well() => cost::A_FEW_SLIPS,
        () => cost::ONE_SLIP,
    }
}

/// Whether the tags have left dice or actions of this fight unaccounted for, or have just found a second try.
pub(super) fn may_be_read_otherwise(fight: &Fight) -> bool {
    let recent = fight.findings.newest_first().take(8);
    let is_new = |finding: &Finding| fight.lines.last().is_some_and(|post| post.place == finding.place);
    fight.findings.last().is_some_and(|finding| finding.code() == Code::SecondTry && is_new(finding))
        || recent
            .filter(|finding| matches!(finding.code(), Code::StrayRoll | Code::Unclear | Code::MissingRoll))
            .count()
            >= 2
}

/// Whether anyone has healed or helped another, as only a teammate would.
fn has_help(fight: &Fight) -> bool {
    fight.rulings().newest_first().any(|Ruled { ruling, .. }| {
        matches!(ruling.rule, Rule::Action(verb) if fight.rules().catalogue[verb].is_friendly())
            && ruling.target.is_some_and(|target| Some(target) != ruling.actor)
    })
}

/// Whether a post that no tag explains is followed by a slip that it could account for.
fn has_unread_post<'a>(fight: &Fight, own: impl Iterator<Item = &'a Heard> + Clone) -> bool {
    let slips = |codes: &[Code]| -> FxHashSet<&Place> {
        fight
            .findings
            .newest_first()
            .filter(|finding| codes.contains(&finding.code()))
            .map(|finding| &finding.place)
            .collect()
    };
    let loose = slips(&[Code::StrayRoll, Code::SecondTry, Code::OutOfTurn]);
    if loose.is_empty() {
        return false;
    }
    let unclear = slips(&[Code::Unclear]);
    let is_unread = |heard: &Heard| {
        let (post, words) = (&heard.post, || heard.words(fight.rules()));
        let says_something = || {
            !action_cues(words()).is_empty()
                || words().all.iter().any(|word| word.register != Register::Aside)
        };
        post.roll.is_none() && (post.tags.is_empty() || unclear.contains(&post.place)) && says_something()
    };
    own.clone().zip(own.skip(1)).any(|(post, next)| loose.contains(&next.post.place) && is_unread(post))
}

/// Whether the first action has no tag, and its first die is that of a defender who had just told of a blow.
fn opens_with_a_defender<'a>(fight: &Fight, own: impl Iterator<Item = &'a Heard>) -> bool {
    let is_first = |ruled: &&Ruled| ruled.turn == 1 && !ruled.guesses.is_empty();
    let Some(ruled) = fight.rulings().newest_first().filter(is_first).last() else { return false };
    let first = ruled.ruling.dice.iter().min_by_key(|die| &die.place);
    first.filter(|die| Some(die.who) != ruled.ruling.actor).is_some_and(|die| {
        let post = own.take_while(|heard| heard.post.place < die.place).last();
        post.is_some_and(|heard| heard.gist(fight.rules()).is_attack())
    })
}

/// Whether a roll was taken for the plain attack, though the post that it rests on names another action.
fn infers_against_the_words<'a>(fight: &Fight, mut own: impl Iterator<Item = &'a Heard>) -> bool {
    let catalogue = &fight.rules().catalogue;
    if catalogue.untagged != Untagged::AnyOrder {
        return false;
    }
    let guesses = fight.rulings().newest_first().flat_map(|ruled| &ruled.guesses);
    let grounds: FxHashSet<&Place> = guesses.map(|guess| &guess.place).collect();
    let names_another = |cue: &ActionCue| cue.loudness >= Loudness::Plain && !catalogue[cue.verb].is_plain();
    !grounds.is_empty()
        && own.any(|heard| {
            heard.post.prose
                && grounds.contains(&heard.post.place)
                && action_cues(heard.words(fight.rules())).iter().any(names_another)
        })
}

impl Scene<'_> {
    pub fn read(&self, written: &[Written<'_>]) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        let is_found = |id| written.iter().any(|one| one.fight.id == id && one.fight.opening != Opening::Tag);
        let mut free: Vec<bool> =
            self.posts.iter().map(|heard| !heard.is_spent && heard.fight.is_none_or(is_found)).collect();
        for one in written {
            if one.fight.opening == Opening::Tag {
                verdicts.extend(self.read_tagged(one));
            } else if self.is_sound(one) && !self.has_dice_before(one, &free) {
                let from = self.posts.partition_point(|heard| heard.post.place < one.fight.opened_at);
                let own = |heard: &Heard| heard.serial <= one.serial && is_by(heard, one.fight);
                let span = self.posts.iter().zip(&mut free).skip(from);
                span.for_each(|(heard, free)| *free &= !own(heard) && heard.fight != Some(one.fight.id));
            }
        }
        let mut rollers = Rollers::new(self, &self.referee.table, &free);
        for start in 0..self.posts.len() {
            let heard = &self.posts[start];
            if !free[start] {
                continue;
            }
            let table = match heard.dice(&self.referee.table) {
                Some(_) => Some(self.referee.table.clone()),
                None => agreed::with_die(self, start),
            };
            let Some(table) = table else { continue };
            if table.rules.die != rollers.table.rules.die {
                rollers = Rollers::new(self, &table, &free);
            }
            let thread = Thread::starting_at(self, &rollers, start);
            let verdict =
                thread.and_then(|thread| self.read_untagged(&thread, start, &free, written, &verdicts));
            if let Some(verdict) = verdict {
                verdict.posts.iter().for_each(|&at| free[at] = false);
                rollers.keep_only(&free);
                verdicts.push(verdict);
            }
        }
        self.add_aftermaths(written, &mut verdicts);
        verdicts
    }

    fn add_aftermaths(&self, written: &[Written<'_>], verdicts: &mut Vec<Verdict>) {
        for fight in verdicts.iter_mut().filter_map(|verdict| verdict.fight.as_mut()) {
            self.with_aftermath(fight).into_iter().for_each(|changed| *fight = changed);
        }
        for one in written {
            let is_replaced =
                |verdict: &Verdict| verdict.fight.is_some() && verdict.rivals.contains(&one.fight.id);
            if let Some(fight) = self.with_aftermath(one.fight).filter(|_| !verdicts.iter().any(is_replaced))
            {
                verdicts.push(Verdict::instead_of(one, Some(fight)));
            }
        }
    }

    pub fn rules(&self) -> &RuleSet {
        &self.referee.table.rules
    }

    /// The signs in the talk among these posts.
    pub fn talk(&self, posts: Range<usize>) -> Signs {
        self.posts.get(posts).into_iter().flatten().map(|heard| heard.gist(self.rules()).talk).collect()
    }

    /// Leaves out guild and party talk, unless it holds a move, a number or the fighters' word on how it ended,
    /// or they mostly post there. It gives that channel too.
    fn without_side_talk(
        &self,
        mut posts: Vec<usize>,
        is_fighters: impl Fn(&Heard) -> bool,
    ) -> (Vec<usize>, Option<&str>) {
        let own = posts.iter().map(|&at| &self.posts[at]).filter(|heard| is_fighters(heard));
        let played_in = main_channel(own.map(|heard| heard.post.as_ref()));
        let has_die = |heard: &Heard| heard.dice(&self.referee.table).is_some();
        let last_die =
            posts.iter().copied().rfind(|&at| is_fighters(&self.posts[at]) && has_die(&self.posts[at]));
        posts.retain(|&at| {
            let heard = &self.posts[at];
            let ends_it = || {
                last_die.is_some_and(|last| at > last)
                    && is_fighters(heard)
                    && self.talk(at..at + 1).has_any(&[Sign::Yield, Sign::Draw, Sign::Adjourn])
            };
            let has_count = || {
                heard.has_loose_digit()
                    && heard.numbers(self.rules()).iter().any(|number| number.claim.is_some())
            };
            heard.post.group_channel().is_none_or(|channel| {
                Some(channel) == played_in
                    || heard.post.has_moves()
                    || has_die(heard)
                    || has_count()
                    || ends_it()
            })
        });
        (posts, played_in)
    }

    /// The posts from the one with which a fight opened to its last.
    fn span(&self, one: &Written<'_>) -> Range<usize> {
        let from = self.posts.partition_point(|heard| heard.serial < one.serial);
        let last = one.fight.lines.last().map(|post| &post.place);
        from..self.posts.partition_point(|heard| Some(&heard.post.place) <= last).max(from)
    }

    /// Whether the tags account for all of a fight, so that it is not worth reading again.
    fn is_sound(&self, one: &Written<'_>) -> bool {
        let (fight, rules) = (one.fight, self.rules());
        let has_number = |heard: &Heard| {
            let words = heard.words(rules);
            let found = heard.numbers(rules);
            words.signs.has(Sign::Level)
                || found.iter().any(|number| number.claim.is_some() || number.as_face >= FaceFit::Bare)
        };
        let own = self.posts[self.span(one)].iter().filter(|heard| is_in(heard, fight));
        let speaks_of_an_end = |heard: &Heard| {
            heard.words(rules).signs.has_any(&[Sign::Yield, Sign::YieldHint, Sign::Draw, Sign::Over])
        };
        let speaks_of_teams = || {
            let from = self.posts.partition_point(|heard| heard.post.place < fight.opened_at);
            self.talk(from.saturating_sub(LEAD_IN)..self.span(one).start).has_any(&[Sign::Versus, Sign::Team])
        };
        let agrees_a_rule = |heard: &Heard| {
            let talk = || heard.gist(rules).talk;
            !heard.post.has_moves()
                && (talk().has_any(&[Sign::RaceTo, Sign::TiesAgain, Sign::BeginEngaged])
                    || talk().has(Sign::Initiative) && rules.initiative != Initiative::Roll)
        };
        let has_ended = fight.outcome().is_some_and(|outcome| outcome != Outcome::Unfinished);
        let is_clear = match fight.opening {
            Opening::Tag => {
                !may_have_lost_its_place(fight)
                    && !own.clone().take_while(|heard| heard.post.roll.is_none()).any(agrees_a_rule)
                    && !has_unread_post(fight, own.clone())
                    && !opens_with_a_defender(fight, own.clone())
            }
            // The tags never find teams.
            opening => {
                fight.findings.len() == 0
                    && (has_ended && !speaks_of_teams() && !has_help(fight)
                        || opening == Opening::Roster
                        || fight.entrants().count() == 2)
            }
        };
        is_clear
            && !infers_against_the_words(fight, own.clone())
            && (has_ended || !own.clone().rev().take(LAST_WORDS).any(speaks_of_an_end))
            && !own.clone().any(|heard| heard.has_loose_digit() && has_number(heard))
    }

    fn has_dice_before(&self, one: &Written<'_>, free: &[bool]) -> bool {
        let until = self.posts.partition_point(|heard| heard.post.place < one.fight.opened_at);
        let mut earlier = self.posts[..until].iter().zip(free).rev().take(LEAD_IN);
        earlier.any(|(heard, &free)| {
            free && heard.fight.is_none()
                && is_by(heard, one.fight)
                && heard.dice(&self.referee.table).is_some()
        })
    }

    fn read_tagged(&self, one: &Written<'_>) -> Option<Verdict> {
        let span = self.span(one);
        let is_whole = self.posts.get(span.start).is_some_and(|heard| heard.serial == one.serial);
        if !is_whole || self.is_sound(one) || one.fight.entrants().count() > limits::NATURAL_FIGHTERS {
            return None;
        }
        let members = one.fight.entrants().filter_map(|(_, entrant)| entrant.person.clone()).collect();
        let posts: Vec<usize> = span.skip(1).filter(|&at| is_in(&self.posts[at], one.fight)).collect();
        let (posts, played_in) = self.without_side_talk(posts, |heard| is_by(heard, one.fight));
        let mut bout = Bout::new(self, &posts, members, one.fight.table.clone());
        bout.is_over = one.is_closed;
        bout.played_in = played_in;
        let written = search::as_written(&bout, Referee::of(one.opening.clone()), posts.len());
        // What the rules inferred against a post's own words is no more to be believed than a guess.
        let (margin, rival_margin) =
            match infers_against_the_words(one.fight, posts.iter().map(|&at| &self.posts[at])) {
                true => (0, 0),
                false => (cost::GUESSING_IN_A_TAGGED_FIGHT, cost::CLOSE_RIVAL),
            };
        let is_better = |guessed: &Found| guessed.cost < written.cost - margin;
        let ceiling = (written.cost - rival_margin).min(most_for_a_reading(one.fight, &bout));
        let fight = match search::in_tagged(&bout, one, ceiling) {
            Some(guessed) if guessed.supposes_a_die() => {
                match guessed.without_supposing().filter(is_better) {
                    Some(plainer) => plainer.into_fight(&bout, one.is_closed),
                    None => guessed.doubting(&bout, one.fight, one.is_closed),
                }
            }
            Some(guessed) if is_better(&guessed) => guessed.into_fight(&bout, one.is_closed),
            rival => written.with_rival(rival).checking(&bout, one.fight, one.is_closed),
        };
        Some(Verdict::instead_of(one, fight))
    }

    fn read_untagged(
        &self,
        thread: &Thread,
        start: usize,
        free: &[bool],
        written: &[Written<'_>],
        earlier: &[Verdict],
    ) -> Option<Verdict> {
        let (posts, is_cut) = thread.extent(self, start, free);
        let (posts, played_in) = self.without_side_talk(posts, |heard| thread.has(heard));
        let is_wordy = |post: &Post| post.prose || !post.has_moves();
        if !posts
            .iter()
            .take(OPENING)
            .any(|&at| thread.has(&self.posts[at]) && is_wordy(&self.posts[at].post))
        {
            return None;
        }
        let mut bout = Bout::new(self, &posts, thread.people.clone(), thread.table.clone());
        bout.is_over = is_cut || self.log_has_ended;
        bout.played_in = played_in;
        let guessed = search::untagged(&bout, thread)?;
        let (lines, fight) = (guessed.lines, guessed.fight()?);
        let mut own: Vec<usize> = posts[..guessed.own_lines()]
            .iter()
            .copied()
            .filter(|&at| is_by(&self.posts[at], fight))
            .collect();
        let is_rival = |one: &&Written<'_>| {
            let is_taken =
                |verdict: &Verdict| verdict.fight.is_some() && verdict.rivals.contains(&one.fight.id);
            own.iter().any(|&at| self.posts[at].fight == Some(one.fight.id)) && !earlier.iter().any(is_taken)
        };
        let rivals: Vec<&Written<'_>> = written.iter().filter(is_rival).collect();
        let (last, now) = (self.posts.get(*own.last()?)?, self.posts.last()?);
        let is_long_over = fight.outcome().is_some()
            && now.post.at.seconds_since(last.post.at) > self.rules().seconds.reopen;
        let is_final = bout.is_over || is_long_over || lines + LEAD_IN < posts.len();
        let as_written = || search::as_written(&bout, Referee::new(self.referee.table.clone(), 0), lines);
        let fight = match (!rivals.is_empty()).then(as_written) {
            None if !guessed.is_a_fight(&bout) => None,
            Some(written) if written.cost <= guessed.cost + cost::GUESSING => {
                only(rivals.iter()).and_then(|one| written.checking(&bout, one.fight, is_final))
            }
            _ => guessed.into_fight(&bout, is_final),
        };
        if fight.is_none() && rivals.is_empty() {
            let end = thread.end_as_a_game(self, start, &posts);
            own.retain(|&at| at < end);
        }
        let rivals = rivals.iter().map(|one| one.fight.id).collect();
        Some(Verdict {
            serial: self.posts[start].serial,
            opening: Opening::Found,
            fight,
            rivals,
            posts: own,
            is_final,
        })
    }
}

/// Whether the referee took a post for this fight, or it is its moderator's talk.
fn is_in(heard: &Heard, fight: &Fight) -> bool {
    heard.fight.map_or_else(
        || !heard.post.has_moves() && fight.is_moderated_by(&heard.post.author),
        |id| id == fight.id,
    )
}

fn is_by(heard: &Heard, fight: &Fight) -> bool {
    fight.seat_of_author(&heard.post).is_some()
}
