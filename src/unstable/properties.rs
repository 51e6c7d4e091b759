//! Properties of the engines, over options, positions and choices that proptest or a fuzzer makes.

use std::collections::{BTreeMap, HashSet};

use arbitrary::{Arbitrary, Unstructured};

use super::games::{BuiltIn, with_game};
use super::{Sample, find, settings};
use crate::cpu::Cpu;
use crate::game::{
    Batch, Configurable, Dice, Game, Next, Outcome, Probe, Referee, Refereed, Stream, Tuned, random_playouts,
    random_rollout,
};
use crate::options::Settings;
use crate::sim::Simulation;
use crate::text::require;
use crate::verify::lockstep::{Lockstep, validate, walk};

/// Bytes that make every choice of a test. Zeros, and running out, give the plainest: default options, the setup.
#[derive(Clone, Debug)]
pub struct Choices<'a>(pub &'a [u8]);

impl<'a> Arbitrary<'a> for Choices<'a> {
    fn arbitrary(source: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        <&[u8]>::arbitrary(source).map(Choices)
    }

    fn arbitrary_take_rest(source: Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Choices(source.take_rest()))
    }
}

impl Dice for Choices<'_> {
    fn below(&mut self, sides: usize) -> usize {
        let mut source = Unstructured::new(self.0);
        let choice = source.choose_index(sides).unwrap_or(0);
        self.0 = source.take_rest();
        choice
    }
}

/// Lockstep and the invariants, along a walk that lasts as long as the bytes do. The error is a scenario file.
pub fn engines_agree(game: &str, mut choices: Choices<'_>) -> Result<(), String> {
    let settings = Settings::random(find(game).about().schema, &mut choices);
    let actions = (1 + choices.0.len() / 4).min(100);
    with_game!(find(game), G => walk::<G>(&settings, &mut choices, actions))
        .map(drop)
        .map_err(|finding| finding.to_string())
}

/// Lockstep and the invariants, at each position of a sample. The error is a scenario file.
pub fn engines_agree_along(sample: &Sample) -> Result<(), String> {
    let settings = sample.settings();
    with_game!(find(sample.game), G => {
        let fast = G::with_settings(&settings);
        let reference = fast.reference();
        for position in sample.path(&reference) {
            Lockstep::at(&fast, &reference, position).report(&settings).map_err(|finding| finding.to_string())?;
        }
        Ok(())
    })
}

/// The listed actions are exactly those that the reference accepts among all that can be spelled. Each of those
/// reads back as itself, and each refusal cites a clause of the rulebook.
pub fn lists_are_exact(sample: &Sample) -> Result<(), String> {
    fn check<G: BuiltIn>(sample: &Sample) -> Result<(), String> {
        let fast = G::with_settings(&sample.settings());
        let reference = fast.reference();
        let position = sample.end(&reference);
        let state = fast.pack(&position);
        let mut spelled = Vec::new();
        reference.spellings(&position, |action| spelled.push(action));
        let accepted: HashSet<_> =
            spelled.iter().copied().filter(|&action| reference.accepts(&position, action)).collect();
        require!(accepted == fast.legal(&state).into_iter().collect(), "the list is not what the clauses accept");
        let mut dice = Stream::new(!sample.seed);
        for _ in 0..20 {
            let action = spelled[dice.below(spelled.len())];
            let text = fast.write_action(action);
            let refusals = reference.refusals(&position, action);
            require!(fast.read_action(&text) == Ok(action), "{text} does not read back");
            require!(
                refusals.iter().all(|no| G::ABOUT.clauses().any(|(name, _)| name == no.clause)),
                "{text} is refused by no known clause"
            );
            let told = [fast.play(&state, action).err(), reference.play(&position, action).err()];
            let says_why = told.iter().all(|error| {
                error.as_ref().map(ToString::to_string) == refusals.first().map(|no| format!("illegal action: {no}"))
            });
            require!(says_why, "playing {text} does not give the clauses' verdict");
        }
        Ok(())
    }
    with_game!(find(sample.game), G => check::<G>(sample))
}

/// The actions that a search tries reach every state in which the seat's run of decisions can end, and no other.
pub fn candidates_suffice(sample: &Sample) -> Result<(), String> {
    /// A finished game counts by its result alone.
    type End<G> = (Option<Outcome>, Option<<G as Game>::State>);
    fn ends<G: BuiltIn>(game: &G, state: G::State, previous: Option<G::Action>, all: bool) -> HashSet<End<G>> {
        let mut actions = Vec::new();
        let mut found = HashSet::new();
        if all {
            actions = game.legal(&state);
        } else {
            game.candidates(&state, previous, |action| actions.push(action));
        }
        for action in actions {
            let mut after = state;
            game.apply(&mut after, action);
            match game.next(&after) {
                Next::Over(outcome) => found.extend([(Some(outcome), None)]),
                next @ Next::Seat(_) if next == game.next(&state) => found.extend(ends(game, after, Some(action), all)),
                _ => found.extend([(None, Some(after))]),
            }
        }
        found
    }
    with_game!(find(sample.game), G => {
        let game = G::with_settings(&sample.settings());
        let state = game.pack(&sample.end(&game.reference()));
        let same = ends(&game, state, None, false) == ends(&game, state, None, true);
        require!(same, "the candidates reach other ends than the legal actions");
        Ok(())
    })
}

/// The tuned playouts play the games that the plain ones do, and the reference engine accepts the last of them.
/// `every_cpu` checks each level of processor that this one has, rather than the best alone.
pub fn playouts_agree(game: &str, rules: &str, batch: &Batch, every_cpu: bool) -> Result<(), String> {
    with_game!(find(game), G => {
        let game = G::with_settings(&settings(game, rules));
        let mut expected = BTreeMap::<u64, Vec<_>>::new();
        let records = random_playouts(&game, batch, Some(&mut |index, action| expected.entry(index).or_default().push(action)));
        for cpu in if every_cpu { Cpu::available() } else { vec![Cpu::best()] } {
            let game = game.clone().on_cpu(cpu);
            let mut found = BTreeMap::<u64, Vec<_>>::new();
            let tuned = game.playouts(batch, Some(&mut |index, action| found.entry(index).or_default().push(action)));
            require!(tuned == records && found == expected, "the {} playouts differ: {rules}, {batch:?}", cpu.name());
        }
        records.last().map_or(Ok(()), |last| validate(&game, last, expected.get(&last.index).map_or(&[], Vec::as_slice)))
    })
}

/// The CSV rows of the plain playout's games, and each one's actions, once the reference engine has accepted them all.
pub fn refereed_games(game: &str, rules: &str, batch: &Batch) -> Result<(String, Vec<Vec<String>>), String> {
    fn play<G: BuiltIn>(game: &G, batch: &Batch) -> Result<(String, Vec<Vec<String>>), String> {
        let mut played = BTreeMap::<u64, Vec<_>>::new();
        let records =
            random_playouts(game, batch, Some(&mut |index, action| played.entry(index).or_default().push(action)));
        let mut spelled = Vec::new();
        for record in &records {
            let actions = played.remove(&record.index).unwrap_or_default();
            validate(game, record, &actions)?;
            spelled.push(actions.into_iter().map(|action| game.write_action(action)).collect());
        }
        let rows = Simulation::new(game).layout().rows(&records, &[]);
        Ok((String::from_utf8_lossy(&rows).into_owned(), spelled))
    }
    with_game!(find(game), G => play(&G::with_settings(&settings(game, rules)), batch))
}

/// Arbitrary options, like `size=4 stack=2`.
pub fn sample_rules(game: &str, mut choices: Choices<'_>) -> String {
    Settings::random(find(game).about().schema, &mut choices).pairs().join(" ")
}

/// A tuned rollout takes the draws that the plain one does, and comes to the same end.
pub fn rollouts_agree(sample: &Sample) -> Result<(), String> {
    with_game!(find(sample.game), G => {
        let game = G::with_settings(&sample.settings());
        let state = game.pack(&sample.end(&game.reference()));
        for cpu in Cpu::available() {
            for max_turns in [0, 1, 2, 200] {
                let [mut plain, mut tuned] = [Stream::new(!sample.seed); 2];
                let expected = random_rollout(&game, &state, &mut plain, max_turns);
                let same = game.clone().on_cpu(cpu).rollout(&state, &mut tuned, max_turns) == expected && plain == tuned;
                require!(same, "the {} rollout of at most {max_turns} turns differs", cpu.name());
            }
        }
        Ok(())
    })
}
