//! Proptest's strategies for rules and positions, made from what each game declares, and the runner of a property.

use fairboard::unstable::{Sample, declared_settings, rules_are_valid};
use libtest_mimic::Trial;
use proptest::option::weighted;
use proptest::prelude::{Strategy, TestCaseError, any};
use proptest::sample::select;
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::case;

/// A case that tries a property on so many seeded values, and shrinks any that fails.
pub(crate) fn property<S: Strategy + Send + 'static>(
    name: String,
    cases: u32,
    values: S,
    holds: impl Fn(&S::Value) -> Result<(), String> + Send + 'static,
) -> Trial {
    case(name, move || {
        let max_shrink_iters = if std::env::var_os("FAIL_FAST").is_some() { 0 } else { 20_000 };
        let config = Config {
            cases,
            max_shrink_iters,
            failure_persistence: None,
            rng_seed: RngSeed::Fixed(1),
            ..Config::default()
        };
        let result = TestRunner::new(config).run(&values, |value| holds(&value).map_err(TestCaseError::fail));
        result.unwrap_or_else(|error| panic!("{error}"));
    })
}

/// Valid rules, like `size=4 stack=2`. They shrink towards the defaults.
pub(crate) fn rules(game: &'static str) -> impl Strategy<Value = String> + Send {
    let options: Vec<_> = declared_settings(game).into_iter().map(|ways| weighted(0.55, select(ways))).collect();
    // Options are declared oldest first, and the shortcuts know only the older ones, so half the draws stop short.
    (0..2 * options.len(), options).prop_map(move |(most, settings)| {
        let mut left: Vec<String> = settings.into_iter().take(most + 1).flatten().collect();
        let mut rules = String::new();
        // Twice round, since a value may be possible only once a later option has changed.
        for _ in 0..2 {
            left.retain(|setting| {
                let more = format!("{rules} {setting}");
                rules_are_valid(game, &more).then(|| rules = more).is_none()
            });
        }
        rules.trim().to_owned()
    })
}

/// Rules, a position under them and up to so many actions from it.
pub(crate) fn samples(game: &'static str, actions: usize) -> impl Strategy<Value = Sample> + Send {
    let parts = (rules(game), 0..=actions, any::<u64>());
    Samples(parts.prop_map(move |(rules, actions, seed)| Sample::draw(game, &rules, actions, seed)))
}

/// Shrinks a sample itself, since a smaller seed gives only another position, not a plainer one.
#[derive(Debug)]
struct Samples<S>(S);

impl<S: Strategy<Value = Sample>> Strategy for Samples<S> {
    type Tree = Shrinking;
    type Value = Sample;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(Shrinking { failing: self.0.new_tree(runner)?.current(), trying: None, untried: Vec::new().into_iter() })
    }
}

struct Shrinking {
    failing: Sample,
    trying: Option<Sample>,
    untried: std::vec::IntoIter<Sample>,
}

impl ValueTree for Shrinking {
    type Value = Sample;

    fn current(&self) -> Sample {
        self.trying.as_ref().unwrap_or(&self.failing).clone()
    }

    /// The current sample has failed, so the search goes on from it.
    fn simplify(&mut self) -> bool {
        self.failing = self.current();
        self.untried = self.failing.simpler().into_iter();
        self.complicate()
    }

    /// The current sample has passed, so the next candidate is tried, or else the last failure stands.
    fn complicate(&mut self) -> bool {
        self.trying = self.untried.next();
        self.trying.is_some()
    }
}
