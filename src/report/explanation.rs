//! One line, explained: as labelled paragraphs that any view can lay out, as text, and as JSON.

use serde_json::{Value, json};

use super::findings;
use super::json::{self, FightJson};
use super::margin::Margin;
use super::text::{FAINT, HEADING};
use super::{otherwise, published, reply, words};
use crate::chat::PassedOver;
use crate::notation::Tag;
use crate::pipeline::LineOutcome;
use crate::referee::{Fight, Outcome, Post, Ruled};
use crate::remedy::{Audience, Notice, Remedy};
use crate::review::{Explanation, Odds};
use crate::rules::{Board, Source, Test};

/// Each label with its sentences, in the order they are read. None is empty.
pub(crate) fn paragraphs(explained: &Explanation, audience: Audience) -> Vec<(&'static str, Vec<String>)> {
    let mut all = vec![
        ("As logged", Vec::from_iter(explained.logged.clone())),
        ("Corrected", explained.corrections.iter().map(words::correction).collect()),
        (
            "Read as",
            once_each(
                reading(&explained.outcome, audience)
                    .into_iter()
                    .chain(explained.guesses().into_iter().map(words::guess)),
            ),
        ),
        ("Fight", Vec::from_iter(explained.fight.as_deref().map(published::title))),
        ("Counted", counting(explained)),
    ];
    if let Some(fight) = explained.fight.as_deref() {
        let (own, instead) = (explained.rulings(), explained.stood_instead());
        let shown = || own.iter().copied().chain(instead);
        let margin = Margin::of(fight);
        let said = |ruled: &Ruled| {
            let time = margin.time(&ruled.place).map(|time| format!("{time} ")).unwrap_or_default();
            let dice = margin.dice(ruled).map(|dice| format!(" ({dice})")).unwrap_or_default();
            format!("{time}L{} {}{dice}", ruled.place.line, words::ruling(fight, ruled))
        };
        let guesses = shown()
            .flat_map(|ruled| &ruled.guesses)
            .filter(|guess| !explained.guesses().contains(&guess.as_ref()))
            .map(|guess| words::guess(guess));
        let grounds = shown().flat_map(|ruled| ruled.ruling.notes.iter().copied().map(published::rule_note));
        let rules = shown().map(|ruled| rule(fight, ruled)).chain(grounds);
        all.extend([
            ("Ruling", own.iter().copied().map(said).collect()),
            ("What stood", instead.into_iter().map(said).collect()),
            ("With it", second_roll(explained, fight, audience)),
            ("Also guessed", once_each(guesses)),
            ("Rule", once_each(rules)),
            ("Odds", shown().filter_map(|ruled| odds(fight, ruled)).collect()),
        ]);
        match explained.boards() {
            Some((before, after)) if explained.counted() => {
                all.extend([("Before", state(fight, before)), ("After", state(fight, after))]);
            }
            Some((board, _)) => all.push(("Unchanged", state(fight, board))),
            None => {}
        }
        all.push((
            "Without it",
            explained.without.iter().map(|without| otherwise::without(fight, without)).collect(),
        ));
        all.push(("Doubt", published::doubts(fight, audience)));
    }
    all.retain(|(_, sentences)| !sentences.is_empty());
    all
}

/// Who would have won with it, and how to make it count.
fn second_roll(explained: &Explanation, fight: &Fight, audience: Audience) -> Vec<String> {
    let Some(second) = &explained.second_roll else { return Vec::new() };
    let offer = (audience == Audience::Terminal).then(|| {
        format!("To count this one instead: dicewarden correct LOG --count {}", explained.place.line)
    });
    [otherwise::with_second_roll(fight, second)].into_iter().chain(offer).collect()
}

fn once_each(sentences: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    sentences.filter(|sentence| seen.insert(sentence.clone())).collect()
}

fn reading(outcome: &LineOutcome, audience: Audience) -> Vec<String> {
    let sentence = match outcome {
        LineOutcome::Post(post) => return post_reading(post),
        LineOutcome::NoAuthor(_) => "The game's own text, or an emote that begins with no known name.",
        LineOutcome::NoOwner(_) => &Notice::new("A roll by the log's owner, who is not named in it.")
            .fix(Remedy::NameOwner)
            .worded(audience),
        LineOutcome::NamesOwner => "The game naming the log's owner.",
        LineOutcome::Voided => "A message that a correction has made void.",
        LineOutcome::PassedOver(PassedOver::Blank) => "A blank line.",
        LineOutcome::PassedOver(PassedOver::Private) => "A private message. Those are never read or shown.",
        LineOutcome::PassedOver(PassedOver::OtherChannel) => {
            "Chat in a channel that fights are not read from, so it is not shown."
        }
        LineOutcome::PassedOver(PassedOver::Withheld) => {
            "It could be a private message, so it is not read or shown."
        }
        LineOutcome::PassedOver(PassedOver::Nameless) => {
            "An emote that begins with no known name. It may be private, so it is not shown."
        }
        LineOutcome::PassedOver(PassedOver::Unstamped) => {
            "A line with no time on it, which is never chat in this game."
        }
        LineOutcome::PassedOver(PassedOver::Noise) => {
            "The game's own combat or system text, which is never a fight's roll."
        }
        LineOutcome::PassedOver(PassedOver::Unrecognised) => {
            "No line shape of this game fits it. It may be private, so it is not shown."
        }
        LineOutcome::PassedOver(PassedOver::Layout) => {
            "A header, a quotation or other layout, or the rest of a message. A message goes by the line on which its text begins."
        }
        LineOutcome::PassedOver(PassedOver::Imitation) => {
            "A dice bot's words, but from no known dice bot, so it is no roll."
        }
        LineOutcome::PassedOver(PassedOver::TooLong) => "A line past the limit on length, which is skipped.",
    };
    vec![sentence.to_owned()]
}

fn source(source: Source) -> &'static str {
    match source {
        Source::Game => "the game or a dice attachment, by its wording",
        Source::Typed => "typed, so only the poster's word for it",
        Source::Moderator => "entered by the moderator",
    }
}

fn post_reading(post: &Post) -> Vec<String> {
    let who = post
        .person()
        .map_or(if post.corrected { "the moderator" } else { "nobody known" }, |person| &person.name);
    if let Some((roll, from)) = &post.roll {
        return vec![format!("A roll by {who}: {roll}."), format!("Source: {}.", source(*from))];
    }
    let kind = if post.emote { "An emote" } else { "Speech" };
    let tags = post.tags.iter().map(|bracketed| match bracketed.tag {
        Tag::Rolled(face) => {
            let by_moderator =
                post.corrected || post.tags.iter().any(|other| matches!(other.tag, Tag::As(_)));
            format!(
                "A roll of {face}. Source: {}.",
                source(if by_moderator { Source::Moderator } else { Source::Typed })
            )
        }
        Tag::Garbled(_) => format!("({}) begins like a tag, but is not an exact one.", bracketed.words),
        _ => format!("The tag ({}).", bracketed.words),
    });
    let bare = if post.tags.is_empty() { ", with no tag" } else { "" };
    [format!("{kind} by {who}{bare}.")].into_iter().chain(tags).collect()
}

/// Whether it counted, and why.
fn counting(explained: &Explanation) -> Vec<String> {
    let has_moves = explained.post().is_some_and(Post::has_moves);
    let Some(fight) = explained.fight.as_deref() else {
        return vec![
            match has_moves {
                true => "No. It is part of no fight: its author was in none, and it did not start one.",
                false => "No. It is part of no fight.",
            }
            .to_owned(),
        ];
    };
    let findings = explained
        .findings()
        .into_iter()
        .map(|found| format!("{} [{}]", findings::text(found), found.code().id()));
    let struck = explained
        .struck_by()
        .map(|ruled| format!("Line {} struck it: {}", ruled.place.line, words::ruling(fight, ruled)));
    let reasons: Vec<String> = findings.chain(struck).collect();
    let place = explained.post().map(|post| &post.place);
    let rulings = explained.rulings();
    let die = rulings
        .iter()
        .flat_map(|ruled| &ruled.ruling.dice)
        .find(|die| Some(&die.place) == place && die.face.is_some());
    let answer = match (die, rulings.is_empty()) {
        (Some(die), _) => format!("Yes. It is the roll that {} owed (source: {}).", fight.name(die.who), die.source.id()),
        (None, false) => "Yes. The ruling below rests on it.".to_owned(),
        (None, true) if !reasons.is_empty() => "No.".to_owned(),
        (None, true) if has_moves => {
            "No ruling that stands names it. It may repeat a tag, offer what was not needed (such as taking a blow that missed), belong to an action that was replaced, undone or never finished, or come from a fighter who was no longer standing.".to_owned()
        }
        (None, true) => "No. It is talk, and no ruling rests on it.".to_owned(),
    };
    [answer].into_iter().chain(reasons).collect()
}

fn rule(fight: &Fight, ruled: &Ruled) -> String {
    let test = words::test(fight, ruled).map(|test| format!(": {test}")).unwrap_or_default();
    format!("{}, {}{test}.", fight.rules().name, fight.rules().catalogue.rule_id(ruled.ruling.rule))
}

fn odds(fight: &Fight, ruled: &Ruled) -> Option<String> {
    let odds = Odds::of(fight.rules(), ruled)?;
    let actor = fight.name(ruled.ruling.actor?);
    let against = ruled
        .ruling
        .target
        .filter(|_| ruled.ruling.dice.iter().any(|die| Some(die.who) != ruled.ruling.actor))
        .map(|seat| format!(" against {}", fight.name(seat)));
    let declined = if ruled.ruling.dice.iter().any(|die| die.face.is_none()) {
        ", had every die been rolled, and leaving out the bonuses of any that was not"
    } else {
        ""
    };
    let what = if matches!(ruled.ruling.test, Some(Test::Table(_))) { "this outcome" } else { "success" };
    let (ways, of, percent) = (odds.ways, odds.of, odds.chance() * 100.0);
    Some(format!(
        "{actor}'s chance of {what}{} was {ways} in {of} ({percent:.1}%){declined}.",
        against.unwrap_or_default()
    ))
}

fn state(fight: &Fight, board: &Board) -> Vec<String> {
    board.seats().map(|seat| words::standing(fight, board, seat)).collect()
}

pub(crate) fn text(explained: &Explanation) -> String {
    let mut text =
        format!("{HEADING}Line {} of {}{HEADING:#}\n\n", explained.place.line, explained.place.file.name);
    let in_short = explained.subject().map(|_| ("In short", vec![reply::text(explained)]));
    for (label, sentences) in in_short.into_iter().chain(paragraphs(explained, Audience::Terminal)) {
        text += &format!("{HEADING}{label:<12}{HEADING:#} {}\n", sentences.join("\n             "));
    }
    text + &format!("\n{FAINT}{}{FAINT:#}\n", words::CANNOT_PROVE)
}

pub(crate) fn json(explained: &Explanation) -> Value {
    let fight = explained.fight.as_deref();
    let result = |fight: &Fight| json!({"id": fight.id.0, "result": fight.outcome().map(Outcome::id), "winners": fight.winner_names(), "reliable": fight.is_reliable()});
    let ruling = |ruled: &Ruled| {
        let fight = fight?;
        let mut ruling = json!(FightJson::new(fight).ruling(ruled));
        let odds = Odds::of(fight.rules(), ruled).map(|odds| json!({"ways": odds.ways, "of": odds.of}));
        ruling.as_object_mut()?.insert("odds".to_owned(), json!(odds));
        Some(ruling)
    };
    let board = |board: &Board| {
        let fighter = |seat| json!({"name": fight.map(|fight| fight.name(seat)), "hp": board[seat].hp, "state": board[seat].state.id()});
        board.seats().map(fighter).collect::<Vec<_>>()
    };
    let paragraphs = paragraphs(explained, Audience::Terminal)
        .into_iter()
        .map(|(label, text)| json!({"label": label, "text": text}));
    json!({
        "version": json::VERSION,
        "line": explained.place.line,
        "file": explained.place.file.name,
        "logged": explained.logged,
        "author": explained.post().and_then(Post::person).map(|person| &person.name),
        "counted": explained.counted(),
        "fight": fight.map(result),
        "rulings": explained.rulings().into_iter().filter_map(ruling).collect::<Vec<_>>(),
        "findings": explained.findings().into_iter().map(json::finding).collect::<Vec<_>>(),
        "before": explained.boards().map(|(before, _)| board(before)),
        "after": explained.boards().map(|(_, after)| board(after)),
        "changes_result": explained.without.as_ref().is_some_and(|without| without.changes_result),
        "without": explained.without.as_ref().and_then(|without| without.fight.as_deref()).map(result),
        "fits": explained.without.as_ref().map(|without| without.misfit.is_none()),
        "second_roll": explained.second_roll.as_ref().map(|second| {
            let other = second.otherwise.fight.as_deref().filter(|_| second.otherwise.misfit.is_none());
            json!({"face": second.face, "fight": other.map(result)})
        }),
        "reply": reply::text(explained),
        "paragraphs": paragraphs.collect::<Vec<_>>(),
    })
}
