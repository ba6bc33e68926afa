//! Previewing the lines in a chunk of a file, as any thread can.

use std::ops::Range;
use std::sync::Arc;

use super::game_table::GameTable;
use crate::Error;
use crate::chat::{Chat, Line, Message, Preview, Sifted, Voice};
use crate::input::{Input, Opened, RawLine, Stream, WholeLines};
use crate::notation::read_post;
use crate::people::Initials;

/// Bounds the memory of a chunk whose lines are very short. The rest of it is not previewed.
const MOST_PREVIEWS: usize = 2048;

/// Some bytes of a file, and what could be made of the lines in them.
#[derive(Default)]
pub(crate) struct Chunk {
    pub bytes: Vec<u8>,
    /// The whole lines that were previewed, and how many they are.
    pub(super) previewed: Range<usize>,
    pub(super) lines: u64,
    /// All of them but those that are noise.
    pub(super) kept: Vec<Kept>,
    /// Kept apart, since they are large and few.
    pub(super) previews: Vec<Preview>,
}

pub(super) struct Kept {
    /// Among the previewed lines, from 1.
    pub number: u64,
    pub span: Range<usize>,
    pub known: Known,
}

#[derive(Clone, Copy)]
pub(super) enum Known {
    Nothing,
    NoNoise,
    /// A known name would have to begin at this byte of the line, with these initials.
    NoiseUnlessNamed(u16, Initials),
    /// Its place in the chunk's previews.
    Preview(u16),
}

/// What another thread needs to preview lines.
pub(crate) struct Previewer(pub(super) Chat, pub(super) Arc<GameTable>);

/// What takes a stream's chunks, in order.
pub(crate) trait ChunkSink {
    fn begin_file(&mut self, input: &Input);

    /// False once it has had enough.
    fn take(&mut self, input: &Input, chunk: &mut Chunk) -> Result<bool, Error>;

    /// Absent until the game is known.
    fn previewer(&self) -> Option<Previewer>;
}

/// Gives the sink every chunk of the stream, on this thread.
pub(crate) fn feed_in_turn(stream: &Stream, sink: &mut dyn ChunkSink) -> Result<(), Error> {
    let mut chunk = Chunk::default();
    for input in &stream.0 {
        sink.begin_file(input);
        let mut file = input.open()?;
        chunk.refill(&mut file)?;
        while !chunk.bytes.is_empty() && sink.take(input, &mut chunk)? {
            chunk.refill(&mut file)?;
        }
    }
    Ok(())
}

impl Chunk {
    /// Takes the file's next bytes, in the room that its last ones had.
    pub fn refill(&mut self, file: &mut Opened<'_>) -> Result<(), Error> {
        self.kept.clear();
        self.previews.clear();
        self.lines = 0;
        file.next_chunk(&mut self.bytes)
    }

    pub fn preview(&mut self, Previewer(chat, game): &mut Previewer) {
        self.sift(chat);
        let may_matter = |kept: &&mut Kept| matches!(kept.known, Known::NoNoise);
        for (kept, at) in self.kept.iter_mut().filter(may_matter).zip(0..) {
            let mut preview = chat.preview(kept.line(&self.bytes).text().unwrap_or_default());
            // An emote that is not yet split from its author's name has no text of its own to read.
            if let Preview::Record { read: Line::Message(message), .. } = &mut preview
                && let Message { voice: Voice::Named(_), roll: None, text, notation, .. } = message
            {
                *notation = Some(read_post(text, &game.lexicon));
            }
            self.previews.push(preview);
            kept.known = Known::Preview(at);
        }
    }

    /// Finds the lines that may matter.
    #[inline(never)]
    pub(super) fn sift(&mut self, chat: &mut Chat) {
        let (whole, mut sieve) = (WholeLines::within(&self.bytes), chat.sieve());
        let (start, mut end, mut number) = (whole.start, whole.start, 0);
        for (span, line) in whole.lines() {
            (number, end) = (number + 1, span.end + 1);
            let known = match (line.text(), &mut sieve) {
                (None, _) => Known::Nothing,
                (Some(_), None) => Known::NoNoise,
                (Some(text), Some(sieve)) => match sieve.sift(text) {
                    Sifted::Noise => continue,
                    Sifted::NoiseUnlessNamed(from) => u16::try_from(from).map_or(Known::Nothing, |at| {
                        Known::NoiseUnlessNamed(at, Initials::of(&text[from..]))
                    }),
                    Sifted::Kept => Known::NoNoise,
                },
            };
            self.kept.push(Kept { number, span, known });
            if self.kept.len() == MOST_PREVIEWS {
                break;
            }
        }
        (self.previewed, self.lines) = (start..end, number);
    }
}

impl Kept {
    /// `bytes` are those of its chunk.
    pub fn line<'a>(&self, bytes: &'a [u8]) -> RawLine<'a> {
        RawLine::new(simdutf8::basic::from_utf8(&bytes[self.span.clone()]).unwrap_or_default())
    }
}

impl Known {
    /// Takes the line's preview out of its chunk's, if it has one there.
    pub fn preview(self, previews: &mut [Preview]) -> Preview {
        match self {
            Self::Nothing => Preview::Unread,
            Self::NoNoise => Preview::Kept,
            Self::NoiseUnlessNamed(from, _) => Preview::NoiseUnlessNamed(from.into()),
            Self::Preview(at) => std::mem::replace(&mut previews[usize::from(at)], Preview::Unread),
        }
    }
}
