//! The audit of a log's dice.

use serde::Serialize;

use crate::game::MAX_SEATS;
use crate::stats::uniformity::{Test, holm};

/// The most chance that the audit as a whole accuses fair dice.
pub(crate) const LEVEL: f64 = 0.01;

/// Rolls are compared with the roll before by class: doubles, and four bands of the other sums.
const CLASSES: usize = 5;

fn class([one, other]: [u8; 2]) -> u8 {
    match one + other {
        _ if one == other => 0,
        ..=5 => 1,
        6..=7 => 2,
        8..=9 => 3,
        _ => 4,
    }
}

/// Dice that were rolled. The second is 0 where only one was.
pub(super) struct Roll<'a> {
    /// The seat that rolled and its colour, if the log shows them.
    pub(super) player: Option<(usize, &'a str)>,
    pub(super) dice: [u8; 2],
}

/// The classes of the latest roll in one game, and of each seat's latest.
#[derive(Default)]
pub(super) struct Memory {
    latest: Option<u8>,
    by_seat: [Option<u8>; MAX_SEATS],
}

#[derive(Clone, Default)]
struct Tally {
    faces: [u64; 6],
    rolls: u64,
    pairs: u64,
    doubles: u64,
    successions: [[u64; CLASSES]; CLASSES],
}

impl Tally {
    fn add(&mut self, dice: [u8; 2], latest: &mut Option<u8>) {
        self.rolls += 1;
        dice.iter().filter(|&&die| die > 0).for_each(|&die| self.faces[usize::from(die - 1)] += 1);
        let now = (dice[1] > 0).then(|| class(dice));
        self.pairs += u64::from(now.is_some());
        self.doubles += u64::from(dice[0] == dice[1]);
        if let Some((before, now)) = std::mem::replace(latest, now).zip(now) {
            self.successions[usize::from(before)][usize::from(now)] += 1;
        }
    }

    fn merge(&mut self, other: &Tally) {
        let own = self.faces.iter_mut().chain(self.successions.as_flattened_mut());
        own.zip(other.faces.iter().chain(other.successions.as_flattened())).for_each(|(own, more)| *own += more);
        self.rolls += other.rolls;
        self.pairs += other.pairs;
        self.doubles += other.doubles;
    }

    fn tests(&self) -> [(Aspect, Option<Test>); 3] {
        [
            (Aspect::Faces, Test::even(&self.faces)),
            (Aspect::Doubles, Test::rate(self.doubles, self.pairs, 1.0 / 6.0)),
            (Aspect::Serial, Test::independent(&self.successions)),
        ]
    }
}

/// What the audit is made from.
#[derive(Clone, Default)]
pub(crate) struct Tallies {
    all: Tally,
    players: Vec<(String, Tally)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Aspect {
    Faces,
    Doubles,
    Serial,
}

/// One test, of everyone's dice or of one player's.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Measure {
    pub(crate) player: Option<String>,
    pub(crate) test: Aspect,
    pub(crate) rolls: u64,
    /// The p-value, corrected for the number of tests.
    pub(crate) p: f64,
    pub(crate) biased: bool,
    /// The smallest bias that would probably have been found, as a probability.
    pub(crate) detectable: f64,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Audit {
    pub(crate) rolls: u64,
    pub(crate) faces: [u64; 6],
    /// The share of doubles among the rolls of two dice.
    pub(crate) doubles: Option<f64>,
    /// Those rolls.
    #[serde(skip)]
    pub(crate) pairs: u64,
    pub(crate) biased: bool,
    /// The tests for which there were enough rolls.
    pub(crate) tests: Vec<Measure>,
}

impl Tallies {
    pub(super) fn add(&mut self, roll: &Roll<'_>, memory: &mut Memory) {
        self.all.add(roll.dice, &mut memory.latest);
        let Some((seat, colour)) = roll.player else { return };
        self.of(colour).add(roll.dice, &mut memory.by_seat[seat]);
    }

    /// A colour's tally. They are kept in order.
    fn of(&mut self, colour: &str) -> &mut Tally {
        let at = self.players.iter().position(|(name, _)| name == colour).unwrap_or_else(|| {
            let at = self.players.partition_point(|(name, _)| name.as_str() < colour);
            self.players.insert(at, (colour.to_owned(), Tally::default()));
            at
        });
        &mut self.players[at].1
    }

    pub(crate) fn merge(&mut self, other: &Tallies) {
        self.all.merge(&other.all);
        other.players.iter().for_each(|(colour, tally)| self.of(colour).merge(tally));
    }

    /// `None` if no dice were rolled.
    pub(crate) fn audit(&self) -> Option<Audit> {
        let tallies = [(None, &self.all)].into_iter().chain(self.players.iter().map(|(name, own)| (Some(name), own)));
        let of_tally = |(player, tally): (_, &Tally)| {
            let rolls = tally.rolls;
            tally.tests().into_iter().filter_map(move |(aspect, test)| Some((player, rolls, aspect, test?)))
        };
        let tests: Vec<(Option<&String>, u64, Aspect, Test)> = tallies.flat_map(of_tally).collect();
        let corrected = holm(&tests.iter().map(|(.., test)| test.p).collect::<Vec<_>>());
        let measure = |(&(player, rolls, aspect, test), p): (&(Option<&String>, _, _, Test), f64)| {
            // The level that a lone bias has to reach.
            let detectable = test.detectable(LEVEL / tests.len() as f64);
            Measure { player: player.cloned(), test: aspect, rolls, p, biased: p < LEVEL, detectable }
        };
        let tests: Vec<Measure> = tests.iter().zip(corrected).map(measure).collect();
        let Tally { rolls, faces, pairs, doubles, .. } = self.all;
        let doubles = (pairs > 0).then(|| doubles as f64 / pairs as f64);
        let biased = tests.iter().any(|it| it.biased);
        (rolls > 0).then_some(Audit { rolls, faces, doubles, pairs, biased, tests })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Dice, Stream};

    fn fair(stream: &mut Stream) -> [u8; 2] {
        [0; 2].map(|_| 1 + stream.below(6) as u8)
    }

    /// The audit of 3,000 rolls by two players in turn. `roll` is given the seat and the roll before.
    fn audit(seed: u64, mut roll: impl FnMut(&mut Stream, usize, [u8; 2]) -> [u8; 2]) -> Audit {
        let mut stream = Stream::new(seed);
        let mut tallies = Tallies::default();
        let mut memory = Memory::default();
        let mut dice = fair(&mut stream);
        for seat in (0..2).cycle().take(3000) {
            dice = roll(&mut stream, seat, dice);
            tallies.add(&Roll { player: Some((seat, ["red", "yellow"][seat])), dice }, &mut memory);
        }
        tallies.audit().unwrap()
    }

    #[test]
    fn fair_dice_are_seldom_accused() {
        // At a rate of 1%, more than 8 of 300 has a chance of under 0.4%.
        assert!((0..300).filter(|&seed| audit(seed, |stream, _, _| fair(stream)).biased).count() <= 8);
    }

    #[test]
    fn a_bias_of_the_stated_size_is_found_four_times_in_five() {
        let stated = audit(0, |stream, _, _| fair(stream)).tests;
        for (at, Measure { test, detectable, .. }) in stated.into_iter().enumerate().take(3) {
            let load = |stream: &mut Stream, _, before: [u8; 2]| match (test, fair(stream)) {
                (Aspect::Faces, dice) => dice.map(|die| if stream.happens(1.2 * detectable) { 6 } else { die }),
                (Aspect::Doubles, [die, _]) if stream.happens(1.2 * detectable) => [die, die],
                (Aspect::Serial, _) if stream.happens(detectable) => before,
                (_, dice) => dice,
            };
            let found = (0..100).filter(|&seed| audit(seed, load).tests[at].biased).count();
            assert!((66..=92).contains(&found), "{test:?}: {found} of 100");
        }
    }

    #[test]
    fn one_players_luck_is_put_down_to_that_player() {
        let lucky = |stream: &mut Stream, seat, _| if seat == 1 && stream.happens(0.1) { [6, 6] } else { fair(stream) };
        let accused: Vec<_> =
            audit(1, lucky).tests.into_iter().filter(|it| it.biased).filter_map(|it| it.player).collect();
        assert_eq!(accused, ["yellow", "yellow"]);
    }
}
