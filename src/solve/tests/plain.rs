//! Endgames of the real games, against plain backward induction on the reference engines: no keys, no branches,
//! no components.

use std::collections::HashMap;

use super::assert_near;
use crate::game::{Ending, Keyed, Next, Notation, Referee, Refereed};
use crate::parques::Parques;
use crate::parquet::Parquet;
use crate::solve::{Solver, Value};

/// How many actions ahead the plain solver looks. The endgames are all but sure to be over by then, or endless.
const HORIZON: usize = 400;

/// Under random play two wins, a draw and a block; and then what each seat can be sure of winning.
type Plain = [f64; 6];

fn plain<G: Referee>(game: &G, root: G::State) -> Plain {
    let mut states = vec![root];
    let mut numbers = HashMap::from([(root, 0)]);
    let mut nodes = Vec::new();
    while let Some(&state) = states.get(nodes.len()) {
        let follow = |action| {
            let mut after = state;
            game.apply(&mut after, action);
            let number = *numbers.entry(after).or_insert_with(|| {
                states.push(after);
                states.len() - 1
            });
            (f64::from(game.weight(&state, action)), number)
        };
        nodes.push((game.next(&state), Vec::from_iter(game.legal(&state).into_iter().map(follow))));
    }
    let mut values = vec![[0.0; 6]; nodes.len()];
    for _ in 0..HORIZON {
        let lane = |next: Next, edges: &[(f64, usize)], lane: usize| {
            let options = edges.iter().map(|&(_, after)| values[after][lane]);
            match (next, lane) {
                (Next::Over(outcome), 2) => f64::from(outcome.ending() == Ending::Draw),
                (Next::Over(outcome), 3) => f64::from(outcome.ending() == Ending::Blocked),
                (Next::Over(outcome), _) => f64::from(outcome.winner() == Some(lane % 4)),
                (Next::Seat(seat), 4..) if seat == lane - 4 => options.fold(0.0, f64::max),
                (Next::Seat(_), 4..) => options.fold(1.0, f64::min),
                _ => {
                    let total: f64 = edges.iter().map(|edge| edge.0).sum();
                    options.zip(edges).map(|(value, edge)| value * edge.0 / total).sum()
                }
            }
        };
        values = nodes.iter().map(|(next, edges)| std::array::from_fn(|n| lane(*next, edges, n))).collect();
    }
    values[0]
}

#[track_caller]
fn agreed<G: Refereed + Keyed>(game: &G, position: &str) -> Value {
    let value = Solver::new(game).position(game.read_position(position).unwrap()).solve().unwrap().value();
    let random = &value.random;
    let perfect = value.perfect.unwrap();
    let expected = plain(&game.reference(), game.reference().read_position(position).unwrap());
    assert_near(
        &[&random.wins_by_seat[..], &[random.drawn, random.blocked], &perfect.wins_by_seat].concat(),
        &expected,
    );
    assert_near(&[random.endless], &[1.0 - expected[..4].iter().sum::<f64>()]);
    value
}

#[test]
fn a_parques_race_with_choices() {
    for preset in ["written", "traditional"] {
        let game = Parques::new(&[("players", "2"), ("preset", preset)]).unwrap();
        let value = agreed(&game, "red=h1,h4,home,home yellow=h2,home,home,home turn=red roll=2-1");
        assert!((value.perfect.unwrap().wins_by_seat[0] - value.random.wins_by_seat[0]).abs() > 1e-3);
    }
}

#[test]
fn a_parquet_ending_with_draws_and_bans() {
    let rules = [("size", "4"), ("piece-rows", "1"), ("stack", "2"), ("equaliser", "on"), ("stacked", "locked")];
    let game = Parquet::new(&rules).unwrap();
    let value = agreed(&game, "..../._b./.y_./.... turn=blue stacks=1,1 first=blue");
    assert!(value.random.drawn > 0.0);
}

#[test]
fn a_parquet_ending_that_can_be_blocked_or_go_on_for_ever() {
    let [forfeit, play] = ["forfeit", "play"].map(|half_turn| {
        let floor = [("size", "4"), ("piece-rows", "1"), ("stack", "2"), ("stacked", "locked"), ("no-return", "off")];
        let game = Parquet::new(&[&floor[..], &[("half-turn", half_turn)]].concat()).unwrap();
        agreed(&game, "...y/._b./.._./b... turn=blue stacks=0,1").random
    });
    assert!(forfeit.blocked > 0.0 && play.endless > 0.0);
}
