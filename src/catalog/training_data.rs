//! A run's decisions as a NumPy file of records. `docs/python.md` lists their fields.

use std::io::{self, Cursor};

use npyz::{DType, DTypeError, Field, TypeWrite, WriteOptions, WriterBuilder};

use crate::game::{Encoded, Next, Spaces, rewards};
use crate::sim::{Layout, Transcriber};

/// The bytes of each agent's name.
fn name_size(agents: &[String]) -> usize {
    agents.iter().map(String::len).max().unwrap_or(1)
}

/// The fields of a record, in the order in which [`transcriber`] writes them.
fn record_type(spaces: &Spaces, agents: &[String]) -> DType {
    let field = |name: &str, scalar: &str, shape: &[usize]| {
        let mut dtype = DType::Plain(scalar.parse().expect("one of NumPy's types"));
        for &size in shape.iter().rev() {
            dtype = DType::Array(size as u64, Box::new(dtype));
        }
        Field { name: name.to_owned(), dtype }
    };
    DType::Record(vec![
        field("game", "<u8", &[]),
        field("action", "<u2", &[]),
        field("result", "<f4", &[]),
        field("seat", "|u1", &[]),
        field("finished", "|b1", &[]),
        field("encoding", "|u1", &[]),
        field("agent", &format!("|S{}", name_size(agents)), &[]),
        field("observation", "|u1", &spaces.observation),
        field("mask", "|i1", &[spaces.actions]),
    ])
}

/// The header of a file whose records take so many bytes. Its length does not depend on them, so it can be written
/// first, and written over at the end.
pub(super) fn header(spaces: &Spaces, agents: &[String], bytes: u64) -> io::Result<Vec<u8>> {
    let dtype = record_type(spaces, agents);
    let records = bytes / dtype.num_bytes().expect("a record has a fixed size") as u64;
    let mut header = Cursor::new(Vec::new());
    let mut writer = WriteOptions::new().dtype(dtype).writer(&mut header).begin_1d()?;
    for _ in 0..records {
        writer.push(&Written)?;
    }
    writer.finish()?;
    Ok(header.into_inner())
}

/// A record that is only to be counted, since the thread that played its game has written it.
struct Written;

impl npyz::Serialize for Written {
    type TypeWriter = Written;

    fn writer(_: &DType) -> Result<Written, DTypeError> {
        Ok(Written)
    }
}

impl TypeWrite for Written {
    type Value = Written;

    fn write_one<W: io::Write>(&self, _: W, _: &Written) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn transcriber<G: Encoded>(game: &G, layout: Layout) -> Transcriber<'_, G> {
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
