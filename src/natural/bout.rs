//! The posts of what may be one fight, and what is true of them under any reading.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxBuildHasher;

use super::habit::{Habit, Manner};
use super::heard::{DieSource, Heard};
use super::line::Line;
use super::scene::Scene;
use super::search::Progress;
use super::text::{ActionCue, FaceFit, Loudness, Member, Nicknames, Number, Sign, Signs};
use crate::people::{People, Person};
use crate::place::Place;
use crate::referee::{Referee, Table};
use crate::rules::{ActionEntry, RuleSet, Verb};

/// How many posts before the first die may belong to a bout.
pub(super) const LEAD_IN: usize = 40;
/// How many lines are looked through for what a table agreed, and for its habits.
pub(super) const OPENING: usize = 200;

pub(super) struct Bout<'a> {
    pub table: Arc<Table>,
    pub referee: &'a Referee,
    pub people: &'a People,
    pub members: Vec<Arc<Person>>,
    /// Whether no more lines will come.
    pub is_over: bool,
    /// The group's channel in which its members mostly post, if they do.
    pub played_in: Option<&'a str>,
    pub log_has_ended: bool,
    pub progress: Option<&'a Progress>,
    heard: Vec<&'a Heard>,
    lines: Vec<OnceLock<Line<'a>>>,
    nicknames: Nicknames,
    habits: Vec<Habit<'a>>,
    names_its_actions: OnceLock<bool>,
}

impl<'a> Bout<'a> {
    pub fn new(scene: &Scene<'a>, posts: &[usize], members: Vec<Arc<Person>>, table: Arc<Table>) -> Self {
        let heard: Vec<&Heard> = posts.iter().map(|&at| &scene.posts[at]).collect();
        let habit = |person: &Arc<Person>| {
            let is_own = |heard: &&Heard| heard.author() == Some(person.id);
            Habit::of(heard.iter().copied().take(OPENING).filter(is_own), &table)
        };
        Self {
            habits: members.iter().map(habit).collect(),
            names_its_actions: OnceLock::new(),
            nicknames: Nicknames::new(&members),
            lines: heard.iter().map(|_| OnceLock::new()).collect(),
            referee: scene.referee,
            people: scene.people,
            is_over: false,
            played_in: None,
            log_has_ended: scene.log_has_ended,
            progress: scene.progress,
            table,
            members,
            heard,
        }
    }

    pub fn rules(&self) -> &RuleSet {
        &self.table.rules
    }

    pub fn entry(&self, verb: Verb) -> &ActionEntry {
        &self.rules().catalogue[verb]
    }

    pub fn len(&self) -> usize {
        self.heard.len()
    }

    /// Stands for its members and its first `lines`.
    pub fn fingerprint(&self, lines: usize) -> u64 {
        let posts: Vec<u64> = self.heard.iter().take(lines).map(|heard| heard.serial).collect();
        let members: Vec<_> = self.members.iter().map(|member| member.id).collect();
        FxBuildHasher.hash_one((posts, members))
    }

    pub fn line(&self, at: usize) -> &Line<'a> {
        self.lines[at].get_or_init(|| {
            let heard = self.heard[at];
            let member = heard.post.person().and_then(|person| self.member(person));
            let mut line = Line::new(at, heard, member, &self.nicknames, &self.table);
            if self.is_side_talk(&line) {
                line.take_as_talk();
            }
            member.into_iter().for_each(|member| line.learn(&self.habits[member.0].formulas));
            if let Some(word) =
                line.words.find(Sign::Same).filter(|_| line.numbers.is_empty() && line.talk.has(Sign::Same))
            {
                line.numbers.extend(self.face_before(at).map(|number| Number {
                    at: word,
                    as_face: FaceFit::Edge,
                    claim: None,
                    formula: None,
                    ..number
                }));
            }
            line
        })
    }

    /// Whether it holds no move or die, and is in a group's channel where the fight is not played.
    fn is_side_talk(&self, line: &Line<'_>) -> bool {
        let is_apart = |channel| Some(channel) != self.played_in;
        line.post.group_channel().is_some_and(is_apart) && !line.post.has_moves() && line.dice.is_none()
    }

    /// The latest number to have been told as a face, for "same here" to repeat.
    fn face_before(&self, at: usize) -> Option<Number> {
        let told = self.heard[at.saturating_sub(3)..at]
            .iter()
            .rfind(|heard| heard.dice(&self.table) == Some(DieSource::Told))?;
        told.numbers(self.rules()).iter().find(|number| number.as_face >= FaceFit::Bare).cloned()
    }

    pub fn lines(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = &Line<'a>> + Clone {
        (range.start..range.end.min(self.len())).map(|at| self.line(at))
    }

    /// How many of its lines come before `place`.
    pub fn position(&self, place: &Place) -> usize {
        self.heard.partition_point(|heard| heard.post.place < *place)
    }

    pub fn member(&self, person: &Person) -> Option<Member> {
        self.members.iter().position(|member| member.id == person.id).map(Member)
    }

    pub fn manner(&self, member: Member) -> Manner {
        self.habits[member.0].manner
    }

    /// Whether the line holds a die of one of the members.
    pub fn has_die(&self, line: &Line<'_>) -> bool {
        line.member.is_some_and(|member| match line.dice {
            Some(DieSource::Told) => self.manner(member) != Manner::InGame,
            dice => dice == Some(DieSource::Rolled),
        })
    }

    /// Whether the table has a habit of naming the actions that are not plain attacks.
    pub fn names_its_actions(&self) -> bool {
        *self.names_its_actions.get_or_init(|| {
            let is_named =
                |cue: &ActionCue| cue.loudness == Loudness::Stated && !self.entry(cue.verb).is_plain();
            self.lines(0..OPENING)
                .filter(|line| line.member.is_some() && line.cues.iter().any(is_named))
                .count()
                >= 2
        })
    }

    pub fn first_die(&self) -> usize {
        self.lines(0..self.len()).position(|line| self.has_die(line)).unwrap_or(0)
    }

    /// The signs in the table's talk among these lines. Prose is not talk.
    pub fn talk(&self, range: Range<usize>) -> Signs {
        self.lines(range).map(|line| line.talk).collect()
    }

    /// Whether the table says, just after the line `at`, that something was a mistake.
    pub fn is_regretted(&self, at: usize) -> bool {
        self.talk(at + 1..at + 5).has_any(&[Sign::TakeBack, Sign::Oops])
    }

    /// The first of the next few lines whose talk shows `sign`.
    pub fn soon_after(&self, at: usize, sign: Sign) -> Option<&Line<'a>> {
        self.lines(at + 1..at + 5).find(|line| line.talk.has(sign))
    }
}
