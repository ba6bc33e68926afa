//! Fights that no tag opened: found when one roller acts on another, and joined the same way.

use std::sync::Arc;

use super::bystanders::{Bystander, Remembered};
use super::play::Note;
use super::{Entrant, Fight, FightId, Move, Opening, Post, Referee, Step};
use crate::limits;
use crate::notation::{Bracketed, Tag, split_list};
use crate::people::{Fit, Folded, Names, People, Person, matches};
use crate::place::Place;
use crate::rules::{Die, Initiative, Purpose, Rule, Ruling, Seat, Side, Untagged, only};

/// Someone that a post acts on.
enum ActedOn {
    Bystander(Arc<Person>),
    /// A fighter in the fight at this index.
    Fighter(usize),
}

impl Referee {
    /// Starts or joins a fight if a bystander's post calls for it. Gives the index of the fight that should hear it.
    pub(super) fn find_fight(
        &mut self,
        person: &Arc<Person>,
        post: &Arc<Post>,
        people: &People,
    ) -> Option<usize> {
        let bystander = self.bystanders.get(person).filter(|bystander| bystander.last_roll().is_some());
        let posted = bystander.is_some_and(Bystander::has_posted)
            && self.table.rules.catalogue.untagged != Untagged::Nothing;
        let acts =
            post.acts() || (posted && post.roll.as_ref().is_some_and(|(roll, _)| roll.against.is_some()));
        if !acts {
            return None;
        }
        if !self.table.roster.is_empty() {
            let roster = self.fixed_roster(person, post, people)?;
            return Some(self.found(Opening::Roster, roster, post));
        }
        bystander?;
        let acted_on = self.acted_on(person, post, None);
        let running = acted_on.iter().find_map(|acted_on| match acted_on {
            ActedOn::Fighter(at) => Some(*at),
            ActedOn::Bystander(_) => None,
        });
        if let Some(at) = running {
            return self.join(at, person, post).then_some(at);
        }
        let mut others: Vec<Arc<Person>> = acted_on.into_iter().filter_map(ActedOn::bystander).collect();
        if others.is_empty() {
            let is_aside = |tag: &Bracketed| {
                tag.double
                    && matches!(&tag.tag, Tag::Act(_, name) if !name.is_empty() && !Folded::new(name).means_self())
            };
            let other = only(self.bystanders.rollers().filter(|other| other.person.id != person.id));
            others.push(
                other.filter(|_| post.roll.is_none() && !post.tags.iter().all(is_aside))?.person.clone(),
            );
        }
        others.truncate(limits::FIGHTERS - 1);
        let mut roster: Vec<(Entrant, Side)> = Vec::new();
        for entrant in [person].into_iter().chain(&others).map(|person| Entrant::of(person, &self.table)) {
            let ally = roster
                .iter()
                .find(|(other, _)| other.listed_side.is_some() && other.listed_side == entrant.listed_side);
            let unused = Side(roster.iter().map(|(_, side)| side.0).max().unwrap_or(0) + 1);
            roster.push((entrant.clone(), ally.map_or(unused, |(_, side)| *side)));
        }
        Some(self.found(Opening::Found, roster, post))
    }

    /// The user's roster, if `person` is on it, none of it is busy, and enough of it has rolled.
    fn fixed_roster(
        &self,
        person: &Arc<Person>,
        post: &Post,
        people: &People,
    ) -> Option<Vec<(Entrant, Side)>> {
        let mut roster = self.roster(&self.table.roster, post, people);
        for (entrant, _) in &mut roster {
            let mut known = self.bystanders.rollers().map(|bystander| &bystander.person).chain([person]);
            if let Some(person) = known.find(|person| entrant.awaits(person, &self.table).is_some()) {
                entrant.bind(person, &self.table);
            }
        }
        let members = || roster.iter().filter_map(|(entrant, _)| entrant.person.as_ref());
        let rolled = members()
            .filter(|member| self.bystanders.get(member).is_some_and(|known| known.last_roll().is_some()))
            .count();
        let runs_one = |(entrant, _): &(Entrant, Side)| entrant.is_run_by(person, &self.table);
        let is_member = members().any(|member| member.id == person.id) || roster.iter().any(runs_one);
        let ready = rolled > 0 || self.table.rules.initiative != Initiative::Roll;
        (is_member
            && ready
            && roster.len() <= limits::FIGHTERS
            && members().all(|member| self.fight_of(member).is_none()))
        .then_some(roster)
    }

    /// Opens a fight with the roster's remembered rolls as initiative, and replays what they have done since.
    fn found(&mut self, opening: Opening, roster: Vec<(Entrant, Side)>, post: &Arc<Post>) -> usize {
        let remembered = |entrant: &Entrant| match &entrant.person {
            Some(person) => self.bystanders.get(person),
            None => self.bystanders.rollers().find(|known| entrant.is_run_by(&known.person, &self.table)),
        };
        let members: Vec<Option<&Bystander>> =
            roster.iter().map(|(entrant, _)| remembered(entrant)).collect();
        let start = members
            .iter()
            .flatten()
            .filter_map(|member| member.first_action())
            .min()
            .unwrap_or(&post.place)
            .clone();
        let initiative = self.bystanders.initiative(&start);
        let mut rolls: Vec<(Seat, &Remembered)> = Vec::new();
        for (seat, member) in (0..).map(Seat).zip(&members) {
            let own =
                initiative.iter().filter(|(id, _)| member.is_some_and(|member| member.person.id == *id));
            rolls.extend(own.flat_map(|(_, lines)| lines).map(|line| (seat, *line)));
        }
        rolls.sort_by_key(|(_, line)| &line.post.place);
        let first = rolls.first().map_or(post, |(_, line)| &line.post);
        let mut fight = Fight::new(
            (FightId(self.opened + 1), opening),
            &self.table,
            roster,
            (&first.place, post.at),
            None,
        );
        for seat in fight.board().seats() {
            self.recall_introduction(&mut fight, seat, first);
        }
        for (who, line) in &rolls {
            fight.record_initiative(&Step::rolling(*who, line.roll, &line.post.place), line.roll.as_ref());
        }
        let rolled = rolls.last().map_or(&start, |(_, line)| &line.post.place);
        fight.settle_order_if_rolled(rolled);
        let mut lines: Vec<&Arc<Post>> =
            members.iter().flatten().flat_map(|member| &member.lines).map(|line| &line.post).collect();
        lines.sort_by_key(|line| &line.place);
        lines.retain(|line| line.place >= first.place && !Arc::ptr_eq(line, post));
        let (before, since) = lines.split_at(lines.partition_point(|line| line.place < start));
        for line in before {
            if line.place > *rolled && !line.has_moves() {
                fight.hear(line, &|_| None)
            } else {
                fight.quote(line)
            }
        }
        fight.beginning = Some(Arc::new(fight.clone()));
        since.iter().for_each(|line| fight.hear(line, &|_| None));
        fight.clock = post.at;
        self.opened += 1;
        self.admit(fight)
    }

    /// Brings in any bystanders that a fighter's post acts on.
    pub(super) fn draw_in(&mut self, at: usize, person: &Person, post: &Arc<Post>) {
        let fight = &self.fights[at];
        let may_infer = || {
            fight
                .seat_of(person)
                .is_some_and(|seat| fight.is_up(seat) && fight.posts_by(seat).next().is_some())
        };
        if fight.opening == Opening::Found
            && fight.seat_of(person).is_none_or(|seat| fight.board().is_standing(seat))
            && self.bystanders.rollers().next().is_some()
            && (post.roll.is_none() || may_infer())
        {
            for other in self.acted_on(person, post, Some(at)).into_iter().filter_map(ActedOn::bystander) {
                self.join(at, &other, post);
            }
        }
    }

    /// Whom a post acts on, among those who have rolled and the fighters of found fights, or of the one `within`.
    fn acted_on(&self, poster: &Person, post: &Post, within: Option<usize>) -> Vec<ActedOn> {
        let fights = self.running().filter(|(at, fight)| {
            fight.opening == Opening::Found && within.is_none_or(|within| within == *at)
        });
        let fighters = fights
            .flat_map(|(at, fight)| fight.entrants().map(move |(_, entrant)| (Err(at), &entrant.names)));
        let rollers = self
            .bystanders
            .rollers()
            .filter(|other| other.person.id != poster.id)
            .map(|other| (Ok(&other.person), &other.person.names));
        let everyone: Vec<(Result<&Arc<Person>, usize>, &Names)> = fighters.chain(rollers).collect();
        let is_name = |name: &str| {
            let typed = Folded::new(name);
            everyone.iter().any(|(_, names)| names.fits(&typed, Fit::Whole))
        };
        let tagged = post.tags.iter().filter_map(|tag| match &tag.tag {
            Tag::Act(_, names) => Some(split_list(names, is_name)),
            _ => None,
        });
        let against =
            post.roll.iter().flat_map(|(roll, _)| &roll.against).map(|against| against.name.as_str());
        let mut found = Vec::new();
        for typed in tagged.take(1).flatten().chain(against).map(Folded::new) {
            let listed = self.table.entry_named(&typed, Fit::Whole);
            let by_alias = everyone
                .iter()
                .map(|(who, _)| *who)
                .find(|who| who.is_ok_and(|person| listed.is_some_and(|listed| listed.is(person))));
            found.extend(
                by_alias
                    .or_else(|| only(matches(&typed, everyone.iter().copied(), Fit::Slip)))
                    .filter(|who| !found.contains(who)),
            );
        }
        found
            .into_iter()
            .map(|who| who.map_or_else(ActedOn::Fighter, |person| ActedOn::Bystander(person.clone())))
            .collect()
    }

    /// Seats a bystander in a found fight, at the place that their roll gives them. False if it is full.
    fn join(&mut self, at: usize, person: &Arc<Person>, post: &Arc<Post>) -> bool {
        let Some(bystander) = self.bystanders.get(person).cloned() else { return false };
        if self.fights[at].entrants().count() >= limits::FIGHTERS {
            self.overfull += 1;
            return false;
        }
        let acted = bystander.first_action();
        let initiative = self.bystanders.initiative(acted.unwrap_or(&post.place));
        let rolls: Vec<&Remembered> =
            initiative.into_iter().filter(|(id, _)| *id == person.id).flat_map(|(_, lines)| lines).collect();
        let latecomer = Latecomer {
            entrant: Entrant::of(person, &self.table),
            rolls: rolls.into_iter().cloned().collect(),
            introduction: bystander.introduction(),
            drawn_by: post.person().filter(|_| acted.is_none()).cloned(),
            from: acted.unwrap_or(&post.place).clone(),
        };
        let fight = Arc::make_mut(&mut self.fights[at]);
        let since_rolling =
            bystander.lines.iter().rev().take_while(|line| line.roll.is_none() && acted.is_none());
        let posts: Vec<Arc<Post>> =
            since_rolling.filter(|line| line.post.prose).map(|line| line.post.clone()).collect();
        match acted {
            Some(acted) => {
                let missed =
                    bystander.lines.iter().map(|line| line.post.clone()).filter(|line| line.place >= *acted);
                fight.replay_with(latecomer, missed.collect());
            }
            None => fight.welcome(latecomer),
        }
        posts.iter().rev().for_each(|post| fight.hear(post, &|_| None));
        self.bystanders.forget(|other| other.id == person.id);
        true
    }
}

impl ActedOn {
    fn bystander(self) -> Option<Arc<Person>> {
        match self {
            Self::Bystander(person) => Some(person),
            Self::Fighter(_) => None,
        }
    }
}

/// A bystander on their way into a found fight.
#[derive(Debug, Clone)]
pub(super) struct Latecomer {
    entrant: Entrant,
    rolls: Vec<Remembered>,
    introduction: Vec<Move>,
    /// Whose post brought them in, unless an earlier action of their own does.
    drawn_by: Option<Arc<Person>>,
    from: Place,
}

impl Fight {
    fn welcome(&mut self, latecomer: Latecomer) {
        let Latecomer { entrant, rolls, introduction, drawn_by, from } = &latecomer;
        // A fighter who was up keeps the turn, even if the one they act on has an earlier place.
        let actor = drawn_by.as_ref().and_then(|person| self.seat_of(person));
        if self.play.open.has_moved_on() && actor.is_some_and(|seat| self.is_up(seat)) {
            self.next_turn(from);
        }
        let initiative = rolls.iter().filter_map(|line| line.roll).map(|roll| roll.throw.face).collect();
        let who = self.seat_latecomer(Entrant { initiative, ..entrant.clone() }, None, from);
        for did in introduction {
            self.introduce(&Step { who, did: did.clone(), place: from.clone(), guess: None });
        }
        let mut dice = Vec::new();
        for (line, roll) in rolls.iter().filter_map(|line| Some((line, line.roll?))) {
            self.lines.push(line.post.clone());
            self.level_bonus(who, roll.throw.bonus, true);
            dice.push(Die::plain(
                who,
                (Purpose::Initiative, self.rules().die),
                Some(roll.throw.face),
                line.post.place.clone(),
                roll.source,
            ));
        }
        match self.play.order.rolls() {
            Some(_) => self.play.order.record(dice),
            None => {
                let ruling =
                    Ruling { dice, ..Ruling::new(Rule::Join, "{actor} joins, with initiative").by(who) };
                self.play.note(ruling, from, Note::default());
            }
        }
        self.latecomers.push(latecomer);
    }

    /// Runs the fight again from its first action, with a latecomer whose own earlier actions named nobody.
    fn replay_with(&mut self, latecomer: Latecomer, mut posts: Vec<Arc<Post>>) {
        let Some(beginning) = self.beginning.clone() else { return self.welcome(latecomer) };
        let mut waiting = std::mem::take(&mut self.latecomers);
        waiting.push(latecomer);
        let is_initiative = |post: &Arc<Post>| {
            waiting.iter().flat_map(|late| &late.rolls).any(|line| Arc::ptr_eq(&line.post, post))
        };
        posts.extend(
            self.lines.since(beginning.lines.len()).into_iter().filter(|post| !is_initiative(post)).cloned(),
        );
        posts.sort_by(|a, b| a.place.cmp(&b.place));
        *self = Fight { beginning: Some(beginning.clone()), ..beginning.as_ref().clone() };
        for post in posts {
            for late in waiting.extract_if(.., |late| late.from <= post.place).collect::<Vec<_>>() {
                self.welcome(late);
            }
            self.hear(&post, &|_| None);
        }
    }
}
