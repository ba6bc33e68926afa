//! Dice that a fight's rulings leave out, where they look like what is left of a contest that lost a line.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bout::Bout;
use super::habit::Manner;
use super::heard::DieSource;
use super::line::Line;
use super::text::{FaceFit, Number};
use crate::place::Place;
use crate::referee::{Code, Doubt, Fight, Opening, Ruled, Slip};
use crate::remedy::{Notice, Remedy};
use crate::rules::Rule;

/// How many faces a fighter must have typed for each lone number that was none, for the latter to be no habit.
const FACES_FOR_EACH: usize = 2;
/// The most words in a remark that only gives a face, as `((1 ow))` does.
const FEW_WORDS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    OwnAction,
    Other,
}

pub(super) struct UnusedDice<'a, 'b> {
    bout: &'a Bout<'b>,
    fight: &'a Fight,
    /// The fighters' lines, from the first die that counts to the fight's end.
    lines: Vec<&'a Line<'b>>,
    uses: FxHashMap<usize, Use>,
}

impl<'a, 'b> UnusedDice<'a, 'b> {
    pub fn of(bout: &'a Bout<'b>, fight: &'a Fight) -> Self {
        let mut uses = FxHashMap::default();
        for ruling in fight.rulings().newest_first().map(|ruled| &ruled.ruling) {
            for die in ruling.dice.iter().filter(|die| die.face.is_some()) {
                let is_own = ruling.actor == Some(die.who) && ruling.rule != Rule::Initiative;
                let used = uses.entry(bout.position(&die.place)).or_insert(Use::Other);
                *used = if is_own { Use::OwnAction } else { *used };
            }
        }
        let from = uses.keys().min().map_or(bout.len(), |&at| at);
        let end = fight.outcome().and(fight.rulings().last()).map(|last| bout.position(&last.place) + 1);
        let is_fighters = |line: &&Line<'_>| fight.seat_of_author(line.post).is_some();
        let mut lines: Vec<&Line<'_>> =
            bout.lines(from..end.unwrap_or(bout.len())).filter(is_fighters).collect();
        if end.is_none() {
            // The dice of the last post may yet have a use.
            lines.truncate(lines.iter().rposition(|line| line.is_story()).unwrap_or(0));
        }
        Self { bout, fight, lines, uses }
    }

    pub fn doubts(&self) -> Vec<Doubt> {
        let answers = self.answers_to_no_die().map(|(post, die)| {
            let (name, line) = (&post.post.speaker, die.post.place.line);
            let text = format!("The roll on line {line} counts for nothing, but it may answer this post by {name}.");
            let fix = "If a roll of this turn or the last is missing from the log, that is nobody's fault: enter that roll.";
            Doubt::new(&post.post.place, Notice::new(text).fix(fix))
        });
        let typed = self.lone_faces().map(|line| {
            let text = format!(
                "This number looks like {}'s other rolls, but it counts for nothing.",
                line.post.speaker
            );
            let void = Remedy::Void { line: line.post.place.line, when: "If it is no roll" };
            let notice = Notice::new(text).fix("Look for a line that is missing near it.").fix(void);
            Doubt::new(&line.post.place, notice)
        });
        let rolled = self.unexplained().into_iter().map(|die| {
            let text =
                format!("{}'s roll here counts for nothing, and no slip explains it.", die.post.speaker);
            let void = Remedy::Void { line: die.post.place.line, when: "If it was for something else" };
            let notice =
                Notice::new(text).fix("Look for a post or a roll that is missing beside it.").fix(void);
            Doubt::new(&die.post.place, notice)
        });
        let unrolled = self.blows_with_no_dice().map(|(post, _)| {
            let text = format!("{} tells of a blow here, but no roll for it is seen.", post.post.speaker);
            let fix = "If it was rolled, that is nobody's fault: enter the rolls after this line.";
            Doubt::new(&post.post.place, Notice::new(text).fix(fix))
        });
        answers.chain(typed).chain(rolled).chain(unrolled).collect()
    }

    /// The lines whose findings may come only of the lost line.
    pub fn blameless(&self) -> Vec<Place> {
        let next_posts = self.unexplained().into_iter().filter_map(|die| {
            let post = self.lines.iter().find(|line| line.at > die.at && line.is_story())?;
            let mut findings = self.fight.findings.newest_first();
            findings
                .any(|finding| finding.place == post.post.place && finding.code() == Code::OutOfTurn)
                .then_some(*post)
        });
        self.answers_to_no_die()
            .map(|(_, die)| die)
            .chain(next_posts)
            .chain(self.blows_with_no_dice().map(|(_, next)| next))
            .map(|line| line.post.place.clone())
            .collect()
    }

    /// Each post with the lines that follow it.
    fn turns(&self) -> impl Iterator<Item = &[&'a Line<'b>]> {
        self.lines.chunk_by(|_, next| !next.is_story())
    }

    /// The game's dice that are unused in a turn with no finding, though nobody took them back.
    fn unexplained(&self) -> Vec<&'a Line<'b>> {
        let is_unused = |line: &&&Line<'_>| line.dice == Some(DieSource::Rolled) && self.is_unused(line);
        if self.fight.opening == Opening::Tag || self.lines.iter().all(|line| !is_unused(&line)) {
            return Vec::new();
        }
        let is_no_action = |ruled: &&Ruled| !matches!(ruled.ruling.rule, Rule::Action(_));
        let taken_back =
            self.fight.rulings().newest_first().filter(is_no_action).flat_map(|ruled| &ruled.struck);
        let slips = self.fight.findings.newest_first().map(|finding| &finding.place);
        let explained: FxHashSet<&Place> = taken_back.chain(slips).collect();
        let turns = self.turns().filter(|turn| turn.iter().all(|line| !explained.contains(&line.post.place)));
        turns.filter_map(|turn| turn.iter().find(is_unused).copied()).collect()
    }

    /// Each untagged post whose author rolled nothing for it, with another fighter's unused die that follows it.
    fn answers_to_no_die(&self) -> impl Iterator<Item = (&'a Line<'b>, &'a Line<'b>)> {
        self.turns().filter_map(|turn| {
            let (&post, rest) =
                turn.split_first().filter(|(post, _)| post.is_story() && !post.post.acts())?;
            let has_rolled = turn.iter().any(|line| self.use_of(line) == Some(Use::OwnAction));
            let &die = rest.iter().find(|line| line.member != post.member && self.has_one_plain_die(line))?;
            (!has_rolled && self.is_unused(die)).then_some((post, die))
        })
    }

    /// Each untagged attack that nobody rolled for, with the untagged one that was then found to take its author's turn.
    fn blows_with_no_dice(&self) -> impl Iterator<Item = (&'a Line<'b>, &'a Line<'b>)> {
        self.fight.findings.newest_first().filter_map(|finding| {
            let Slip::OutOfTurn { up, .. } = &finding.slip else { return None };
            let next = self.lines.binary_search_by_key(&&finding.place, |line| &line.post.place).ok()?;
            let mut since = self.lines[..next].iter().rev().take_while(|line| !self.bout.has_die(line));
            let is_up = |line: &Line<'_>| {
                self.fight.seat_of_author(line.post).is_some_and(|seat| self.fight.name(seat) == up)
            };
            let post = since.find(|line| is_up(line) && line.is_attack() && !line.post.acts())?;
            Some((*post, self.lines[next])).filter(|(_, next)| !next.post.acts())
        })
    }

    /// Unused numbers that stand alone as their poster's faces do. Any one of them could pass for a count.
    fn lone_faces(&self) -> impl Iterator<Item = &'a Line<'b>> {
        let is_face =
            |number: &Number| number.as_face >= FaceFit::Bare && self.bout.rules().die.can_give(number.value);
        let is_lone = move |line: &&&Line<'_>| {
            line.dice == Some(DieSource::Told)
                && line.member.is_some_and(|member| self.bout.manner(member) != Manner::InGame)
                && (line.is_story() || line.words.all.len() <= FEW_WORDS)
                && matches!(&line.numbers[..], [number] if is_face(number))
        };
        let mut counts: FxHashMap<_, (usize, usize)> = FxHashMap::default();
        for line in self.lines.iter().filter(is_lone) {
            let (used, unused) = counts.entry(line.member).or_default();
            *(if self.use_of(line).is_some() { used } else { unused }) += 1;
        }
        self.lines.iter().filter(is_lone).copied().filter(move |line| {
            self.is_unused(line)
                && counts.get(&line.member).is_some_and(|(used, unused)| FACES_FOR_EACH * unused <= *used)
        })
    }

    fn use_of(&self, line: &Line<'_>) -> Option<Use> {
        self.uses.get(&line.at).copied()
    }

    /// One that the table takes back is accounted for.
    fn is_unused(&self, line: &Line<'_>) -> bool {
        self.use_of(line).is_none() && !self.bout.is_regretted(line.at)
    }

    fn has_one_plain_die(&self, line: &Line<'_>) -> bool {
        self.bout.has_die(line)
            && line.numbers.len() <= 1
            && line.numbers.iter().all(|number| number.claim.is_none())
    }
}
