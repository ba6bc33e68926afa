//! Refereeing one stream: recognising its game, then reading each line.

use std::sync::Arc;

use encoding_rs::Encoding;

use super::chunk::{Chunk, Known, Previewer};
use super::conversation;
use super::framed::Framed;
use super::listener::{Attention, Listener};
use super::reader::Reader;
use super::setup::Setup;
use super::summary::Summary;
use super::unreadable;
use crate::Error;
use crate::chat::{Chat, Grammar, Line, PassedOver, Preview, may_be_compact};
use crate::corrections::Identifier;
use crate::input::{Foreign, Input, Lines, RawLine};
use crate::place::{LogFile, Place};
use crate::referee::{Fight, Table};

/// How many lines are looked at together to recognise a game.
const SAMPLE: usize = 50;
/// How many such samples may fit no game before the log is refused.
const SAMPLES: usize = 8;
/// How many may be looked through for a bot's badge, which is all that tells Discord's compact mode from a transcript.
const COMPACT_SAMPLES: usize = 30;
/// How many lines of a plain transcript must have come before a live run takes it for one.
pub(crate) const LEAST_LIVE: usize = 3;

/// One log, or consecutive days' files of one client.
pub(crate) struct Pipeline {
    lines: Lines,
    file: Arc<LogFile>,
    /// Whether no byte of the file has come.
    is_at_start: bool,
    stage: Stage,
}

/// The part of the pipeline after the bytes have become lines.
struct Stage {
    setup: Arc<Setup>,
    fights_before: u64,
    /// Lines held until the game is known. Absent text is a line that was too long.
    held: Vec<(Place, Option<String>)>,
    /// What the first of them showed, while later ones may yet show Discord.
    likely: Option<Arc<Grammar>>,
    /// The files that have lines yet to be read, by their index.
    inputs: Vec<(u32, Input)>,
    /// Both are present once the game is known.
    source: Option<Source>,
    reader: Option<Reader>,
    /// Once a log is refused, the rest of it is not read.
    refusal: Option<Error>,
    /// The summary until there is a reader.
    summary: Summary,
}

/// What makes messages of lines.
enum Source {
    Lines(Chat),
    Framed(Framed),
}

impl Pipeline {
    /// Its fights are numbered on from `fights_before`.
    pub(crate) fn new(setup: Arc<Setup>, fights_before: u64) -> Self {
        Self {
            lines: Lines::new(setup.encoding()),
            file: Arc::new(Input::in_memory("-", Vec::new()).file(0)),
            is_at_start: true,
            stage: Stage::new(setup, fights_before, Summary::default()),
        }
    }

    /// What is pushed from now on is this file, from its first line. Fights go on, unless other choices are kept for it.
    pub(crate) fn begin_file(&mut self, input: &Input, listener: &mut dyn Listener) {
        self.end_file(listener);
        match self.stage.setup.for_log(input) {
            Ok(setup) if Arc::ptr_eq(&setup, &self.stage.setup) => {}
            Ok(setup) => {
                let refusal = self.finish(listener).err().filter(|_| self.game().is_some());
                self.lines = Lines::new(setup.encoding());
                self.stage =
                    Stage { refusal, ..Stage::new(setup, self.fights_opened(), self.summary().clone()) };
            }
            Err(refusal) => self.stage.refusal = Some(refusal),
        }
        self.is_at_start = true;
        self.file = Arc::new(input.file(self.file.index.saturating_add(1)));
        if self.stage.held.is_empty() {
            self.stage.inputs.clear();
        }
        self.stage.inputs.push((self.file.index, input.clone()));
    }

    pub(crate) fn push(&mut self, bytes: &[u8], listener: &mut dyn Listener) -> Result<(), Error> {
        let Self { lines, file, is_at_start, stage } = self;
        if !bytes.is_empty() && std::mem::take(is_at_start) && stage.reader.is_none() {
            stage.summary.read_as.marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
            let refusal = Foreign::of(bytes).map(|foreign| unreadable::not_text(&file.name, foreign));
            stage.refusal = stage.refusal.take().or(refusal);
        }
        lines.push(bytes, |number, line| stage.take(file, number, line, Preview::Unread, listener));
        stage.reader.iter().for_each(|reader| reader.pause(listener));
        stage.refusal.clone().map_or(Ok(()), Err)
    }

    /// For live use, when nothing more has come: starts on the lines held so far, if they leave no doubt of the game.
    pub(crate) fn catch_up(&mut self, listener: &mut dyn Listener) -> Result<(), Error> {
        if self.stage.reader.is_none() {
            let grammar = self.stage.grammar(LEAST_LIVE)?.filter(|_| !self.stage.held.is_empty());
            grammar.map_or(Ok(()), |grammar| self.stage.start(grammar, listener))?;
            self.stage.reader.iter().for_each(|reader| reader.pause(listener));
        }
        Ok(())
    }

    /// Ends the stream, which closes every fight.
    pub(crate) fn finish(&mut self, listener: &mut dyn Listener) -> Result<(), Error> {
        self.end_file(listener);
        let stage = &mut self.stage;
        if stage.reader.is_none() && stage.refusal.is_none() && !stage.held.is_empty() {
            stage.recognise(listener, true);
        }
        if let (Some(Source::Framed(framed)), Some(reader)) = (&mut stage.source, &mut stage.reader) {
            // The fights that a damaged export leaves open would be ruled on in part.
            stage.refusal.clone().map_or_else(|| framed.end_file(reader, listener), Err)?;
        }
        stage.reader.iter_mut().for_each(|reader| reader.finish(listener));
        stage.refusal.clone().map_or(Ok(()), Err)
    }

    /// The best reading of the fights that can still change.
    pub(crate) fn fights(&self) -> Vec<Arc<Fight>> {
        self.stage.reader.as_ref().map(Reader::fights).unwrap_or_default()
    }

    /// The id of the latest fight, for numbering those of the next stream.
    pub(crate) fn fights_opened(&self) -> u64 {
        self.stage.reader.as_ref().map_or(self.stage.fights_before, Reader::fights_opened)
    }

    /// The game, and the table as it now stands. Absent until the game has been recognised.
    pub(crate) fn game(&self) -> Option<(&Arc<Grammar>, &Arc<Table>)> {
        self.stage.reader.as_ref().map(|reader| (&reader.grammar, reader.table()))
    }

    pub(crate) fn summary(&self) -> &Summary {
        self.stage.reader.as_ref().map_or(&self.stage.summary, |reader| &reader.summary)
    }

    fn end_file(&mut self, listener: &mut dyn Listener) {
        let Self { lines, file, stage, .. } = self;
        let ended = std::mem::replace(lines, Lines::new(stage.setup.encoding()));
        ended.finish(|number, line| stage.take(file, number, line, Preview::Unread, listener));
    }
}

impl Pipeline {
    /// Absent until the game is known.
    pub(super) fn previewer(&self) -> Option<Previewer> {
        let Some(Source::Lines(chat)) = &self.stage.source else { return None };
        Some(Previewer(chat.apart(), self.stage.reader.as_ref()?.posts.game.clone()))
    }

    /// Does what [`Pipeline::push`] would, but sifts out the noise first, unless someone needs those lines.
    pub(super) fn push_previewed(
        &mut self,
        chunk: &mut Chunk,
        listener: &mut dyn Listener,
    ) -> Result<(), Error> {
        if listener.attention() == Attention::EveryLine {
            return self.push(&chunk.bytes, listener);
        } else if let (0, Some(Source::Lines(chat))) = (chunk.lines, &mut self.stage.source)
            && chat.sieve().is_some()
        {
            chunk.sift(chat);
        }
        let Chunk { bytes, previewed, lines: count, kept, previews } = chunk;
        if *count == 0 {
            return self.push(bytes, listener);
        }
        self.push(&bytes[..previewed.start], listener)?;
        let Self { lines, file, stage, .. } = self;
        let last = lines.count() + *count;
        let is_corrected = stage.reader.as_mut().is_none_or(|reader| reader.is_corrected_by(file, last));
        if is_corrected || !lines.is_plain() || !Identifier::is_settled_by(lines.count()) {
            return self.push(&bytes[previewed.start..], listener);
        }
        lines.skip(*count);
        stage.reader.iter_mut().for_each(|reader| reader.summary.lines += *count - kept.len() as u64);
        for kept in kept.iter() {
            if let (Known::NoiseUnlessNamed(_, initials), Some(reader)) = (kept.known, &mut stage.reader)
                && !reader.posts.people.has_name_with(initials)
            {
                reader.summary.lines += 1;
                continue;
            }
            stage.take(
                file,
                last - *count + kept.number,
                kept.line(bytes),
                kept.known.preview(previews),
                listener,
            );
        }
        self.push(&bytes[previewed.end..], listener)
    }
}

impl Stage {
    fn new(setup: Arc<Setup>, fights_before: u64, mut summary: Summary) -> Self {
        summary.read_as = setup.read_as();
        Self {
            setup,
            fights_before,
            held: Vec::new(),
            likely: None,
            inputs: Vec::new(),
            source: None,
            reader: None,
            refusal: None,
            summary,
        }
    }

    fn take(
        &mut self,
        file: &Arc<LogFile>,
        number: u64,
        line: RawLine<'_>,
        preview: Preview,
        listener: &mut dyn Listener,
    ) {
        match (&self.refusal, &mut self.source, &mut self.reader) {
            (Some(_), ..) => {}
            (_, Some(Source::Lines(chat)), Some(reader)) => {
                reader.read(chat, (file, number), line.text(), preview, listener);
                if let Err(refusal) = reader.summary.check_room(file, number) {
                    self.refusal = Some(refusal);
                }
            }
            (_, Some(Source::Framed(framed)), Some(reader)) => {
                let input = self.inputs.iter().rfind(|(index, _)| *index == file.index);
                let input = input.map(|(_, input)| input);
                self.refusal = framed.take((file, input), (number, line.text()), reader, listener).err();
            }
            _ => self.hold(Place { file: file.clone(), line: number }, line.text(), listener),
        }
    }

    fn hold(&mut self, place: Place, text: Option<&str>, listener: &mut dyn Listener) {
        if self.held.is_empty() && text.is_some_and(|text| text.trim().is_empty()) {
            return;
        }
        self.held.push((place, text.map(str::to_owned)));
        if self.held.len().is_multiple_of(SAMPLE) {
            let samples = if self.likely.is_some() { COMPACT_SAMPLES } else { SAMPLES };
            self.recognise(listener, self.held.len() >= SAMPLE * samples);
        }
    }

    fn sample(&self) -> Vec<&str> {
        let latest = &self.held[self.held.len().saturating_sub(SAMPLE)..];
        latest.iter().filter_map(|(_, text)| text.as_deref()).collect()
    }

    /// The grammar that was named, else the one that the held lines show.
    fn grammar(&self, least: usize) -> Result<Option<Arc<Grammar>>, Error> {
        if unreadable::are_wide(&self.sample()) {
            return Err(self.unknown_format());
        } else if let Some(named) = &self.setup.grammar {
            return Ok(Some(named.clone()));
        }
        let shown = self.setup.grammars.recognise(&self.sample(), least)?;
        Ok(shown.clone().filter(|grammar| grammar.is_framed()).or_else(|| self.likely.clone()).or(shown))
    }

    fn recognise(&mut self, listener: &mut dyn Listener, last_chance: bool) {
        let started = self.grammar(1).and_then(|grammar| match grammar {
            Some(grammar) if !last_chance && self.may_yet_be_discord(&grammar) => {
                self.likely = Some(grammar);
                Ok(())
            }
            Some(grammar) => self.start(grammar, listener),
            None if last_chance => Err(self.unknown_format()),
            None => Ok(()),
        });
        self.refusal = started.err();
    }

    fn may_yet_be_discord(&self, grammar: &Grammar) -> bool {
        self.setup.grammar.is_none() && grammar.is_catch_all() && may_be_compact(&self.sample())
    }

    fn start(&mut self, grammar: Arc<Grammar>, listener: &mut dyn Listener) -> Result<(), Error> {
        let source = match grammar.is_framed() {
            true => Source::Framed(Framed::new(&self.setup, grammar.clone())),
            false => Source::Lines(Chat::new(grammar.clone(), self.setup.channels())),
        };
        let mut reader = Reader::new(&self.setup, grammar, self.fights_before, self.summary.clone())?;
        let name = self.held.first().map_or("", |(place, _)| &place.file.name);
        if conversation::seems_one(name, &reader.grammar, &self.sample()) {
            reader.name_conversation(name, listener);
        }
        let mut chat = Chat::new(reader.grammar.clone(), None);
        reader.summary.has_private |= !reader.grammar.is_framed()
            && self.sample().iter().any(|line| chat.read(line) == Line::PassedOver(PassedOver::Private));
        listener.recognised(reader.table());
        (self.source, self.reader) = (Some(source), Some(reader));
        for (place, text) in std::mem::take(&mut self.held) {
            let line = text.as_deref().map_or(RawLine::TooLong, RawLine::Text);
            self.take(&place.file, place.line, line, Preview::Unread, listener);
        }
        self.refusal.clone().map_or(Ok(()), Err)
    }

    fn unknown_format(&self) -> Error {
        let name = self.held.first().map_or("The log", |(place, _)| &place.file.name);
        let lines: Vec<Option<&str>> = self.held.iter().map(|(_, text)| text.as_deref()).collect();
        unreadable::unknown_format(name, &lines, &self.setup)
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::pipeline::{LineOutcome, Settings};

    /// Every post, which is all that the referee hears.
    #[derive(Default)]
    struct Posts(Vec<String>);

    impl Listener for Posts {
        fn closed(&mut self, _: Arc<Fight>) {}

        fn read(&mut self, _: &Place, reading: &LineOutcome) {
            self.0.extend(matches!(reading, LineOutcome::Post(_)).then(|| format!("{reading:?}")));
        }
    }

    #[derive(Clone, Copy, PartialEq)]
    enum Way {
        LineByLine,
        Sifted,
        Ahead,
    }

    /// What was heard and summed up, and how many lines were previewed.
    fn read(setup: &Arc<Setup>, log: &[u8], way: Way) -> (Vec<String>, u64) {
        let (mut pipeline, mut posts, mut previewed) = (Pipeline::new(setup.clone(), 0), Posts::default(), 0);
        for bytes in log.chunks(1500) {
            let mut chunk = Chunk { bytes: bytes.to_vec(), ..Chunk::default() };
            if let Some(mut previewer) = pipeline.previewer().filter(|_| way == Way::Ahead) {
                chunk.preview(&mut previewer);
            }
            previewed += chunk.lines;
            match way {
                Way::LineByLine => pipeline.push(bytes, &mut posts).unwrap(),
                Way::Sifted | Way::Ahead => pipeline.push_previewed(&mut chunk, &mut posts).unwrap(),
            }
        }
        pipeline.finish(&mut posts).unwrap();
        posts.0.push(format!("{:?}", pipeline.summary()));
        (posts.0, previewed)
    }

    #[test]
    fn previews_change_no_post_of_any_sample_however_it_is_saved() {
        let setup = Setup::new(Settings::default()).unwrap();
        for sample in ["coh-team.txt", "sl-team.txt", "wow-duel.txt", "ffxiv-duel.log", "plain-duel.txt"] {
            let path = format!("{}/sample-logs/{sample}", env!("CARGO_MANIFEST_DIR"));
            let log = std::fs::read_to_string(path).unwrap().repeat(5);
            let saved = [
                log.clone().into_bytes(),
                log.replace('\n', "\r\n").into_bytes(),
                log.replace(".\n", ".\n\n and a second line (pass)\n").into_bytes(),
                log.replace('\n', "\n  ").into_bytes(),
                log.replace("2025/04/12", "04/12/2025").replace("2025-03-", "03-04-20").into_bytes(),
                log.replace('e', "\u{e9}").into_bytes(),
                log.bytes().map(|byte| if byte == b'k' { 0xff } else { byte }).collect(),
                format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            ];
            for (way, log) in saved.iter().enumerate() {
                let [(plain, _), (sifted, _), (ahead, previewed)] =
                    [Way::LineByLine, Way::Sifted, Way::Ahead].map(|way| read(&setup, log, way));
                assert_eq!([&plain, &plain], [&sifted, &ahead], "{sample}, saved in way {way}");
                assert!(way > 0 || (previewed > 10 && plain.len() > 10), "{sample}");
            }
        }
    }
}
