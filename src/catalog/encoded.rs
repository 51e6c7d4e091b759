//! The states and the environments of a game that has an encoding.

use std::sync::Arc;

use super::any_state::{AnyState, LegalAction, Situation};
use super::environments::{Stepping, Tables};
use super::error::CatalogError;
use super::opened::Opened;
use super::services::Encoder;
use crate::game::{Configurable, Encoded, Next, Notation, Refusal, Spaces, rewards};
use crate::language::Language;
use crate::text::require;

impl<G: Configurable + Encoded + Notation<State: Copy + Eq>> Encoder for Opened<G> {
    fn spaces(&self) -> Spaces {
        self.game.spaces()
    }

    fn state(&self, position: Option<&str>, first: usize) -> Result<AnyState, CatalogError> {
        require!(first < self.game.seats(), "there is no seat {first}: they are numbered from 0");
        let state = position.map_or_else(|| Ok(self.game.start(first)), |text| self.game.read_position(text))?;
        let opened = Arc::new(Opened::new(self.game.clone(), Arc::clone(&self.has)));
        Ok(AnyState(Arc::new(Situated { opened, state })))
    }

    fn environments(
        &self,
        count: usize,
        opponents: &[&str],
        max_turns: u32,
    ) -> Result<Box<dyn Stepping>, CatalogError> {
        let room = self.game.seats() - 1;
        require!(opponents.len() <= room, "there are {} opponents, and seats for {room}", opponents.len());
        let opponents = opponents.iter().cycle().take(room).map(|name| self.player(name)).collect::<Result<_, _>>()?;
        Ok(Box::new(Tables::new(self.game.clone(), count, opponents, max_turns)))
    }
}

struct Situated<G: Configurable> {
    opened: Arc<Opened<G>>,
    state: G::State,
}

impl<G: Configurable + Encoded + Notation<State: Copy + Eq>> Situation for Situated<G> {
    fn next(&self) -> Next {
        self.opened.game.next(&self.state)
    }

    fn began_in(&self, seat: usize) -> Option<usize> {
        (seat < self.opened.game.seats()).then(|| self.opened.game.began_in(&self.state, seat))
    }

    fn legal(&self) -> Vec<LegalAction> {
        let (game, state, is_chance) = (&self.opened.game, &self.state, self.next() == Next::Chance);
        let legal = game.legal(state);
        let total: u32 = legal.iter().map(|&action| game.weight(state, action)).sum();
        let describe = |action| LegalAction {
            word: game.write_action(action),
            index: (!is_chance).then(|| game.index_of(state, action)),
            probability: is_chance.then(|| f64::from(game.weight(state, action)) / f64::from(total)),
        };
        legal.into_iter().map(describe).collect()
    }

    fn play(&self, word: &str) -> Result<(AnyState, bool), CatalogError> {
        let (game, mut state) = (&self.opened.game, self.state);
        let action = game.read_action(word)?;
        if let Some(Refusal { clause, reason }) = (self.opened.umpire().refusal)(game, &state, action) {
            return Err(CatalogError::Illegal { action: game.write_action(action), clause, reason });
        }
        let ends_turn = game.apply(&mut state, action).ends_turn();
        Ok((AnyState(Arc::new(Situated { opened: Arc::clone(&self.opened), state })), ends_turn))
    }

    fn position(&self) -> String {
        self.opened.game.write_position(&self.state)
    }

    fn picture(&self) -> String {
        self.opened.game.picture(&self.state)
    }

    fn svg(&self) -> String {
        let (game, renderer) = (&self.opened.game, self.opened.renderer());
        (renderer.stage)(game, Language::English).still(&(renderer.scene)(game, &self.state, None, Language::English))
    }

    fn observation(&self, seat: usize) -> Option<Vec<u8>> {
        let game = &self.opened.game;
        let mut observation = (seat < game.seats()).then(|| vec![0; game.spaces().observation_size()])?;
        game.encode(&self.state, seat, &mut observation);
        Some(observation)
    }

    fn rewards(&self) -> Vec<f32> {
        let game = &self.opened.game;
        let rewards = if let Next::Over(outcome) = self.next() {
            rewards(game, &self.state, outcome)
        } else {
            Default::default()
        };
        rewards[..game.seats()].to_vec()
    }
}
