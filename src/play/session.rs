//! The course of a game at the table: who acts, what is announced, and what is saved.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::Console;
use super::history::History;
use crate::agent::{AgentError, Decision, Player};
use crate::game::scene::Renderer;
use crate::game::{Configurable, Game, Next, Notation, Refusal, follow, result_in_words};
use crate::language::Language;
use crate::output::is_stream;
use crate::text::{counted, shell_word};
use crate::verify::scenario::Script;

pub(crate) enum Seat<G: Game> {
    Human,
    Agent(Player<G>),
}

impl<G: Game> Seat<G> {
    fn name(&self) -> &str {
        match self {
            Seat::Human => "human",
            Seat::Agent(player) => player.name(),
        }
    }
}

/// Why a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// The game is over, or agents alone have reached its turn limit.
    Finished,
    /// Someone quit, or the input ended.
    Left,
    /// The bot in this seat failed. Nothing has been said of it yet.
    Forfeited(usize),
    Interrupted,
}

pub(crate) struct Session<'a, G: Game> {
    pub(crate) history: History<G>,
    pub(crate) renderer: &'a Renderer<G>,
    /// The first clause that forbids an action.
    pub(crate) refusal: fn(&G, &G::State, G::Action) -> Option<Refusal>,
    /// What is played when time runs out.
    pub(crate) timeout: fn(&G, &G::State) -> Option<G::Action>,
    /// One for each of the game's seats.
    pub(crate) seats: Vec<Seat<G>>,
    /// Makes whoever is asked for a hint.
    pub(crate) hint_player: &'a dyn Fn(&str) -> Result<Player<G>, AgentError>,
    /// A person's time for each decision, at a timed table.
    pub(crate) clock: Option<Duration>,
    /// The file in which the game is kept up to date.
    pub(crate) record: Option<PathBuf>,
    pub(crate) coloured: bool,
}

impl<G: Configurable + Notation<State: Copy + Eq>> Session<'_, G> {
    /// Plays until the game ends or the players leave, and then saves it if it has a file.
    pub(crate) fn run(&mut self, console: &mut dyn Console) -> io::Result<Exit> {
        let exit = self.introduce(console).and_then(|()| self.play_on(console));
        let saved = self.record.as_ref().map_or(Ok(()), |path| self.save(console, path));
        saved.and(exit)
    }

    fn introduce(&self, console: &mut dyn Console) -> io::Result<()> {
        let History { game, seed, .. } = &self.history;
        let holder = |seat| holder(&self.seats, &self.history, self.history.state(), seat).name();
        let seats: Vec<_> =
            (0..game.seats()).map(|seat| format!("{}: {}", game.seat_name(seat), holder(seat))).collect();
        let seats = seats.join(", ");
        console.print(&format!("{}, {}, seed {seed}\n{seats}\n", G::ABOUT.title, game.settings()))?;
        if !self.has_people() {
            return Ok(());
        }
        if let Some(allowance) = self.clock {
            console.print(&format!("The clock allows {} for each roll.\n", counted(allowance.as_secs(), "second")))?;
        }
        console.print("Type an action or its number, or hint, undo, board, save, help or quit.\n")
    }

    fn play_on(&mut self, console: &mut dyn Console) -> io::Result<Exit> {
        while !console.interrupted() {
            let game = &self.history.game;
            let state = self.history.state();
            let action = match game.next(state) {
                Next::Over(_) => None,
                _ if !self.has_people() && self.history.turns() >= G::ABOUT.max_turns => None,
                Next::Chance => self.history.roll(),
                Next::Seat(seat) => match holder(&self.seats, &self.history, state, seat) {
                    Seat::Agent(player) => {
                        let (start, history, stream) =
                            (self.history.start(), &self.history.actions(), &mut self.history.choices());
                        match player.any_agent().decide(Decision { game, start, history, state, seat, stream }) {
                            Ok(action) => Some(action),
                            Err(_) if console.interrupted() => break,
                            Err(_) => return Ok(Exit::Forfeited(seat)),
                        }
                    }
                    Seat::Human if !asks_a_person(&self.seats, &self.history, state) => game.legal(state).pop(),
                    Seat::Human => {
                        self.keep_record(console)?;
                        match self.ask(console, seat)? {
                            Some(exit) => return Ok(exit),
                            None => continue,
                        }
                    }
                },
            };
            let Some(action) = action else { return self.conclude(console) };
            let decided = game.next(state) != Next::Chance;
            let ends_turn = self.play(console, action)?;
            if ends_turn && !self.has_people() {
                console.print(&format!("\n{}\n", self.board()))?;
            }
            if decided {
                console.pause();
            }
        }
        Ok(Exit::Interrupted)
    }

    /// Announces and plays an action, and says whether it ended a turn.
    pub(super) fn play(&mut self, console: &mut dyn Console, action: G::Action) -> io::Result<bool> {
        let game = &self.history.game;
        let state = self.history.state();
        let actor =
            self.renderer.actor(game, state).map(|seat| format!("{} ", game.seat_name(seat))).unwrap_or_default();
        console.print(&format!("{actor}{}\n", (self.renderer.tell)(game, state, action, Language::English)))?;
        Ok(self.history.play(action))
    }

    fn conclude(&self, console: &mut dyn Console) -> io::Result<Exit> {
        let game = &self.history.game;
        let state = self.history.state();
        // Agents alone have just had the board drawn, if they played at all.
        if self.has_people() || self.history.turns() == 0 {
            console.print(&format!("\n{}\n", self.board()))?;
        }
        console
            .print(&format!("Result: {}.\n", result_in_words(game, state, self.history.turns(), Language::English)))?;
        Ok(Exit::Finished)
    }

    pub(super) fn board(&self) -> String {
        (self.renderer.sketch)(&self.history.game, self.history.state()).text(self.coloured)
    }

    fn has_people(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat, Seat::Human))
    }

    /// Saves without a word, so that nothing is lost if the program is killed while it waits.
    fn keep_record(&self, console: &mut dyn Console) -> io::Result<()> {
        let file = self.record.as_ref().filter(|path| !is_stream(path));
        file.map_or(Ok(()), |path| console.save(path, &self.script()))
    }

    pub(super) fn save(&self, console: &mut dyn Console, path: &Path) -> io::Result<()> {
        console.save(path, &self.script())?;
        let name = shell_word(&path.to_string_lossy());
        match self.history.game.next(self.history.state()) {
            Next::Over(_) => console.print(&format!("Saved. To watch it: fairboard replay {name} --html game.html\n")),
            _ => console.print(&format!("Saved. To resume: fairboard play {name} {}\n", self.flags())),
        }
    }

    /// The flags that bring back the same players and the same dice.
    fn flags(&self) -> String {
        let agents: Vec<&str> = self.seats.iter().map(Seat::name).collect();
        format!("--agents {} --seed {}", shell_word(&agents.join(",")), self.history.seed)
    }

    fn script(&self) -> String {
        let history = &self.history;
        let comment = format!("Played with {}", self.flags());
        let mut script =
            Script::record(&history.game, &history.game.settings(), &comment, history.start(), &history.actions());
        script.expect_position(&history.game, history.state());
        script.text()
    }
}

/// Who has a colour in some state of a game. `seats` are as they were taken at its start, before any swap.
fn holder<'a, G: Game>(seats: &'a [Seat<G>], history: &History<G>, state: &G::State, seat: usize) -> &'a Seat<G> {
    &seats[follow(&history.game, state, seat, history.start())]
}

/// Whether a person is asked what to play in a state. No one is asked for a forced pass.
pub(super) fn asks_a_person<G: Notation>(seats: &[Seat<G>], history: &History<G>, state: &G::State) -> bool {
    let game = &history.game;
    let Next::Seat(seat) = game.next(state) else { return false };
    let must_pass = matches!(game.legal(state)[..], [only] if game.write_action(only) == "pass");
    matches!(holder(seats, history, state, seat), Seat::Human) && !must_pass
}
