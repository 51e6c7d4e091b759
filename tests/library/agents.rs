//! The built-in agents: legal under any options, repeatable, and stronger for their budget.

use std::fmt::Debug;

use fairboard::agent::Player;
use fairboard::game::{Evaluate, Game, Notation, Stream};
use fairboard::parques::Parques;
use fairboard::parquet::{Action, Parquet};
use fairboard::sim::{Simulation, Tally};
use fairboard::unstable::{Choices, sample_rules};

fn play<G: Evaluate + 'static>(game: &G, agents: &[&str], games: u64) -> Tally {
    let players = agents.iter().map(|agent| Player::built_in(game, agent).unwrap());
    Simulation::new(game).players(players).seed(1).max_turns(1000).run(games).unwrap()
}

/// What an agent chooses in a position, over twenty streams.
fn choices<G: Evaluate + Notation + 'static>(game: &G, agent: &str, position: &str, seat: usize) -> Vec<String> {
    let (state, player) = (game.read_position(position).unwrap(), Player::built_in(game, agent).unwrap());
    let mut chosen: Vec<String> = (0..20)
        .map(|seed| game.write_action(player.agent().choose(game, &state, seat, &mut Stream::new(seed))))
        .collect();
    chosen.sort();
    chosen.dedup();
    chosen
}

fn plays_legally<G: Evaluate<Action: Debug> + 'static>(game: &G, agents: &[&str], rules: &str) {
    for agent in agents {
        let simulation = Simulation::new(game)
            .players([Player::built_in(game, agent).unwrap()])
            .max_turns(if agent.starts_with("mcts") { 6 } else { 60 });
        let (record, actions) = simulation.replay(1).unwrap();
        let ended = actions.iter().try_fold(game.start(record.first), |state, &action| game.play(&state, action));
        assert!(ended.is_ok(), "{agent} under {rules}");
        assert_eq!(simulation.replay(1).unwrap(), (record, actions), "{agent} under {rules}");
    }
}

#[test]
fn every_agent_plays_legally_and_repeatably_under_random_options() {
    let agents = ["greedy", "search:1", "search:200:slip=0.1", "mcts:1", "mcts:12", "random:overlook=1", "autoplay"];
    let mut stream = Stream::new(1);
    for _ in 0..25 {
        let bytes: Vec<u8> = (0..100).map(|_| stream.draw() as u8).collect();
        let [parquet, parques] = ["parquet", "parques"].map(|game| sample_rules(game, Choices(&bytes)));
        fn pairs(rules: &str) -> Vec<(&str, &str)> {
            rules.split(' ').filter_map(|setting| setting.split_once('=')).collect()
        }
        plays_legally(&Parquet::new(&pairs(&parquet)).unwrap(), &agents[..6], &parquet);
        plays_legally(&Parques::new(&pairs(&parques)).unwrap(), &agents, &parques);
    }
}

/// Each margin is several standard errors below the share in docs/agents.md.
#[test]
fn the_ladders_rise() {
    let (parquet, parques) = (Parquet::default(), Parques::new(&[("players", "2")]).unwrap());
    assert!(play(&parquet, &["greedy", "random"], 200).wins_of_player(0) >= 180);
    assert!(play(&parquet, &["search:2000", "search:40"], 100).wins_of_player(0) >= 65);
    assert!(play(&parquet, &["mcts:60", "random"], 40).wins_of_player(0) >= 30);
    assert!(play(&parques, &["greedy", "random"], 200).wins_of_player(0) >= 140);
    assert!(play(&parques, &["search:300", "random"], 50).wins_of_player(0) >= 40);
}

/// Yellow is a step from winning, and Blue can stop it only by sliding the goal away.
#[test]
fn search_makes_the_goal_vanish() {
    let game = Parquet::new(&[("stack", "1")]).unwrap();
    let position = "...yy./._..yy/.._.../bb._../bybb../._.... turn=blue done=piece";
    assert_eq!(choices(&game, "search:300", position, 0), ["a1~b1"]);
}

/// Blue wins by sliding a tile into its goal and stepping on to it.
#[test]
fn search_plays_out_the_turn_that_it_found_without_a_second_search() {
    let game = Parquet::new(&[("stack", "1")]).unwrap();
    let state = game.read_position("....._/....b./yy_.../yyy_../bb.._./bb.... turn=blue").unwrap();
    let (mut agent, mut stream) = (Player::built_in(&game, "search:2000").unwrap().agent(), Stream::new(1));
    let state = game.play(&state, agent.choose(&game, &state, 0, &mut stream)).unwrap();
    let mut unsearched = stream;
    assert_eq!(game.write_action(agent.choose(&game, &state, 0, &mut stream)), "e5-f6");
    // The only draw is the one for a slip, where a search would shuffle its actions.
    unsearched.draw();
    assert_eq!(stream, unsearched);
}

#[test]
fn search_tries_a_slide_first_only_where_a_piece_could_land_on_the_tile() {
    let game = Parquet::default();
    let tried = |state, previous| {
        let mut actions = Vec::new();
        game.candidates(state, previous, |action| actions.push(game.write_action(action)));
        actions.sort();
        actions
    };
    let start = game.read_position("...yy./._..yy/.._..y/b.b_../b..._./.bb... turn=blue").unwrap();
    // Only the piece on c3 is next to a void, at c4 and at d3.
    let slides: Vec<String> = tried(&start, None).into_iter().filter(|action| action.contains('~')).collect();
    assert_eq!(slides, ["b4~c4", "c5~c4", "d2~d3", "d4~c4", "d4~d3", "e3~d3"]);
    let slide = game.read_action("d4~c4").unwrap();
    let slid = game.play(&start, slide).unwrap();
    assert_eq!(tried(&slid, Some(slide)), ["c3-c4"]);
    assert_eq!(tried(&slid, None).len(), game.legal(&slid).len());
}

/// Blue's a1 is behind its own b2, and its c2 behind Yellow's d3.
#[test]
fn a_leap_counts_for_a_side_only_where_the_options_allow_it() {
    let standing = |options: &[(&str, &str)]| {
        let game = Parquet::new(options).unwrap();
        game.evaluate(&game.read_position("__.yy./__..yy/b...../b..y../.bb.../b..... turn=yellow").unwrap())[0]
    };
    let [both, own, opponent] = ["any", "own", "opponent"].map(|whose| standing(&[("leap-over", whose)]));
    assert!(both > own && own == opponent && own > standing(&[("leaps", "none")]));
    assert_eq!(both, standing(&[("leaps", "forward")]));
}

/// Yellow's token on 17 is three squares behind Red's pair.
#[test]
fn a_blockade_is_not_judged_to_be_at_risk() {
    let standing = |blockades, yellow| {
        let game = Parques::new(&[("players", "2"), ("tokens", "2"), ("blockades", blockades)]).unwrap();
        game.evaluate(&game.read_position(&format!("red=20,20 yellow={yellow},jail turn=yellow")).unwrap())[0]
    };
    assert!(standing("off", 17) < standing("off", 40));
    assert_eq!(standing("on", 17), standing("on", 40));
}

/// Yellow is about to enter its home row with its last token, and only the sum captures it.
#[test]
fn agents_with_dice_take_a_capture_that_decides_the_game() {
    let game = Parques::new(&[("players", "2"), ("tokens", "2")]).unwrap();
    let position = "red=22,h1 yellow=29,home turn=red roll=5-2";
    for agent in ["greedy", "search:2000", "mcts:300", "autoplay"] {
        assert_eq!(choices(&game, agent, position, 0), ["22+7"], "{agent}");
    }
}

#[test]
fn a_spoiler_gives_up_winning_and_draws_the_game_out() {
    let game = Parquet::default();
    let (spoiled, plain) = (play(&game, &["spoiler:300", "greedy"], 20), play(&game, &["search:300", "greedy"], 20));
    // It still wins where its only legal move completes its stack.
    assert!(spoiled.wins_of_player(0) <= 2 && spoiled.mean_turns().low > plain.mean_turns().high);
}

/// Parquet is the same game for both colours, so any gap between them would be the agent's doing.
#[test]
fn search_opens_alike_with_either_colour() {
    let game = Parquet::default();
    let openings = |first: usize| {
        let (player, mut counts) = (Player::built_in(&game, "search:600").unwrap(), std::collections::BTreeMap::new());
        for seed in 0..1500 {
            let action = player.agent().choose(&game, &game.start(first), first, &mut Stream::new(seed));
            let (Action::Move(from, to) | Action::Slide(from, to)) = action else { unreachable!() };
            let seen = [from.file(), from.rank(), to.file(), to.rank()].map(|n| if first == 0 { n } else { 5 - n });
            *counts.entry(seen).or_insert(0.0) += 1.0;
        }
        counts
    };
    let (blue, yellow) = (openings(0), openings(1));
    for action in blue.keys().chain(yellow.keys()) {
        let [one, other]: [f64; 2] = [&blue, &yellow].map(|counts| counts.get(action).copied().unwrap_or(0.0));
        assert!((one - other).abs() <= 4.0 * (one + other).sqrt(), "{action:?}: {one} against {other}");
    }
}

#[test]
fn slips_bring_the_huff_back_to_life() {
    let game = Parques::new(&[("players", "2"), ("tokens", "1")]).unwrap();
    let asked = "red=50* yellow=40 turn=red ask=yellow";
    assert_eq!(choices(&game, "greedy", asked, 1), ["huff:50"]);
    assert_eq!(choices(&game, "greedy:overlook=1", asked, 1), ["waive"]);
    assert_eq!(choices(&game, "greedy:slip=1", asked, 1), ["huff:50", "waive"]);
}

#[test]
fn repeated_games_are_counted_once() {
    // An agent that always takes its first action has one game for each colour that can begin.
    struct First;
    impl<G: Game> fairboard::agent::Agent<G> for First {
        fn choose(&mut self, game: &G, state: &G::State, _: usize, _: &mut Stream) -> G::Action {
            game.legal(state)[0]
        }
    }
    let game = Parquet::default();
    let tally = Simulation::new(&game).players([Player::custom("first", || First)]).max_turns(2).run(100).unwrap();
    assert_eq!(tally.distinct_games(), Some(2));
    assert!(play(&game, &["greedy"], 100).distinct_games() > Some(90));
}
