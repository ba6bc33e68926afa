//! Undoes what editors and word processors do to a YAML file. Line numbers stay as they were.

use unicode_normalization::UnicodeNormalization;

pub(super) fn plainly(text: &str) -> String {
    let text: String = text
        .replace("\r\n", "\n")
        .chars()
        .filter_map(|c| match c {
            '\r' => Some('\n'),
            '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(' '),
            '\u{1a}' | '\u{feff}' | '\u{200b}' => None,
            _ => Some(c),
        })
        .collect();
    let text = if text.is_ascii() { text } else { text.nfc().collect() };
    // A file copied from a forum or Discord may still be in its code fence.
    let unfenced = text.lines().map(|line| if line.starts_with("```") { "" } else { line.trim_end() });
    unfenced.map(|line| straighten(line) + "\n").collect()
}

/// Curly quotes around a whole value become quotes, and curly apostrophes straight ones. A line that has
/// straight quotes is left alone where a change could end its string early.
fn straighten(line: &str) -> String {
    if line.is_ascii() {
        return line.to_owned();
    }
    let mut line = line.to_owned();
    let single_quoted = line.match_indices('\'').any(|(at, _)| opens_value(&line, at));
    if !single_quoted && !line.contains('"') {
        line = requote(&line, &['“', '„'], &['”', '“']);
        line = requote(&line, &['‘'], &['’']);
    }
    if single_quoted {
        return line;
    }
    line.char_indices().map(|(at, c)| if c == '’' && !opens_value(&line, at) { '\'' } else { c }).collect()
}

fn opens_value(line: &str, at: usize) -> bool {
    let before = line.get(..at).unwrap_or("").trim_end();
    before.is_empty() || before.ends_with([':', '-', '[', '{', ','])
}

fn requote(line: &str, opening: &[char], closing: &[char]) -> String {
    let mut chars: Vec<(usize, char)> = line.char_indices().collect();
    let mut open: Option<&mut char> = None;
    for (at, c) in &mut chars {
        let ends_value = |after: &str| after.is_empty() || after.starts_with([',', ']', '}', ':', '#']);
        if open.is_some()
            && closing.contains(c)
            && line.get(*at + c.len_utf8()..).map(str::trim_start).is_some_and(ends_value)
        {
            open.take().into_iter().chain([c]).for_each(|quote| *quote = '"');
        } else if open.is_none() && opening.contains(c) && opens_value(line, *at) {
            open = Some(c);
        }
    }
    chars.into_iter().map(|(_, c)| c).collect()
}
