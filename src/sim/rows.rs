//! The CSV of a run: a row for each game.

use csv::{ByteRecord, QuoteStyle, WriterBuilder};

use super::run_spec::{GameInfo, RunSpec};
use super::seating::Seating;
use crate::game::{Event, Fault, Record};
use crate::text::inert_cell;

/// The names that a run's rows and summaries need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) seats: Vec<String>,
    pub(crate) agents: Vec<String>,
    pub(crate) seating: Seating,
    /// The seat that begins every game, if there is no draw.
    pub(crate) first: Option<usize>,
    /// The events that are counted in every game.
    pub(crate) columns: Vec<&'static str>,
    /// Whether the rows give the finishing order.
    pub(crate) places: bool,
    /// Whether they give forfeits and actions, since a seed cannot bring back the games of an outside bot.
    pub(crate) has_bots: bool,
}

/// The column that has all of a game's actions, between spaces.
pub(super) const ACTION_LIST: &str = "action_list";

const IN_MEMORY: &str = "writing to memory cannot fail";

impl Layout {
    pub(crate) fn new(game: &GameInfo, run: &RunSpec) -> Layout {
        Layout {
            seats: game.seats.clone(),
            agents: run.agents.clone(),
            seating: run.seating(&game.teams),
            first: game.first,
            columns: Event::columns(game.events).collect(),
            places: game.has_places,
            has_bots: !run.bots.is_empty(),
        }
    }

    /// Whether the rows say who sat where.
    pub(crate) fn is_mixed(&self) -> bool {
        self.agents.len() > 1
    }

    pub(crate) fn header(&self) -> Vec<u8> {
        let fixed = ["game_index", "first", "outcome", "winner", "winner_order", "turns", "actions"];
        let mut names: Vec<String> = fixed.iter().chain(&self.columns).map(|name| name.to_string()).collect();
        names.extend(self.places.then(|| "places".to_owned()));
        if self.is_mixed() {
            names.push("winner_agent".to_owned());
            names.extend(self.seats.iter().map(|seat| format!("agent_{seat}")));
        }
        if self.has_bots {
            names.extend(["forfeited_by", "forfeit_cause", ACTION_LIST].map(str::to_owned));
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(names).expect(IN_MEMORY);
        writer.into_inner().expect(IN_MEMORY)
    }

    /// `action_lists` are for a run with bots.
    pub(crate) fn rows(&self, records: &[Record], action_lists: &[String]) -> Vec<u8> {
        let [seats, agents] =
            [&self.seats, &self.agents].map(|names| names.iter().map(|name| inert_cell(name)).collect::<Vec<_>>());
        // Looking through every field for something to quote is a large part of the cost of a row.
        let plain = !self.has_bots && !seats.iter().chain(&agents).any(|name| name.contains([',', '"', '\r', '\n']));
        let mut writer = WriterBuilder::new()
            .quote_style(if plain { QuoteStyle::Never } else { QuoteStyle::Necessary })
            .from_writer(Vec::with_capacity(48 * records.len()));
        let mut row = ByteRecord::new();
        let mut digits = itoa::Buffer::new();
        for (at, record) in records.iter().enumerate() {
            let winner = record.winner();
            let order = winner.map(|seat| record.order_of(seat, seats.len()));
            row.clear();
            row.push_field(digits.format(record.index).as_bytes());
            row.push_field(seats[record.first].as_bytes());
            row.push_field(record.ending().as_bytes());
            row.push_field(winner.map_or("", |seat| &seats[seat]).as_bytes());
            row.push_field(order.map_or("", |order| digits.format(order + 1)).as_bytes());
            for &count in [record.turns, record.actions].iter().chain(&record.counts[..self.columns.len()]) {
                row.push_field(digits.format(count).as_bytes());
            }
            if self.places {
                let finishers = record.finishers(seats.len());
                let colours: Vec<&str> = finishers.into_iter().map(|seat| &*seats[seat]).collect();
                row.push_field(colours.join("+").as_bytes());
            }
            if self.is_mixed() {
                let lineup = self.seating.of_game(record.index);
                let agent = |seat: usize| agents[usize::from(lineup[usize::from(record.began_in[seat])])].as_bytes();
                row.push_field(winner.map_or(b"", agent));
                (0..seats.len()).for_each(|seat| row.push_field(agent(seat)));
            }
            if self.has_bots {
                let forfeit = record.forfeit.and_then(|(began, fault)| {
                    let seat = record.began_in.iter().position(|&other| other == began)?;
                    Some([&*seats[seat], Fault::NAMES[fault as usize]])
                });
                row.extend(
                    forfeit.unwrap_or_default().into_iter().chain([action_lists.get(at).map_or("", String::as_str)]),
                );
            }
            writer.write_byte_record(&row).expect(IN_MEMORY);
        }
        writer.into_inner().expect(IN_MEMORY)
    }
}
