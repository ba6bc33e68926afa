//! Where results go. Everything else goes to standard error.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};

use super::Status;
use crate::Error;
use crate::report::text::WARNING;
use crate::source::{Logs, folder_of};

pub(super) struct Output {
    sink: BufWriter<Box<dyn Write + Send>>,
    /// Whether to take colour codes out.
    bleaches: bool,
    /// The draft that takes a file's place once it is whole. It has no name, so Ctrl-C leaves nothing behind.
    draft: Option<(File, PathBuf)>,
    failure: Option<io::Error>,
}

/// Whether what is written holds colour codes, which only a terminal should get.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
    Coloured,
    Plain,
}

impl Output {
    pub fn standard(ink: Ink) -> Self {
        let shows_colour = ink == Ink::Coloured && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let sink: Box<dyn Write + Send> =
            if shows_colour { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
        Self::new(sink, ink == Ink::Coloured && !shows_colour)
    }

    fn new(sink: Box<dyn Write + Send>, bleaches: bool) -> Self {
        Self { sink: BufWriter::with_capacity(1 << 16, sink), bleaches, draft: None, failure: None }
    }

    /// The file if there is one, else standard output. It will not write over one of the `logs`.
    pub fn to(file: Option<&Path>, ink: Ink, logs: &Logs) -> Result<Self, Error> {
        let Some(path) = file.filter(|path| *path != Path::new("-")) else { return Ok(Self::standard(ink)) };
        let real = path.canonicalize().ok();
        if real.is_some() && logs.inputs().any(|input| input.path().canonicalize().ok() == real) {
            return Err(Error::new(format!(
                "{} is one of the logs, and logs are never written to.",
                path.display()
            ))
            .fix("Give --output another name."));
        }
        let folder = folder_of(path);
        let draft = tempfile::tempfile_in(folder).and_then(|draft| Ok((draft.try_clone()?, draft)));
        let (file, draft) = draft.map_err(|cause| {
            unwritable(&cause).fix(format!("Check that the folder {} is there.", folder.display()))
        })?;
        Ok(Self { draft: Some((draft, path.to_owned())), ..Self::new(Box::new(file), ink == Ink::Coloured) })
    }

    /// Prints a whole result.
    pub fn print(text: &str) -> Result<Status, Error> {
        let mut output = Self::standard(Ink::Coloured);
        output.write(text);
        output.finish().map(|()| Status::Done)
    }

    /// A failure is kept for [`Output::finish`], and nothing is written after it.
    pub fn write(&mut self, text: impl AsRef<[u8]>) {
        if self.failure.is_none() {
            let write = if self.bleaches { write_bleached } else { Write::write_all };
            self.failure = write(&mut self.sink, text.as_ref()).err();
        }
    }

    pub fn flush(&mut self) {
        if self.failure.is_none() {
            self.failure = self.sink.flush().err();
        }
    }

    pub fn is_closed(&self) -> bool {
        self.failure.is_some()
    }

    /// A reader that has gone away, as `head` does, is no error.
    pub fn finish(mut self) -> Result<(), Error> {
        self.flush();
        drop(self.sink);
        let kept = || self.draft.and_then(|(draft, path)| keep(draft, &path).err());
        match self.failure.or_else(kept) {
            Some(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(&cause)),
            _ => Ok(()),
        }
    }
}

/// Chat has been tidied, so the only escapes are this program's own colours, each of which ends at an `m`.
/// A general parser of escapes would take as long as refereeing does.
fn write_bleached(sink: &mut impl Write, mut text: &[u8]) -> io::Result<()> {
    while let Some(at) = memchr::memchr(0x1b, text) {
        sink.write_all(&text[..at])?;
        let code = text[at + 1..].iter().take_while(|byte| matches!(byte, b'[' | b';' | b'0'..=b'9')).count();
        let rest = &text[at + 1 + code..];
        text = rest.strip_prefix(b"m").unwrap_or(rest);
    }
    sink.write_all(text)
}

fn keep(mut draft: File, path: &Path) -> io::Result<()> {
    let mut whole = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    draft.rewind()?;
    io::copy(&mut draft, whole.as_file_mut())?;
    Ok(whole.into_temp_path().persist(path)?)
}

fn unwritable(cause: &io::Error) -> Error {
    Error::new(format!("Cannot write the result: {cause}"))
}

/// Says what a run passed over or is unsure of.
pub(super) fn warn(warnings: impl IntoIterator<Item = String>) {
    for warning in warnings {
        let _ = writeln!(anstream::stderr(), "{WARNING}Warning:{WARNING:#} {warning}");
    }
}
