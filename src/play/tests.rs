//! The clock, on a console whose time passes only when the table waits.

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::time::Duration;

use super::{Console, Exit, History, Input, Session, TableOf};
use crate::agent::Player;
use crate::game::scene::Renderer;
use crate::game::{Notation, Refereed};
use crate::parques::Parques;

/// Types each line at its time in milliseconds, and stamps what it is shown with the time.
#[derive(Default)]
struct Scripted {
    now: Duration,
    lines: VecDeque<(u64, &'static str)>,
    log: Vec<String>,
    saved: String,
    interrupt_at: Option<Duration>,
}

impl Scripted {
    fn note(&mut self, text: &str) -> io::Result<()> {
        self.log.push(format!("{} {}", self.now.as_secs_f32(), text.trim()));
        Ok(())
    }

    fn with(&self, text: &str) -> Vec<&str> {
        self.log.iter().map(String::as_str).filter(|line| line.contains(text)).collect()
    }
}

impl Console for Scripted {
    fn now(&self) -> Duration {
        self.now
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        self.note(text)
    }

    fn prompt(&mut self, prompt: &str) -> io::Result<()> {
        self.note(prompt)
    }

    fn read_line(&mut self, limit: Option<Duration>) -> io::Result<Input> {
        let Some(&(due, line)) = self.lines.front() else { return Ok(Input::End) };
        let due = Duration::from_millis(due);
        self.now = limit.map_or(due, |limit| due.min(self.now + limit));
        if self.now < due {
            return Ok(Input::Nothing);
        }
        self.lines.pop_front();
        Ok(Input::Line(line.to_owned()))
    }

    fn cancel_prompt(&mut self) -> io::Result<()> {
        self.note("withdrawn")
    }

    fn pause(&mut self) {}

    fn interrupted(&self) -> bool {
        self.interrupt_at.is_some_and(|at| self.now >= at)
    }

    fn save(&mut self, _path: &Path, record: &str) -> io::Result<()> {
        self.saved = record.to_owned();
        Ok(())
    }
}

/// Two people. Red can capture with `12+7`, and is huffable after `20+7`.
fn table(seconds: Option<u64>) -> Session<'static> {
    let game = Parques::new(&[("players", "2"), ("tokens", "2")]).unwrap();
    let start = game.read_position("red=12,20 yellow=40,19 turn=red roll=5-2").unwrap();
    let table = TableOf {
        history: History::new(game, 1, Some(start)),
        renderer: Box::leak(Box::new(Renderer::drawn())),
        tabletop: None,
        refusals: |_, _, _| Vec::new(),
        timeout: Parques::timeout,
        seats: vec![None, None],
        make_player: Box::new(|_| Ok(Player::random())),
    };
    Session {
        table: Box::new(table),
        label: None,
        shelf: None,
        clock: seconds.map(Duration::from_secs),
        record: Some("game.record".into()),
        coloured: false,
    }
}

fn run(seconds: Option<u64>, lines: &[(u64, &'static str)]) -> Scripted {
    let mut console = Scripted { lines: lines.iter().copied().collect(), ..Scripted::default() };
    assert_eq!(table(seconds).run(&mut console).unwrap(), Exit::Left);
    console
}

#[test]
fn the_last_ten_seconds_are_counted_down_and_then_the_game_plays() {
    let console = run(Some(20), &[(21_000, "quit")]);
    let countdown = (1..=10).rev().map(|left| format!("{} [{left:>2} s] red>", 20 - left));
    assert_eq!(console.with("red>"), ["0 [ .. ] red>".to_owned()].into_iter().chain(countdown).collect::<Vec<_>>());
    assert_eq!(console.with("withdrawn"), ["20 withdrawn"]);
    assert_eq!(console.with("red moves"), ["20 red moves 12 to 19, capturing yellow on 19"]);
}

#[test]
fn a_play_in_the_last_moment_stands_and_the_next_decision_has_its_whole_time() {
    let console = run(Some(20), &[(19_500, "20+7"), (40_000, "quit")]);
    assert_eq!(console.with("red moves"), ["19.5 red moves 20 to 27, missing a capture"]);
    assert_eq!(console.with("Time is up").len(), 1);
    assert_eq!(console.with("huff").last(), Some(&"39.5 yellow waives the huff"));
}

#[test]
fn hints_and_refusals_buy_no_time() {
    let console = run(Some(5), &[(1500, "hint"), (3000, "12+5"), (4000, "undo"), (6000, "quit")]);
    assert_eq!(console.with("red>")[..3], ["0 [ 5 s] red>", "1 [ 4 s] red>", "1.5 [ 4 s] red>"]);
    assert_eq!(console.with("withdrawn"), ["5 withdrawn"]);
}

#[test]
fn an_untimed_table_waits() {
    let console = run(None, &[(3_600_000, "20+7")]);
    assert_eq!(console.with("red moves"), ["3600 red moves 20 to 27, missing a capture"]);
}

#[test]
fn an_interrupted_game_is_saved_with_what_the_clock_played() {
    let mut console = Scripted {
        lines: [(60_000, "quit")].into(),
        interrupt_at: Some(Duration::from_secs(21)),
        ..Scripted::default()
    };
    assert_eq!(table(Some(20)).run(&mut console).unwrap(), Exit::Interrupted);
    assert!(console.saved.contains("\nplay 12+7\nroll "), "{}", console.saved);
}
