//! One game that has been played, step by step. Its text, its JSON and its page are all written from these steps.

use serde_json::{Value, json};

use crate::game::scene::Renderer;
use crate::game::{Effects, Next, Notation, Record, result_in_words};
use crate::language::{Language, say};

pub(crate) struct Replay<'a, G: Notation> {
    pub(crate) game: &'a G,
    pub(crate) renderer: &'a Renderer<G>,
    pub(crate) start: G::State,
    /// They are trusted to be legal.
    pub(crate) actions: Vec<G::Action>,
    pub(crate) forfeit: Option<Forfeit>,
}

/// Why a bot's game stops where it does.
pub(crate) struct Forfeit {
    pub(crate) seat: usize,
    /// As the CSV has it.
    pub(crate) cause: String,
}

pub(super) struct Step<G: Notation> {
    pub(super) before: G::State,
    pub(super) action: G::Action,
    pub(super) after: G::State,
    pub(super) effects: Effects,
    /// The seat that decides, or that rolls.
    pub(super) actor: Option<usize>,
    /// From 1.
    pub(super) turn: u32,
}

impl<G: Notation> Replay<'_, G> {
    pub(super) fn steps(&self) -> Vec<Step<G>> {
        let mut steps = Vec::new();
        let mut state = self.start.clone();
        let mut turn = 1;
        for &action in &self.actions {
            let before = state.clone();
            let actor = self.renderer.actor(self.game, &before);
            let effects = self.game.apply(&mut state, action);
            steps.push(Step { before, action, after: state.clone(), effects, actor, turn });
            turn += u32::from(effects.ends_turn());
        }
        steps
    }

    /// The last state, and the game's record but for its index and its first player.
    fn end(&self) -> (G::State, Record) {
        let mut state = self.start.clone();
        let mut record = Record::new(0, 0);
        for &action in &self.actions {
            record.note::<G>(self.game.apply(&mut state, action));
        }
        let record = record.closed(self.game, &state);
        (state, record)
    }

    /// What a step does, to follow its actor's name.
    pub(super) fn caption(&self, step: &Step<G>, language: Language) -> String {
        (self.renderer.tell)(self.game, &step.before, step.action, language)
    }

    pub(super) fn result(&self, language: Language) -> String {
        let (state, record) = self.end();
        let result = result_in_words(self.game, &state, record.turns, language);
        let Some(forfeit) = &self.forfeit else { return result };
        let colour = language.seat(self.game.seat_name(forfeit.seat));
        let cause = forfeit.cause.as_str();
        match record.winner() {
            None => say!(language, "page-forfeited", colour = colour, cause = cause, turns = record.turns),
            Some(_) => say!(language, "page-forfeited-late", result = result, colour = colour, cause = cause),
        }
    }

    /// A line for each turn, between the first and the last board, and then the result. `boards` draws them all.
    pub(crate) fn text(&self, boards: bool) -> String {
        let game = self.game;
        let mut text = game.picture(&self.start) + "\n";
        let steps = self.steps();
        let mut turns = steps.chunk_by(|one, next| one.turn == next.turn).peekable();
        while let Some(turn) = turns.next() {
            let mover = turn.iter().find_map(|step| game.mover(&step.before));
            let mut words = Vec::new();
            for step in turn {
                let word = game.write_action(step.action);
                words.push(match game.next(&step.before) {
                    Next::Seat(seat) if Some(seat) != mover => format!("({} {word})", game.seat_name(seat)),
                    Next::Seat(_) => word,
                    _ => format!("[{word}]"),
                });
                words.extend(remark::<G>(step.effects));
            }
            let name = mover.map_or("", |seat| game.seat_name(seat));
            text += &format!("{:>4} {name:<7} {}\n", turn[0].turn, words.join(" "));
            if boards || turns.peek().is_none() {
                text += &format!("\n{}\n", game.picture(&turn[turn.len() - 1].after));
            }
        }
        format!("{text}Result: {}.\n", self.result(Language::English))
    }

    /// `index` is the game's place in its run, if it has one. `first` is null for a game that starts when it is over.
    pub(crate) fn json(&self, index: Option<u64>) -> Value {
        let game = self.game;
        let name = |seat: Option<usize>| seat.map(|seat| game.seat_name(seat));
        let names = |seats: Vec<usize>| seats.into_iter().map(|seat| game.seat_name(seat)).collect::<Vec<_>>();
        let steps = self.steps();
        let (_, record) = self.end();
        let winners = (0..game.seats()).filter(|&seat| record.outcome.is_some_and(|outcome| outcome.is_won_by(seat)));
        let first = game.mover(&self.start).or(self.renderer.actor(game, &self.start));
        let first = first.or_else(|| steps.iter().find_map(|step| step.actor));
        let is_forfeit = self.forfeit.is_some() && record.outcome.is_none();
        let mut document = json!({
            "game_index": index, "first": name(first), "outcome": if is_forfeit { "forfeit" } else { record.ending() },
            "winner": name(record.winner()), "winners": names(winners.collect()),
            "turns": record.turns, "actions": record.actions,
        });
        if game.has_places() {
            document["places"] = names(record.finishers(game.seats())).into();
        }
        if let Some(forfeit) = &self.forfeit {
            document["forfeited_by"] = game.seat_name(forfeit.seat).into();
            document["forfeit_cause"] = forfeit.cause.as_str().into();
        }
        let step = |step: &Step<G>| {
            json!({
                "action": game.write_action(step.action), "position": game.write_position(&step.after),
                "player": name(step.actor), "caption": self.caption(step, Language::English),
            })
        };
        document["steps"] = steps.iter().map(step).collect();
        document
    }
}

/// The events that the notation does not show by itself.
fn remark<G: Notation>(effects: Effects) -> Option<String> {
    let notable = G::EVENTS.iter().enumerate().filter(|&(event, kind)| kind.notable && effects.count(event) > 0);
    let names: Vec<&str> = notable.map(|(_, kind)| kind.name()).collect();
    if names.is_empty() { None } else { Some(format!("<{}>", names.join(", "))) }
}
