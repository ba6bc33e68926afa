//! What a run could not read or apply, in words.

use super::characters::Untied;
use super::summary::{Summary, Tally, room};
use crate::corrections::Stale;
use crate::limits;
use crate::place::Place;
use crate::plural::counted;
use crate::remedy::{Notice, Remedy};

pub(crate) struct Warning {
    /// The same however many lines come to be counted, so that a live run can give it once.
    pub subject: String,
    pub notice: Notice,
}

impl Warning {
    fn fix(self, remedy: Remedy) -> Self {
        Self { notice: self.notice.fix(remedy), ..self }
    }
}

impl From<Notice> for Warning {
    fn from(notice: Notice) -> Self {
        Self { subject: notice.text.clone(), notice }
    }
}

impl Tally {
    /// The lines after the first, as far as they were kept.
    fn others(&self) -> String {
        let Some(((first, _), others)) = self.first.split_first().filter(|_| self.count > 1) else {
            return String::new();
        };
        let line = |(place, _): &(Place, String)| {
            if place.file == first.file {
                place.line.to_string()
            } else {
                format!("{}:{}", place.file.name, place.line)
            }
        };
        let more = if self.count > self.first.len() as u64 { " and more" } else { "" };
        format!(" Also at line {}{more}.", others.iter().map(line).collect::<Vec<_>>().join(", "))
    }

    fn describe(&self, what: &str) -> Option<Warning> {
        let (place, _) = self.first.first()?;
        let notice = Notice::new(format!(
            "{}, first at {}:{}: {what}{}",
            counted(self.count, "line"),
            place.file.name,
            place.line,
            self.others()
        ));
        Some(Warning { subject: format!("{}:{}: {what}", place.file.name, place.line), notice })
    }
}

impl Summary {
    /// One sentence for each thing that was skipped or is in doubt.
    pub(crate) fn warnings(&self) -> Vec<Notice> {
        self.warnings_by_subject().into_iter().map(|warning| warning.notice).collect()
    }

    pub(crate) fn warnings_by_subject(&self) -> Vec<Warning> {
        let too_long = format!(
            "skipped, past the limit of {} bytes a line or {} a message.",
            limits::LINE_BYTES,
            limits::RECORD_BYTES
        );
        let brackets = format!(
            "no tags read, past the limit of {} open brackets or {} tags a post.",
            limits::BRACKET_DEPTH,
            limits::TAGS_IN_A_POST
        );
        let namesakes = self.namesakes.first.first().and_then(|(_, name)| {
            self.namesakes.describe(&format!("two people from different realms are called {name}. Their speech tells them apart, but their rolls and emotes cannot, and all count as the fighter's."))
        });
        let fixed = |tally: &Tally, what: &str, remedy: Remedy| Some(tally.describe(what)?.fix(remedy));
        let tallies = [
            self.withheld.describe(
                "withheld, since it could be a private message. It is not read, and is shown nowhere.",
            ),
            fixed(
                &self.lost,
                "this holds a tag or looks like a roll, but was not read: it is in another channel, or is no whole line of chat.",
                "If it was a move, enter it as a correction.".into(),
            ),
            namesakes,
            self.too_long.describe(&too_long),
            self.too_many_brackets.describe(&brackets),
            fixed(
                &self.unknown_rolls,
                "this looks like a roll, in a wording that is not known.",
                Remedy::Teach,
            ),
            fixed(
                &self.nameless_tags,
                "an emote holds a tag, but begins with no known name.",
                Remedy::NameFighters,
            ),
            fixed(
                &self.early_emotes,
                "this emote was not read, since its author had not yet spoken or rolled.",
                "If it names an action or a target, enter that as a correction.".into(),
            ),
            fixed(
                &self.ownerless_rolls,
                "a roll by the log's owner, who is not named in it.",
                Remedy::NameOwner,
            ),
            self.hearsay_warning(),
            fixed(
                &self.unplayable_events,
                "this opens an event, but the rules are played in turns. An event needs conquest-d20, d20-phases or a rule file with `play: phases`.",
                Remedy::ChooseRules,
            ),
            self.imitations.first.first().and_then(|(_, name)| {
                let what = format!(
                    "{name} posted a dice bot's words, and is no known dice bot, so that is no roll."
                );
                fixed(&self.imitations, &what, Remedy::TrustObject)
            }),
            fixed(
                &self.unclaimed_rolls,
                "nothing shows whose roll this is, so it does not count.",
                "If it was a fighter's, enter it as a correction.".into(),
            ),
            fixed(
                &self.misencoded,
                "some letters are not UTF-8, as in a file saved as ANSI.",
                Remedy::NameEncoding(Some("windows-1252, or windows-1251 for Russian")),
            ),
            (self.overfull > 0).then(|| {
                let subject = format!("a fight was not opened, joined or finished, past {}.", room());
                Warning {
                    notice: Notice::new(format!("{} {subject}", counted(self.overfull, "time"))),
                    subject,
                }
            }),
            self.day_and_month_unsure.then(|| {
                Notice::new("The dates could be day first or month first. They were read as month first.")
                    .into()
            }),
        ];
        let others = self.untied.iter().map(Untied::notice).chain(self.stale.iter().map(Stale::notice));
        let of_rules = self.rule_warnings.iter().map(|text| Notice::new(text).into());
        of_rules.chain(tallies.into_iter().flatten()).chain(others.map(Warning::from)).collect()
    }

    pub(super) fn hearsay_warning(&self) -> Option<Warning> {
        let (_, speaker) = self.hearsay.first.first()?;
        let what = format!("{speaker} announced a roll for someone else, which does not count.");
        Some(self.hearsay.describe(&what)?.fix(Remedy::TrustObject))
    }
}
