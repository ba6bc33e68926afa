//! The logs of a run, put into streams.

use std::fmt::Debug;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::home::split_date;
use super::{Lines, RawLine};
use crate::Error;
use crate::place::{Direction, LogFile};
use crate::plural::counted;

/// Under 128 KB: glibc puts a larger buffer 16 bytes into a page, where some AMD processors fill it three times as slowly.
const CHUNK_BYTES: usize = 120 * 1024;

pub(crate) trait ByteSource: Debug + Send + Sync {
    fn open(&self) -> io::Result<Box<dyn Read + '_>>;

    /// From this byte on. A pipe cannot be.
    fn open_at(&self, _byte: u64) -> io::Result<Box<dyn Read + '_>> {
        Err(io::ErrorKind::NotSeekable.into())
    }

    /// Absent for a pipe.
    fn size(&self) -> Option<u64>;
}

impl ByteSource for Vec<u8> {
    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(&self[..]))
    }

    fn open_at(&self, byte: u64) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(usize::try_from(byte).ok().and_then(|byte| self.get(byte..)).unwrap_or_default()))
    }

    fn size(&self) -> Option<u64> {
        Some(self.len() as u64)
    }
}

/// One file of a log.
#[derive(Debug, Clone)]
pub(crate) struct Input {
    /// As the user gave it.
    pub path: PathBuf,
    /// With links and `..` resolved.
    pub resolved: PathBuf,
    pub origin: Origin,
    pub bytes: Arc<dyn ByteSource>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Named,
    /// From a folder or a pattern, so it may be no log at all.
    Found,
    Piped,
}

pub(crate) struct Opened<'a> {
    input: &'a Input,
    source: Box<dyn Read + 'a>,
}

/// One log, or consecutive days' files of one client, in order.
#[derive(Debug, Clone)]
pub(crate) struct Stream(pub Vec<Input>);

#[derive(Debug, Clone, Default)]
pub(crate) struct Logs {
    pub streams: Vec<Stream>,
    /// How many files were left unopened because they may be private conversations.
    pub withheld: usize,
}

impl Input {
    pub(crate) fn in_memory(name: impl Into<PathBuf>, bytes: Vec<u8>) -> Self {
        let path = name.into();
        Self { resolved: path.clone(), path, origin: Origin::Named, bytes: Arc::new(bytes) }
    }

    pub(crate) fn name(&self) -> String {
        shown_name(&self.path)
    }

    /// It as the file at this position in its stream.
    pub(crate) fn file(&self, index: u32) -> LogFile {
        LogFile {
            index,
            name: self.name(),
            resolved: self.resolved.clone(),
            direction: Direction::OldestFirst,
        }
    }

    pub(crate) fn open(&self) -> Result<Opened<'_>, Error> {
        Ok(Opened { input: self, source: self.bytes.open().map_err(|cause| self.unreadable(&cause))? })
    }

    /// Gives its bytes a chunk at a time, for as long as `take` says to go on.
    pub(crate) fn read(&self, mut take: impl FnMut(&[u8]) -> Result<bool, Error>) -> Result<(), Error> {
        let (mut file, mut chunk) = (self.open()?, Vec::new());
        loop {
            file.next_chunk(&mut chunk)?;
            if chunk.is_empty() || !take(&chunk)? {
                return Ok(());
            }
        }
    }

    /// All of it, for one that is known to be small.
    pub(crate) fn whole(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.open()?.source.read_to_end(&mut bytes).map_err(|cause| self.unreadable(&cause))?;
        Ok(bytes)
    }

    /// Its first bytes. There are none for a pipe, which cannot be read twice, or for a file that cannot be read.
    pub(crate) fn opening(&self) -> Vec<u8> {
        let mut chunk = Vec::new();
        let is_read = self.bytes.size().is_some()
            && self.open().and_then(|mut file| file.next_chunk(&mut chunk)).is_ok();
        if is_read { chunk } else { Vec::new() }
    }

    /// Gives each of its lines, with its number.
    pub(crate) fn lines(
        &self,
        encoding: Option<&'static Encoding>,
        take: impl FnMut(u64, RawLine<'_>),
    ) -> Result<(), Error> {
        self.open()?.lines(encoding, take)
    }

    /// Whether it is a file whose lines can be found by their newline bytes alone.
    pub(crate) fn can_be_read_in_parts(&self, encoding: Option<&'static Encoding>) -> bool {
        let mut lines = Lines::new(encoding);
        let opening = |bytes: &[u8]| {
            lines.push(bytes, |_, _| {});
            Ok(false)
        };
        self.bytes.size().is_some() && self.read(opening).is_ok() && lines.is_plain()
    }

    /// The byte at which each of these lines begins. They are in rising order.
    pub(crate) fn line_starts(&self, lines: &[u64]) -> Result<Vec<u64>, Error> {
        let mut starts = Vec::from_iter((lines.first() == Some(&1)).then_some(0));
        let (mut line, mut passed) = (1, 0);
        self.read(|bytes| {
            for end in memchr::memchr_iter(b'\n', bytes) {
                line += 1;
                starts.extend((lines.get(starts.len()) == Some(&line)).then_some(passed + end as u64 + 1));
            }
            passed += bytes.len() as u64;
            Ok(starts.len() < lines.len())
        })?;
        Ok(starts)
    }

    /// Gives the lines in these bytes, numbered from 1.
    pub(crate) fn lines_within(
        &self,
        bytes: Range<u64>,
        encoding: Option<&'static Encoding>,
        take: impl FnMut(u64, RawLine<'_>),
    ) -> Result<(), Error> {
        let source = self.bytes.open_at(bytes.start).map_err(|cause| self.unreadable(&cause))?;
        Opened { input: self, source: Box::new(source.take(bytes.end - bytes.start)) }.lines(encoding, take)
    }

    /// One of its lines, counted from 1. `passing` is given each line up to it. One past the limit on length is empty.
    pub(crate) fn line(
        &self,
        wanted: u64,
        encoding: Option<&'static Encoding>,
        mut passing: impl FnMut(u64, &str),
    ) -> Result<String, Error> {
        let (mut found, mut last) = (None, 0);
        self.lines(encoding, |number, line| {
            last = number;
            if number <= wanted {
                passing(number, line.text().unwrap_or_default());
            }
            if number == wanted {
                found = Some(line.text().unwrap_or_default().to_owned());
            }
        })?;
        found.ok_or_else(|| {
            Error::new(format!("{} has no line {wanted}.", self.name()))
                .fix(format!("Its last line is {last}."))
        })
    }

    fn unreadable(&self, cause: &std::io::Error) -> Error {
        Error::new(format!("Cannot read {}: {cause}", self.name()))
            .fix("Check that you may open it, and that no other program has locked it.")
    }
}

impl Opened<'_> {
    fn lines(
        mut self,
        encoding: Option<&'static Encoding>,
        mut take: impl FnMut(u64, RawLine<'_>),
    ) -> Result<(), Error> {
        let (mut lines, mut chunk) = (Lines::new(encoding), Vec::new());
        self.next_chunk(&mut chunk)?;
        while !chunk.is_empty() {
            lines.push(&chunk, &mut take);
            self.next_chunk(&mut chunk)?;
        }
        lines.finish(take);
        Ok(())
    }

    /// Puts the next bytes in the place of `chunk`'s. There are none at the end.
    pub(crate) fn next_chunk(&mut self, chunk: &mut Vec<u8>) -> Result<(), Error> {
        chunk.resize(CHUNK_BYTES, 0);
        let count = self.source.read(chunk).map_err(|cause| self.input.unreadable(&cause))?;
        chunk.truncate(count);
        Ok(())
    }
}

impl Logs {
    pub(crate) fn of(inputs: Vec<Input>) -> Self {
        Self { streams: in_streams(inputs), withheld: 0 }
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.streams.iter().flat_map(|stream| &stream.0)
    }

    /// Their size together, as far as it is known.
    pub(crate) fn bytes(&self) -> u64 {
        self.inputs().filter_map(|input| input.bytes.size()).sum()
    }
}

/// The warning for this many files that were left alone as private. Absent for none.
pub(crate) fn not_opened(files: usize) -> Option<String> {
    let counted = counted(files, "file");
    (files > 0)
        .then(|| format!("Not opened: {counted} beside a viewer's chat log, which may be private messages."))
}

/// A path as reports give it.
pub(crate) fn shown_name(path: &Path) -> String {
    path.to_string_lossy().chars().filter(|letter| !letter.is_control()).collect()
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Keeps the order given, except that each client's daily files go together, by date.
fn in_streams(inputs: Vec<Input>) -> Vec<Stream> {
    let mut clients = Vec::new();
    let mut keyed = Vec::new();
    for (at, input) in inputs.into_iter().enumerate() {
        let daily = split_date(&input.path)
            .map(|(name, date)| (folder_of(&input.path).join(format!("{name}*")), date));
        let key = daily.map_or((at, None), |(client, date)| {
            let first = clients.iter().find(|(known, _)| *known == client).map(|(_, first)| *first);
            clients.extend(first.is_none().then_some((client, at)));
            (first.unwrap_or(at), Some(date))
        });
        keyed.push((key, input));
    }
    keyed.sort_by_key(|(key, _)| *key);
    let follows = |((first, day), _): &((usize, Option<crate::calendar::NaiveDate>), Input),
                   ((second, next), _): &((usize, _), Input)| {
        first == second && day.and_then(|day| day.succ_opt()) == *next
    };
    keyed
        .chunk_by(follows)
        .map(|days| Stream(days.iter().map(|(_, input)| input.clone()).collect()))
        .collect()
}
