//! The checked API answers any input with a result or an error, never with a panic.

use fairboard::agent::Player;
use fairboard::balance::Study;
use fairboard::game::{Game, Notation};
use fairboard::parques::{self, Parques, Part, Place, Roll};
use fairboard::parquet::{self, Parquet, Square};
use fairboard::sim::Simulation;

#[test]
fn impossible_parques_actions_are_refused_with_a_clause() {
    let game = Parques::new(&[("players", "2"), ("stopover", "on"), ("blockades", "on"), ("spare-die", "on")]).unwrap();
    let places = [
        Place::Jail,
        Place::Home,
        Place::Track(0),
        Place::Track(255),
        Place::Row(0),
        Place::Row(255),
        Place::Track(12),
    ];
    let parts = places.into_iter().flat_map(|from| [0, 255].map(|steps| Part { from, steps }));
    let plays = parts.flat_map(|part| {
        use parques::Action::{Burn, Huff, Move, OutAnd, Split, Stopover};
        [Move(part), OutAnd(part), Split(part, part), Stopover(part, 255), Huff(part.from), Burn(part.from)]
    });
    let rolls = [Roll::One(0), Roll::Two(7, 1), Roll::Two(1, 2), Roll::Two(255, 255)].map(parques::Action::Roll);
    for action in plays.chain(rolls) {
        for fields in ["", "roll=3-3", "roll=5-2", "doubles=2 roll=1-1"] {
            let state =
                game.read_position(&format!("red=jail,12,12,h3 yellow=jail,19,22,home turn=red {fields}")).unwrap();
            assert!(game.play(&state, action).unwrap_err().to_string().contains("(clause `"), "{action:?}");
        }
    }
}

#[test]
fn squares_beyond_a_small_parquet_board_are_refused() {
    let game = Parquet::new(&[("size", "4")]).unwrap();
    let squares = || (0..8).flat_map(|file| (0..8).filter_map(move |rank| Square::new(file, rank)));
    for (from, to) in squares().flat_map(|from| squares().map(move |to| (from, to))) {
        if [from, to].iter().any(|square| square.file().max(square.rank()) >= 4) {
            for action in [parquet::Action::Move(from, to), parquet::Action::Slide(from, to)] {
                assert!(game.play(&game.start(0), action).unwrap_err().to_string().contains("(clause `"), "{action:?}");
            }
        }
    }
    assert_eq!(Square::new(8, -1), None);
}

#[test]
fn a_level_is_made_for_each_variants_rules() {
    let [two, three] = ["2", "3"].map(|players| Parques::new(&[("players", players), ("tokens", "1")]).unwrap());
    let study = Study::new("").level(Player::perfect(&two).unwrap(), 1).variant("three", three);
    assert!(study.run().unwrap_err().to_string().contains("perfect"));
}

#[test]
fn runs_and_studies_outside_their_limits_are_errors() {
    let game = Parquet::default();
    let simulation = || Simulation::new(&game);
    assert!(
        simulation().run(0).is_err() && simulation().run(u64::MAX).is_err() && simulation().replay(u64::MAX).is_err()
    );
    assert!(simulation().threads(0).run(1).is_err() && simulation().max_turns(0).run(1).is_err());
    assert!(
        simulation().players([]).run(1).is_err() && simulation().players(vec![Player::random(); 3]).run(1).is_err()
    );
    let study = || Study::new("").variant("one", game.clone());
    assert!(study().run().is_err() && study().level(Player::random(), 0).run().is_err());
    assert!(study().level(Player::random(), 9).margin(f64::NAN).run().is_err());
    assert!(study().level(Player::random(), 9).variant("one", game.clone()).run().is_err());
    assert!(Parquet::new(&[("size", "9")]).is_err() && Player::built_in(&game, "autoplay").is_err());
}
