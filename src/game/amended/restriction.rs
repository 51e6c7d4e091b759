//! One restriction, and the words in which it is written.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use crate::game::{Effects, Event, Notation, seat_names};
use crate::text::{number, quote, require, tighten, unknown};

/// Some of a game's restrictions, a bit for each.
pub(super) type Set = u16;

#[inline(always)]
pub(super) fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

pub(crate) const ORDERS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

const FORM: &str = "WHAT [by WHO] [on turn 1 | on turns 1-4 | before turn 10 | from turn 10] [after WHAT], \
    with `or` between events or actions, and `round` for `turn` to count a turn of each player's";

/// The latest turn that can be named.
const MAX_TURN: u32 = 60_000;

#[derive(Clone, Debug)]
pub(super) struct Restriction<Action> {
    pub(super) text: String,
    pub(super) what: Pattern<Action>,
    pub(super) who: Who,
    /// The game's turns, from 1.
    pub(super) turns: RangeInclusive<u32>,
    /// What the player must have done on their previous turn.
    pub(super) after: Option<Pattern<Action>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Who {
    Anyone,
    /// The player in this place of the order of play, from 0.
    Order(usize),
    Seat(usize),
}

/// Some events and actions.
#[derive(Clone, Debug)]
pub(super) struct Pattern<Action> {
    pub(super) events: Vec<usize>,
    /// Each with a seat that plays it.
    pub(super) actions: Vec<(usize, Action)>,
}

impl<Action: Copy + Eq> Pattern<Action> {
    #[inline(always)]
    fn matches(&self, seat: usize, action: Action, effects: Effects) -> bool {
        self.events.iter().any(|&event| effects.count(event) > 0) || self.actions.contains(&(seat, action))
    }
}

impl<Action: Copy + Eq> Restriction<Action> {
    pub(super) fn read<G: Notation<Action = Action>>(game: &G, text: &str) -> Result<Self, String> {
        let tight = tighten(text, &['-', '~', '+', ',']);
        let reader = Reader { game, words: tight.split(' ').peekable() };
        reader.restriction(text).map_err(|reason| format!("{}: {reason}", quote(text)))
    }

    #[inline(always)]
    pub(super) fn is_for(&self, seat: usize, order: usize) -> bool {
        [Who::Anyone, Who::Seat(seat), Who::Order(order)].contains(&self.who)
    }

    #[inline(always)]
    pub(super) fn covers(&self, turn: u32) -> bool {
        self.turns.contains(&turn)
    }

    #[inline(always)]
    pub(super) fn outlasts(&self, turn: u32) -> bool {
        turn <= *self.turns.end()
    }

    #[inline(always)]
    pub(super) fn forbids(&self, seat: usize, action: Action, effects: Effects) -> bool {
        self.what.matches(seat, action, effects)
    }

    #[inline(always)]
    pub(super) fn is_triggered_by(&self, seat: usize, action: Action, effects: Effects) -> bool {
        self.after.as_ref().is_some_and(|after| after.matches(seat, action, effects))
    }

    #[inline(always)]
    pub(super) fn looks_back(&self) -> bool {
        self.after.is_some()
    }

    pub(super) fn names_an_order(&self) -> bool {
        matches!(self.who, Who::Order(_))
    }

    /// Whether it bears alike on every colour.
    pub(super) fn is_colour_blind(&self) -> bool {
        self.names_an_order() || self.who == Who::Anyone && !self.names_an_action()
    }

    pub(super) fn names_an_action(&self) -> bool {
        [&self.what].into_iter().chain(&self.after).any(|pattern| !pattern.actions.is_empty())
    }

    pub(super) fn is_endless(&self) -> bool {
        *self.turns.end() == u32::MAX
    }

    /// The number of turns after which it neither begins nor ends.
    pub(super) fn horizon(&self) -> u16 {
        (if self.is_endless() { self.turns.start() - 1 } else { *self.turns.end() }) as u16
    }
}

struct Reader<'a, G> {
    game: &'a G,
    words: Peekable<std::str::Split<'a, char>>,
}

impl<'a, G: Notation> Reader<'a, G> {
    fn restriction(mut self, text: &str) -> Result<Restriction<G::Action>, String> {
        let mut what = self.pattern("the start")?;
        let (mut who, mut turns, mut after) = (None, None, None);
        while let Some(word) = self.words.next() {
            let counts = self.words.peek().is_some_and(|unit| matches!(unit.trim_end_matches('s'), "turn" | "round"));
            let repeats = match word {
                "by" => who.replace(self.who()?).is_some(),
                "after" if !counts => after.replace(self.pattern("`after`")?).is_some(),
                "on" | "before" | "from" | "after" => turns.replace(self.turns(word)?).is_some(),
                _ => {
                    let valid = ["by", "on", "before", "from", "after", "or"];
                    return Err(format!("{}. A restriction is {FORM}", unknown("word", word, valid)));
                }
            };
            require!(!repeats, "`{word}` says again what has been said");
        }
        let who = who.unwrap_or(Who::Anyone);
        // Either colour may be first, so actions are then written as seat 0 plays them.
        if let Who::Order(_) = who {
            let actions = [&mut what].into_iter().chain(&mut after).flat_map(|pattern| &mut pattern.actions);
            for (seat, action) in actions {
                *action = self.game.counterpart(*action, *seat);
            }
        }
        Ok(Restriction { text: text.to_owned(), what, who, turns: turns.unwrap_or(1..=u32::MAX), after })
    }

    fn word(&mut self, wanted: &str, place: &str) -> Result<&'a str, String> {
        self.words.next().ok_or_else(|| format!("{wanted} must follow {place}. A restriction is {FORM}"))
    }

    fn pattern(&mut self, place: &str) -> Result<Pattern<G::Action>, String> {
        let mut pattern = Pattern { events: Vec::new(), actions: Vec::new() };
        let mut word = self.word("an event or an action", place)?;
        loop {
            let named = |&event: &usize| [G::EVENTS[event].name, Event::family(G::EVENTS, event)].contains(&word);
            let events: Vec<usize> = (0..G::EVENTS.len().min(Event::MAX)).filter(named).collect();
            if events.is_empty() {
                let action =
                    self.game.read_action(word).map_err(|error| unknown_word(G::EVENTS, word, &error.to_string()))?;
                pattern.actions.extend((0..self.game.seats()).map(|seat| (seat, action)));
            }
            pattern.events.extend(events);
            if self.words.next_if_eq(&"or").is_none() {
                return Ok(pattern);
            }
            word = self.word("an event or an action", "`or`")?;
        }
    }

    fn who(&mut self) -> Result<Who, String> {
        let word = self.word("a player", "`by`")?;
        let colours = seat_names(self.game);
        let orders = &ORDERS[..colours.len().min(ORDERS.len())];
        let seat = colours.iter().position(|colour| colour == word).map(Who::Seat);
        let valid = orders.iter().copied().chain(colours.iter().map(String::as_str));
        seat.or(orders.iter().position(|&order| order == word).map(Who::Order))
            .ok_or_else(|| unknown("player", word, valid))
    }

    fn turns(&mut self, preposition: &str) -> Result<RangeInclusive<u32>, String> {
        let unit = self.word("`turn` or `round`", &format!("`{preposition}`"))?;
        let length = match unit {
            "turn" | "turns" => 1,
            "round" | "rounds" => self.game.seats() as u32,
            _ => return Err(unknown("word", unit, ["turn", "turns", "round", "rounds"])),
        };
        let span = self.word("a number", &format!("`{unit}`"))?;
        let most = MAX_TURN / length;
        let read = |text| {
            let count = number::<u32>(text).filter(|count| (1..=most).contains(count));
            count.ok_or_else(|| format!("{} is not a number from 1 to {most}", quote(text)))
        };
        let (low, high) = match span.split_once('-') {
            Some(range) if preposition == "on" => range,
            _ => (span, span),
        };
        let (start, end) = ((read(low)? - 1) * length + 1, read(high)? * length);
        let turns = match preposition {
            "before" => 1..=start - 1,
            "from" => start..=u32::MAX,
            "after" => end + 1..=u32::MAX,
            _ => start..=end,
        };
        require!(!turns.is_empty(), "no turn is {preposition} {unit} {span}");
        Ok(turns)
    }
}

fn unknown_word(events: &[Event], word: &str, as_an_action: &str) -> String {
    if word.contains(|letter: char| letter.is_ascii_digit()) {
        return as_an_action.to_owned();
    }
    let mut valid: Vec<&str> = Vec::new();
    for name in (0..events.len()).flat_map(|event| [Event::family(events, event), events[event].name]) {
        if !valid.contains(&name) {
            valid.push(name);
        }
    }
    format!("{}, or an action", unknown("event", word, valid))
}
