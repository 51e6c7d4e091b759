//! Simulated figures against those of two independent programs, and against arithmetic.

use fairboard::game::{Game, Record};
use fairboard::parques::Parques;
use fairboard::parquet::Parquet;
use fairboard::sim::{Simulation, Tally};

use crate::pig::{Pig, Rules};

/// Four standard errors of a share, allowing for the two million games behind the known one.
#[track_caller]
fn assert_share(count: u64, tally: &Tally, percent: f64) {
    let (known, games) = (percent / 100.0, tally.games() as f64);
    let allowed = 4.0 * (known * (1.0 - known) * (1.0 / games + 1.0 / 2e6)).sqrt();
    assert!((count as f64 / games - known).abs() < allowed, "{count} of {games} is not {percent}%");
}

#[track_caller]
fn simulate<G: Game>(game: G, games: u64, max_turns: u32, by_order: &[f64], (mean, sd): (f64, f64)) -> Tally {
    let tally = Simulation::new(&game).seed(1).max_turns(max_turns).run(games).unwrap();
    assert_eq!(tally.wins_by_order().len(), by_order.len());
    tally.wins_by_order().iter().zip(by_order).for_each(|(&wins, &percent)| assert_share(wins, &tally, percent));
    let found = tally.mean_turns().value;
    assert!((found - mean).abs() < 4.0 * sd / (games as f64).sqrt(), "{found} turns is not {mean}");
    tally
}

#[test]
fn parquet_agrees_with_the_known_figures() {
    let parquet = |options: &[_]| Parquet::new(options).unwrap();
    let plain = simulate(parquet(&[]), 40_000, 1000, &[50.82, 48.84], (61.13, 11.47));
    assert_share(plain.blocked(), &plain, 0.34);
    let forward = simulate(parquet(&[("leaps", "forward")]), 40_000, 1000, &[53.21, 46.41], (47.90, 5.79));
    assert_share(forward.blocked(), &forward, 0.39);
    let halves = simulate(parquet(&[("half-turn", "play")]), 40_000, 1000, &[50.83, 48.86], (64.04, 53.37));
    assert_share(halves.unfinished(), &halves, 0.31);
}

#[test]
fn parques_agrees_with_the_known_figures() {
    let parques = |options: &[_]| Parques::new(options).unwrap();
    simulate(parques(&[]), 10_000, 10_000, &[25.40, 25.10, 24.83, 24.68], (248.92, 55.97));
    simulate(parques(&[("three-doubles", "jail")]), 10_000, 10_000, &[25.28, 25.10, 24.92, 24.71], (287.86, 57.13));
    let two = simulate(parques(&[("players", "2")]), 20_000, 10_000, &[50.59, 49.41], (89.75, 17.44));
    assert_share(two.wins_by_seat()[0], &two, 49.9);
    let adjacent = simulate(
        parques(&[("players", "2"), ("seating", "adjacent")]),
        20_000,
        10_000,
        &[51.02, 48.98],
        (91.21, 16.84),
    );
    assert_share(adjacent.wins_by_seat()[0], &adjacent, 40.5);
    let three = simulate(parques(&[("players", "3")]), 10_000, 10_000, &[33.89, 33.26, 32.84], (165.63, 35.39));
    assert_share(three.wins_by_seat()[0], &three, 30.1);
}

#[test]
fn parques_counts_its_rolls_captures_and_huffs() {
    let mut records = Vec::new();
    Simulation::new(&Parques::default()).seed(2).run_with(5000, |record| records.push(*record)).unwrap();
    for (column, known) in [318.5, 14.36, 29.79].into_iter().enumerate() {
        let counts = || records.iter().map(|record| f64::from(record.count(column)));
        let mean = counts().sum::<f64>() / 5000.0;
        let error = (counts().map(|count| (count - mean).powi(2)).sum::<f64>()).sqrt() / 5000.0;
        assert!((mean - known).abs() < 4.0 * error, "{mean} is not {known}");
    }
}

/// With a goal of 2, any face but a 1 wins: the first player wins 5/6 ÷ (1 − 1/36) = 6/7 of the games, in 6/5 turns.
#[test]
fn a_game_from_outside_the_crate_agrees_with_arithmetic() {
    simulate(Pig(Rules { goal: 2, head_start: 0 }), 50_000, 1000, &[600.0 / 7.0, 100.0 / 7.0], (1.2, 0.49));
}

#[test]
fn records_come_in_order_and_each_can_be_replayed() {
    let game = Pig(Rules { goal: 20, head_start: 0 });
    let records_on = |threads| {
        let mut records: Vec<Record> = Vec::new();
        Simulation::new(&game).seed(3).threads(threads).run_with(3000, |record| records.push(*record)).unwrap();
        records
    };
    let records = records_on(1);
    assert!(records.iter().map(|record| record.index).eq(0..3000) && records == records_on(5));
    let (record, actions) = Simulation::new(&game).seed(3).replay(1234).unwrap();
    let end = actions.iter().try_fold(game.start(record.first), |state, &action| game.play(&state, action)).unwrap();
    assert_eq!((record, game.legal(&end)), (records[1234], Vec::new()));
}
