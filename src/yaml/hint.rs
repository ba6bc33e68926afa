//! The parser's complaints in a moderator's words, each with what to do about it.

pub(super) const EXPANDS: &str = "its aliases (`*name`) expand past the limit";
pub(super) const MANGLED_PATH: &str = "a backslash inside double quotes changes the letter after it";
pub(super) const OTHER_VERSION: &str = "the file is of version";
pub(super) const REPEATED: &str = "is given twice";

const SINGLE_QUOTES: &str = r"Put a Windows path or a pattern in single quotes, as in 'C:\Games\rules.yaml'.";

/// Names the choice that a misspelt word is nearest to, or lists them all.
pub(crate) fn choose_from<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().collect();
    let word: String = word.to_lowercase().chars().take(100).collect();
    let nearest = choices
        .iter()
        .map(|choice| (strsim::normalized_damerau_levenshtein(&word, &choice.to_lowercase()), choice))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((likeness, choice)) if likeness >= 0.6 => format!("Did you mean `{choice}`?"),
        Some(_) => format!("The choices are: {}.", choices.join(", ")),
        None => "Remove it.".to_owned(),
    }
}

/// The problem and a hint, given the parser's message and the line that it points at.
pub(super) fn reword(message: &str, line: &str) -> (String, String) {
    let problem = message.split(" at line ").next().unwrap_or(message);
    let says = |words: &str| message.contains(words);
    let mut quoted = problem.split('`').skip(1).step_by(2);
    let word = quoted.next().unwrap_or("");

    if says("unknown field `") {
        return (format!("`{word}` is not a key that belongs here"), choose_from(word, quoted));
    }
    if says("unknown variant `") {
        return (format!("`{word}` is not one of the choices"), choose_from(word, quoted));
    }
    if says("missing field `version`") {
        return ("the file does not state its version".into(), "Add `version: 1` as its first line.".into());
    }
    if says("missing field `") {
        return (format!("`{word}` is missing"), format!("Add `{word}:` and its value here."));
    }
    let (problem, hint) = if says(OTHER_VERSION) {
        (problem, "Upgrade dicewarden or, if the file was written for this one, put `version: 1`.")
    } else if says(REPEATED) {
        (problem, "Keep one of the two, or merge them.")
    } else if says(EXPANDS) || says("repetition limit") {
        (EXPANDS, "Write the values out instead.")
    } else if says("recursion limit") {
        ("the values are nested too deeply", "Look for an unclosed bracket, or an alias inside itself.")
    } else if says(MANGLED_PATH) || (says("quoted scalar") && line.contains('\\')) {
        (MANGLED_PATH, SINGLE_QUOTES)
    } else if says("control characters") {
        ("the file is not plain text", "Save it as plain text, in UTF-8.")
    } else if says("more than one document") {
        ("the file holds more than one document", "Remove the `---` line between them.")
    } else if says("invalid type") || says("invalid value") || says("invalid length") {
        return (plain_kinds(problem), kind_hint(problem, line).to_owned());
    } else if line.trim_start_matches([' ', '-']).starts_with('\t') || says("tab character") {
        ("this line is indented with a tab", "Indent with spaces, two for each level.")
    } else if !says("while ") && !says("not allowed") && !says("anchor") {
        (problem, "")
    } else if line.contains(['“', '”', '‘', '’']) {
        (problem, "Retype the curly quotes as straight ones, in a plain text editor such as Notepad.")
    } else {
        (
            problem,
            "Check the indentation, quotes and brackets here and just above. Put text in single quotes if it \
             holds `: ` or starts with a sign such as { [ * or @.",
        )
    };
    (problem.to_owned(), hint.to_owned())
}

fn kind_hint(problem: &str, line: &str) -> &'static str {
    if problem.contains("expected a sequence") {
        "Write a list as [one, two], or with one `- item` on each line."
    } else if problem.contains("expected a string") && line.contains(['{', '[', ':']) {
        "Put the text in single quotes."
    } else if problem.contains("expected struct") || problem.contains("expected a map") {
        "Write `key: value`, with a space after the colon."
    } else {
        "Change the value to the kind that is expected."
    }
}

/// Replaces the names of Rust's types.
fn plain_kinds(problem: &str) -> String {
    let Some((found, expected)) = problem.rsplit_once(", expected ") else { return problem.to_owned() };
    let expected = match expected {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, not negative and not huge",
        "i8" | "i16" | "i32" | "i64" => "a whole number, not huge",
        other if other.starts_with("a nonzero") => "a whole number, 1 or more and not huge",
        "a boolean" => "true or false",
        "a sequence" => "a list",
        "a string" => "text",
        other if other == "a map" || other.starts_with("struct ") => "keys with values",
        other => other,
    };
    let found = found.replace("invalid type:", "found").replace("invalid value:", "found");
    let found =
        found.replace("found sequence", "found a list").replace("found map", "found keys with values");
    format!("{}, but expected {expected}", found.replace("found unit value", "found nothing"))
}
