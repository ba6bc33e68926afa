//! A finding in words: what happened, what the referee did, and how the table can put it right.

use crate::limits::EVENT_FIGHTERS;
use crate::referee::{Finding, Slip, WhyNot};
use crate::rules::Refusal;

pub(crate) fn text(Finding { name, slip, .. }: &Finding) -> String {
    use Slip::*;
    match slip {
        BeforeInitiative { stands: true } => format!(
            "{name} acted before everyone had rolled initiative. It stands, and whoever has not rolled goes last."
        ),
        BeforeInitiative { .. } => format!(
            "{name} acted before everyone had rolled initiative. It does nothing; post it again once all have rolled, or a moderator can (skip)."
        ),
        OutOfTurn { up, stands: true } => format!(
            "{name} acted in {up}'s turn. The action stands, and those passed over lose their turn; a moderator can (undo) it."
        ),
        OutOfTurn { up, .. } => format!(
            "{name} acted in {up}'s turn. The action does nothing. {name} can post it again when up, or a moderator can (skip)."
        ),
        Garbled { tag } => format!(
            "({tag}) begins like a tag but could not be read. It does nothing; post the tag again on its own."
        ),
        Unmatched { tag, typed, is_ambiguous, names } => {
            let (fits, names) =
                (if *is_ambiguous { "could be any of" } else { "fits none of" }, names.join(", "));
            format!(
                "In ({tag}), \"{typed}\" {fits} {names}. It does nothing; post it again with the whole name."
            )
        }
        Refused { action, why: Refusal::Unclear(why), .. } => {
            format!("{action} does nothing: {name} {why}. {name} is still up, and can post it again in full.")
        }
        Refused { action, why: Refusal::Illegal(why), choices } => format!(
            "{action} does nothing: {name} {why}. {name} is still up, and may use {}.",
            choices.join(", ")
        ),
        RefusedAnswer(Refusal::Unclear(why) | Refusal::Illegal(why)) => {
            format!("{name} {why}. The answer does nothing; a moderator can (undo) to go back.")
        }
        TwoActions { tag } => {
            format!("{name} put two actions in one post. The first counts, and ({tag}) does nothing.")
        }
        ActionAfterDice => format!(
            "{name} posted another action once dice were rolled for the first. The first stands; a moderator can (undo) it."
        ),
        NotPlayed { action } => format!(
            "{name} posted {action}, but the table went on as if they had not, so it does nothing. To make it count, amend the line to the same tag."
        ),
        UnknownStat { stat, stats } if stats.is_empty() => format!(
            "{name}'s sheet gives \"{stat}\", and these rules have no stats. It does nothing; post it again without."
        ),
        UnknownStat { stat, stats } => format!(
            "{name}'s sheet gives \"{stat}\", which is none of {stats}. It does nothing; post it again."
        ),
        NothingToUndo => "There is no action to undo, so (undo) does nothing.".to_owned(),
        NothingToReroll => format!("{name} has no roll to make again, so (reroll) does nothing."),
        NothingToSkip => format!("{name} is not up and owes no roll, so skipping them does nothing."),
        FightsOn => format!(
            "By the dice {name} was out, but the table let them fight on, so the fight is followed as it was played."
        ),
        NoAction(WhyNot::NoRound) => {
            format!(
                "{name} acted while no round was open. It does nothing; post it again once the game master opens one."
            )
        }
        NoAction(WhyNot::InCall) => {
            format!(
                "{name} acted during a call for a roll. The action does nothing; post it again in the next round."
            )
        }
        NoAction(WhyNot::Taken) => format!(
            "{name} has no action left in this round, so this one does nothing. A moderator can (reroll {name}) to reopen the first."
        ),
        NobodysAction { tag } => format!(
            "({tag}) is a fighter's tag, and does nothing from the game master. Put (as NAME) before it, or use (damage NAME 2) or (restore NAME 2)."
        ),
        NoNumber { action } => {
            format!(
                "A call for {action} needs its number, so this one does nothing. Post it again, as in ({action} 12)."
            )
        }
        NoEvent { tag } => format!(
            "({tag}) opens a phase, and this fight has turns. It does nothing; open an (event) first."
        ),
        NoPhaseToSkip => "No phase is open, so (skip) does nothing.".to_owned(),
        MissedInPhase { purpose } => format!(
            "No roll by {name} was seen for {purpose} before it was closed, so it counts as the worst roll. If the roll was made, a moderator can enter it."
        ),
        EventFull { newcomer } => {
            format!("{newcomer} cannot join: an event holds {EVENT_FIGHTERS} players and enemies.")
        }
        CannotAdd { tag, most } => format!(
            "({tag}) does nothing: they are in a fight already, or this one would pass its {most} fighters."
        ),
        MissingInitiative { was_tied: true } => format!(
            "No roll by {name} was seen to break a tie for initiative, so the tie is settled without it. To roll afresh, open the fight again."
        ),
        MissingInitiative { .. } => {
            format!(
                "No initiative roll by {name} was seen, so {name} goes last. To roll afresh, open the fight again."
            )
        }
        MissingRoll { purpose } => format!(
            "No roll by {name} was seen for {purpose}, so it counts as lost. A moderator can enter it if it was made, or (reroll {name}) to let them make it."
        ),
        MissingCheck { check } => format!(
            "No roll by {name} was seen for {check}, and the table played on as if it had passed. A moderator can enter the roll."
        ),
        InitiativeAgain { face } => format!(
            "{name} rolled initiative again ({face}) with no tie to break. The first roll stands; a moderator can (reroll {name})."
        ),
        SecondTry { face, first_line, would_change } => {
            let effect = match would_change {
                Some(true) => " This one would have changed the outcome.",
                Some(false) => " This one would not have changed the outcome.",
                None => "",
            };
            format!(
                "{name} rolled again ({face}) for the same action. The first roll, line {first_line}, stands.{effect}"
            )
        }
        SecondTryCounted { first_face, first_line } => format!(
            "{name} rolled again for the same action. By the rules the first roll ({first_face}), line {first_line}, stands, but the table seems to have counted this one, and the fight is followed as it was played."
        ),
        SetAside { face, words, line } => format!(
            "{name} rolled ({face}), and the table set that roll aside: \"{words}\", line {line}. This is a guess; to make the roll count, void that line."
        ),
        StrayRoll { face } => format!(
            "{name} rolled ({face}) with no roll owed. It does nothing; a roll goes after the post that calls for it."
        ),
        WrongDie { rolled, owed } => format!(
            "{name} rolled {}-{} and not a {owed}. It does nothing, and {name} still owes the roll.",
            rolled.low, rolled.high
        ),
        BadSum => format!(
            "{name} has a roll whose sum does not add up. It does nothing, and {name} still owes the roll."
        ),
        NoSuchFace(die) => {
            format!("{name} has a face that a {die} lacks. It does nothing, and {name} still owes the roll.")
        }
        WrongOpponent { owed_against } => format!(
            "{name} rolled against the wrong fighter. It does nothing; {name} still owes a roll against {owed_against}."
        ),
        BonusMismatch { stated, fixed } => format!(
            "The line gives {name} a bonus of {stated:+}, but theirs is {fixed:+}. The face counts, with {fixed:+}. If that is wrong, state the level in the table file."
        ),
        TypedRoll => format!(
            "{name} typed a roll, and the house rules count only the game's dice. It does nothing; {name} should roll in the game."
        ),
        Hearsay { speaker } => format!(
            "{speaker} announced a roll for {name}. It does nothing. If {speaker} is a dice object, list it under dice_objects in the table file."
        ),
        SharedEmote { author, other } => format!(
            "This emote could be from {author} or from {other}, so its tag does nothing. Post the tag in [Local]."
        ),
        Namesake { account } => {
            format!("This is from {account}, under the name of the fighter {name}. It does nothing.")
        }
        Disowned { line } => format!(
            "On line {line}, {name} disowns this emote, which another name fits too. It does nothing."
        ),
        NotModerator { tag } => format!(
            "({tag}) is a moderator's tag, and {name} is not one. It does nothing; ask a moderator to post it."
        ),
        CannotOpen { speaker } => format!(
            "{speaker} tried to open a fight with someone who is in this one. It does nothing; a moderator can (end fight) first."
        ),
        TallyDiffers { said, ours, words, is_adopted } => {
            let differs =
                format!("The table has {name} at {said} (\"{words}\"), and the dice have {name} at {ours}.");
            match is_adopted {
                true => format!(
                    "{differs} The fight goes on as the table had it, so its count is taken from here."
                ),
                false => format!(
                    "{differs} The dice stand; if the table is right, a moderator can (hp {name} {said})."
                ),
            }
        }
        PastLimit(limit) => format!(
            "The log went past the limit of {limit}, so this fight is ended here. Audit the log in parts."
        ),
    }
}
