//! One game's log format, compiled and checked.

use std::sync::Arc;

use regex::{Regex, RegexBuilder};

use super::Chat;
use super::dice::Wordings;
use super::file::{GrammarFile, Kind};
use super::shortcut::Shortcut;
use super::stamp::StampShape;
use crate::source::LogHome;
use crate::yaml::Document;
use crate::{Error, limits};

#[derive(Debug, Clone)]
pub(crate) struct Grammar {
    pub(super) file: GrammarFile,
    pub(super) stamps: Vec<StampShape>,
    pub(super) shapes: Vec<Shape>,
    pub(super) markup: Option<Regex>,
    pub(super) wordings: Wordings,
    pub(super) shortcut: Option<Shortcut>,
    pub(super) names: Vec<Regex>,
}

/// A line shape, with the numbers of its groups.
#[derive(Debug, Clone)]
pub(super) struct Shape {
    pub kind: Kind,
    pub regex: Regex,
    pub name: Option<usize>,
    pub channel: Option<usize>,
    pub text: Option<usize>,
}

/// A pattern from a grammar, tied to the start of the text and with `after` added.
pub(super) fn compile(
    pattern: &str,
    [before, after]: [&str; 2],
    document: &Document,
) -> Result<Regex, Error> {
    // No game writes its times in other digits, and Unicode's are slow to compile.
    let ascii_digits = pattern.replace(r"\\", "\0").replace(r"\d", "[0-9]").replace('\0', r"\\");
    let built = RegexBuilder::new(&format!("{before}(?:{ascii_digits}){after}"))
        .size_limit(limits::REGEX_BYTES)
        .build();
    built.map_err(|error| match error {
        regex::Error::CompiledTooBig(limit) => document.error_at(
            pattern,
            format!("this pattern is past the limit of {} KB once compiled", limit / 1024),
            "use + or * in place of a large count",
        ),
        other => {
            let cause = other.to_string();
            let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
            document.error_at(
                pattern,
                format!("this is not a regular expression: {cause}"),
                "put \\ before a bracket that is meant as itself",
            )
        }
    })
}

pub(super) const AT_START: [&str; 2] = ["^", ""];

pub(super) fn group(regex: &Regex, name: &str) -> Option<usize> {
    regex.capture_names().position(|known| known == Some(name))
}

impl Grammar {
    /// Compiles a file that has been laid over whatever it extends. Errors point into `document`.
    pub(super) fn new(file: GrammarFile, document: &Document) -> Result<Arc<Self>, Error> {
        let lists = [
            file.signs.len(),
            file.stamps.len(),
            file.lines.len(),
            file.names.len(),
            file.dice.len() + file.typed_dice.len(),
        ];
        if lists.into_iter().any(|entries| entries > limits::GRAMMAR_ENTRIES) {
            return Err(document.error_at(
                "",
                format!("a list is past the limit of {} entries", limits::GRAMMAR_ENTRIES),
                "remove those not in use",
            ));
        }
        if file.lines.is_empty() {
            return Err(document.error_at(
                "",
                "the grammar has no line shapes",
                "add `lines:`, or a line such as `extends: second-life`",
            ));
        }
        let shapes = file.lines.iter().map(|line| {
            let regex = compile(&line.shape, AT_START, document)?;
            let [name, channel, text] = ["name", "channel", "text"].map(|name| group(&regex, name));
            if name.is_none() && matches!(line.kind, Kind::Speech | Kind::Aside | Kind::Owner) {
                return Err(document.error_at(
                    &line.shape,
                    "this shape does not say who speaks",
                    "mark the name as (?<name>...)",
                ));
            }
            Ok(Shape { kind: line.kind, regex, name, channel, text })
        });
        let shapes: Vec<Shape> = shapes.collect::<Result<_, _>>()?;
        let wordings = Wordings::new(&file, document)?;
        let bare_emotes = shapes.iter().any(|shape| shape.kind == Kind::Emote && shape.name.is_none());
        Ok(Arc::new(Self {
            stamps: file
                .stamps
                .iter()
                .map(|pattern| StampShape::new(pattern, document))
                .collect::<Result<_, _>>()?,
            names: file
                .names
                .iter()
                .map(|pattern| compile(pattern, ["^", "$"], document))
                .collect::<Result<_, _>>()?,
            markup: file.markup.as_ref().map(|pattern| compile(pattern, ["", ""], document)).transpose()?,
            shortcut: file.shortcut.as_ref().map(|shortcut| Shortcut::new(shortcut, bare_emotes)),
            shapes,
            wordings,
            file,
        }))
    }

    /// Reads each of the grammar's own examples, and says how many there are.
    pub(super) fn check_examples(self: &Arc<Self>, document: &Document) -> Result<usize, Error> {
        for example in &self.file.examples {
            let read = Chat::new(self.clone(), None).read(&example.line).to_string();
            if read != example.reads {
                return Err(document.error_at(
                    &example.reads,
                    format!("this example is read as `{read}`"),
                    "correct the grammar, or the example",
                ));
            }
        }
        Ok(self.file.examples.len())
    }

    pub(crate) fn name(&self) -> &str {
        self.file.name.as_deref().unwrap_or("custom")
    }

    /// The game's name, for people.
    pub(crate) fn title(&self) -> &str {
        self.file.title.as_deref().unwrap_or(self.name())
    }

    pub(crate) fn default_rules(&self) -> &str {
        self.file.rules.as_deref().unwrap_or("dice-102")
    }

    /// How many bytes fit in one of the game's chat messages.
    pub(crate) fn chat_box(&self) -> usize {
        self.file.chat_box.unwrap_or(255)
    }

    /// How to switch logging on.
    pub(crate) fn logging_help(&self) -> &str {
        self.file.logging_help.as_deref().unwrap_or("Switch chat logging on in the game.")
    }

    /// What someone who follows this game's log live should know.
    pub(crate) fn live_note(&self) -> Option<&str> {
        self.file.live_note.as_deref()
    }

    pub(crate) fn home(&self) -> LogHome {
        self.file.home()
    }

    pub(crate) fn is_dice_object(&self, name: &str) -> bool {
        self.file.dice_objects.iter().any(|object| object.eq_ignore_ascii_case(name))
    }
}

impl GrammarFile {
    pub fn home(&self) -> LogHome {
        LogHome {
            files: self.files.clone(),
            private: self.private_beside.clone(),
            folders: self.folders.clone(),
        }
    }
}
