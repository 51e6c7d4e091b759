//! A run's decisions as a NumPy file of records. `docs/python.md` lists their fields.

use crate::game::{Encoded, Next, Spaces, rewards};
use crate::sim::{Layout, Scribe};

/// The bytes of a header, whatever the number of records. The format wants a multiple of 64.
const HEADER: usize = 384;

/// The bytes of `game`, `action`, `result`, `seat`, `finished` and `encoding`.
const FIXED: usize = 8 + 2 + 4 + 3;

/// The bytes of each agent's name.
fn name_size(agents: &[String]) -> usize {
    agents.iter().map(String::len).max().unwrap_or(1)
}

/// The header of a file whose records take so many bytes, in version 1.0 of NumPy's format.
pub(super) fn header(spaces: &Spaces, agents: &[String], bytes: u64) -> Vec<u8> {
    let (name, actions) = (name_size(agents), spaces.actions);
    let records = bytes / (FIXED + name + spaces.observation_size() + actions) as u64;
    let shape: String = spaces.observation.iter().map(|size| format!("{size},")).collect();
    let description = format!(
        "{{'descr': [('game', '<u8'), ('action', '<u2'), ('result', '<f4'), ('seat', '|u1'), ('finished', '|b1'), \
         ('encoding', '|u1'), ('agent', '|S{name}'), ('observation', '|u1', ({shape})), ('mask', '|i1', ({actions},))], \
         'fortran_order': False, 'shape': ({records},)}}"
    );
    let start = [&b"\x93NUMPY\x01\x00"[..], &(HEADER as u16 - 10).to_le_bytes()].concat();
    [start, format!("{description:width$}\n", width = HEADER - 11).into_bytes()].concat()
}

pub(super) fn scribe<G: Encoded>(game: &G, layout: Layout) -> Scribe<'_, G> {
    let (spaces, name_size) = (game.spaces(), name_size(&layout.agents));
    Box::new(move |record, actions, data| {
        let mut state = game.start(record.first);
        for &action in actions {
            game.apply(&mut state, action);
        }
        let results = match game.next(&state) {
            Next::Over(outcome) => Some(rewards(game, &state, outcome)),
            _ => None,
        };
        let lineup = layout.seating.of_game(record.index);
        let mut state = game.start(record.first);
        for &action in actions {
            if let Next::Seat(seat) = game.next(&state) {
                let player = game.began_in(&state, seat);
                data.extend(record.index.to_le_bytes());
                data.extend((game.index_of(&state, action) as u16).to_le_bytes());
                data.extend(results.map_or(0.0, |results| results[player]).to_le_bytes());
                data.extend([seat as u8, results.is_some().into(), spaces.version]);
                let start = data.len();
                data.extend(layout.agents[usize::from(lineup[player])].as_bytes());
                data.resize(start + name_size + spaces.observation_size() + spaces.actions, 0);
                let (observation, mask) = data[start + name_size..].split_at_mut(spaces.observation_size());
                game.encode(&state, seat, observation);
                game.actions(&state, |legal| mask[game.index_of(&state, legal)] = 1);
            }
            game.apply(&mut state, action);
        }
    })
}
