//! Every three bytes are a well-formed line, so that the time goes on fights and not on noise.

#![no_main]

const NAMES: [&str; 6] = ["Ann", "Bob", "Cid", "Dee", "Mod", "Ogre"];
/// `X` and `Y` stand for names, and `N` for a number.
const POSTS: &str = "(fight X vs Y)|(fight Ann, Cid vs Bob, Dee)|(fight Ann vs Bob vs Ogre)|(attack X)|(attack)|(melee)|\
    (ranged X)|(aoe)|(aoe X)|(aoe X, Y)|(charge X)|(charging)|(retreat)|(build up melee)|(build up charge)|(guard)|\
    (debuff X)|(lockdown X)|(recover)|(dodge)|(stand ground)|(take the blow for X)|(heal X)|(heal self)|\
    (hostile heal X)|(shield X)|(drag X)|(level N)|(rolled N)|(no roll)|(pass)|(yield)|(skip)|(undo)|(reroll X)|\
    (hp X N)|(hp X 0)|(remove X)|(add X)|(add X with Y)|(pause)|(resume)|(winner X)|(draw)|(end fight)|\
    (as X) (rolled N)|(as X) (attack Y)|(as X) (yield)|(smash X)|(quake)|(attack X) (rolled N)|\
    I swing at X|((melee, got a N))|I am at N hp|I give up|I stand my ground";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choices, steps @ ..] = bytes else { return };
    let (second_life, with_table) = (choices & 1 == 1, choices & 2 == 2);
    let posts: Vec<&str> = POSTS.split('|').collect();
    let name = |byte: usize| NAMES[byte % NAMES.len()];
    let (mut log, mut minute) = (String::new(), 0);
    for step in steps.as_chunks::<3>().0 {
        let [who, what, detail] = step.map(usize::from);
        minute += [0, 11, 61][who.saturating_sub(253)];
        let (day, hour, minute) = (1 + minute / 1440 % 28, minute / 60 % 24, minute % 60);
        let (who, x, y) = (name(who), name(detail), name(detail / 6));
        let (face, other, bonus) = (1 + detail % 100, 1 + what % 100, detail / 100);
        let post = posts
            .get(what % 128)
            .map(|post| post.replace('X', x).replace('Y', y).replace('N', &(detail / 36).to_string()));
        let line = match (post, second_life) {
            (Some(post), false) => format!("[Local] {who}: {post}"),
            (Some(post), true) => format!("{who}: {post}"),
            (None, false) => format!("{who} rolls a {} (1-6)", 1 + detail % 6),
            (None, true) if what < 128 => format!("{who}: /me rolled 1d100 for luck, and rolled {face}"),
            (None, true) => format!(
                "{who}: /me rolled against {x}, using 1d100(+bias {bonus}), scoring {total} ({face}+{bonus}), \
                 versus 1d100, scoring {other} ({other}) for luck, and FAILED! ({total}v{other})",
                total = face + bonus
            ),
        };
        log += &match second_life {
            false => format!("2025-03-{day:02} {hour:02}:{minute:02}:00 {line}\n"),
            true => format!("[2025/03/{day:02} {hour:02}:{minute:02}]  {line}\n"),
        };
    }
    dicewarden::fuzzing::referee(&log, second_life, with_table);
});
