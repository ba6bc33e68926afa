//! Which fight a post belongs to.

use std::sync::Arc;

use super::{Author, Entrant, Fight, Opening, Post, Referee, Table};
use crate::notation::{Bracketed, Called, Directive, Tag};
use crate::people::{Fit, Folded, Names, People, Person};
use crate::place::Place;
use crate::rules::{Seat, Stage, only};

impl Referee {
    /// Takes the next post of the log. [`Referee::advance`] comes first.
    pub(crate) fn hear(&mut self, post: &Arc<Post>, people: &People) {
        if let Some(table) = &post.table {
            self.table = table.clone();
            self.fights.iter_mut().for_each(|fight| Arc::make_mut(fight).take_table(table, &post.place));
        }
        if post.disowns {
            self.disown(post);
        }
        if post.has_moves() && self.unmask(post) {
            return;
        }
        let opening = post.tags.iter().find_map(|bracketed| match &bracketed.tag {
            Tag::Fight(sides) => Some((bracketed, sides)),
            _ => None,
        });
        if let Some((bracketed, sides)) = opening {
            self.open_by_tag(post, bracketed, sides, people);
        }
        if let Some(bracketed) = post.tags.iter().find(|bracketed| matches!(bracketed.tag, Tag::Event { .. }))
        {
            self.open_event(post, bracketed, people);
        }
        let person = post.person();
        let own = person.and_then(|person| self.seat(person, post));
        let at = self.moderated(post).or(own).or_else(|| match self.table.rules.has_phases() {
            true => self.event_run_by(post).or_else(|| self.join_event(person?, post)),
            false => self.find_fight(person?, post, people),
        });
        let Some(at) = at else {
            match person {
                // Their post may name the target of the roll with which they join.
                Some(person) if post.prose && self.event_for_anyone().is_some() => {
                    self.bystanders.note(person, post)
                }
                Some(person) => self.bystanders.hear(person, post, &self.table),
                None => {}
            }
            return;
        };
        self.join_called(at, post, people);
        if let Some(person) = person.filter(|_| post.has_moves()) {
            self.draw_in(at, person, post);
        }
        for held in Arc::make_mut(&mut self.fights[at]).release(post) {
            self.deliver(at, &held, people);
        }
        self.deliver(at, post, people);
    }

    fn deliver(&mut self, at: usize, post: &Arc<Post>, people: &People) {
        let newcomers: Vec<(&str, Option<Entrant>)> =
            post.tags.iter().filter_map(|tag| self.newcomer(&tag.tag, post, people)).collect();
        let enlist = |name: &str| {
            newcomers.iter().find(|(named, _)| *named == name).and_then(|(_, entrant)| entrant.clone())
        };
        Arc::make_mut(&mut self.fights[at]).hear(post, &enlist);
        if !newcomers.is_empty() {
            let fight = &self.fights[at];
            self.bystanders.forget(|person| fight.seat_of(person).is_some());
        }
    }

    /// Whether they moderate some fight, and neither fight in one nor run a boss.
    pub(crate) fn only_moderates(&self, person: &Arc<Person>) -> bool {
        let plays = |fight: &Fight| {
            fight.seat_of(person).is_some()
                || fight.run_by(person).any(|seat| !fight.entrant(seat).is_game_masters)
        };
        self.running().all(|(_, fight)| !plays(fight))
            && self.fights.iter().any(|fight| fight.is_moderated_by(&Author::Person(person.clone())))
    }

    pub(crate) fn has_fight_moderated_by(&self, author: &Author) -> bool {
        self.running().any(|(_, fight)| fight.is_moderated_by(author))
    }

    /// `(as X) (rolled N)` for each die that a moderator calls, if all of them are owed in one of their fights.
    pub(crate) fn tags_for_called(&self, author: &Author, calls: &[Called<'_>]) -> Vec<Bracketed> {
        if !self.running().any(|(_, fight)| fight.is_moderated_by(author) && fight.is_owed(calls)) {
            return Vec::new();
        }
        let tags = |&Called { name, face, .. }: &Called<'_>| {
            let words = compact_str::format_compact!("{name} rolled {face}");
            [Tag::As(name.into()), Tag::Rolled(face)].map(|tag| Bracketed {
                tag,
                double: false,
                words: words.clone(),
            })
        };
        calls.iter().flat_map(tags).collect()
    }

    /// Who an `(add X)` would bring in, unless they are fighting already.
    fn newcomer<'a>(&self, tag: &'a Tag, post: &Post, people: &People) -> Option<(&'a str, Option<Entrant>)> {
        let Tag::Moderator(Directive::Add { newcomer, .. }) = tag else { return None };
        let entrant = self.entrant_named(newcomer, post, people);
        let is_free = entrant.person.as_ref().is_none_or(|person| self.fight_of(person).is_none());
        Some((newcomer, is_free.then_some(entrant)))
    }

    /// The running fight in which `person` has a seat or runs an NPC, giving them a seat that was kept for them.
    pub(super) fn seat(&mut self, person: &Arc<Person>, post: &Post) -> Option<usize> {
        let seated = self.running().find_map(|(at, fight)| Some((at, fight.seat_of(person)?)));
        if let Some((at, seat)) = seated {
            // A name is filled in as it becomes known, but never changed once it has a username behind it.
            let known = self.fights[at].entrant(seat).person.as_ref();
            if known.is_some_and(|known| {
                known != person && (known.username.is_none() || known.has_only_account_name())
            }) {
                Arc::make_mut(&mut self.fights[at]).bind(seat, person);
            }
            if self.fights[at].entrant(seat).is_by_roll_alone && post.acts() && !post.emote {
                Arc::make_mut(&mut self.fights[at]).play.roster[seat].is_by_roll_alone = false;
            }
            return Some(at);
        }
        if let Some((at, seat)) = self.seat_of_namesake(person).filter(|_| post.acts()) {
            let fight = Arc::make_mut(&mut self.fights[at]);
            fight.bind(seat, person);
            fight.play.roster[seat].is_by_roll_alone = false;
            return Some(at);
        }
        let rolls = post.roll.is_some()
            || post.tags.iter().any(|tag| matches!(tag.tag, Tag::Rolled(_) | Tag::NoRoll));
        let kept = self.running().flat_map(|(at, fight)| {
            fight
                .entrants()
                .filter_map(move |(seat, entrant)| Some((entrant.awaits(person, &fight.table)?, at, seat)))
        });
        let acts_late = |at: usize| post.has_moves() && self.fights[at].turn_number() > 0;
        if let Some((_, at, seat)) =
            kept.filter(|&(fit, at, _)| rolls || fit == Fit::Whole || acts_late(at)).min()
        {
            let mut fight = self.fights[at].as_ref().clone();
            fight.clock = post.at;
            fight.bind(seat, person);
            fight.play.roster[seat].is_by_roll_alone = person.realm.is_some() && !post.acts();
            self.recall_introduction(&mut fight, seat, post);
            self.fights[at] = Arc::new(fight);
            self.bystanders.forget(|other| other.id == person.id);
            return Some(at);
        }
        let at = self
            .running()
            .filter(|(_, fight)| fight.run_by(person).next().is_some())
            .map(|(at, _)| at)
            .last()?;
        let fight = Arc::make_mut(&mut self.fights[at]);
        let is_new = |&seat: &Seat| !fight.entrant(seat).run_as.contains(&person.names.name);
        for seat in fight.run_by(person).filter(is_new).collect::<Vec<_>>() {
            fight.play.roster[seat].run_as.push(person.names.name.clone());
        }
        Some(at)
    }

    /// A seat that a roll gave to someone of the same name from another realm, who has not acted in it.
    fn seat_of_namesake(&self, person: &Person) -> Option<(usize, Seat)> {
        person.realm.as_ref()?;
        self.running().find_map(|(at, fight)| {
            let is_namesake = |entrant: &Entrant| entrant.is_by_roll_alone && entrant.name == person.name;
            fight.entrants().find(|(_, entrant)| is_namesake(entrant)).map(|(seat, _)| (at, seat))
        })
    }

    /// The fight that a moderator's post is for: that of the fighter it names, else their own, else their latest.
    fn moderated(&self, post: &Post) -> Option<usize> {
        let tag = post.tags.iter().map(|tag| &tag.tag).find(|tag| tag.directs())?;
        if matches!(tag, Tag::Moderator(directive) if directive.opens_a_phase()) {
            return self.event_run_by(post);
        }
        let (name, reopens) = match tag {
            Tag::Moderator(directive) => (directive.name(), directive.reopens()),
            Tag::As(name) => (Some(name), false),
            _ => (None, false),
        };
        let theirs = self.fights.iter().enumerate().filter(|(_, fight)| {
            (reopens || fight.outcome().is_none()) && fight.is_moderated_by(&post.author)
        });
        let typed = name.map(|name| Folded::new(name));
        let fit = |fight: &Fight| {
            let mut steps = Fit::ALL.into_iter();
            steps.find(|&step| {
                fight
                    .entrants()
                    .any(|(_, entrant)| typed.as_ref().is_some_and(|typed| entrant.names.fits(typed, step)))
            })
        };
        // The tag may be for a fight that only the natural reading knows of.
        let is_bystander = |typed: &Folded| {
            self.bystanders.rollers().any(|known| known.person.names.fits(typed, Fit::Words))
        };
        if typed.as_ref().is_some_and(is_bystander)
            && theirs.clone().all(|(_, fight)| fit(fight).is_none() && fight.opening == Opening::Tag)
        {
            return None;
        }
        let fights_in = |fight: &Fight| fight.seat_of_author(post).is_some();
        let runs = |fight: &Fight| {
            fight.is_event() && post.person().is_some_and(|person| fight.is_opened_by(person))
        };
        let is_edited = |fight: &Fight| {
            matches!(post.author, Author::Operator)
                && fight.lines.last().is_some_and(|last| last.place == post.place)
        };
        theirs
            .max_by_key(|(at, fight)| {
                (fit(fight).map(std::cmp::Reverse), fights_in(fight) || is_edited(fight) || runs(fight), *at)
            })
            .map(|(at, _)| at)
    }
}

impl Fight {
    /// Whether each number could be a die that its fighter owes, and they are not simply everyone's hit points.
    fn is_owed(&self, calls: &[Called<'_>]) -> bool {
        let (owed, seat) =
            (self.awaited().rolls, |call: &Called<'_>| self.play.roster.seat_named(None, call.name).ok());
        let is_die = |call: &Called<'_>| {
            owed.iter().any(|want| Some(want.who) == seat(call) && want.dice.can_give(call.face))
        };
        let is_count = |call: &Called<'_>| {
            !call.says_rolled && seat(call).is_some_and(|seat| i32::from(self.board()[seat].hp) == call.face)
        };
        calls.iter().all(is_die) && !calls.iter().all(is_count)
    }

    /// Goes on under a table that has a new boss. Its card goes to any seat that was kept under its name.
    fn take_table(&mut self, table: &Arc<Table>, place: &Place) {
        self.table = table.clone();
        let Some((boss, card)) = table.listed.last().and_then(|boss| Some((boss, boss.card.clone()?))) else {
            return;
        };
        let seat = self.seat_kept_for(&boss.name).filter(|_| self.outcome().is_none() && !self.is_held());
        let Some(seat) = seat else { return };
        // A turn is judged again whenever its board changes, and one that is over must stay as it was ruled.
        if self.play.open.turn().stage == Stage::Ruled {
            self.next_turn(place);
        }
        let Entrant { initiative, joined, .. } = self.entrant(seat).clone();
        self.play.roster[seat] = Entrant { initiative, joined, ..Entrant::listed(boss, table) };
        self.revise(place, |draft| Arc::make_mut(draft.start).deal(seat, card));
    }

    /// The seat that no person has, and that the name of this boss would have been taken for.
    pub(crate) fn seat_kept_for(&self, boss: &str) -> Option<Seat> {
        let boss = Names::of(boss);
        let fits = |entrant: &Entrant, step| match step {
            Fit::Whole => entrant.person.is_none() && boss.name == entrant.names.name,
            _ => entrant.is_awaited() && boss.fits(&entrant.names.name, step),
        };
        [Fit::Whole, Fit::Words].into_iter().find_map(|step| {
            only(self.entrants().filter(|(_, entrant)| fits(entrant, step)).map(|(seat, _)| seat))
        })
    }

    fn bind(&mut self, seat: Seat, person: &Arc<Person>) {
        let entrant = &mut self.play.roster[seat];
        entrant.bind(person, &self.table);
        if let Some(card) = entrant.card.clone().filter(|_| self.play.open.now()[seat].card.is_none()) {
            let place = self.lines.last().map_or(&self.opened_at, |post| &post.place).clone();
            self.deal(seat, card, &place);
        }
    }
}
