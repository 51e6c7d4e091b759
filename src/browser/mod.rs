//! A table in the browser. The page holds no rules: it sends each click, and shows the view that comes back.
//!
//! One thread does all the work, and answers one call at a time.

mod page;
mod panel;
mod protocol;
mod server;
mod sitting;

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::agent::AgentError;
use crate::catalog::{AnyGame, Catalog, Program, Start, TableRequest};
use crate::language::say;
use crate::options::Settings;
use crate::play::{Label, Shelf, Table};
use crate::random::derive_seed;
use crate::report::sheet::RuleSheet;
use crate::sim::{NeededModels, Observer, Playable, Progress, RunSpec};
use protocol::{Busy, Command, Message, Panel, View};
pub(crate) use server::Server;
use server::{Call, Route};
pub(crate) use sitting::Options;
use sitting::Sitting;

/// A game that is to be played.
pub(crate) struct Booking {
    pub(crate) settings: Settings,
    pub(crate) start: Start,
    pub(crate) label: Label,
}

pub(crate) struct Host<'a> {
    pub(crate) server: Server,
    pub(crate) catalog: &'a Catalog,
    pub(crate) game: &'static str,
    pub(crate) bots: &'a [Arc<Program>],
    pub(crate) options: Options,
    pub(crate) shelf: RefCell<Shelf>,
    /// Is called when a game has ended and been kept.
    pub(crate) on_finish: &'a dyn Fn(),
}

/// What can be served of a game before anyone is seated.
struct Room<'a> {
    server: &'a Server,
    page: String,
    sheet: Option<RuleSheet>,
}

impl Room<'_> {
    /// Answers a call for a page, or gives back one that is for the table.
    fn serve(&self, call: Call) -> Option<(Call, Message)> {
        match (&call.route, &self.sheet) {
            (Route::Page, _) => call.html(&self.page),
            (Route::Sheet, Some(sheet)) => call.html(&sheet.html()),
            (Route::Sheet, None) => call.refuse(404, "This game has no rule sheet."),
            (Route::Table(body), _) => match serde_json::from_slice(body) {
                Ok(message) => return Some((call, message)),
                Err(error) => call.refuse(400, &error.to_string()),
            },
        }
        None
    }

    /// Trains an agent's model if it needs one, and meanwhile tells any page how far that has got.
    fn prepare(&self, game: &AnyGame, agent: &str) -> Result<(), AgentError> {
        NeededModels::of_run(game, &RunSpec::new(vec![agent.to_owned()], 0, 1))?.train(None, &mut &*self)
    }
}

impl Observer for &Room<'_> {
    fn played(&mut self, _: Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn training(&mut self, done: f64, _model: &str) -> ControlFlow<()> {
        for (call, _) in self.server.calls.try_iter().filter_map(|call| self.serve(call)) {
            call.json(&Busy { busy: true, training: Some(done) });
        }
        ControlFlow::Continue(())
    }
}

impl Host<'_> {
    /// Serves one game after another, until the process is ended.
    pub(crate) fn run(&self, mut booking: Booking) -> Result<()> {
        let named = booking.label.agents.clone();
        (0..).try_for_each(|number| self.host(number, &booking, &named).map(|next| booking = next))
    }

    /// Serves a game until another is asked for.
    fn host(&self, number: u64, booking: &Booking, named: &[String]) -> Result<Booking> {
        let Booking { settings, start, label } = booking;
        let language = self.options.language;
        let game = &self.catalog.find(self.game)?.open(settings.clone())?.with_bots(self.bots)?;
        let on_offer = panel::agents_on_offer(game, named);
        let page = page::page(game, number, &label.agents, &on_offer, language)?;
        let room = Room { server: &self.server, page, sheet: game.rule_sheet(language) };
        let prepare = |agent: &str| room.prepare(game, agent);
        let table =
            game.notated()?.table(&TableRequest { start, agents: &label.agents, seed: label.seed }, &prepare)?;
        let mut sitting = Sitting::new(game, table, &self.options, room.sheet.as_ref())?;
        sitting.is_helped = label.is_helped;

        let record = |sitting: &Sitting<'_>| {
            Label { is_helped: sitting.is_helped, ..label.clone() }.attach(&sitting.table.script())
        };
        let mut saved = record(&sitting);
        let mut kept = self.keep(&saved)?;
        loop {
            let Some((call, Message { seen, command })) =
                room.serve(self.server.calls.recv().context("the server has stopped")?)
            else {
                continue;
            };
            let was_over = sitting.table.is_over();
            match command {
                Command::Start(panel) if seen.is_some_and(|seen| seen.0 == number) => {
                    match self.book(booking, &*sitting.table, &panel, &on_offer) {
                        Ok(next) => {
                            call.json(&Busy { busy: true, training: None });
                            return Ok(next);
                        }
                        Err(reasons) => sitting.refuse(reasons),
                    }
                }
                Command::Chances if sitting.chances.take().is_none() => {
                    call.json(&Busy { busy: true, training: None });
                    let judge = game.learning().map(|learning| learning.judge());
                    judge.iter().try_for_each(|judge| prepare(judge))?;
                    sitting.chances = Some(judge);
                    sitting.is_helped |= !was_over;
                    continue;
                }
                Command::Look => sitting.obey(&command),
                _ if seen == Some((number, sitting.moment)) => sitting.obey(&command),
                _ => {}
            }
            let now = record(&sitting);
            if now != saved {
                // The game goes on, and the next action tries again.
                kept =
                    self.keep(&now).unwrap_or_else(|error| say!(language, "table-not-kept", cause = error.to_string()));
                saved = now;
            }
            call.json(&View { version: (number, sitting.moment), kept: kept.clone(), ..sitting.view() });
            if was_over != sitting.table.is_over() {
                (self.on_finish)();
            }
        }
    }

    /// Writes a game's record, and says where it is.
    fn keep(&self, record: &str) -> Result<String> {
        let path = self.shelf.borrow_mut().keep(record)?.display().to_string();
        Ok(say!(self.options.language, "table-kept", file = path))
    }

    /// The game that the panel asks for after this one, or why it cannot be played.
    fn book(
        &self,
        last: &Booking,
        table: &dyn Table,
        panel: &Panel,
        on_offer: &[String],
    ) -> Result<Booking, Vec<String>> {
        let refusal = |error: &dyn std::fmt::Display| vec![error.to_string()];
        let listing = self.catalog.find(self.game).map_err(|error| refusal(&error))?;
        let settings = panel.settings(&listing, &last.settings, self.options.language)?;
        let game = listing.open(settings.clone()).map_err(|error| refusal(&error))?;
        let game = game.with_bots(self.bots).map_err(|error| refusal(&error))?;
        let agents = panel.agents.iter().take(game.seats().len()).filter_map(|&agent| on_offer.get(agent).cloned());
        let agents = Some(agents.collect::<Vec<_>>())
            .filter(|agents| !agents.is_empty())
            .unwrap_or_else(|| on_offer[..1].to_vec());
        game.check_seating(&agents).map_err(|error| refusal(&error))?;

        // A game in which no one has yet played is not worth a file.
        if table.can_undo() || table.is_over() {
            self.shelf.borrow_mut().put_away();
        }
        let keeps_start = settings == last.settings && !matches!(last.start, Start::Record(_));
        let seed = derive_seed(last.label.seed, 1) >> 32;
        Ok(Booking {
            settings,
            start: if keeps_start { last.start.clone() } else { Start::Draw },
            label: Label { asked: last.label.asked.clone(), agents, seed, is_helped: false },
        })
    }
}
