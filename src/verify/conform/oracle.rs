//! A game under some options as the search for a dialect sees it: text in, text out, and no type.

use super::reply::Reply;
use super::signature::{TextAnswer, hash};
use crate::game::{Game, Notation, Position, Probe, Refereed};
use crate::options::Settings;
use crate::text::{fold, tidy};
use crate::verify::protocol::actor;

/// The methods that take a position give `None` if it cannot arise under these options.
pub(super) trait Oracle: Sync {
    /// The position in which seat 0 begins.
    fn setup(&self) -> String;

    fn seats(&self) -> Vec<String>;

    fn idle_fields(&self) -> &'static [&'static str];

    /// A number that tells the right answer from any other, far sooner than the answer can be written.
    fn fingerprint(&self, position: &str) -> Option<u64>;

    fn answer(&self, position: &str) -> Option<TextAnswer>;

    /// A reply with all that can be read of it spelt canonically, unless it is an error.
    fn canonical(&self, reply: &Reply) -> Option<TextAnswer>;
}

/// Makes the oracle for some options, which must agree.
pub(super) type MakeOracle = fn(&Settings) -> Box<dyn Oracle>;

pub(super) fn oracle_for<G: Refereed>(settings: &Settings) -> Box<dyn Oracle> {
    let game = G::with_settings(settings);
    Box::new(Engines { reference: game.reference(), game })
}

/// Each legal action, and the position after it.
type Successors<G> = Vec<(<G as Game>::Action, Position<G>)>;

struct Engines<G: Refereed> {
    game: G,
    reference: G::Reference,
}

impl<G: Refereed> Engines<G> {
    /// By the fast engine, since this is done for every position under many options.
    fn successors(&self, position: &str) -> Option<(&str, Successors<G>)> {
        let state = self.game.pack(&self.reference.read_position(position).ok()?);
        let play = |action| {
            let mut after = state;
            self.game.apply(&mut after, action);
            (action, self.game.unpack(&after))
        };
        Some((actor(&self.game, &state), self.game.legal(&state).into_iter().map(play).collect()))
    }
}

impl<G: Refereed> Oracle for Engines<G> {
    fn setup(&self) -> String {
        self.reference.write_position(&self.reference.start(0))
    }

    fn seats(&self) -> Vec<String> {
        (0..self.game.seats()).map(|seat| fold(self.game.seat_name(seat))).collect()
    }

    fn idle_fields(&self) -> &'static [&'static str] {
        self.reference.idle_fields()
    }

    fn fingerprint(&self, position: &str) -> Option<u64> {
        let (next, successors) = self.successors(position)?;
        Some(successors.iter().map(hash).fold(hash(next), u64::wrapping_add))
    }

    fn answer(&self, position: &str) -> Option<TextAnswer> {
        let (next, successors) = self.successors(position)?;
        let reference = &self.reference;
        let write =
            |(action, after)| (Some(fold(&reference.write_action(action))), fold(&reference.write_position(&after)));
        Some(TextAnswer { next: Some(fold(next)), results: successors.into_iter().map(write).collect() })
    }

    fn canonical(&self, reply: &Reply) -> Option<TextAnswer> {
        let Reply::Answered { next, results } = reply else { return None };
        let reference = &self.reference;
        let action = |name: &String| {
            reference.read_action(name).map_or_else(|_| tidy(name), |it| fold(&reference.write_action(it)))
        };
        let position =
            |text| reference.read_position(text).map_or_else(|_| tidy(text), |it| fold(&reference.write_position(&it)));
        let results = results.iter().map(|(name, text)| (name.as_ref().map(action), position(text)));
        Some(TextAnswer { next: next.clone(), results: results.collect() })
    }
}
