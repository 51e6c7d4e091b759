//! A model's file plays in the game that it was trained for, whichever trainer made it, and in no other.

use serde_json::{Value, json};

use crate::support::Sandbox;

const ONE_TOKEN: &str = "parques -r players=2 -r tokens=1";
const ENDGAME: &str = "--position 'red=h5 yellow=h5 turn=red'";

/// Changes the recipe in a model's file, and gives it the checksum that docs/learning.md describes.
fn rewrite_recipe(sandbox: &Sandbox, name: &str, key: &str, value: Value) {
    let bytes = std::fs::read(sandbox.path(name)).unwrap();
    let (_, metadata) = safetensors::SafeTensors::read_metadata(&bytes).unwrap();
    let mut metadata = metadata.metadata().clone().unwrap();
    let header: Value = serde_json::from_str(&metadata["fairboard"]).unwrap();
    let mut content = json!({"recipe": header["recipe"], "training": header["training"]});
    content["recipe"][key] = value;

    let mut tensors = safetensors::SafeTensors::deserialize(&bytes).unwrap().tensors();
    tensors.sort_by(|one, other| one.0.cmp(&other.0));
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(content.to_string().as_bytes());
    for (name, tensor) in &tensors {
        hasher.update(format!("{name}{:?}", tensor.shape()).as_bytes());
        hasher.update(tensor.data());
    }
    let header = json!({
        "format": 1, "checksum": hasher.finalize(), "recipe": content["recipe"], "training": content["training"],
    });
    metadata.insert("fairboard".to_owned(), header.to_string());
    sandbox.write(name, safetensors::serialize(tensors, Some(metadata)).unwrap());
}

#[test]
fn a_model_is_refused_for_any_game_that_it_has_not_seen() {
    let sandbox = Sandbox::with_stored("2/models");
    let other_endgame = "--position 'red=h1 yellow=h5 turn=red'";
    let forbid = "--forbid 'capture by first'";
    for (model, amendments, fits) in [
        ("endgame", ENDGAME, true),
        ("endgame", "", false),
        ("endgame", other_endgame, false),
        ("endgame", "--position 'red=12 yellow=16 turn=red roll=3-1'", false),
        ("parques", ENDGAME, true),
        ("parques", forbid, false),
        ("parques", "--setup 'red=12 yellow=jail'", false),
        ("restricted", forbid, true),
        ("restricted", &format!("{forbid} {ENDGAME}"), true),
        ("restricted", "--forbid 'capture by second'", false),
        ("restricted", "", false),
    ] {
        let agent = format!("learned:file={model}.safetensors");
        for command in [
            format!("simulate {ONE_TOKEN} {amendments} --agents {agent} --games 2"),
            format!("analyse {ONE_TOKEN} {amendments} --agent {agent}"),
            format!("play {ONE_TOKEN} {amendments} --agents {agent}"),
        ] {
            let ran = sandbox.run(&command);
            assert_eq!(ran.status, if fits { 0 } else { 2 }, "{command}: {ran:?}");
            assert_eq!(ran.err.contains("it was trained for"), !fits, "{command}: {ran:?}");
        }
    }
    let agent = "learned:file=endgame.safetensors";
    for command in [
        format!("match {ONE_TOKEN} --agents {agent},random"),
        format!("train {ONE_TOKEN} --against {agent} --games 10 --out reply"),
        format!("balance {ONE_TOKEN} --agents {agent} --games 10 --out study"),
    ] {
        let ran = sandbox.run(&command);
        assert!(ran.status == 2 && ran.err.contains("it was trained for"), "{command}: {ran:?}");
    }
}

#[test]
fn a_model_of_another_trainer_plays_the_same_games() {
    let sandbox = Sandbox::with_stored("2/models");
    let run = "simulate parques -r players=2 -r tokens=1 --agents master:file=parques.safetensors --games 5 --seed 1";
    sandbox.run(&format!("{run} --csv ours.csv")).ok();
    for version in [1, 99] {
        rewrite_recipe(&sandbox, "parques.safetensors", "version", json!(version));
        sandbox.run(&format!("{run} --csv theirs.csv")).ok();
        assert_eq!(sandbox.read("theirs.csv"), sandbox.read("ours.csv"));
        sandbox.run("replay theirs.csv 3").ok();
    }
    // Only today's trainer can make a model again.
    std::fs::remove_file(sandbox.path("parques.safetensors")).unwrap();
    let ran = sandbox.run("replay theirs.csv 3");
    assert!(ran.status == 2 && ran.err.contains("version 99 of the trainer"), "{ran:?}");
}

#[test]
fn a_model_that_stalls_gives_no_chances_of_winning() {
    let ran = Sandbox::new().run(&format!("analyse {ONE_TOKEN} --agent learned:games=10:reply=stall"));
    assert!(ran.status == 2 && ran.err.contains("no one wins"), "{ran:?}");
}

#[test]
fn idle_flags_are_refused_before_any_training() {
    let sandbox = Sandbox::new();
    for (command, words) in [
        ("train parquet --stall --out m", "--against"),
        ("train parquet --against club:overlook=0.5 --out m", "Parquet has no huffs"),
        ("train parques --against random:slip=0.5 --out m", "already plays at random"),
    ] {
        let ran = sandbox.run(command);
        assert!(ran.status == 2 && ran.err.contains(words), "{command}: {ran:?}");
    }
    assert_eq!(sandbox.cache.path().read_dir().unwrap().count(), 0);
}
