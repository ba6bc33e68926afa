//! Who is in Close Combat with whom.

use super::catalogue::GROUP_STAYS;
use super::marks::{mark, marks};
use crate::rules::action::{Seat, Seats};
use crate::rules::board::Board;
use crate::rules::ruling::{Detail, Ruling, Term};

pub(super) const LEAVES: Term = Term::BuiltIn(&("leaves-close-combat", "{name} is out of Close Combat."));

/// The others in `seat`'s group.
pub(super) fn close_to(board: &Board, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
    let group = marks(&board[seat]).group;
    board
        .seats()
        .filter(move |&other| other != seat && group.is_some() && marks(&board[other]).group == group)
}

pub(super) fn join(board: &mut Board, seat: Seat, with: Seat) {
    let members: Seats = close_to(board, with).chain([seat, with]).collect();
    regroup(board, &members, members.iter().min().copied());
}

pub(super) fn join_the_rest(board: &mut Board, seat: Seat) {
    let first = board.standing().find(|&other| other != seat);
    first.into_iter().for_each(|other| join(board, seat, other));
}

pub(super) fn leave(board: &mut Board, seat: Seat, ruling: &mut Ruling) {
    let rest: Seats = close_to(board, seat).collect();
    regroup(board, &[seat], None);
    let is_contested = rest.iter().any(|&other| board[other].side != board[rest[0]].side);
    regroup(board, &rest, rest.first().copied().filter(|_| is_contested));
    if rest.len() > 1 {
        ruling.rests_on(GROUP_STAYS);
        if !is_contested {
            rest.iter().for_each(|&other| ruling.status(other, LEAVES, Detail::None));
        }
    }
}

fn regroup(board: &mut Board, members: &[Seat], group: Option<Seat>) {
    members.iter().for_each(|&member| mark(board, member, |marks| marks.group = group));
}
