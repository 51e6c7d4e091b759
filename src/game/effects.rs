//! What an action did, beyond changing the state.

/// A kind of thing that happens in play, such as a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub(crate) name: &'static str,
    pub(crate) column: Option<&'static str>,
    pub(crate) notable: bool,
}

impl Event {
    /// The most kinds of event that a game may have.
    pub const MAX: usize = 16;
    /// The most kinds of event that may be counted in every game.
    pub(crate) const MAX_COLUMNS: usize = 4;

    /// An event that scenarios can assert and that reports count on a sample of the games.
    pub const fn new(name: &'static str) -> Event {
        Event { name, column: None, notable: false }
    }

    /// Has the event counted in every game, in a CSV column of this name. Such events, at most four, come first in a game's list.
    pub const fn in_column(self, column: &'static str) -> Event {
        Event { column: Some(column), ..self }
    }

    /// Has a replay remark on the event, because the action's notation does not show it.
    pub(crate) const fn notable(self) -> Event {
        Event { notable: true, ..self }
    }

    /// The names of the columns that a game's events have.
    pub(crate) fn columns(events: &[Event]) -> impl Iterator<Item = &'static str> {
        events.iter().filter_map(|event| event.column).take(Event::MAX_COLUMNS)
    }

    /// The event that each column counts, or one that never happens.
    pub(crate) const fn in_columns(events: &[Event]) -> [usize; Event::MAX_COLUMNS] {
        let mut counted = [Event::MAX; Event::MAX_COLUMNS];
        let (mut event, mut column) = (0, 0);
        while event < events.len() && column < Event::MAX_COLUMNS {
            if events[event].column.is_some() {
                counted[column] = event;
                column += 1;
            }
            event += 1;
        }
        counted
    }

    /// The word that several events begin with, as `leap-forward` and `leap-sideways` do. Otherwise the event's own name.
    pub(crate) fn family(events: &[Event], event: usize) -> &'static str {
        let head = |event: &Event| event.name.split_once('-').map(|(head, _)| head);
        let is_shared = |&own: &&str| {
            events.iter().filter(|other| head(other) == Some(own)).count() > 1
                && events.iter().all(|other| other.name != own)
        };
        head(&events[event]).filter(is_shared).unwrap_or(events[event].name)
    }

    /// The event's name.
    pub fn name(self) -> &'static str {
        self.name
    }
}

/// The events that one action caused, and whether it ended a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    ends_turn: bool,
    /// A byte for each kind of event.
    counts: u128,
}

impl Effects {
    /// No event, and the turn goes on.
    pub const NONE: Effects = Effects { ends_turn: false, counts: 0 };
    /// No event, and the turn is over. The action that ends a game ends its last turn.
    pub const END_TURN: Effects = Effects { ends_turn: true, counts: 0 };

    /// Adds to the count of an event, given by its index in [`Game::EVENTS`](super::Game::EVENTS).
    #[inline(always)]
    pub fn add(&mut self, event: usize, times: u8) {
        if event < Event::MAX {
            self.counts = self.counts.wrapping_add(u128::from(times) << (8 * event));
        }
    }

    /// Notes that the action ended a turn.
    #[inline(always)]
    pub fn end_turn(&mut self) {
        self.ends_turn = true;
    }

    /// How often the action caused an event.
    #[inline(always)]
    pub fn count(self, event: usize) -> u8 {
        self.counts.to_le_bytes().get(event).copied().unwrap_or(0)
    }

    /// Whether the action ended a turn.
    #[inline(always)]
    pub fn ends_turn(self) -> bool {
        self.ends_turn
    }
}
