//! What Dice Combat's actions leave on a fighter from one turn to the next.

use crate::rules::{Cause, Condition, Modifier, Verb};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Guard {
    Unbeaten,
    Beaten,
}

#[derive(Debug, Clone, Copy, Default, Hash)]
pub(in crate::rules) struct Marks {
    pub(super) guard: Option<Guard>,
    /// A Build Up made for the next turn.
    pub(super) building: Option<Verb>,
    /// Set by an AoE, until the next turn begins.
    pub(super) after_aoe: bool,
    pub(super) debuffed: u16,
    pub(super) locked_down: u16,
    // The rest hold only during the fighter's own turn.
    built: Option<Verb>,
    guard_carried: bool,
    aoe_last_turn: bool,
}

impl Marks {
    pub(super) fn begin_turn(&mut self) {
        self.guard_carried = self.guard.take() == Some(Guard::Unbeaten);
        self.built = self.building.take();
        self.aoe_last_turn = std::mem::take(&mut self.after_aoe);
    }

    pub(in crate::rules) fn end_turn(&mut self) {
        (self.built, self.guard_carried, self.aoe_last_turn) = (None, false, false);
        self.debuffed = self.debuffed.saturating_sub(1);
        self.locked_down = self.locked_down.saturating_sub(1);
    }

    pub(in crate::rules) fn is_locked_down(&self) -> bool {
        self.locked_down > 0
    }

    pub(super) fn bars_aoe(&self, mid_turn: bool) -> bool {
        self.after_aoe || (mid_turn && self.aoe_last_turn)
    }

    /// Notes a lost roll, and says whether that cost a guard the carried bonus.
    pub(super) fn lose_roll(&mut self) -> bool {
        let was_unbeaten = self.guard == Some(Guard::Unbeaten);
        self.guard = self.guard.map(|_| Guard::Beaten);
        was_unbeaten
    }

    pub(in crate::rules) fn off_turn_modifiers(&self) -> Vec<Modifier> {
        modifiers([(self.guard.is_some(), 1, Cause::Guard), (self.after_aoe, -1, Cause::AfterAoe)]).collect()
    }

    pub(super) fn take_own_modifiers(&mut self, rolled_for: Option<Verb>) -> Vec<Modifier> {
        let built = self.built.take_if(|built| Some(*built) == rolled_for).is_some();
        let own = [
            (built, 2, Cause::BuildUp),
            (std::mem::take(&mut self.guard_carried), 1, Cause::GuardCarried),
            (self.debuffed > 0, -1, Cause::Debuff),
        ];
        modifiers(own).chain(self.off_turn_modifiers()).collect()
    }

    pub(in crate::rules) fn conditions(&self) -> impl Iterator<Item = Condition> {
        [
            self.guard.map(|guard| Condition::Guarding { unbeaten: guard == Guard::Unbeaten }),
            self.building.or(self.built).map(Condition::BuiltUp),
            self.after_aoe.then_some(Condition::AfterAoe),
            (self.debuffed > 0).then_some(Condition::Debuffed { turns: self.debuffed }),
            (self.locked_down > 0).then_some(Condition::LockedDown { turns: self.locked_down }),
        ]
        .into_iter()
        .flatten()
    }
}

fn modifiers(all: impl IntoIterator<Item = (bool, i32, Cause)>) -> impl Iterator<Item = Modifier> {
    all.into_iter().filter(|(applies, ..)| *applies).map(|(_, by, cause)| Modifier { by, cause })
}
