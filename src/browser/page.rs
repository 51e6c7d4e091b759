//! The table's page: the board without its figures, and the controls. All that changes in a game comes in views.

use askama::Template;

use super::panel::{self, Field};
use super::sitting::name_of;
use crate::catalog::{AnyGame, CatalogError, fill_seats};
use crate::game::scene::Stage;
use crate::game::{MAX_SEATS, Spot};
use crate::language::{Language, say};
use crate::report::viewer::{BOARD_SCRIPT, BOARD_STYLE};
use crate::sim::{GameInfo, Playable};
use crate::text::fit_for_markup;

#[derive(Template)]
#[template(path = "table.html")]
struct Page {
    language: Language,
    /// Which game of the table's it is for.
    number: u64,
    title: &'static str,
    /// How its rules differ from the written ones.
    changes: String,
    is_left_out: bool,
    stage: Stage,
    spots: Vec<Spot>,
    seats: Vec<Seat>,
    agents: Vec<String>,
    /// Which of them is chosen for each seat that the next game could have.
    chosen: Vec<usize>,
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
    /// Who it plays with, if anyone.
    partners: String,
}

impl Page {
    fn say(&self, id: &str) -> String {
        self.language.message(id, Vec::new())
    }
}

/// `seated` are among those `on_offer`.
pub(super) fn page(
    game: &AnyGame,
    number: u64,
    seated: &[String],
    on_offer: &[String],
    is_left_out: bool,
    language: Language,
) -> Result<String, CatalogError> {
    let notated = game.notated()?;
    let GameInfo { seats, teams, .. } = game.info();
    let seat = |seat: usize| {
        let partners = (0..seats.len()).filter(|&other| other != seat && teams[other] == teams[seat]);
        let partners = language.list(partners.map(|other| language.seat(&seats[other])));
        let partners =
            if partners.is_empty() { partners } else { say!(language, "play-partners", partners = partners) };
        Seat { piece: seats[seat].clone(), name: language.seat(&seats[seat]), partners }
    };
    let page = Page {
        language,
        number,
        title: game.about().title,
        changes: panel::changes(game, language),
        is_left_out,
        chosen: fill_seats(seated, MAX_SEATS)
            .iter()
            .map(|own| on_offer.iter().position(|agent| agent == own).unwrap_or(0))
            .collect(),
        stage: notated.stage(language),
        spots: notated.spots(language),
        seats: (0..seats.len()).map(seat).collect(),
        agents: on_offer.iter().map(|agent| name_of(agent, language)).collect(),
        fields: panel::fields(game, language),
        amendments: panel::amendments(game, language),
        has_sheet: notated.sheet(language).is_some(),
        style: [BOARD_STYLE, include_str!("table.css")].concat(),
        script: [BOARD_SCRIPT, include_str!("table.js")].concat(),
    };
    Ok(fit_for_markup(&page.to_string()))
}
