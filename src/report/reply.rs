//! An answer to paste to a player, in at most three plain sentences: what happened, the rule, and what follows.

use super::{markdown, otherwise, words};
use crate::place::Place;
use crate::plural::counted;
use crate::referee::{Code, Entry, Fight, Finding, Outcome, Ruled, Slip, WhyNot};
use crate::review::{Explanation, SecondRoll, Times, began};
use crate::rules::{Change, Die, Purpose, Refusal, Rule, Seat};

/// The third is absent where there is nothing more to say.
type Sentences = (String, String, Option<String>);

struct Reply<'a> {
    fight: &'a Fight,
    rulings: Vec<&'a Ruled>,
    times: Times<'a>,
}

pub(crate) fn text(explained: &Explanation) -> String {
    let line = explained.place.line;
    let Some(fight) = explained.fight.as_deref() else {
        return format!("Line {line} is part of no fight, so it did not count.");
    };
    let reply = Reply { fight, rulings: fight.rulings().since(0), times: Times::of(fight) };
    let (what, rule, sequel) = match explained.subject() {
        Some(Entry::Ruling(ruled)) => reply.ruling(ruled),
        Some(Entry::Finding(finding)) => reply.finding(finding, explained.second_roll.as_ref()),
        None => {
            let what =
                format!("{} the log has a line that no ruling rests on.", reply.opening(&explained.place));
            (what, "It did not count as a move or a roll.".to_owned(), reply.result())
        }
    };
    markdown::without_mentions(&[what, rule].into_iter().chain(sequel).collect::<Vec<_>>().join(" "))
}

impl Reply<'_> {
    /// `at 19:04`, or `on line 12` in a log with no times.
    fn when(&self, place: &Place) -> String {
        self.times.at(place).map_or_else(|| format!("on line {}", place.line), |time| format!("at {time}"))
    }

    /// It hedges from the line at which the referee lost the thread, so that nobody is blamed on a misreading.
    fn opening(&self, place: &Place) -> String {
        let when = self.when(place);
        if self.fight.doubts.iter().any(|doubt| doubt.place <= *place) {
            return format!("As far as the log can be followed, {when}");
        }
        when[..1].to_uppercase() + &when[1..]
    }

    fn result(&self) -> Option<String> {
        let winners: Vec<&str> = self.fight.winner_names();
        match self.fight.outcome() {
            _ if !self.fight.is_reliable() => {
                Some("The fight's result is in doubt until a moderator settles it.".to_owned())
            }
            Some(Outcome::Won(_)) => {
                let winners =
                    words::winning_side(self.fight).map_or_else(|| words::listed(&winners), str::to_owned);
                Some(format!("{winners} won the fight."))
            }
            Some(Outcome::Draw) => Some("The fight was a draw.".to_owned()),
            Some(Outcome::Unfinished) | None => None,
        }
    }

    fn ruling(&self, ruled: &Ruled) -> Sentences {
        let (fight, ruling) = (self.fight, &ruled.ruling);
        if let (Rule::Pass, Some(actor), false) = (ruling.rule, ruling.actor, fight.is_event()) {
            return self.turn_gone_by(ruled, actor);
        }
        let sequel = self.slip_over(ruled).or_else(|| self.result());
        let Some(test) = words::test(fight, ruled) else {
            let what =
                format!("{} the ruling is that {}.", self.opening(&ruled.place), self.outcome(ruled, true));
            let rule = match ruling.dice.is_empty() {
                true => "No roll decides that.".to_owned(),
                false => format!("That is how {} counts those dice.", fight.rules().name),
            };
            return (what, rule, sequel);
        };
        let rule = format!("In {} {test}, so {}.", fight.rules().name, self.outcome(ruled, false));
        (format!("{} {}.", self.opening(&ruled.place), self.dice(ruled)), rule, sequel)
    }

    /// `Ann rolled 6 (4 +2 might) for the attack on Bob, and Bob rolled 5`.
    fn dice(&self, ruled: &Ruled) -> String {
        let (fight, ruling) = (self.fight, &ruled.ruling);
        let mut rollers: Vec<Seat> = Vec::new();
        let tested = || ruling.dice.iter().filter(|die| die.purpose != Purpose::Amount);
        for die in tested() {
            rollers.extend((!rollers.contains(&die.who)).then_some(die.who));
        }
        let sum = |die: &Die| {
            let mut text = String::new();
            words::sum(&mut text, die);
            text
        };
        let thrown = |who: Seat| match tested()
            .filter(|die| die.who == who && die.face.is_some())
            .map(sum)
            .collect::<Vec<_>>()
        {
            sums if sums.is_empty() => format!("{} has no roll on record", fight.name(who)),
            sums => format!("{} rolled {}", fight.name(who), sums.join(" then ")),
        };
        let purpose = match (ruling.rule, ruling.target) {
            (Rule::Action(verb), Some(target))
                if !fight.rules().catalogue.called().any(|called| called == verb) =>
            {
                format!(" for the {} on {}", fight.word(verb), fight.name(target))
            }
            (Rule::Action(verb), _) => format!(" for the {}", fight.word(verb)),
            _ => String::new(),
        };
        let mut each = rollers.into_iter().map(thrown);
        let first = each.next().unwrap_or_default() + &purpose;
        [first].into_iter().chain(each).collect::<Vec<_>>().join(", and ")
    }

    /// `Ann hits Bob, and Bob goes from 3 to 2`.
    fn outcome(&self, ruled: &Ruled, with_dice: bool) -> String {
        let mut text = String::new();
        words::headline(&mut text, self.fight, ruled);
        if ruled.ruling.actor.is_none() {
            text = format!("\"{text}\"");
        } else if ruled.ruling.has_no_verb() {
            text += " counts";
        }
        if with_dice {
            words::arithmetic(&mut text, self.fight, ruled);
        }
        for effect in &ruled.ruling.effects {
            let name = self.fight.name(effect.on);
            match effect.change {
                Change::HitPoints { from, to } if from == to => {
                    text += &format!(", and {name} stays at {to}")
                }
                Change::HitPoints { from, to } => text += &format!(", and {name} goes from {from} to {to}"),
                Change::Out => text += &format!(", which puts {name} out"),
                _ => {}
            }
        }
        text
    }

    /// A second roll for the same action, or a count at the table that departs from the ruling.
    fn slip_over(&self, ruled: &Ruled) -> Option<String> {
        self.fight.findings_by_line().into_iter().find_map(|finding| match finding.slip {
            Slip::SecondTry { face, first_line, .. } => {
                let is_first = |die: &Die| die.place.line == first_line && Some(die.who) == finding.about;
                (ruled.ruling.dice.iter().any(is_first) && self.fight.is_reliable())
                    .then(|| format!("{}'s second roll, the {face}, does not count.", finding.name))
            }
            _ => self
                .miscount(finding)
                .filter(|_| self.miscounted(finding).is_some_and(|it| std::ptr::eq(it, ruled))),
        })
    }

    /// The ruling that a tally answers: the last before it that the fighter was in.
    fn miscounted(&self, finding: &Finding) -> Option<&Ruled> {
        let is_about = |ruled: &&Ruled| {
            let ruling = &ruled.ruling;
            ruled.place <= finding.place
                && ruling.rule != Rule::SetHitPoints
                && (ruling.target == finding.about
                    || ruling.effects.iter().any(|it| Some(it.on) == finding.about))
        };
        self.rulings.iter().copied().rfind(is_about)
    }

    fn miscount(&self, finding: &Finding) -> Option<String> {
        let Slip::TallyDiffers { said, ours, is_adopted, .. } = finding.slip else { return None };
        let (name, when) = (&finding.name, self.when(&finding.place));
        let gap = counted(said.abs_diff(ours.into()), "hit point");
        let then = match is_adopted {
            true if said < ours.into() => format!("and play went on from there, with {name} {gap} short"),
            true => format!("and play went on from there, with {name} {gap} over"),
            false => "but the dice stand".to_owned(),
        };
        Some(format!("The table counted {name} at {said} instead {when}, {then}."))
    }

    fn turn_gone_by(&self, ruled: &Ruled, actor: Seat) -> Sentences {
        let previous = self.rulings.iter().copied().take_while(|other| !std::ptr::eq(*other, ruled)).last();
        let (name, came_up) = (self.fight.name(actor), began(ruled, previous));
        let what =
            format!("{} it was {name}'s turn, and no action or roll counted in it.", self.opening(came_up));
        let rule = format!(
            "The ruling {} is that {}, and a lost turn is not given back.",
            self.when(&ruled.place),
            self.outcome(ruled, false)
        );
        (what, rule, self.next_action(actor, &ruled.place).or_else(|| self.result()))
    }

    /// When they next acted, and how many more of their turns went by before that.
    fn next_action(&self, seat: Seat, after: &Place) -> Option<String> {
        let theirs =
            self.rulings.iter().filter(|ruled| ruled.place > *after && ruled.ruling.actor == Some(seat));
        let acted =
            theirs.clone().find(|ruled| matches!(ruled.ruling.rule, Rule::Action(_) | Rule::Charging))?;
        let gone =
            theirs.filter(|ruled| ruled.ruling.rule == Rule::Pass && ruled.place < acted.place).count();
        let (name, when) = (self.fight.name(seat), self.when(acted.post.as_ref().unwrap_or(&acted.place)));
        Some(match gone {
            0 => format!("{name}'s next action that counted was {when}."),
            _ => format!("After {} like it, {name} acted again {when}.", counted(gone, "more turn")),
        })
    }

    fn finding(&self, finding: &Finding, second_roll: Option<&SecondRoll>) -> Sentences {
        let (name, opening) = (&finding.name, self.opening(&finding.place));
        match &finding.slip {
            Slip::SecondTry { face, first_line, .. } => {
                let dice = self.rulings.iter().flat_map(|ruled| &ruled.ruling.dice);
                let first =
                    dice.rev().find(|die| die.place.line == *first_line && Some(die.who) == finding.about);
                let first = first
                    .and_then(|die| die.face)
                    .map(|face| format!("{face} and then "))
                    .unwrap_or_default();
                (
                    format!("{opening} {name} rolled twice for one action: {first}{face}."),
                    "The first roll is the one that counts.".to_owned(),
                    second_roll
                        .filter(|_| self.fight.is_reliable())
                        .map(|second| otherwise::with_second_roll(self.fight, second))
                        .or_else(|| self.result()),
                )
            }
            Slip::OutOfTurn { up, stands, .. } => {
                let what = format!("{opening} {name} acted in {up}'s turn.");
                if !stands {
                    let next = finding.about.and_then(|seat| self.next_action(seat, &finding.place));
                    let rule = "Fighters act in turn order, so that action does nothing, and nor do any dice for it.";
                    return (what, rule.to_owned(), next.or_else(|| self.result()));
                }
                let played = self.rulings.iter().find(|ruled| ruled.post.as_ref() == Some(&finding.place));
                let rule =
                    "Fighters should act in turn order, but play went on from that action, so it stands.";
                (what, rule.to_owned(), played.map(|ruled| format!("{}.", self.outcome(ruled, true))))
            }
            Slip::TallyDiffers { ours, .. } => match self.miscounted(finding).map(|ruled| self.ruling(ruled))
            {
                Some((what, rule, _)) => (what, rule, self.miscount(finding)),
                None => (
                    format!("{opening} the dice had {name} at {ours}."),
                    "Hit points follow the dice.".to_owned(),
                    self.miscount(finding),
                ),
            },
            Slip::NoAction(why) => (
                format!("{opening} {name} posted an action that does nothing."),
                match why {
                    WhyNot::Taken => "Each player has one action in a round.",
                    WhyNot::InCall | WhyNot::NoRound => {
                        "Players act only while the game master has a round open."
                    }
                }
                .to_owned(),
                self.result(),
            ),
            Slip::MissedInPhase { .. } => (
                format!("{opening} {name} came to owe a roll, and the log has none before it was closed."),
                "A roll that is not made counts as the worst.".to_owned(),
                self.result(),
            ),
            Slip::FightsOn => (
                format!("{opening} {name} fought on, though the dice had put them out."),
                "The table played on with them, so the fight is followed as it was played.".to_owned(),
                self.result(),
            ),
            Slip::Refused { why: Refusal::Illegal(why), .. } => (
                format!("{opening} {name} posted an action that {} does not allow.", self.fight.rules().name),
                format!("{name} {why}, so it does nothing."),
                self.result(),
            ),
            _ => {
                let (what, rule) = in_general(finding.code());
                let what = what.replace("{name}", if name.is_empty() { "someone" } else { name });
                (format!("{opening} {what}."), format!("{rule}."), self.result())
            }
        }
    }
}

/// What happened and what the rule is, in words that hold for every slip with this code.
fn in_general(code: Code) -> (&'static str, &'static str) {
    match code {
        Code::OutOfTurn => {
            ("{name} acted before their turn had come", "Fighters act in the order that initiative gives")
        }
        Code::Unclear => {
            ("a post could not be read as a move", "Such a post does nothing, and can be made again")
        }
        Code::IllegalAction => ("a move by {name} could not be played", "Such a move does nothing"),
        Code::MissingRoll => {
            ("{name} owed a roll, and the log has none", "Play goes on without a roll that is not made")
        }
        Code::SecondTry => (
            "{name} made a roll that was not the one counted",
            "Only one roll counts for each thing rolled for",
        ),
        Code::StrayRoll => ("{name} rolled when no roll was owed", "Such a roll does nothing"),
        Code::WrongDie => {
            ("{name} rolled another die than the one owed", "Such a roll does nothing, and is still owed")
        }
        Code::ImpossibleRoll => (
            "the log has a roll for {name} that the die cannot give",
            "Such a roll does nothing, and is still owed",
        ),
        Code::WrongOpponent => {
            ("{name} rolled against the wrong fighter", "Such a roll does nothing, and is still owed")
        }
        Code::BonusMismatch => {
            ("{name}'s roll showed another bonus than their own", "The face counts, with their own bonus")
        }
        Code::TypedRoll => {
            ("{name} typed a roll", "The house rules count only the game's dice, so it does nothing")
        }
        Code::Impostor => {
            ("there is a line that cannot be shown to be the fighter's own", "Such a line does nothing")
        }
        Code::NotModerator => {
            ("a call was posted that only a moderator can make", "From anyone else it does nothing")
        }
        Code::TallyDiffers => {
            ("the table's count for {name} differed from the dice", "Hit points follow the dice")
        }
        Code::PastLimit => ("the log grew too long to follow", "Nothing after that was ruled on"),
    }
}
