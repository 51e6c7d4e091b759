//! The table's page: the board without its figures, and the controls. All that changes in a game comes in views.

use askama::Template;

use super::panel::{self, Field};
use super::sitting::name_of;
use crate::catalog::{AnyGame, CatalogError};
use crate::game::Spot;
use crate::game::scene::Stage;
use crate::language::Language;
use crate::report::viewer::{BOARD_SCRIPT, BOARD_STYLE};
use crate::text::fit_for_markup;

#[derive(Template)]
#[template(path = "table.html")]
struct Page {
    language: Language,
    /// Which game of the table's it is for.
    number: u64,
    title: &'static str,
    stage: Stage,
    spots: Vec<Spot>,
    seats: Vec<Seat>,
    agents: Vec<String>,
    fields: Vec<Field>,
    amendments: Vec<String>,
    has_sheet: bool,
    style: String,
    script: String,
}

struct Seat {
    /// The id of its playing piece.
    piece: String,
    name: String,
    /// Which of the agents took it.
    agent: usize,
}

impl Page {
    fn say(&self, id: &str) -> String {
        self.language.message(id, Vec::new())
    }
}

/// `seated` are among those `on_offer`, and the last takes any seats that are left.
pub(super) fn page(
    game: &AnyGame,
    number: u64,
    seated: &[String],
    on_offer: &[String],
    language: Language,
) -> Result<String, CatalogError> {
    let notated = game.notated()?;
    let seat = |(seat, piece): (usize, String)| {
        let agent = on_offer.iter().position(|agent| Some(agent) == seated.get(seat).or(seated.last()));
        Seat { name: language.seat(&piece), piece, agent: agent.unwrap_or(0) }
    };
    let page = Page {
        language,
        number,
        title: game.about().title,
        stage: notated.stage(language),
        spots: notated.spots(language),
        seats: game.seats().into_iter().enumerate().map(seat).collect(),
        agents: on_offer.iter().map(|agent| name_of(agent, language)).collect(),
        fields: panel::fields(game, language),
        amendments: panel::amendments(game, language),
        has_sheet: notated.sheet(language).is_some(),
        style: [BOARD_STYLE, include_str!("table.css")].concat(),
        script: [BOARD_SCRIPT, include_str!("table.js")].concat(),
    };
    Ok(fit_for_markup(&page.to_string()))
}
