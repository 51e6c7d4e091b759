//! Who played and who won. A match keeps no log, so every agent is a bot that writes down what it does.
#![cfg(unix)]

use std::collections::VecDeque;

use fairboard::catalog::{AnyGame, AnyState};
use fairboard::game::Next;
use fairboard::unstable::{Case, Replayed};

use super::{assert_near, assert_share, cases, cells_after, part_of_win, percent, rows, team_size};
use crate::support::Sandbox;

/// Picks an action by the request's seed, and adds its own name, the position and the action to `decisions`.
const BOT: &str = r#"name=$1; set -f
while read -r line; do
    position=${line##*\"position\":\"}; actions=${line#*\"actions\":[\"}; seed=${line##*:}
    IFS='"'; set -- ${actions%%\"]*}; unset IFS
    shift $((${seed%\}} % (($# + 1) / 2) * 2))
    printf '%s\t%s\t%s\n' "$name" "${position%%\"*}" "$1" >> decisions
    printf '{"action":"%s"}\n' "$1"
done"#;

struct Decision {
    bot: String,
    position: String,
    action: String,
}

/// A game, with the bot who ended in each seat. It is empty for a player who never had a decision.
struct Watched {
    game: Replayed,
    bots: Vec<String>,
}

/// A case whose agents are bots, small enough for a block of games in which every player has a decision.
struct Table {
    case: Case,
    sandbox: Sandbox,
}

fn tables() -> Vec<Table> {
    let mut tables = Vec::new();
    for mut case in cases(1) {
        if case.seats.len() > 4 {
            continue;
        }
        let names = ["ann", "bob", "cy", "bob"];
        case.agents = names[..case.agents.len().max(2)].iter().map(|&name| name.to_owned()).collect();
        case.max_turns = case.max_turns.min(if case.position.is_some() { 12 } else { 4 });
        let sandbox = Sandbox::new();
        sandbox.write("bot.sh", BOT);
        tables.push(Table { case, sandbox });
    }
    tables
}

impl Table {
    /// Runs a command on one thread, and gives what it prints and the games that it played.
    fn run(&self, command: &str, flags: &str) -> (String, Vec<Watched>) {
        let mut line = format!("{command} {} {flags} --threads 1 --timeout 60", self.case.run_flags());
        for name in self.names() {
            line += &format!(" --bot '{name}=sh bot.sh {name}'");
        }
        println!("{line}");
        self.sandbox.write("decisions", "");
        let printed = self.sandbox.run(&line).ok();
        let mut decisions = VecDeque::new();
        for line in self.sandbox.read("decisions").lines() {
            let [bot, position, action] = std::array::from_fn(|at| line.split('\t').nth(at).unwrap().to_owned());
            decisions.push_back(Decision { bot, position, action });
        }
        let opened = self.case.open();
        let mut games = Vec::new();
        while !decisions.is_empty() {
            games.push(self.next_game(&opened, &mut decisions));
        }
        (printed, games)
    }

    fn names(&self) -> &[String] {
        &self.case.agents[..self.case.agents.len().min(3)]
    }

    fn next_game(&self, opened: &AnyGame, decisions: &mut VecDeque<Decision>) -> Watched {
        let seats = self.case.seats.len();
        let opens = |&first: &usize| roll_to(&opened.start(first).unwrap(), &decisions[0].position).is_some();
        let first = (0..seats).find(opens).unwrap();
        let mut state = opened.start(first).unwrap();
        let mut by_player = vec![String::new(); seats];
        let mut actions = Vec::new();
        let mut turns = 0;
        while turns < self.case.max_turns && !matches!(state.next(), Next::Over(_)) {
            let Decision { bot, position, action } = decisions.pop_front().unwrap();
            let (rolled, roll) = roll_to(&state, &position).unwrap();
            let Next::Seat(seat) = rolled.next() else { panic!("no one decides in {position}") };
            let player = &mut by_player[rolled.began_in(seat).unwrap()];
            assert!(player.is_empty() || *player == bot, "{player} and {bot} are one player");
            *player = bot;
            let (after, ends_turn) = rolled.play(&action).unwrap();
            actions.extend(roll.into_iter().chain([action]));
            turns += u32::from(ends_turn);
            state = after;
        }
        let game = self.case.replay(&self.case.seats[first], &Vec::from_iter(actions.iter().map(String::as_str)));
        Watched { bots: game.began_in.iter().map(|&began| by_player[began].clone()).collect(), game }
    }
}

/// The state with this position, and the roll that leads to it if it takes one.
fn roll_to(state: &AnyState, position: &str) -> Option<(AnyState, Option<String>)> {
    if state.next() != Next::Chance {
        return (state.position() == position).then(|| (state.clone(), None));
    }
    let roll = position.split(' ').find_map(|field| field.strip_prefix("roll="))?;
    let (after, _) = state.play(roll).ok()?;
    (after.position() == position).then(|| (after, Some(roll.to_owned())))
}

/// The games that a bot won, unless some game was won by a player who never decided, and so is not known.
fn wins_of(games: &[Watched], bot: &str) -> Option<f64> {
    let is_known = |it: &Watched| it.game.winners().iter().all(|&seat| !it.bots[seat].is_empty());
    games.iter().all(is_known).then(|| games.iter().map(|it| part_of_win(&it.game, &it.bots, bot)).sum::<f64>().abs())
}

#[test]
fn a_row_names_the_agents_that_played() {
    for table in tables() {
        let (_, games) = table.run("simulate", "--games 4 --csv games.csv");
        let rows = rows(&table.sandbox.read("games.csv"));
        assert_eq!(rows.len(), games.len());
        for (row, Watched { game, bots }) in rows.iter().zip(&games) {
            assert_eq!(row["action_list"], Vec::from_iter(game.steps.iter().map(|step| &*step.action)).join(" "));
            for (colour, bot) in table.case.seats.iter().zip(bots) {
                assert!(bot.is_empty() || row[&format!("agent_{colour}")] == *bot, "{row:?}");
            }
        }
    }
}

#[test]
fn a_match_tells_its_games() {
    let mut won_by_pairs = 0;
    for table in tables() {
        let (printed, games) = table.run("match", "--games 1 --json");
        let result: serde_json::Value = printed.parse().unwrap();
        let (text, _) = table.run("match", "--games 1");
        let (played, table_size) = (games.len() as f64, table.case.seats.len() as f64);
        let unwon = games.iter().filter(|it| it.game.winners().is_empty()).count();
        assert_eq!([&result["games"], &result["no_winner"]], [games.len(), unwon]);
        let agents = result["agents"].as_array().unwrap();
        let total = |figure: fn(&serde_json::Value) -> &serde_json::Value| {
            serde_json::json!(agents.iter().map(|agent| figure(agent).as_f64().unwrap()).sum::<f64>())
        };
        assert_near(&total(|agent| &agent["wins"]), played - unwon as f64);
        assert_near(&total(|agent| &agent["score"]["estimate"]), 1.0);
        assert_near(&total(|agent| &agent["seats"]), table_size);
        for agent in agents {
            let name = agent["agent"].as_str().unwrap();
            let Some(wins) = wins_of(&games, name) else { continue };
            let seats = agent["seats"].as_f64().unwrap();
            let for_a_seat = wins / played * team_size(&table.case) as f64 / seats;
            assert_near(&agent["wins"], wins);
            assert_share(&agent["win_share"], wins / played);
            assert_share(&agent["win_share_per_seat"], for_a_seat);
            assert_share(&agent["score"], (wins + unwon as f64 * seats / table_size) / played);
            let cells = cells_after(&text, name);
            assert_eq!([cells[1], cells[3]], [wins.to_string(), percent(for_a_seat)]);
            assert!(cells[2].starts_with(&percent(wins / played)), "{text}");
            won_by_pairs += usize::from(wins > 0.0 && team_size(&table.case) == 2);
        }
    }
    assert!(won_by_pairs > 0, "no pair won");
}

#[test]
fn a_tournament_tells_its_games() {
    for mut table in tables() {
        table.case.agents.truncate(2);
        if table.case.seats.len() == 3 {
            continue;
        }
        let (printed, games) = table.run("tournament", "--games 1 --json");
        let pairing = &printed.parse::<serde_json::Value>().unwrap()["pairings"][0];
        assert_eq!(pairing["games"], games.len());
        let unwon = games.iter().filter(|it| it.game.winners().is_empty()).count();
        if let Some(wins) = wins_of(&games, "ann") {
            assert_near(&pairing["score"], (wins + unwon as f64 / 2.0) / games.len() as f64);
        }
    }
}
