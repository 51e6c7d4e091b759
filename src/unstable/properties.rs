//! Properties of the engines, over options, positions and choices that come from arbitrary bytes.

use std::collections::{BTreeMap, HashSet};

use arbitrary::{Arbitrary, Unstructured};

use super::{find, settings};
use crate::catalog::with_game;
use crate::cpu::Cpu;
use crate::game::{
    Batch, Configurable, Dice, Game, Next, Notation, Outcome, Position, Probe, Referee, Refereed, Stream, Title, Tuned,
    random_playouts, random_rollout,
};
use crate::options::Settings;
use crate::text::require;
use crate::verify::lockstep::{pick, validate, walk};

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
    let (settings, actions) =
        (Settings::random(find(game).about().schema, &mut choices), (1 + choices.0.len() / 4).min(100));
    with_game!(find(game), G => walk::<G>(&settings, &mut choices, actions))
        .map(drop)
        .map_err(|finding| finding.to_string())
}

/// A scattered position, played on for a few actions.
fn position<G: Title>(reference: &G::Reference, choices: &mut Choices<'_>) -> Position<G> {
    let mut position = reference.scatter(choices);
    for _ in 0..choices.below(8) {
        let legal = reference.legal(&position);
        if !legal.is_empty() {
            let action = pick(reference, &position, &legal, choices);
            reference.apply(&mut position, action);
        }
    }
    position
}

/// Some options, as the protocol writes them, and a valid position under them.
pub fn sample_position(game: &str, mut choices: Choices<'_>) -> (serde_json::Value, String) {
    let settings = Settings::random(find(game).about().schema, &mut choices);
    with_game!(find(game), G => {
        let reference = G::with_settings(&settings).reference();
        (settings.to_json().into(), reference.write_position(&position::<G>(&reference, &mut choices)))
    })
}

/// The listed actions are exactly those that the reference accepts among all that can be spelled. Each of those
/// reads back as itself, and each refusal cites a clause of the rulebook.
pub fn lists_are_exact(game: &str, mut choices: Choices<'_>) -> Result<(), String> {
    fn check<G: Title>(settings: &Settings, choices: &mut Choices<'_>) -> Result<(), String> {
        let fast = G::with_settings(settings);
        let reference = fast.reference();
        let (position, mut spelled) = (position::<G>(&reference, choices), Vec::new());
        let (state, place) = (fast.pack(&position), format!("{settings}, `{}`", reference.write_position(&position)));
        reference.spellings(&position, |action| spelled.push(action));
        let accepted: HashSet<_> =
            spelled.iter().copied().filter(|&action| reference.accepts(&position, action)).collect();
        require!(
            accepted == fast.legal(&state).into_iter().collect(),
            "the list is not what the clauses accept: {place}"
        );
        for _ in 0..20 {
            let action = spelled[(choices.below(256) * 256 + choices.below(256)) % spelled.len()];
            let (text, refusals) = (fast.write_action(action), reference.refusals(&position, action));
            require!(fast.read_action(&text) == Ok(action), "{text} does not read back");
            require!(
                refusals.iter().all(|no| G::ABOUT.clauses().any(|(name, _)| name == no.clause)),
                "{text} is refused by no known clause"
            );
            let told = [fast.play(&state, action).err(), reference.play(&position, action).err()];
            let says_why = told.iter().all(|error| {
                error.as_ref().map(ToString::to_string) == refusals.first().map(|no| format!("illegal action: {no}"))
            });
            require!(says_why, "playing {text} does not give the clauses' verdict: {place}");
        }
        Ok(())
    }
    let settings = Settings::random(find(game).about().schema, &mut choices);
    with_game!(find(game), G => check::<G>(&settings, &mut choices))
}

/// The actions that a search tries reach every state in which the seat's run of decisions can end, and no other.
pub fn candidates_suffice(game: &str, mut choices: Choices<'_>) -> Result<(), String> {
    /// A finished game counts by its result alone.
    type End<G> = (Option<Outcome>, Option<<G as Game>::State>);
    fn ends<G: Title>(game: &G, state: G::State, previous: Option<G::Action>, all: bool) -> HashSet<End<G>> {
        let (mut actions, mut found) = (Vec::new(), HashSet::new());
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
    let settings = Settings::random(find(game).about().schema, &mut choices);
    with_game!(find(game), G => {
        let game = G::with_settings(&settings);
        let state = game.pack(&position::<G>(&game.reference(), &mut choices));
        let same = ends(&game, state, None, false) == ends(&game, state, None, true);
        require!(same, "the candidates reach other ends than the legal actions: {settings}, `{}`", game.write_position(&state));
        Ok(())
    })
}

/// The tuned playouts play the games that the plain ones do, and the reference engine accepts the last of them.
/// `every_cpu` checks each level of processor that this one has, rather than the best alone.
pub fn playouts_agree(game: &str, rules: &str, batch: &Batch, every_cpu: bool) -> Result<(), String> {
    with_game!(find(game), G => {
        let (game, mut expected) = (G::with_settings(&settings(game, rules)), BTreeMap::<u64, Vec<_>>::new());
        let records = random_playouts(&game, batch, Some(&mut |index, action| expected.entry(index).or_default().push(action)));
        for cpu in if every_cpu { Cpu::available() } else { vec![Cpu::best()] } {
            let (game, mut found) = (game.clone().on_cpu(cpu), BTreeMap::<u64, Vec<_>>::new());
            let tuned = game.playouts(batch, Some(&mut |index, action| found.entry(index).or_default().push(action)));
            require!(tuned == records && found == expected, "the {} playouts differ: {rules}, {batch:?}", cpu.name());
        }
        records.last().map_or(Ok(()), |last| validate(&game, last, expected.get(&last.index).map_or(&[], Vec::as_slice)))
    })
}

/// Arbitrary options, like `size=4 stack=2`.
pub fn sample_rules(game: &str, mut choices: Choices<'_>) -> String {
    Settings::random(find(game).about().schema, &mut choices).pairs().join(" ")
}

/// A tuned rollout takes the draws that the plain one does, and comes to the same end.
pub fn rollouts_agree(game: &str, mut choices: Choices<'_>) -> Result<(), String> {
    let settings = Settings::random(find(game).about().schema, &mut choices);
    with_game!(find(game), G => {
        let game = G::with_settings(&settings);
        let state = if choices.below(8) == 0 { game.start(1) } else { game.pack(&position::<G>(&game.reference(), &mut choices)) };
        let max_turns = [200, choices.below(3) as u32][choices.below(4) / 3];
        for cpu in Cpu::available() {
            let [mut plain, mut tuned] = [Stream::new(choices.below(256) as u64); 2];
            let expected = random_rollout(&game, &state, &mut plain, max_turns);
            let same = game.clone().on_cpu(cpu).rollout(&state, &mut tuned, max_turns) == expected && plain == tuned;
            require!(same, "the {} rollout differs: {settings}, `{}`", cpu.name(), game.write_position(&state));
        }
        Ok(())
    })
}
