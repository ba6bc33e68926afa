//! The YAML files that users keep. Only this module touches `serde_yaml`.

mod hint;
mod key;
mod lenient;
mod retype;
mod store;
mod survey;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};

use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_path_to_error::Segment;
use sha2::{Digest, Sha256};

pub(crate) use hint::choose_from;
pub(crate) use key::Key;
use lenient::Lenient;
pub(crate) use store::{Store, is_yaml};

use crate::Error;
use crate::error::Mistake;
use crate::limits::{EXTENDS_CHAIN, YAML_BRACKETS, YAML_BYTES};
use crate::place::file_name;
use crate::remedy::Remedy;

/// A file's text, known to be well-formed YAML within the limits, with no repeated key.
#[derive(Debug, Clone)]
pub(crate) struct Document {
    name: String,
    path: Option<PathBuf>,
    text: String,
    /// The part of the file that keys are counted from.
    root: Key,
}

/// Something in a file that loads, and is unlikely to be what its author meant.
#[derive(Debug, Clone)]
pub(crate) struct Remark {
    /// It begins with the file and the line.
    pub sentence: String,
    pub mistake: Mistake,
}

/// A file's values, of whatever shape, with their keys in the order written. The page's forms edit one as JSON.
#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct Tree(serde_yaml::Value);

impl Document {
    fn of_file(path: &Path, text: &str) -> Result<Self, Error> {
        let document = Self { path: Some(path.to_owned()), ..Self::new(&path.display().to_string(), text)? };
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
        let document =
            Self { name: printable(name), path: None, text: retype::plainly(text), root: Key::default() };
        survey::check(&document.text).map_err(|error| document.explain(&error, Vec::new()))?;
        Ok(document)
    }

    /// One of the program's own files, which needs none of the checks that a user's does.
    pub(crate) fn built_in(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), path: None, text: retype::plainly(text), root: Key::default() }
    }

    /// Reads the document as `T`, which should deny unknown fields.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        deserialize(&self.text).map_err(|error| {
            // A newer format is the real cause of any key that this one does not know.
            let newer = deserialize::<Versioned>(&self.text).err();
            match newer.filter(|newer| newer.to_string().contains(hint::OTHER_VERSION)) {
                Some(newer) => self.explain(&newer, Key::top("version").steps()),
                None => self.explain(&error, self.place_of_error::<T>()),
            }
        })
    }

    /// Reads it again, since keeping track of the place would slow every sound file.
    fn place_of_error<T: DeserializeOwned>(&self) -> Vec<String> {
        let read =
            serde_path_to_error::deserialize::<_, T>(Lenient(serde_yaml::Deserializer::from_str(&self.text)));
        let step = |segment: &Segment| match segment {
            Segment::Seq { index } => index.to_string(),
            named => named.to_string(),
        };
        read.err().map(|error| error.path().iter().map(step).collect()).unwrap_or_default()
    }

    /// The part under a key, as if it were a file of its own that has no path.
    pub(crate) fn part(&self, key: &Key) -> Self {
        Self { root: self.root.join(key), path: None, ..self.clone() }
    }

    /// Differs whenever the text does.
    pub(crate) fn checksum(&self) -> String {
        Sha256::digest(&self.text).iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// The file that this was read from.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// An error that points at a key or a list's item.
    pub(crate) fn error_at(&self, key: &Key, problem: impl Display, hint: impl Display) -> Error {
        let key = self.root.join(key);
        let at = key.locate(&self.text).and_then(|place| self.offset(place.line(), place.column()));
        let (problem, hint) = (problem.to_string(), hint.to_string());
        self.point(at, &problem, &hint).caused_by(Mistake { at: key.steps(), problem, hint })
    }

    pub(crate) fn lacks_version(&self) -> Error {
        self.error_at(&Key::default(), "the version is missing", "begin the file with the line `version: 1`")
    }

    pub(crate) fn remark_at(&self, key: &Key, remark: &str) -> Remark {
        let (key, problem) = (self.root.join(key), printable(remark));
        let line = key.locate(&self.text).map(|place| format!(", line {}", place.line())).unwrap_or_default();
        let name = file_name(&self.name);
        Remark {
            sentence: format!("{name}{line}: {problem}."),
            mistake: Mistake { at: key.steps(), problem, hint: String::new() },
        }
    }

    /// The error for an `extends` that leads on past the limit.
    pub(crate) fn chain_too_long(&self, extends: &Key) -> Error {
        let problem =
            format!("more than {EXTENDS_CHAIN} files extend one another, in a chain or in a circle");
        self.error_at(extends, problem, "Merge some of them, and have the last extend something built in.")
    }

    /// The error for a path in a file that may be another person's.
    pub(crate) fn names_a_file(&self, key: &Key) -> Error {
        let hint = "Name something built in, and write that file's keys here.";
        self.error_at(key, "this names another file, which a shared file may not", hint)
    }

    /// A name with a lost letter would silently match nobody. In a comment it does no harm.
    fn refuse_undecoded(&self) -> Result<(), Error> {
        let is_outside_comments = |&at: &usize| !self.text[self.line_at(at).0..at].contains('#');
        match self.text.match_indices('\u{fffd}').map(|(at, _)| at).find(is_outside_comments) {
            Some(at) => Err(self
                .point(Some(at), "this letter is not in the encoding that was expected", "")
                .fix(Remedy::NameEncoding(None))),
            None => Ok(()),
        }
    }

    fn explain(&self, error: &serde_yaml::Error, steps: Vec<String>) -> Error {
        let at = error.location().and_then(|place| self.offset(place.line(), place.column()));
        let line = at.map_or("", |at| self.line_at(at).1);
        let (problem, hint) = hint::reword(&error.to_string(), line);
        // The parser begins with the keys that lead there, which a form shows by itself.
        let begins_with_keys = steps.first().is_some_and(|first| problem.starts_with(first.as_str()));
        let bare = problem.split_once(": ").filter(|_| begins_with_keys).map_or(&*problem, |(_, bare)| bare);
        self.point(at, &problem, &hint).caused_by(Mistake { at: steps, problem: bare.to_owned(), hint })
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

    fn point(&self, at: Option<usize>, problem: &str, hint: &str) -> Error {
        let span = at.map(|at| {
            let word = self.text.get(at..).and_then(|rest| rest.split([':', ',', '\n']).next());
            at..at + word.map_or(0, str::len)
        });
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

fn deserialize<T: DeserializeOwned>(text: &str) -> Result<T, serde_yaml::Error> {
    T::deserialize(Lenient(serde_yaml::Deserializer::from_str(text)))
}

/// Whether a value is the one that a file gives by leaving its key out.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Whether two spellings are of one key or id, as `Hit Points` and `hit_points` are.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| !matches!(letter, ' ' | '-' | '_')).flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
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
        if matches!(written.trim(), "1" | "1.0") {
            return Ok(self);
        }
        Err(E::custom(format!("{} `{written}`, and this dicewarden reads version 1", hint::OTHER_VERSION)))
    }
}
