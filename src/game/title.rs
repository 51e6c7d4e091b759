//! A game that has every capability.

use super::{Evaluate, Keyed, Refereed, Tuned};

pub(crate) trait Title: Refereed + Evaluate + Keyed + Tuned {}

impl<G: Refereed + Evaluate + Keyed + Tuned> Title for G {}
