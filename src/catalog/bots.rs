//! Outside programs as agents: `docs/bots.md` is the manual.

use std::error::Error;
use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Value, json};

use crate::agent::{Bot, Decision, Forfeit, Player};
use crate::game::{Configurable, Fault, Notation};
use crate::sim::{BotCommands, SimError};
use crate::text::{decode, quote};
use crate::verify::process::{Breakdown, Process, Stop};

/// The games that a bot may forfeit before its first move. Then it is given up, so that a long run is not wasted.
const MAX_FALSE_STARTS: usize = 20;

/// A bot, with a process for each thread that has needed one at once.
pub(crate) struct Program {
    pub(crate) name: String,
    /// The program, and then its arguments.
    command: (OsString, Vec<OsString>),
    timeout: Duration,
    interrupted: fn() -> bool,
    /// Is told of the first fault of each kind.
    warn: fn(&Breakdown),
    idle: Mutex<Vec<Process>>,
    /// Each fault until its first move, and then each new kind.
    faults: Mutex<Vec<Fault>>,
    has_played: AtomicBool,
}

impl Program {
    /// Starts its first process, so that a command that cannot be started is found before any game.
    pub(crate) fn start(
        name: String,
        command: (OsString, Vec<OsString>),
        timeout: Duration,
        interrupted: fn() -> bool,
        warn: fn(&Breakdown),
    ) -> Result<Program, Breakdown> {
        let program = Program {
            name,
            command,
            timeout,
            interrupted,
            warn,
            idle: Mutex::default(),
            faults: Mutex::default(),
            has_played: false.into(),
        };
        program.idle.lock().push(program.spawn()?);
        Ok(program)
    }

    /// What a stored file keeps of the commands of these bots.
    pub(crate) fn commands(bots: &[Arc<Program>]) -> BotCommands {
        let mut commands = BotCommands::default();
        for bot in bots {
            let (program, arguments) = &bot.command;
            commands.insert(&bot.name, [program].into_iter().chain(arguments).map(|word| word.to_string_lossy()));
        }
        commands
    }

    /// Refuses the games so far if one of these bots has forfeited and has never made a move. While it does, nothing
    /// should be stored of them: they would count against the bot once it was mended.
    pub(super) fn check_all(bots: &[Arc<Program>]) -> Result<(), SimError> {
        for bot in bots {
            if !bot.has_played.load(Ordering::Relaxed) && !bot.faults.lock().is_empty() {
                return Err(SimError::NeverPlayed(bot.name.clone()));
            }
        }
        Ok(())
    }

    fn is_given_up(&self) -> bool {
        !self.has_played.load(Ordering::Relaxed) && self.faults.lock().len() >= MAX_FALSE_STARTS
    }

    fn spawn(&self) -> Result<Process, Breakdown> {
        Process::start(
            &format!("the bot `{}`", self.name),
            &self.command.0,
            &self.command.1,
            self.timeout,
            self.interrupted,
        )
    }

    /// The place among the request's actions of the one that the bot chooses. `find` gives that place for a word.
    fn choose(&self, request: &Request<'_>, find: Find<'_>) -> Result<usize, Box<dyn Error + Send + Sync>> {
        if self.is_given_up() {
            return Err("it has never made a move".into());
        }
        self.ask(&json!(request), find).map_err(|stop| match stop {
            Stop::Broke(breakdown) => self.forfeit(&breakdown).into(),
            Stop::Interrupted => SimError::Cancelled.into(),
        })
    }

    /// A process that goes wrong is ended, so the next is a new one.
    fn ask(&self, request: &Value, find: Find<'_>) -> Result<usize, Stop> {
        let idle = self.idle.lock().pop();
        let mut process =
            idle.map_or_else(|| self.spawn(), Ok).map_err(|breakdown| Stop::Broke(Box::new(breakdown)))?;
        process.send(request.to_string());
        let word = process.receive(read_answer)?;
        let action = find(&word).map_err(|reason| {
            let cause = format!("the bot `{}` chose {}: {reason}", self.name, quote(&word));
            Stop::Broke(Box::new(Breakdown {
                fault: Fault::Illegal,
                cause,
                request: Some(request.to_string()),
                ..Breakdown::default()
            }))
        })?;
        self.idle.lock().push(process);
        self.has_played.store(true, Ordering::Relaxed);
        Ok(action)
    }

    fn forfeit(&self, breakdown: &Breakdown) -> Forfeit {
        let mut faults = self.faults.lock();
        let is_new = !faults.contains(&breakdown.fault);
        if is_new {
            (self.warn)(breakdown);
        }
        if is_new || !self.has_played.load(Ordering::Relaxed) {
            faults.push(breakdown.fault);
        }
        Forfeit(breakdown.fault)
    }

    pub(super) fn player<G: Configurable + Notation>(self: &Arc<Self>, game: &G) -> Player<G> {
        let (program, rules) = (Arc::clone(self), Value::from(game.settings().to_json()));
        Player::bot(&self.name, move || BotAgent { program: Arc::clone(&program), rules: rules.clone() })
    }
}

/// Lets the processes see their input end, so that they can save what they have.
impl Drop for Program {
    fn drop(&mut self) {
        std::thread::scope(|scope| {
            for mut process in self.idle.get_mut().drain(..) {
                scope.spawn(move || process.finish(|_| false));
            }
        });
    }
}

fn read_answer(line: &[u8]) -> Result<String, String> {
    let answer: Value = serde_json::from_str(&decode(line)).map_err(|error| format!("it is not JSON ({error})"))?;
    answer["action"].as_str().map(str::to_owned).ok_or_else(|| "it has no `action` in a string".to_owned())
}

/// The line that a bot gets for a decision.
#[derive(Serialize)]
struct Request<'a> {
    game: &'static str,
    rules: &'a Value,
    position: String,
    actions: Vec<String>,
    seed: u32,
}

/// Gives the place of a word's action among the legal ones, or says why it has none.
type Find<'a> = &'a dyn Fn(&str) -> Result<usize, String>;

struct BotAgent {
    program: Arc<Program>,
    rules: Value,
}

impl<G: Configurable + Notation> Bot<G> for BotAgent {
    fn decide(&mut self, decision: Decision<'_, G>) -> Result<G::Action, Box<dyn Error + Send + Sync>> {
        let Decision { game, state, stream, .. } = decision;
        let legal = game.legal(state);
        let request = Request {
            game: G::ABOUT.name,
            rules: &self.rules,
            position: game.write_position(state),
            actions: legal.iter().map(|&action| game.write_action(action)).collect(),
            seed: stream.draw(),
        };
        let find = |word: &str| {
            let action = game.read_action(word).map_err(|error| error.to_string())?;
            legal.iter().position(|&other| other == action).ok_or_else(|| game.why_illegal(state, action))
        };
        Ok(legal[self.program.choose(&request, &find)?])
    }
}
