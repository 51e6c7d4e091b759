//! A game as one self-contained page, to step through. The page holds what the engine computed, and no rules.

mod graph;
mod review;
mod timeline;

use askama::Template;
use serde_json::json;

use super::replay::Replay;
use crate::agent::ValueFn;
use crate::game::scene::Stage;
use crate::game::{Game, Notation};
use crate::language::{Language, say};
use crate::text::fit_for_markup;
use review::Review;
use timeline::Timeline;

/// The look and the script that every page with a board has.
pub(crate) const BOARD_STYLE: &str = include_str!("board.css");
pub(crate) const BOARD_SCRIPT: &str = include_str!("board.js");

/// What a page says besides its game. All of it is shown as plain text.
#[derive(Default)]
pub(crate) struct PageText {
    pub(crate) language: Language,
    pub(crate) title: String,
    /// A paragraph under the title.
    pub(crate) about: String,
    /// What went wrong after the last action. A page that has this opens there.
    pub(crate) failure: Option<String>,
    /// The path from the page to the report that names it.
    pub(crate) report: Option<&'static str>,
    /// The learned agent whose model gives the chances. Without one, the game's evaluation does.
    pub(crate) judge: Option<String>,
}

#[derive(Template)]
#[template(path = "viewer/page.html")]
struct Page<'a> {
    page_text: &'a PageText,
    seats: Vec<Seat<'a>>,
    stage: Stage,
    /// How to read the graphs, if there are any.
    key: Option<Key>,
    timeline: String,
    style: String,
    script: String,
}

struct Seat<'a> {
    /// The id of its playing piece.
    piece: &'a str,
    name: String,
    totals: String,
}

struct Key {
    has_rolls: bool,
    explanation: String,
}

impl Page<'_> {
    fn say(&self, id: &str) -> String {
        self.page_text.language.message(id, Vec::new())
    }
}

/// The page of a game. Without a judge it has no graphs.
pub(crate) fn page<G: Notation>(replay: &Replay<'_, G>, judge: Option<&ValueFn<G>>, page_text: &PageText) -> String {
    let Replay { game, renderer, .. } = *replay;
    let language = page_text.language;
    let timeline = Timeline::new(replay, judge, language);
    let seat = |seat: usize| Seat {
        piece: game.seat_name(seat),
        name: language.seat(game.seat_name(seat)),
        totals: timeline.graph.as_ref().map(|graph| graph.totals(timeline.players[seat])).unwrap_or_default(),
    };
    let key = timeline.graph.as_ref().map(|graph| {
        let totals = if graph.has_rolls() { say!(language, "page-totals") } else { say!(language, "page-errors-only") };
        let judge = match &page_text.judge {
            Some(judge) => say!(language, "page-by-model", judge = judge),
            None => say!(language, "page-by-evaluation"),
        };
        let exchanged = (!timeline.players.is_sorted()).then(|| say!(language, "page-exchanged"));
        let sentences: Vec<String> = [totals, judge].into_iter().chain(exchanged).collect();
        Key { has_rolls: graph.has_rolls(), explanation: sentences.join(" ") }
    });
    let mut data = timeline.to_json();
    // The script puts a number or a phrase in place of each `{}`.
    data["words"] = json!({
        "step": say!(language, "page-step", step = "{}", steps = "{}"),
        "turn": say!(language, "page-turn", turn = "{}"),
        "deed": say!(language, "page-deed", player = "{}", deed = "{}"),
        "percent": say!(language, "percent", number = "{}"),
        "play": say!(language, "page-play"),
        "pause": say!(language, "page-pause"),
    });
    let page = Page {
        page_text,
        seats: (0..game.seats()).map(seat).collect(),
        stage: (renderer.stage)(game, language),
        key,
        // With no `<`, nothing in the data can end its script element.
        timeline: data.to_string().replace('<', r"\u003c"),
        style: [BOARD_STYLE, include_str!("page.css")].concat(),
        script: [BOARD_SCRIPT, include_str!("page.js")].concat(),
    };
    fit_for_markup(&page.to_string())
}

/// Each seat's chance of winning, as a page's graphs have it.
pub(crate) fn chances<G: Game>(game: &G, judge: &ValueFn<G>, state: &G::State) -> Vec<f32> {
    let chances = Review { game, judge }.start(state);
    (0..game.seats()).map(|seat| chances[game.began_in(state, seat)]).collect()
}

/// Whether some text is the page of a report's example, in this language and as pages are written today. A change to
/// what pages say raises the number here and in `page.html`, so that `report` writes the old ones again.
pub(crate) fn is_example_in(text: &str, language: Language) -> bool {
    let lang = format!(r#"<html lang="{}">"#, language.tag());
    [&lang, r#"content="fairboard replay page 3""#, r#"<a id="report""#].iter().all(|mark| text.contains(mark))
}
