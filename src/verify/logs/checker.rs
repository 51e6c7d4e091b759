//! The games of a log that are still in play, in bounded memory, and the counts of those that are not.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use serde::Serialize;

use super::dice::{Audit, Memory, Tallies};
use super::heading::{Heading, MAX_VALUE};
use super::players::{is_no_one, same_player};
use super::replay::{Replay, Trouble, Violation};
use super::ruleset::{LogOptions, Refused, Ruleset, Rulesets};
use super::spelling::Field;
use super::suggest::{Recorder, Samples, Suggestion};
use crate::text::{is_missing, quote, require};

/// The rows of at least this many games may be interleaved. At most twice as many games are held.
const MAX_OPEN: usize = 20_000;

/// A violation, or something that could not be read.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Problem {
    pub(crate) line: Option<usize>,
    pub(crate) game_id: Option<String>,
    /// The action's place among those logged for its game, from 1.
    pub(crate) step: Option<u64>,
    pub(crate) message: String,
    #[serde(flatten)]
    pub(crate) violation: Option<Box<Violation>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Counts {
    pub(crate) games: u64,
    pub(crate) actions: u64,
    /// The games that keep the rules as far as they go, but stop before their end.
    pub(crate) unfinished: u64,
    pub(crate) violating: u64,
    pub(crate) unreadable: u64,
}

/// What is known once a log has been read to its end.
#[derive(Debug)]
pub(crate) struct Summary {
    pub(crate) counts: Counts,
    pub(crate) suggestion: Option<Suggestion>,
    /// `None` if no dice were rolled.
    pub(crate) dice: Option<Audit>,
}

/// One logged action. All but the action may be empty.
#[derive(Default)]
pub(super) struct Entry<'t> {
    pub(super) player: Cow<'t, str>,
    /// The player's own name, where `player` is the colour.
    pub(super) name: Cow<'t, str>,
    pub(super) action: Cow<'t, str>,
}

impl<'t> Entry<'t> {
    pub(super) fn read(record: impl Fn(Field) -> Cow<'t, str>) -> Entry<'t> {
        Entry { player: record(Field::Player), name: record(Field::Name), action: record(Field::Action) }
    }
}

/// A game whose end in the log has not been reached.
#[derive(Default)]
struct Open {
    /// `None` once the game has gone wrong, since nothing after that can be judged.
    sound: Option<Box<Sound>>,
    recorder: Recorder,
}

/// A game that has kept the rules so far.
struct Sound {
    replay: Box<dyn Replay>,
    ruleset: Rc<Ruleset>,
    heading: Rc<Heading>,
    /// The line that says who began, or else the game's first.
    line: usize,
    /// Who the log says won, after the line that says so.
    winner: Option<(usize, String)>,
    steps: u64,
    dice: Memory,
}

impl Sound {
    /// Notes what a record has as the winner. Only "no one" may give way to another.
    fn claim_winner(&mut self, line: usize, winner: &str) -> Result<(), String> {
        match &self.winner {
            Some((_, earlier)) if earlier == winner => {}
            _ if winner.is_empty() || (is_missing(winner) && !is_no_one(winner)) => {}
            Some((_, earlier)) if !is_no_one(earlier) => {
                require!(same_player(earlier, winner), "{}", changed("winner", earlier, winner));
            }
            _ => {
                require!(winner.len() <= MAX_VALUE, "a winner's name is at most {MAX_VALUE} bytes long");
                self.winner = Some((line, winner.to_owned()));
            }
        }
        Ok(())
    }

    /// Holds the game to what its records say of it, and tells whether it is over. Trouble comes with its line.
    fn conclude(&mut self) -> Result<bool, (usize, Trouble)> {
        if !self.heading.first.is_empty() {
            self.replay.confirm_first(&self.heading.first).map_err(|trouble| (self.line, trouble))?;
        }
        let over = self.replay.finish();
        if let Some((line, winner)) = &self.winner {
            self.replay.confirm_winner(winner).map_err(|trouble| (*line, trouble))?;
        }
        Ok(over)
    }
}

/// The message for a value that differs between the records of one game.
fn changed(field: &str, earlier: &str, later: &str) -> String {
    let earlier = if earlier.is_empty() { "none".to_owned() } else { quote(earlier) };
    format!("`{field}` is {} here, but the game's earlier records have {earlier}", quote(later))
}

/// Takes in a log's records. An error from any method ends the log.
pub(super) struct Checker<'a> {
    rulesets: Rulesets<'a>,
    /// The heading of the latest game to begin, which the next is likely to share.
    heading: Rc<Heading>,
    /// The game of the latest row, kept out of the maps because the next row is usually its own.
    current: Option<(String, Open)>,
    /// When the first map fills up it becomes the second, and the games left in the second are closed.
    open: [HashMap<String, Open>; 2],
    counts: Counts,
    dice: Tallies,
    samples: Samples,
    pub(super) problems: VecDeque<Problem>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(options: &'a LogOptions<'a>) -> Checker<'a> {
        Checker {
            rulesets: Rulesets::new(options),
            heading: Rc::default(),
            current: None,
            open: Default::default(),
            counts: Counts::default(),
            dice: Tallies::default(),
            samples: Samples::default(),
            problems: VecDeque::new(),
        }
    }

    pub(super) fn names_game(&self, text: &str) -> bool {
        self.rulesets.names_game(text)
    }

    /// Enters one record of a game whose other rows may be anywhere near. Without an entry it only gives the result.
    pub(super) fn row<'t>(
        &mut self,
        line: usize,
        id: &str,
        record: impl Fn(Field) -> Cow<'t, str>,
        entry: Option<&Entry<'_>>,
    ) -> Result<(), String> {
        if id.is_empty() || id.len() > MAX_VALUE {
            self.unreadable(line, None, format!("the action needs a `game_id` of 1 to {MAX_VALUE} bytes"));
            return Ok(());
        }
        let action = entry.map_or("", |entry| &entry.action);
        let (key, mut open) = match self.take(id) {
            Some(found) => found,
            None => (id.to_owned(), self.begin(line, id, Heading::read(&record), action)?),
        };
        if let Some(Err(refused)) = open.sound.as_mut().map(|game| self.amend(game, line, &record, action)) {
            self.release(open.sound.take());
            self.refuse(line, id, refused)?;
        }
        if let Some(entry) = entry {
            self.play(&mut open, line, id, entry);
        }
        self.current = Some((key, open));
        Ok(())
    }

    /// Enters a whole game.
    pub(super) fn game<'t>(
        &mut self,
        line: usize,
        id: &str,
        record: impl Fn(Field) -> Cow<'t, str>,
        entries: impl Iterator<Item = Entry<'t>>,
    ) -> Result<(), String> {
        let mut entries = entries.peekable();
        let mut open = self.begin(line, id, Heading::read(&record), entries.peek().map_or("", |it| &it.action))?;
        if let Some(Err(cause)) = open.sound.as_mut().map(|game| game.claim_winner(line, &record(Field::Winner))) {
            return self.refuse(line, id, cause.into());
        }
        entries.for_each(|entry| self.play(&mut open, line, id, &entry));
        self.close(id, open);
        Ok(())
    }

    /// Notes a bad record, and gives up on the game that it belongs to.
    pub(super) fn unreadable(&mut self, line: impl Into<Option<usize>>, id: Option<&str>, cause: String) {
        let id = id.filter(|id| (1..=MAX_VALUE).contains(&id.len()));
        if let Some(id) = id {
            match self.take(id) {
                Some((_, open)) => self.release(open.sound),
                None => self.counts.games += 1,
            }
            self.current = Some((id.to_owned(), Open::default()));
        }
        self.report(line.into(), id, None, String::new(), Trouble::Unreadable(cause));
    }

    /// Closes every game, at the end of the log.
    pub(super) fn end(&mut self) -> Result<(), String> {
        let rest = std::mem::take(&mut self.open).into_iter().flatten().chain(self.current.take());
        self.close_all(rest);
        require!(self.counts.actions + self.counts.unreadable + self.counts.violating > 0, "has no actions to check");
        Ok(())
    }

    pub(super) fn summary(self) -> Summary {
        Summary { counts: self.counts, suggestion: self.samples.suggest(), dice: self.dice.audit() }
    }

    /// Takes a game out of those that are open, and leaves `current` empty.
    fn take(&mut self, id: &str) -> Option<(String, Open)> {
        let current = self.current.take()?;
        if current.0 == id {
            return Some(current);
        }
        let found = self.open.iter_mut().find_map(|games| games.remove_entry(id));
        if self.open[0].len() >= MAX_OPEN {
            self.open.swap(0, 1);
            let forgotten = std::mem::take(&mut self.open[0]);
            self.close_all(forgotten.into_iter());
        }
        self.open[0].insert(current.0, current.1);
        found
    }

    fn begin(&mut self, line: usize, id: &str, heading: Result<Heading, String>, action: &str) -> Result<Open, String> {
        self.counts.games += 1;
        let found = heading.map_err(Refused::from).and_then(|it| Ok((self.rulesets.find(&it, action)?, it)));
        let (ruleset, heading) = match found {
            Ok(found) => found,
            Err(refused) => return self.refuse(line, id, refused).map(|()| Open::default()),
        };
        if *self.heading != heading {
            self.heading = Rc::new(heading);
        }
        let heading = Rc::clone(&self.heading);
        let recorder = self.samples.record(Rc::clone(&ruleset), Rc::clone(&heading));
        match Rc::clone(&ruleset.umpire).begin(&heading.first, &heading.position) {
            Ok(replay) => {
                let game = Sound { replay, ruleset, heading, line, winner: None, steps: 0, dice: Memory::default() };
                Ok(Open { sound: Some(Box::new(game)), recorder })
            }
            Err(cause) => {
                // Other options might seat that colour, or allow that position.
                self.samples.keep_failure(&recorder);
                self.refuse(line, id, cause.into()).map(|()| Open { sound: None, recorder })
            }
        }
    }

    /// Takes in what a row says of its game as a whole, which must agree with the rows before it.
    fn amend<'t>(
        &mut self,
        game: &mut Sound,
        line: usize,
        record: impl Fn(Field) -> Cow<'t, str>,
        action: &str,
    ) -> Result<(), Refused> {
        game.claim_winner(line, &record(Field::Winner))?;
        let earlier = &game.heading;
        let Some(later) = earlier.amended(record)? else { return Ok(()) };
        let ruleset = self.rulesets.find(&later, action)?;
        let [name, own_name] = [&ruleset, &game.ruleset].map(|ruleset| ruleset.rulebook.about.name);
        require!(name == own_name, "{}", changed("game", own_name, name));
        require!(ruleset == game.ruleset, "{}", changed("rules", &earlier.options(), &later.options()));
        require!(
            later.position == earlier.position,
            "{}",
            changed("start_position", &earlier.position, &later.position)
        );
        if earlier.first.is_empty() {
            game.line = line;
        } else {
            require!(same_player(&earlier.first, &later.first), "{}", changed("first", &earlier.first, &later.first));
        }
        game.heading = Rc::new(later);
        Ok(())
    }

    fn play(&mut self, open: &mut Open, line: usize, id: &str, Entry { player, name, action }: &Entry<'_>) {
        open.recorder.add(player, action);
        let Some(game) = &mut open.sound else { return };
        game.steps += 1;
        match game.replay.play(player, name, action) {
            Ok(()) => {
                self.counts.actions += 1;
                game.replay.take_settled_rolls(&mut |roll| self.dice.add(roll, &mut game.dice));
            }
            Err(trouble) => {
                let entry = format!("{} is refused: ", quote(format!("{player} {action}").trim()));
                self.report(Some(line), Some(id), Some(game.steps), entry, trouble);
                self.samples.keep_failure(&open.recorder);
                self.release(open.sound.take());
            }
        }
    }

    /// Closes games that come in any order, and reports on them in the order of the log.
    fn close_all(&mut self, games: impl Iterator<Item = (String, Open)>) {
        let earlier = self.problems.len();
        games.for_each(|(id, open)| self.close(&id, open));
        self.problems.make_contiguous()[earlier..].sort_by_key(|problem| problem.line);
    }

    fn close(&mut self, id: &str, mut open: Open) {
        match open.sound.as_mut().map(|game| game.conclude()) {
            Some(Ok(over)) => self.counts.unfinished += u64::from(!over),
            Some(Err((line, trouble))) => self.report(Some(line), Some(id), None, String::new(), trouble),
            None => {}
        }
        self.release(open.sound);
    }

    /// Lets go of a game, and audits the rolls that it has held back.
    fn release(&mut self, game: Option<Box<Sound>>) {
        if let Some(mut game) = game {
            game.replay.take_rolls(&mut |roll| self.dice.add(roll, &mut game.dice));
        }
    }

    fn refuse(&mut self, line: usize, id: &str, refused: Refused) -> Result<(), String> {
        match refused {
            Refused::Log(cause) => return Err(cause),
            Refused::Record(cause) => {
                self.report(Some(line), Some(id), None, String::new(), Trouble::Unreadable(cause))
            }
        }
        Ok(())
    }

    fn report(&mut self, line: Option<usize>, id: Option<&str>, step: Option<u64>, entry: String, trouble: Trouble) {
        let (count, message, violation) = match trouble {
            Trouble::Unreadable(cause) => (&mut self.counts.unreadable, cause, None),
            Trouble::Illegal(violation) => (&mut self.counts.violating, entry + &violation.reason, Some(violation)),
        };
        *count += 1;
        let game_id = id.map(|id| id.chars().take(MAX_VALUE).collect());
        self.problems.push_back(Problem { line, game_id, step, message, violation });
    }
}
