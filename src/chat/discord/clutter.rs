//! What the app shows around messages, which a copy takes along.

use std::sync::LazyLock;

use regex::Regex;

pub(super) const EDITED: &str = "(edited)";

const BUTTONS: [&str; 12] = [
    "Reply",
    "Forward",
    "Add Reaction",
    "Click to react",
    "Edit",
    "More",
    "NEW",
    "Image",
    "APP",
    "BOT",
    "[",
    "]",
];

/// `March 14, 2026` or `Saturday, 14 March 2026 at 20:51`.
static LONG_DATE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let month = "(?:January|February|March|April|May|June|July|August|September|October|November|December)";
    let (day, time) = ("[0-9][0-9]?", "(?:,? (?:at )?[0-9][0-9]?:[0-9][0-9](?: ?[AP]M)?)?");
    Regex::new(&format!("^(?:[A-Z][a-z]+day,? )?(?:{month} {day},|{day} {month}) [0-9]{{4}}{time}")).ok()
});

/// The text without any long date that begins it, as one is glued to a stamp.
pub(super) fn after_long_date(text: &str) -> &str {
    LONG_DATE.as_ref().and_then(|date| date.find(text)).map_or(text, |date| text[date.end()..].trim_start())
}

/// The words before a closing `(edited)`, if the line has one.
pub(super) fn before_edited(line: &str) -> Option<&str> {
    let (words, after) = line.rsplit_once(EDITED)?;
    after_long_date(after.trim_start()).is_empty().then(|| words.trim_end())
}

/// Whether it is the line below a bot's message that only one person is shown.
pub(super) fn marks_private(line: &str) -> bool {
    line.starts_with("Only you can see this")
}

/// Whether a whole line is a button, a day's divider or an emoji's name.
pub(super) fn is_clutter(line: &str) -> bool {
    let name = line.strip_prefix(':').and_then(|rest| rest.strip_suffix(':'));
    BUTTONS.contains(&line)
        || marks_private(line)
        || after_long_date(line).is_empty()
        || before_edited(line) == Some("")
        || name.is_some_and(|name| !name.contains(' '))
}

/// Whether a line that follows a message is a reaction, or the count of one.
pub(super) fn is_reaction(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_digit())
        || !line.contains(|letter: char| letter.is_ascii() || letter.is_alphanumeric())
}
