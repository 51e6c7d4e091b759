//! Each player's chances through a game, with the totals of luck and error and the moments to mark.

use super::review::{Assessment, Chances};
use crate::language::{Language, decimal, say};

/// How many lucky rolls, and how many bad plays, are marked for a player.
const MARKS: usize = 3;
/// A smaller swing is within a judge's own unsteadiness, and gets no remark.
const NOTICEABLE: f32 = 0.03;

pub(super) struct Graph {
    language: Language,
    /// Each player's chances at every step, in percent.
    pub(super) lines: Vec<Vec<u8>>,
    swings: Vec<Swing>,
}

/// A roll or a play, and what it did for whoever made it.
#[derive(Clone, Copy)]
struct Swing {
    step: usize,
    player: usize,
    is_roll: bool,
    swing: f32,
}

impl Graph {
    pub(super) fn new(players: usize, start: Chances, language: Language) -> Graph {
        let mut graph = Graph { language, lines: vec![Vec::new(); players], swings: Vec::new() };
        graph.extend(start);
        graph
    }

    fn extend(&mut self, chances: Chances) {
        // Only what is certain reads 0 or 100.
        let percent = |chance: f32| match (100.0 * chance).round() {
            _ if chance <= 0.0 || chance >= 1.0 => (100.0 * chance) as u8,
            rounded => rounded.clamp(1.0, 99.0) as u8,
        };
        self.lines.iter_mut().zip(chances).for_each(|(line, chance)| line.push(percent(chance)));
    }

    /// Adds a step, and gives a remark on it if it is worth one. `write` gives an action's notation.
    pub(super) fn add<A>(
        &mut self,
        player: Option<usize>,
        is_roll: bool,
        assessment: Assessment<A>,
        write: impl Fn(A) -> String,
    ) -> Option<String> {
        let step = self.lines[0].len();
        self.extend(assessment.chances);
        let swing = assessment.swing[player?];
        self.swings.push(Swing { step, player: player?, is_roll, swing });
        let points = decimal(100.0 * f64::from(swing.abs()), 0);
        match assessment.better {
            _ if swing.abs() < NOTICEABLE => None,
            Some(better) => Some(say!(self.language, "page-slip", points = points, better = write(better))),
            None if swing > 0.0 => Some(say!(self.language, "page-lucky", points = points)),
            None => Some(say!(self.language, "page-unlucky", points = points)),
        }
    }

    fn swings_of(&self, player: usize, is_roll: bool) -> impl Iterator<Item = &Swing> {
        self.swings.iter().filter(move |one| one.player == player && one.is_roll == is_roll)
    }

    pub(super) fn has_rolls(&self) -> bool {
        self.swings.iter().any(|one| one.is_roll)
    }

    /// The steps of a player's luckiest rolls, or of their worst plays.
    pub(super) fn marks(&self, player: usize, is_roll: bool) -> Vec<usize> {
        let size = |one: &Swing| if is_roll { one.swing } else { -one.swing };
        let mut swings: Vec<_> = self.swings_of(player, is_roll).filter(|&one| size(one) >= NOTICEABLE).collect();
        swings.sort_by(|one, other| size(other).total_cmp(&size(one)));
        swings.iter().take(MARKS).map(|one| one.step).collect()
    }

    /// A player's totals, in words.
    pub(super) fn totals(&self, player: usize) -> String {
        let language = self.language;
        let total = |is_roll| 100.0 * self.swings_of(player, is_roll).map(|one| f64::from(one.swing)).sum::<f64>();
        let error = say!(language, "page-error", points = decimal(-total(false), 0));
        let luck = language.signed(total(true), 0);
        if self.has_rolls() { format!("{} · {error}", say!(language, "page-luck", points = luck)) } else { error }
    }
}
