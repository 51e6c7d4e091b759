//! The models that learned agents play by: read from a file, found in the cache, or trained.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;

use super::decision::Agent;
use super::error::AgentError;
use super::learned::Learned;
use super::player::Player;
use super::spec::{Kind, Spec};
use crate::game::{About, Batch, Game, Inputs, MAX_SEATS};
use crate::learn::{Cache, Decider, Model, Progress, Recipe, Reply, Trainer};
use crate::options::Settings;

/// The largest model file, in bytes.
const MAX_BYTES: u64 = 256 << 20;

/// A judge learns from an eighth of the positions that a player does, but from this many at least.
const JUDGE_POSITIONS: u64 = 100_000;

/// Is told how a training is going, may ask for the model as it is so far, and may break the training off.
pub(crate) type TrainingWatch<'a> = &'a mut dyn FnMut(&Progress, &dyn Fn() -> Model) -> ControlFlow<()>;

/// Makes the opponent of a best reply.
pub(super) type Opponents<'a, G> = &'a dyn Fn(&Reply) -> Result<Player<G>, AgentError>;

/// What a game's inputs give it.
pub(super) trait Learning<G: Game>: Send + Sync {
    /// How to make the model that a learned agent plays by. For one in a file, it is what the file says.
    fn recipe(&self, game: &G, spec: &Spec) -> Result<Recipe, AgentError>;

    /// A recipe's model: one that is already at hand, or else trained now.
    fn model(
        &self,
        game: &G,
        recipe: &Recipe,
        opponents: Opponents<'_, G>,
        watch: TrainingWatch<'_>,
    ) -> Result<Arc<Model>, AgentError>;

    fn agent(&self, game: &G, model: Arc<Model>, kind: Kind) -> Box<dyn Fn() -> Box<dyn Agent<G>> + Send + Sync>;

    /// About how many games make a model that is good enough to tell who leads, in a few seconds.
    fn games_for_a_judge(&self, game: &G) -> u64;

    fn chances(&self, game: &G, model: &Model, state: &G::State) -> [f32; MAX_SEATS];

    /// Each legal action, with the deciding seat's chance after it.
    fn analyse(&self, game: &G, model: Arc<Model>, kind: Kind, state: &G::State) -> Vec<(G::Action, f32)>;
}

/// The models that have been read or trained, which a cache that cannot be written would not keep.
pub(super) struct Models<G> {
    about: &'static About,
    settings: fn(&G) -> Settings,
    kept: Mutex<HashMap<Recipe, Arc<Model>>>,
}

impl<G: Inputs> Models<G> {
    pub(super) fn new(about: &'static About, settings: fn(&G) -> Settings) -> Self {
        Models { about, settings, kept: Mutex::default() }
    }

    fn keep(&self, model: Model) -> Arc<Model> {
        let model = Arc::new(model);
        self.kept.lock().insert(model.recipe().clone(), Arc::clone(&model));
        model
    }

    fn find(&self, recipe: &Recipe) -> Option<Arc<Model>> {
        self.kept.lock().get(recipe).cloned()
    }

    fn self_play(&self, game: &G, seed: u64) -> Recipe {
        let About { name, version, .. } = *self.about;
        let name = if version == 1 { name.to_owned() } else { format!("{name} {version}") };
        Recipe::new(&name, &(self.settings)(game).pairs().join(" "), seed)
    }

    fn read(&self, game: &G, path: &Path) -> Result<Model, String> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| format!("cannot be read: {error}"))? as u64 > MAX_BYTES {
            return Err(format!("is larger than the limit of {} MiB", MAX_BYTES >> 20));
        }
        let model = Model::from_bytes(&bytes).map_err(|error| error.to_string())?;
        let mut wanted = self.self_play(game, 0);
        if same_rules(&wanted, model.recipe()) {
            wanted.rules.clone_from(&model.recipe().rules);
        }
        model.check(game, &wanted).map(|()| model).map_err(|error| error.to_string())
    }
}

/// Whether two recipes differ in their rules by a starting position at most, which changes no position's worth.
fn same_rules(one: &Recipe, other: &Recipe) -> bool {
    // Restrictions are written after the position, and all else before it.
    let parts = |recipe: &Recipe| {
        let rules = format!(" {}", recipe.rules);
        let (start, forbidden) = rules.split_once(" forbid=").unwrap_or((&rules, ""));
        (start.split(" position=").next().map(|options| options.trim().to_owned()), forbidden.to_owned())
    };
    parts(one) == parts(other)
}

fn nodes<G: Inputs>(game: &G, kind: Kind) -> u32 {
    if let Kind::Learned(nodes) = kind { nodes } else { game.tuning().search }
}

impl<G: Inputs + 'static> Learning<G> for Models<G> {
    fn recipe(&self, game: &G, spec: &Spec) -> Result<Recipe, AgentError> {
        if let Some(file) = &spec.model.file {
            let model = self.read(game, file).map_err(|reason| AgentError::Model { file: file.clone(), reason })?;
            return Ok(self.keep(model).recipe().clone());
        }
        let own = self.self_play(game, spec.model.seed.unwrap_or(1)).games(spec.model.games);
        let reply =
            |aim| Reply { opponent: spec.without("reply"), model: None, aim, start: Some(Box::new(own.clone())) };
        Ok(Recipe { reply: spec.model.reply.map(reply), ..own.clone() })
    }

    fn model(
        &self,
        game: &G,
        recipe: &Recipe,
        opponents: Opponents<'_, G>,
        watch: TrainingWatch<'_>,
    ) -> Result<Arc<Model>, AgentError> {
        let own = self.self_play(game, 0);
        let from_a_file = || self.find(recipe).filter(|_| same_rules(recipe, &own));
        if (&recipe.game, &recipe.rules, recipe.version) != (&own.game, &own.rules, own.version)
            && from_a_file().is_none()
        {
            return Err(Kind::Learned(0).needs("a recipe for these rules, and for this version of the learner"));
        }
        let cache = Cache::default();
        if let Some(model) = self.find(recipe).or_else(|| cache.find(game, recipe).map(|model| self.keep(model))) {
            return Ok(model);
        }
        let start = recipe.reply.as_ref().and_then(|reply| reply.start.as_deref());
        let start = start.map(|start| self.model(game, start, opponents, watch)).transpose()?;
        let opponent = recipe.reply.as_ref().map(opponents).transpose()?;
        let decider = || -> Decider<'_, G> {
            let mut agent = opponent.as_ref().map_or_else(|| Player::random().agent(), Player::agent);
            Box::new(move |state, seat, stream| agent.choose(game, state, seat, stream))
        };
        let trainer = match &recipe.reply {
            None => Trainer::new(game, recipe.clone()),
            Some(reply) => {
                Trainer::against(game, recipe.clone(), &reply.opponent, &decider, reply.aim, start.as_deref())
                    .map_err(|error| Kind::Learned(0).needs(format!("a model to start from, but {error}")))?
            }
        };
        let model = cache.get_watched(trainer, |trainer| watch(trainer.progress(), &|| trainer.model()));
        Ok(self.keep(model.map_err(|_| AgentError::Stopped)?))
    }

    fn agent(&self, game: &G, model: Arc<Model>, kind: Kind) -> Box<dyn Fn() -> Box<dyn Agent<G>> + Send + Sync> {
        let nodes = nodes(game, kind);
        Box::new(move || Box::new(Learned::searching(Arc::clone(&model), nodes)))
    }

    fn games_for_a_judge(&self, game: &G) -> u64 {
        let sample = game.playouts(&Batch::new(0, 0..20, game.tuning().max_turns), None);
        let actions: u64 = sample.iter().map(|record| u64::from(record.actions)).sum();
        // A position to learn from comes about every second action.
        (game.tuning().positions / 8).max(JUDGE_POSITIONS) * 2 * sample.len() as u64 / actions.max(1)
    }

    fn chances(&self, game: &G, model: &Model, state: &G::State) -> [f32; MAX_SEATS] {
        model.chances(game, state)
    }

    fn analyse(&self, game: &G, model: Arc<Model>, kind: Kind, state: &G::State) -> Vec<(G::Action, f32)> {
        Learned::searching(model, nodes(game, kind)).analyse(game, state)
    }
}
