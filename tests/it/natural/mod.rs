//! Fights whose players use no tags.

mod corpus;
mod doubts;
mod evenings;
mod live;
mod logs;
mod lost_line;
mod playing_on;
mod readings;

use serde_json::Value;

use crate::script::{Script, d6, list};
use crate::support::Sandbox;

/// Ann and Bob have agreed on a fight in their own words and rolled the game's dice for it. Ann is up.
fn untagged() -> Script {
    d6().then("Ann: ((dice combat? 10 hp, roll init)); Ann 6; Bob 2")
}

/// The same, with faces that they only tell each other.
fn told() -> Script {
    d6().then("Ann: ((dice combat? 10 hp, roll init)); Ann: ((got a 6)); Bob: ((2))")
}

/// Each guess in a fight, as `7 (melee Bob)`.
fn guesses(fight: &Value) -> Vec<String> {
    let all = list(&fight["rulings"]).iter().flat_map(|ruling| list(&ruling["guesses"]));
    let mut guesses: Vec<String> = all
        .map(|guess| format!("{} {}", guess["line"], guess["read_as"].as_str().unwrap_or_default()))
        .collect();
    guesses.dedup();
    guesses
}

fn audit(script: &Script, steps: &str, flags: &[&str]) -> Vec<Value> {
    list(&Sandbox::new().audit(script.clone().then(steps).log().0, flags)["fights"]).to_vec()
}
