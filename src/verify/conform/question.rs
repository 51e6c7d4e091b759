//! One position to put to an engine, and where it came from.

use serde::Serialize;

use crate::game::{Position, Refereed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Origin {
    Scenarios,
    Play,
    Aimed,
}

impl Origin {
    pub(crate) const ALL: [Origin; 3] = [Origin::Scenarios, Origin::Play, Origin::Aimed];
}

/// A position, and the last of the play that led to it.
#[derive(Clone)]
pub(super) struct Question<G: Refereed> {
    pub(super) origin: Origin,
    pub(super) start: Position<G>,
    pub(super) path: Vec<G::Action>,
    pub(super) position: Position<G>,
}
