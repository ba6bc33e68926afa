//! Reading finished logs from start to end.

use std::sync::Arc;

use super::chunk::{Chunk, ChunkSink, Previewer};
use super::{Listener, Pipeline, Setup, Summary};
use crate::Error;
use crate::chat::Grammar;
use crate::corrections::{InForce, Misfit, Stale};
use crate::input::{Input, Logs, not_opened};
use crate::referee::Table;
use crate::remedy::Notice;

/// What came of reading some logs, apart from their fights.
#[derive(Default)]
pub(crate) struct Run {
    pub summary: Summary,
    /// The last game to be recognised, with its table.
    pub game: Option<(Arc<Grammar>, Arc<Table>)>,
    /// The games that the logs were read as.
    pub games: Vec<String>,
    /// Why some of several files were passed over.
    pub skipped: Vec<String>,
}

impl Run {
    /// Reads each stream in turn. Fights are numbered on from one to the next.
    pub(crate) fn over(setup: &Arc<Setup>, logs: &Logs, listener: &mut dyn Listener) -> Result<Self, Error> {
        let (mut run, mut fights) = (Self::default(), 0);
        let mut last_refusal = None;
        for stream in &logs.streams {
            let mut pipeline = Pipeline::new(setup.clone(), fights);
            let fed = (setup.settings.feed)(stream, &mut Feeding(&mut pipeline, listener));
            match fed.and_then(|()| pipeline.finish(listener)) {
                Err(refusal) if pipeline.game().is_none() && logs.streams.len() > 1 => {
                    run.skipped.push(format!("Passed over: {}", refusal.cause()));
                    last_refusal = Some(refusal);
                }
                read => read?,
            }
            // Stray notes pass for a plain transcript, and must not be taken for what the others are.
            let game = pipeline.game().filter(|(grammar, _)| !grammar.is_catch_all() || run.game.is_none());
            run.game = game.map(|(grammar, table)| (grammar.clone(), table.clone())).or(run.game);
            fights = pipeline.fights_opened();

            let game = pipeline.game().map(|(grammar, _)| grammar.title().to_owned());
            run.games.extend(game.filter(|game| !run.games.contains(game)));
            run.summary.absorb(pipeline.summary());
            listener.stream_ended(pipeline.summary());
        }
        run.skipped.extend(not_opened(logs.withheld));
        run.note_unreached(setup, logs);
        last_refusal.filter(|_| run.game.is_none()).map_or(Ok(run), Err)
    }

    pub(crate) fn warnings(&self) -> Vec<Notice> {
        self.skipped.iter().map(Notice::new).chain(self.summary.warnings()).collect()
    }

    pub(crate) fn why_no_fights(&self) -> Vec<Notice> {
        self.summary.why_no_fights(self.game.as_ref().map(|(grammar, table)| (grammar, table)))
    }

    /// Counts as stale each correction that was meant for these logs and met no line of them.
    fn note_unreached(&mut self, setup: &Setup, logs: &Logs) {
        let Summary { applied, stale, .. } = &mut self.summary;
        let files: Vec<_> =
            logs.inputs().filter(|_| !setup.corrections.is_empty()).map(|input| input.file(0)).collect();
        let is_meant = |one: &&InForce| !one.may_be_elsewhere() || files.iter().any(|file| one.names(file));
        for InForce { correction, .. } in setup.corrections.iter().filter(is_meant) {
            let mut met = applied
                .iter()
                .map(|applied| &applied.correction)
                .chain(stale.iter().map(|stale| &stale.correction));
            if !met.any(|met| Arc::ptr_eq(met, correction)) {
                stale.push(Stale { correction: correction.clone(), cause: Misfit::NoSuchLine });
            }
        }
    }
}

struct Feeding<'a>(&'a mut Pipeline, &'a mut dyn Listener);

impl ChunkSink for Feeding<'_> {
    fn begin_file(&mut self, input: &Input) {
        self.0.begin_file(input, self.1);
    }

    fn take(&mut self, input: &Input, chunk: &mut Chunk) -> Result<bool, Error> {
        self.1.bytes(input, &chunk.bytes);
        self.0.push_previewed(chunk, self.1).map(|()| !self.1.has_heard_enough())
    }

    fn previewer(&self) -> Option<Previewer> {
        self.0.previewer()
    }
}
