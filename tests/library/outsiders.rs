//! What other people's games, agents and evaluations can count on.

use std::error::Error;
use std::ops::ControlFlow;

use fairboard::OptionError;
use fairboard::agent::{Agent, AgentError, Bot, BotError, Decision, Player};
use fairboard::balance::{Measure, Study, StudyError};
use fairboard::catalog::{Capability, Catalog, CatalogError, Entry};
use fairboard::game::{Effects, Evaluate, Game, Next, Outcome, Stream};
use fairboard::parquet::{Action, Parquet, State};
use fairboard::sim::{SimError, Simulation};

use crate::pig::Pig;

/// Works out the state from the history, and gives up after so many actions.
struct Historian(usize);

impl Bot<Parquet> for Historian {
    fn decide(&mut self, decision: Decision<'_, Parquet>) -> Result<Action, Box<dyn Error + Send + Sync>> {
        let Decision { game, start, history, state, .. } = decision;
        assert_eq!(history.iter().try_fold(*start, |state, &action| game.play(&state, action))?, *state);
        if history.len() < self.0 { Ok(game.legal(state)[0]) } else { Err("tired".into()) }
    }
}

struct Passer;

impl Agent<Parquet> for Passer {
    fn choose(&mut self, _: &Parquet, _: &State, _: usize, _: &mut Stream) -> Action {
        Action::Pass
    }
}

#[test]
fn an_outside_agent_sees_the_game_so_far_may_fail_and_is_checked() {
    let game = Parquet::default();
    let run = |player| Simulation::new(&game).players([player, Player::random()]).max_turns(20).run(10);
    assert_eq!(run(Player::bot("patient", || Historian(usize::MAX))).unwrap().games(), 10);
    let tired = run(Player::bot("hasty", || Historian(9))).unwrap_err();
    assert_eq!(tired.to_string(), "in game 0, the agent `hasty` failed: tired");
    let cheat = run(Player::custom("passer", || Passer)).unwrap_err();
    assert!(matches!(cheat, SimError::Agent { cause: BotError::Illegal(reason), .. } if reason.contains("forfeit")));
}

#[test]
fn an_evaluation_is_a_value() {
    let game = Parquet::default();
    let same = Player::judging_by(&game, "search:200", Parquet::evaluate).unwrap();
    let games = |player| Simulation::new(&game).players([player]).replay(0).unwrap();
    assert_eq!(games(same), games(Player::built_in(&game, "search:200").unwrap()));

    let perverse = |game: &Parquet, state: &State| game.evaluate(state).map(|standing| -standing);
    let players = [Player::built_in(&game, "greedy").unwrap(), Player::judging_by(&game, "greedy", perverse).unwrap()];
    assert_eq!(Simulation::new(&game).players(players).max_turns(100).run(20).unwrap().wins_of_player(1), 0);
}

#[test]
fn runs_and_studies_report_progress_and_can_be_cancelled() {
    let game = Parquet::default();
    let mut seen = Vec::new();
    let finished = Simulation::new(&game).run_watched(5000, |progress| {
        seen.push((progress.played, progress.total));
        ControlFlow::Continue(())
    });
    assert!(finished.is_ok() && seen.len() > 1 && seen.is_sorted() && seen.last() == Some(&(5000, 5000)));
    assert_eq!(Simulation::new(&game).run_watched(1 << 39, |_| ControlFlow::Break(())), Err(SimError::Cancelled));
    let study = Study::new("").variant("only", game).level(Player::random(), 1 << 39);
    assert_eq!(study.run_watched(|_| ControlFlow::Break(())).err(), Some(StudyError::Sim(SimError::Cancelled)));
}

/// One action, after which the seats have these ranks, and the first two players may have changed seats.
struct Decree {
    ranks: [u8; 3],
    exchange: bool,
}

impl Game for Decree {
    type State = bool;
    type Action = ();

    fn seats(&self) -> usize {
        3
    }
    fn seat_name(&self, seat: usize) -> &str {
        ["a", "b", "c"][seat]
    }
    fn draw_first(&self, _: &mut impl fairboard::game::Dice) -> usize {
        1
    }
    fn start(&self, _: usize) -> bool {
        false
    }
    fn next(&self, &over: &bool) -> Next {
        if over { Next::Over(Outcome::ranked(&self.ranks)) } else { Next::Seat(1) }
    }
    fn actions(&self, _: &bool, mut visit: impl FnMut(())) {
        visit(());
    }
    fn apply(&self, over: &mut bool, (): ()) -> Effects {
        *over = true;
        Effects::END_TURN
    }
    fn began_in(&self, &over: &bool, seat: usize) -> usize {
        if over && self.exchange { [1, 0, 2][seat] } else { seat }
    }
}

#[test]
fn ranks_reach_the_tallies_and_follow_the_players() {
    let tally = |ranks, exchange| Simulation::new(&Decree { ranks, exchange }).run(10).unwrap();
    let placed = tally([3, 1, 2], false);
    assert_eq!([0, 1, 2].map(|order| placed.places_by_order(order)), [[10, 0, 0], [0, 10, 0], [0, 0, 10]]);
    assert_eq!(placed.places_by_seat(0), [0, 0, 10]);
    let plain = tally([2, 1, 2], false);
    assert_eq!([1, 2].map(|seat| plain.places_by_seat(seat)), [[10, 0, 0], [0, 10, 0]]);
    assert_eq!(tally([1, 2, 1], false).wins_by_seat(), [10, 0, 10]);
    // Seat `b` moves first, and its player wins in seat `a`.
    let exchanged = tally([1, 2, 2], true);
    assert_eq!([exchanged.wins_by_seat(), exchanged.wins_by_order()], [[10, 0, 0]; 2]);
}

#[test]
fn errors_and_measures_are_types_and_levels_have_their_names() {
    let game = Parquet::default();
    assert!(matches!(Parquet::new(&[("size", "9")]), Err(OptionError::OutOfRange { option: "size", most: 8, .. })));
    assert!(matches!(Player::built_in(&game, "clubb"), Err(AgentError::Unknown { .. })));
    let findings = Study::new("")
        .variant("only", game.clone())
        .level(Player::built_in(&game, "Novice").unwrap(), 50)
        .run()
        .unwrap();
    let shares = findings.figures("only", "novice", Measure::WinShareByColour);
    assert_eq!(
        shares.iter().map(|figure| (figure.subject.as_str(), figure.games)).collect::<Vec<_>>(),
        [("blue", 50), ("yellow", 50)]
    );
}

#[test]
fn a_game_with_no_capabilities_is_simulated_and_says_what_it_lacks() {
    let game = Catalog::built_in().with(Entry::<Pig>::new()).game("PIG", &[("goal", "10")]).unwrap();
    assert_eq!(game.simulate(&["mcts:3", "random"], 1, 30).unwrap().games(), 30);
    assert!(matches!(game.actions(None), Err(CatalogError::Missing { capability: Capability::Notation, .. })));
}
