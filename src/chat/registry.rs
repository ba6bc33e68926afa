//! Every grammar at hand, built in or the user's own, and telling which one a log is in.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::discord::opens_export;
use super::file::GrammarFile;
use super::pattern::Patterns;
use super::recognition::{Signs, lines_understood};
use super::{Chat, Grammar, Line, PassedOver};
use crate::input::LogHome;
use crate::yaml::{self, Document, Key, Store};
use crate::{Error, limits};

const BUILT_IN: [(&str, &str); 6] = [
    ("coh", include_str!("../../grammars/coh.yaml")),
    ("second-life", include_str!("../../grammars/second-life.yaml")),
    ("wow", include_str!("../../grammars/wow.yaml")),
    ("ffxiv", include_str!("../../grammars/ffxiv.yaml")),
    ("discord", include_str!("../../grammars/discord.yaml")),
    ("plain", include_str!("../../grammars/plain.yaml")),
];

/// How many lines show a text to be copied from Discord. No game writes such a line, so they need be no majority.
const LEAST_FRAMED: usize = 2;

#[derive(Clone)]
pub(crate) struct Grammars {
    entries: Vec<Arc<Entry>>,
    /// The built-in games' examples of a private message, each with its game's name.
    private_examples: Vec<(&'static str, String)>,
    store: Store,
}

struct Entry {
    file: GrammarFile,
    document: Document,
    /// Both are compiled on first use, since most runs need one grammar.
    signs: OnceLock<Result<Signs, Error>>,
    grammar: OnceLock<Result<Arc<Grammar>, Error>>,
}

impl Entry {
    fn new(file: GrammarFile, document: Document) -> Result<Self, Error> {
        if file.longest_list() > limits::GRAMMAR_ENTRIES {
            let problem = format!("a list is past the limit of {} entries", limits::GRAMMAR_ENTRIES);
            return Err(document.error_at(&Key::default(), problem, "remove those not in use"));
        }
        Ok(Self { file, document, signs: OnceLock::new(), grammar: OnceLock::new() })
    }

    fn signs(&self) -> Result<&Signs, Error> {
        let signs = self.signs.get_or_init(|| Signs::new(&self.file, &mut Patterns::of(&self.document)));
        signs.as_ref().map_err(Error::clone)
    }

    fn grammar(&self) -> Result<Arc<Grammar>, Error> {
        self.signs()?;
        self.grammar.get_or_init(|| Grammar::new(self.file.clone(), &self.document)).clone()
    }
}

impl Grammars {
    /// The built-in grammars, and the files in the user's own folder. One there that extends a grammar under the same name replaces it.
    pub(crate) fn new(store: &Store, config_dir: Option<&Path>) -> Result<Self, Error> {
        // The page sets up a run for each request, and these take longer to compile than most logs to read.
        static BUILT: OnceLock<Result<Grammars, Error>> = OnceLock::new();
        let mut grammars =
            Self { store: store.clone(), ..BUILT.get_or_init(|| Self::built_in(store)).clone()? };
        for path in config_dir.map(|config| store.list(&Self::folder(config))).unwrap_or_default() {
            grammars.add(grammars.resolve(store.in_utf8().read(&path)?, 0)?)?;
        }
        Ok(grammars)
    }

    fn built_in(store: &Store) -> Result<Self, Error> {
        let mut grammars = Self { entries: Vec::new(), private_examples: Vec::new(), store: store.clone() };
        for (name, text) in BUILT_IN {
            let entry = grammars.resolve(Document::built_in(name, text), 0)?;
            let private =
                entry.file.examples.iter().filter(|example| example.reads == PassedOver::Private.name());
            grammars.private_examples.extend(private.map(|example| (name, example.line.clone())));
            grammars.entries.push(entry.into());
        }
        Ok(grammars)
    }

    /// Adds one from a table file. That may be another person's, so it can neither lead to a file nor uncover a private message.
    pub(crate) fn adopt(&mut self, file: &GrammarFile, document: Document) -> Result<(), Error> {
        for (key, name) in [("extends", &file.extends), ("rules", &file.rules)] {
            if name.as_deref().is_some_and(yaml::names_a_file) {
                return Err(document.names_a_file(&Key::top(key)));
            }
        }
        if file.game().is_none() {
            return Err(document.error_at(
                &Key::top("extends"),
                "this does not say which game it is for",
                "",
            ));
        }
        if file.extends.is_none() && file.game().is_some_and(|name| self.named(name).is_ok()) {
            return Err(document.error_at(
                &Key::top("name"),
                "another grammar has this name",
                "Give it its own.",
            ));
        }

        let entry = self.complete(file.clone().for_a_table(), document, 0)?;
        if self.uncovers_private(&entry)? {
            let problem = "this would read a game's private messages as chat";
            return Err(entry.document.error_at(&Key::default(), problem, "Remove it."));
        }
        self.add(entry)
    }

    /// Whether it would take a known game's logs, and read one of that game's examples of a private message.
    fn uncovers_private(&self, entry: &Entry) -> Result<bool, Error> {
        let (grammar, signs) = (entry.grammar()?, entry.signs()?);
        let uncovers = |(game, line): &(&str, String)| {
            let would_take_it = entry.file.name.as_deref() == Some(*game) || signs.count(&[line]) > 0;
            would_take_it && matches!(Chat::new(grammar.clone(), None).read(line), Line::Message(_))
        };
        let loses_folder = |known: &Arc<Entry>| {
            known.file.name == entry.file.name
                && known.file.private_beside.iter().any(|mark| !entry.file.private_beside.contains(mark))
        };
        Ok(self.private_examples.iter().any(uncovers) || self.entries.iter().any(loses_folder))
    }

    fn add(&mut self, entry: Entry) -> Result<(), Error> {
        entry.grammar()?;
        match self.entries.iter().position(|known| known.file.name == entry.file.name) {
            Some(at) => self.entries[at] = entry.into(),
            None => self.entries.insert(0, entry.into()),
        }
        Ok(())
    }

    /// Where a user's own grammars are kept.
    pub(crate) fn folder(config_dir: &Path) -> PathBuf {
        config_dir.join("grammars")
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.entries.iter().filter_map(|entry| entry.file.name.as_deref()).collect()
    }

    /// Each game's name and title.
    pub(crate) fn titles(&self) -> Vec<(String, String)> {
        let titled = |Entry { file, .. }: &Entry| {
            Some((file.name.clone()?, file.title.clone().or(file.name.clone())?))
        };
        self.entries.iter().filter_map(|entry| titled(entry)).collect()
    }

    pub(crate) fn all(&self) -> Result<Vec<Arc<Grammar>>, Error> {
        self.entries.iter().map(|entry| entry.grammar()).collect()
    }

    pub(crate) fn homes(&self) -> Vec<LogHome> {
        self.entries.iter().map(|entry| entry.file.home()).collect()
    }

    /// A grammar by its name, or from a file.
    pub(crate) fn choose(&self, name_or_file: &str) -> Result<Arc<Grammar>, Error> {
        if yaml::names_a_file(name_or_file) {
            self.load(Path::new(name_or_file), 0)?.grammar()
        } else {
            self.named(name_or_file)?.grammar()
        }
    }

    /// Reads the examples of one grammar or of all, and says how many there were.
    pub(crate) fn check_examples(&self, name_or_file: Option<&str>) -> Result<usize, Error> {
        let check = |entry: &Entry| entry.grammar()?.check_examples(&entry.document);
        match name_or_file {
            Some(file) if yaml::names_a_file(file) => check(&self.load(Path::new(file), 0)?),
            Some(name) => check(self.named(name)?),
            None => self.entries.iter().map(|entry| check(entry)).sum(),
        }
    }

    /// The grammar that these additions to a known one would give.
    pub(crate) fn try_out(&self, additions: &GrammarFile) -> Result<Arc<Grammar>, Error> {
        self.named(additions.extends.as_deref().unwrap_or_default())?;
        let document = Document::new("the new wording", &yaml::to_text(additions)?)?;
        self.complete(additions.clone(), document, 0)?.grammar()
    }

    /// The grammar whose signs most of these lines show. One that fits almost anything must be shown by `least` of them.
    pub(crate) fn recognise(&self, lines: &[&str], least: usize) -> Result<Option<Arc<Grammar>>, Error> {
        let lines: Vec<&str> =
            lines.iter().copied().filter(|line| !super::plain(line).trim().is_empty()).collect();
        let (framed, others): (Vec<_>, Vec<_>) =
            self.entries.iter().partition(|entry| entry.file.framing.is_some());
        for entry in framed {
            if opens_export(&lines) || entry.signs()?.count(&lines) >= LEAST_FRAMED {
                return entry.grammar().map(Some);
            }
        }
        let (transcripts, games) = others.into_iter().partition(|entry| entry.file.catch_all == Some(true));
        let game = most_shown(games, &lines)?.filter(|(signs, _)| *signs > 0);
        if let Some((_, game)) = game.filter(|(signs, _)| *signs == lines.len()) {
            return game.grammar().map(Some);
        }
        let transcript =
            most_shown(transcripts, &lines)?.filter(|(signs, _)| signs * 3 >= lines.len() && *signs >= least);
        match (game, transcript) {
            // A stray `/me` is a sign of a game too, so where signs are missing, the better reading decides.
            (Some((signs, game)), Some((plain_signs, transcript))) if signs < plain_signs => {
                let (game, transcript) = (game.grammar()?, transcript.grammar()?);
                let understood = |grammar| lines_understood(grammar, &lines, signs * 2 > lines.len());
                Ok(Some(if understood(&transcript) > understood(&game) { transcript } else { game }))
            }
            (game, transcript) => game.or(transcript).map(|(_, entry)| entry.grammar()).transpose(),
        }
    }

    fn named(&self, name: &str) -> Result<&Entry, Error> {
        self.entries
            .iter()
            .find(|entry| entry.file.name.as_ref().is_some_and(|known| yaml::is_same_name(known, name)))
            .map(Arc::as_ref)
            .ok_or_else(|| {
                Error::new(format!("There is no grammar called {name:?}.")).fix(format!(
                    "Use {}, or the path of a grammar file that ends in .yaml.",
                    self.names().join(", ")
                ))
            })
    }

    fn load(&self, path: &Path, depth: usize) -> Result<Entry, Error> {
        self.resolve(self.store.read(path)?, depth)
    }

    fn resolve(&self, document: Document, depth: usize) -> Result<Entry, Error> {
        let file: GrammarFile = document.parse()?;
        if file.version.is_none() {
            return Err(document.lacks_version());
        }
        self.complete(file, document, depth)
    }

    /// Lays a file over whatever it extends.
    fn complete(&self, mut file: GrammarFile, document: Document, depth: usize) -> Result<Entry, Error> {
        for (index, line) in file.lines.iter_mut().enumerate() {
            line.index = index;
        }
        let named_at = |name: &str, key: Key| {
            self.named(name).map_err(|_| {
                document.error_at(
                    &key,
                    format!("there is no grammar called {name:?}"),
                    format!("use {}", self.names().join(", ")),
                )
            })
        };
        for (index, name) in std::mem::take(&mut file.dice_of).iter().enumerate() {
            file.borrow_dice(&named_at(name, Key::top("dice_of").item(index))?.file);
        }
        let base = match file.extends.as_deref() {
            None => {
                let stem =
                    document.path().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into_owned());
                file.name = file.name.or(stem);
                return Entry::new(file, document);
            }
            Some(_) if depth >= limits::EXTENDS_CHAIN => {
                return Err(document.chain_too_long(&Key::top("extends")));
            }
            Some(other) if yaml::names_a_file(other) => {
                let folder = document.path().and_then(Path::parent).unwrap_or(Path::new(""));
                let base = self.load(&folder.join(other), depth + 1)?;
                // Compiled alone, its mistakes are shown in its own file.
                base.signs()?;
                if !base.file.lines.is_empty() {
                    base.grammar()?;
                }
                base.file
            }
            Some(name) => named_at(name, Key::top("extends"))?.file.clone(),
        };
        Entry::new(file.over(base), document)
    }
}

/// The first of those whose signs most of the lines show, and how many lines do.
fn most_shown<'a>(entries: Vec<&'a Arc<Entry>>, lines: &[&str]) -> Result<Option<(usize, &'a Entry)>, Error> {
    let mut best = None;
    for entry in entries {
        let signs = entry.signs()?.count(lines);
        if best.is_none_or(|(most, _)| signs > most) {
            best = Some((signs, entry.as_ref()));
        }
        if signs == lines.len() {
            break;
        }
    }
    Ok(best)
}
