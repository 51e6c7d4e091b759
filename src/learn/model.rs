//! A trained model, and its file.

use serde::{Deserialize, Serialize};

use super::file::{self, ModelError, Tensor};
use super::judge::{Desk, Judge, Role, next_side};
use super::network::Network;
use super::progress::Progress;
use super::recipe::{Recipe, VERSION};
use super::weights::{LANES, LIMIT, Weights};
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
        let desk = &mut Desk::default();
        let standings = match next_side(game, state, Stake::FIRST) {
            Next::Seat(side) => self.judge(game, side, Stake::FIRST, desk).choices(state, side, 0.0, &mut Vec::new()),
            _ => self.judge(game, 0, Stake::FIRST, desk).value(state),
        };
        let chances = standings.chances(game.seats());
        std::array::from_fn(|seat| if seat < game.seats() { chances[side_of(game, state, seat)] } else { 0.0 })
    }

    /// The model at work for a side.
    pub(super) fn judge<'a, G: Inputs>(
        &'a self,
        game: &'a G,
        seat: usize,
        stake: Stake,
        desk: &'a mut Desk<G::Action>,
    ) -> Judge<'a, G> {
        Judge { game, network: &self.network, role: self.recipe.aim().map(|aim| Role { seat, aim }), stake, desk }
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
        match self.network.weights.inputs {
            inputs if inputs == game.inputs() => Ok(()),
            inputs => Err(ModelError(format!("it has {inputs} inputs, and the game has {}", game.inputs()))),
        }
    }

    /// The model as a safetensors file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = &self.network.weights;
        let mut numbers = weights.numbers();
        let tensors = std::iter::zip(TENSORS, shapes(weights.inputs, weights.width())).map(|(name, shape)| {
            let numbers = numbers.by_ref().take(shape.iter().product()).collect();
            Tensor { name: name.to_owned(), shape, numbers }
        });
        file::write(
            &Header { recipe: self.recipe.clone(), training: self.training.clone() },
            &tensors.collect::<Vec<_>>(),
        )
    }

    /// Reads what [`Model::to_bytes`] wrote. [`Model::check`] tells whether it suits a game.
    ///
    /// # Errors
    /// If the bytes are damaged, are not a model, or come from another version of the learner.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
        let (Header { recipe, training }, tensors) = file::read(bytes)?;
        if recipe.version != VERSION {
            let version = recipe.version;
            return Err(ModelError(format!(
                "it is from version {version} of the learner, not {VERSION}: train it again"
            )));
        }
        let find = |name: &str| tensors.iter().find(|tensor| tensor.name == name);
        let found: Vec<&Tensor> = TENSORS.into_iter().filter_map(find).collect();
        let (inputs, width) = match found.first().map(|tensor| &tensor.shape[..]) {
            Some(&[inputs, width]) if width > 0 && width % LANES == 0 => (inputs, width),
            _ => return Err(ModelError::damaged("it has no hidden layer of a width that can be used")),
        };
        if !found.iter().map(|tensor| &tensor.shape).eq(&shapes(inputs, width)) {
            return Err(ModelError::damaged("its tensors do not fit together"));
        }
        let mut weights = Weights::zeros(inputs, width);
        weights.numbers_mut().zip(found.iter().flat_map(|tensor| &tensor.numbers)).for_each(|(to, from)| *to = *from);
        if weights.numbers().any(|weight| weight.abs() > 2.0 * LIMIT) {
            return Err(ModelError::damaged("a weight is larger than training allows"));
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

    /// Files whose checksum is right, as a hostile one's would be.
    #[test]
    fn wrong_shapes_weights_and_versions_are_refused() {
        let read = |version: u32, shapes: &[&[usize]], weight: f32| {
            let tensor = |(name, shape): (&str, &&[usize])| {
                let numbers = vec![weight; shape.iter().product()];
                Tensor { name: name.to_owned(), shape: shape.to_vec(), numbers }
            };
            let header =
                Header { recipe: Recipe { version, ..Recipe::new("game", "", 1) }, training: Progress::default() };
            let tensors: Vec<_> = TENSORS.into_iter().zip(shapes).map(tensor).collect();
            Model::from_bytes(&file::write(&header, &tensors)).map(drop).map_err(|error| error.to_string())
        };
        let sound: &[&[usize]] = &[&[3, 32], &[32], &[32], &[32]];
        assert_eq!(read(VERSION, sound, 0.5), Ok(()));
        for (version, shapes, weight, cause) in [
            (VERSION + 1, sound, 0.5, "train it again"),
            (VERSION, sound, 1e30, "larger than"),
            (VERSION, sound, f32::NAN, "finite"),
            (VERSION, &sound[..3], 0.5, "do not fit"),
            (VERSION, &[&[3, 32], &[32], &[64], &[32]], 0.5, "do not fit"),
            (VERSION, &[&[0, 1 << 40], &[32], &[32], &[32]], 0.5, "do not fit"),
            (VERSION, &[&[1 << 40, 0], &[0], &[0], &[0]], 0.5, "no hidden layer"),
            (VERSION, &[&[3, 5], &[5], &[5], &[5]], 0.5, "no hidden layer"),
            (VERSION, &[], 0.5, "no hidden layer"),
        ] {
            assert!(read(version, shapes, weight).is_err_and(|error| error.contains(cause)), "{shapes:?} {weight}");
        }
    }
}
