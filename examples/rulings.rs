//! Feeds a log to the referee a line at a time, and prints each ruling as it is made.
//!
//! `cargo run --example rulings` uses an invented duel. Add a log's path to use that instead.

use std::{env, fs};

use dicewarden::{Event, EventKind, Warden};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let log = match env::args_os().nth(1) {
        Some(path) => fs::read(path)?,
        None => include_bytes!("../sample-logs/coh-duel.txt").to_vec(),
    };
    let mut warden = Warden::builder().build()?;
    for line in log.split_inclusive(|&byte| byte == b'\n') {
        warden.push(line)?.iter().for_each(show);
    }
    warden.finish()?.iter().for_each(show);
    Ok(())
}

fn show(event: &Event) {
    let mark = match event.kind() {
        EventKind::Finding => "! ",
        EventKind::Retract => "x ",
        _ => "",
    };
    println!("{:>3}. line {}: {mark}{}", event.id(), event.line(), event.text());
}
