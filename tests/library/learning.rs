//! Learning: the same bytes however they are made, sound files and caches, and play held to exact answers.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use fairboard::agent::{Learned, Player};
use fairboard::game::{Effects, Game, Inputs, Keyed, Next, Notation, Outcome, Stream, Tuning};
use fairboard::learn::{Aim, Cache, Decider, Model, Progress, Recipe, Stopped, Trainer};
use fairboard::parques::Parques;
use fairboard::parquet::Parquet;
use fairboard::sim::{Simulation, Tally};
use fairboard::solve::Solver;
use fairboard::unstable::{Choices, cpu_levels, sample_rules};
use rayon::prelude::*;

fn pairs(rules: &str) -> Vec<(&str, &str)> {
    rules.split(' ').filter_map(|setting| setting.split_once('=')).collect()
}

fn small_floor(rules: &str) -> Parquet {
    Parquet::new(&pairs(&format!("size=4 piece-rows=1 no-return=off {rules}"))).unwrap()
}

fn recipe(seed: u64, games: impl Into<Option<u64>>) -> Recipe {
    Recipe::new("game", "rules", seed).games(games)
}

fn train<G: Inputs>(game: &G, seed: u64, games: impl Into<Option<u64>>) -> Arc<Model> {
    Arc::new(Trainer::new(game, recipe(seed, games)).finish())
}

fn player<G: Inputs + 'static>(model: &Arc<Model>, nodes: u32) -> Player<G> {
    let model = model.clone();
    Player::custom("learned", move || Learned::searching(model.clone(), nodes))
}

fn play<G: Game>(game: &G, players: [Player<G>; 2], games: u64) -> Tally {
    Simulation::new(game).players(players).seed(1).max_turns(60).run(games).unwrap()
}

/// The states of a random game, to its end or for so many actions.
fn wander<G: Game>(game: &G, actions: usize, stream: &mut Stream) -> Vec<G::State> {
    let onwards = |state: &G::State| game.play(state, game.random_action(state, stream.draw())?).ok();
    std::iter::successors(Some(game.start(0)), onwards).take(actions).collect()
}

fn go_on(_: &Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// A model of each game, as one checksum.
fn both_models(seed: u64) -> u32 {
    let parques = Parques::new(&pairs("players=3 tokens=2")).unwrap();
    crc32fast::hash(
        &[train(&small_floor("stack=2"), seed, 300).to_bytes(), train(&parques, seed, 12).to_bytes()].concat(),
    )
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| on_threads(threads, || both_models(1)));
    assert_eq!(one, three);
    assert_ne!(one, both_models(2));
}

/// A process reads `FAIRBOARD_CPU` once, so this test runs itself again for each level.
#[test]
fn a_seed_gives_the_same_bytes_at_every_processor_level() {
    let line = format!("checksum {}.", both_models(1));
    if std::env::var_os("FAIRBOARD_TEST_CHILD").is_some() {
        return println!("{line}");
    }
    for level in cpu_levels() {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        command.args(["same_bytes_at_every_processor_level", "--nocapture"]);
        let output = command.env("FAIRBOARD_TEST_CHILD", "1").env("FAIRBOARD_CPU", level).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(&line), "{level}");
    }
}

#[test]
fn training_resumed_after_every_step_gives_the_same_bytes() {
    let game = small_floor("stack=2");
    let mut trainer = Trainer::new(&game, recipe(1, 501));
    while !trainer.is_done() {
        trainer.step();
        let checkpoint = trainer.checkpoint();
        trainer = Trainer::new(&game, recipe(1, 501));
        trainer.resume(&checkpoint).unwrap();
    }
    assert_eq!((trainer.progress().games, trainer.progress().curve.len()), (501, 10));
    assert_eq!(trainer.model().to_bytes(), train(&game, 1, 501).to_bytes());

    let checkpoint = trainer.checkpoint();
    assert!(Trainer::new(&game, recipe(2, 501)).resume(&checkpoint).is_err());
    assert!(Trainer::new(&Parquet::default(), recipe(1, 501)).resume(&checkpoint).is_err());
    assert!(Model::from_bytes(&checkpoint).is_err());
}

#[test]
fn a_file_reads_back_and_any_damage_is_noticed() {
    let bytes = train(&Tug, 1, 20).to_bytes();
    let model = Model::from_bytes(&bytes).unwrap();
    assert_eq!((model.to_bytes(), model.recipe(), model.games()), (bytes.clone(), &recipe(1, 20), 20));
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1;
        assert!(Model::from_bytes(&changed).is_err(), "byte {index}");
        assert!(Model::from_bytes(&bytes[..index]).is_err(), "{index} bytes");
    }

    assert_eq!(model.check(&Tug, &recipe(2, None)), Ok(()));
    let refusal = model.check(&Tug, &Recipe::new("game", "other", 1)).unwrap_err();
    assert_eq!(refusal.to_string(), "it was trained for `game` with `rules`, not `game` with `other`");
    assert!(model.check(&Parquet::default(), &recipe(1, 20)).is_err());
}

#[test]
fn a_cache_trains_once_and_again_after_damage() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path().join("new"));
    let get = |cache: &Cache| {
        let mut steps = 0;
        let count = |_: &Progress| {
            steps += 1;
            ControlFlow::Continue(())
        };
        let model = cache.get(Trainer::new(&Tug, recipe(1, 100)), count).unwrap();
        assert_eq!(model.to_bytes(), train(&Tug, 1, 100).to_bytes());
        steps
    };
    let whole = get(&cache);
    assert!(whole >= 10);
    assert_eq!(get(&cache), 0);

    let path = cache.path(&recipe(1, 100)).unwrap();
    let bytes = std::fs::read(&path).unwrap();
    for damaged in [&[], &bytes[..bytes.len() / 2], &train(&Tug, 2, 100).to_bytes()] {
        std::fs::write(&path, damaged).unwrap();
        std::fs::write(path.with_extension("checkpoint"), damaged).unwrap();
        assert_eq!([get(&cache), get(&cache)], [whole, 0]);
    }

    // A training that was stopped goes on where it left off.
    std::fs::remove_file(&path).unwrap();
    assert_eq!(cache.get(Trainer::new(&Tug, recipe(1, 100)), |_| ControlFlow::Break(())).unwrap_err(), Stopped);
    assert_eq!(get(&cache), whole - 1);
    assert_eq!(std::fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);

    // No folder can be made inside a file.
    assert_eq!(get(&Cache::at(path.join("inside"))), whole);
}

#[test]
fn tasks_that_want_the_same_models_train_each_once_between_them() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path());
    let finished = AtomicU32::new(0);
    let watch = |progress: &Progress| {
        finished.fetch_add((progress.done == 1.0).into(), Ordering::Relaxed);
        go_on(progress)
    };
    let get = |task: u64| cache.get(Trainer::new(&Tug, recipe(task % 2, 2000)), watch).unwrap().to_bytes();
    let models: Vec<_> = on_threads(4, || (0..16).into_par_iter().map(get).collect());
    assert_eq!(finished.into_inner(), 2);
    assert!(models.chunks(2).all(|pair| pair == &models[..2]));
}

fn works_from_any_state<G: Inputs + 'static>(game: &G, rules: &str, stream: &mut Stream) {
    let model = train(game, 1, 1);
    for state in wander(game, 400, stream).iter().rev().step_by(23) {
        let sides = (0..game.seats()).filter(|&seat| game.team(seat) == seat);
        let total: f32 = sides.map(|side| model.chances(game, state)[side]).sum();
        assert!((total - 1.0).abs() < 1e-4, "{rules}");
        for nodes in [0, 100] {
            if let Next::Seat(seat) = game.next(state) {
                let action = player(&model, nodes).agent().choose(game, state, seat, stream);
                assert!(game.play(state, action).is_ok(), "{rules}");
            }
        }
    }
}

#[test]
fn models_and_agents_work_from_any_state_under_random_options() {
    let mut stream = Stream::new(1);
    for _ in 0..10 {
        let bytes: Vec<u8> = (0..100).map(|_| stream.draw() as u8).collect();
        let [parquet, parques] = ["parquet", "parques"].map(|game| sample_rules(game, Choices(&bytes)));
        works_from_any_state(&Parquet::new(&pairs(&parquet)).unwrap(), &parquet, &mut stream);
        works_from_any_state(&Parques::new(&pairs(&parques)).unwrap(), &parques, &mut stream);
    }
}

#[test]
fn a_position_and_its_mirror_image_have_the_same_chances() {
    let game = Parquet::default();
    let model = train(&game, 1, 100);
    let [one, image] = [
        "...yy./._..yy/.._..y/.b.._./bb.._./.bb... turn=yellow last-tile=e3~d3",
        "...yy./.__.yy/.....y/b.._../bbb._./.b.... turn=yellow last-tile=c5~c4",
    ]
    .map(|position| model.chances(&game, &game.read_position(position).unwrap())[0]);
    assert_eq!(one, image);
}

/// The calibration's variants: a win for the first player, one for the second, and a draw.
#[test]
fn masters_reach_the_result_of_perfect_play() {
    for (rules, games, wins) in [
        ("stack=2", None, [20, 0]),
        ("stack=1 corner-tiles=fixed leaps=none order=piece-first", Some(30_000), [0, 20]),
        ("stack=1 corner-tiles=fixed equaliser=on", Some(10_000), [0, 0]),
    ] {
        let game = small_floor(rules);
        let model = train(&game, 1, games);
        let chance = model.chances(&game, &game.start(0))[0];
        assert!((chance - (wins[0] + 20 - wins[1]) as f32 / 40.0).abs() < 0.05, "{rules}: {chance}");
        let masters = [(); 2].map(|()| player(&model, game.tuning().search));
        assert_eq!(play(&game, masters, 20).wins_by_order(), wins, "{rules}");
    }
}

/// The mean distance of a model's chances, and of its analysis, from the exact ones.
fn errors<G: Inputs + Keyed>(game: &G) -> [f64; 2] {
    let model = train(game, 1, None);
    let solution = Solver::new(game).solve().unwrap();
    let error = |state: &G::State, seat: usize, chance: f32| {
        (solution.value_at(state).unwrap().perfect.unwrap().wins_by_seat[seat] - f64::from(chance)).abs()
    };
    let mut analyst = Learned::searching(model.clone(), 50);
    let mut stream = Stream::new(1);
    let mut errors = [Vec::new(), Vec::new()];
    for state in (0..20).flat_map(|_| wander(game, 200, &mut stream)) {
        errors[0].push(error(&state, 0, model.chances(game, &state)[0]));
        if let Next::Seat(seat) = game.next(&state) {
            let analysis = analyst.analyse(game, &state).into_iter();
            errors[1].extend(analysis.map(|(action, chance)| error(&game.play(&state, action).unwrap(), seat, chance)));
        }
    }
    errors.map(|errors| errors.iter().sum::<f64>() / errors.len() as f64)
}

#[test]
fn chances_are_within_three_points_of_the_exact_ones_with_dice() {
    let errors = errors(&Parques::new(&pairs("players=2 tokens=1")).unwrap());
    assert!(errors.iter().all(|&error| error < 0.03), "{errors:?}");
}

/// A tug of war, from outside the crate: each player in turn pulls the rope 0, 1 or 2 steps, and wins 4 steps out.
struct Tug;

/// How far the rope is towards seat 0, and whose turn it is.
type Rope = (i8, usize);

impl Game for Tug {
    type State = Rope;
    type Action = i8;

    fn seats(&self) -> usize {
        2
    }

    fn seat_name(&self, seat: usize) -> &str {
        ["left", "right"][seat]
    }

    fn start(&self, first: usize) -> Rope {
        (0, first)
    }

    fn next(&self, &(rope, turn): &Rope) -> Next {
        if rope.abs() >= 4 { Next::Over(Outcome::win((rope < 0).into())) } else { Next::Seat(turn) }
    }

    fn actions(&self, state: &Rope, visit: impl FnMut(i8)) {
        (0..3).filter(|_| state.0.abs() < 4).for_each(visit);
    }

    fn apply(&self, (rope, turn): &mut Rope, pull: i8) -> Effects {
        *rope += [pull, -pull][*turn];
        *turn = 1 - *turn;
        Effects::END_TURN
    }
}

impl Inputs for Tug {
    fn inputs(&self) -> usize {
        14
    }

    fn observe(&self, &(rope, turn): &Rope, seat: usize, mut visit: impl FnMut(usize, f32)) {
        visit(([rope, -rope][seat] + 3) as usize + 7 * usize::from(turn == seat), 1.0);
    }

    fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.max_turns = 30;
        tuning
    }
}

#[test]
fn a_game_that_best_play_never_ends_is_even_and_levels_off() {
    let mut trainer = Trainer::new(&Tug, recipe(1, None));
    while !trainer.is_done() {
        trainer.step();
    }
    assert!(trainer.progress().levelled_off && trainer.progress().positions < Tug.tuning().positions, "{trainer:?}");
    let model = Arc::new(trainer.model());
    assert!((model.chances(&Tug, &(0, 0))[0] - 0.5).abs() < 0.03);
    assert_eq!(model.chances(&Tug, &(2, 0))[..2], [1.0, 0.0]);
    assert_eq!(play(&Tug, [player(&model, 0), Player::random()], 100).wins_of_player(1), 0);
}

/// Against a steady pull of one step, pulling two wins and pulling one stalls.
#[test]
fn a_best_reply_wins_or_stalls_as_it_is_asked() {
    struct Steady;
    impl fairboard::agent::Agent<Tug> for Steady {
        fn choose(&mut self, _: &Tug, _: &Rope, _: usize, _: &mut Stream) -> i8 {
            1
        }
    }
    let steady = || -> Decider<'_, Tug> { Box::new(|_, _, _| 1) };
    let start = train(&Tug, 1, 200);
    for (aim, start, ends) in [(Aim::Win, Some(&*start), [20, 0]), (Aim::Stall, None, [0, 20])] {
        let model = Trainer::against(&Tug, recipe(1, 3000), "steady", &steady, aim, start).unwrap().finish();
        assert_eq!(model.recipe().reply.as_ref().map(|reply| reply.aim), Some(aim));
        let tally = play(&Tug, [player(&Arc::new(model), 0), Player::custom("steady", || Steady)], 20);
        assert_eq!([tally.wins_of_player(0), tally.unfinished()], ends, "{aim:?}");
    }
}
