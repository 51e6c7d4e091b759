//! Refusing amendments that could not change a game. Each refusal rests on a proof, so a rare case is never refused.

use std::collections::HashSet;

use super::Amended;
use super::restriction::{Pattern, Restriction, Who};
use crate::game::{Configurable, Game, Next, Notation, Occasion};
use crate::options::{FORBID, OptionError, Settings};
use crate::text::{quote, require};

/// The positions that are searched for an action that a restriction forbids. Beyond them it has the benefit of the doubt.
const MAX_POSITIONS: usize = 5_000;

impl<G: Configurable + Notation> Amended<G> {
    /// Says why the position leaves an option idle, or why a restriction can never apply. The settings must be valid.
    pub(crate) fn check_effect(settings: &Settings) -> Result<(), OptionError> {
        let amended = Amended::<G>::with_settings(settings);
        if let Some((start, _)) = &amended.position {
            amended.game.check_start(start).map_err(OptionError::Idle)?;
        }
        for (index, restriction) in amended.restrictions.iter().enumerate() {
            let verdict = amended.check_occasions(restriction).and_then(|()| amended.check_by_search(index));
            let text = quote(&restriction.text);
            verdict.map_err(|reason| OptionError::Idle(format!("`{FORBID}` {text} can never apply: {reason}")))?;
        }
        Ok(())
    }

    /// The widest occasion of any of some events and actions.
    fn occasion(&self, pattern: &Pattern<G::Action>) -> Occasion {
        let events = pattern.events.iter().map(|&event| self.game.occasion_of_event(event));
        let actions = pattern.actions.iter().map(|&(_, action)| self.game.occasion_of_action(action));
        events.chain(actions).max().unwrap_or(Occasion::Never)
    }

    /// Holds a restriction to what the game says of its events and actions.
    fn check_occasions(&self, restriction: &Restriction<G::Action>) -> Result<(), String> {
        let what = self.occasion(&restriction.what);
        let after = restriction.after.as_ref().map(|after| self.occasion(after));
        require!(what != Occasion::Never, "under these rules, what it forbids never happens");
        require!(what != Occasion::Chance, "it forbids what chance does, and no player chooses");
        require!(after != Some(Occasion::Never), "under these rules, what follows `after` never happens");
        if what == Occasion::AnyTime {
            return Ok(());
        }

        let seats = self.seats() as u32;
        let (mut first_turn, last_turn) = restriction.turns.clone().into_inner();
        if after.is_some_and(|after| after != Occasion::AnyTime) {
            first_turn = first_turn.max(seats + 1);
            require!(first_turn <= last_turn, "no player has had a previous turn by turn {last_turn}");
        }
        if let Who::Order(order) = restriction.who {
            let mut turns = first_turn..=last_turn;
            let own = order as u32 + 1;
            require!(
                turns.any(|turn| (turn - 1) % seats + 1 == own),
                "that player's turns are {own}, {}, {} and so on. `round` counts a turn of each player's",
                own + seats,
                own + 2 * seats
            );
        }
        Ok(())
    }

    /// Tries every way to play up to a restriction's last turn, if it has one and they are few.
    fn check_by_search(&self, index: usize) -> Result<(), String> {
        let restriction = &self.restrictions[index];
        if restriction.is_endless() {
            return Ok(());
        }
        let mut waiting: Vec<_> = (0..self.seats()).map(|first| self.start(first)).collect();
        let mut seen = HashSet::new();
        while let Some(now) = waiting.pop() {
            let is_over = matches!(self.next(&now), Next::Over(_));
            if is_over || !restriction.outlasts(now.past.turn()) || !seen.insert(self.write_position(&now)) {
                continue;
            }
            if seen.len() > MAX_POSITIONS {
                return Ok(());
            }
            if let Some((seat, binding)) = self.binding(&now) {
                let is_forbidden = |action| self.violated_by(&now.state, (seat, binding & 1 << index), action) != 0;
                if self.game.legal(&now.state).into_iter().any(is_forbidden) {
                    return Ok(());
                }
            }
            for action in self.legal(&now) {
                let mut after = now.clone();
                self.apply(&mut after, action);
                waiting.push(after);
            }
        }
        Err("however the game goes, it finds no action to forbid in those turns".to_owned())
    }
}
