//! The simulator, its intervals and the agents, held against exact values.

use std::sync::LazyLock;

use fairboard::agent::Player;
use fairboard::game::{Game, Keyed, Next, Stream};
use fairboard::parques::Parques;
use fairboard::parquet::Parquet;
use fairboard::sim::Simulation;
use fairboard::solve::{Solution, Solver};

static PARQUES: LazyLock<Parques> = LazyLock::new(|| Parques::new(&[("players", "2"), ("tokens", "1")]).unwrap());
static PARQUES_SOLVED: LazyLock<Solution<Parques>> = LazyLock::new(|| Solver::new(&*PARQUES).solve().unwrap());

static PARQUET: LazyLock<Parquet> = LazyLock::new(|| {
    let small = [("size", "4"), ("piece-rows", "1"), ("stack", "1"), ("no-return", "off")];
    Parquet::new(&[&small[..], &[("corner-tiles", "fixed"), ("leaps", "none"), ("order", "piece-first")]].concat())
        .unwrap()
});
static PARQUET_SOLVED: LazyLock<Solution<Parquet>> = LazyLock::new(|| Solver::new(&*PARQUET).solve().unwrap());

/// Of 1,000 honest 95% intervals, this many cover the truth in all but one trial in a thousand.
const COVERED: std::ops::RangeInclusive<usize> = 926..=971;

#[track_caller]
fn assert_coverage<G: Keyed>(game: &G, solution: &Solution<G>) {
    let exact = solution.value().random;
    let runs: Vec<_> = (0..1000).map(|seed| Simulation::new(game).seed(seed).threads(1).run(250).unwrap()).collect();
    let shares = runs.iter().filter(|run| run.share_by_order(0).covers(exact.wins_by_order[0])).count();
    let lengths = runs.iter().filter(|run| run.mean_turns().covers(exact.mean_turns.unwrap())).count();
    assert!(COVERED.contains(&shares) && COVERED.contains(&lengths), "{shares} and {lengths} of 1,000");
}

#[test]
fn parques_intervals_cover_the_exact_values_at_their_rate() {
    assert_coverage(&*PARQUES, &PARQUES_SOLVED);
}

#[test]
fn parquet_intervals_cover_the_exact_values_at_their_rate() {
    assert_coverage(&*PARQUET, &PARQUET_SOLVED);
}

/// The figures come from a separately written program.
#[test]
fn one_token_parques_has_its_known_values() {
    let exact = PARQUES_SOLVED.value().random;
    assert!((exact.wins_by_order[0] - 0.542521447).abs() < 1e-9, "{exact:?}");
    assert!((exact.mean_turns.unwrap() - 19.238475).abs() < 1e-6, "{exact:?}");
}

/// The figures come from a separately written program.
#[test]
#[ignore = "4 million positions, twice: run it with --release"]
fn small_parquet_has_its_known_values() {
    let game = Parquet::new(&[("size", "4"), ("piece-rows", "1"), ("stack", "2"), ("no-return", "off")]).unwrap();
    assert_eq!(Solver::new(&game).position(game.start(0)).solve().unwrap().positions(), 4_098_266);
    let value = Solver::new(&game).solve().unwrap().value();
    let found = [value.random.wins_by_order[0], value.random.wins_by_order[1], value.random.blocked];
    for (found, known) in found.into_iter().zip([0.530456362, 0.467978961, 0.001564677]) {
        assert!((found - known).abs() < 1e-9, "{value:?}");
    }
    assert_eq!(value.perfect.map(|play| (play.wins_by_order, play.turns)), Some(([1.0, 0.0], Some(9))));
}

#[test]
fn search_with_enough_budget_keeps_every_forced_win() {
    let (game, solution) = (&*PARQUET, &*PARQUET_SOLVED);
    let wins = |state: &_, seat: usize| solution.value_at(state).unwrap().perfect.unwrap().wins_by_seat[seat] == 1.0;
    let (search, mut stream, mut tested) = (Player::built_in(game, "search:300000").unwrap(), Stream::new(1), 0);
    for first in (0..2).cycle().take(12) {
        let mut state = game.start(first);
        while let Next::Seat(seat) = game.next(&state) {
            let keeps_win = |action| wins(&game.play(&state, action).unwrap(), seat);
            if wins(&state, seat) && !game.legal(&state).into_iter().all(keeps_win) {
                assert!(keeps_win(search.agent().choose(game, &state, seat, &mut stream)), "{state:?}");
                tested += 1;
            }
            let action = game.random_action(&state, stream.draw()).unwrap();
            game.apply(&mut state, action);
        }
    }
    assert!(tested >= 20, "only {tested} positions had a win to throw away");
}

#[test]
fn perfect_agents_play_out_the_forced_result() {
    let exact = PARQUET_SOLVED.value().perfect.unwrap();
    let tally = Simulation::new(&*PARQUET).players([Player::perfect(&*PARQUET).unwrap()]).run(200).unwrap();
    assert_eq!(tally.wins_by_order(), exact.wins_by_order.map(|wins| 200 * wins as u64));
    assert_eq!(Some(tally.mean_turns().value), exact.turns.map(f64::from));
}

#[test]
fn perfect_agents_win_at_the_solved_rate_with_dice() {
    let game = Parques::new(&[("players", "2"), ("tokens", "1"), ("seating", "adjacent"), ("stopover", "on")]).unwrap();
    let exact = Solver::new(&game).solve().unwrap().value();
    let tally = Simulation::new(&game).players([Player::perfect(&game).unwrap()]).run(40_000).unwrap();
    let red = tally.wins_by_seat()[0] as f64 / 40_000.0;
    // Three standard errors.
    assert!((red - exact.perfect.unwrap().wins_by_seat[0]).abs() < 0.0075, "{red} against {exact:?}");
    assert!((red - exact.random.wins_by_seat[0]).abs() > 0.0075, "this variant cannot tell perfect from random play");
}
