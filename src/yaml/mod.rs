//! The YAML files that users keep. Only this module touches `serde_yaml`.

mod hint;
mod retype;
mod save;
mod survey;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use encoding_rs::{Encoding, UTF_8};
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use save::{lock, save};

use crate::Error;
use crate::limits::{YAML_BRACKETS, YAML_BYTES};

/// A file's text, known to be well-formed YAML within the limits, with no repeated key.
#[derive(Debug, Clone)]
pub(crate) struct Document {
    name: String,
    path: Option<PathBuf>,
    text: String,
}

impl Document {
    /// Reads a file in the encoding its BOM names, else `encoding`, else UTF-8.
    pub(crate) fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, Error> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(YAML_BYTES as u64 + 1).read_to_end(&mut bytes)).map_err(
            |cause| {
                Error::new(format!("Cannot read {}: {cause}", printable(&name)))
                    .fix("Check the file's name and folder. Put a path that has spaces in quotes.")
            },
        )?;
        if bytes.len() > YAML_BYTES {
            return Err(too_big(&name));
        }
        let (text, _, _) = encoding.unwrap_or(UTF_8).decode(&bytes);
        let document = Self { path: Some(path.to_owned()), ..Self::new(&name, &text)? };
        document.refuse_undecoded()?;
        Ok(document)
    }

    /// `name` is what errors call the text.
    pub(crate) fn new(name: &str, text: &str) -> Result<Self, Error> {
        if text.len() > YAML_BYTES {
            return Err(too_big(name));
        }
        if survey::brackets_left_open(text) > YAML_BRACKETS {
            return Err(Error::new(format!("{} has over {YAML_BRACKETS} nested brackets.", printable(name)))
                .fix("Write long lists with one `- item` on each line."));
        }
        let document = Self { name: printable(name), path: None, text: retype::plainly(text) };
        survey::check(&document.text).map_err(|error| document.explain(&error))?;
        Ok(document)
    }

    /// Reads the document as `T`, which should deny unknown fields.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_yaml::from_str(&self.text).map_err(|error| {
            // A newer format is the real cause of any key that this one does not know.
            let newer = serde_yaml::from_str::<Versioned>(&self.text).err();
            self.explain(&newer.filter(|newer| newer.to_string().starts_with("version:")).unwrap_or(error))
        })
    }

    /// The file that this was read from.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// An error that points at the first line holding this text, as a whole word if there is one.
    pub(crate) fn error_at(&self, key_or_value: &str, problem: impl Display, hint: impl Display) -> Error {
        let found = || {
            self.text
                .match_indices(key_or_value)
                .map(|(at, _)| at)
                .filter(|&at| !self.line_at(at).1.trim_start().starts_with('#'))
        };
        let whole_word = |&at: &usize| {
            let before = self.text.get(..at).and_then(|text| text.chars().next_back());
            let after = self.text.get(at + key_or_value.len()..).and_then(|text| text.chars().next());
            !before.into_iter().chain(after).any(|c| c.is_alphanumeric() || c == '_')
        };
        let at = found().find(whole_word).or_else(|| found().next()).filter(|_| !key_or_value.is_empty());
        self.point(at.map(|at| at..at + key_or_value.len()), &problem.to_string(), &hint.to_string())
    }

    /// A name with a lost letter would silently match nobody. In a comment it does no harm.
    fn refuse_undecoded(&self) -> Result<(), Error> {
        const LOST: &str = "\u{fffd}";
        let settings = self.text.lines().filter_map(|line| line.split('#').next());
        if settings.flat_map(str::split_whitespace).any(|word| word.contains(LOST)) {
            return Err(self.error_at(
                LOST,
                "this letter is not in the encoding that was expected",
                hint::RESAVE,
            ));
        }
        Ok(())
    }

    fn explain(&self, error: &serde_yaml::Error) -> Error {
        let at = error.location().and_then(|place| self.offset(place.line(), place.column()));
        let line = at.map_or("", |at| self.line_at(at).1);
        let (problem, hint) = hint::reword(&error.to_string(), line, &self.text);
        let span = at.map(|at| {
            let word = self.text.get(at..).and_then(|rest| rest.split([':', ',', '\n']).next());
            at..at + word.map_or(0, str::len)
        });
        self.point(span, &problem, &hint)
    }

    /// Lines and columns count from 1. A place past the end is taken to be on the last line.
    fn offset(&self, line: usize, column: usize) -> Option<usize> {
        let start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let found = self.text.get(start..)?.char_indices().nth(column.saturating_sub(1));
        found
            .map(|(at, _)| start + at)
            .or_else(|| self.text.trim_end().char_indices().last().map(|(at, _)| at))
    }

    /// The line that holds an offset, and where it starts.
    fn line_at(&self, at: usize) -> (usize, &str) {
        let start = self.text.get(..at).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
        (start, self.text.get(start..).and_then(|rest| rest.lines().next()).unwrap_or(""))
    }

    fn point(&self, span: Option<std::ops::Range<usize>>, problem: &str, hint: &str) -> Error {
        let problem = printable(problem);
        let error = match span {
            None => Error::new(format!("{}: {problem}", self.name)),
            Some(span) => {
                let (start, line) = self.line_at(span.start);
                let number = self.text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1;
                let within = |at: usize| line.floor_char_boundary(at.saturating_sub(start));
                let snippet = Snippet::source(line)
                    .line_start(number)
                    .path(self.name.as_str())
                    .annotation(AnnotationKind::Primary.span(within(span.start)..within(span.end)));
                let title = format!("{}, line {number}: {problem}", self.name);
                let report = [Level::ERROR.no_name().primary_title(title).element(snippet)];
                Error::new(Renderer::plain().render(&report))
            }
        };
        if hint.is_empty() { error } else { error.fix(printable(hint)) }
    }
}

/// A value as the text of a YAML file.
pub(crate) fn to_text<T: Serialize>(value: &T) -> Result<String, Error> {
    serde_yaml::to_string(value).map_err(|cause| Error::new(format!("Cannot write this as YAML: {cause}")))
}

/// Whether a word is a file's path, and not the name of something built in.
pub(crate) fn names_a_file(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    word.contains(['/', '\\']) || word.ends_with(".yaml") || word.ends_with(".yml")
}

fn too_big(name: &str) -> Error {
    Error::new(format!("{} is over the limit of {} KB for a YAML file.", printable(name), YAML_BYTES / 1024))
        .fix("Check that this is the file you meant, and not a chat log.")
}

/// Text from a file, short enough to read and unable to steer a terminal.
fn printable(text: &str) -> String {
    text.chars().take(600).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// The `version: 1` line of a file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Version;

#[derive(Deserialize)]
struct Versioned {
    #[serde(rename = "version")]
    _version: Version,
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(1)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Version)
    }
}

impl de::Visitor<'_> for Version {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the number 1")
    }

    fn visit_str<E: de::Error>(self, written: &str) -> Result<Self, E> {
        if written == "1" {
            return Ok(self);
        }
        Err(E::custom(format!("{} `{written}`, and this dicewarden reads version 1", hint::OTHER_VERSION)))
    }
}
