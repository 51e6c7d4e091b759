//! A game under one choice of options, with whatever its entry registered.

use std::sync::Arc;

use parking_lot::Mutex;

use super::any_game::Listed;
use super::bots::Program;
use super::checks::Checks;
use super::error::CatalogError;
use super::services::{Encoder, Learner, Notated, Services, Solvable};
use super::umpire::Umpire;
use crate::agent::{AgentError, Player, Roster};
use crate::game::scene::Renderer;
use crate::game::{About, Configurable, Game, Next};
use crate::learn::Recipe;
use crate::options::{OptionError, Settings};
use crate::sim::{Batches, Bots, GameInfo, Layout, Playable, RunSpec, Scribe, Simulation};
use crate::text::{fold, quote};
use crate::verify::logs::Rulebook;

/// A game's capabilities. Each is a value that was made where the trait behind it was known to be implemented, so that
/// nothing here asks more of the game than [`Game`].
pub(super) struct Capabilities<G: Game> {
    pub(super) roster: Roster<G>,
    pub(super) writing: Option<Writing<G>>,
    pub(super) has_reference: bool,
    pub(super) renderer: Option<Renderer<G>>,
    pub(super) solvable: Option<fn(&Opened<G>) -> &dyn Solvable>,
    /// The exact chance of a seat in each of some states, all of which can follow one, on so many threads.
    pub(super) exact: Option<Exact<G>>,
    pub(super) logs: Option<Rulebook>,
    pub(super) encoding: Option<Encoding<G>>,
    pub(super) amended: Option<Amendable>,
}

/// The same game from a position or under restrictions, and what says why it cannot read them.
pub(super) struct Amendable {
    pub(super) listed: Arc<dyn Listed>,
    pub(super) check: fn(&Settings) -> Result<(), OptionError>,
    pub(super) check_effect: fn(&Settings) -> Result<(), OptionError>,
}

impl<G: Game + 'static> Capabilities<G> {
    pub(super) fn new(about: &'static About) -> Self {
        Capabilities {
            roster: Roster::new(Some(about)),
            writing: None,
            has_reference: false,
            renderer: None,
            solvable: None,
            exact: None,
            logs: None,
            encoding: None,
            amended: None,
        }
    }
}

pub(super) type Exact<G> =
    fn(&G, &<G as Game>::State, &[<G as Game>::State], usize, Option<usize>) -> Result<Vec<f64>, CatalogError>;

/// Lists first turns, each in words and as actions.
type FirstTurns<G> = fn(&G) -> Vec<(String, Vec<<G as Game>::Action>)>;

/// What comes with a notation.
pub(super) struct Writing<G: Game> {
    pub(super) notated: fn(&Opened<G>) -> &dyn Notated,
    pub(super) first_turns: FirstTurns<G>,
    pub(super) spell: fn(&G, G::Action) -> String,
    pub(super) seat_bot: fn(&Arc<Program>, &G) -> Player<G>,
    pub(super) checks: Box<dyn Checks>,
    pub(super) umpire: Umpire<G>,
}

/// What comes with an encoding.
pub(super) struct Encoding<G: Game> {
    pub(super) encoder: fn(&Opened<G>) -> &dyn Encoder,
    pub(super) scribe: for<'g> fn(&'g G, Layout) -> Scribe<'g, G>,
}

pub(super) struct Opened<G: Game> {
    pub(super) game: G,
    pub(super) has: Arc<Capabilities<G>>,
    /// Those made so far, by the names asked for, since making one may mean solving the game.
    players: Mutex<Vec<(String, Player<G>)>>,
    pub(super) bots: Vec<Player<G>>,
    programs: Vec<Arc<Program>>,
}

impl<G: Configurable> Opened<G> {
    pub(super) fn new(game: G, has: Arc<Capabilities<G>>) -> Self {
        Opened { game, has, players: Mutex::default(), bots: Vec::new(), programs: Vec::new() }
    }

    pub(super) fn bot(&self, name: &str) -> Option<&Player<G>> {
        self.bots.iter().find(|bot| fold(bot.name()) == fold(name))
    }

    pub(super) fn player(&self, name: &str) -> Result<Player<G>, AgentError> {
        if let Some(bot) = self.bot(name) {
            return Ok(bot.clone());
        }
        if let Some((_, player)) = self.players.lock().iter().find(|(known, _)| known == name) {
            return Ok(player.clone());
        }
        let player = self.has.roster.player(&self.game, name)?;
        self.players.lock().push((name.to_owned(), player.clone()));
        Ok(player)
    }

    pub(super) fn simulation(&self, run: &RunSpec) -> Result<Simulation<'_, G>, AgentError> {
        let roster = &self.has.roster;
        let player = |name: &str| match run.recipes.get(name) {
            None => self.player(name),
            recipe => roster.player_as_recorded(&self.game, name, recipe),
        };
        let judge = run.judge.as_ref().map(|name| roster.judge_of(&self.game, name, run.recipes.get(name)));
        let turns = if run.openings.is_empty() { Vec::new() } else { self.written_first_turns() };
        let opening = |words: &String| {
            let turn = turns.iter().find(|(own, _)| own == words).map(|(_, actions)| actions.clone());
            turn.ok_or_else(|| AgentError::Malformed(format!("{} is not a first turn", quote(words))))
        };
        let openings = run.openings.iter().map(opening).collect::<Result<_, _>>()?;
        let players = run.agents.iter().map(|name| player(name)).collect::<Result<_, _>>()?;
        let mut simulation = Simulation::of(&self.game, run, players);
        simulation.judge = judge.transpose()?.or_else(|| roster.judge.clone());
        simulation.scales = run.weighs_luck.then_some(roster.luck);
        simulation.openings = openings;
        if let Some(writing) = &self.has.writing
            && !run.bots.is_empty()
        {
            let check = Box::new(|| self.programs.iter().try_for_each(|program| program.check()));
            simulation.bots = Some(Bots { spell: writing.spell, check });
        }
        Ok(simulation)
    }

    fn written_first_turns(&self) -> Vec<(String, Vec<G::Action>)> {
        self.has.writing.as_ref().map(|writing| (writing.first_turns)(&self.game)).unwrap_or_default()
    }
}

impl<G: Configurable> Playable for Opened<G> {
    fn info(&self) -> GameInfo {
        GameInfo::of(&self.game)
    }

    fn has_luck(&self) -> bool {
        let (game, start) = (&self.game, self.game.start(0));
        let has_luck = |roll| (self.has.roster.luck)(game, &start, roll).is_some();
        game.next(&start) == Next::Chance && game.random_action(&start, 0).is_some_and(has_luck)
    }

    fn judge(&self) -> Option<String> {
        self.has.roster.games_for_a_judge(&self.game).map(|games| format!("learned:games={games}"))
    }

    fn recipe(&self, agent: &str) -> Result<Option<Recipe>, AgentError> {
        if self.bot(agent).is_some() { Ok(None) } else { self.has.roster.recipe(&self.game, agent) }
    }

    fn batches(&self, run: &RunSpec) -> Result<Box<dyn Batches + '_>, AgentError> {
        Ok(Box::new(self.simulation(run)?))
    }

    fn first_turns(&self) -> Vec<String> {
        self.written_first_turns().into_iter().map(|(words, _)| words).collect()
    }
}

impl<G: Configurable> Services for Opened<G> {
    fn notated(&self) -> Option<&dyn Notated> {
        self.has.writing.as_ref().map(|writing| (writing.notated)(self))
    }

    fn seat_bot(&mut self, bot: &Arc<Program>) {
        self.programs.push(Arc::clone(bot));
        self.bots.extend(self.has.writing.as_ref().map(|writing| (writing.seat_bot)(bot, &self.game)));
    }

    fn encoder(&self) -> Option<&dyn Encoder> {
        self.has.encoding.as_ref().map(|encoding| (encoding.encoder)(self))
    }

    fn learner(&self) -> &dyn Learner {
        self
    }

    fn solvable(&self) -> Option<&dyn Solvable> {
        self.has.solvable.map(|solvable| solvable(self))
    }
}
