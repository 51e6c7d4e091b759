//! `match`, and agents that share a table in `simulate`.

use serde_json::{Value, json};

use crate::support::{Sandbox, snapshot};

const SHORT: &str = "parques -r tokens=1 --seed 1";

fn json_of(command: &str) -> Value {
    Sandbox::new().run(&format!("{command} --json")).json()
}

/// One key of each agent's entry.
fn of_each(result: &Value, key: &str) -> Value {
    result["agents"].as_array().unwrap().iter().map(|agent| agent[key].clone()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    assert!((number(value) - expected).abs() < 1e-9, "{value} is not {expected}");
}

#[test]
fn tables_say_how_many_seats_each_agent_has() {
    let commands = [
        format!("match {SHORT} --agents greedy,random,random,random --games 320"),
        format!("match {SHORT} --agents greedy,greedy --games 320"),
        format!("simulate {SHORT} --agents greedy,random,random --games 320"),
        format!("match {SHORT} -r players=2 --agents greedy,random --games 4"),
    ];
    snapshot("matches", &Sandbox::new().transcript(&commands.each_ref().map(String::as_str)));
}

#[test]
fn a_match_pools_copies_of_an_agent() {
    let result = json_of(&format!("match {SHORT} --agents greedy,random,random,random --games 320"));
    assert_eq!(of_each(&result, "agent"), json!(["greedy", "random"]));
    assert_eq!(of_each(&result, "seats"), json!([1, 3]));
    let [one, three] = [0, 1].map(|place| &result["agents"][place]);
    assert_eq!(number(&one["wins"]) + number(&three["wins"]) + number(&result["no_winner"]), 320.0);
    assert_near(&three["win_share_per_seat"]["estimate"], number(&three["wins"]) / 320.0 / 3.0);
    // With two sides, what one gains the other loses.
    assert_near(&three["elo"]["estimate"], -number(&one["elo"]["estimate"]));
    assert_near(&three["elo"]["low"], -number(&one["elo"]["high"]));
}

#[test]
fn an_agent_can_be_matched_against_itself() {
    let result = json_of(&format!("match {SHORT} --agents random,random --games 100000 --sprt 0,50"));
    assert_eq!(of_each(&result, "seats"), json!([2, 2]));
    assert_eq!(result["sprt"]["verdict"], "H0");
}

#[test]
fn the_sequential_test_goes_by_pooled_seats() {
    let result = json_of(&format!("match {SHORT} --agents random,random,greedy,greedy --games 100000 --sprt 50,100"));
    assert_eq!(result["sprt"]["verdict"], "H0");
    let three_seats = Sandbox::new().run(&format!("match {SHORT} --agents greedy,random,greedy --sprt 0,50"));
    assert!(three_seats.status == 2 && three_seats.err.contains("half of the seats"), "{three_seats:?}");
}

#[test]
fn a_simulation_gives_each_agents_share_for_a_seat() {
    let result = json_of(&format!("simulate {SHORT} --agents greedy,random,greedy --games 400"));
    assert_eq!(result["seats_by_agent"], json!({"greedy": 3, "random": 1}));
    let share = number(&result["wins_by_agent"]["greedy"]) / 400.0;
    assert_near(&result["intervals"]["win_share_by_agent"]["greedy"]["estimate"], share);
    assert_near(&result["intervals"]["win_share_per_seat_by_agent"]["greedy"]["estimate"], share / 3.0);
}

/// Over 200,000 games `greedy` wins 97.1%, which is 610 Elo. With this seed it wins 199 of 200.
#[test]
fn a_lucky_match_still_allows_for_the_true_strength() {
    let result = json_of("match parques -r players=2 --agents greedy,random --games 200 --seed 25");
    let greedy = &result["agents"][0];
    assert_eq!(greedy["wins"], 199);
    for (figure, truth) in [("win_share", 0.971), ("score", 0.971), ("elo", 610.0)] {
        assert!((number(&greedy[figure]["low"])..number(&greedy[figure]["high"])).contains(&truth), "{greedy}");
    }
}
