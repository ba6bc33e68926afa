//! `correct`: keeping a correction for good.

use std::path::PathBuf;

use super::Status;
use super::flags::{LineRef, Rewording, Shared};
use super::output::Output;
use crate::Error;
use crate::chat::plain;
use crate::corrections::{Change, Correction, pin};
use crate::pipeline::counted;
use crate::source::Input;

/// Save corrections to a log, which is itself never changed
///
/// --void and --amend are saved, where other commands use them for one run only. With no change given, it lists those kept.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dicewarden correct chat.txt --void 42 --by Mira --why \"double click\"
  dicewarden correct chat.txt --insert \"57=(as Bob) (rolled 4)\" --corrections league.yaml
  dicewarden correct chat.txt --withdraw 42")]
pub(super) struct Correct {
    /// The log
    #[arg(value_name = "LOG")]
    log: PathBuf,
    /// Enter a move as the moderator, after that line; may be repeated
    #[arg(long, value_name = "LINE=TEXT")]
    insert: Vec<Rewording>,
    /// Take back the latest correction to that line; may be repeated
    #[arg(long, value_name = "LINE")]
    withdraw: Vec<LineRef>,
    /// Who is making the correction
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// The reason for it
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
    #[command(flatten)]
    shared: Shared,
}

impl Correct {
    pub fn run(self) -> Result<Status, Error> {
        let nowhere =
            || Error::new("There is no configuration folder.").fix("Name a file with --corrections.");
        let file = self.shared.corrections_file().ok_or_else(nowhere)?;
        let inserts = self.insert.iter().map(|insert| insert.at.correction(Change::Insert, &insert.text));
        let added: Vec<Correction> = self
            .shared
            .flagged()
            .chain(inserts)
            .map(|correction| self.pinned(correction))
            .collect::<Result<_, _>>()?;
        for at in &self.withdraw {
            if !file.withdraw(|correction| correction.line == at.line && correction.is_for(&self.log))? {
                return Err(Error::new(format!("No correction to line {} is in force.", at.line))
                    .fix("Run `dicewarden correct LOG` to list them."));
            }
        }
        if !added.is_empty() {
            file.add(added)?;
        }
        let kept: Vec<_> =
            file.in_force()?.into_iter().filter(|correction| correction.is_for(&self.log)).collect();
        let mut shown = format!(
            "{} holds {} in force for this log.\n",
            file.path.display(),
            counted(kept.len(), "correction")
        );
        shown.extend(kept.iter().map(|kept| {
            format!("  L{:<5} {} {}", kept.line, kept.action.id(), plain(&kept.text)).trim_end().to_owned()
                + "\n"
        }));
        Output::print(&shown)
    }

    /// A file that was named may travel with the log, so it holds only the log's name.
    fn pinned(&self, correction: Correction) -> Result<Correction, Error> {
        if correction.action != Change::Void && correction.text.trim().is_empty() {
            return Err(Error::new(format!("The correction to line {} has no text.", correction.line))
                .fix("To strike a line, use --void."));
        }
        let line = Input::Named(self.log.clone()).line(correction.line, self.shared.encoding)?;
        let path = match self.shared.corrections {
            Some(_) => self.log.file_name().map(PathBuf::from),
            None => std::path::absolute(&self.log).ok(),
        };
        let file = path.map(|path| path.to_string_lossy().into_owned());
        Ok(Correction {
            file,
            pin: Some(pin(&line)),
            by: self.by.clone(),
            why: self.why.clone(),
            ..correction
        })
    }
}
