//! Finding the stretches of two logs that are of the same fight, so that no diff sets one fight against another.

use std::collections::BTreeSet;

use super::witness::{Move, Witness};
use crate::referee::Opening;
use crate::review::likeness::{differ_in_one_of, same_dice};

/// Moves outside any fight that are further apart than this belong to different scenes.
const PAUSE_SECONDS: u64 = 30 * 60;
/// An untagged fight with fewer moves may be only the tail of one that an edit cut short.
const FRAGMENT: usize = 8;

/// A fight's moves, or a run of moves outside any fight.
struct Scene {
    moves: Vec<usize>,
    dice: Vec<u64>,
    contents: Vec<u64>,
    authors: BTreeSet<usize>,
}

fn scenes(witness: &Witness) -> Vec<Scene> {
    let mut lists: Vec<Vec<usize>> = vec![Vec::new(); witness.fights.len()];
    let mut stray: Option<&Move> = None;
    for (at, step) in witness.moves.iter().enumerate() {
        if step.fight.is_none() && stray.replace(step).is_none_or(|last| is_apart(last, step)) {
            lists.push(Vec::new());
        }
        let list = step.fight.unwrap_or(lists.len() - 1);
        lists[list].push(at);
    }
    let scene = |moves: Vec<usize>| {
        let steps = moves.iter().map(|&at| &witness.moves[at]);
        Scene {
            dice: steps.clone().filter(|step| step.is_roll).map(|step| step.content).collect(),
            contents: steps.clone().map(|step| step.content).collect(),
            authors: steps.map(|step| step.author).collect(),
            moves,
        }
    };
    lists.into_iter().filter(|moves| !moves.is_empty()).map(scene).collect()
}

fn is_apart(one: &Move, other: &Move) -> bool {
    one.post.at.0.abs_diff(other.post.at.0) > PAUSE_SECONDS
}

/// For each fight that both logs hold, the positions of its moves in each.
pub(super) fn shared(a: &Witness, b: &Witness) -> Vec<[Vec<usize>; 2]> {
    let (mine, theirs) = (scenes(a), scenes(b));
    let by_dice = |x: &Scene, y: &Scene| !x.dice.is_empty() && same_dice(&x.dice, &y.dice, a.faces);
    let by_moves = |x: &Scene, y: &Scene| differ_in_one_of(3, &x.contents, &y.contents);
    let mut groups: Vec<[BTreeSet<usize>; 2]> = Vec::new();
    for (is_strict, alike) in [(true, &by_dice as &dyn Fn(&Scene, &Scene) -> bool), (false, &by_moves)] {
        for (x, y) in (0..mine.len()).flat_map(|x| (0..theirs.len()).map(move |y| (x, y))) {
            let touches = |[xs, ys]: &[BTreeSet<usize>; 2]| xs.contains(&x) || ys.contains(&y);
            if !mine[x].authors.is_disjoint(&theirs[y].authors)
                && (is_strict || !groups.iter().any(touches))
                && alike(&mine[x], &theirs[y])
            {
                let mut joined = [BTreeSet::from([x]), BTreeSet::from([y])];
                for [xs, ys] in groups.extract_if(.., |group| touches(group)) {
                    joined[0].extend(xs);
                    joined[1].extend(ys);
                }
                groups.push(joined);
            }
        }
    }
    let claimed = |side: usize, scenes: &[Scene]| -> BTreeSet<usize> {
        groups
            .iter()
            .flat_map(|group| &group[side])
            .flat_map(|&at| scenes[at].moves.iter().copied())
            .collect()
    };
    let claimed = [claimed(0, &mine), claimed(1, &theirs)];
    let widened = |[xs, ys]: &[BTreeSet<usize>; 2]| {
        let (xs, ys) = (xs.iter().map(|&x| &mine[x]), ys.iter().map(|&y| &theirs[y]));
        let authors = xs.clone().chain(ys.clone()).flat_map(|scene| &scene.authors).copied().collect();
        [widen(a, xs, &authors, &claimed[0]), widen(b, ys, &authors, &claimed[1])]
    };
    groups.iter().map(widened).collect()
}

/// The scenes' moves, with the same people's loose moves among and around them: an edit moves a fight's edges.
fn widen<'a>(
    witness: &Witness,
    scenes: impl Iterator<Item = &'a Scene>,
    authors: &BTreeSet<usize>,
    claimed: &BTreeSet<usize>,
) -> Vec<usize> {
    let mut moves: BTreeSet<usize> = scenes.flat_map(|scene| scene.moves.iter().copied()).collect();
    let Some((&first, &last)) = moves.first().zip(moves.last()) else { return Vec::new() };
    let is_theirs = |at: &usize| authors.contains(&witness.moves[*at].author);
    let is_loose = |at: &usize| {
        let fight = witness.moves[*at].fight.map(|fight| &witness.fights[fight]);
        let is_fragment = |fight: &crate::referee::Fight| {
            fight.opening != Opening::Tag
                && fight.lines.newest_first().filter(|post| post.has_moves()).nth(FRAGMENT).is_none()
        };
        !claimed.contains(at) && fight.is_none_or(|fight| is_fragment(fight))
    };
    let near = |edge: usize| move |at: &usize| !is_apart(&witness.moves[edge], &witness.moves[*at]);
    moves.extend((first..last).filter(is_theirs).filter(is_loose));
    moves.extend((0..first).rev().take_while(near(first)).filter(is_theirs).take_while(is_loose));
    moves.extend(
        (last + 1..witness.moves.len()).take_while(near(last)).filter(is_theirs).take_while(is_loose),
    );
    moves.into_iter().collect()
}
