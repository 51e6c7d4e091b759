//! Games given as small diagrams, whose values are worked out in the comments.

use super::assert_near;
use crate::agent::Player;
use crate::game::{Dice, Effects, Game, Keyed, Next, Outcome};
use crate::parques::Parques;
use crate::parquet::Parquet;
use crate::sim::Simulation;
use crate::solve::{SolveError, Solver, Value, birthday, first_player};

/// Who acts in a state, and its actions: each one's weight, whether it ends a turn, and where it leads.
type Node = (Next, Vec<(u32, bool, usize)>);

/// A game that begins in state 0, where seat 0 is first unless a die of `sides` shows 1.
struct Diagram {
    seats: usize,
    sides: usize,
    nodes: Vec<Node>,
}

impl Game for Diagram {
    type State = usize;
    type Action = usize;

    fn seats(&self) -> usize {
        self.seats
    }

    fn seat_name(&self, _seat: usize) -> &str {
        "someone"
    }

    fn start(&self, _first: usize) -> usize {
        0
    }

    fn draw_first(&self, dice: &mut impl Dice) -> usize {
        usize::from(dice.below(self.sides) == 1)
    }

    fn next(&self, &state: &usize) -> Next {
        self.nodes[state].0
    }

    fn actions(&self, &state: &usize, visit: impl FnMut(usize)) {
        (0..self.nodes[state].1.len()).for_each(visit);
    }

    fn weight(&self, &state: &usize, action: usize) -> u32 {
        self.nodes[state].1[action].0
    }

    fn apply(&self, state: &mut usize, action: usize) -> Effects {
        let (_, ends_turn, target) = self.nodes[*state].1[action];
        *state = target;
        if ends_turn { Effects::END_TURN } else { Effects::NONE }
    }
}

impl Keyed for Diagram {
    type Key = usize;

    fn key(&self, &state: &usize) -> usize {
        state
    }
}

fn duel(nodes: impl Into<Vec<Node>>) -> Diagram {
    Diagram { seats: 2, sides: 1, nodes: nodes.into() }
}

/// A decision that is a whole turn.
fn turn(seat: usize, targets: &[usize]) -> Node {
    (Next::Seat(seat), targets.iter().map(|&target| (1, true, target)).collect())
}

fn roll(faces: &[(u32, usize)]) -> Node {
    (Next::Chance, faces.iter().map(|&(weight, target)| (weight, false, target)).collect())
}

fn over(outcome: Outcome) -> Node {
    (Next::Over(outcome), Vec::new())
}

fn won(seat: usize) -> Node {
    over(Outcome::win(seat))
}

fn value(game: &Diagram) -> Value {
    Solver::new(game).solve().unwrap().value()
}

#[test]
fn a_cycle_is_a_geometric_series() {
    // Each wins or hands the turn over: the first wins ½ + ⅛ + … = ⅔, and the length is geometric with mean 2.
    let Value { random, perfect } = value(&duel([turn(0, &[1, 2]), turn(1, &[0, 3]), won(0), won(1)]));
    assert_near(&random.wins_by_order, &[2.0 / 3.0, 1.0 / 3.0]);
    assert_near(&[random.mean_turns.unwrap()], &[2.0]);
    assert_eq!(perfect.map(|play| (play.wins_by_order, play.turns, play.error)), Some(([1.0, 0.0], Some(1), 0.0)));
}

#[test]
fn endless_drawn_and_blocked_games_are_told_apart() {
    // A quarter each: a circle with no way out, a draw, a block, and a loss a turn later. Those that end take 1, 1, 2.
    let circle = [turn(1, &[2]), turn(0, &[1])];
    let ends = [over(Outcome::DRAW), over(Outcome::BLOCKED), turn(1, &[6]), won(1)];
    let game = duel([&[turn(0, &[1, 3, 4, 5])], &circle[..], &ends].concat());
    let solution = Solver::new(&game).solve().unwrap();
    let Value { random, perfect } = solution.value();
    assert_near(&[random.endless, random.drawn, random.blocked, random.wins_by_seat[1]], &[0.25; 4]);
    assert_near(&[random.mean_turns.unwrap()], &[4.0 / 3.0]);
    assert_eq!(perfect.map(|play| (play.wins_by_order, play.turns)), Some(([0.0; 2], None)));
    assert_eq!(solution.best_actions(&0), [0, 1, 2]);
    assert_eq!(solution.best_line(0), [(0, vec![0]), (1, vec![0]), (0, vec![0])]);
    assert_eq!(solution.value_at(&1).map(|value| (value.random.endless, value.random.mean_turns)), Some((1.0, None)));
}

#[test]
fn the_winner_hurries_and_the_loser_holds_out() {
    // Seat 0 can dither within its turn. After it, seat 1 can lose on turn 2 or hold out until turn 3.
    let dither = (Next::Seat(0), vec![(1, false, 0), (1, true, 1)]);
    let game = duel([dither, turn(1, &[3, 2]), turn(0, &[1, 3]), won(0)]);
    let solution = Solver::new(&game).solve().unwrap();
    assert_eq!(solution.value().perfect.unwrap().turns, Some(3));
    assert_eq!([0, 1, 2].map(|state| solution.best_actions(&state)), [[1], [1], [1]]);
}

#[test]
fn dice_are_weighted_and_each_seat_has_its_own_guarantee() {
    // One time in four seat 0 wins or draws as it likes. Otherwise seat 1 takes a draw or an even toss, and wins 3/8
    // by always tossing; by always drawing it holds seat 0 to ¼. At random: ⅛ + 3/16, and 3/16.
    let start = [roll(&[(1, 1), (3, 2), (0, 5)]), turn(0, &[4, 6]), turn(1, &[3, 6]), roll(&[(5, 4), (5, 5)])];
    let Value { random, perfect } = value(&duel([&start[..], &[won(0), won(1), over(Outcome::DRAW)]].concat()));
    assert_near(&random.wins_by_seat, &[5.0 / 16.0, 3.0 / 16.0]);
    assert_near(&perfect.unwrap().wins_by_seat, &[0.25, 0.375]);
    assert!(perfect.unwrap().error < 1e-9);
}

#[test]
fn a_game_that_is_all_but_endless_leaves_an_honest_error() {
    // Seat 0 is sure to win in the end, but only once in four billion rolls.
    let Value { random, perfect } = value(&duel([roll(&[(4_000_000_000, 0), (1, 1)]), won(0)]));
    assert!(random.wins_by_seat[0] + random.error >= 1.0);
    assert!(perfect.is_some_and(|play| play.wins_by_seat[0] + play.error >= 1.0));
}

#[test]
fn eight_seats_get_random_values_only() {
    // Each in turn wins half the time, so seat k wins 2^-(k+1) ÷ (1 − 2^-8).
    let nodes = (0..8).map(|seat| turn(seat, &[(seat + 1) % 8, 8 + seat])).chain((0..8).map(won)).collect();
    let Value { random, perfect } = value(&Diagram { seats: 8, sides: 1, nodes });
    assert_near(&random.wins_by_order, &[128, 64, 32, 16, 8, 4, 2, 1].map(|share| f64::from(share) / 255.0));
    assert_eq!(perfect, None);
}

#[test]
fn the_games_own_draw_weighs_the_openings() {
    let Value { random, .. } = value(&Diagram { sides: 5, ..duel([turn(0, &[1]), won(0)]) });
    assert_near(&random.wins_by_order, &[0.8, 0.2]);
    for players in [2, 3, 8] {
        let chances = first_player::chances(&Parques::new(&[("players", &players.to_string())]).unwrap());
        assert_near(
            &Vec::from_iter(chances.iter().map(|first_player| first_player.1)),
            &vec![1.0 / players as f64; players],
        );
    }
}

#[test]
fn the_perfect_agent_gets_out_of_a_circle_of_equals() {
    // Waiting is as good as tossing the coin, but someone has to toss it.
    let game = duel([turn(0, &[0, 1]), roll(&[(1, 2), (1, 3)]), won(0), won(1)]);
    let tally = Simulation::new(&game).players([Player::perfect(&game).unwrap()]).max_turns(100).run(100).unwrap();
    assert_eq!(tally.unfinished(), 0);
}

#[test]
fn the_perfect_agent_solves_a_position_that_the_setup_does_not_reach() {
    let game = duel([turn(0, &[1]), won(0), won(1), turn(1, &[1, 1, 1, 1, 1, 2, 1, 1])]);
    assert_eq!(Solver::new(&game).solve().unwrap().value_at(&3), None);
    let player = Player::perfect(&game).unwrap();
    let mut stream = crate::game::Stream::new(1);
    assert_eq!([(); 4].map(|()| player.agent().choose(&game, &3, 1, &mut stream)), [5; 4]);
}

/// States that each lead to ten scattered others.
fn tangle(states: usize) -> Diagram {
    let targets = |state| Vec::from_iter((0..10).map(|n| crate::random::mix(10 * state + n) as usize % states));
    duel(Vec::from_iter((0..states as u64).map(|state| turn(0, &targets(state)))))
}

#[test]
fn the_birthday_test_refuses_only_what_is_too_large() {
    let game = tangle(20_000);
    assert!(!birthday::surely_exceeds(&game, &[0], 20_000));
    assert!(birthday::surely_exceeds(&game, &[0], 1000));
}

/// Three doubles win this game within a turn or two, and such games all end alike.
#[test]
fn the_birthday_test_sees_past_the_quick_wins() {
    let game = Parques::new(&[("players", "8"), ("tokens", "1")]).unwrap();
    assert!(birthday::surely_exceeds(&game, &[game.start(0)], 60_000_000));
}

/// The sizes are those that solving finds.
#[test]
fn the_birthday_test_lets_through_a_game_that_just_fits() {
    for (players, positions) in [("2", 29_542), ("3", 3_002_244)] {
        let game = Parques::new(&[("players", players), ("tokens", "1")]).unwrap();
        assert!(!birthday::surely_exceeds(&game, &[game.start(0), game.start(1)], positions));
    }
    let game = Parquet::new(&[("size", "4"), ("piece-rows", "1"), ("stack", "2"), ("no-return", "off")]).unwrap();
    assert!(!birthday::surely_exceeds(&game, &[game.start(0), game.start(1)], 4_102_070));
}

#[test]
fn the_memory_limit_is_kept() {
    let game = tangle(20_000);
    // Its 200,000 edges alone take more than a megabyte.
    let refusal = Solver::new(&game).memory(1_000_000).solve().unwrap_err();
    assert!(matches!(refusal, SolveError::TooLarge { positions: ..20_000, limit: 1_000_000 }), "{refusal}");
    assert_eq!(Solver::new(&game).memory(10_000_000).solve().unwrap().value().random.endless, 1.0);
}

#[test]
fn a_large_cycle_comes_out_the_same_on_any_number_of_threads() {
    // Round a ring, each seat wins at once with one action of two: ⅔ for the first, as in the ring of two.
    let states = 140_000;
    let ring = (0..states).map(|state| turn(state % 2, &[(state + 1) % states, states + state % 2]));
    let game = duel(Vec::from_iter(ring.chain([won(0), won(1)])));
    let [one, three] = [1, 3].map(|threads| Solver::new(&game).threads(threads).solve().unwrap().value());
    assert_eq!(one, three);
    assert!((one.random.wins_by_order[0] - 2.0 / 3.0).abs() <= one.random.error && one.random.error < 1e-9);
}
