//! One game, turn by turn.

use crate::game::scene::result;
use crate::game::{Effects, Next, Notation};

/// A line for each turn, between the first and the last board, and then the result. `boards` draws them all.
pub(crate) fn trace<G: Notation>(game: &G, start: &G::State, actions: &[G::Action], boards: bool) -> String {
    let mut state = start.clone();
    let mut text = game.picture(&state) + "\n";
    let mut turns = 0;
    let mut owner = None;
    let mut words = Vec::new();
    for (played, &action) in actions.iter().enumerate() {
        let word = game.write_action(action);
        words.push(match game.next(&state) {
            Next::Seat(seat) if *owner.get_or_insert(seat) != seat => format!("({} {word})", game.seat_name(seat)),
            Next::Seat(_) => word,
            _ => format!("[{word}]"),
        });
        let effects = game.apply(&mut state, action);
        words.extend(remark::<G>(effects));
        if effects.ends_turn() || played + 1 == actions.len() {
            let name = owner.take().map_or("", |seat| game.seat_name(seat));
            text += &format!("{:>4} {name:<7} {}\n", turns + 1, words.join(" "));
            if boards || played + 1 == actions.len() {
                text += &format!("\n{}\n", game.picture(&state));
            }
            turns += u32::from(effects.ends_turn());
            words.clear();
        }
    }
    format!("{text}Result: {}.\n", result(game, &state, turns))
}

/// The events that the notation does not show by itself.
fn remark<G: Notation>(effects: Effects) -> Option<String> {
    let notable = G::EVENTS.iter().enumerate().filter(|&(event, kind)| kind.notable && effects.count(event) > 0);
    let names: Vec<&str> = notable.map(|(_, kind)| kind.name()).collect();
    (!names.is_empty()).then(|| format!("<{}>", names.join(", ")))
}
