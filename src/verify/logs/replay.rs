//! Following one logged game through the rules, with the game's type put out of sight.

use std::rc::Rc;

use super::colours;
use super::course::Course;
use super::dice::Roll;
use super::entry::{Entry, read_dice};
use super::ledger::{Fortune, SeatResult, Story};
use super::players::{Roster, Who, has_colours, is_no_one, sure_seat};
use super::umpire::{Deed, GameUmpire, Trouble};
use crate::game::{About, Amended, Configurable, Evaluate, MAX_SEATS, Next, Probe, Refereed, Refusal};
use crate::options::{OptionError, Settings};
use crate::text::{fold, quote, require};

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

    /// Gives the rolls since the last call, each with its colour, once it is known which colours made them.
    fn take_settled_rolls(&mut self, visit: &mut dyn FnMut(&Roll, Option<&str>));

    /// Gives the rolls since the last call, without a colour if the game has not shown which colour began.
    fn take_rolls(&mut self, visit: &mut dyn FnMut(&Roll, Option<&str>));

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
        let reading = |first, state| {
            let fields = self.reference.fields(&game.unpack(&state));
            let dice = fields.iter().find(|(name, _)| name == "roll").and_then(|(_, dice)| read_dice(dice));
            let course = Course::new(first, state, dice.unwrap_or_default());
            Reading { course, rolls: Vec::new(), fortunes: weighs_luck.then(Box::default) }
        };
        let first = sure_seat(game, first).map_err(|cause| format!("in `first`: {cause}"))?;
        let readings = if !position.is_empty() {
            let position = if has_colours(game) { &colours::translate(position) } else { position };
            let state = game.read_position(position).map_err(|error| format!("in the start position: {error}"))?;
            let is_overruled = game.settings().amendments.position.is_some() && state != game.start(0);
            require!(!is_overruled, "the start position is not the position that the rules give");
            vec![reading(self.actor(&state).unwrap_or(0), state)]
        } else if let Some(first) = game.fixed_first().or(first) {
            vec![reading(first, game.start(first))]
        } else {
            (0..game.seats()).map(|first| reading(first, game.start(first))).collect()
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
    /// The rolls that have yet to be taken.
    rolls: Vec<Roll>,
    fortunes: Option<Box<[Fortune; MAX_SEATS]>>,
}

impl<G: Refereed + Evaluate> Reading<G> {
    fn go_on(&mut self, rules: &GameUmpire<G>, roster: &Roster, course: Course<G>, deed: Deed<'_, G::Action>) {
        self.course = course;
        if let Deed::Roll(roll, dice) = deed
            && let Some(seat) = course.roller(rules)
        {
            // Only a name that is known by now counts. Whether one shows later could depend on the dice.
            let name = roster.latest_name(course.seating(), rules.game.began_in(&course.state, seat));
            self.rolls.push(Roll { seat, name, dice });
            if let Some(fortunes) = &mut self.fortunes {
                fortunes[seat].add_roll(dice);
                let luck = rules.game.luck(&course.decided, roll).unwrap_or_default();
                fortunes.iter_mut().zip(luck).for_each(|(fortune, luck)| fortune.add_luck(luck));
            }
        }
    }

    fn followed_by(&self, rules: &GameUmpire<G>, roster: &Roster, who: Who, deed: Deed<'_, G::Action>) -> Vec<Self> {
        let follow = |course| {
            let mut reading = self.clone();
            reading.go_on(rules, roster, course, deed);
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

    /// Keeps the readings that a row's other columns agree with, if there are any.
    fn confirm(&mut self, check: impl Fn(&Course<G>, &GameUmpire<G>) -> Result<(), Trouble>) -> Result<(), Trouble> {
        if Self::narrow(&mut self.readings, |course| check(course, &self.rules).is_ok()) {
            return Ok(());
        }
        check(self.course(), &self.rules)
    }

    /// The roll in a row's columns of dice, if it has one.
    fn dice_of<'t>(&self, entry: &'t Entry<'_>) -> Result<Option<Deed<'t, G::Action>>, String> {
        let Entry { action, dice, other_dice, may_be_count, .. } = entry;
        require!(other_dice.is_empty(), "the row has two rolls, {} and {}", quote(dice), quote(other_dice));
        let has_no_use = self.logs_rolls || !self.rules.game.has_chance();
        if dice.is_empty() || (*may_be_count && has_no_use && !action.is_empty()) {
            return Ok(None);
        }
        require!(self.rules.game.has_chance(), "the row has the dice {}, and the game has none", quote(dice));
        match self.rules.deed(dice) {
            Ok(roll @ Deed::Roll(..)) => Ok(Some(roll)),
            _ => Err(format!("{} is not a roll of the dice", quote(dice))),
        }
    }

    /// The seats that have won. Where play goes on for the other places, that is known before the end.
    fn winners(game: &G, course: &Course<G>) -> Vec<usize> {
        let has_won = |&seat: &usize| match game.next(&course.state) {
            Next::Over(outcome) => outcome.is_won_by(seat),
            _ => game.place(&course.state, seat) == Some(1),
        };
        (0..game.seats()).filter(has_won).collect()
    }

    /// Follows a deed, and the dice that stand beside it. Those may be rolled for it, or repeat those of the row before.
    fn follow(
        &mut self,
        who: Who,
        roll: Option<Deed<'_, G::Action>>,
        deed: Deed<'_, G::Action>,
    ) -> Result<(), Trouble> {
        let (rules, roster) = (&*self.rules, &self.roster);
        if let ([only], None) = (&mut self.readings[..], roll)
            && let Some(course) = only.course.after(rules, who, deed)
        {
            only.go_on(rules, roster, course, deed);
            return Ok(());
        }
        self.readings.sort_by_key(|reading| !reading.course.awaits(rules, who));
        let has_the_dice = |course: &Course<G>| !matches!(roll, Some(Deed::Roll(_, dice)) if dice != course.dice);
        let rolled: Vec<Reading<G>> = roll
            .iter()
            .flat_map(|&roll| self.readings.iter().flat_map(move |it| it.followed_by(rules, roster, who, roll)))
            .collect();
        let starts = self.readings.iter().filter(|reading| has_the_dice(&reading.course)).chain(&rolled);
        let mut readings: Vec<Reading<G>> = Vec::new();
        for reading in starts.flat_map(|reading| reading.followed_by(rules, roster, who, deed)) {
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
    fn play(&mut self, entry: &Entry<'_>) -> Result<bool, Trouble> {
        let Entry { player, name, action, squares, .. } = entry;
        let deed = self.rules.deed(entry.gist()).map_err(Trouble::Unreadable)?;
        self.logs_rolls |= !action.is_empty() && matches!(deed, Deed::Roll(..));
        let dice = self.dice_of(entry).map_err(Trouble::Unreadable)?;
        let rules = &*self.rules;
        let who = self.roster.enrol(&rules.game, player).map_err(Trouble::Unreadable)?;
        match who {
            Who::Seat(seat) => {
                self.roster.add_alias(name, Who::BeganIn(rules.game.began_in(&self.course().state, seat)))
            }
            Who::Named(_) => self.roster.add_alias(name, who),
            _ => {}
        }
        if self.roster.is_mixed()
            && !Self::narrow(&mut self.readings, |course| self.roster.fits(&rules.game, course.seating()))
        {
            return Err(Trouble::Unreadable(format!(
                "{} is a colour, and the other players have names",
                quote(player)
            )));
        }
        let is_repeated = self.logs_rolls || action.is_empty();
        self.follow(who, if is_repeated { None } else { dice }, deed)?;
        if is_repeated && let Some(Deed::Roll(_, dice)) = dice {
            self.confirm(|course, rules| course.confirm_dice(rules, dice))?;
        }
        if !squares.is_empty() {
            let (Deed::Roll(action, _) | Deed::Play(action)) = deed else {
                return Err(Trouble::Unreadable("the row has squares both as its action and beside it".to_owned()));
            };
            self.confirm(|course, rules| course.confirm_squares(rules, action, squares))?;
        }
        Ok(self.readings.iter().any(|reading| reading.course.is_midway))
    }

    fn take_settled_rolls(&mut self, visit: &mut dyn FnMut(&Roll, Option<&str>)) {
        let waiting = self.readings[0].rolls.len();
        if waiting > 0 && (self.readings.len() == 1 || waiting >= MAX_WAITING) {
            self.take_rolls(visit);
        }
    }

    fn take_rolls(&mut self, visit: &mut dyn FnMut(&Roll, Option<&str>)) {
        let is_known = self.knows_who_began();
        for roll in &self.readings[0].rolls {
            visit(roll, is_known.then(|| self.rules.game.seat_name(roll.seat)));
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
        let agrees = |course: &Course<G>| {
            let winners = Self::winners(game, course);
            match game.next(&course.state) {
                Next::Over(_) if winners.is_empty() => is_no_one(winner),
                Next::Seat(_) | Next::Chance if fold(winner) == "none" => true,
                _ => winners.iter().any(|&seat| meant.iter().any(|&who| course.admits(game, who, seat))),
            }
        };
        if Self::narrow(&mut self.readings, agrees) {
            return Ok(());
        }
        let truth = match (Self::winners(game, self.course()).first(), game.next(&self.course().state)) {
            (Some(&seat), _) => format!("{} has won", game.seat_name(seat)),
            (None, Next::Over(_)) => "no one has won".to_owned(),
            (None, _) => "the game is not over".to_owned(),
        };
        Err(self.false_claim("win", format!("the log gives the winner as {}, but {truth}", quote(winner))))
    }

    fn story(&self) -> Option<Story> {
        let (game, Reading { course, fortunes, .. }) = (&self.rules.game, &self.readings[0]);
        if !self.knows_who_began() {
            return None;
        }
        let seats = game.seats();
        let winners = Self::winners(game, course);
        let fortunes = fortunes.as_deref().copied().unwrap_or_default();
        let result = |seat| {
            let began_in = game.began_in(&course.state, seat);
            SeatResult {
                colour: game.seat_name(seat).to_owned(),
                name: self.roster.first_name(course.seating(), began_in),
                order: (began_in + seats - course.first) % seats,
                has_won: winners.contains(&seat),
                fortune: fortunes[seat],
            }
        };
        let drawn_first = if game.fixed_first().is_none() { Some(course.first) } else { None };
        Some(Story { drawn_first, seats: (0..seats).map(result).collect() })
    }
}
