//! Fights as text for a terminal. Colour only repeats what the words say.

use std::fmt::Write;
use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};

use super::findings;
use super::margin::Margin;
use super::{published, words};
use crate::place::Place;
use crate::referee::{Entry, Fight, Finding, Ruled};
use crate::remedy::Audience;

pub(crate) const HEADING: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default();

/// The widest that a bar of hit points is drawn.
const BAR: u16 = 20;

/// A whole fight: its rulings and findings in the order of the log, then the standings and the result.
pub(crate) fn fight(fight: &Fight) -> String {
    let mut text = heading(fight);
    text.reserve(200 * (fight.rulings().len() + 4));
    let margin = Margin::of(fight);
    let mut file = &fight.opened_at.file;
    for entry in words::entries(fight) {
        if entry.place().file != *file {
            file = &entry.place().file;
            let _ = writeln!(text, "{FAINT}In {}:{FAINT:#}", file.name);
        }
        match entry {
            Entry::Ruling(ruled) => add_ruling(&mut text, fight, &margin, ruled),
            Entry::Finding(found) => add_finding(&mut text, &margin, found),
        }
    }
    text.extend(["\n", &standings(fight), "\n", &result(fight, &margin), "\n", &readings(fight)]);
    text.truncate(text.trim_end().len());
    text + "\n"
}

pub(crate) fn heading(fight: &Fight) -> String {
    let (id, sides, Place { file, line }) = (fight.id.0, words::contenders(fight), &fight.opened_at);
    format!(
        "{HEADING}Fight {id}: {sides}{HEADING:#}\n{FAINT}{}, from line {line}. {}{FAINT:#}\n\n",
        file.name,
        fight.rules().summary()
    )
}

/// The codes that begin and end faint text, which are slow to format anew.
fn faint() -> [&'static str; 2] {
    static CODES: LazyLock<[String; 2]> = LazyLock::new(|| [format!("{FAINT}"), format!("{FAINT:#}")]);
    CODES.each_ref().map(String::as_str)
}

/// `21:04  L42    `. Gives how wide that is.
fn add_place(text: &mut String, margin: &Margin<'_>, place: &Place) -> usize {
    let [faint, usual] = faint();
    text.push_str(faint);
    let start = text.len();
    if let Some(time) = margin.time(place) {
        let _ = write!(text, "{time}  ");
    }
    let mut digits = itoa::Buffer::new();
    let line = digits.format(place.line);
    text.extend(["L", line, "     ".get(line.len()..).unwrap_or_default()]);
    let width = text.len() - start + 1;
    text.extend([usual, " "]);
    width
}

/// A ruling beside its time and line, then where its dice and guesses came from.
pub(super) fn add_ruling(text: &mut String, fight: &Fight, margin: &Margin<'_>, ruled: &Ruled) {
    let [faint, usual] = faint();
    let indent = add_place(text, margin, &ruled.place);
    words::RULING_PARTS.iter().for_each(|part| part(text, fight, ruled));
    if let Some(dice) = margin.dice(ruled) {
        text.extend([" ", faint, "(", &dice, ")", usual]);
    }
    for guess in &ruled.guesses {
        text.extend(["\n", faint, &" ".repeat(indent), "? ", &words::guess(guess), usual]);
    }
    text.push('\n');
}

pub(super) fn add_finding(text: &mut String, margin: &Margin<'_>, finding: &Finding) {
    add_place(text, margin, &finding.place);
    let _ = writeln!(text, "{WARNING}! {} [{}]{WARNING:#}", findings::text(finding), finding.code().id());
}

/// Everyone in turn order, with their hit points and whatever holds for them.
pub(crate) fn standings(fight: &Fight) -> String {
    let (board, up) = (fight.board(), fight.awaited().action);
    let width = words::column_width(board.seats().map(|seat| fight.name(seat)));
    let longest = board.seats().map(|seat| board[seat].full_hp.min(BAR)).max().unwrap_or(0);
    let mut text = String::with_capacity(256);
    for (place, seat) in (1..).zip(fight.order()) {
        let fighter = &board[seat];
        let cells = usize::from(fighter.full_hp.min(BAR));
        let full = (usize::from(fighter.hp) * cells).div_ceil(usize::from(fighter.full_hp.max(1)));
        let colour = [AnsiColor::Red, AnsiColor::Yellow, AnsiColor::Green][(full * 3 / (cells + 1)).min(2)]
            .on_default();
        let notes = words::conditions(fight, board, seat);
        let (bar, gap) = (&"#".repeat(full), &"-".repeat(cells.saturating_sub(full)));
        let _ = write!(
            text,
            "{}{place:>2}. {:<width$}  [{colour}{bar}{colour:#}{gap}]{:padding$} {:>2}/{}  side {}",
            if up == Some(seat) { ">" } else { " " },
            fight.name(seat),
            "",
            fighter.hp,
            fighter.full_hp,
            fighter.side.0,
            padding = usize::from(longest) - cells,
        );
        text.extend([if notes.is_empty() { "" } else { "  " }, &notes.join("; "), "\n"]);
    }
    text
}

/// Where the dice came from, the verdict, and any reasons to doubt it.
pub(super) fn result(fight: &Fight, margin: &Margin<'_>) -> String {
    let sources = margin.sources().map(|sources| format!("{FAINT}{sources}{FAINT:#}\n")).unwrap_or_default();
    let mut text = format!("{sources}{HEADING}Result: {}.{HEADING:#}\n", words::verdict(fight));
    for doubt in published::doubts(fight, Audience::Terminal) {
        let _ = writeln!(text, "{WARNING}{doubt}{WARNING:#}");
    }
    text
}

/// Spells out each Reading that a ruling named. The heading has the Assumed figures.
fn readings(fight: &Fight) -> String {
    published::readings(fight).map(|reading| format!("{FAINT}{reading}{FAINT:#}\n")).collect()
}
