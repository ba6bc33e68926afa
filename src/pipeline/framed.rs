//! A stream whose messages take several lines each, on its way to the reader.

use std::sync::Arc;

use super::listener::Listener;
use super::message_order::Held;
use super::reader::Reader;
use super::setup::Setup;
use crate::Error;
use crate::chat::{Discord, Framer, Grammar, Sent};
use crate::input::Input;
use crate::place::{Direction, LogFile};

pub(super) struct Framed {
    setup: Arc<Setup>,
    discord: Discord,
    open: Option<OpenFile>,
}

struct OpenFile {
    index: u32,
    framer: Framer,
    held: Held,
    /// The latest line to have come.
    lines: u64,
    file: Arc<LogFile>,
    /// Absent until the file's direction is known.
    cursor: Option<Cursor>,
}

/// How far the reader has got through a file.
struct Cursor {
    file: Arc<LogFile>,
    /// The line that it was given last, or one just outside the file.
    line: u64,
}

/// Who is given the messages.
struct Recipients<'a> {
    discord: &'a mut Discord,
    reader: &'a mut Reader,
    listener: &'a mut dyn Listener,
}

impl Framed {
    pub fn new(setup: &Arc<Setup>, grammar: Arc<Grammar>) -> Self {
        Self {
            discord: Discord::new(grammar, setup.dice_objects(), &setup.ties),
            setup: setup.clone(),
            open: None,
        }
    }

    /// Takes the next line of `file`, which `input` can read again. Absent text is a line that was too long.
    pub fn take(
        &mut self,
        (file, input): (&Arc<LogFile>, Option<&Input>),
        (number, text): (u64, Option<&str>),
        reader: &mut Reader,
        listener: &mut dyn Listener,
    ) -> Result<(), Error> {
        if self.open.as_ref().is_some_and(|open| open.index != file.index) {
            self.end_file(reader, listener)?;
        }
        let open = self.open.get_or_insert_with(|| OpenFile {
            index: file.index,
            framer: Framer::new(&reader.grammar, &file.name),
            held: Held::new(input, self.setup.encoding()),
            lines: 0,
            file: file.clone(),
            cursor: None,
        });
        reader.see(file, number, text.unwrap_or_default());
        open.lines = number;
        open.framer.take(number, text, &mut open.held.messages)?;
        if open.held.messages.is_empty() {
            return Ok(());
        }
        let mut recipients = Recipients { discord: &mut self.discord, reader, listener };
        if open.cursor.is_none() {
            let direction =
                if open.framer.is_export() { open.held.direction() } else { Some(Direction::OldestFirst) };
            open.cursor = direction.map(|direction| open.begin(direction, &mut recipients));
        }
        match &mut open.cursor {
            None => Ok(()),
            Some(cursor) if cursor.file.direction == Direction::NewestFirst => {
                open.held.make_room(&file.name)
            }
            Some(cursor) => {
                open.held.messages.drain(..).try_for_each(|sent| cursor.give(&sent, &mut recipients))
            }
        }
    }

    /// Gives the reader all that is left of the file.
    pub fn end_file(&mut self, reader: &mut Reader, listener: &mut dyn Listener) -> Result<(), Error> {
        let Some(mut open) = self.open.take() else { return Ok(()) };
        open.framer.finish(&mut open.held.messages)?;
        reader.summary.day_and_month_unsure |= open.framer.is_unsure_of_dates();
        let recipients = &mut Recipients { discord: &mut self.discord, reader, listener };
        let mut cursor = open.cursor.take().unwrap_or_else(|| {
            let direction =
                if open.framer.is_export() { open.held.likely_direction() } else { Direction::OldestFirst };
            open.begin(direction, recipients)
        });
        if cursor.file.direction == Direction::NewestFirst {
            cursor.line = open.lines + 1;
            open.held.backwards(&mut open.framer, |sent| cursor.give(&sent, recipients))?;
            cursor.move_to(0, recipients);
        } else {
            open.held.messages.iter().try_for_each(|sent| cursor.give(sent, recipients))?;
            cursor.move_to(open.lines + 1, recipients);
        }
        Ok(())
    }
}

impl OpenFile {
    fn begin(&self, direction: Direction, recipients: &mut Recipients<'_>) -> Cursor {
        if self.framer.is_direct() {
            recipients.reader.name_conversation(&self.file.name, recipients.listener);
        }
        Cursor { file: Arc::new(LogFile { direction, ..LogFile::clone(&self.file) }), line: 0 }
    }
}

impl Cursor {
    fn give(&mut self, sent: &Sent, recipients: &mut Recipients<'_>) -> Result<(), Error> {
        self.move_to(sent.line, recipients);
        let Recipients { discord, reader, listener } = recipients;
        reader.read_sent(&self.file, sent, discord.read(sent), *listener);
        reader.summary.check_room(&self.file, sent.line)
    }

    /// Tells of the lines on the way, on which no message begins.
    fn move_to(&mut self, line: u64, Recipients { reader, listener, .. }: &mut Recipients<'_>) {
        let from = std::mem::replace(&mut self.line, line);
        let pass = |number| reader.pass_layout(&self.file, number, *listener);
        match self.file.direction {
            Direction::OldestFirst => (from + 1..line).for_each(pass),
            Direction::NewestFirst => (line + 1..from).rev().for_each(pass),
        }
    }
}
