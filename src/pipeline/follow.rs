//! A watch over a growing log: the follower's bytes go through the pipeline, and come out as events.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::teller::Teller;
use super::{Pipeline, Settings, Setup, Transcript, Update};
use crate::Error;
use crate::chat::{Grammar, Grammars};
use crate::corrections::CorrectionsFile;
use crate::referee::Fight;
use crate::source::{Bell, Events, Follower, Input, Piece, Progress, Target, Waker};

/// How long a run may hear nothing new before logging is suspected of being off.
const PATIENCE: Duration = Duration::from_secs(30);
/// The same, for the age of the last line.
const STALE: Duration = Duration::from_secs(5 * 60);

/// Call [`Watch::poll`] and [`Watch::wait`] in turn, for as long as the log is to be followed.
pub(crate) struct Watch {
    follower: Follower,
    waker: Waker,
    /// The games whose logs are sought.
    games: Vec<Arc<Grammar>>,
    choices: Choices,
    /// The user's own files, as they looked just before they were last loaded.
    loaded: Vec<(PathBuf, u64, SystemTime)>,
    broken_file: Option<Error>,
    reading: Reading,
    progress: Progress,
    began: SystemTime,
}

/// What a setup is made from, kept so that it can be made again when one of its files is saved.
#[derive(Debug, Clone, Default)]
pub(crate) struct Choices {
    /// Its corrections are those that are in no file.
    pub settings: Settings,
    /// It need not be there yet.
    pub corrections: Option<CorrectionsFile>,
}

/// How the watch stands, apart from its fights.
#[derive(Clone)]
pub(crate) struct WatchStatus {
    pub target: Target,
    pub file: Option<PathBuf>,
    pub progress: Progress,
    pub last_line_age: Option<Duration>,
    /// Whether so little has come that logging may be off.
    pub silent: bool,
    /// The game whose log it is, or while that is not known, each that it may be.
    pub games: Vec<Arc<Grammar>>,
    /// Why the log is not being refereed. It lasts until the log or the choices are changed.
    pub refusal: Option<Error>,
    /// Why an edited file of the user's was not loaded. What it said before still holds.
    pub broken_file: Option<Error>,
}

impl Watch {
    pub(crate) fn new(target: Target, choices: Choices, events: Events) -> Result<Self, Error> {
        let loaded = choices.files();
        let setup = choices.load()?;
        target.refuse_private(&setup.grammars.homes())?;
        let games = match &setup.grammar {
            Some(named) => vec![named.clone()],
            None => setup.grammars.all()?,
        };
        Ok(Self {
            follower: Follower::new(target, games.iter().map(|game| game.home()).collect()),
            waker: Waker::new(events),
            games,
            choices,
            loaded,
            broken_file: None,
            reading: Reading::new(setup),
            progress: Progress::Behind,
            began: SystemTime::now(),
        })
    }

    /// Reads a bounded amount, and gives what it brought about. Whenever it has caught up, the events that were not
    /// retracted are those of an audit.
    pub(crate) fn poll(&mut self) -> Vec<Update> {
        let files = self.choices.files();
        if files != self.loaded {
            self.loaded = files;
            self.broken_file = self.choose(self.choices.clone()).err();
        }
        let reading = &mut self.reading;
        self.progress = self.follower.poll(Instant::now(), |piece| reading.take(piece));
        if self.progress != Progress::Behind {
            reading.caught_up();
        }
        reading.teller.take()
    }

    /// Whether the next poll has more to read. Until it has not, fights may stand as they did earlier.
    pub(crate) fn is_behind(&self) -> bool {
        self.progress == Progress::Behind
    }

    /// Sleeps until it is time to poll: a fifth of a second at most, and not at all while behind.
    pub(crate) fn wait(&mut self) {
        if !self.is_behind() {
            self.waker.wait(self.follower.folder());
        }
    }

    /// Lets another thread cut [`Watch::wait`] short.
    pub(crate) fn bell(&self) -> Bell {
        self.waker.bell()
    }

    /// Has the next polls rule on the log afresh, and retract what no longer stands. On an error nothing changes.
    pub(crate) fn choose(&mut self, choices: Choices) -> Result<(), Error> {
        let loaded = choices.files();
        self.reading.setup = choices.load()?;
        (self.choices, self.loaded, self.broken_file) = (choices, loaded, None);
        self.follower.rewind();
        self.progress = Progress::Behind;
        Ok(())
    }

    /// The open fights and the latest closed ones, in the order they opened.
    pub(crate) fn fights(&self) -> Vec<Arc<Fight>> {
        self.reading.teller.fights()
    }

    /// Also keeps the chat, which costs memory. Ask before the first poll.
    pub(crate) fn with_transcript(mut self) -> Self {
        self.reading.teller.transcript = Some(Transcript::default());
        self
    }

    pub(crate) fn transcript(&self) -> Option<&Transcript> {
        self.reading.teller.transcript.as_ref()
    }

    /// For the grammar, the table and the summary.
    pub(crate) fn pipeline(&self) -> &Pipeline {
        &self.reading.pipeline
    }

    pub(crate) fn status(&self) -> WatchStatus {
        let (file, written) = (self.follower.file(), self.follower.last_written());
        let age = |time: SystemTime| time.elapsed().unwrap_or_default();
        let by_name = || self.games.iter().find(|game| file.is_some_and(|file| game.home().holds(file)));
        let game = self.pipeline().grammar().or_else(by_name);
        WatchStatus {
            target: self.follower.target().clone(),
            file: file.map(PathBuf::from),
            progress: self.progress.clone(),
            last_line_age: written.map(age),
            silent: written
                .is_none_or(|at| age(at) > STALE || (at < self.began && age(self.began) > PATIENCE)),
            games: game.map_or_else(|| self.games.clone(), |game| vec![game.clone()]),
            refusal: self.reading.refusal.clone(),
            broken_file: self.broken_file.clone(),
        }
    }
}

impl Choices {
    pub(crate) fn load(&self) -> Result<Arc<Setup>, Error> {
        let mut settings = self.settings.clone();
        let saved = self.corrections.as_ref().map(CorrectionsFile::in_force).transpose()?;
        settings.corrections.splice(..0, saved.unwrap_or_default());
        Setup::new(settings)
    }

    fn files(&self) -> Vec<(PathBuf, u64, SystemTime)> {
        let Settings { rules, grammar, table, config_dir, .. } = &self.settings;
        let taught = config_dir.iter().flat_map(|config| std::fs::read_dir(Grammars::folder(config)));
        let mut files: Vec<PathBuf> = taught.flatten().flatten().map(|entry| entry.path()).collect();
        files.extend([rules, grammar].into_iter().flatten().map(PathBuf::from));
        files.extend(table.iter().chain(self.corrections.iter().map(|file| &file.path)).cloned());
        let look = |path: PathBuf| {
            let about = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
            Some((path, about.len(), about.modified().ok()?))
        };
        files.into_iter().filter_map(look).collect()
    }
}

/// The pipeline of the log that is followed.
struct Reading {
    setup: Arc<Setup>,
    pipeline: Pipeline,
    /// The fights of logs that were followed before this one.
    fights_before: u64,
    teller: Teller,
    refusal: Option<Error>,
}

impl Reading {
    fn new(setup: Arc<Setup>) -> Self {
        let pipeline = Pipeline::new(setup.clone(), 0);
        Self { setup, pipeline, fights_before: 0, teller: Teller::default(), refusal: None }
    }

    fn take(&mut self, piece: Piece<'_>) {
        match piece {
            Piece::File(path) => self.begin_file(path),
            Piece::Bytes(bytes) => self.refusal = self.pipeline.push(bytes, &mut self.teller).err(),
            Piece::Again => {
                self.teller.begin_rerun();
                self.start_over();
            }
            Piece::OtherLog => {
                // Whether the log that is left was ever recognised no longer matters.
                self.pipeline.finish(&mut self.teller).ok();
                self.teller.leave_log();
                self.fights_before = self.pipeline.fights_opened();
                self.start_over();
            }
        }
    }

    fn begin_file(&mut self, path: &Path) {
        self.pipeline.begin_file(&Input::Named(path.to_owned()).name(), &mut self.teller);
    }

    fn start_over(&mut self) {
        self.teller.transcript.iter_mut().for_each(Transcript::clear);
        (self.pipeline, self.refusal) = (Pipeline::new(self.setup.clone(), self.fights_before), None);
    }

    fn caught_up(&mut self) {
        if self.refusal.is_none() {
            self.refusal = self.pipeline.catch_up(&mut self.teller).err();
        }
        self.teller.end_rerun(|| self.pipeline.fights());
    }
}
