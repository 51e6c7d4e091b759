//! A trained model, and its file.

use serde::{Deserialize, Serialize};

use super::evaluator::{Evaluator, Replier, Scratch, next_side};
use super::file::{self, ModelError, Tensor};
use super::network::Network;
use super::progress::Progress;
use super::recipe::Recipe;
use super::weights::{MAX_WEIGHT, Weights};
use crate::game::{Inputs, MAX_SEATS, Next, Stake, side_of};

/// The names of a model's tensors, in the order of the rows of [`Weights`].
const TENSORS: [&str; 4] = ["hidden.weight", "hidden.role", "hidden.bias", "output.weight"];

/// What has been learned of one variant of a game.
#[derive(Clone)]
pub struct Model {
    recipe: Recipe,
    training: Progress,
    pub(super) network: Network,
}

#[derive(Serialize, Deserialize)]
struct Header {
    recipe: Recipe,
    training: Progress,
}

impl Model {
    pub(super) fn new(recipe: Recipe, training: Progress, weights: Weights) -> Model {
        Model { recipe, training, network: Network::new(weights) }
    }

    /// How the model was made.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The games that it learned from.
    pub fn games(&self) -> u64 {
        self.training.games
    }

    /// How its training went.
    pub fn training(&self) -> &Progress {
        &self.training
    }

    /// Each seat's chance of winning from any state, which partners share, with an equal share of each game that no one wins.
    ///
    /// A best reply takes it that the deciding seat is its own, or seat 0 where none decides. The figures mean
    /// nothing for a variant other than the recipe's.
    pub fn chances<G: Inputs>(&self, game: &G, state: &G::State) -> [f32; MAX_SEATS] {
        let scratch = &mut Scratch::default();
        let logits = match next_side(game, state, Stake::FIRST) {
            Next::Seat(side) => {
                self.evaluator(game, side, Stake::FIRST, scratch).candidates(state, side, 0.0, &mut Vec::new())
            }
            _ => self.evaluator(game, 0, Stake::FIRST, scratch).evaluate(state),
        };
        let values = logits.softmax(game.seats());
        std::array::from_fn(|seat| if seat < game.seats() { values[side_of(game, state, seat)] } else { 0.0 })
    }

    /// The model at work for a side.
    pub(super) fn evaluator<'a, G: Inputs>(
        &'a self,
        game: &'a G,
        side: usize,
        stake: Stake,
        scratch: &'a mut Scratch<G::Action>,
    ) -> Evaluator<'a, G> {
        let replier = self.recipe.aim().map(|aim| Replier { side, aim });
        Evaluator { game, network: &self.network, replier, stake, scratch }
    }

    /// Checks that the model was trained for the game and the rules that `wanted` names, and has that game's inputs.
    ///
    /// # Errors
    /// If it was not, or has not.
    pub fn check<G: Inputs>(&self, game: &G, wanted: &Recipe) -> Result<(), ModelError> {
        let describe = |recipe: &Recipe| match recipe.rules.as_str() {
            "" => format!("`{}` with its default rules", recipe.game.escape_debug()),
            rules => format!("`{}` with `{}`", recipe.game.escape_debug(), rules.escape_debug()),
        };
        if self.recipe.game != wanted.game || self.recipe.rules != wanted.rules {
            return Err(ModelError(format!("it was trained for {}, not {}", describe(&self.recipe), describe(wanted))));
        }
        let inputs = self.network.weights.inputs;
        if inputs != game.inputs() {
            return Err(ModelError(format!("it has {inputs} inputs, and the game has {}", game.inputs())));
        }
        Ok(())
    }

    /// The model as a safetensors file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = &self.network.weights;
        let mut numbers = weights.numbers();
        let mut tensors = Vec::new();
        for (name, shape) in std::iter::zip(TENSORS, shapes(weights.inputs, weights.width())) {
            let numbers = numbers.by_ref().take(shape.iter().product()).collect();
            tensors.push(Tensor { name: name.to_owned(), shape, numbers });
        }
        file::write(&Header { recipe: self.recipe.clone(), training: self.training.clone() }, &tensors)
    }

    /// Reads what [`Model::to_bytes`] wrote, whichever trainer made it. [`Model::check`] tells whether it suits a game.
    ///
    /// # Errors
    /// If the bytes are damaged, or are not a model.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
        let (Header { recipe, training }, tensors) = file::read(bytes)?;
        let find = |name: &str| tensors.iter().find(|tensor| tensor.name == name);
        let found: Vec<&Tensor> = TENSORS.into_iter().filter_map(find).collect();
        let (inputs, width) = match found.first().map(|tensor| &tensor.shape[..]) {
            Some(&[inputs, width]) if width > 0 => (inputs, width),
            _ => return Err(ModelError::damaged("it has no hidden layer")),
        };
        if !found.iter().map(|tensor| &tensor.shape).eq(&shapes(inputs, width)) {
            return Err(ModelError::damaged("its tensors do not fit together"));
        }
        let mut weights = Weights::zeros(inputs, width);
        for (row, numbers) in found.iter().flat_map(|tensor| tensor.numbers.chunks(width)).enumerate() {
            weights.set_row(row, numbers);
        }
        if weights.numbers().any(|weight| weight.abs() > 2.0 * MAX_WEIGHT) {
            return Err(ModelError::damaged("a weight is larger than the format allows"));
        }
        Ok(Model::new(recipe, training, weights))
    }
}

fn shapes(inputs: usize, width: usize) -> [Vec<usize>; 4] {
    [vec![inputs, width], vec![width], vec![width], vec![width]]
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Model").field("recipe", &self.recipe).field("games", &self.games()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::{Cache, Trainer, VERSION};
    use crate::parques::Parques;

    /// A file with a right checksum, whose tensors have these shapes and hold one number throughout.
    fn file_of(recipe: Recipe, shapes: &[&[usize]], weight: f32) -> Vec<u8> {
        let tensor = |(name, shape): (&str, &&[usize])| {
            let numbers = vec![weight; shape.iter().product()];
            Tensor { name: name.to_owned(), shape: shape.to_vec(), numbers }
        };
        let tensors: Vec<_> = TENSORS.into_iter().zip(shapes).map(tensor).collect();
        file::write(&Header { recipe, training: Progress::default() }, &tensors)
    }

    #[test]
    fn wrong_shapes_and_weights_are_refused() {
        let sound: &[&[usize]] = &[&[3, 32], &[32], &[32], &[32]];
        for (shapes, weight, cause) in [
            (sound, 1e30, "larger than"),
            (sound, f32::NAN, "finite"),
            (&sound[..3], 0.5, "do not fit"),
            (&[&[3, 32], &[32], &[64], &[32]], 0.5, "do not fit"),
            (&[&[0, 1 << 40], &[32], &[32], &[32]], 0.5, "do not fit"),
            (&[&[1 << 40, 0], &[0], &[0], &[0]], 0.5, "no hidden layer"),
            (&[], 0.5, "no hidden layer"),
        ] {
            let error = Model::from_bytes(&file_of(Recipe::new("game", "", 1), shapes, weight)).unwrap_err();
            assert!(error.to_string().contains(cause), "{shapes:?} {weight}: {error}");
        }
    }

    #[test]
    fn a_network_of_any_width_has_the_output_of_its_own_units() {
        for width in [1, 5, 32, 48, 512] {
            let bytes = file_of(Recipe::new("game", "", 1), &[&[3, width], &[width], &[width], &[width]], 0.25);
            let weights = Model::from_bytes(&bytes).unwrap().network.weights;
            let mut hidden = weights.row(0).to_vec();
            // Each unit sums its bias and one input to 0.5, squares that, and has an output weight of 0.25.
            assert_eq!(weights.forward(&[(2, 1.0)], &mut hidden), width as f32 * 0.0625);
        }
    }

    #[test]
    fn the_cache_tells_trainers_and_widths_apart() {
        let game = Parques::new(&[("players", "2"), ("tokens", "1")]).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::at(folder.path());
        let ours = Recipe::new("parques", "", 1).games(1);
        let theirs = Recipe { version: VERSION + 1, ..ours.clone() };
        for recipe in [&ours, &theirs] {
            let bytes = file_of(recipe.clone(), &[&[game.inputs(), 96], &[96], &[96], &[96]], 0.25);
            assert!(cache.keep(&Model::from_bytes(&bytes).unwrap()));
        }
        assert!(cache.find(&game, &theirs).is_some());
        assert!(cache.find(&game, &ours).is_none());
        assert_eq!(*Trainer::new(&game, theirs).recipe(), ours);
    }
}
