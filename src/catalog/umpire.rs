//! The reference engine's word on a game's own states and actions.

use crate::game::{Configurable, Game, Record, Referee, Refereed, Refusal};
use crate::verify::lockstep::validate;
use crate::verify::scenario::{self, Fault, Scenario};

/// The game that a scenario played: its start if that could be read, its actions, and whether it passed.
type Scripted<G> = (Option<<G as Game>::State>, Vec<<G as Game>::Action>, Result<(), Fault>);

/// Why a recorded game is wrong, if it is.
type Verdict = Result<(), String>;

pub(super) struct Umpire<G: Game> {
    pub(super) script: fn(&G, &Scenario) -> Scripted<G>,
    pub(super) validate: fn(&G, &Record, &[G::Action]) -> Verdict,
    pub(super) refusal: fn(&G, &G::State, G::Action) -> Option<Refusal>,
    pub(super) timeout: fn(&G, &G::State) -> Option<G::Action>,
}

impl<G: Configurable> Umpire<G> {
    /// `R` is the game itself, or a stand-in for a game with one engine.
    pub(super) fn by<R: Refereed<State = G::State, Action = G::Action>>() -> Self {
        Umpire {
            script: |game, scenario| {
                let settings = game.settings();
                let played = scenario::run::<R>(scenario, &settings, None);
                (played.start.map(|start| R::with_settings(&settings).pack(&start)), played.actions, played.result)
            },
            validate: |game, record, actions| validate(&R::with_settings(&game.settings()), record, actions),
            refusal: |game, state, action| {
                let game = R::with_settings(&game.settings());
                game.reference().refusals(&game.unpack(state), action).into_iter().next()
            },
            timeout: |game, state| R::with_settings(&game.settings()).timeout(state),
        }
    }
}
