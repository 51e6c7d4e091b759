//! What a network sees of a game, so that a player can be learned from the rules alone.

use super::Game;

/// A game that can be [learned](crate::learn). Only [`Inputs::inputs`] and [`Inputs::observe`] are needed; the other
/// methods make learning quicker.
///
/// One network gives each seat a logit from that seat's inputs, and their softmax gives the chances of winning.
pub trait Inputs: Game<State: PartialEq> {
    /// The number of inputs.
    fn inputs(&self) -> usize;

    /// Visits the inputs that are not zero, each with its index and value, as `seat` sees a game that is not over.
    ///
    /// Values should lie between about −1 and 1, and an index visited twice adds up. Say whose turn it is too.
    fn observe(&self, state: &Self::State, seat: usize, visit: impl FnMut(usize, f32));

    /// The sizes and rates that suit this game.
    fn tuning(&self) -> Tuning {
        Tuning::default()
    }

    /// How loosely a player chooses here: an option this much worse in log-odds is `e` times less likely. A game
    /// without dice needs enough for its games to vary. A player who searches is less loose.
    fn temperature(&self, _state: &Self::State) -> f32 {
        0.02
    }

    /// A first guess at what an input of 1 adds to a seat's logit. It helps where games are so long
    /// that few can be played.
    fn prior_weight(&self, _input: usize) -> f32 {
        0.0
    }

    /// In a game for two, the one seat whose view is enough to judge a state by. It halves the work.
    fn viewpoint(&self, _state: &Self::State) -> Option<usize> {
        None
    }

    /// The input that stands for this one in a mirror, if the rules play the same there.
    fn mirror(&self, _input: usize) -> Option<usize> {
        None
    }

    /// Fills an empty grid with every way to finish the turn, or returns `false` to have them found one by one.
    ///
    /// It needs a game for two in which the [viewpoint](Inputs::viewpoint) after the turn is the other seat's, inputs
    /// that are 0 or 1, and a network of [`Tuning::GRID_WIDTH`].
    fn grid(&self, _state: &Self::State, _grid: &mut Grid<Self::Action>) -> bool {
        false
    }
}

/// The sizes and rates with which a game is learned and played. Change the fields of the default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The hidden units of the network. It is rounded up to a multiple of 32.
    pub width: usize,
    /// The most positions to learn from.
    pub positions: u64,
    /// The size of the first steps of learning.
    pub rate: f32,
    /// How far a position learns from the rest of its game (1) rather than from the next position (0).
    pub lambda: f32,
    /// A game of training is left unfinished after this many turns.
    pub max_turns: u32,
    /// The share of the games of training that open with random actions.
    pub random_share: f64,
    /// The most random actions that they open with.
    pub random_opening: u32,
    /// The mean [temperature](Inputs::temperature) in training. Each game has its own.
    pub exploration: f32,
    /// Most games of training stop once a side has this chance of winning, since little is learned from the rest.
    pub resign: f32,
    /// The positions that `master` values for each decision.
    pub search: u32,
    /// The search's exploration constant: its bonus, in log-odds, for an action that it has not tried.
    pub search_exploration: f32,
    /// A search leaves out options that look this much worse than the best, in log-odds.
    pub margin: f32,
    /// How far a search distrusts the best of several noisy values, from 0 for plain minimax to 1.
    pub smoothing: f32,
    /// After so many turns of its own, a player chooses ever more loosely, which breaks a deadlock. One that has been
    /// sure to win for a sixth as long searches ever further.
    pub patience: u32,
}

impl Tuning {
    /// The width of a network that can read a [`Grid`].
    pub const GRID_WIDTH: usize = 256;
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning {
            width: 32,
            positions: 1_000_000,
            rate: 0.004,
            lambda: 0.7,
            max_turns: 1000,
            random_share: 0.6,
            random_opening: 8,
            exploration: 0.1,
            resign: 1.0,
            search: 200,
            search_exploration: 1.2,
            margin: f32::INFINITY,
            smoothing: 0.0,
            patience: 1000,
        }
    }
}

/// The turns of a position as a table, where a turn is two halves that each change the inputs in a way of their own.
/// The network then works out each half once, and not once for every turn that it is part of. A half's events must
/// not depend on the other half either.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grid<Action> {
    /// The inputs that the next player would see if neither half changed anything.
    pub base: Vec<u16>,
    /// The halves of one kind, each with a bit for every column that makes a turn with it.
    pub rows: Vec<(Half<Action>, u64)>,
    /// The halves of the other kind: at most 64.
    pub columns: Vec<Half<Action>>,
    /// The rows that are played after their column, a bit for each. There are at most 64 rows.
    pub played_second: u64,
    /// The turns that do not fit the table, such as those that end the game: one action or two.
    pub others: Vec<(Action, Option<Action>)>,
    /// Further inputs that a row switches on, in the order of the rows, and that a column does.
    pub(crate) row_extras: Vec<(usize, u16)>,
    pub(crate) column_extras: Vec<(usize, u16)>,
}

/// Half a turn in a [`Grid`].
#[derive(Clone, Copy, Debug)]
pub struct Half<Action> {
    /// What is played.
    pub action: Action,
    /// The input that it switches off.
    pub off: u16,
    /// The input that it switches on.
    pub on: u16,
    /// A second input that it switches on.
    pub also_on: Option<u16>,
}

impl<Action> Grid<Action> {
    pub(crate) fn new() -> Self {
        Grid {
            base: Vec::new(),
            rows: Vec::new(),
            columns: Vec::new(),
            played_second: 0,
            others: Vec::new(),
            row_extras: Vec::new(),
            column_extras: Vec::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.base.clear();
        self.rows.clear();
        self.columns.clear();
        self.played_second = 0;
        self.others.clear();
        self.row_extras.clear();
        self.column_extras.clear();
    }
}
