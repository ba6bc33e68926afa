//! Taking lines apart on a second core, while the first referees those that are ready.

use std::ops::Range;
use std::sync::{LazyLock, mpsc};
use std::thread;

use crate::chat::{Chat, Line};
use crate::source::Lines;

/// Fewer bytes are read sooner than a thread starts.
const LEAST_BYTES: usize = 32 * 1024;
const BATCH_LINES: usize = 128;
const BATCHES_AHEAD: usize = 32;

struct Batch {
    texts: String,
    /// Each line's number, its place in `texts` unless it was too long, and its reading.
    lines: Vec<(u64, Option<Range<usize>>, Line)>,
}

impl Batch {
    fn new() -> Self {
        Self { texts: String::with_capacity(BATCH_LINES * 160), lines: Vec::with_capacity(BATCH_LINES) }
    }
}

/// Gives each line that `bytes` complete, in order and already read. Where that would not pay, it does nothing and gives false.
pub(super) fn read(
    bytes: &[u8],
    lines: &mut Lines,
    chat: &mut Chat,
    mut take: impl FnMut(u64, Option<&str>, Line),
) -> bool {
    static HAS_CORES: LazyLock<bool> =
        LazyLock::new(|| thread::available_parallelism().is_ok_and(|cores| cores.get() > 1));
    // Which lines the shortcut may drop depends on who has been heard, so it cannot run ahead.
    if bytes.len() < LEAST_BYTES || chat.has_shortcut() || !*HAS_CORES {
        return false;
    }
    let (ready, batches) = mpsc::sync_channel(BATCHES_AHEAD);
    // Memory is freed by the thread that took it, or the two would queue for the allocator and gain nothing.
    let (used, returned) = mpsc::channel::<Batch>();
    let read_all = move || {
        let mut batch = Batch::new();
        lines.push(bytes, |number, line| {
            let (text, from) = (line.text(), batch.texts.len());
            batch.texts.extend(text);
            batch.lines.push((number, text.map(|_| from..batch.texts.len()), chat.read_any(text)));
            if batch.lines.len() == BATCH_LINES {
                let _ = ready.send(std::mem::replace(&mut batch, Batch::new()));
                returned.try_iter().for_each(drop);
            }
        });
        let _ = ready.send(batch);
        drop(ready);
        returned.into_iter().for_each(drop);
    };
    thread::scope(|scope| {
        let started = thread::Builder::new().spawn_scoped(scope, read_all).is_ok();
        for batch in batches {
            for (number, span, line) in &batch.lines {
                take(*number, span.clone().map(|span| &batch.texts[span]), line.clone());
            }
            let _ = used.send(batch);
        }
        drop(used);
        started
    })
}
