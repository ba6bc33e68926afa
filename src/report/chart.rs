//! Where the lines of a chart of hit points by turn are drawn.

use std::fmt::Write;

use crate::referee::Fight;
use crate::rules::Seat;

/// The plot's edges, within the picture's 720 by 250.
const LEFT: f64 = 40.0;
const RIGHT: f64 = 704.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = 216.0;
/// How many pens the style sheet has, each a colour and a dash of its own.
const PENS: usize = 8;

pub(super) struct Chart {
    /// Each fighter's pen, and an SVG path.
    pub lines: Vec<(usize, String)>,
    /// Each a figure and where it stands along its axis.
    pub turns: Vec<(u32, f64)>,
    pub levels: Vec<(u32, f64)>,
}

pub(super) fn pen(seat: Seat) -> usize {
    seat.index() % PENS
}

/// Round figures from 0, about `count` of them.
fn ticks(most: u32, count: u32) -> impl Iterator<Item = u32> {
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|step| step * 10_u32.pow(power)));
    (0..=most).step_by(steps.into_iter().find(|step| most / step <= count).unwrap_or(most).max(1) as usize)
}

impl Chart {
    pub fn of(fight: &Fight) -> Self {
        let (board, rulings) = (fight.board(), fight.rulings().since(0));
        let turns = rulings.iter().map(|ruled| ruled.turn).max().unwrap_or(0).max(1);
        let most = board.seats().map(|seat| u32::from(board[seat].full_hp)).max().unwrap_or(0).max(1);
        let x = |turn: u32| (LEFT + (RIGHT - LEFT) * f64::from(turn) / f64::from(turns)).round();
        let y = |hp: u32| (BOTTOM - (BOTTOM - TOP) * f64::from(hp) / f64::from(most)).round();
        let line = |seat: Seat| {
            let ends_of_turns = rulings.chunk_by(|a, b| a.turn == b.turn).filter_map(<[_]>::last);
            let seated = ends_of_turns.filter(|ruled| ruled.after.seats().any(|own| own == seat));
            // Lines at the same figure lie side by side, so that none hides another.
            let aside = (pen(seat) as f64 - (board.seats().count().min(PENS) as f64 - 1.0) / 2.0) * 2.5;
            let (mut path, mut last) = (String::new(), None);
            // A fight that no tag opened may have no ruling before its first blow.
            let start =
                rulings.first().filter(|first| first.turn > 0 && first.before.seats().any(|own| own == seat));
            let start = start.map(|first| (0, u32::from(first.before[seat].hp)));
            for (turn, hp) in
                start.into_iter().chain(seated.map(|ruled| (ruled.turn, u32::from(ruled.after[seat].hp))))
            {
                let _ = match last.replace(hp) {
                    None => write!(path, "M{} {}", x(turn), y(hp) + aside),
                    Some(before) if before == hp => Ok(()),
                    Some(_) => write!(path, "H{}L{} {}", x(turn.saturating_sub(1)), x(turn), y(hp) + aside),
                };
            }
            last.map(|_| (pen(seat), format!("{path}H{RIGHT}")))
        };
        Self {
            lines: board.seats().filter_map(line).collect(),
            turns: ticks(turns, 14).map(|turn| (turn, x(turn))).collect(),
            levels: ticks(most, 6).map(|hp| (hp, y(hp))).collect(),
        }
    }
}
