//! A game as one self-contained page, to step through. The page holds what the engine computed, and no rules.

mod film;

use askama::Template;

use crate::game::Notation;
use crate::game::scene::{Scenery, Stage};
use crate::text::fit_for_markup;
use film::Film;

/// What a page says besides its game. All of it is shown as plain text.
#[derive(Default)]
pub(crate) struct Remarks {
    /// A paragraph under the title.
    pub(crate) about: String,
    /// What went wrong after the last action. A page that has this opens there.
    pub(crate) failure: Option<String>,
}

#[derive(Template)]
#[template(path = "viewer/page.html")]
struct Page<'a> {
    title: &'a str,
    remarks: &'a Remarks,
    seats: Vec<&'a str>,
    stage: Stage,
    film: String,
    style: &'static str,
    script: &'static str,
}

/// The page of the game that these legal actions play from `start`.
pub(crate) fn page<G: Notation>(
    game: &G,
    scenery: &Scenery<G>,
    title: &str,
    start: &G::State,
    actions: &[G::Action],
    remarks: &Remarks,
) -> String {
    let page = Page {
        title,
        remarks,
        seats: (0..game.seats()).map(|seat| game.seat_name(seat)).collect(),
        stage: (scenery.stage)(game),
        // With no `<`, nothing in the data can end its script element.
        film: Film::shoot(game, scenery, start, actions).to_json().replace('<', r"\u003c"),
        style: include_str!("page.css"),
        script: include_str!("page.js"),
    };
    fit_for_markup(&page.to_string())
}
