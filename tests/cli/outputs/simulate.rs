//! The summary, JSON, CSV, logs and training data of `simulate`.

use fairboard::game::Ending;
use fairboard::unstable::{Case, Replayed};
use serde_json::{Value, json};

use super::{
    Row, assert_estimate, assert_near, assert_share, cases, cells_after, part_of_win, percent, rows, team_size,
};
use crate::support::Sandbox;

const GAMES: usize = 5;

/// The events that have a column in Parqués, with its name.
const COLUMNS: [(&str, &str); 4] = [("roll", "rolls"), ("capture", "captures"), ("huff", "huffs"), ("yield", "yields")];

/// A case's games, with the agent who ended in each seat of each.
struct Run {
    case: Case,
    games: Vec<Replayed>,
    agents: Vec<Vec<String>>,
}

#[test]
fn every_output_of_a_run_tells_its_games() {
    let mut runs = Vec::new();
    for case in cases(5) {
        let sandbox = Sandbox::new();
        let command = format!("simulate {} --games {GAMES}", case.run_flags());
        println!("{command}");
        let summary =
            sandbox.run(&format!("{command} --json --log log.jsonl --data data.npy --csv watched.csv")).json();
        // Without a log, random games take the tuned path.
        let text = sandbox.run(&format!("{command} --csv games.csv")).ok();
        assert_eq!(sandbox.read("games.csv"), sandbox.read("watched.csv"));
        sandbox.run(&format!("{command} --log log.csv")).ok();

        let games: Vec<Replayed> = sandbox.read("log.jsonl").lines().map(|line| logged_game(&case, line)).collect();
        let table = rows(&sandbox.read("games.csv"));
        assert_eq!([games.len(), table.len()], [GAMES; 2]);
        let run = Run { agents: table.iter().map(|row| agents_of(&case, row)).collect(), case, games };
        run.check_rows(&table);
        run.check_log(&rows(&sandbox.read("log.csv")));
        run.check_data(&std::fs::read(sandbox.path("data.npy")).unwrap());
        run.check_endings(&summary, &text);
        run.check_wins(&summary, &text);
        run.check_agents(&summary, &text);
        run.check_places(&summary);
        run.check_lengths(&summary, &text);
        sandbox.run("check log.jsonl log.csv").ok();
        sandbox.run(&format!("replay games.csv {}", GAMES - 1)).ok();
        runs.push(run);
    }
    let games = || runs.iter().flat_map(|run| &run.games);
    assert!(games().any(|game| game.winners().len() == 2), "no pair won");
    assert!(games().any(|game| game.outcome.is_none() && game.winners().is_empty()), "none was unfinished");
    assert!(games().any(|game| game.outcome.is_none() && !game.winners().is_empty()), "none was cut off after a win");
    assert!(games().any(|game| game.began_in[0] != 0), "no one swapped");
}

#[test]
fn first_place_is_the_same_win_however_long_play_goes_on() {
    let run = |finish| {
        let flags = "parques -r players=3 -r tokens=1 --max-turns 33 --games 200 --seed 1 --json";
        Sandbox::new().run(&format!("simulate {flags} -r finish={finish}")).json()
    };
    let [first, places] = ["first", "places"].map(run);
    for key in ["wins_by_order", "wins_by_colour", "unfinished"] {
        assert_eq!(first[key], places[key]);
    }
    assert!(places["cut_off"].as_u64() > Some(0) && places["unfinished"].as_u64() > Some(0));
}

fn logged_game(case: &Case, line: &str) -> Replayed {
    let entry: Value = line.parse().unwrap();
    let actions: Vec<&str> = entry["actions"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
    let game = case.replay(entry["first"].as_str().unwrap(), &actions);
    assert_eq!(entry["winner"], json!(game.winners().first().map(|&seat| &case.seats[seat])));
    assert!(game.outcome.is_some() || game.turns() == case.max_turns as usize, "the game stops too soon");
    game
}

fn agents_of(case: &Case, row: &Row) -> Vec<String> {
    let agent = |colour| if case.agents.len() > 1 { &row[&format!("agent_{colour}")] } else { &case.agents[0] };
    case.seats.iter().map(agent).cloned().collect()
}

fn ending(game: &Replayed) -> &'static str {
    match game.outcome.map(|outcome| outcome.ending()) {
        _ if !game.winners().is_empty() => "win",
        None => "unfinished",
        Some(Ending::Draw) => "draw",
        Some(_) => "blocked",
    }
}

/// The share of a seat's opponents who came behind it, less the share who came before.
fn reward(case: &Case, game: &Replayed, seat: usize) -> f32 {
    if game.outcome.is_none() {
        return 0.0;
    }
    let own = game.places[seat];
    let behind = game.places.iter().filter(|&&place| place > own).count() as f32;
    let ahead = game.places.iter().filter(|&&place| place < own).count() as f32;
    (behind - ahead) / (case.seats.len() - team_size(case)) as f32
}

impl Run {
    fn count(&self, holds: impl Fn(&Replayed) -> bool) -> usize {
        self.games.iter().filter(|game| holds(game)).count()
    }

    fn check_rows(&self, table: &[Row]) {
        let seats = &self.case.seats;
        for (index, (row, game)) in table.iter().zip(&self.games).enumerate() {
            let winner = game.winners().first().copied();
            let of_winner = |cell: &dyn Fn(usize) -> String| winner.map(cell).unwrap_or_default();
            assert_eq!(row["game_index"], index.to_string());
            assert_eq!(row["first"], seats[game.first]);
            assert_eq!(row["outcome"], ending(game));
            assert_eq!(row["winner"], of_winner(&|seat| seats[seat].clone()));
            assert_eq!(row["winner_order"], of_winner(&|seat| (game.order_of(seat) + 1).to_string()));
            assert_eq!(row["turns"], game.turns().to_string());
            assert_eq!(row["actions"], game.steps.len().to_string());
            for (event, column) in COLUMNS {
                assert!(row.get(column).is_none_or(|cell| *cell == game.count(event).to_string()), "{column}");
            }
            assert!(row.contains_key("yields") || self.case.forbid.is_empty());
            if self.case.agents.len() > 1 {
                assert_eq!(row["winner_agent"], of_winner(&|seat| self.agents[index][seat].clone()));
            }
            if self.case.has("finish", "places") {
                let mut placed: Vec<usize> = (0..seats.len()).filter(|&seat| game.places[seat].is_some()).collect();
                placed.sort_by_key(|&seat| game.places[seat]);
                assert_eq!(row["places"], Vec::from_iter(placed.iter().map(|&seat| &*seats[seat])).join("+"));
            }
        }
    }

    fn check_log(&self, log: &[Row]) {
        let mut log = log.iter();
        for (index, game) in self.games.iter().enumerate() {
            for step in &game.steps {
                let row = log.next().unwrap();
                assert_eq!([&row["game_id"], &row["action"]], [&index.to_string(), &step.action]);
                assert!(step.seat.is_none_or(|seat| row["player"] == self.case.seats[seat]), "{row:?}");
            }
        }
        assert!(log.next().is_none());
    }

    /// The fields are in the order of the file's header, which the tests in Python read with NumPy.
    fn check_data(&self, file: &[u8]) {
        let opened = self.case.open();
        let spaces = opened.spaces().unwrap();
        let name_size = self.case.agents.iter().map(String::len).max().unwrap();
        let (header, mut data) = file.split_at(10 + usize::from(u16::from_le_bytes([file[8], file[9]])));
        let mut take = |size| data.split_off(..size).unwrap();
        let mut decisions = 0;
        for (index, game) in self.games.iter().enumerate() {
            let mut state = opened.start(game.first).unwrap();
            for step in &game.steps {
                if let (Some(seat), Some(player)) = (step.seat, step.player) {
                    let last_seat = game.began_in.iter().position(|&began| began == player).unwrap();
                    let legal = state.legal();
                    let index_of = |word: &String| legal.iter().find(|it| it.word == *word).unwrap().index.unwrap();
                    assert_eq!(take(8), (index as u64).to_le_bytes());
                    assert_eq!(take(2), (index_of(&step.action) as u16).to_le_bytes());
                    assert_eq!(take(4), reward(&self.case, game, last_seat).to_le_bytes());
                    assert_eq!(take(3), [seat as u8, game.outcome.is_some().into(), spaces.version]);
                    let agent = String::from_utf8_lossy(take(name_size));
                    assert_eq!(agent.trim_end_matches('\0'), self.agents[index][last_seat]);
                    assert_eq!(take(spaces.observation_size()), state.observation(seat).unwrap());
                    let mask = take(spaces.actions);
                    assert!(step.legal.iter().all(|word| mask[index_of(word)] == 1));
                    assert_eq!(mask.iter().filter(|&&cell| cell != 0).count(), step.legal.len());
                    decisions += 1;
                }
                state = state.play(&step.action).unwrap().0;
            }
        }
        assert!(data.is_empty());
        assert!(String::from_utf8_lossy(header).contains(&format!("'shape': ({decisions},")));
    }

    fn check_endings(&self, summary: &Value, text: &str) {
        let count = |word| self.count(|game| ending(game) == word);
        let found = json!([summary["games"], summary["draws"], summary["blocked"], summary["unfinished"]]);
        assert_eq!(found, json!([GAMES, count("draw"), count("blocked"), count("unfinished")]));
        let label = format!("unfinished after {} turns", self.case.max_turns);
        assert_eq!(cells_after(text, &label)[2], count("unfinished").to_string());
        assert_eq!(cells_after(text, "blocked")[2], count("blocked").to_string());
        let cut_off = self.count(|game| game.outcome.is_none() && ending(game) == "win");
        assert_eq!(summary["cut_off"].as_u64().unwrap_or(0), cut_off as u64);
    }

    fn check_wins(&self, summary: &Value, text: &str) {
        let seats = &self.case.seats;
        let share = |wins: usize| wins as f64 / GAMES as f64;
        let is_fixed = self.case.position.is_some();
        assert_eq!(text.contains("by colour"), !is_fixed, "{text}");
        for (seat, colour) in seats.iter().enumerate() {
            let wins = self.count(|game| game.winners().contains(&seat));
            assert_eq!(summary["wins_by_colour"][colour], wins);
            assert_share(&summary["intervals"]["win_share_by_colour"][colour], share(wins));
            assert!(is_fixed || cells_after(text, colour)[0] == percent(share(wins)), "{text}");
        }
        for order in 0..seats.len() {
            let wins = self.count(|game| game.winners().iter().any(|&seat| game.order_of(seat) == order));
            assert_eq!(summary["wins_by_order"][order], wins);
            assert_share(&summary["intervals"]["win_share_by_order"][order], share(wins));
            let mut label = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"][order].to_owned();
            if is_fixed {
                label += &format!(" ({})", seats[(self.games[0].first + order) % seats.len()]);
            }
            let cells = cells_after(text, &label);
            assert_eq!([cells[0], cells[2]], [percent(share(wins)), wins.to_string()]);
            if order == 0 {
                let even = team_size(&self.case) as f64 / seats.len() as f64;
                assert_estimate(&summary["intervals"]["first_player_advantage"], share(wins) - even);
            }
        }
    }

    fn check_agents(&self, summary: &Value, text: &str) {
        if self.case.agents.len() == 1 {
            return;
        }
        for agent in &self.case.agents {
            let seats = self.agents[0].iter().filter(|&other| other == agent).count();
            let tables = self.games.iter().zip(&self.agents);
            let wins: f64 = tables.map(|(game, agents)| part_of_win(game, agents, agent)).sum();
            let share = wins / GAMES as f64;
            assert_eq!(summary["seats_by_agent"][agent], seats);
            assert_near(&summary["wins_by_agent"][agent], wins);
            assert_share(&summary["intervals"]["win_share_by_agent"][agent], share);
            let for_a_seat = share * team_size(&self.case) as f64 / seats as f64;
            assert_share(&summary["intervals"]["win_share_per_seat_by_agent"][agent], for_a_seat);
            let label = format!("{agent}, in {seats} seat{}", if seats == 1 { "" } else { "s" });
            let cells = cells_after(text, &label);
            assert_eq!([cells[0], cells[2]], [percent(share.abs()), wins.abs().to_string()]);
        }
    }

    fn check_places(&self, summary: &Value) {
        let played_out: Vec<&Replayed> =
            self.games.iter().filter(|game| game.outcome.is_some() && ending(game) == "win").collect();
        let has_places = played_out.iter().any(|game| game.places.contains(&Some(3)));
        assert_eq!(summary.get("places_by_colour").is_some(), has_places);
        if !has_places {
            return;
        }
        let seats = self.case.seats.len();
        let check = |counts: &Value, mean: &Value, places: Vec<u8>| {
            let times = |place| places.iter().filter(|&&own| usize::from(own) == place).count();
            assert_eq!(*counts, json!(Vec::from_iter((1..=seats).map(times))));
            assert_estimate(mean, places.iter().map(|&place| f64::from(place)).sum::<f64>() / places.len() as f64);
        };
        for (seat, colour) in self.case.seats.iter().enumerate() {
            let places = played_out.iter().map(|game| game.places[seat].unwrap()).collect();
            check(&summary["places_by_colour"][colour], &summary["intervals"]["mean_place_by_colour"][colour], places);
        }
        for order in 0..seats {
            let places = played_out.iter().map(|game| game.places[(game.first + order) % seats].unwrap()).collect();
            check(&summary["places_by_order"][order], &summary["intervals"]["mean_place_by_order"][order], places);
        }
    }

    fn check_lengths(&self, summary: &Value, text: &str) {
        let mut turns: Vec<f64> = self.games.iter().map(|game| game.turns() as f64).collect();
        turns.sort_by(f64::total_cmp);
        let mean = turns.iter().sum::<f64>() / GAMES as f64;
        let variance = turns.iter().map(|turns| (turns - mean).powi(2)).sum::<f64>() / (GAMES - 1) as f64;
        assert_near(&summary["turns"]["mean"], mean);
        assert_near(&summary["turns"]["sd"], variance.sqrt());
        assert_estimate(&summary["intervals"]["mean_turns"], mean);
        assert_estimate(&summary["intervals"]["median_turns"], turns[GAMES / 2]);
        assert_eq!(cells_after(text, "mean")[0], format!("{mean:.2}"));
        assert_eq!(summary["actions"], self.games.iter().map(|game| game.steps.len()).sum::<usize>());
        for (event, column) in COLUMNS {
            let total: u32 = self.games.iter().map(|game| game.count(event)).sum();
            assert!(summary.get(column).is_none_or(|count| count == total), "{column}");
        }
    }
}
