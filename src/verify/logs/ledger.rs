//! Who won the games of a log, and the luck that each player had, in bounded memory.

use std::collections::BTreeMap;

use crate::game::{About, MAX_SEATS};
use crate::options::Settings;
use crate::stats::{Confidence, Estimate};
use crate::text::fold;

/// The most choices of rules, and the most players, that are told apart. Later ones are left out.
const MAX_TABLES: usize = 16;
const MAX_PLAYERS: usize = 20_000;

/// What the dice did for one player.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fortune {
    pub(crate) rolls: u64,
    pub(crate) doubles: u64,
    /// What every roll, anyone's, added to their chance of winning, and the sum of the squares of that.
    luck: f64,
    squares: f64,
}

impl Fortune {
    pub(super) fn add_roll(&mut self, dice: [u8; 2]) {
        self.rolls += 1;
        self.doubles += u64::from(dice[0] == dice[1]);
    }

    pub(super) fn add_luck(&mut self, luck: f32) {
        self.luck += f64::from(luck);
        self.squares += f64::from(luck).powi(2);
    }

    fn merge(&mut self, other: &Fortune) {
        self.rolls += other.rolls;
        self.doubles += other.doubles;
        self.luck += other.luck;
        self.squares += other.squares;
    }

    /// The luck in all, in wins. With fair dice each roll's averages zero whatever came before, so the squares give the
    /// variance of the sum.
    pub(crate) fn luck(&self, confidence: Confidence) -> Estimate {
        Estimate::around(self.luck, confidence.z() * self.squares.sqrt())
    }
}

/// How one game went.
pub(super) struct Story {
    pub(super) first: usize,
    /// Each winner's seat, and place in the order of play.
    pub(super) winners: Vec<(usize, usize)>,
    /// For each seat: its colour, its player, and what the dice did.
    pub(super) seats: Vec<String>,
    pub(super) names: Vec<Option<String>>,
    pub(super) fortunes: [Fortune; MAX_SEATS],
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
    /// How often each seat began.
    pub(crate) starts: [u64; MAX_SEATS],
}

#[derive(Clone, Default)]
pub(crate) struct Player {
    /// As it was first written, or else the colour.
    pub(crate) name: String,
    pub(crate) is_colour: bool,
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) fortune: Fortune,
}

#[derive(Default)]
pub(crate) struct Ledger {
    pub(crate) tables: Vec<Table>,
    players: BTreeMap<(bool, String), Player>,
    /// Whether there were more tables or players than are kept.
    pub(crate) is_cut: bool,
}

impl Ledger {
    /// Enters a game that kept the rules. One from a position of its own says nothing of who the rules favour.
    pub(super) fn add(&mut self, about: &'static About, settings: &Settings, story: Story, is_from_setup: bool) {
        let seats = story.seats;
        for (seat, (name, colour)) in story.names.into_iter().zip(&seats).enumerate() {
            self.add_player(Player {
                is_colour: name.is_none(),
                name: name.unwrap_or_else(|| colour.clone()),
                games: 1,
                wins: story.winners.iter().any(|&(winner, _)| winner == seat).into(),
                fortune: story.fortunes[seat],
            });
        }
        if is_from_setup && !story.winners.is_empty() {
            let counts = |is_counted: &dyn Fn(usize) -> bool| std::array::from_fn(|at| is_counted(at).into());
            self.add_table(Table {
                about,
                settings: settings.clone(),
                seats,
                games: 1,
                by_seat: counts(&|at| story.winners.iter().any(|&(seat, _)| seat == at)),
                by_order: counts(&|at| story.winners.iter().any(|&(_, order)| order == at)),
                starts: counts(&|seat| seat == story.first),
            });
        }
    }

    fn add_player(&mut self, more: Player) {
        let has_room = self.players.len() < MAX_PLAYERS;
        let key = (more.is_colour, fold(&more.name));
        match self.players.get_mut(&key) {
            Some(player) => {
                player.games += more.games;
                player.wins += more.wins;
                player.fortune.merge(&more.fortune);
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

    pub(crate) fn merge(&mut self, other: Ledger) {
        self.is_cut |= other.is_cut;
        other.tables.into_iter().for_each(|table| self.add_table(table));
        other.players.into_values().for_each(|player| self.add_player(player));
    }

    /// Those who rolled, with the most games first.
    pub(crate) fn rollers(&self) -> Vec<&Player> {
        let mut players: Vec<&Player> = self.players.values().filter(|player| player.fortune.rolls > 0).collect();
        players.sort_by_key(|player| std::cmp::Reverse(player.games));
        players
    }
}
