//! The actions that the rules themselves see in a roll with no tag. What needs weighing is left to `natural`.

use std::sync::Arc;

use super::{Code, Fight, Finding, Guess, GuessKind, Move, Post, Rolled, Step};
use crate::people::{Folded, mentions};
use crate::place::Place;
use crate::rules::{Action, Cue, Input, Seat, Stage, Timing, Untagged, Verb, Word, only};
use crate::shared_list::SharedList;

/// How many of a fighter's latest posts are searched for their target.
const POSTS: usize = 4;
/// How many lines back those posts may be.
const LINES: usize = 200;

impl Fight {
    /// Declares the action that this roll implies, if the rules see one.
    pub(super) fn infer_action(&mut self, roller: Seat, rolled: &Rolled, place: &Place) -> bool {
        // Once the natural reading has a hand in a fight, it alone says what a roll was for.
        !self.guessed && (self.infer_in_turn(roller, rolled, place) || self.infer_past_a_slip(roller, rolled))
    }

    /// An attack on X, from a post and a roll against X, by a fighter who is not up or who follows one who slipped.
    pub(super) fn infer_past_a_slip(&mut self, roller: Seat, rolled: &Rolled) -> bool {
        let play = &self.play;
        let has_place = |place: &Place| play.post.as_ref().is_none_or(|post| place > post);
        let Some(post) = self.posts_by(roller).next().filter(|post| has_place(&post.place)) else {
            return false;
        };
        let is_in_contest = play.open.casts().any(|cast| cast.who == roller)
            || play.open.turn().wants.iter().any(|want| want.who == roller);
        let is_next = play.after_actor() == roller;
        let was_misrolled =
            self.was_misrolled() && self.findings.last().is_some_and(|finding| finding.place < post.place);
        let follows_slip = is_next && (was_misrolled || self.was_refused());
        let is_out_of_turn = play.up() != roller
            && play.open.turn().stage != Stage::Open
            && !is_in_contest
            && !self.expects_void_die(roller);
        let Some((Some(target), _)) = rolled.against.filter(|_| follows_slip || is_out_of_turn) else {
            return false;
        };
        let cue = Cue { roller, against: Some(target), named: &[], described: None };
        let Some(action) = self.rules().infer(self.board(), roller, &cue) else { return false };
        let (place, words) = (post.place.clone(), Guess::excerpt(&post.text));
        if was_misrolled && is_next {
            // The roll at the wrong fighter has had its finding.
            self.play.missing = self.board().seats().collect();
            self.decline_all(&place);
        }
        let guess =
            Guess { place: place.clone(), words, reading: self.tag_for(&action), kind: GuessKind::Inferred };
        self.posted[roller.index()] = SharedList::default();
        self.take(&Step { who: roller, did: Move::Act(action), place, guess: Some(Arc::new(guess)) });
        true
    }

    /// Whether all that has been rolled for the open action is a line against the wrong fighter.
    pub(super) fn was_misrolled(&self) -> bool {
        let is_it = |finding: &Finding| {
            finding.code() == Code::WrongOpponent && Some(&finding.place) > self.play.post.as_ref()
        };
        self.play.open.turn().stage == Stage::Open
            && self.findings.last().is_some_and(is_it)
            && !self.play.open.has_dice()
    }

    fn infer_in_turn(&mut self, roller: Seat, rolled: &Rolled, place: &Place) -> bool {
        let play = &self.play;
        let may_open = |seat| play.unplaced.contains(&seat) && play.unplaced.contains(&play.up());
        let has_posted = |seat| self.posts_by(seat).next().is_some();
        let opener = self.board().standing().filter(|&seat| may_open(seat)).max_by_key(|&seat| {
            (
                self.posts_by(seat).next().map(|post| &post.place).filter(|_| !has_posted(roller)),
                seat == roller,
            )
        });
        let up = opener.filter(|_| play.last_to_act.is_none()).unwrap_or(play.up());
        let latest = self.posts_by(up).next();
        let may_be_second_try = !play.is_inferred && play.open.casts().any(|cast| cast.who == roller);
        let is_called_for = match self.rules().catalogue.untagged {
            Untagged::Nothing => false,
            Untagged::AfterPost => latest.is_some(),
            Untagged::AnyOrder => {
                (latest.is_some() || !may_be_second_try) && rolled.throw.is_of_die(self.board()[roller].die)
            }
        };
        let is_undeclared =
            play.open.has_moved_on() || (play.open.turn().stage == Stage::Undeclared && !play.refused);
        if !is_called_for || !is_undeclared || matches!(rolled.against, Some((None, _))) {
            return false;
        }
        let cue = Cue {
            roller,
            against: rolled.against.and_then(|(seat, _)| seat),
            named: &self.named_by(up),
            described: self.described_by(up),
        };
        let action = self
            .rules()
            .infer(self.board(), up, &cue)
            .and_then(|action| self.rules().declare(self.board(), up, &action).ok());
        let Some(action) = action.filter(|action| roller == up || self.would_roll(roller, up, action)) else {
            return false;
        };
        let grounds = latest.or(self.lines.last());
        let (place, words) = grounds
            .map_or((place.clone(), String::new()), |post| (post.place.clone(), Guess::excerpt(&post.text)));
        let guess =
            Guess { place: place.clone(), words, reading: self.tag_for(&action), kind: GuessKind::Inferred };
        self.take(&Step { who: up, did: Move::Act(action), place, guess: Some(Arc::new(guess)) });
        self.play.is_inferred = self.rules().catalogue.untagged == Untagged::AnyOrder;
        true
    }

    /// Has a tag say what the dice of an inferred action were for. False if they cannot have been for it.
    pub(super) fn name_inferred_action(&mut self, step: &Step) -> bool {
        let (open, Move::Act(action)) = (&self.play.open, &step.did) else { return false };
        let is_theirs = self.play.is_inferred
            && open.actor() == step.who
            && (self.play.up() != step.who || !open.has_moved_on());
        let Some(action) = self
            .rules()
            .declare(open.start(), step.who, action)
            .ok()
            .filter(|_| is_theirs && open.has_dice())
        else {
            return false;
        };
        let mut inputs = open.inputs().to_vec();
        inputs
            .iter_mut()
            .filter(|input| matches!(input, Input::Act(_)))
            .for_each(|input| *input = Input::Act(action.clone()));
        self.revise(&step.place, |draft| draft.drop_action());
        (self.play.is_inferred, self.play.post) = (false, Some(step.place.clone()));
        self.revise(&step.place, |draft| *draft.inputs = inputs);
        self.look_for_victor();
        true
    }

    fn would_roll(&self, roller: Seat, actor: Seat, action: &Action) -> bool {
        let turn = self.rules().play(self.play.open.now(), actor, &[Input::Act(action.clone())]);
        turn.is_ok_and(|turn| turn.wants.iter().any(|want| want.who == roller))
    }

    /// The one charged action whose name is in a charging fighter's latest posts.
    fn described_by(&self, seat: Seat) -> Option<Verb> {
        if !self.board().is_charging(seat) {
            return None;
        }
        let is_own = |post: &&Arc<Post>| post.roll.is_none() && self.seat_of_author(post) == Some(seat);
        let posts = self
            .lines
            .newest_first()
            .take(LINES)
            .filter(is_own)
            .take(POSTS.min(self.posts_by(seat).count() + 1));
        let prose: String = posts.map(|post| format!(" {}", post.text.to_lowercase())).collect();
        let is_named = |verb| {
            let mut own = self
                .rules()
                .spellings
                .iter()
                .filter(|(word, _)| matches!(word, Word::Action(other, _) if *other == verb));
            own.any(|(_, spelling)| {
                ["", "s", "ing", "ging"].iter().any(|ending| prose.contains(&format!(" {spelling}{ending} ")))
            })
        };
        let charged = self.rules().catalogue.listed().filter(|(_, entry)| entry.timing == Timing::Charged);
        only(charged.map(|(verb, _)| verb).filter(|&verb| is_named(verb)))
    }

    /// The others in `seat`'s latest post that names any. It matters only where they have a choice of opponent.
    fn named_by(&self, seat: Seat) -> Vec<Seat> {
        let named_in = |text: &str| {
            let prose = Folded::new(text);
            self.entrants()
                .filter(|(other, entrant)| *other != seat && mentions(&prose, &entrant.names))
                .map(|(other, _)| other)
                .collect::<Vec<_>>()
        };
        let depth = if self.board().opponents(seat).nth(1).is_some() { POSTS } else { 0 };
        self.posts_by(seat)
            .take(depth)
            .map(|post| named_in(&post.text))
            .find(|named| !named.is_empty())
            .unwrap_or_default()
    }
}
