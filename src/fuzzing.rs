//! Ways in for the targets in `fuzz/`, built only by `cargo fuzz`. Each panics where a promise is broken.

#![allow(clippy::unwrap_used)]

use std::sync::{Arc, LazyLock};

use crate::chat::{Chat, Clock, Grammar, Line, Preview};
use crate::host::disk::Disk;
use crate::input::Lines;
use crate::notation::{self, Wording};
use crate::pipeline::{Live, News, Pipeline, Settings, Setup};
use crate::report;

/// Both rule sets, each as it comes and with the house rules and bosses of `fuzz/table.yaml`.
static SETUPS: LazyLock<[Arc<Setup>; 4]> = LazyLock::new(|| {
    let table = concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/table.yaml");
    let choices = [("coh", None), ("second-life", None), ("coh", Some(table)), ("second-life", Some(table))];
    choices.map(|(grammar, table)| {
        let (grammar, table) = (Some(grammar.to_owned()), table.map(Into::into));
        Setup::new(Settings { grammar, table, files: Arc::new(Disk), ..Settings::default() }).unwrap()
    })
});

/// Reads bytes as a log of every game.
pub fn lines(bytes: &[u8]) {
    static GRAMMARS: LazyLock<Vec<Arc<Grammar>>> = LazyLock::new(|| SETUPS[0].grammars.all().unwrap());
    let mut texts = Vec::new();
    let mut lines = Lines::new(None);
    lines.push(bytes, |_, line| texts.extend(line.text().map(str::to_owned)));
    lines.finish(|_, line| texts.extend(line.text().map(str::to_owned)));
    SETUPS[0].grammars.recognise(&texts.iter().map(String::as_str).collect::<Vec<_>>(), 1).unwrap();
    for grammar in GRAMMARS.iter() {
        let (mut chat, mut clock) = (Chat::new(grammar.clone(), None), Clock::default());
        let [mut ahead, mut behind] = [(); 2].map(|()| Chat::new(grammar.clone(), None));
        for text in &texts {
            let skipped =
                chat.sieve().is_some_and(|mut sieve| sieve.drops(text, &Preview::Unread, |_| false));
            let (read, preview) = (chat.read(text), ahead.preview(text));
            assert_eq!(behind.read_any(Some(text), preview), read, "a preview changed the reading");
            let Line::Message(message) = read else { continue };
            assert!(!message.text.contains(char::is_control), "chat could steer a terminal");
            assert!(!(skipped && message.roll.is_some()), "the shortcut dropped a roll");
            assert!(clock.advance(None) <= clock.advance(message.stamp.as_ref()), "time went back");
            grammar.looks_like_roll(&message.text);
        }
    }
}

/// Referees bytes as Discord text, in whichever form they begin as, and words each fight.
pub fn discord(bytes: &[u8]) {
    static SETUP: LazyLock<Arc<Setup>> = LazyLock::new(|| {
        Setup::new(Settings { grammar: Some("discord".to_owned()), ..Settings::default() }).unwrap()
    });
    let logs = crate::input::Logs::of(vec![crate::input::Input::in_memory("log", bytes.into())]);
    let mut fights = Vec::new();
    let _ = crate::pipeline::Run::over(&SETUP, &logs, &mut fights);
    for fight in fights {
        report::text::fight(&fight);
        let lines = fight.lines.since(0);
        // In a found fight, a latecomer's initiative is quoted as they join.
        let is_found = fight.opening != crate::referee::Opening::Tag;
        assert!(is_found || lines.is_sorted_by_key(|post| &post.place), "messages came out of order");
        assert!(
            lines.iter().all(|post| !post.quote().contains(char::is_control)),
            "chat could steer a terminal"
        );
    }
}

/// Reads the tags of a post under both rule sets, and takes it apart as a list of names.
pub fn tags(post: &str) {
    for (setup, rules) in SETUPS[2..].iter().zip(crate::rules::BUILT_IN.map(|rules| rules.id)) {
        let read = notation::read_post(post, &setup.game_table(rules).unwrap().lexicon);
        assert!(read.tags.iter().all(|tag| post.contains(tag.words.as_str())));
    }
    for side in notation::sides(post) {
        assert!(
            notation::split_list(&side, |name| name.len() % 2 == 0).iter().all(|name| post.contains(name))
        );
    }
}

/// Compiles a dice wording and reads a line by it.
pub fn wording(template: &str, line: &str) {
    let Ok(wording) = Wording::new(template) else { return };
    if wording.read(line, 64).is_some() {
        assert!(wording.needles().iter().any(|word| line.contains(word)), "the search would miss this roll");
    }
}

/// Referees a City of Heroes or Second Life log live, and words every event.
pub fn referee(log: &str, second_life: bool, with_table: bool) {
    let setup = &SETUPS[usize::from(second_life) + 2 * usize::from(with_table)];
    let (mut pipeline, mut live) = (Pipeline::new(setup.clone(), 0), Live::default());
    pipeline.push(log.as_bytes(), &mut live).unwrap();
    let mut commentary = report::live::Commentary::default();
    commentary.waiting(&pipeline.fights());
    pipeline.finish(&mut live).unwrap();
    let updates = live.take();
    commentary.events(&updates);
    for update in updates {
        report::json::event(&update);
        if matches!(update.news, News::Result) {
            report::text::fight(&update.fight);
        }
    }
}

/// Loads a rule file, words it, runs its examples, and plays each of its actions.
pub fn rule_file(text: &str) {
    let files = Arc::new(crate::files::InMemory::default());
    crate::files::Files::update(&*files, "rules.yaml".as_ref(), &mut || Ok(Some(text.to_owned()))).unwrap();
    let (grammar, rules) = (Some("plain".to_owned()), Some("rules.yaml".to_owned()));
    let Ok(setup) = Setup::new(Settings { files, grammar, rules, ..Settings::default() }) else { return };
    let rules = &setup.likely_table().unwrap().table.rules;
    assert!(rules.players_card().iter().all(|line| !line.trim_start().contains(char::is_control)));
    let _ = crate::pipeline::check_examples(rules);
    let mut log = format!(
        "Mod: (fight Ann vs Bob)\nAnn: (rolled {})\nBob: (rolled {})\n",
        rules.die.high, rules.die.low
    );
    for ((_, action), face) in rules.catalogue.listed().zip(1..) {
        for [one, other] in [["Ann", "Bob"], ["Bob", "Ann"]] {
            log += &format!(
                "{one}: ({})\n{one}: (rolled {})\n{other}: (rolled {face})\n{one}: (rolled 2)\nMod: (skip)\n",
                action.word, rules.die.high
            );
        }
    }
    let (logs, mut fights) =
        (crate::input::Logs::of(vec![crate::input::Input::in_memory("log", log.into())]), Vec::new());
    crate::pipeline::Run::over(&setup, &logs, &mut fights).unwrap();
    for fight in fights {
        assert!(fight.board().seats().all(|seat| fight.board()[seat].hp <= fight.board()[seat].full_hp));
        report::text::fight(&fight);
        fight.rulings().newest_first().for_each(|ruled| _ = crate::review::Odds::of(rules, ruled));
    }
}
