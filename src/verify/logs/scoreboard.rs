//! Who won the games of a log, and the luck that each player had, in bounded memory.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::game::{About, MAX_SEATS};
use crate::options::Settings;
use crate::stats::{Confidence, Estimate};
use crate::text::fold;

/// The most choices of rules, and the most players, that are told apart. Later ones are left out.
const MAX_TABLES: usize = 16;
pub(super) const MAX_PLAYERS: usize = 20_000;

/// What the dice did for one player.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Luck {
    pub(crate) rolls: u64,
    /// The rolls of two dice, and the doubles among them.
    pub(crate) pairs: u64,
    pub(crate) doubles: u64,
    /// What every roll, anyone's, added to their chance of winning, and the sum of the squares of that.
    total: f64,
    squares: f64,
}

impl Luck {
    pub(super) fn add_roll(&mut self, dice: [u8; 2]) {
        self.rolls += 1;
        self.pairs += u64::from(dice[1] > 0);
        self.doubles += u64::from(dice[0] == dice[1]);
    }

    pub(super) fn add_luck(&mut self, luck: f32) {
        self.total += f64::from(luck);
        self.squares += f64::from(luck).powi(2);
    }

    fn merge(&mut self, other: &Luck) {
        self.rolls += other.rolls;
        self.pairs += other.pairs;
        self.doubles += other.doubles;
        self.total += other.total;
        self.squares += other.squares;
    }

    /// The luck in all, in wins. With fair dice each roll's averages zero whatever came before, so the squares give the
    /// variance of the sum.
    pub(crate) fn total(&self, confidence: Confidence) -> Estimate {
        Estimate::around(self.total, confidence.z() * self.squares.sqrt())
    }
}

/// How one game went.
pub(super) struct GameResult {
    /// The seat that began, unless the rules leave no choice.
    pub(super) drawn_first: Option<usize>,
    pub(super) seats: Vec<SeatResult>,
}

/// How a game went for a seat, and for the player who ended in it.
pub(super) struct SeatResult {
    pub(super) colour: String,
    pub(super) name: Option<Rc<str>>,
    /// The player's place in the order of play, from 0.
    pub(super) order: usize,
    pub(super) has_won: bool,
    pub(super) luck: Luck,
}

/// The games that someone won under one choice of rules, from the setup.
#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) about: &'static About,
    pub(crate) settings: Settings,
    pub(crate) seats: Vec<String>,
    pub(crate) games: u64,
    pub(crate) by_seat: [u64; MAX_SEATS],
    pub(crate) by_order: [u64; MAX_SEATS],
    /// How often each seat was drawn to begin.
    pub(crate) starts: [u64; MAX_SEATS],
}

#[derive(Clone, Default)]
pub(crate) struct Player {
    /// As it was first written, or else the colour.
    pub(crate) name: String,
    pub(crate) is_colour: bool,
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) luck: Luck,
}

#[derive(Default)]
pub(crate) struct Scoreboard {
    pub(crate) tables: Vec<Table>,
    players: BTreeMap<(bool, String), Player>,
    /// Whether there were more tables or players than are kept.
    pub(crate) is_cut: bool,
}

impl Scoreboard {
    /// Enters a game that kept the rules. One from a position of its own says nothing of who the rules favour.
    pub(super) fn add(&mut self, about: &'static About, settings: &Settings, result: GameResult, is_from_setup: bool) {
        let mut table = Table {
            about,
            settings: settings.clone(),
            seats: result.seats.iter().map(|result| result.colour.clone()).collect(),
            games: 1,
            by_seat: [0; MAX_SEATS],
            by_order: [0; MAX_SEATS],
            starts: [0; MAX_SEATS],
        };
        if let Some(first) = result.drawn_first {
            table.starts[first] = 1;
        }
        for (seat, SeatResult { colour, name, order, has_won, luck }) in result.seats.into_iter().enumerate() {
            let wins = u64::from(has_won);
            table.by_seat[seat] = wins;
            table.by_order[order] = wins;
            let is_colour = name.is_none();
            self.add_player(Player {
                name: name.map_or(colour, |name| name.to_string()),
                is_colour,
                games: 1,
                wins,
                luck,
            });
        }
        if is_from_setup && table.by_seat.contains(&1) {
            self.add_table(table);
        }
    }

    fn add_player(&mut self, more: Player) {
        let has_room = self.players.len() < MAX_PLAYERS;
        let key = (more.is_colour, fold(&more.name));
        match self.players.get_mut(&key) {
            Some(player) => {
                player.games += more.games;
                player.wins += more.wins;
                player.luck.merge(&more.luck);
            }
            None if has_room => self.players.extend([(key, more)]),
            None => self.is_cut = true,
        }
    }

    fn add_table(&mut self, more: Table) {
        let has_room = self.tables.len() < MAX_TABLES;
        match self.tables.iter_mut().find(|it| it.about.name == more.about.name && it.settings == more.settings) {
            Some(table) => {
                table.games += more.games;
                let own = table.by_seat.iter_mut().chain(&mut table.by_order).chain(&mut table.starts);
                own.zip([more.by_seat, more.by_order, more.starts].as_flattened()).for_each(|(own, more)| *own += more);
            }
            None if has_room => self.tables.push(more),
            None => self.is_cut = true,
        }
    }

    pub(crate) fn merge(&mut self, other: Scoreboard) {
        self.is_cut |= other.is_cut;
        other.tables.into_iter().for_each(|table| self.add_table(table));
        other.players.into_values().for_each(|player| self.add_player(player));
    }

    /// Everyone, in the order of their names.
    pub(crate) fn players(&self) -> impl Iterator<Item = &Player> {
        self.players.values()
    }
}
