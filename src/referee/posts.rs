//! A post becomes steps in one fight: whose they are, and who may direct it.

use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::play::Note;
use super::roster::Unmatched;
use super::{Author, Entrant, Fight, Move, Post, Rolled, Slip, Step, main_channel};

use crate::notation::{Bracketed, Directive, Roll, Tag};
use crate::people::Person;
use crate::rules::{Rule, Ruling, Seat, Seats, Source, Stage, Word};

/// How the author of a post stands to the fight.
#[derive(Clone, Copy)]
struct Standing {
    own: Option<Seat>,
    moderates: bool,
    /// The fighter named by `(as X)`. Inside, `None` if that was refused.
    speaks_as: Option<Option<Seat>>,
}

impl Fight {
    pub(crate) fn is_moderated_by(&self, author: &Author) -> bool {
        match author {
            Author::Operator => true,
            Author::Nobody => false,
            Author::Person(person) if self.table.moderators.is_empty() => {
                self.is_opened_by(person) && self.seat_of(person).is_none()
            }
            Author::Person(person) => self.table.is_moderator(person),
        }
    }

    /// The NPCs that `person` runs.
    pub(super) fn run_by<'a>(&'a self, person: &'a Person) -> impl Iterator<Item = Seat> + Clone {
        let runs = |entrant: &Entrant| entrant.is_run_by(person, &self.table);
        self.entrants().filter(move |(_, entrant)| runs(entrant)).map(|(seat, _)| seat)
    }

    /// Takes everything in a post. `enlist` finds the newcomer that an `(add X)` names.
    pub(super) fn hear(&mut self, post: &Arc<Post>, enlist: &dyn Fn(&str) -> Option<Entrant>) {
        if self.hold(post) {
            return;
        }
        self.quote(post);
        if !self.admit_entered_die(post) {
            return;
        }
        let own = self.seat_of_author(post);
        let mut author = Standing { own, moderates: self.is_moderated_by(&post.author), speaks_as: None };
        let quiet = self.quiet_seconds(post.at);
        self.post_actions.retain(|step| step.place == post.place);
        let is_action = |tag: &Bracketed| match &tag.tag {
            Tag::Act(_, names) => !tag.double || self.play.roster.seats_named(own, names).is_ok(),
            other => matches!(other, Tag::Prepare(..) | Tag::Pass),
        };
        if post.prose && !post.tags.iter().any(is_action) && self.post_actions.is_empty() {
            let npcs = post.person().into_iter().flat_map(|person| self.run_by(person));
            for seat in own.into_iter().chain(npcs).collect::<Seats>() {
                if !self.is_side_talk(post) {
                    self.posted[seat.index()].push(post.clone());
                }
            }
        }

        let mut heard = SmallVec::<[(Option<Option<Seat>>, &Tag); 4]>::new();
        let mut tags: SmallVec<[&Bracketed; 4]> = post.tags.iter().collect();
        if let Some(own) = own.filter(|_| tags.iter().all(|bracketed| matches!(bracketed.tag, Tag::Act(..))))
        {
            // A free action goes first, since the other ends the turn.
            tags.sort_by_key(|bracketed| !matches!(bracketed.tag, Tag::Act(verb, _) if self.rules().is_free(self.board(), own, verb)));
        }
        for bracketed in tags {
            // Machine translation says everything twice.
            if !matches!(bracketed.tag, Tag::As(_)) && heard.contains(&(author.speaks_as, &bracketed.tag)) {
                continue;
            }
            heard.push((author.speaks_as, &bracketed.tag));
            match &bracketed.tag {
                Tag::Fight(_) | Tag::Event { .. } => {}
                Tag::As(name) => {
                    author.speaks_as = self.speak_as(post, bracketed, name, author).or(author.speaks_as)
                }
                // A player may name the action that they are called to roll for.
                Tag::Moderator(Directive::Call(call))
                    if author.speaks_as.is_some()
                        || (!author.moderates
                            && (call.number.is_none() || self.is_called_for(call.verb))) =>
                {
                    if !bracketed.double || call.names.is_empty() {
                        self.hear_tag(post, bracketed, author)
                    }
                }
                Tag::Moderator(directive) => {
                    self.hear_directive(post, bracketed, directive, (author, quiet), enlist)
                }
                tag if tag.directs() && author.moderates => {
                    self.report(self.unclear(bracketed, None), None, &post.place);
                    if matches!(tag, Tag::Garbled(Word::Round | Word::Action(..))) {
                        self.expect_dice_for_failed_call();
                    }
                }
                Tag::Act(..) | Tag::Prepare(..)
                    if self.is_event()
                        && author.moderates
                        && author.own.is_none()
                        && author.speaks_as.is_none() =>
                {
                    if !bracketed.double {
                        self.report(
                            Slip::NobodysAction { tag: bracketed.words.to_string() },
                            None,
                            &post.place,
                        )
                    }
                }
                _ => self.hear_tag(post, bracketed, author),
            }
        }
        if let Some((roll, source)) = &post.roll {
            self.hear_roll(post, roll, *source, author);
        }
    }

    /// Whether a post is in a guild's or a party's channel, while the fighters mostly post elsewhere.
    fn is_side_talk(&self, post: &Post) -> bool {
        const LATEST: usize = 40;
        let latest = self.lines.newest_first().take(LATEST).map(Arc::as_ref);
        post.group_channel().is_some_and(|channel| main_channel(latest) != Some(channel))
    }

    /// Keeps a line for reports to quote.
    pub(crate) fn quote(&mut self, post: &Arc<Post>) {
        self.clock = post.at;
        if !self.ends_with(post) {
            self.lines.push(post.clone());
            self.bytes += post.text.len();
        }
    }

    pub(crate) fn ends_with(&self, post: &Arc<Post>) -> bool {
        self.lines.last().is_some_and(|last| Arc::ptr_eq(last, post))
    }

    /// Keeps a line from just before the latest.
    pub(super) fn quote_earlier(&mut self, post: &Arc<Post>) {
        let latest = self.lines.last().cloned();
        self.lines.pop();
        self.bytes += post.text.len();
        [post.clone()].into_iter().chain(latest).for_each(|post| self.lines.push(post));
    }

    /// The seat that a move by `author` is for: an NPC of theirs that `fits`, else their own, else any NPC of theirs.
    fn seat_for(&self, post: &Post, author: Standing, fits: impl Fn(Seat) -> bool) -> Option<Seat> {
        author.speaks_as.unwrap_or_else(|| {
            let npcs = post
                .person()
                .into_iter()
                .flat_map(|person| self.run_by(person))
                .filter(|&seat| self.board().is_standing(seat) && !self.is_event());
            npcs.clone().find(|&seat| fits(seat)).or(author.own).or(npcs.clone().next())
        })
    }

    fn roller(&self, post: &Post, author: Standing) -> Option<Seat> {
        if let Some(phase) = self.phase() {
            let is_theirs = |&seat: &Seat| {
                (author.moderates && self.entrant(seat).is_game_masters)
                    || post.person().is_some_and(|person| self.run_by(person).any(|npc| npc == seat))
            };
            let npc =
                phase.wants().filter(|(_, want)| want.required).map(|(_, want)| want.who).find(is_theirs);
            return author.speaks_as.unwrap_or(npc.or(author.own));
        }
        if self.play.roster.iter().all(|(_, entrant)| !entrant.is_npc()) {
            return author.speaks_as.unwrap_or(author.own);
        }
        let awaited = self.awaited();
        let owing =
            awaited.rolls.iter().map(|want| want.who).chain(
                awaited.action.filter(|_| awaited.rolls.iter().all(|want| Some(want.who) != author.own)),
            );
        let first = owing
            .clone()
            .find(|&seat| post.person().is_some_and(|person| self.run_by(person).any(|npc| npc == seat)));
        self.seat_for(post, author, |seat| Some(seat) == first)
    }

    fn hear_roll(&mut self, post: &Post, roll: &Roll, source: Source, author: Standing) {
        let Some(who) = self.roller(post, author) else { return };
        let against =
            roll.against.as_ref().map(|against| (self.opponent_named(who, &against.name), against.throw));
        let did = Move::Roll(Rolled { throw: roll.throw, against, source });
        self.take(&Step { who, did, place: post.place.clone(), guess: None });
    }

    fn hear_tag(&mut self, post: &Post, bracketed: &Bracketed, author: Standing) {
        let who = match &bracketed.tag {
            Tag::Rolled(_) | Tag::NoRoll => self.roller(post, author),
            Tag::Answer(..) => self.seat_for(post, author, |seat| {
                self.play.open.turn().offers.iter().any(|offer| offer.who == seat)
            }),
            Tag::Yield | Tag::Level(_) | Tag::Sheet(..) => self.seat_for(post, author, |_| false),
            _ => self.seat_for(post, author, |seat| {
                seat == self.play.up()
                    || seat == self.play.following() && self.play.open.turn().stage == Stage::Open
            }),
        };
        let Some(who) = who.filter(|&who| self.may_move(who) && self.outcome().is_none()) else {
            return;
        };
        let by_moderator = author.speaks_as.is_some() && author.moderates && !self.entrant(who).is_npc();
        let source = if by_moderator || post.corrected { Source::Moderator } else { Source::Typed };
        let did = match self.move_of(who, &bracketed.tag, source) {
            Ok(did) => did,
            Err(unmatched)
                if bracketed.double && unmatched.as_ref().is_none_or(|name| name.candidates.is_empty()) =>
            {
                return;
            }
            Err(unmatched) => {
                let slip = self.unclear(bracketed, unmatched.as_ref());
                if !matches!(bracketed.tag, Tag::Act(..) | Tag::Garbled(Word::Action(..))) {
                    return self.report(slip, Some(who), &post.place);
                }
                Move::Unclear(slip)
            }
        };
        let step = Step { who, did, place: post.place.clone(), guess: None };
        let is_free =
            matches!(&step.did, Move::Act(action) if self.rules().is_free(self.board(), who, action.verb));
        if matches!(step.did, Move::Act(_) | Move::Pass | Move::Unclear(_)) && !is_free {
            if let Some(first) = self.post_actions.iter().find(|first| first.who == who) {
                if first.did != step.did && !self.means_the_same(who, &first.did, &step.did) {
                    self.report(
                        Slip::TwoActions { tag: bracketed.words.to_string() },
                        Some(who),
                        &post.place,
                    );
                }
                return;
            }
            self.post_actions.push(step.clone());
        }
        self.take(&step);
    }

    fn means_the_same(&self, who: Seat, first: &Move, second: &Move) -> bool {
        let (Move::Act(first), Move::Act(second)) = (first, second) else { return false };
        let declared = self.rules().declare(self.play.open.start(), who, first);
        declared.is_ok() && declared == self.rules().declare(self.play.open.start(), who, second)
    }

    fn report_unmatched(&mut self, post: &Post, bracketed: &Bracketed, name: &Unmatched) {
        if !bracketed.double || !name.candidates.is_empty() {
            self.report(self.unclear(bracketed, Some(name)), None, &post.place);
        }
    }

    fn report_not_moderator(&mut self, post: &Post, bracketed: &Bracketed, author: Standing) {
        if let Some(seat) =
            author.own.filter(|&seat| self.board().is_standing(seat) && self.outcome().is_none())
        {
            self.last_move = self.clock;
            self.report(Slip::NotModerator { tag: bracketed.words.to_string() }, Some(seat), &post.place);
        }
    }

    /// The outer `None` means that the brackets were only prose.
    fn speak_as(
        &mut self,
        post: &Post,
        bracketed: &Bracketed,
        name: &str,
        author: Standing,
    ) -> Option<Option<Seat>> {
        let seat = match self.play.roster.seat_named(author.own, name) {
            Ok(seat) => seat,
            // "(as if)" is an aside, unless a fighter's tag follows it.
            Err(name) if name.candidates.is_empty() && (bracketed.double || post.tags.len() == 1) => {
                return None;
            }
            Err(name) => {
                self.report_unmatched(post, bracketed, &name);
                return Some(None);
            }
        };
        let runs_it = post.person().is_some_and(|person| self.run_by(person).any(|npc| npc == seat));
        if !author.moderates && !runs_it {
            self.report_not_moderator(post, bracketed, author);
            return Some(None);
        }
        if post.prose && post.tags.len() == 1 && !runs_it {
            self.posted[seat.index()].push(Arc::new(post.clone()));
        }
        Some(Some(seat))
    }

    fn hear_directive(
        &mut self,
        post: &Post,
        bracketed: &Bracketed,
        directive: &Directive<CompactString>,
        (author, quiet): (Standing, u64),
        enlist: &dyn Fn(&str) -> Option<Entrant>,
    ) {
        let standing = author.own.is_some_and(|seat| self.board().is_standing(seat));
        let may = author.moderates
            || (matches!(directive, Directive::Skip | Directive::SkipFighter(_))
                && standing
                && quiet >= self.rules().seconds.skip);
        // As "(damage taken 2)" is.
        let is_also_prose =
            matches!(directive, Directive::Damage(..) | Directive::Restore(..) | Directive::Give(..));
        match directive.try_map(|name| self.play.roster.seat_named(author.own, name)) {
            Err(name) if name.candidates.is_empty() && (bracketed.double || (!may && is_also_prose)) => {}
            // Players say "((skipping Glow))" of a turn that they all agree to pass over.
            Ok(Directive::SkipFighter(_)) if bracketed.double && !may => {}
            _ if !may => self.report_not_moderator(post, bracketed, author),
            Err(name) => self.report_unmatched(post, bracketed, &name),
            Ok(directive) if self.outcome().is_some() && !directive.reopens() => {}
            Ok(directive) if directive.opens_a_phase() && !self.is_event() => {
                self.report(Slip::NoEvent { tag: bracketed.words.to_string() }, None, &post.place)
            }
            Ok(Directive::Call(call)) => self.hear_call(post, bracketed, &call),
            Ok(Directive::Npc { count, name, hit_points }) => {
                self.add_enemies(post, bracketed, (count, &name), hit_points)
            }
            Ok(Directive::Add { newcomer, with }) => self.add(post, bracketed, enlist(&newcomer), with),
            Ok(directive) => self.direct(&directive, &post.place, None),
        }
    }

    fn add(&mut self, post: &Post, bracketed: &Bracketed, newcomer: Option<Entrant>, with: Option<Seat>) {
        let is_new =
            |entrant: &Entrant| self.play.roster.iter().all(|(_, seated)| seated.id() != entrant.id());
        // The card that came with the tag has gone to the seat that was kept for it.
        if post.table.is_some() && newcomer.as_ref().is_some_and(|entrant| !is_new(entrant)) {
            return;
        }
        let newcomer = newcomer.filter(is_new).filter(|entrant| !(bracketed.double && entrant.is_awaited()));
        match newcomer {
            Some(entrant) if self.play.roster.len() < self.most_fighters() && self.is_event() => {
                self.last_move = self.clock;
                self.add_to_event(entrant, with.map(|seat| self.board()[seat].side), &post.place);
            }
            Some(entrant) if self.play.roster.len() < self.most_fighters() => {
                self.last_move = self.clock;
                let seat =
                    self.seat_latecomer(entrant, with.map(|seat| self.board()[seat].side), &post.place);
                let ruling = Ruling {
                    target: with,
                    ..Ruling::new(Rule::Join, "{actor} joins at the end of the order").by(seat)
                };
                let headline = if with.is_some() {
                    "{actor} joins {target}'s side, at the end of the order"
                } else {
                    ruling.headline
                };
                self.play.note(Ruling { headline, ..ruling }, &post.place, Note::default());
                self.put_last_in_initiative(seat, &post.place);
            }
            None if bracketed.double => {}
            _ => self.report(
                Slip::CannotAdd { tag: bracketed.words.to_string(), most: self.most_fighters() },
                None,
                &post.place,
            ),
        }
    }
}
