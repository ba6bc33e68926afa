use std::collections::BTreeMap;

use super::*;

#[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Table {
    version: Version,
    #[serde(default)]
    moderators: Vec<String>,
    #[serde(default)]
    levels: BTreeMap<String, u8>,
}

const CLEAN: &str = "version: 1\nmoderators: [\"Zoé, Queen\", O'Hara]\nlevels:\n  Ann Lee: 3\n";

fn load(bytes: &[u8]) -> Result<Table, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table é.yaml");
    std::fs::write(&path, bytes).unwrap();
    Document::read(&path, None)?.parse()
}

#[track_caller]
fn refused(text: &str, words: &[&str]) {
    let error = load(text.as_bytes()).unwrap_err().to_string();
    assert!(words.iter().all(|word| error.contains(word)), "{error}");
    assert!(!error.contains(|c: char| c.is_control() && c != '\n'), "{error:?}");
}

#[test]
fn files_as_people_save_them_load_like_the_clean_one() {
    let clean = load(CLEAN.as_bytes()).unwrap();
    assert_eq!(clean.moderators, ["Zoé, Queen", "O'Hara"]);
    for text in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \t\n\n"),
        format!("\u{feff}# A title\n{CLEAN}\u{1a}"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace('é', "e\u{301}"),
        CLEAN.replace('\'', "’"),
        CLEAN.replace('\'', "’").replacen('"', "“", 1).replace('"', "”"),
        CLEAN.replace('\'', "’").replacen('"', "‘", 1).replace('"', "’"),
    ] {
        assert_eq!(load(text.as_bytes()).unwrap(), clean, "{text:?}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load(&utf16).unwrap(), clean);
    assert_eq!(load(&[b"# caf\xe9\n", CLEAN.as_bytes()].concat()).unwrap(), clean);
}

#[test]
fn a_name_in_another_encoding_is_refused_and_not_garbled() {
    let error = load(b"version: 1\nmoderators: [Zo\xe9]\n").unwrap_err().to_string();
    assert!(error.contains("line 2") && error.contains("--encoding"), "{error}");
}

#[test]
fn each_slip_gets_its_line_and_a_hint() {
    refused("version: 1\nmoderaters: []\n", &["line 2", "Did you mean `moderators`?"]);
    refused("version: 1\nlevels:\n  Ann: 1\n  Ann: 2\n", &["line 4", "`Ann` is given twice"]);
    refused("version: 1\nmoderators: [\"C:\\Users\\Ann\"]\n", &["line 2", "single quotes"]);
    refused("version: 1\nmoderators: [\"C:\\temp\\new\"]\n", &["line 2", "single quotes"]);
    refused("version: 1\nlevels:\n\tAnn: 1\n", &["line 3", "with a tab"]);
    refused("version: 1\nlevels:\n  Ann: high\n", &["line 3", "a whole number"]);
    refused("version: 1\nlevels:\n  Ann: \"3\"\n", &["line 3", "without the quotes"]);
    refused("version: 1\nmoderators: Ann\n", &["line 2", "[one, two]"]);
    refused("version: 1\nmoderators: [Ann\n", &["line 2", "brackets"]);
    refused("moderators: []\n", &["Add `version: 1`"]);
    refused("", &["Add `version: 1`"]);
    refused("referees: []\nversion: 2\n", &["line 2", "Upgrade"]);
}

#[test]
fn a_file_cannot_steer_the_terminal() {
    refused("version: 1\n\"\\e[2J\": 1\n", &["line 2"]);
    refused("version: 1\n\u{1b}[2J\u{9b}: 1\n", &["not plain text"]);
}

#[test]
fn files_past_a_limit_are_refused() {
    refused(&"# padding\n".repeat(YAML_BYTES), &["over the limit"]);
    refused(&"[\"]\",".repeat(50_000), &["nested brackets"]);
    let laughs: String =
        (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))).collect();
    refused(&format!("a0: &a0 [ha]\n{laughs}"), &["aliases"]);
    refused(&format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(10_000)), &["aliases"]);
}

#[test]
fn an_error_points_at_the_whole_word_outside_comments() {
    let document = Document::new("t.yaml", "# Ann\nlevels:\n  Anne: 1\n  Ann: 2\n").unwrap();
    assert!(document.error_at("Ann", "no", "Fix it.").to_string().starts_with("t.yaml, line 4: no"));
    assert_eq!(document.error_at("Bob", "no", "Fix it.").to_string(), "t.yaml: no\nFix it.");
}

#[test]
fn what_is_written_reads_back() {
    let moderators = ["a: b", "“Hi,” she said", "{who} it's", r"C:\temp"].map(String::from).to_vec();
    let table = Table { moderators, ..Table::default() };
    assert_eq!(load(to_text(&table).unwrap().as_bytes()).unwrap(), table);
}
