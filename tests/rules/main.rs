//! Rule conformance: a case for each scenario file, the known answers, and the properties of the engines.
//!
//! With `FAIL_FAST` set, the first failure ends the run, which is what keeps mutation testing affordable.

#[cfg(feature = "cli")]
mod binary;
mod boards;
mod known_answers;
mod playouts;
mod properties;
mod refusals;
mod scenarios;
mod seating;
mod strategies;
mod symmetries;

use libtest_mimic::{Arguments, Trial};

const GAMES: [&str; 2] = ["parquet", "parques"];

/// A case that fails by panicking.
fn case(name: impl Into<String>, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, move || {
        test();
        Ok(())
    })
}

/// Asks one of the engines about a position, over the protocol.
fn ask(game: &str, rules: &serde_json::Value, position: &str, by_reference: bool) -> serde_json::Value {
    let request = serde_json::json!({"game": game, "rules": rules, "position": position}).to_string();
    serde_json::from_str(&fairboard::unstable::respond(request.as_bytes(), by_reference).unwrap()).unwrap()
}

fn main() {
    if std::env::var_os("FAIL_FAST").is_some() {
        std::panic::set_hook(Box::new(|panic| {
            eprintln!("{panic}");
            std::process::exit(1);
        }));
    }
    let cases = [
        scenarios::files(),
        scenarios::failures(),
        refusals::cases(),
        boards::cases(),
        seating::cases(),
        known_answers::cases(),
        properties::cases(),
        playouts::cases(),
        #[cfg(feature = "cli")]
        binary::cases(),
        symmetries::cases(),
        scenarios::coverage(),
    ];
    libtest_mimic::run(&Arguments::from_args(), cases.into_iter().flatten().collect()).exit();
}
