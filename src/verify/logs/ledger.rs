//! The games of a log that are still in play, in bounded memory, and the counts of those that are not.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use serde::Serialize;

use super::dice::{Memory, Tallies};
use super::replay::{Replay, Rulebook, Trouble, Umpire, Violation};
use super::spelling::Field;
use super::suggest::{Recorder, Samples};
use super::{FORMAT, Summary};
use crate::options::Settings;
use crate::text::{fold, number, quote, require, tighten, unknown};

/// The rows of at least this many games may be interleaved. At most twice as many games are held.
const MAX_OPEN: usize = 20_000;

/// The most choices of options that are held at once, and the longest id or heading, in bytes.
const MAX_TABLES: usize = 64;
const MAX_NAME: usize = 1000;

/// What the user says of a log.
pub(crate) struct Venue<'a> {
    /// The games that it may be of.
    pub(crate) rulebooks: &'a [Rulebook],
    /// The game, for a log that does not name one.
    pub(crate) game: Option<&'a str>,
    /// Sets options on top of the log's own.
    pub(crate) overrule: &'a dyn Fn(&mut Settings) -> Result<(), String>,
}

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

/// What a game's first record says of the game. What it does not say is empty.
#[derive(Clone, Debug)]
pub(super) struct Heading {
    game: String,
    rules: String,
    pub(super) first: String,
    pub(super) position: String,
}

impl Heading {
    pub(super) fn read(field: impl Fn(Field) -> String) -> Result<Heading, String> {
        // Other programs use the word for other things, so only a number is taken for a version.
        let format = number::<u64>(&field(Field::Format)).unwrap_or(FORMAT.into());
        require!(format == u64::from(FORMAT), "this fairboard reads format {FORMAT}, not {format}");
        let (preset, mut rules) = (field(Field::Preset), field(Field::Rules));
        if !preset.is_empty() {
            rules = format!("preset={preset} {rules}");
        }
        let [game, first, position] = [Field::Game, Field::First, Field::Position].map(field);
        let too_long = [&game, &rules, &first, &position].iter().any(|text| text.len() > MAX_NAME);
        require!(!too_long, "a game's name, rules and start are at most {MAX_NAME} bytes each");
        Ok(Heading { game, rules, first, position })
    }
}

/// A game with its options.
pub(super) struct Table {
    pub(super) rulebook: Rulebook,
    pub(super) settings: Settings,
    umpire: Rc<dyn Umpire>,
}

/// A game whose end in the log has not been reached.
#[derive(Default)]
struct Open {
    /// `None` once the game has gone wrong, since nothing after that can be judged.
    replay: Option<Box<dyn Replay>>,
    steps: u64,
    dice: Memory,
    recorder: Recorder,
}

pub(super) struct Ledger<'a> {
    venue: &'a Venue<'a>,
    /// The game that the actions so far look like, where nothing names it.
    guess: Option<Rulebook>,
    tables: HashMap<(&'static str, String), Rc<Table>>,
    /// The game of the latest row, kept out of the maps because the next row is usually its own.
    current: Option<(String, Open)>,
    /// When the first map fills up it becomes the second, and the games left in the second are closed.
    open: [HashMap<String, Open>; 2],
    counts: Counts,
    dice: Tallies,
    samples: Samples,
    pub(super) problems: VecDeque<Problem>,
}

/// Why a game cannot begin.
enum Refused {
    Record(String),
    /// What the user said cannot be applied, and the same would go for every game.
    Log(String),
}

impl From<String> for Refused {
    fn from(cause: String) -> Refused {
        Refused::Record(cause)
    }
}

impl<'a> Ledger<'a> {
    pub(super) fn new(venue: &'a Venue<'a>) -> Ledger<'a> {
        let (tables, open, counts, dice, samples, problems) = Default::default();
        Ledger { venue, guess: None, tables, current: None, open, counts, dice, samples, problems }
    }

    pub(super) fn knows_game(&self, name: &str) -> bool {
        self.rulebook(name).is_ok()
    }

    /// Enters one action of a game whose other rows may be anywhere near.
    pub(super) fn row(
        &mut self,
        line: usize,
        id: &str,
        heading: impl FnOnce() -> Result<Heading, String>,
        player: &str,
        action: &str,
    ) -> Result<(), String> {
        if id.is_empty() || id.len() > MAX_NAME {
            self.unreadable(line, None, format!("the action needs a `game_id` of 1 to {MAX_NAME} bytes"));
            return Ok(());
        }
        let (key, mut open) = match self.take(id) {
            Some(found) => found,
            None => (id.to_owned(), self.begin(line, id, heading(), action)?),
        };
        self.play(&mut open, line, id, player, action);
        self.current = Some((key, open));
        Ok(())
    }

    /// Enters a whole game.
    pub(super) fn game<'t>(
        &mut self,
        line: usize,
        id: &str,
        heading: Result<Heading, String>,
        entries: impl Iterator<Item = (Cow<'t, str>, Cow<'t, str>)>,
        winner: &str,
    ) -> Result<(), String> {
        let mut entries = entries.peekable();
        let mut open = self.begin(line, id, heading, entries.peek().map_or("", |(_, action)| action))?;
        entries.for_each(|(player, action)| self.play(&mut open, line, id, &player, &action));
        self.close(open, Some(line), id, winner);
        Ok(())
    }

    /// Notes a bad record, and gives up on the game that it belongs to.
    pub(super) fn unreadable(&mut self, line: impl Into<Option<usize>>, id: Option<&str>, cause: String) {
        let id = id.filter(|id| (1..=MAX_NAME).contains(&id.len()));
        if let Some(id) = id {
            self.counts.games += u64::from(self.take(id).is_none());
            self.current = Some((id.to_owned(), Open::default()));
        }
        self.report(line.into(), id, None, String::new(), Trouble::Unreadable(cause));
    }

    /// Closes every game, at the end of the log.
    pub(super) fn end(&mut self) -> Result<(), String> {
        let rest = std::mem::take(&mut self.open).into_iter().flatten().chain(self.current.take());
        rest.for_each(|(id, open)| self.close(open, None, &id, ""));
        require!(self.counts.actions + self.counts.unreadable + self.counts.violating > 0, "has no actions to check");
        Ok(())
    }

    pub(super) fn summary(self) -> Summary {
        Summary { counts: self.counts, suggestion: self.samples.suggest(), dice: self.dice.audit() }
    }

    /// Takes a game out of the ledger, and leaves `current` empty.
    fn take(&mut self, id: &str) -> Option<(String, Open)> {
        let current = self.current.take()?;
        if current.0 == id {
            return Some(current);
        }
        let found = self.open.iter_mut().find_map(|games| games.remove_entry(id));
        if self.open[0].len() >= MAX_OPEN {
            self.open.swap(0, 1);
            std::mem::take(&mut self.open[0]).into_iter().for_each(|(id, open)| self.close(open, None, &id, ""));
        }
        self.open[0].insert(current.0, current.1);
        found
    }

    fn begin(&mut self, line: usize, id: &str, heading: Result<Heading, String>, action: &str) -> Result<Open, String> {
        self.counts.games += 1;
        let open = || -> Result<Open, Refused> {
            let heading = heading?;
            let table = self.table(&heading, action)?;
            let replay = Rc::clone(&table.umpire).begin(&heading.first, &heading.position)?;
            Ok(Open { replay: Some(replay), recorder: self.samples.record(table, heading), ..Open::default() })
        };
        match open() {
            Ok(open) => Ok(open),
            Err(Refused::Log(cause)) => Err(cause),
            Err(Refused::Record(cause)) => {
                self.report(Some(line), Some(id), None, String::new(), Trouble::Unreadable(cause));
                Ok(Open::default())
            }
        }
    }

    fn play(&mut self, open: &mut Open, line: usize, id: &str, player: &str, action: &str) {
        open.recorder.add(player, action);
        let Some(replay) = &mut open.replay else { return };
        open.steps += 1;
        match replay.play(player, action) {
            Ok(roll) => {
                self.counts.actions += 1;
                roll.iter().for_each(|roll| self.dice.add(roll, &mut open.dice));
            }
            Err(trouble) => {
                open.replay = None;
                self.samples.keep_failure(&open.recorder);
                let entry = format!("{} is refused: ", quote(format!("{player} {action}").trim()));
                self.report(Some(line), Some(id), Some(open.steps), entry, trouble);
            }
        }
    }

    fn close(&mut self, open: Open, line: Option<usize>, id: &str, winner: &str) {
        match open.replay.map(|mut replay| replay.finish(winner)) {
            Some(Ok(over)) => self.counts.unfinished += u64::from(!over),
            Some(Err(trouble)) => self.report(line, Some(id), None, String::new(), trouble),
            None => {}
        }
    }

    fn report(&mut self, line: Option<usize>, id: Option<&str>, step: Option<u64>, entry: String, trouble: Trouble) {
        let (count, message, violation) = match trouble {
            Trouble::Unreadable(cause) => (&mut self.counts.unreadable, cause, None),
            Trouble::Illegal(violation) => (&mut self.counts.violating, entry + &violation.reason, Some(violation)),
        };
        *count += 1;
        let game_id = id.map(|id| id.chars().take(MAX_NAME).collect());
        self.problems.push_back(Problem { line, game_id, step, message, violation });
    }

    fn rulebook(&self, name: &str) -> Result<Rulebook, String> {
        let (rulebooks, folded) = (self.venue.rulebooks, fold(name));
        let found = rulebooks.iter().copied().find(|rulebook| rulebook.about.name == folded);
        found.ok_or_else(|| unknown("game", name, rulebooks.iter().map(|rulebook| rulebook.about.name)))
    }

    fn table(&mut self, heading: &Heading, action: &str) -> Result<Rc<Table>, Refused> {
        let rulebook = match Some(heading.game.as_str()).filter(|name| !name.is_empty()).or(self.venue.game) {
            Some(name) => self.rulebook(name)?,
            None => self.guess(heading, action)?,
        };
        let key = (rulebook.about.name, heading.rules.clone());
        if let Some(table) = self.tables.get(&key) {
            return Ok(Rc::clone(table));
        }
        let mut settings = own_settings(rulebook, heading)?;
        (self.venue.overrule)(&mut settings).map_err(Refused::Log)?;
        settings.check().map_err(|error| error.to_string())?;
        if self.tables.len() == MAX_TABLES {
            self.tables.clear();
        }
        let table = Rc::new(Table { rulebook, umpire: (rulebook.umpire)(&settings), settings });
        self.tables.insert(key, Rc::clone(&table));
        Ok(table)
    }

    /// The one game in whose notation the log's first action is written.
    fn guess(&mut self, heading: &Heading, action: &str) -> Result<Rulebook, String> {
        if self.guess.is_none() {
            let reads = |rulebook: &Rulebook| {
                let mut settings =
                    own_settings(*rulebook, heading).unwrap_or_else(|_| Settings::new(rulebook.about.schema));
                let _ = (self.venue.overrule)(&mut settings);
                settings.check().is_ok() && (rulebook.umpire)(&settings).reads(action)
            };
            let readers: Vec<Rulebook> = self.venue.rulebooks.iter().copied().filter(reads).collect();
            self.guess = readers.first().copied().filter(|_| readers.len() == 1);
        }
        self.guess.ok_or_else(|| format!("cannot tell the game from the action {}: give --game", quote(action)))
    }
}

/// The options that a log gives, as in `players=2 tokens=1`. A bare word is a preset.
fn own_settings(rulebook: Rulebook, heading: &Heading) -> Result<Settings, String> {
    let (mut settings, rules) = (Settings::new(rulebook.about.schema), tighten(&heading.rules, &['=']));
    let words = rules.split([' ', ',', ';']).filter(|word| !word.is_empty());
    let mut pairs: Vec<(&str, &str)> = words.map(|word| word.split_once('=').unwrap_or(("preset", word))).collect();
    pairs.sort_by_key(|(name, _)| *name != "preset");
    pairs.iter().try_for_each(|(name, value)| settings.set(name, value)).map_err(|error| error.to_string())?;
    Ok(settings)
}
