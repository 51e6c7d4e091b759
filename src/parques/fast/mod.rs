//! The fast engine: Parqués with a byte for each token and a bit for each play, for simulation and search.

mod apply;
mod clock;
mod lanes;
mod menu;
mod state;
mod track;

pub use state::State;
use state::roll;
use track::Track;

use super::action::{Action, Roll};
use super::eval::WEIGHTS;
use super::rules::{OneDie, Rules};
use super::shortcuts::Shortcuts;
use super::{COLOURS, EVENTS};
use crate::cpu::Cpu;
use crate::game::{
    Batch, Dice, Effects, Event, Features, Game, MAX_SEATS, Next, Outcome, Record, Referee, Refereed, Watcher,
    random_playouts,
};
use crate::random::scale;

/// Parqués under one choice of its options. Seat 0 is Red, and the others follow in playing order.
#[derive(Clone, Debug)]
pub struct Parques {
    pub(super) rules: Rules,
    pub(super) shortcuts: Shortcuts,
    pub(super) cpu: Cpu,
    pub(super) weights: Features,
    pub(super) track: Track,
    /// A player's tokens at the setup.
    setup: [u8; 4],
    /// The least progress at which a last token rolls a single die.
    one_die_from: u8,
}

impl Parques {
    pub(super) fn with_rules(rules: Rules) -> Parques {
        let track = Track::new(&rules);
        let setup = [0, 1, 2, 3].map(|token| if token < rules.tokens { 0 } else { track.home });
        let one_die_from = match rules.one_die {
            OneDie::Off => u8::MAX,
            OneDie::HomeRow => track.last + 1,
            OneDie::WithinSix => track.home - 6,
        };
        Parques {
            rules,
            shortcuts: Shortcuts::under(&rules),
            cpu: Cpu::best(),
            weights: WEIGHTS,
            track,
            setup,
            one_die_from,
        }
    }

    #[inline(always)]
    pub(super) fn players(&self) -> usize {
        usize::from(self.rules.players).min(MAX_SEATS)
    }

    #[inline(always)]
    pub(super) fn opponents(&self, mover: usize) -> impl Iterator<Item = usize> {
        (0..self.players()).filter(move |&seat| seat != mover)
    }

    #[inline(always)]
    fn asked(&self, state: &State) -> usize {
        (state.seat() + usize::from(state.ask)) % self.players()
    }

    #[inline(always)]
    fn rolls_one_die(&self, hand: [u8; 4]) -> bool {
        (hand[0] >= self.one_die_from) & (hand[1] == self.track.home)
    }
}

/// The two dice that a uniform draw gives, in the order that they fall. A single die is the first.
#[inline(always)]
fn faces(draw: u32) -> (u8, u8) {
    let both = scale(draw, 36);
    ((both / 6 + 1) as u8, (both % 6 + 1) as u8)
}

impl Game for Parques {
    type State = State;
    type Action = Action;

    const EVENTS: &'static [Event] = EVENTS;

    fn seats(&self) -> usize {
        self.players()
    }

    fn seat_name(&self, seat: usize) -> &str {
        COLOURS[usize::from(self.track.offsets[seat % MAX_SEATS] / 17)]
    }

    fn start(&self, first: usize) -> State {
        let mut tokens = [[self.track.home; 4]; MAX_SEATS];
        tokens[..self.players()].fill(self.setup);
        State::fresh(tokens, (first % self.players()) as u8)
    }

    #[inline]
    fn draw_first(&self, dice: &mut impl Dice) -> usize {
        let mut contenders = (1u32 << self.players()) - 1;
        while contenders.count_ones() > 1 {
            let mut rolled = [0; 6];
            for seat in (0..self.players()).filter(|seat| contenders >> seat & 1 == 1) {
                rolled[dice.below(6)] += 1 << seat;
            }
            contenders = rolled.into_iter().fold(0, |lower, seats| if seats == 0 { lower } else { seats });
        }
        contenders.trailing_zeros() as usize
    }

    #[inline(always)]
    fn next(&self, state: &State) -> Next {
        if state.high != 0 {
            Next::Seat(state.seat())
        } else if state.won {
            Next::Over(Outcome::win(state.seat()))
        } else if state.ask != 0 {
            Next::Seat(self.asked(state))
        } else {
            Next::Chance
        }
    }

    #[inline]
    fn actions(&self, state: &State, mut visit: impl FnMut(Action)) {
        match self.next(state) {
            Next::Over(_) => {}
            Next::Chance if self.rolls_one_die(state.hand()) => {
                (1..=6).for_each(|die| visit(Action::Roll(Roll::One(die))))
            }
            Next::Chance => {
                (1..=6).for_each(|high| (1..=high).for_each(|low| visit(Action::Roll(Roll::Two(high, low)))))
            }
            Next::Seat(_) => {
                let (mut slots, occasion) = (self.menu(state), self.occasion(state));
                while slots != 0 {
                    visit(self.spell(state, occasion, slots.trailing_zeros() as u8));
                    slots &= slots - 1;
                }
            }
        }
    }

    #[inline]
    fn weight(&self, _state: &State, action: Action) -> u32 {
        match action {
            Action::Roll(Roll::Two(high, low)) => 1 + u32::from(high != low),
            _ => 1,
        }
    }

    fn apply(&self, state: &mut State, action: Action) -> Effects {
        self.carry_out(state, action)
    }

    fn why_illegal(&self, state: &State, action: Action) -> String {
        self.reference().explain(&self.position_of(state), action)
    }

    fn count_actions(&self, state: &State) -> u32 {
        match self.next(state) {
            Next::Over(_) => 0,
            Next::Chance if self.rolls_one_die(state.hand()) => 6,
            Next::Chance => 21,
            Next::Seat(_) => self.menu(state).count_ones(),
        }
    }

    fn random_action(&self, state: &State, draw: u32) -> Option<Action> {
        match self.next(state) {
            Next::Over(_) => None,
            Next::Chance => {
                let (one, other) = faces(draw);
                let single = self.rolls_one_die(state.hand());
                Some(Action::Roll(if single { roll(one, 0) } else { roll(one.max(other), one.min(other)) }))
            }
            Next::Seat(_) => {
                let slots = self.menu(state);
                let rest = (0..scale(draw, slots.count_ones())).fold(slots, |slots, _| slots & (slots - 1));
                Some(self.spell(state, self.occasion(state), rest.trailing_zeros() as u8))
            }
        }
    }

    fn playouts(&self, batch: &Batch, watcher: Watcher<'_, Action>) -> Vec<Record> {
        // Unoptimised, the lanes are far slower than one game at a time, so they run only to be checked.
        let slow = cfg!(debug_assertions) && watcher.is_none();
        if slow || !self.shortcuts.lanes || batch.max_turns == 0 {
            random_playouts(self, batch, watcher)
        } else {
            lanes::playouts(self, batch, watcher)
        }
    }
}
