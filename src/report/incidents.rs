//! What a ticket may be about, as a list to choose from.

use std::fmt::Write;

use serde_json::{Value, json};

use super::text::{FAINT, HEADING};
use super::{findings, json, published, words};
use crate::referee::Entry;
use crate::review::{Incident, Incidents};

pub(crate) fn sentence(incident: &Incident) -> String {
    match incident.subject.of(&incident.fight) {
        Some(Entry::Ruling(ruled)) => words::what_happened(&incident.fight, ruled),
        Some(Entry::Finding(finding)) => format!("! {}", findings::text(finding)),
        None => String::new(),
    }
}

pub(crate) fn text(incidents: &Incidents) -> String {
    let mut text = String::new();
    for in_fight in incidents.all.chunk_by(|a, b| a.fight.id == b.fight.id) {
        let fight = &in_fight[0].fight;
        let (title, origin) = (published::title(fight), published::origin(fight));
        let _ = writeln!(text, "{HEADING}{title}{HEADING:#}\n{FAINT}{origin}{FAINT:#}\n");
        for incident in in_fight {
            let time = incident.time.map(|time| format!("{time}  ")).unwrap_or_default();
            let line = published::line(fight, &incident.place);
            let _ = writeln!(text, "{FAINT}{time}{line:<6}{FAINT:#} {}", sentence(incident));
        }
        text.push('\n');
    }
    text + "To explain one, give its line, or both --who and --at.\n"
}

pub(crate) fn json(incidents: &Incidents) -> Value {
    let incident = |incident: &Incident| {
        json!({
            "line": incident.place.line,
            "file": incident.place.file.name,
            "time": incident.time.map(|time| time.to_string()),
            "fight": incident.fight.id.0,
            "type": if matches!(incident.subject, crate::review::Subject::Ruling(_)) { "ruling" } else { "finding" },
            "text": sentence(incident),
        })
    };
    json!({"version": json::VERSION, "moments": incidents.all.iter().map(incident).collect::<Vec<_>>()})
}
