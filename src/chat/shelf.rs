//! Every grammar at hand, built in or the user's own, and telling which one a log is in.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use encoding_rs::Encoding;
use regex::Regex;

use super::file::GrammarFile;
use super::grammar::{AT_START, compile};
use super::tidy::indent;
use super::{Grammar, plain};
use crate::source::LogHome;
use crate::yaml::{self, Document};
use crate::{Error, limits};

const BUILT_IN: [(&str, &str); 5] = [
    ("coh", include_str!("../../grammars/coh.yaml")),
    ("second-life", include_str!("../../grammars/second-life.yaml")),
    ("wow", include_str!("../../grammars/wow.yaml")),
    ("ffxiv", include_str!("../../grammars/ffxiv.yaml")),
    ("plain", include_str!("../../grammars/plain.yaml")),
];

/// How long a chain of files that extend one another may be.
const LONGEST_CHAIN: usize = 8;
/// A format that fits almost anything must fit this many times the lines that another does, to be chosen over it.
const CATCH_ALL_ODDS: usize = 12;

pub(crate) struct Grammars {
    entries: Vec<Entry>,
}

struct Entry {
    file: GrammarFile,
    document: Document,
    signs: Vec<Regex>,
    /// Compiled on first use, since most runs need one grammar.
    grammar: OnceLock<Result<Arc<Grammar>, Error>>,
}

impl Entry {
    fn new(file: GrammarFile, document: Document) -> Result<Self, Error> {
        let signs =
            file.signs.iter().take(limits::GRAMMAR_ENTRIES).map(|sign| compile(sign, AT_START, &document));
        Ok(Self { signs: signs.collect::<Result<_, _>>()?, file, document, grammar: OnceLock::new() })
    }

    fn grammar(&self) -> Result<Arc<Grammar>, Error> {
        self.grammar.get_or_init(|| Grammar::new(self.file.clone(), &self.document)).clone()
    }
}

impl Grammars {
    /// The built-in grammars, and the files in the user's own folder. One there that extends a grammar under the same name replaces it.
    pub(crate) fn new(config_dir: Option<&Path>) -> Result<Self, Error> {
        let mut shelf = Self { entries: Vec::new() };
        for (name, text) in BUILT_IN {
            let document = Document::new(name, text)?;
            shelf.entries.push(Entry::new(document.parse()?, document)?);
        }
        let listed = config_dir.and_then(|config| std::fs::read_dir(Self::folder(config)).ok());
        let mut paths: Vec<PathBuf> =
            listed.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| {
            path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
        });
        paths.sort();
        for path in paths {
            let entry = shelf.load(&path, None, 0)?;
            entry.grammar()?;
            match shelf.entries.iter().position(|known| known.file.name == entry.file.name) {
                Some(at) => shelf.entries[at] = entry,
                None => shelf.entries.insert(0, entry),
            }
        }
        Ok(shelf)
    }

    /// Where a user's own grammars are kept.
    pub(crate) fn folder(config_dir: &Path) -> PathBuf {
        config_dir.join("grammars")
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.entries.iter().filter_map(|entry| entry.file.name.as_deref()).collect()
    }

    pub(crate) fn all(&self) -> Result<Vec<Arc<Grammar>>, Error> {
        self.entries.iter().map(Entry::grammar).collect()
    }

    pub(crate) fn homes(&self) -> Vec<LogHome> {
        self.entries.iter().map(|entry| entry.file.home()).collect()
    }

    /// A grammar by its name, or from a file.
    pub(crate) fn choose(
        &self,
        name_or_file: &str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Arc<Grammar>, Error> {
        if yaml::names_a_file(name_or_file) {
            self.load(Path::new(name_or_file), encoding, 0)?.grammar()
        } else {
            self.named(name_or_file)?.grammar()
        }
    }

    /// Reads the examples of one grammar or of all, and says how many there were.
    pub(crate) fn check_examples(
        &self,
        name_or_file: Option<&str>,
        encoding: Option<&'static Encoding>,
    ) -> Result<usize, Error> {
        let check = |entry: &Entry| entry.grammar()?.check_examples(&entry.document);
        match name_or_file {
            Some(file) if yaml::names_a_file(file) => check(&self.load(Path::new(file), encoding, 0)?),
            Some(name) => check(self.named(name)?),
            None => self.entries.iter().map(check).sum(),
        }
    }

    /// The grammar that a file with this text would give.
    pub(crate) fn try_out(&self, text: &str) -> Result<Arc<Grammar>, Error> {
        self.resolve(Document::new("the new wording", text)?, None, 0)?.grammar()
    }

    /// The grammar whose signs most of these lines show, if it is shown by at least `least` of them.
    pub(crate) fn recognise(&self, lines: &[&str], least: usize) -> Result<Option<Arc<Grammar>>, Error> {
        let lines: Vec<_> =
            lines.iter().map(|line| plain(line)).filter(|line| !line.trim().is_empty()).collect();
        let margin = lines.iter().map(|line| indent(line)).min().unwrap_or(0);
        let score = |entry: &Entry| {
            let indented = |line: &str| {
                entry.file.continuation.as_ref().is_some_and(|mark| line[margin..].starts_with(mark.as_str()))
            };
            let fits = lines
                .iter()
                .filter(|line| !indented(line) && entry.signs.iter().any(|sign| sign.is_match(line.trim())))
                .count();
            match entry.file.catch_all {
                Some(true) if fits * 3 < lines.len() || fits < least => 0,
                Some(true) => fits,
                _ => fits * CATCH_ALL_ODDS,
            }
        };
        let best =
            self.entries.iter().rev().map(|entry| (score(entry), entry)).max_by_key(|(score, _)| *score);
        best.filter(|(score, _)| *score > 0).map(|(_, entry)| entry.grammar()).transpose()
    }

    fn named(&self, name: &str) -> Result<&Entry, Error> {
        self.entries
            .iter()
            .find(|entry| {
                entry.file.name.as_ref().is_some_and(|known| known.eq_ignore_ascii_case(name.trim()))
            })
            .ok_or_else(|| {
                Error::new(format!("There is no grammar called {name:?}.")).fix(format!(
                    "Use {}, or the path of a grammar file that ends in .yaml.",
                    self.names().join(", ")
                ))
            })
    }

    fn load(&self, path: &Path, encoding: Option<&'static Encoding>, depth: usize) -> Result<Entry, Error> {
        self.resolve(Document::read(path, encoding)?, encoding, depth)
    }

    fn resolve(
        &self,
        document: Document,
        encoding: Option<&'static Encoding>,
        depth: usize,
    ) -> Result<Entry, Error> {
        let mut file: GrammarFile = document.parse()?;
        if file.version.is_none() {
            return Err(document.error_at(
                "",
                "the version is missing",
                "begin the file with the line `version: 1`",
            ));
        }
        let base = match file.extends.as_deref() {
            None => {
                let stem =
                    document.path().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into_owned());
                file.name = file.name.or(stem);
                return Entry::new(file, document);
            }
            Some(_) if depth >= LONGEST_CHAIN => {
                return Err(document.error_at(
                    "extends",
                    "this grammar extends itself",
                    "extend a built-in grammar",
                ));
            }
            Some(other) if yaml::names_a_file(other) => {
                let folder = document.path().and_then(Path::parent).unwrap_or(Path::new(""));
                self.load(&folder.join(other), encoding, depth + 1)?.file
            }
            Some(name) => match self.named(name) {
                Ok(entry) => entry.file.clone(),
                Err(_) => {
                    return Err(document.error_at(
                        "extends",
                        format!("there is no grammar called {name:?}"),
                        format!("use {}", self.names().join(", ")),
                    ));
                }
            },
        };
        Entry::new(file.over(base), document)
    }
}
