//! One game in the browser: what each command does to it, and how it then looks.

use std::time::{Duration, Instant};

use super::protocol::{Command, Drawn, Offer, Seat, View};
use crate::catalog::{AnyGame, CatalogError};
use crate::game::Spot;
use crate::game::scene::{Cast, Point};
use crate::language::{Language, say};
use crate::play::{Clock, Due, HUMAN, Hand, Table, Touch, USUAL_HINT};
use crate::report::sheet::RuleSheet;
use crate::sim::Playable;
use crate::text::capitalised;

/// The actions that the page lists.
const LOG: usize = 40;

/// What holds for every game at the table.
pub(crate) struct Options {
    pub(crate) language: Language,
    /// The pause before each roll, and each play that no person makes.
    pub(crate) pace: Duration,
    /// A person's time for each decision, at a timed table.
    pub(crate) clock: Option<Duration>,
}

pub(super) struct Sitting<'a> {
    game: &'a AnyGame,
    pub(super) table: Box<dyn Table + 'a>,
    options: &'a Options,
    sheet: Option<&'a RuleSheet>,
    spots: Vec<Spot>,
    cast: Cast,
    began: Instant,
    /// Grows with each action that is played or taken back.
    pub(super) moment: u64,
    decision: Decision,
    pub(super) shows_chances: bool,
    pub(super) is_helped: bool,
    /// The seat of a bot that has failed.
    forfeit: Option<usize>,
}

/// What lasts until the next action.
#[derive(Default)]
struct Decision {
    hand: Hand,
    clock: Option<Clock>,
    /// Since when the page has been out of view.
    paused: Option<Duration>,
    notice: Option<Notice>,
}

enum Notice {
    Hint(String),
    Refusal(Vec<String>),
}

impl<'a> Sitting<'a> {
    pub(super) fn new(
        game: &'a AnyGame,
        table: Box<dyn Table + 'a>,
        options: &'a Options,
        sheet: Option<&'a RuleSheet>,
    ) -> Result<Sitting<'a>, CatalogError> {
        let mut sitting = Sitting {
            game,
            table,
            options,
            sheet,
            spots: game.notated()?.spots(options.language),
            cast: Cast::default(),
            began: Instant::now(),
            moment: 0,
            decision: Decision::default(),
            shows_chances: false,
            is_helped: false,
            forfeit: None,
        };
        sitting.move_on();
        Ok(sitting)
    }

    fn due(&self) -> Due {
        if self.forfeit.is_some() { Due::Nothing } else { self.table.due() }
    }

    fn is_asking(&self) -> bool {
        matches!(self.due(), Due::Person(_))
    }

    fn move_on(&mut self) {
        self.moment += 1;
        self.decision = Decision::default();
        if self.is_asking() {
            self.decision.hand = Hand::new(&*self.table);
        }
    }

    fn play(&mut self, action: &str) {
        self.table.play(action);
        self.move_on();
    }

    pub(super) fn refuse(&mut self, reasons: Vec<String>) {
        self.decision.notice = Some(Notice::Refusal(reasons));
    }

    fn is_out_of_time(&self) -> bool {
        self.decision.clock.as_ref().is_some_and(|clock| clock.read(self.began.elapsed()).is_none())
    }

    pub(super) fn obey(&mut self, command: &Command) {
        match *command {
            Command::Pause => self.decision.paused = self.decision.paused.or(Some(self.began.elapsed())),
            Command::Look => self.resume(),
            Command::Chances => {
                self.shows_chances = !self.shows_chances;
                self.is_helped |= !self.table.is_over();
            }
            Command::Wait => self.wait(),
            Command::Undo if self.forfeit.is_none() && self.table.undo().is_some() => {
                self.is_helped = true;
                self.move_on();
            }
            _ if !self.is_asking() => {}
            Command::Touch { spot } if let Some(spot) = self.spots.get(spot) => self.touch(spot.at),
            Command::Press { button } if let Some((action, _)) = self.buttons().get(button) => self.play(action),
            Command::PutBack => self.decision.hand.put_back(),
            Command::Hint => {
                self.is_helped = true;
                self.decision.hand = Hand::new(&*self.table);
                self.decision.notice = Some(match self.table.hint(USUAL_HINT) {
                    Ok(action) => Notice::Hint(action),
                    Err(error) => Notice::Refusal(vec![error.to_string()]),
                });
            }
            _ => {}
        }
    }

    fn resume(&mut self) {
        if let (Some(clock), Some(since)) = (&mut self.decision.clock, self.decision.paused.take()) {
            clock.add(self.began.elapsed() - since);
        }
        // The page went away without a word.
        if self.is_out_of_time() {
            self.decision.clock = None;
        }
    }

    /// The learned agent whose model gives the chances, if the game has any.
    pub(super) fn judge(&self) -> Option<String> {
        self.game.learning().map(|learning| learning.judge())
    }

    fn wait(&mut self) {
        match self.due() {
            Due::Roll | Due::Play => match self.table.automatic() {
                Ok(action) => self.play(&action),
                Err(seat) => self.forfeit = Some(seat),
            },
            Due::Person(_)
                if self.is_out_of_time()
                    && let Some(action) = self.table.timeout() =>
            {
                self.is_helped = true;
                self.play(&action);
                self.refuse(vec![say!(self.options.language, "play-time-up")]);
            }
            _ => {}
        }
    }

    fn touch(&mut self, at: Point) {
        self.decision.notice.take_if(|notice| matches!(notice, Notice::Refusal(_)));
        match self.decision.hand.touch(at) {
            Touch::Unfinished => {}
            Touch::Action(action) => self.play(&action),
            Touch::Astray(carries) => {
                let rules = self.sheet.map(|sheet| sheet.explain(&self.table.attempt(&carries))).unwrap_or_default();
                self.refuse([vec![say!(self.options.language, "play-refused")], rules].concat());
            }
        }
    }

    /// The actions that are played by a button, each with its words.
    fn buttons(&self) -> Vec<(String, String)> {
        let (language, hand) = (self.options.language, &self.decision.hand);
        let words =
            |action: &String| language.find(&format!("play-action.{action}"), Vec::new()).unwrap_or(action.clone());
        let others = hand.others.iter().filter(|_| hand.is_empty()).map(|action| (action.clone(), words(action)));
        others.chain(hand.finished().map(|action| (action.to_owned(), say!(language, "play-done")))).collect()
    }

    fn status(&self) -> String {
        let language = self.options.language;
        let colour = |seat: usize| language.seat(&self.table.colours()[seat]);
        let hand = &self.decision.hand;
        capitalised(&match (self.due(), self.forfeit) {
            (_, Some(seat)) => say!(language, "play-forfeited", colour = colour(seat)),
            (Due::Nothing, _) => self.table.result(language),
            (Due::Person(_), _) if hand.held.is_some() => say!(language, "play-where"),
            (Due::Person(seat), _) if hand.others.iter().any(|action| action == "waive") => {
                say!(language, "play-may-huff", colour = colour(seat))
            }
            (Due::Person(seat), _) if hand.is_empty() => say!(language, "play-to-play", colour = colour(seat)),
            (Due::Person(seat), _) => say!(language, "play-go-on", colour = colour(seat)),
            _ => self.table.captions(1, language).pop().unwrap_or_else(|| say!(language, "page-start")),
        })
    }

    fn seats(&self, standings: Vec<String>, turn: Option<usize>) -> Vec<Seat> {
        let language = self.options.language;
        let chances =
            || self.game.notated().ok()?.chances_of_winning(&self.table.position(), self.judge().as_deref()).ok()?;
        let chances = self.shows_chances.then(chances).flatten();
        let due = if let Due::Person(seat) = self.due() { Some(seat) } else { turn };
        let seat = |(seat, standing): (usize, String)| Seat {
            holder: name_of(self.table.holder(seat), language),
            standing,
            chance: chances.as_ref().map(|chances| language.percent(chances[seat].into(), 0)).unwrap_or_default(),
            is_due: due == Some(seat),
        };
        standings.into_iter().enumerate().map(seat).collect()
    }

    /// The table as it is now. A person's time starts when they are first shown their decision.
    pub(super) fn view(&mut self) -> View {
        let (language, now) = (self.options.language, self.began.elapsed());
        if let (true, Some(allowance)) = (self.is_asking(), self.options.clock) {
            self.decision.clock.get_or_insert(Clock::start(now, allowance));
        }
        let Decision { hand, clock, notice, .. } = &self.decision;
        let left = clock.as_ref().map(|clock| clock.read(now));
        let wait = match self.due() {
            Due::Roll | Due::Play => Some(self.options.pace),
            _ => left.as_ref().map(|left| left.as_ref().map_or(Duration::ZERO, |left| left.steady_for)),
        };

        let mut scene = self.table.scene(language);
        if let Some(Notice::Hint(action)) = notice {
            scene.trails = self.table.trails(action);
        }
        hand.show(&mut scene);
        self.cast.update(scene.figures);
        let spot = |at: Point| self.spots.iter().position(|spot| spot.at == at);
        let offer = |(at, owner): (Point, Option<usize>)| {
            let spot = spot(at)?;
            Some(Offer {
                spot,
                name: self.spots[spot].name.clone(),
                piece: owner.map(|seat| self.table.colours().remove(seat)),
            })
        };
        let mut offers: Vec<Offer> = hand.offers().into_iter().filter_map(offer).collect();
        // In the engine's order they could give away which move captures.
        offers.sort_by_key(|offer| (offer.piece.is_none(), offer.spot));
        View {
            figures: self.cast.0.iter().map(|(_, figure)| figure.into()).collect(),
            props: scene.props.iter().map(Drawn::from).collect(),
            trails: scene.trails.iter().map(|trail| trail.iter().map(|&Point(x, y)| [x, y]).collect()).collect(),
            sketch: if self.cast.0.is_empty() { self.table.sketch().text(false) } else { String::new() },
            seats: self.seats(scene.standings, scene.turn),
            status: self.status(),
            notice: match notice {
                Some(Notice::Hint(action)) => {
                    vec![say!(language, "play-hinted", deed = self.table.tell(action, language))]
                }
                Some(Notice::Refusal(reasons)) => reasons.clone(),
                None => Vec::new(),
            },
            is_refusal: matches!(notice, Some(Notice::Refusal(_))),
            log: self.table.captions(LOG, language),
            held: hand.held.and_then(spot),
            offers,
            buttons: self.buttons().into_iter().map(|(_, words)| words).collect(),
            is_asking: self.is_asking(),
            can_put_back: !hand.is_empty(),
            can_undo: self.forfeit.is_none() && self.table.can_undo(),
            has_chances: self.shows_chances,
            is_over: self.due() == Due::Nothing,
            countdown: left.flatten().and_then(|left| left.countdown),
            wait: wait.map(|wait| wait.as_micros().div_ceil(1000) as u64),
            ..View::default()
        }
    }
}

/// What an agent is called on the page.
pub(super) fn name_of(agent: &str, language: Language) -> String {
    if agent == HUMAN {
        return say!(language, "play-person");
    }
    let level = language.find(&format!("level.{agent}"), Vec::new());
    say!(language, "play-computer", level = level.unwrap_or_else(|| agent.to_owned()))
}
