//! Fights as the JSON of `docs/json.md`. Fields may be added, but none renamed.

use std::borrow::Cow;
use std::sync::Arc;

use compact_str::CompactString;
use serde::Serialize;

use super::findings;
use super::words;
use crate::chat::plain;
use crate::pipeline::{Applied, News, Update};
use crate::place::Place;
use crate::referee::{Doubt, Fight, Finding, Guess, Outcome, Ruled, Settlement};
use crate::remedy::{Audience, Remedy};
use crate::rules::{Change, Detail, Die, Effect, Seat, Status};

pub(crate) const VERSION: u32 = 1;

/// A line, with its file beside it.
#[derive(Serialize)]
pub(crate) struct Line<'a> {
    line: u64,
    file: &'a str,
}

impl<'a> From<&'a Place> for Line<'a> {
    fn from(place: &'a Place) -> Self {
        Self { line: place.line, file: &place.file.name }
    }
}

/// A fight, ready to be written. It holds each fighter's id, which nearly every field repeats.
pub(crate) struct FightJson<'a> {
    fight: &'a Fight,
    ids: Vec<String>,
}

#[derive(Serialize)]
struct Whole<'a, Rulings> {
    id: u64,
    rules: &'static str,
    rules_in_force: String,
    reliable: bool,
    result: &'static str,
    winners: Vec<&'a str>,
    order: Vec<&'a str>,
    #[serde(flatten)]
    opened: Option<Line<'a>>,
    fighters: Vec<Fighter<'a>>,
    rulings: Rulings,
    findings: Vec<FindingJson<'a>>,
    doubts: Vec<DoubtJson<'a>>,
}

#[derive(Serialize)]
struct Fighter<'a> {
    id: &'a str,
    name: &'a str,
    side: u8,
    hp: u16,
    max_hp: u16,
    state: &'static str,
}

#[derive(Serialize)]
pub(crate) struct RulingJson<'a> {
    line: u64,
    file: &'a str,
    rule: CompactString,
    text: String,
    turn: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    actor: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<&'a str>,
    inferred: bool,
    dice: Vec<DieJson<'a>>,
    effects: Vec<EffectJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    guesses: Vec<GuessJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    readings: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    assumed: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    struck: Vec<Line<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<&'a str>,
}

#[derive(Serialize)]
struct DieJson<'a> {
    who: &'a str,
    line: u64,
    file: &'a str,
    face: Option<i32>,
    modifiers: Vec<ModifierJson<'a>>,
    total: Option<i32>,
    source: &'static str,
}

#[derive(Serialize)]
struct ModifierJson<'a> {
    by: i32,
    cause: &'a str,
}

#[derive(Serialize)]
struct EffectJson<'a> {
    on: &'a str,
    kind: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    amount: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'a str>,
}

#[derive(Serialize)]
struct GuessJson<'a> {
    #[serde(flatten)]
    line: Line<'a>,
    words: &'a str,
    read_as: &'a str,
}

#[derive(Serialize)]
pub(crate) struct FindingJson<'a> {
    #[serde(flatten)]
    line: Line<'a>,
    code: &'static str,
    text: String,
}

#[derive(Serialize)]
struct DoubtJson<'a> {
    #[serde(flatten)]
    line: Line<'a>,
    text: &'a str,
    fix: String,
    choices: Vec<ChoiceJson<'a>>,
}

/// `amend` and `void` are what the flags of those names take.
#[derive(Serialize)]
struct ChoiceJson<'a> {
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    amend: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    void: Option<u64>,
    result: &'static str,
    winners: &'a [String],
}

impl<'a> From<&'a Settlement> for ChoiceJson<'a> {
    fn from(Settlement { text, place, how, outcome, winners, .. }: &'a Settlement) -> Self {
        let amend = how.text().map(|text| format!("{}={text}", place.line));
        Self { text, void: amend.is_none().then_some(place.line), amend, result: outcome.id(), winners }
    }
}

/// Writes each ruling as it is worded, so that a long fight's text is never all in memory.
struct Rulings<'a>(&'a FightJson<'a>);

impl Serialize for Rulings<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.fight.rulings().since(0).into_iter().map(|ruled| self.0.ruling(ruled)))
    }
}

impl Serialize for FightJson<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (fight, board) = (self.fight, self.fight.board());
        let fighter = |seat| {
            let fighter = &board[seat];
            Fighter {
                id: self.id(seat),
                name: fight.name(seat),
                side: fighter.side.0,
                hp: fighter.hp,
                max_hp: fighter.full_hp,
                state: fighter.state.id(),
            }
        };
        let whole = Whole {
            id: fight.id.0,
            rules: fight.rules().id,
            rules_in_force: fight.rules().summary(),
            reliable: fight.is_reliable(),
            result: fight.outcome().unwrap_or(Outcome::Unfinished).id(),
            winners: fight.winner_names(),
            order: fight.order().into_iter().map(|seat| fight.name(seat)).collect(),
            opened: Some((&fight.opened_at).into()),
            fighters: board.seats().map(fighter).collect(),
            rulings: Rulings(self),
            findings: fight.findings_by_line().into_iter().map(finding).collect(),
            doubts: fight
                .doubts
                .iter()
                .map(|Doubt { place, notice, choices }| DoubtJson {
                    line: place.into(),
                    text: &notice.text,
                    fix: Remedy::worded(&notice.remedies, Audience::Terminal),
                    choices: choices.iter().map(ChoiceJson::from).collect(),
                })
                .collect(),
        };
        whole.serialize(serializer)
    }
}

impl<'a> FightJson<'a> {
    pub(crate) fn new(fight: &'a Fight) -> Self {
        Self { fight, ids: fight.entrants().map(|(_, entrant)| entrant.id().into()).collect() }
    }

    fn id(&self, seat: Seat) -> &str {
        self.ids.get(seat.index()).map_or("", String::as_str)
    }

    pub(crate) fn ruling<'b>(&'b self, ruled: &'b Ruled) -> RulingJson<'b> {
        let ruling = &ruled.ruling;
        let notes =
            |assumed| ruling.notes.iter().filter(move |note| note.is_assumed == assumed).map(|note| note.id);
        let guess = |guess: &'b Arc<Guess>| GuessJson {
            line: (&guess.place).into(),
            words: &guess.words,
            read_as: &guess.reading,
        };
        RulingJson {
            line: ruled.place.line,
            file: &ruled.place.file.name,
            rule: self.fight.rules().catalogue.rule_id(ruling.rule),
            text: words::ruling(self.fight, ruled),
            turn: ruled.turn,
            actor: ruling.actor.map(|seat| self.id(seat)),
            target: ruling.target.map(|seat| self.id(seat)),
            inferred: !ruled.guesses.is_empty(),
            dice: ruling.dice.iter().map(|die| self.die(die)).collect(),
            effects: ruling.effects.iter().map(|effect| self.effect(effect)).collect(),
            guesses: ruled.guesses.iter().map(guess).collect(),
            readings: notes(false).collect(),
            assumed: notes(true).collect(),
            struck: ruled.struck.iter().map(Line::from).collect(),
            next: ruled.next.map(|seat| self.id(seat)),
        }
    }

    fn die<'b>(&'b self, die: &'b Die) -> DieJson<'b> {
        let modifiers =
            die.modifiers.iter().map(|modifier| ModifierJson { by: modifier.by, cause: modifier.cause.id() });
        let (line, file) = (die.place.line, die.place.file.name.as_str());
        DieJson {
            who: self.id(die.who),
            line,
            file,
            face: die.face,
            modifiers: modifiers.collect(),
            total: die.total(),
            source: die.source.id(),
        }
    }

    fn effect<'b>(&'b self, effect: &'b Effect) -> EffectJson<'b> {
        let (kind, amount) = match effect.change {
            Change::HitPoints { from, to } => ("hp", Some(i32::from(to) - i32::from(from))),
            Change::Out => ("out", None),
            Change::StandsAgain => ("standing", None),
            Change::Left => ("left", None),
            Change::Yielded => ("yielded", None),
            Change::Status(Status { ref term, detail: Detail::Turns(turns) }) => {
                (term.id(), Some(turns.into()))
            }
            Change::Gains(_) => ("status", None),
            Change::Status(ref status) => (status.term.id(), None),
        };
        let status = if let Change::Gains(status) = &effect.change { Some(status.as_str()) } else { None };
        EffectJson { on: self.id(effect.on), kind, amount, status }
    }
}

pub(crate) fn finding(finding: &Finding) -> FindingJson<'_> {
    FindingJson { line: (&finding.place).into(), code: finding.code().id(), text: findings::text(finding) }
}

#[derive(Serialize)]
struct EventJson<'a> {
    version: u32,
    id: u64,
    fight_id: u64,
    #[serde(flatten)]
    news: NewsJson<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum NewsJson<'a> {
    Ruling(Box<RulingJson<'a>>),
    Finding(FindingJson<'a>),
    Result { line: u64, file: &'a str, fight: &'a FightJson<'a> },
    Retract { line: u64, file: &'a str, of: u64 },
}

/// One line of `jsonl`, without its newline.
pub(crate) fn event(update: &Update) -> String {
    let fight = FightJson::new(&update.fight);
    let Line { line, file } = (&update.place).into();
    let news = match &update.news {
        News::Ruling(ruled) => NewsJson::Ruling(Box::new(fight.ruling(ruled))),
        News::Finding(found) => NewsJson::Finding(finding(found)),
        News::Result => NewsJson::Result { line, file, fight: &fight },
        News::Retract(earlier) => NewsJson::Retract { line, file, of: earlier.0 },
    };
    serde_json::to_string(&EventJson { version: VERSION, id: update.id.0, fight_id: update.fight.id.0, news })
        .unwrap_or_default()
}

#[derive(Serialize)]
pub(crate) struct CorrectionJson<'a> {
    #[serde(flatten)]
    line: Line<'a>,
    action: &'static str,
    text: Cow<'a, str>,
    struck: Option<&'a str>,
    by: Option<Cow<'a, str>>,
    why: Option<Cow<'a, str>>,
}

pub(crate) fn correction(Applied { correction, place, struck }: &Applied) -> CorrectionJson<'_> {
    let (by, why) = (correction.by.as_deref().map(plain), correction.why.as_deref().map(plain));
    CorrectionJson {
        line: place.into(),
        action: correction.action.id(),
        text: plain(&correction.text),
        struck: struck.as_deref(),
        by,
        why,
    }
}
