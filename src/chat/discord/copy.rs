//! Text that was copied from the app. Nothing marks where a message ends, so each line is one, except in a bot's roll.

use std::collections::VecDeque;

use compact_str::CompactString;

use super::header::{self, Author, Header, Mode, Row};
use super::markdown::Gist;
use super::sent::{Account, Answered, Badge};
use super::{Form, Framed, Sent, Stamps, clutter};
use crate::chat::{PassedOver, Stamp, plain};

/// How many lines a bot's roll may take, and a reply's quotation.
const ROLL_ROWS: usize = 3;
const QUOTED_ROWS: usize = 6;
/// Enough for a quotation and the header below it.
const ROWS_AHEAD: usize = QUOTED_ROWS + 6;
/// How many lines a reply can be seen to repeat.
const REMEMBERED: usize = 200;

#[derive(Default)]
pub(super) struct Copied {
    /// Those that are not blank, and are yet to be read.
    rows: VecDeque<Row>,
    mode: Mode,
    /// Absent before the first header, and below a line that may be private.
    author: Option<Account>,
    stamp: Option<Stamp>,
    /// Whether a line of theirs has come since the latest stamp.
    has_spoken: bool,
    /// Whether every message has a stamp, so that `(edited)` is known to be for all the lines since.
    stamps_each: bool,
    /// Whom the next header's message answers, and whom this one's does.
    next_answers: Option<Account>,
    answers: Option<Account>,
    said: VecDeque<(CompactString, Gist)>,
}

impl Form for Copied {
    fn take(&mut self, line: (u64, Option<&str>), stamps: &mut Stamps, out: &mut Vec<Sent>) -> Framed {
        let (number, logged) = line;
        let text = plain(logged.unwrap_or_default()).trim().to_owned();
        if logged.is_none() || !text.is_empty() {
            self.rows.push_back(Row { number, logged: logged.map(str::to_owned), text });
        }
        self.read_down_to(ROWS_AHEAD, stamps, out);
        Ok(())
    }

    fn flush(&mut self, stamps: &mut Stamps, out: &mut Vec<Sent>) {
        self.read_down_to(0, stamps, out);
    }

    fn is_export(&self) -> bool {
        false
    }
}

impl Copied {
    fn read_down_to(&mut self, left: usize, stamps: &mut Stamps, out: &mut Vec<Sent>) {
        let mut rows = std::mem::take(&mut self.rows);
        while rows.len() > left {
            let taken = self.read_first(rows.make_contiguous(), stamps, out);
            rows.drain(..taken);
        }
        self.rows = rows;
    }

    /// Reads whatever begins these rows, and says how many that took.
    fn read_first(&mut self, rows: &[Row], stamps: &mut Stamps, out: &mut Vec<Sent>) -> usize {
        let first = &rows[0];
        if first.logged.is_none() {
            out.push(unread(first, PassedOver::TooLong));
            return 1;
        }
        if let Some(Header { rows: taken, stamp, author, words }) = header::read(rows, self.mode, stamps) {
            out.extend(self.begin(author, stamp).map(|why| unread(first, why)));
            return if words.is_empty() {
                taken
            } else {
                taken - 1 + self.say(&words, &rows[taken - 1..], stamps, out)
            };
        }
        if let Some(taken) = self.lead_in(rows, stamps, out) {
            return taken;
        }
        if clutter::is_clutter(&first.text) || (self.has_spoken && clutter::is_reaction(&first.text)) {
            return 1;
        }
        self.say(&first.text, rows, stamps, out)
    }

    /// Takes up a header's author, or says why their lines are not read.
    fn begin(&mut self, author: Author, stamp: Option<Stamp>) -> Option<PassedOver> {
        (self.stamp, self.has_spoken, self.answers) = (stamp, false, self.next_answers.take());
        match author {
            Author::Cozy(account) => (self.author, self.mode) = (Some(account), Mode::Cozy),
            Author::Compact(account) => {
                // One such line could be the end of a cozy message that was copied without its header.
                if self.stamps_each {
                    self.mode = Mode::Compact;
                }
                (self.author, self.stamps_each) = (Some(account), true);
            }
            Author::Same => self.stamps_each = true,
            Author::Unread(why) => {
                self.author = None;
                return Some(why);
            }
        }
        None
    }

    /// How many rows come before the next header, if that is near.
    fn rows_before_header(&self, rows: &[Row], stamps: &mut Stamps) -> Option<usize> {
        (1..rows.len().min(QUOTED_ROWS + 2))
            .find(|&at| header::read(&rows[at..], self.mode, stamps).is_some())
    }

    /// What stands above a header to show whom it answers: `Name used /roll`, or a name and the message that is replied to.
    fn lead_in(&mut self, rows: &[Row], stamps: &mut Stamps, out: &mut Vec<Sent>) -> Option<usize> {
        let first = rows[0].text.as_str();
        let (name, has_command) = match first.split_once(" used /") {
            Some((name, _)) => (name, true),
            None => {
                (first.strip_prefix('@').unwrap_or(first), rows.get(1).is_some_and(|row| row.text == "used"))
            }
        };
        let account = Account::new(name, Badge::Player);
        let is_bot = stamps.grammar.trust_in(&crate::chat::Speaker::named(name)).is_some();
        let theirs = || self.said.iter().filter(|(author, _)| is_padded_form(name, author));
        if !(has_command || is_bot || theirs().next().is_some()) {
            return None;
        }
        let taken = self.rows_before_header(rows, stamps)?;
        let quoted = &rows[1..taken];
        let is_certain = match quoted {
            _ if has_command => quoted.len() <= 2,
            [] => false,
            [line, ..] => {
                let gist = Gist::of(&line.text);
                is_bot || theirs().any(|(_, said)| gist.repeats(said))
            }
        };
        if !is_certain {
            // It quotes a message from above the copy, or else is a mention and a line of someone's own.
            let [line] = quoted else { return None };
            out.push(first.starts_with('@').then(|| unread(line, PassedOver::Unrecognised))?);
        }
        self.next_answers = Some(account);
        Some(taken)
    }

    /// Makes a message of `words`, which are in the first row. Says how many rows it took.
    fn say(&mut self, words: &str, rows: &[Row], stamps: &mut Stamps, out: &mut Vec<Sent>) -> usize {
        let mark = rows.iter().take(ROWS_AHEAD).position(|row| clutter::marks_private(&row.text));
        let is_private = mark
            .is_some_and(|mark| (1..mark).all(|at| header::read(&rows[at..], self.mode, stamps).is_none()));
        let Some(author) = self.author.clone().filter(|_| !is_private) else {
            out.push(unread(&rows[0], PassedOver::Withheld));
            return 1;
        };
        let own = &rows[..self.rows_before_header(rows, stamps).unwrap_or(rows.len().min(QUOTED_ROWS))];
        let lines = [words].into_iter().chain(own[1..].iter().map(|row| row.text.as_str())).take(ROLL_ROWS);
        let lines: Vec<&str> = lines.map(|line| clutter::before_edited(line).unwrap_or(line)).collect();
        let is_roll = |lines: &[&str]| stamps.grammar.announced_roll(&lines.join(" ")).is_some();
        // A wording's name could take in a line that stands above the roll.
        let ends_roll = |&end: &usize| is_roll(&lines[..end]) && !is_roll(&lines[1..end]);
        let taken = (1..=lines.len()).find(ends_roll).unwrap_or(1);
        let text = lines[..taken].join(" ");
        let marks = |row: &Row| clutter::before_edited(&row.text).map(str::is_empty);
        let edited = own[..taken].iter().any(|row| marks(row).is_some())
            || own.get(taken).and_then(marks) == Some(true)
            || (self.stamps_each && own.iter().any(|row| marks(row).is_some()));
        self.said.drain(..self.said.len().saturating_sub(REMEMBERED));
        self.said.push_back((author.name.clone(), Gist::of(&text)));
        self.has_spoken = true;
        let answers = self.answers.take().map(Answered::Person);
        out.push(Sent { stamp: self.stamp, author, text, edited, answers, ..at(&rows[0]) });
        taken
    }
}

/// Tidying turns the padding in a character's name into a space.
fn is_padded_form(shown: &str, name: &str) -> bool {
    shown.chars().filter(|&letter| letter != ' ').eq(name.chars().filter(|&letter| letter != ' '))
}

fn at(row: &Row) -> Sent {
    Sent { line: row.number, logged: row.logged.clone().unwrap_or_default(), ..Sent::default() }
}

fn unread(row: &Row, why: PassedOver) -> Sent {
    Sent { unread: Some(why), ..at(row) }
}
