//! The league table, as text, JSON, CSV, Markdown and HTML.

use askama::Template;
use serde_json::{Map, Value, json};

use super::markdown::{self, escape};
use super::text::{FAINT, HEADING};
use super::{html, json, ledger, words};
use crate::Error;
use crate::calendar::NaiveDate;
use crate::chat::plain;
use crate::place::file_name;
use crate::plural::counted;
use crate::remedy::Audience;
use crate::review::league::{Ending, Gathered, Row, Standings, Unscored};

pub(crate) struct Column {
    /// Its name in CSV and JSON.
    key: &'static str,
    pub heading: &'static str,
    value: fn(&Row) -> Value,
}

const fn column(key: &'static str, heading: &'static str, value: fn(&Row) -> Value) -> Column {
    Column { key, heading, value }
}

pub(crate) const COLUMNS: &[Column] = &[
    column("rank", "Rank", |row| row.rank.into()),
    column("name", "Name", |row| row.name.as_str().into()),
    column("rating", "Rating", |row| row.rating().into()),
    column("wins", "Wins", |row| row.tally.wins.into()),
    column("losses", "Losses", |row| row.tally.losses.into()),
    column("draws", "Draws", |row| row.tally.draws.into()),
    column("streak", "Streak", |row| streak(row).into()),
    column("damage", "Damage", |row| row.damage.into()),
    column("damage_taken", "Taken", |row| row.damage_taken.into()),
    column("healing", "Healing", |row| row.healing.into()),
];
pub(crate) const KEY: &str = "Everyone starts at a rating of 1500, and gains more for beating a stronger side. A streak of W3 is three wins in a row. Damage, taken and healing are in hit points.";
/// The column that holds a name, in every table. The others hold figures.
const NAME: usize = 1;
/// How many logs with no fight are named.
const NAMED_LOGS: usize = 10;

/// The forms that a table can be saved in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "host", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Form {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
    Html,
}

/// A list under the table, of what it leaves out.
pub(crate) struct Aside {
    pub heading: &'static str,
    pub items: Vec<String>,
}

#[derive(Template)]
#[template(path = "report/standings.html")]
struct Page {
    rows: Vec<Vec<String>>,
    summary: String,
    span: Option<(NaiveDate, NaiveDate)>,
    repeats: Option<String>,
    asides: Vec<Aside>,
}

pub(crate) fn write(standings: &Standings, form: Form) -> Result<String, Error> {
    Ok(match form {
        Form::Text => text(standings),
        Form::Json => format!("{}\n", json(standings)),
        Form::Csv => {
            csv(standings).map_err(|cause| Error::new(format!("Cannot write the table: {cause}")))?
        }
        Form::Markdown => markdown(standings),
        Form::Html => html(standings),
    })
}

fn streak(row: &Row) -> String {
    let letter = |ending| match ending {
        Ending::Win => 'W',
        Ending::Loss => 'L',
        Ending::Draw => 'D',
    };
    row.streak.map(|(ending, run)| format!("{}{run}", letter(ending))).unwrap_or_default()
}

/// Under [`COLUMNS`].
fn cells(row: &Row) -> Vec<String> {
    let cell = |column: &Column| match (column.value)(row) {
        Value::String(text) => text,
        figure => figure.to_string(),
    };
    COLUMNS.iter().map(cell).collect()
}

/// The headings and then each row, or nothing if there are no rows.
pub(crate) fn table(standings: &Standings) -> Vec<Vec<String>> {
    let headings = COLUMNS.iter().map(|column| column.heading.to_owned()).collect();
    (!standings.rows.is_empty())
        .then_some(headings)
        .into_iter()
        .chain(standings.rows.iter().map(cells))
        .collect()
}

/// One fighter's results against each opponent, in the same shape.
pub(crate) fn opponents(standings: &Standings, row: &Row) -> Vec<Vec<String>> {
    let headings = ["Rank", "Against", "Wins", "Losses", "Draws"].map(str::to_owned).into();
    let rows = standings.opponents(row).into_iter().map(|(other, tally)| {
        let figures = [tally.wins, tally.losses, tally.draws].map(|count| count.to_string());
        [other.rank.to_string(), other.name.clone()].into_iter().chain(figures).collect()
    });
    (!row.opponents.is_empty()).then_some(headings).into_iter().chain(rows).collect()
}

fn repeats(standings: &Standings) -> Option<String> {
    let repeats = counted(standings.logs.duplicates, "repeat");
    (standings.logs.duplicates > 0).then(|| format!("A fight in several logs is counted once ({repeats})."))
}

fn scored(standings: &Standings) -> String {
    let season = standings.season.as_ref().map(|season| format!("{season}: ")).unwrap_or_default();
    format!("{season}{} scored", counted(standings.scored, "fight"))
}

pub(crate) fn summary(standings: &Standings) -> String {
    let repeats = repeats(standings).map(|repeats| format!(" {repeats}")).unwrap_or_default();
    let not = standings.logs.unscored.len() + standings.entries.len().saturating_sub(standings.scored);
    format!("{}, {not} not.{repeats}", scored(standings))
}

/// The fights and logs that gave no result. A published table names no folder, and no log that holds no fight,
/// since a private conversation's file is named after whom it was with.
pub(crate) fn left_out(logs: &Gathered, audience: Audience) -> Vec<Aside> {
    let file: fn(&str) -> &str = if audience == Audience::Terminal { |path| path } else { file_name };
    let sentence = |Unscored { place, result, flaw }: &Unscored| {
        let day = result.date.map(|date| format!(", {}", date.day())).unwrap_or_default();
        let (sides, why) = (result.sides(|_| true), flaw.id_and_text().1);
        format!("Line {} of {}{day}: {sides}: {why}.", place.line, file(&place.file.name))
    };
    let named = if audience == Audience::Published { 0 } else { NAMED_LOGS };
    let mut fightless: Vec<_> = logs.fightless.iter().take(named).map(|log| file(log).to_owned()).collect();
    if let Some(rest) = logs.fightless.len().checked_sub(named).filter(|rest| *rest > 0) {
        fightless.push(counted(rest, if named == 0 { "log" } else { "other log" }));
    }
    let asides = [
        Aside { heading: "Not scored", items: logs.unscored.iter().map(sentence).collect() },
        Aside { heading: "No fight was found in", items: fightless },
    ];
    asides.into_iter().filter(|aside| !aside.items.is_empty()).collect()
}

fn asides(standings: &Standings, audience: Audience) -> Vec<Aside> {
    let struck = standings.entries.iter().filter(|entry| entry.struck().is_some());
    let struck = Aside { heading: "Struck", items: struck.map(ledger::entry).collect() };
    left_out(&standings.logs, audience)
        .into_iter()
        .chain((!struck.items.is_empty()).then_some(struck))
        .collect()
}

/// A table for a terminal, with a blank line after it.
pub(crate) fn aligned(table: &[Vec<String>]) -> String {
    let [headings, rows @ ..] = table else { return String::new() };
    let width = |column: usize| words::column_width(table.iter().map(|row| row[column].as_str()));
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, (cell, &width)): (usize, (&String, &usize))| {
            if column == NAME { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        };
        row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join("  ") + "\n"
    };
    format!("{HEADING}{}{HEADING:#}{}\n", line(headings), rows.iter().map(line).collect::<String>())
}

/// Lists for a terminal, each after a blank line.
pub(crate) fn listed(asides: &[Aside]) -> String {
    let list = |Aside { heading, items }: &Aside| {
        format!("\n{HEADING}{heading}{HEADING:#}\n  {}\n", items.join("\n  "))
    };
    asides.iter().map(list).collect()
}

fn text(standings: &Standings) -> String {
    let (table, asides) = (aligned(&table(standings)), listed(&asides(standings, Audience::Terminal)));
    format!("{table}{}\n{asides}\n{FAINT}{}{FAINT:#}\n", summary(standings), words::CANNOT_PROVE)
}

fn json(standings: &Standings) -> Value {
    let row = |row: &Row| {
        let opponents = standings.opponents(row).into_iter().map(|(other, tally)| {
            json!({"id": other.id, "wins": tally.wins, "losses": tally.losses, "draws": tally.draws})
        });
        let ratings = row.history().map(|(_, rating)| Value::from(rating));
        let more = [
            ("id", row.id.as_str().into()),
            ("opponents", opponents.collect()),
            ("ratings", ratings.collect()),
        ];
        let fields = COLUMNS.iter().map(|column| (column.key, (column.value)(row))).chain(more);
        fields.map(|(key, value)| (key.to_owned(), value)).collect::<Map<_, _>>()
    };
    let unscored = |Unscored { place, result, flaw }: &Unscored| {
        let (sides, reason) = (result.sides(|_| true), flaw.id_and_text().0);
        json!({"line": place.line, "file": place.file.name, "sides": sides, "reason": reason})
    };
    json!({
        "version": json::VERSION,
        "standings": standings.rows.iter().map(row).collect::<Vec<_>>(),
        "scored": standings.scored,
        "duplicates": standings.logs.duplicates,
        "unscored": standings.logs.unscored.iter().map(unscored).collect::<Vec<_>>(),
        "no_fights": standings.logs.fightless,
        "entries": standings.entries.iter().map(ledger::json).collect::<Vec<_>>(),
    })
}

/// What the table leaves out comes after the fighters, in rows that have only a note.
fn csv(standings: &Standings) -> Result<String, Box<dyn std::error::Error>> {
    // A spreadsheet runs a cell that begins so, and shows one that begins with an apostrophe as text.
    // Where its separator is the semicolon, a cell also begins after each of those.
    let inert = |cell: &str| {
        let piece = |piece: &str| match piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@'])
        {
            true => format!("'{piece}"),
            false => piece.to_owned(),
        };
        plain(cell).split(';').map(piece).collect::<Vec<_>>().join(";")
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS.iter().map(|column| column.key).chain(["id", "note"]))?;
    for row in &standings.rows {
        let mut cells = cells(row);
        cells[NAME] = inert(&cells[NAME]);
        writer.write_record(cells.into_iter().chain([inert(&row.id), String::new()]))?;
    }
    for Aside { heading, items } in asides(standings, Audience::Published) {
        for item in items {
            let note = inert(&format!("{heading}: {item}"));
            writer.write_record(std::iter::repeat_n("", COLUMNS.len() + 1).chain([note.as_str()]))?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn markdown(standings: &Standings) -> String {
    let line = |cells: Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(" | "))
    };
    let headings = line(COLUMNS.iter().map(|column| column.heading.to_owned()).collect());
    let rule: String =
        (0..COLUMNS.len()).map(|column| if column == NAME { "---|" } else { "--:|" }).collect();
    let rows: String = standings.rows.iter().map(cells).map(line).collect();
    let list = |aside: Aside| markdown::list(&format!("### {}", aside.heading), aside.items);
    let asides: String = asides(standings, Audience::Published).into_iter().map(list).collect();
    let summary = escape(&summary(standings));
    format!("## Standings\n\n{headings}|{rule}\n{rows}\n{summary}\n\n{asides}{}\n", words::CANNOT_PROVE)
}

fn html(standings: &Standings) -> String {
    let page = Page {
        rows: standings.rows.iter().map(cells).collect(),
        summary: scored(standings),
        span: standings.span,
        repeats: repeats(standings),
        asides: asides(standings, Audience::Published),
    };
    html::opening("Standings") + &page.to_string()
}
