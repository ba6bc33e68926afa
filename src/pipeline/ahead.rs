//! Reading a long stream on a second core, which also previews its lines while the first has enough to do.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;

use super::setup::House;
use super::{Attention, Listener, Pipeline};
use crate::Error;
use crate::chat::{Chat, Line, Message, Preview, Voice};
use crate::notation::{Lexicon, read_post};
use crate::source::{Input, RawLine, Stream, WholeLines};

/// Fewer bytes are read sooner than a thread starts.
const LEAST_BYTES: u64 = 512 * 1024;
const PIECES_AHEAD: usize = 8;
/// Bounds the memory of a piece whose lines are very short. The rest of it is not previewed.
const MOST_PREVIEWS: usize = 2048;

/// Some bytes of a file, and what could be made of the lines in them.
#[derive(Default)]
struct Piece {
    bytes: Vec<u8>,
    /// The whole lines that were previewed, and how many they are.
    previewed: Range<usize>,
    lines: u64,
    /// Of all but those that are noise: each with its number among them, from 1, and its bytes.
    previews: Vec<(u64, Range<usize>, Preview)>,
}

/// What the two threads share.
#[derive(Default)]
struct Shared {
    /// Filled in once the game is known.
    previewer: OnceLock<(Chat, Arc<House>)>,
    waiting: AtomicUsize,
}

/// A pipe has no size, so it is never read ahead, where a stalled writer could keep the run from ending.
pub(super) fn pays(stream: &Stream) -> bool {
    stream.0.iter().map(Input::size).sum::<u64>() >= LEAST_BYTES
        && thread::available_parallelism().is_ok_and(|cores| cores.get() > 1)
}

/// Pushes every file of the stream, until the listener has heard enough.
pub(super) fn read(
    pipeline: &mut Pipeline,
    stream: &Stream,
    listener: &mut dyn Listener,
) -> Result<(), Error> {
    let shared = &Shared::default();
    thread::scope(|scope| {
        let ((ready, pieces), (used, spare)) = (mpsc::sync_channel(PIECES_AHEAD), mpsc::channel());
        let started = thread::Builder::new().spawn_scoped(scope, move || {
            if let Err(error) = fetch(stream, shared, &ready, &spare) {
                let _ = ready.send(Err(error));
            }
        });
        started.map_err(|cause| Error::new(format!("Cannot start a thread: {cause}")))?;
        for input in &stream.0 {
            pipeline.begin_file(&input.name(), listener);
            for piece in &pieces {
                let mut piece: Piece = piece?;
                shared.waiting.fetch_sub(1, Ordering::Relaxed);
                if piece.bytes.is_empty() {
                    break;
                }
                listener.bytes(input, &piece.bytes);
                pipeline.push_previewed(&mut piece, listener)?;
                if listener.has_heard_enough() {
                    return Ok(());
                }
                if let (Some(chat), Some(reader)) = (&pipeline.stage.chat, &pipeline.stage.reader) {
                    shared.previewer.get_or_init(|| (chat.apart(), reader.usher.house.clone()));
                }
                let _ = used.send(piece);
            }
        }
        Ok(())
    })
}

/// Sends each file in pieces, and an empty one at its end.
fn fetch(
    stream: &Stream,
    shared: &Shared,
    ready: &mpsc::SyncSender<Result<Piece, Error>>,
    spare: &mpsc::Receiver<Piece>,
) -> Result<(), Error> {
    let mut previewer = None;
    for input in &stream.0 {
        let (mut file, mut has_ended) = (input.open()?, false);
        while !has_ended {
            let mut piece = spare.try_recv().unwrap_or_default();
            piece.previews.clear();
            piece.lines = 0;
            file.next_piece(&mut piece.bytes)?;
            has_ended = piece.bytes.is_empty();
            previewer =
                previewer.or_else(|| shared.previewer.get().map(|(chat, house)| (chat.apart(), house)));
            // The other core is given the work itself when it is about to run out, which keeps both busy.
            if let Some((chat, house)) =
                previewer.as_mut().filter(|_| shared.waiting.load(Ordering::Relaxed) > 1)
            {
                piece.preview(chat, &house.lexicon);
            }
            shared.waiting.fetch_add(1, Ordering::Relaxed);
            if ready.send(Ok(piece)).is_err() {
                return Ok(());
            }
        }
    }
    Ok(())
}

impl Piece {
    fn preview(&mut self, chat: &mut Chat, lexicon: &Lexicon) {
        let whole = WholeLines::within(&self.bytes);
        self.previewed = whole.start..whole.start;
        for (span, line) in whole.lines() {
            self.lines += 1;
            self.previewed.end = span.end + 1;
            match line.text().map_or(Preview::Unread, |text| chat.preview(text)) {
                Preview::Noise => {}
                mut preview => {
                    // An emote that is not yet split from its author's name has no text of its own to read.
                    if let Preview::Record { read: Line::Message(message), .. } = &mut preview
                        && let Message { voice: Voice::Named(_), roll: None, text, notation, .. } = message
                    {
                        *notation = Some(read_post(text, lexicon));
                    }
                    self.previews.push((self.lines, span, preview));
                }
            }
            if self.previews.len() == MOST_PREVIEWS {
                break;
            }
        }
    }
}

impl Pipeline {
    /// Does what [`Pipeline::push`] would, using the previews if nobody needs the lines that they left out.
    fn push_previewed(&mut self, piece: &mut Piece, listener: &mut dyn Listener) -> Result<(), Error> {
        let Piece { bytes, previewed, lines: count, previews } = piece;
        if *count == 0 || listener.attention() == Attention::EveryLine {
            return self.push(bytes, listener);
        }
        self.push(&bytes[..previewed.start], listener)?;
        let Self { lines, file, stage } = self;
        let last = lines.count() + *count;
        let is_corrected = stage.reader.as_mut().is_none_or(|reader| reader.is_corrected_by(file, last));
        if is_corrected || !lines.skip(*count) {
            return self.push(&bytes[previewed.start..], listener);
        }
        stage.reader.iter_mut().for_each(|reader| reader.summary.lines += *count - previews.len() as u64);
        for (at, span, preview) in previews.drain(..) {
            let line = RawLine::new(str::from_utf8(&bytes[span]).unwrap_or_default());
            stage.take(file, last - *count + at, line, preview, listener);
        }
        self.push(&bytes[previewed.end..], listener)
    }
}
