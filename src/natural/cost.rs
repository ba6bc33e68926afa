//! How unlikely each thing is that a reading may have to suppose. The reading that supposes least wins.
//!
//! Ten is common, thirty is unusual, and sixty is about as rare as a die that nothing called for.
//! To see what a change does, run `cargo test corpus -- --nocapture`.

use super::text::{FaceFit, Loudness};
use crate::referee::Code;
use crate::rules::{ActionEntry, Rarity, Timing};

pub(super) type Cost = i32;

/// How much better than the tags alone a reading must be to take their place.
pub(super) const GUESSING: Cost = 45;
pub(super) const GUESSING_IN_A_TAGGED_FIGHT: Cost = 50;
/// Of finding no use for a die that must count: one that the moderator was asked for, or a second try that is said to.
pub(super) const NEEDED_DIE_UNUSED: Cost = 150;
/// Of each entered die that waits for an action which has only some of its own, as when one was taken back.
pub(super) const HELD_BEHIND_A_MISSING_DIE: Cost = 15;
/// The most for a reading of a fight that is all in tags.
pub(super) const A_FEW_SLIPS: Cost = 260;
pub(super) const ONE_SLIP: Cost = 130;
/// How near a reading with another result must come to put the best in doubt.
pub(super) const CLOSE_RIVAL: Cost = 15;
/// The same, where the best reading has had to leave one thing unexplained.
pub(super) const DISTANT_RIVAL: Cost = 40;

pub(super) const SIDES_NOT_AS_SAID: Cost = 90;
pub(super) const SIDES_NOT_AS_HINTED: Cost = 15;
pub(super) const FIGHTER_NOT_NAMED: Cost = 30;
/// Of a fighter who never acts.
pub(super) const IDLE_FIGHTER: Cost = 50;
pub(super) const JOINING_LATE: Cost = 55;
pub(super) const LOPSIDED: Cost = 20;
pub(super) const AGREEMENT_HEEDED: Cost = 15;
pub(super) const AGREEMENT_IGNORED: Cost = 70;
pub(super) const BYSTANDERS_DIE: Cost = 25;

pub(super) const NO_INITIATIVE: Cost = 30;
/// Of a die being for an action, where it follows the others' initiative and its roller has rolled none.
pub(super) const NOT_THEIR_INITIATIVE: Cost = 40;
pub(super) const ORDER_NOT_AS_ROLLED: Cost = 35;
pub(super) const DIE_BEFORE_THE_FIGHT: Cost = 25;
/// A roll whose stated reason is not what the reading uses it for.
pub(super) const AGAINST_ITS_REASON: Cost = 50;

pub(super) const SKIPPED: Cost = 55;
/// A roll left unmade because nobody rolled against it.
pub(super) const WALKOVER: Cost = 20;
pub(super) const REPLACED: Cost = 20;
/// Of taking a post that states a forbidden action for anything else.
pub(super) const REFUSAL_IGNORED: Cost = 55;
pub(super) const TAG_NOT_MEANT: Cost = 75;
pub(super) const PASS_NOT_MEANT: Cost = 25;
pub(super) const NO_POST: Cost = 40;
/// Of dice with no post, where every action has had a tag.
pub(super) const POST_LOST: Cost = 45;
/// The same for an action with no dice, beside what it costs that no word suggests it.
pub(super) const POST_LOST_UNROLLED: Cost = 15;
/// Of dice that come before the post that tells of them.
pub(super) const ROLLED_FIRST: Cost = 18;
/// The same, from a fighter who did so last time.
pub(super) const ROLLED_FIRST_AGAIN: Cost = 4;
/// Of a fighter going on after the dice have put them out.
pub(super) const FIGHTS_ON: Cost = 80;
/// Of a face typed straight after the same fighter's last.
pub(super) const TYPED_AGAIN: Cost = 25;
/// Of taking a count from the fight's own moderator.
pub(super) const CALL_ADOPTED: Cost = 55;
pub(super) const ONLY_A_FACE: Cost = 35;
pub(super) const ONLY_A_REMARK: Cost = 10;
pub(super) const DEFENDER_ROLLS_FIRST: Cost = 15;
pub(super) const DEFENDER_FIRST_AGAIN: Cost = 5;
/// Of the first blow to be told of, and its die, being no more than a defence.
pub(super) const FIRST_BLOW_AS_DEFENCE: Cost = 120;
/// Of a die that was rolled and is not in the log. A little more than one that was never rolled.
pub(super) const DIE_LOST: Cost = 75;
/// Of a die being for an action that the next one's dice have overtaken.
pub(super) const DIE_OVERTAKEN: Cost = 55;
pub(super) const WRONG_SIDE: Cost = 55;
pub(super) const ANOTHER_IS_NAMED: Cost = 20;
pub(super) const ACTION_WASTED: Cost = 20;
/// Of a slip that a player admits in chat ("oops, wrong target").
pub(super) const OWNED_UP: Cost = 15;

pub(super) const TALLY_DIFFERS: Cost = 45;
/// A tally that is out by as much as it was the last time.
pub(super) const TALLY_STILL_DIFFERS: Cost = 25;
pub(super) const TALLY_ADOPTED: Cost = 95;

pub(super) const UNFINISHED: Cost = 25;
/// Of an end, or of none, where the table speaks of going on another time.
pub(super) const ADJOURNED: Cost = 15;
pub(super) const UNFINISHED_BUT_SAID_OVER: Cost = 80;
pub(super) const SILENT_SURRENDER: Cost = 65;

// Which action it was.
/// Of one kind of plain attack, where the prose describes another.
pub(super) const OTHER_KIND_DESCRIBED: Cost = 7;
/// Of a mere hint, at a table that names its actions.
pub(super) const UNNAMED_AMONG_NAMED: Cost = 15;
pub(super) const CHARGE_GIVEN_UP: Cost = 25;
/// Of an action that is told of as the one that it is a kind of.
pub(super) const CALLED_BY_ANOTHER_NAME: Cost = 20;
/// Of the uncharged kind of an action, from a fighter who is charging.
pub(super) const UNCHARGED_KIND: Cost = 10;
/// Of words for an action meaning only a charge for it.
pub(super) const CHARGING_FOR_IT: Cost = 12;
pub(super) const CHARGE_HINTED: Cost = 8;
pub(super) const PLAIN_AFTER_CHARGING: Cost = 15;
pub(super) const RELEASE_TOLD_AS_PLAIN: Cost = 10;
/// Of preparing an action that no word names.
pub(super) const PREPARES_PLAIN: Cost = 3;
pub(super) const PREPARES_OTHER: Cost = 8;
pub(super) const EACH_OTHER_TARGET: Cost = 3;
pub(super) const TARGET_NOT_AS_NAMED: Cost = 15;
/// Of a friendly action on a foe being its hostile kind, with and without talk of that.
pub(super) const HARM_AS_SAID: Cost = 5;
pub(super) const HARM_UNSAID: Cost = 25;

// Answers and declined rolls.
pub(super) const ANSWER_HINTED: Cost = 15;
pub(super) const ANSWER_HINT_IGNORED: Cost = 3;
/// Of words of resisting that come to nothing, when it was open to them and when it was not.
pub(super) const RESISTING_IGNORED: Cost = 25;
pub(super) const RESISTING_NOTHING: Cost = 4;
pub(super) const ANSWER_IGNORED: Cost = 50;
pub(super) const ANSWER_TO_NOTHING: Cost = 25;
pub(super) const ANSWER_IN_PROSE_TO_NOTHING: Cost = 18;
/// Taken off an unspoken action that someone answers.
pub(super) const SHOWN_BY_ITS_ANSWER: Cost = -20;
pub(super) const DECLINING: Cost = 5;
pub(super) const DECLINING_FOR_ALLOWING: Cost = 20;
pub(super) const DECLINING_IGNORED: Cost = 25;
/// The same, where it is said in brackets.
pub(super) const DECLINING_ASIDE_IGNORED: Cost = 45;

// Rolls that the table sets aside.
pub(super) const FACE_MENDED: Cost = 5;
pub(super) const ROLL_TAKEN_BACK: Cost = 20;
pub(super) const ROLL_REGRETTED: Cost = 40;
/// Of the table counting the second of two rolls and saying nothing. It is less than a die that nothing called for,
/// which is the other way to be rid of the first, and more than a second try that does nothing.
pub(super) const SECOND_TRY_COUNTED: Cost = 58;
/// Added where nobody but the roller says so.
pub(super) const ON_THEIR_OWN_WORD: Cost = 15;
pub(super) const FIRST_ROLL_SAID_TO_STAND: Cost = 25;
/// Of a slip that is followed by an apology which may be for something else.
pub(super) const HALF_OWNED_UP: Cost = 25;

// Numbers as faces.
/// Of a typed face from someone whose dice the game rolls.
pub(super) const NOT_THEIR_HABIT: Cost = 50;
pub(super) const UNMARKED_TOTAL: Cost = 42;
pub(super) const CALLED_FOR_ANOTHER: Cost = 15;
pub(super) const OWN_FACE_SAID_OF_ANOTHER: Cost = 25;
pub(super) const FURTHER_FACE: Cost = 15;
/// Of a face on a big die that is small enough to be hit points.
pub(super) const SMALL_FACE: Cost = 20;
pub(super) const TOTAL_AS_FACE: Cost = 10;

// Numbers as counts, or as nothing.
pub(super) const UNSURE_COUNT: Cost = 5;
/// Of a count that fits someone whom it was not likely meant for.
pub(super) const COUNT_OF_ANOTHER: Cost = 10;
pub(super) const UNSURE_COUNT_OF_ANOTHER: Cost = 15;
/// The least for a number that could be a count and fits nobody.
pub(super) const NOBODYS_NUMBER: Cost = 8;
pub(super) const SOMEBODYS_NUMBER: Cost = 20;
pub(super) const OLD_COUNT: Cost = 5;
pub(super) const BESIDE_A_FACE: Cost = 8;
pub(super) const FACE_SAID_AGAIN: Cost = 30;
pub(super) const NUMBER_REPEATED: Cost = 15;

// The order of turns.
/// Of an order that fits the rolls once levels are added.
pub(super) const ORDER_WITH_LEVELS: Cost = 10;
pub(super) const SHIELDING_IN_SILENCE: Cost = 25;
pub(super) const SHIELDING_ON: Cost = 5;
pub(super) const SKIPPED_AS_SAID: Cost = 15;
/// Of leaving out a tie-break or an interrupt, which tables often do.
pub(super) const MINOR_ROLL_UNMADE: Cost = 15;
pub(super) const SKIPPED_AGAIN: Cost = 25;

// Ends that are talked.
pub(super) const ENDING_IGNORED: Cost = 45;
pub(super) const ENDING_STATED: Cost = 15;
pub(super) const SURRENDER_HINTED: Cost = 30;
pub(super) const SURRENDER_WHILE_AHEAD: Cost = 20;
/// The most that is added, at one a line since the last die.
pub(super) const SURRENDER_LATE: Cost = 8;
pub(super) const DRAW_OFFERED: Cost = 35;
pub(super) const DRAW_HINTED: Cost = 50;

pub(super) fn slip(code: Code) -> Cost {
    match code {
        Code::MissingRoll => 70,
        Code::StrayRoll => 60,
        Code::OutOfTurn => 55,
        Code::SecondTry => 45,
        Code::Unclear | Code::IllegalAction => 40,
        Code::WrongOpponent => 30,
        _ => 0,
    }
}

/// Of an action on the strength of a cue.
pub(super) fn heeding(loudness: Loudness) -> Cost {
    match loudness {
        Loudness::Stated => 0,
        Loudness::Plain => 5,
        Loudness::Hint => 18,
        Loudness::Mention => 35,
    }
}

/// Of a cue that comes to nothing, from a fighter who is up or from one who is not.
pub(super) fn neglecting(loudness: Loudness, is_up: bool) -> Cost {
    match (loudness, is_up) {
        (Loudness::Stated, true) => 60,
        (Loudness::Stated, false) => 40,
        (Loudness::Plain, true) => 22,
        (Loudness::Plain, false) => 12,
        (Loudness::Hint, _) => 4,
        (Loudness::Mention, _) => 0,
    }
}

/// Of an action that no word suggests.
pub(super) fn unspoken(action: &ActionEntry) -> Cost {
    match action.rarity {
        Rarity::Usual => 0,
        Rarity::Often => 35,
        Rarity::Sometimes => 42,
        Rarity::Seldom => 48,
        Rarity::Rare => 58,
        Rarity::VeryRare => 68,
    }
}

/// Of each way to end a charging turn, when no word says which.
pub(super) fn release(action: &ActionEntry) -> Cost {
    match (action.timing, action.rarity) {
        (Timing::Charged, Rarity::Usual) => 10,
        (Timing::Charged, Rarity::Often) => 15,
        _ if action.is_plain() => 28,
        _ => 40,
    }
}

/// Of a number as a face.
pub(super) fn as_face(fit: FaceFit) -> Cost {
    match fit {
        FaceFit::Said | FaceFit::Bare => 0,
        FaceFit::Edge => 10,
        FaceFit::Buried => 30,
        FaceFit::Against => 55,
    }
}

/// Of a number that is taken for nothing.
pub(super) fn as_nothing(fit: FaceFit) -> Cost {
    match fit {
        FaceFit::Said => 62,
        FaceFit::Bare => 35,
        FaceFit::Edge => 10,
        FaceFit::Buried => 2,
        FaceFit::Against => 0,
    }
}
