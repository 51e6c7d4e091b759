//! A game as the frames that `page.js` shows. To keep pages small, a frame holds only what changed, and phrases,
//! points and figures are each written once and then named by number.

use std::collections::HashMap;
use std::hash::Hash;

use serde_json::{Map, Value, json};

use super::graph::Graph;
use super::review::Review;
use crate::agent::ValueFn;
use crate::game::scene::{Cast, Figure, Point, Scene};
use crate::game::{Next, Notation};
use crate::language::{Language, say};
use crate::report::replay::Replay;

#[derive(Default)]
pub(super) struct Timeline {
    pub(super) graph: Option<Graph>,
    /// For each seat, where the player who ends in it began.
    pub(super) players: Vec<usize>,
    phrases: Interner<String>,
    points: Interner<Point>,
    /// Each a look, a point and a size.
    figures: Interner<(usize, usize, u8)>,
    /// Each the figures that come and go together, such as a roll's dice.
    props: Interner<Vec<usize>>,
    /// Each without the empty lists at its end.
    frames: Vec<Vec<Value>>,
    /// What the judge says of some steps, by their numbers.
    remarks: Map<String, Value>,
    /// What the latest frame shows.
    cast: Cast,
    standings: Vec<String>,
    position: String,
    ending: String,
}

/// One frame's action, and who plays it.
struct Caption {
    actor: Option<usize>,
    action: String,
    words: String,
    turn: u32,
}

impl Timeline {
    pub(super) fn new<G: Notation>(replay: &Replay<'_, G>, judge: Option<&ValueFn<G>>, language: Language) -> Timeline {
        let Replay { game, renderer, ref start, .. } = *replay;
        let review = judge.map(|judge| Review { game, judge });
        let mut graph = review.as_ref().map(|review| Graph::new(game.seats(), review.start(start), language));
        let mut timeline = Timeline::default();
        let caption = Caption { actor: None, action: String::new(), words: say!(language, "page-start"), turn: 0 };
        timeline.add((renderer.scene)(game, start, None, language), game.write_position(start), caption);
        let steps = replay.steps();
        let mut decider = None;
        for step in &steps {
            let scene = (renderer.scene)(game, &step.after, Some((&step.before, step.action)), language);
            if let (Some(review), Some(graph)) = (&review, &mut graph) {
                // Where a game does not say whose roll it is, it is that of whoever asked for it, or else answers it.
                let player = step.actor.or(decider).or(scene.turn).map(|seat| game.began_in(&step.before, seat));
                let is_roll = game.next(&step.before) == Next::Chance;
                let assessment = review.of(&step.before, step.action);
                if let Some(remark) = graph.add(player, is_roll, assessment, |best| game.write_action(best)) {
                    timeline.remarks.insert(timeline.frames.len().to_string(), timeline.phrases.number(remark).into());
                }
            }
            decider = if step.effects.ends_turn() { None } else { step.actor.or(decider) };
            let action = game.write_action(step.action);
            let caption = Caption { actor: step.actor, action, words: replay.caption(step, language), turn: step.turn };
            timeline.add(scene, game.write_position(&step.after), caption);
        }
        let end = steps.last().map_or(start, |step| &step.after);
        let players = (0..game.seats()).map(|seat| game.began_in(end, seat)).collect();
        Timeline { graph, players, ending: replay.result(language), ..timeline }
    }

    fn add(&mut self, scene: Scene, position: String, caption: Caption) {
        let mut moves = Vec::new();
        for slot in self.cast.update(scene.figures) {
            moves.extend([slot, self.figure(self.cast.0[slot].1.clone())]);
        }
        let mut standings = Vec::new();
        for (seat, standing) in scene.standings.iter().enumerate() {
            if self.standings.get(seat) != Some(standing) {
                standings.extend([seat, self.phrases.number(standing.clone())]);
            }
        }
        let props: Vec<usize> = scene.props.into_iter().map(|prop| self.figure(prop)).collect();
        let props = self.props.number(props);
        let trail = |trail: Vec<Point>| trail.into_iter().map(|point| self.points.number(point)).collect();
        let trails: Vec<Vec<usize>> = scene.trails.into_iter().map(trail).collect();
        // A field of the position that is as it was is left blank.
        let mut earlier = self.position.split(' ');
        let fields: Vec<&str> =
            position.split(' ').map(|field| if earlier.next() == Some(field) { "" } else { field }).collect();
        let [action, words] = [caption.action, caption.words].map(|phrase| self.phrases.number(phrase));
        let actor = caption.actor.map_or(-1, |seat| seat as i8);
        let notable = u8::from(scene.notable);
        let fields = fields.join(" ");
        let mut frame = vec![
            json!(caption.turn),
            json!(actor),
            json!(action),
            json!(words),
            json!(notable),
            json!(fields),
            json!(props),
        ];
        frame.extend([json!(moves), json!(trails), json!(standings)]);
        while frame.pop_if(|last| *last == json!([])).is_some() {}
        self.frames.push(frame);
        self.standings = scene.standings;
        self.position = position;
    }

    fn figure(&mut self, Figure { look, at, size }: Figure) -> usize {
        self.figures.number((self.phrases.number(look), self.points.number(at), size))
    }

    pub(super) fn to_json(&self) -> Value {
        let points: Vec<[i32; 2]> = self.points.items.iter().map(|point| [point.0, point.1]).collect();
        let of_seat = |graph: &Graph, player: usize| json!({"chances": graph.lines[player], "lucky": graph.marks(player, true), "worst": graph.marks(player, false)});
        let graphs = self.graph.iter().flat_map(|graph| self.players.iter().map(move |&player| of_seat(graph, player)));
        json!({
            "phrases": self.phrases.items, "points": points, "figures": self.figures.items, "props": self.props.items,
            "frames": self.frames,
            "ending": self.ending, "remarks": self.remarks, "graphs": graphs.collect::<Vec<_>>(),
        })
    }
}

/// Numbers things in the order that they first come.
struct Interner<T> {
    items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Interner { items: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Interner<T> {
    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
