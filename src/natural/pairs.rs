//! Which two people are duelling each other, among several who roll at once.
//!
//! A duel's dice come in twos, one from each fighter, and its posts name the other fighter if they name anyone.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::Range;

use super::heard::Gist;
use super::rollers::Roller;
use super::scene::Scene;
use super::text::{Loudness, Member, Nicknames, Register, Sign, Token, Word, action_cues};

/// How many dice in a row from one of the two show that the other has stopped.
const RUN: usize = 4;
/// How many of the likeliest partners have their posts read.
const SHORTLIST: usize = 6;
/// What a post that names the other is worth, beside one contest whose dice pair up.
const NAMING: i64 = 3;
const ODD_DIE: i64 = 3;
/// More contests than this show no more, since two duels may keep in step for long.
const ENOUGH: usize = 5;

/// Those who roll in one stretch of the log. They are counted by their place in `rollers`.
pub(super) struct Company<'a> {
    scene: &'a Scene<'a>,
    pub rollers: Vec<&'a Roller>,
    pub span: Range<usize>,
    nicknames: Nicknames,
    /// For each, their posts that name another of them.
    namings: Vec<OnceCell<Vec<Naming>>>,
}

pub(super) struct Naming {
    pub at: usize,
    pub named: Vec<usize>,
}

/// How the dice of two people fall together.
#[derive(Debug, Clone)]
pub(super) struct Pairing {
    pub partner: usize,
    /// From the first of their contests to the last.
    pub span: Range<usize>,
    contests: usize,
    odd_dice: usize,
    /// How many posts lie between the two dice of the contests, in all.
    distance: usize,
    /// The dice that one of them rolls after the other has stopped.
    pub later: Vec<usize>,
}

impl Pairing {
    pub fn has_contests(&self, least: usize) -> bool {
        self.contests >= least
    }
}

impl<'a> Company<'a> {
    pub fn new(scene: &'a Scene<'a>, rollers: Vec<&'a Roller>, span: Range<usize>) -> Self {
        let people: Vec<_> = rollers.iter().map(|roller| roller.person.clone()).collect();
        let namings = rollers.iter().map(|_| OnceCell::new()).collect();
        Self { scene, nicknames: Nicknames::new(&people), namings, rollers, span }
    }

    /// The posts in which `who` tells of doing something to others of the company.
    pub fn namings(&self, who: usize) -> &[Naming] {
        self.namings[who].get_or_init(|| {
            let rules = self.scene.rules();
            let naming = |&at: &usize| {
                let heard = &self.scene.posts[at];
                let is_against = heard.post.rolled_against().is_some();
                let mut named: Vec<usize> = match () {
                    () if is_against => (0..self.rollers.len())
                        .filter(|&other| self.rollers[other].dice.binary_search(&at).is_ok())
                        .collect(),
                    () if heard.post.acts() || heard.gist(rules).is_story => self.targets_in(at),
                    () => Vec::new(),
                };
                named.retain(|&other| other != who);
                (!named.is_empty()).then_some(Naming { at, named })
            };
            self.rollers[who].posts_in(&self.span).iter().filter_map(naming).collect()
        })
    }

    /// Those whom a post names in brackets after an action, as in "((attacking Bob))", or else all whom it names.
    fn targets_in(&self, at: usize) -> Vec<usize> {
        let words = self.scene.posts[at].words(self.scene.rules());
        let stated = action_cues(words)
            .into_iter()
            .find(|cue| cue.loudness == Loudness::Stated && words.all[cue.at].register == Register::Aside);
        let stated = stated.map(|cue| self.named_in(at, cue.at..words.clause_of(cue.at).end));
        stated.filter(|named| !named.is_empty()).unwrap_or_else(|| self.named_in(at, 0..words.all.len()))
    }

    fn named_in(&self, at: usize, words: Range<usize>) -> Vec<usize> {
        let named = self.nicknames.in_words(self.scene.posts[at].words(self.scene.rules()));
        let mut named: Vec<usize> = named[words].iter().flatten().map(|&Member(other)| other).collect();
        named.sort_unstable();
        named.dedup();
        named
    }

    /// The duel that `who` fights apart from everyone else, if there is one.
    pub fn duel_of(&self, who: usize) -> Option<Pairing> {
        let best = self.likeliest_partner(who)?;
        let (pair, span) = ([who, best.partner], &best.span);
        let inside = self.namings_between(who, &best);
        let is_fighting =
            |other: &usize| !pair.contains(other) && self.rollers[*other].dice_in(span).len() >= 2;
        let others: Vec<usize> = (0..self.rollers.len()).filter(is_fighting).collect();
        let in_span = |naming: &&Naming| span.contains(&naming.at);
        let names_only =
            |naming: &Naming, these: &[usize]| naming.named.iter().all(|named| these.contains(named));
        let outward = pair
            .iter()
            .flat_map(|&one| self.namings(one))
            .filter(in_span)
            .filter(|naming| names_only(naming, &others));
        let inward = others
            .iter()
            .flat_map(|&one| self.namings(one))
            .filter(in_span)
            .filter(|naming| names_only(naming, &pair));
        let is_act = |naming: &&Naming| {
            self.scene.posts[naming.at].gist(self.scene.rules()).is_blow
                || self.scene.posts[naming.at].post.has_moves()
        };
        let crossing = outward.count() + inward.filter(is_act).count();
        let (odd, contests) = (best.odd_dice, best.contests);
        let fits = match (inside, crossing) {
            (2.., 0) => 3 * odd <= 2 * contests,
            (_, 0) => 4 * odd <= contests,
            _ => 8 * odd <= contests && 3 * crossing <= inside,
        };
        // A fighter who goes straight on against someone else may be in one fight with both.
        let goes_on = best.later.len() >= RUN - 1
            && !self.scene.talk(span.end..best.later[1]).has_any(&[
                Sign::Over,
                Sign::Initiative,
                Sign::FightTalk,
            ]);
        // Someone who strikes blows, and has nobody else to roll with, is fighting these two.
        let has_posted = |one: usize, kind: fn(Gist) -> bool| {
            self.rollers[one]
                .posts_in(span)
                .iter()
                .any(|&at| kind(self.scene.posts[at].gist(self.scene.rules())))
        };
        let has_third = matches!(others[..], [one] if has_posted(one, Gist::is_attack));
        let is_told = inside > 0 || pair.into_iter().any(|one| has_posted(one, |gist| gist.is_story));
        (fits
            && is_told
            && !goes_on
            && !has_third
            && (others.is_empty() || !self.has_announced_more(pair, span.start)))
        .then_some(best)
    }

    fn likeliest_partner(&self, who: usize) -> Option<Pairing> {
        let mut pairings: Vec<Pairing> = (0..self.rollers.len())
            .filter(|&other| other != who)
            .filter_map(|other| self.pair(who, other))
            .collect();
        let fit = |pairing: &Pairing| pairing.contests.min(ENOUGH) as i64 - ODD_DIE * pairing.odd_dice as i64;
        let first_named = self.namings(who).first().map(|naming| &naming.named[..]).unwrap_or_default();
        pairings.sort_by_key(|pairing| (!first_named.contains(&pairing.partner), Reverse(fit(pairing))));
        pairings.truncate(SHORTLIST);
        pairings.into_iter().max_by_key(|pairing| {
            let elsewhere = self
                .namings(who)
                .iter()
                .filter(|naming| naming.at < pairing.span.end && !naming.named.contains(&pairing.partner));
            let named = NAMING * (self.namings_between(who, pairing) as i64 - elsewhere.count() as i64);
            (fit(pairing) + named, Reverse(pairing.distance / pairing.contests))
        })
    }

    fn namings_between(&self, who: usize, pairing: &Pairing) -> usize {
        let count = |one: usize, other: usize| {
            self.namings(one)
                .iter()
                .filter(|naming| naming.at < pairing.span.end && naming.named.contains(&other))
                .count()
        };
        count(who, pairing.partner) + count(pairing.partner, who)
    }

    /// Absent unless they have a contest within the first few dice of `who`.
    fn pair(&self, who: usize, partner: usize) -> Option<Pairing> {
        let dice_of = |one: usize| self.rollers[one].dice_in(&self.span).iter().map(move |&at| (at, one));
        let mut dice: Vec<(usize, usize)> = dice_of(who).chain(dice_of(partner)).collect();
        dice.sort_unstable();
        let mut pairing =
            Pairing { partner, span: 0..0, contests: 0, odd_dice: 0, distance: 0, later: Vec::new() };
        let mut waiting: Vec<(usize, usize)> = Vec::new();
        for (at, one) in dice {
            match waiting.last() {
                Some(&(first, other)) if other != one && waiting.len() < RUN => {
                    pairing.span = if pairing.contests == 0 { first } else { pairing.span.start }..at + 1;
                    pairing.contests += 1;
                    pairing.odd_dice += waiting.len() - 1;
                    pairing.distance += at - first;
                    waiting.clear();
                }
                Some(&(_, other)) if other != one => break,
                _ => waiting.push((at, one)),
            }
        }
        pairing.later = waiting.into_iter().map(|(at, _)| at).collect();
        (pairing.contests > 0).then_some(pairing)
    }

    /// Whether the talk before their fight makes it one of teams, or of more than two.
    fn has_announced_more(&self, pair: [usize; 2], start: usize) -> bool {
        const NEAR: usize = 16;
        let rules = self.scene.rules();
        let near = start.saturating_sub(NEAR)..self.scene.posts.len().min(start + NEAR);
        near.into_iter().any(|at| {
            let heard = &self.scene.posts[at];
            let (talk, words) = (heard.gist(rules).talk, &heard.words(rules).all);
            if !talk.has_any(&[Sign::Versus, Sign::Team, Sign::FreeForAll]) {
                return false;
            }
            let versus: Vec<usize> =
                (0..words.len()).filter(|&word| words[word].begins.has(Sign::Versus)).collect();
            let is_several =
                |word: Option<&Word>| word.is_some_and(|word| matches!(word.token, Token::Digits(2..=9)));
            let is_headcount = |&word: &usize| {
                is_several(words.get(word + 1))
                    && words.get(word.wrapping_sub(1)).is_some_and(|word| word.number().is_some())
            };
            let mut named = self.named_in(at, 0..words.len());
            let poster = self.rollers.iter().position(|roller| Some(roller.person.id) == heard.author());
            named.extend(poster.filter(|poster| talk.has(Sign::Me) && !named.contains(poster)));
            let names_several = named.contains(&pair[0]) && (named.len() > 2 || talk.has(Sign::TheRest));
            // "Ann with Bob. Cid with Dee" pairs people off, if that is how they then roll.
            let names = self.nicknames.in_words(heard.words(rules));
            let clause_of = |one: usize| {
                names.iter().position(|name| *name == Some(Member(one))).map(|word| words[word].clause)
            };
            let is_of_sides =
                versus.len() == 1 || (versus.is_empty() && clause_of(pair[0]) != clause_of(pair[1]));
            talk.has(Sign::FreeForAll) || versus.iter().any(is_headcount) || (is_of_sides && names_several)
        })
    }
}
