//! Following one logged game through the rules, with the game's type put out of sight.

use std::rc::Rc;

use super::colours;
use super::course::Course;
use super::dice::Roll;
use super::entry::Entry;
use super::ledger::{Fortune, Story};
use super::players::{Roster, Who, has_colours, is_no_one, sure_seat};
use super::umpire::{Deed, GameUmpire, Trouble};
use crate::game::{About, Amended, Configurable, Ending, Evaluate, MAX_SEATS, Next, Refereed, Refusal, seat_names};
use crate::options::{OptionError, Settings};
use crate::text::{fold, quote};

/// The most rolls that wait for a game to show how it is to be read. Fair dice show it within a few dozen.
const MAX_WAITING: usize = 256;

/// The most readings of one game that are followed at once.
const MAX_READINGS: usize = 256;

/// A game that logs may be of.
#[derive(Clone, Copy)]
pub(crate) struct Rulebook {
    pub(crate) about: &'static About,
    pub(super) umpire: fn(&Settings) -> Result<Rc<dyn Umpire>, OptionError>,
}

impl Rulebook {
    pub(crate) fn of<G: Refereed + Evaluate>() -> Rulebook {
        let umpire = |settings: &Settings| -> Result<Rc<dyn Umpire>, OptionError> {
            settings.check()?;
            if !settings.amendments.wrap_the_game() {
                return Ok(Rc::new(GameUmpire::new(G::with_settings(settings))));
            }
            Amended::<G>::check(settings)?;
            Ok(Rc::new(GameUmpire::new(Amended::<G>::with_settings(settings))))
        };
        Rulebook { about: G::ABOUT, umpire }
    }
}

/// A game under one choice of options.
pub(super) trait Umpire {
    fn reads(&self, action: &str) -> bool;

    /// A game from a position, or else from the setup. Either text may be empty. Weighing luck takes time.
    fn begin(self: Rc<Self>, first: &str, position: &str, weighs_luck: bool) -> Result<Box<dyn Replay>, String>;
}

/// One logged game, as far as it has been read.
pub(super) trait Replay {
    /// Takes in a row, and tells whether its play may need another.
    fn play(&mut self, entry: &Entry<'_>) -> Result<bool, Trouble>;

    /// Gives the rolls since the last call, once it is known which colours made them.
    fn take_settled_rolls(&mut self, visit: &mut dyn FnMut(&Roll<'_>));

    /// Gives the rolls since the last call, without a player if the game has not shown which colour began.
    fn take_rolls(&mut self, visit: &mut dyn FnMut(&Roll<'_>));

    /// Plays what the log may have left out at its end, and tells whether the game is over.
    fn finish(&mut self) -> Result<bool, Trouble>;

    /// Holds the log to its word on who began.
    fn confirm_first(&mut self, first: &str) -> Result<(), Trouble>;

    /// Holds the log to its word on who won.
    fn confirm_winner(&mut self, winner: &str) -> Result<(), Trouble>;

    /// How the game went, if it has shown which colour began.
    fn story(&self) -> Option<Story>;
}

impl<G: Refereed + Evaluate> Umpire for GameUmpire<G> {
    fn reads(&self, action: &str) -> bool {
        self.deed(action).is_ok()
    }

    fn begin(self: Rc<Self>, first: &str, position: &str, weighs_luck: bool) -> Result<Box<dyn Replay>, String> {
        let game = &self.game;
        let reading = |first, state| Reading {
            course: Course::new(first, state),
            rolls: Vec::new(),
            fortunes: weighs_luck.then(Box::default),
        };
        let setup = |first| reading(first, game.start(first));
        let readings = match (sure_seat(game, first).map_err(|cause| format!("in `first`: {cause}"))?, position) {
            (Some(first), "") => vec![setup(first)],
            (None, "") => (0..game.seats()).map(setup).collect(),
            _ => {
                let position = if has_colours(game) { &colours::translate(position) } else { position };
                let state = game.read_position(position).map_err(|error| format!("in the start position: {error}"))?;
                vec![reading(self.actor(&state).unwrap_or(0), state)]
            }
        };
        Ok(Box::new(Following {
            rules: self,
            readings,
            roster: Roster::default(),
            logs_rolls: false,
            logs_parts: false,
        }))
    }
}

/// A course, with what it makes of the dice.
#[derive(Clone)]
struct Reading<G: Refereed + Evaluate> {
    course: Course<G>,
    /// The rolls that have yet to be taken, each after the seat that made it.
    rolls: Vec<(u8, [u8; 2])>,
    fortunes: Option<Box<[Fortune; MAX_SEATS]>>,
}

impl<G: Refereed + Evaluate> Reading<G> {
    fn go_on(&mut self, rules: &GameUmpire<G>, course: Course<G>, deed: Deed<'_, G::Action>) {
        self.course = course;
        if let Deed::Roll(roll, dice) = deed
            && let Some(seat) = course.roller(rules)
        {
            self.rolls.push((seat as u8, dice));
            if let Some(fortunes) = &mut self.fortunes {
                fortunes[seat].add_roll(dice);
                let luck = rules.game.luck(&course.decided, roll).unwrap_or_default();
                fortunes.iter_mut().zip(luck).for_each(|(fortune, luck)| fortune.add_luck(luck));
            }
        }
    }

    fn followed_by(&self, rules: &GameUmpire<G>, who: Who, deed: Deed<'_, G::Action>) -> Vec<Self> {
        let follow = |course| {
            let mut reading = self.clone();
            reading.go_on(rules, course, deed);
            reading
        };
        self.course.readings(rules, who, deed).into_iter().map(follow).collect()
    }
}

struct Following<G: Refereed + Evaluate> {
    rules: Rc<GameUmpire<G>>,
    /// Never empty. There are several until the log shows which colour began, or which play some rows were.
    readings: Vec<Reading<G>>,
    roster: Roster,
    /// Whether the game has had a roll as an action, so that its columns of dice only repeat it.
    logs_rolls: bool,
    /// Whether it has had a play in several rows.
    logs_parts: bool,
}

impl<G: Refereed + Evaluate> Following<G> {
    /// Keeps the readings whose course passes a test, unless none does.
    fn narrow(readings: &mut Vec<Reading<G>>, test: impl Fn(&Course<G>) -> bool) -> bool {
        let possible = readings.iter().any(|reading| test(&reading.course));
        if possible {
            readings.retain(|reading| test(&reading.course));
        }
        possible
    }

    fn course(&self) -> &Course<G> {
        &self.readings[0].course
    }

    fn knows_who_began(&self) -> bool {
        self.readings.iter().all(|reading| reading.course.first == self.course().first)
    }

    fn false_claim(&self, clause: &'static str, reason: String) -> Trouble {
        Trouble::Illegal(self.rules.violation(&self.course().state, Refusal { clause, reason }))
    }

    /// Follows a deed, and the dice that stand beside it. Those may be rolled for it, or repeat those of the row before.
    fn follow(
        &mut self,
        who: Who,
        roll: Option<Deed<'_, G::Action>>,
        deed: Deed<'_, G::Action>,
    ) -> Result<(), Trouble> {
        let rules = &*self.rules;
        if let ([only], None) = (&mut self.readings[..], roll)
            && let Some(course) = only.course.after(rules, who, deed)
        {
            only.go_on(rules, course, deed);
            return Ok(());
        }
        self.readings.sort_by_key(|reading| !reading.course.awaits(rules, who));
        let has_the_dice = |course: &Course<G>| !matches!(roll, Some(Deed::Roll(_, dice)) if dice != course.dice);
        let rolled: Vec<Reading<G>> = roll
            .iter()
            .flat_map(|&roll| self.readings.iter().flat_map(move |it| it.followed_by(rules, who, roll)))
            .collect();
        let starts = self.readings.iter().filter(|reading| has_the_dice(&reading.course)).chain(&rolled);
        let mut readings: Vec<Reading<G>> = Vec::new();
        for reading in starts.flat_map(|reading| reading.followed_by(rules, who, deed)) {
            let is_new = readings.len() < MAX_READINGS && !readings.iter().any(|it| it.course.is_like(&reading.course));
            readings.extend(is_new.then_some(reading));
        }
        // A failure leaves every reading standing, or the waiting rolls would be put down to one of them.
        if readings.is_empty() {
            let course = *self.course();
            let is_deciding = has_the_dice(&course) && rules.game.next(&course.state) != Next::Chance;
            return Err(match (roll, rolled.first()) {
                (_, Some(rolled)) => rolled.course.objection(rules, who, deed),
                (Some(roll), None) if !is_deciding => course.objection(rules, who, roll),
                _ => course.objection(rules, who, deed),
            });
        }
        self.logs_parts |= readings.iter().all(|reading| reading.course.was_in_parts());
        self.readings = readings;
        Ok(())
    }
}

impl<G: Refereed + Evaluate> Replay for Following<G> {
    fn play(&mut self, Entry { player, name, action, dice }: &Entry<'_>) -> Result<bool, Trouble> {
        let rules = &*self.rules;
        let is_bare = action.is_empty() && !dice.is_empty();
        let deed = rules.deed(if is_bare { dice } else { action }).map_err(Trouble::Unreadable)?;
        self.logs_rolls |= !is_bare && matches!(deed, Deed::Roll(..));
        let has_roll = !(is_bare || dice.is_empty() || self.logs_rolls) && rules.game.has_chance();
        let roll = has_roll.then(|| rules.deed(dice)).transpose().map_err(Trouble::Unreadable)?;
        if roll.into_iter().chain(is_bare.then_some(deed)).any(|roll| !matches!(roll, Deed::Roll(..))) {
            return Err(Trouble::Unreadable(format!("{} is not a roll of the dice", quote(dice))));
        }
        let who = self.roster.enrol(&rules.game, player).map_err(Trouble::Unreadable)?;
        self.roster.add_alias(name, who);
        if self.roster.is_mixed()
            && !Self::narrow(&mut self.readings, |course| self.roster.fits(&rules.game, course.seating()))
        {
            return Err(Trouble::Unreadable(format!(
                "{} is a colour, and the other players have names",
                quote(player)
            )));
        }
        self.follow(who, roll, deed)?;
        Ok(self.readings.iter().any(|reading| reading.course.is_midway))
    }

    fn take_settled_rolls(&mut self, visit: &mut dyn FnMut(&Roll<'_>)) {
        let waiting = self.readings[0].rolls.len();
        if waiting > 0 && (self.readings.len() == 1 || waiting >= MAX_WAITING) {
            self.take_rolls(visit);
        }
    }

    fn take_rolls(&mut self, visit: &mut dyn FnMut(&Roll<'_>)) {
        let is_known = self.knows_who_began();
        for &(seat, dice) in &self.readings[0].rolls {
            let seat = is_known.then_some(usize::from(seat));
            visit(&Roll { player: seat.map(|seat| (seat, self.rules.game.seat_name(seat))), dice });
        }
        self.readings.iter_mut().for_each(|reading| reading.rolls.clear());
    }

    fn finish(&mut self) -> Result<bool, Trouble> {
        // A log of whole plays cannot have been cut off in the middle of one.
        if !Self::narrow(&mut self.readings, |course| !course.is_midway) && !self.logs_parts {
            return Err(self.course().abandonment(&self.rules));
        }
        for reading in &mut self.readings {
            while reading.course.skip(&self.rules) {}
        }
        Ok(Self::narrow(&mut self.readings, |course| matches!(self.rules.game.next(&course.state), Next::Over(_))))
    }

    fn confirm_first(&mut self, first: &str) -> Result<(), Trouble> {
        let game = &self.rules.game;
        let meant = self.roster.identify(game, "first", first).map_err(Trouble::Unreadable)?;
        if Self::narrow(&mut self.readings, |it| meant.iter().any(|&who| it.seating().admits(who, it.first))) {
            return Ok(());
        }
        let began = if self.knows_who_began() { game.seat_name(self.course().first) } else { "another" };
        Err(self.false_claim(
            "first-player",
            format!("the log gives the first player as {}, but {began} began", quote(first)),
        ))
    }

    fn confirm_winner(&mut self, winner: &str) -> Result<(), Trouble> {
        let game = &self.rules.game;
        let meant = match self.roster.identify(game, "winner", winner) {
            Err(_) if is_no_one(winner) => Vec::new(),
            identified => identified.map_err(Trouble::Unreadable)?,
        };
        let agrees = |course: &Course<G>| match game.next(&course.state) {
            Next::Over(outcome) if outcome.ending() == Ending::Win => {
                let mut winners = (0..game.seats()).filter(|&seat| outcome.is_won_by(seat));
                winners.any(|seat| meant.iter().any(|&who| course.admits(game, who, seat)))
            }
            Next::Over(_) => is_no_one(winner),
            _ => fold(winner) == "none",
        };
        if Self::narrow(&mut self.readings, agrees) {
            return Ok(());
        }
        let truth = match game.next(&self.course().state) {
            Next::Over(outcome) => {
                format!("{} has won", outcome.winner().map_or("no one", |seat| game.seat_name(seat)))
            }
            _ => "the game is not over".to_owned(),
        };
        Err(self.false_claim("win", format!("the log gives the winner as {}, but {truth}", quote(winner))))
    }

    fn story(&self) -> Option<Story> {
        let (game, Reading { course, fortunes, .. }) = (&self.rules.game, &self.readings[0]);
        let seats = game.seats();
        let outcome = if let Next::Over(outcome) = game.next(&course.state) { Some(outcome) } else { None };
        let winners =
            (0..seats).filter(|&seat| outcome.is_some_and(|it| it.ending() == Ending::Win && it.is_won_by(seat)));
        let order = |seat| (game.began_in(&course.state, seat) + seats - course.first) % seats;
        self.knows_who_began().then(|| Story {
            first: course.first,
            winners: winners.map(|seat| (seat, order(seat))).collect(),
            seats: seat_names(game),
            names: (0..seats).map(|seat| self.roster.name_of(course.seating(), seat)).collect(),
            fortunes: fortunes.as_deref().copied().unwrap_or_default(),
        })
    }
}
