//! Files and folders that are dropped on the page. They are kept in memory only, since they may hold private messages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::advice::{Advice, Step};
use super::{Reply, Session};
use crate::chat::plain;
use crate::input::{Input, LogHome, may_be_log, not_opened, withhold_private};
use crate::pipeline::{Settings, Setup, WantedCommunity};
use crate::{Error, limits};

/// A file that has not been read yet.
#[derive(Deserialize)]
pub(crate) struct Offered {
    /// From the folder that was dropped, if it is in one. It is never opened.
    name: String,
    bytes: u64,
}

#[derive(Default, Serialize)]
pub(crate) struct Sifted {
    /// The positions of those to upload.
    wanted: Vec<usize>,
    notes: Vec<String>,
    refusal: Option<Advice>,
    /// How much of a huge file to upload, if only its end is asked for.
    end_bytes: usize,
}

/// A folder gives what it would on the command line, so that a private conversation in it is never even read.
pub(super) fn sift(settings: &Settings, offered: &[Offered]) -> Result<Sifted, Error> {
    let mut sifted = Sifted { end_bytes: limits::TAIL_BYTES, ..Sifted::default() };
    // A community that is broken must not keep a sound one from being dropped.
    let homes =
        Setup::new(Settings { community: WantedCommunity::None, ..settings.clone() })?.grammars.homes();
    sifted.refusal = sifted.choose(offered, &homes).err();
    Ok(sifted)
}

impl Sifted {
    fn choose(&mut self, offered: &[Offered], homes: &[LogHome]) -> Result<(), Advice> {
        let (mb, fewer) = (|bytes: u64| bytes.div_ceil(1 << 20), "Drop fewer at once.");
        if offered.len() > limits::DROPPED_FILES {
            let refusal = format!("That is past the limit of {} files.", limits::DROPPED_FILES);
            return Err(Error::new(refusal).fix(fewer).into());
        }
        let paths: Vec<PathBuf> = offered.iter().map(|file| PathBuf::from(tidy(&file.name))).collect();
        let (logs, withheld) = logs_among(&paths, homes);
        let private = not_opened(withheld);
        let limit = limits::UPLOAD_BYTES as u64;
        let (huge, wanted): (Vec<usize>, Vec<usize>) = (0..paths.len())
            .filter(|&at| logs.contains(&paths[at]))
            .partition(|&at| offered[at].bytes > limit);
        let too_large = |&at: &usize| {
            let (name, size) = (paths[at].display(), mb(offered[at].bytes));
            format!("{name} is {size} MB, which is past the page's limit of {} MB.", mb(limit))
        };
        let total: u64 = wanted.iter().map(|&at| offered[at].bytes).sum();
        match (&wanted[..], &huge[..]) {
            ([], []) => {
                let refusal = Error::new("There is no chat log in what was dropped.");
                Err(refusal
                    .fix(private.unwrap_or("A folder's .txt and .log files are read.".to_owned()))
                    .into())
            }
            ([], [only]) if may_be_log(&paths[*only], homes) => {
                self.wanted = huge.clone();
                let end = format!(
                    "Its last {} MB can be read, with lines counted from there.",
                    limits::TAIL_BYTES >> 20
                );
                Err(Advice::from(Error::new(too_large(only)).fix(end)).first_offering(Step::ReadTheEnd))
            }
            ([], [first, ..]) => Err(Error::new(too_large(first)).into()),
            _ if total > limit => {
                let refusal = format!(
                    "Those files come to {} MB, which is past the limit of {} MB.",
                    mb(total),
                    mb(limit)
                );
                Err(Error::new(refusal).fix(fewer).into())
            }
            _ => {
                self.notes =
                    huge.iter().map(|at| format!("Passed over: {}", too_large(at))).chain(private).collect();
                self.wanted = wanted;
                Ok(())
            }
        }
    }
}

/// The logs in folders, and any other file that was dropped by itself. Also counts the logs that may be private.
fn logs_among(paths: &[PathBuf], homes: &[LogHome]) -> (BTreeSet<PathBuf>, usize) {
    let mut folders: BTreeMap<&Path, Vec<PathBuf>> = BTreeMap::new();
    for path in paths {
        folders.entry(path.parent().unwrap_or(path)).or_default().push(path.clone());
    }
    let loose = folders.get(Path::new("")).into_iter().flatten();
    let mut logs: BTreeSet<PathBuf> = loose.filter(|file| !may_be_log(file, homes)).cloned().collect();
    let mut withheld = 0;
    for (folder, listing) in folders {
        let mut files = listing.iter().filter(|file| may_be_log(file, homes)).cloned().collect();
        withheld += withhold_private(&mut files, (folder, &listing), homes);
        logs.extend(files);
    }
    (logs, withheld)
}

/// The end of a log, from its first line that begins with a stamp. What comes before may be part of a private message.
pub(super) fn whole_messages(end: &Input) -> Result<Input, Error> {
    let bytes = end.whole()?;
    let begins = bytes.windows(2).position(|pair| matches!(pair, [b'\n', b'[' | b'0'..=b'9']));
    let begins =
        begins.ok_or_else(|| Error::new(format!("The end of {} has no line of chat.", end.name())))?;
    Ok(Input::in_memory(&end.path, bytes[begins + 1..].to_vec()))
}

/// A name that leads nowhere but down from where it was dropped. Its folders tell two clients' daily files apart.
fn tidy(name: &str) -> String {
    let name = plain(name);
    let parts =
        name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..") && !part.ends_with(':'));
    parts.collect::<Vec<_>>().join("/")
}

impl Session {
    /// Takes the file at this position among those that were dropped together.
    pub(crate) fn receive(&mut self, index: usize, name: &str, bytes: Vec<u8>) -> Result<Reply, Error> {
        self.uploaded.truncate(index);
        let held: u64 = self.uploaded.iter().filter_map(|input| input.bytes.size()).sum();
        if held + bytes.len() as u64 > limits::UPLOAD_BYTES as u64 {
            let limit = limits::UPLOAD_BYTES >> 20;
            return Err(Error::new(format!("Those files are past the limit of {limit} MB."))
                .fix("Drop fewer at once."));
        }
        let mut name = tidy(name);
        if name.is_empty() || self.uploaded.iter().any(|other| other.name() == name) {
            name = format!("({}) {name}", self.uploaded.len() + 1);
        }
        self.uploaded.push(Input::in_memory(name, bytes));
        Ok(Reply::Done)
    }

    pub(super) fn uploaded(&self) -> Result<&[Input], Error> {
        Some(&self.uploaded[..])
            .filter(|files| !files.is_empty())
            .ok_or_else(|| Error::new("No file arrived.").fix("Drop it on the page again."))
    }

    pub(super) fn take_uploaded(&mut self) -> Result<Vec<Input>, Error> {
        self.uploaded()?;
        Ok(std::mem::take(&mut self.uploaded))
    }
}
