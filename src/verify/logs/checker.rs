//! The games of a log that are still in play, in bounded memory, and the counts of those that are not.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use super::dice::Memory;
use super::entry::Entry;
use super::heading::{Heading, MAX_VALUE};
use super::players::{is_no_one, same_player};
use super::replay::Replay;
use super::ruleset::{LogOptions, Refused, Ruleset, Rulesets};
use super::spelling::{Column, Field};
use super::suggest::{Recorder, Samples, Suggestion};
use super::summary::{Counts, Problem, Summary};
use super::umpire::Trouble;
use crate::text::{is_missing, quote, require};

/// The rows of at least this many games may be interleaved. At most twice as many games are held.
const MAX_OPEN: usize = 20_000;

/// A row, as a problem names it.
#[derive(Default)]
struct Place {
    line: Option<usize>,
    step: Option<u64>,
    /// Its player and its action.
    words: String,
}

impl Place {
    fn of_line(line: usize) -> Place {
        Place { line: Some(line), ..Place::default() }
    }

    fn of_row(line: usize, step: u64, entry: &Entry<'_>) -> Place {
        Place { line: Some(line), step: Some(step), words: quote(format!("{} {}", entry.player, entry.gist()).trim()) }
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
    /// The latest row after which a play may have been incomplete.
    midway: Place,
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

    /// Holds the game to what its records say of it, and tells whether it is over.
    fn conclude(&mut self) -> Result<bool, (Place, Trouble)> {
        if !self.heading.first.is_empty() {
            self.replay.confirm_first(&self.heading.first).map_err(|trouble| (Place::of_line(self.line), trouble))?;
        }
        let over = self.replay.finish().map_err(|trouble| (std::mem::take(&mut self.midway), trouble))?;
        if let Some((line, winner)) = &self.winner {
            self.replay.confirm_winner(winner).map_err(|trouble| (Place::of_line(*line), trouble))?;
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
    options: &'a LogOptions<'a>,
    rulesets: Rulesets<'a>,
    /// The heading of the latest game to begin, which the next is likely to share.
    heading: Rc<Heading>,
    /// The game of the latest row, kept out of the maps because the next row is usually its own.
    current: Option<(String, Open)>,
    /// When the first map fills up it becomes the second, and the games left in the second are closed.
    open: [HashMap<String, Open>; 2],
    summary: Summary,
    samples: Samples,
    pub(super) problems: VecDeque<Problem>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(options: &'a LogOptions<'a>) -> Checker<'a> {
        Checker {
            options,
            rulesets: Rulesets::new(options),
            heading: Rc::default(),
            current: None,
            open: Default::default(),
            summary: Summary::default(),
            samples: Samples::default(),
            problems: VecDeque::new(),
        }
    }

    pub(super) fn columns(&self) -> &'a [Column] {
        self.options.columns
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
        let action = entry.map_or("", Entry::gist);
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
        let mut open = self.begin(line, id, Heading::read(&record), entries.peek().map_or("", Entry::gist))?;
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
                None => self.summary.counts.games += 1,
            }
            self.current = Some((id.to_owned(), Open::default()));
        }
        self.report(Place { line: line.into(), ..Place::default() }, id, Trouble::Unreadable(cause));
    }

    /// Closes every game, at the end of the log.
    pub(super) fn end(&mut self) -> Result<(), String> {
        let rest = std::mem::take(&mut self.open).into_iter().flatten().chain(self.current.take());
        self.close_all(rest);
        let Counts { actions, unreadable, violating, .. } = self.summary.counts;
        require!(actions + unreadable + violating > 0, "has no actions to check");
        Ok(())
    }

    pub(super) fn suggestion(&self) -> Option<Suggestion> {
        self.samples.suggest()
    }

    pub(super) fn summary(self) -> Summary {
        self.summary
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
        self.summary.counts.games += 1;
        let found = heading.map_err(Refused::from).and_then(|it| Ok((self.rulesets.find(&it, action)?, it)));
        let (ruleset, heading) = match found {
            Ok(found) => found,
            Err(refused) => return self.refuse(line, id, refused).map(|()| Open::default()),
        };
        self.summary.has_given_game |= self.options.game == Some(ruleset.rulebook.about.name);
        if *self.heading != heading {
            self.heading = Rc::new(heading);
        }
        let heading = Rc::clone(&self.heading);
        let recorder = self.samples.record(Rc::clone(&ruleset), Rc::clone(&heading));
        match Rc::clone(&ruleset.umpire).begin(&heading.first, &heading.position, self.options.keeps_ledger) {
            Ok(replay) => {
                let game = Sound {
                    replay,
                    ruleset,
                    heading,
                    line,
                    winner: None,
                    steps: 0,
                    midway: Place::default(),
                    dice: Memory::default(),
                };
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

    fn play(&mut self, open: &mut Open, line: usize, id: &str, entry: &Entry<'_>) {
        open.recorder.add(entry);
        let Some(game) = &mut open.sound else { return };
        game.steps += 1;
        match game.replay.play(entry) {
            Ok(is_midway) => {
                self.summary.counts.actions += 1;
                if is_midway {
                    game.midway = Place::of_row(line, game.steps, entry);
                }
                game.replay.take_settled_rolls(&mut |roll, colour| self.summary.dice.add(roll, colour, &mut game.dice));
            }
            Err(trouble) => {
                let place = match trouble {
                    Trouble::Abandoned(_) => std::mem::take(&mut game.midway),
                    _ => Place::of_row(line, game.steps, entry),
                };
                self.report(place, Some(id), trouble);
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
        let Some(game) = &mut open.sound else { return };
        match game.conclude() {
            Ok(over) => {
                self.summary.counts.unfinished += u64::from(!over);
                if let Some(story) = self.options.keeps_ledger.then(|| game.replay.story()).flatten() {
                    let Ruleset { rulebook, settings, .. } = &*game.ruleset;
                    self.summary.ledger.add(rulebook.about, settings, story, game.heading.position.is_empty());
                }
            }
            Err((place, trouble)) => {
                if let Trouble::Abandoned(_) = trouble {
                    self.samples.keep_failure(&open.recorder);
                }
                self.report(place, Some(id), trouble);
            }
        }
        self.release(open.sound);
    }

    /// Lets go of a game, and audits the rolls that it has held back.
    fn release(&mut self, game: Option<Box<Sound>>) {
        if let Some(mut game) = game {
            game.replay.take_rolls(&mut |roll, colour| self.summary.dice.add(roll, colour, &mut game.dice));
        }
    }

    fn refuse(&mut self, line: usize, id: &str, refused: Refused) -> Result<(), String> {
        match refused {
            Refused::Log(cause) => return Err(cause),
            Refused::Record(cause) => self.report(Place::of_line(line), Some(id), Trouble::Unreadable(cause)),
        }
        Ok(())
    }

    fn report(&mut self, Place { line, step, words }: Place, id: Option<&str>, trouble: Trouble) {
        // The row that began the play was counted as legal.
        self.summary.counts.actions -= u64::from(matches!(trouble, Trouble::Abandoned(_)));
        let (count, message, violation) = match trouble {
            Trouble::Unreadable(cause) => (&mut self.summary.counts.unreadable, cause, None),
            Trouble::Illegal(violation) | Trouble::Abandoned(violation) => {
                let refused = if words.is_empty() { words } else { words + " is refused: " };
                (&mut self.summary.counts.violating, refused + &violation.reason, Some(violation))
            }
        };
        *count += 1;
        let game_id = id.map(|id| id.chars().take(MAX_VALUE).collect());
        self.problems.push_back(Problem { line, game_id, step, message, violation });
    }
}
