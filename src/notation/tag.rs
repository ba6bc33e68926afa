//! The words of one tag: `attack Iron Magpie`, `rolled 4`, `skip`.

use compact_str::CompactString;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{one_of, space0, space1};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::names::{name, sides, split_on, without_lead_in};
use super::wording::number;
use super::{CallTag, Directive, Lexicon};
use crate::limits;
use crate::rules::{Aim, Answer, Dice, Sheet, Side, Verb, Word};

/// A tag as written. A name is the text after the verb, which may yet turn out to be a list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Tag {
    Fight(Vec<String>),
    /// With no players listed, anyone may join. With no game master named, it is the poster's.
    Event {
        players: CompactString,
        run_by: Option<CompactString>,
    },
    Act(Verb, CompactString),
    /// An action that names another, which may be missing, and perhaps that one's targets.
    Prepare(Verb, Option<Verb>, CompactString),
    Rolled(i32),
    NoRoll,
    Pass,
    Yield,
    Level(i32),
    /// With any level that it gives.
    Sheet(Box<Sheet>, Option<i32>),
    Answer(Answer, CompactString),
    As(CompactString),
    Moderator(Directive<CompactString>),
    /// It begins with a known word, but the rest does not fit.
    Garbled(Word),
}

impl Tag {
    /// Whether it is one that only a moderator may give, or begins like one.
    pub(crate) fn directs(&self) -> bool {
        match self {
            Self::Moderator(_) | Self::As(_) => true,
            Self::Garbled(Word::Action(_, Aim::Call)) => true,
            Self::Garbled(word) => word.gives_way() && *word != Word::Sheet,
            _ => false,
        }
    }
}

pub(super) fn read_tag(words: &str, lexicon: &Lexicon) -> Option<Tag> {
    if words.trim_end_matches(['.', '!', ' ']).ends_with('?') {
        return None;
    }
    let (word, after) = lexicon.split(words)?;
    let after = after.trim().trim_end_matches(['.', '!', ' ']);
    let bare = |tag| after.is_empty().then_some(tag);
    let named = Some(name(after)).filter(|name| !name.is_empty());
    let moderator = |directive: Option<_>| directive.map(Tag::Moderator);
    let tag = match word {
        Word::Action(verb, Aim::Action) if after.is_empty() => Some(Tag::Prepare(verb, None, name(""))),
        Word::Action(verb, Aim::Action) => match lexicon.split(without_lead_in(after)) {
            Some((Word::Action(other, _), "")) => Some(Tag::Prepare(verb, Some(other), name(""))),
            _ => None,
        },
        Word::Action(verb, Aim::Charge) => {
            Some(match lexicon.split(without_article(without_lead_in(after))) {
                Some((Word::Action(other, _), targets)) => Tag::Prepare(verb, Some(other), name(targets)),
                _ => Tag::Act(verb, name(after)),
            })
        }
        Word::Action(verb, Aim::Call) => moderator(call(verb, after)),
        Word::Action(verb, _) => Some(Tag::Act(verb, name(after))),
        Word::Event => Some(event(after)),
        // "(round 3)" is as good, whatever the count.
        Word::Round => {
            moderator((after.is_empty() || whole(number, after).is_some()).then_some(Directive::Round))
        }
        Word::Npc => moderator(npc(after)),
        Word::Damage => moderator(amount(after).map(|(who, amount)| Directive::Damage(who, amount))),
        Word::Restore => moderator(amount(after).map(|(who, amount)| Directive::Restore(who, amount))),
        Word::Give => {
            moderator(lexicon.split_status(after).map(|(who, status)| Directive::Give(name(who), status)))
        }
        Word::Fight => Some(sides(after)).filter(|sides| sides.len() > 1).map(Tag::Fight),
        Word::Rolled => whole(preceded(opt(article), number), after).map(Tag::Rolled),
        Word::Level => {
            whole(number, after).filter(|level| level.unsigned_abs() <= u16::MAX.into()).map(Tag::Level)
        }
        // "(sheets of rain)" is prose.
        Word::Sheet if !after.contains(|letter: char| letter.is_ascii_digit()) => return None,
        Word::Sheet => sheet(after),
        Word::NoRoll => bare(Tag::NoRoll),
        Word::Pass => bare(Tag::Pass),
        Word::Yield => bare(Tag::Yield),
        Word::Answer(cover @ Answer::Cover(_)) => Some(Tag::Answer(cover, name(after))),
        Word::Answer(answer) => bare(Tag::Answer(answer, CompactString::default())),
        Word::As => named.map(Tag::As),
        // "Skip me this round" is a player's pass.
        Word::Skip
            if ["me", "my"]
                .iter()
                .any(|own| after.split(' ').next().is_some_and(|word| word.eq_ignore_ascii_case(own))) =>
        {
            None
        }
        Word::Skip => Some(Tag::Moderator(named.map_or(Directive::Skip, Directive::SkipFighter))),
        Word::Accept => moderator(named.map(Directive::Accept)),
        Word::Undo => bare(Tag::Moderator(Directive::Undo)),
        Word::Pause => bare(Tag::Moderator(Directive::Pause)),
        Word::Resume => bare(Tag::Moderator(Directive::Resume)),
        Word::Draw => bare(Tag::Moderator(Directive::Draw)),
        Word::EndFight => bare(Tag::Moderator(Directive::EndFight)),
        Word::Reroll => moderator(named.map(Directive::Reroll)),
        Word::Remove => moderator(named.map(Directive::Remove)),
        Word::Winner => moderator(named.map(Directive::Winner)),
        Word::Hp => moderator(amount(after).map(|(name, hp)| Directive::HitPoints(name, hp))),
        // "(changes side)" is prose.
        Word::ChangeSide => {
            let (name, side) = amount(after)?;
            moderator(
                u8::try_from(side)
                    .ok()
                    .filter(|&side| side > 0)
                    .map(|side| Directive::ChangeSide(name, Side(side))),
            )
        }
        Word::Add => moderator(named.map(|names| match split_on(&names, &["with"])[..] {
            [newcomer, with] => Directive::Add { newcomer: newcomer.into(), with: Some(name(with)) },
            _ => Directive::Add { newcomer: names.clone(), with: None },
        })),
    };
    Some(tag.unwrap_or(Tag::Garbled(word)))
}

pub(super) fn whole<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    text: &'a str,
) -> Option<T> {
    all_consuming(preceded((opt(tag(":")), space0), parser)).parse(text).ok().map(|(_, value)| value)
}

fn article(text: &str) -> IResult<&str, &str> {
    terminated(alt((tag_no_case("an"), tag_no_case("a"))), space1).parse(text)
}

pub(super) fn without_article(text: &str) -> &str {
    article(text).map_or(text, |(rest, _)| rest)
}

/// `hp 8, might 2, die d20`.
fn sheet(text: &str) -> Option<Tag> {
    let (mut sheet, mut level) = (Sheet::default(), None);
    let text = text.to_lowercase().replace("hit points", "hp");
    let words: Vec<&str> =
        text.split([' ', ',', ';', ':', '=']).filter(|word| !["", "and"].contains(word)).collect();
    for pair in words.chunks(2) {
        let &[name, value] = pair else { return None };
        match name {
            "hp" => sheet.hit_points = Some(value.parse().ok().filter(|&hp| hp > 0)?),
            "die" => sheet.die = Some(Dice::read(value)?),
            "defence" | "defense" => sheet.defence = Some(value.parse().ok()?),
            "bonus" => sheet.bonus = Some(value.parse().ok()?),
            "level" => level = Some(value.parse::<i16>().ok()?.into()),
            stat => sheet.stats.push((stat.into(), value.parse().ok()?)),
        }
    }
    Some(Tag::Sheet(Box::new(sheet), level))
}

/// A name, and the number after it.
fn amount(text: &str) -> Option<(CompactString, u16)> {
    let (who, amount) = text.rsplit_once(' ')?;
    let amount = u16::try_from(whole(number, amount)?.min(u16::MAX.into())).ok()?;
    let who = who.trim_end();
    Some((name([" to", " for"].iter().find_map(|link| who.strip_suffix(link)).unwrap_or(who)), amount))
}

/// `Ann, Bob run by Cid`.
fn event(text: &str) -> Tag {
    const RUN_BY: &str = " run by ";
    let text = format!(" {}", text.trim_start_matches(':'));
    let (players, run_by) = match text.to_ascii_lowercase().find(RUN_BY) {
        Some(at) => (&text[..at], Some(name(&text[at + RUN_BY.len()..]))),
        None => (text.as_str(), None),
    };
    Tag::Event { players: name(players), run_by }
}

/// `Ogre 12`, or `3 Wolf 4`.
fn npc(text: &str) -> Option<Directive<CompactString>> {
    let (named, hit_points) = amount(text).filter(|(_, hit_points)| *hit_points > 0)?;
    let counted = named.split_once(' ').and_then(|(count, name)| Some((whole(number, count)?, name.trim())));
    let (count, name) = match counted {
        Some((count, name)) => (Some(u8::try_from(count).ok().filter(|&count| count > 0)?), name),
        None => (None, named.as_str()),
    };
    let is_name = name.contains(char::is_alphabetic) && name.len() <= limits::NAME_BYTES;
    is_name.then(|| Directive::Npc { count, name: name.into(), hit_points })
}

/// `12 for 2 on Ann, Bob`, of which each part may be left out.
fn call(verb: Verb, text: &str) -> Option<Directive<CompactString>> {
    let gap = || (space0, opt(one_of(",:")), space0);
    let lead = opt((alt((tag_no_case("dc"), tag_no_case("against"), tag_no_case("vs"))), space0));
    let figures = (
        opt(preceded((gap(), lead), number)),
        opt(preceded((gap(), tag_no_case("for"), space1), number)),
        gap(),
    );
    let (names, (called, stake, _)) = { figures }.parse(text).ok()?;
    let last = names.rsplit_once(" for ").and_then(|(names, stake)| Some((names, whole(number, stake)?)));
    let (names, stake) = last.map_or((names, stake), |(names, stake)| (names, Some(stake)));
    let stake = stake.map(u16::try_from).transpose().ok()?;
    let is_all = ["all", "everyone", "everybody"].iter().any(|word| name(names).eq_ignore_ascii_case(word));
    let names = name(if is_all { "" } else { names });
    (!names.starts_with(|first: char| first.is_ascii_digit())).then_some(Directive::Call(CallTag {
        verb,
        number: called,
        stake,
        names,
    }))
}
