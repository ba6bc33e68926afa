//! Pairing the moves of one fight in two logs.

use std::collections::BTreeSet;
use std::ops::Range;

use super::differences::LAG_SECONDS;
use super::line::Move;
use crate::review::likeness::common;

/// How many moves away a move may have gone and still be the same one.
const REACH: usize = 60;
const DAY: i64 = 24 * 3600;

type Pair = (usize, usize);
type Key = (u64, u64);

/// From the surest way of telling that two moves are one, to the loosest, which pairs a move with its edited self.
const KEYS: [fn(&Move) -> Key; 2] = [|step| (step.content, step.wording), |step| (step.content, 0)];
const EDITED: fn(&Move) -> Key = |step| (step.author as u64, step.is_roll.into());

/// Each pair is a position in `a` and one in `b`, in the order of `a`.
pub(super) fn pairs(a: &[&Move], b: &[&Move]) -> Vec<Pair> {
    if a.iter().map(|step| KEYS[0](step)).eq(b.iter().map(|step| KEYS[0](step))) {
        return (0..a.len()).zip(0..).collect();
    }
    let mut pairs = Vec::new();
    for key in KEYS {
        fill_gaps(a, b, &mut pairs, key);
    }
    close_ranks(a, b, &mut pairs);
    let in_place = pairs.clone();
    fill_gaps(a, b, &mut pairs, EDITED);
    pair_moved(a, b, &mut pairs, &in_place);
    if let Some(misfit) = clock_misfit(a, b, &pairs) {
        choose_twins_by_clock(a, b, &mut pairs, &misfit);
        part_by_clock(a, b, &mut pairs, &misfit);
    }
    pairs.sort_unstable();
    pairs
}

/// The fewest pairs whose removal leaves the rest in the same order in both logs.
pub(super) fn out_of_order(pairs: &[Pair]) -> BTreeSet<Pair> {
    if pairs.is_sorted_by_key(|&(_, y)| y) {
        return BTreeSet::new();
    }
    let mut theirs = pairs.to_vec();
    theirs.sort_unstable_by_key(|&(_, y)| y);
    let kept: BTreeSet<usize> = common(pairs, &theirs).into_iter().map(|(at, _)| at).collect();
    (0..pairs.len()).filter(|at| !kept.contains(at)).map(|at| pairs[at]).collect()
}

/// Pairs what is still unpaired between each two pairs, where `key` finds it alike.
fn fill_gaps(a: &[&Move], b: &[&Move], pairs: &mut Vec<Pair>, key: fn(&Move) -> Key) {
    let keys =
        |moves: &[&Move], range: Range<usize>| moves[range].iter().map(|step| key(step)).collect::<Vec<_>>();
    let (mut from, mut found) = ((0, 0), Vec::new());
    for &(x, y) in pairs.iter().chain([&(a.len(), b.len())]) {
        if from.0 == x || from.1 == y {
            from = (x + 1, y + 1);
            continue;
        }
        let (mut mine, mut theirs) = (keys(a, from.0..x), keys(b, from.1..y));
        // Before the first pair, one log may have begun much earlier, so work back from that pair.
        if from == (0, 0) && !pairs.is_empty() {
            mine.reverse();
            theirs.reverse();
            found.extend(common(&mine, &theirs).into_iter().map(|(i, j)| (x - 1 - i, y - 1 - j)));
        } else {
            found.extend(common(&mine, &theirs).into_iter().map(|(i, j)| (from.0 + i, from.1 + j)));
        }
        from = (x + 1, y + 1);
    }
    pairs.extend(found);
    pairs.sort_unstable();
}

/// Dice repeat, so a diff may scatter a log's first or last moves among their twins. This draws them in to the longest run.
fn close_ranks(a: &[&Move], b: &[&Move], pairs: &mut [Pair]) {
    let runs = pairs.chunk_by(|p, q| (p.0 + 1, p.1 + 1) == *q);
    let Some(&anchor) = runs.max_by_key(|run| run.len()).and_then(<[_]>::first) else { return };
    let anchor = pairs.partition_point(|pair| *pair < anchor);
    let drawn_in = |pair: Pair, beside: Pair| {
        let fits = |(x, y): Pair| {
            a[x].content == b[y].content
                && (a[x].wording == b[y].wording || a[pair.0].wording != b[pair.1].wording)
        };
        [beside, (beside.0, pair.1), (pair.0, beside.1)]
            .into_iter()
            .find(|&closer| fits(closer))
            .unwrap_or(pair)
    };
    for at in (0..anchor).rev() {
        pairs[at] = drawn_in(pairs[at], (pairs[at + 1].0 - 1, pairs[at + 1].1 - 1));
    }
    for at in anchor + 1..pairs.len() {
        pairs[at] = drawn_in(pairs[at], (pairs[at - 1].0 + 1, pairs[at - 1].1 + 1));
    }
}

/// Pairs moves that are whole but elsewhere: one that has no partner, or two that took each other's place.
fn pair_moved(a: &[&Move], b: &[&Move], pairs: &mut Vec<Pair>, in_place: &[Pair]) {
    let is_whole = |(x, y): Pair| a[x].content == b[y].content;
    let edited: Vec<usize> = (0..pairs.len()).filter(|&at| !is_whole(pairs[at])).collect();
    for (nth, &one) in edited.iter().enumerate() {
        let mirrors = |&&other: &&usize| {
            let (p, q) = (pairs[one], pairs[other]);
            !is_whole(p) && is_whole((p.0, q.1)) && is_whole((q.0, p.1))
        };
        if let Some(&other) = edited[nth + 1..].iter().take(REACH).find(mirrors) {
            (pairs[one].1, pairs[other].1) = (pairs[other].1, pairs[one].1);
        }
    }
    let mut free: BTreeSet<usize> = (0..b.len()).collect();
    pairs.iter().for_each(|(_, y)| _ = free.remove(y));
    let paired: BTreeSet<usize> = pairs.iter().map(|&(x, _)| x).collect();
    for x in (0..a.len()).filter(|x| !paired.contains(x)) {
        let before = in_place.partition_point(|&(other, _)| other < x);
        let expected = before.checked_sub(1).map_or(0, |at| in_place[at].1);
        let near = free.range(expected.saturating_sub(REACH)..expected + REACH);
        if let Some(&y) = near.filter(|&&y| is_whole((x, y))).min_by_key(|y| y.abs_diff(expected)) {
            free.remove(&y);
            pairs.push((x, y));
        }
    }
}

/// Gives how many seconds a pair's times are further apart than most. Absent if the logs have no times.
fn clock_misfit<'a>(
    a: &'a [&Move],
    b: &'a [&Move],
    pairs: &[Pair],
) -> Option<impl Fn(&Pair) -> i64 + use<'a>> {
    let shift = |(x, y): Pair| Some((i64::from(b[y].second?) - i64::from(a[x].second?)).rem_euclid(DAY));
    let mut shifts: Vec<i64> = pairs.iter().copied().filter_map(shift).collect();
    shifts.sort_unstable();
    let usual = *shifts.get(shifts.len() / 2)?;
    Some(move |pair: &Pair| {
        shift(*pair).map_or(DAY, |shift| (shift - usual).abs().min(DAY - (shift - usual).abs()))
    })
}

/// Two moves that differ, at times that fit worse than those of any that agree, are two lines and no edit of one.
fn part_by_clock(a: &[&Move], b: &[&Move], pairs: &mut Vec<Pair>, misfit: impl Fn(&Pair) -> i64) {
    let is_whole = |&(x, y): &Pair| a[x].content == b[y].content;
    let Some(most) = pairs.iter().filter(|pair| is_whole(pair)).map(&misfit).max() else { return };
    // Times in whole minutes may be one apart.
    let in_minutes =
        |moves: &[&Move]| moves.iter().filter_map(|step| step.second).all(|second| second % 60 == 0);
    let slack = if in_minutes(a) || in_minutes(b) { 60 } else { LAG_SECONDS.cast_signed() };
    pairs.retain(|pair| is_whole(pair) || misfit(pair) == DAY || misfit(pair) <= most + slack);
}

/// Of two like moves in a row that the other log has only one of, pairs the one whose time fits.
fn choose_twins_by_clock(a: &[&Move], b: &[&Move], pairs: &mut [Pair], misfit: impl Fn(&Pair) -> i64) {
    let (mut mine, mut theirs): (BTreeSet<usize>, BTreeSet<usize>) = pairs.iter().copied().unzip();
    for pair in pairs {
        let (x, y) = *pair;
        let twins = |moves: &[&Move], at: usize, taken: &BTreeSet<usize>| -> Vec<usize> {
            let is_twin =
                |other: &usize| moves.get(*other).is_some_and(|step| KEYS[0](step) == KEYS[0](moves[at]));
            [at.wrapping_sub(1), at + 1]
                .into_iter()
                .filter(|other| is_twin(other) && !taken.contains(other))
                .collect()
        };
        let others = twins(a, x, &mine)
            .into_iter()
            .map(|x| (x, y))
            .chain(twins(b, y, &theirs).into_iter().map(|y| (x, y)));
        if let Some(better) = others.filter(|other| misfit(other) < misfit(pair)).min_by_key(&misfit) {
            *pair = better;
            mine.remove(&x);
            theirs.remove(&y);
            mine.insert(better.0);
            theirs.insert(better.1);
        }
    }
}
