//! One restriction, with its words looked up in a game.

use std::ops::RangeInclusive;

use super::outline::{ORDERS, Outline};
use crate::game::{Effects, Event, Notation, seat_names};
use crate::text::{quote, unknown};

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
        Restriction::look_up(game, text).map_err(|reason| format!("{}: {reason}", quote(text)))
    }

    fn look_up<G: Notation<Action = Action>>(game: &G, text: &str) -> Result<Self, String> {
        let outline = Outline::read(text)?;
        let mut what = pattern(game, &outline.what)?;
        let who = outline.who.map_or(Ok(Who::Anyone), |word| who(game, &word))?;
        let turns = outline.when.map_or(Ok(1..=u32::MAX), |period| period.turns(game.seats()))?;
        let mut after = if outline.after.is_empty() { None } else { Some(pattern(game, &outline.after)?) };
        // Either colour may be first, so actions are then written as seat 0 plays them.
        if let Who::Order(_) = who {
            let actions = [&mut what].into_iter().chain(&mut after).flat_map(|pattern| &mut pattern.actions);
            for (seat, action) in actions {
                *action = game.counterpart(*action, *seat);
            }
        }
        Ok(Restriction { text: text.to_owned(), what, who, turns, after })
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

fn pattern<G: Notation>(game: &G, words: &[String]) -> Result<Pattern<G::Action>, String> {
    let mut pattern = Pattern { events: Vec::new(), actions: Vec::new() };
    for word in words.iter().map(String::as_str) {
        let named = |&event: &usize| [G::EVENTS[event].name, Event::family(G::EVENTS, event)].contains(&word);
        let events: Vec<usize> = (0..G::EVENTS.len().min(Event::MAX)).filter(named).collect();
        if events.is_empty() {
            let action = game.read_action(word).map_err(|error| unknown_word(G::EVENTS, word, &error.to_string()))?;
            pattern.actions.extend((0..game.seats()).map(|seat| (seat, action)));
        }
        pattern.events.extend(events);
    }
    Ok(pattern)
}

fn who(game: &impl Notation, word: &str) -> Result<Who, String> {
    let colours = seat_names(game);
    let orders = &ORDERS[..colours.len().min(ORDERS.len())];
    let seat = colours.iter().position(|colour| colour == word).map(Who::Seat);
    let valid = orders.iter().copied().chain(colours.iter().map(String::as_str));
    seat.or(orders.iter().position(|&order| order == word).map(Who::Order))
        .ok_or_else(|| unknown("player", word, valid))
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
