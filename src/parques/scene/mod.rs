//! Parqués as its players see it: the board, the tokens on it and the dice.

mod backdrop;
mod layout;
mod sketch;
mod story;

use super::action::{Action, Place, Roll};
use super::board::Board;
use super::fast::{Parques, State};
use super::position::{Position, Turn};
use crate::game::scene::{Figure, Kind, Point, Scene, Scenic, Sketch, Stage};
use layout::Layout;
use story::Story;

/// The arm whose quarter is water.
const WATER: u8 = 3;

impl Scenic for Parques {
    fn stage(&self) -> Stage {
        backdrop::stage(&self.layout())
    }

    fn scene(&self, state: &State, latest: Option<(&State, Action)>) -> Scene {
        let board = self.layout();
        let position = self.position_of(state);
        let layout = Layout::of(&board);
        let mut scene = Scene {
            figures: tokens(&position, &board),
            standings: board.seats().map(|seat| standing(&position, seat)).collect(),
            turn: position.turn().map(|turn| turn.seat),
            ..Scene::default()
        };
        let story = latest.and_then(|(before, action)| Story::of(self, before, action));
        // The dice stay on the table while their play is shown.
        let thrown = position.turn().filter(|turn| turn.roll.is_some()).or(story.as_ref().map(|story| story.turn));
        if let Some(Turn { seat, roll: Some(roll), .. }) = thrown {
            let size = layout.hub_size();
            let apart = i32::from(size) * 21 / 100;
            let dice = match roll {
                Roll::Two(high, low) => vec![(high, -apart), (low, apart)],
                Roll::One(die) => vec![(die, 0)],
            };
            let dice = dice.into_iter().map(|(die, right)| (format!("die pips-{die}"), right));
            let looks = [(format!("{}-throws", board.colour(seat)), 0)].into_iter().chain(dice);
            scene.props.extend(looks.map(|(look, right)| Figure { look, at: Point(right, 0), size }));
        }
        if let Some(story) = story {
            let centre = |seat, place| layout.spot(board.arm(seat), place, 0, 1);
            scene.notable = !story.jailed.is_empty() || story.ways.iter().any(|way| way.contains(&Place::Home));
            for way in &story.ways {
                scene.trails.push(way.iter().map(|&place| centre(story.turn.seat, place)).collect());
            }
            scene.props.extend(story.jailed.iter().map(|&(seat, place)| Figure::new("burst", centre(seat, place))));
        }
        scene
    }

    fn tell(&self, state: &State, action: Action) -> String {
        Story::of(self, state, action).map(|story| story.words()).unwrap_or_default()
    }

    fn sketch(&self, state: &State) -> Sketch {
        sketch::sketch(&self.position_of(state), &self.layout())
    }
}

/// Every token, side by side with any that share its place.
fn tokens(position: &Position, board: &Board) -> Vec<(Kind, Figure)> {
    let layout = Layout::of(board);
    let all: Vec<_> =
        board.seats().flat_map(|seat| position.tokens(seat).iter().map(move |&token| (seat, token))).collect();
    let figure = |index: usize| {
        let (seat, token) = all[index];
        let on_track = matches!(token.place, Place::Track(_));
        let shares = |other: &usize| all[*other].1.place == token.place && (on_track || all[*other].0 == seat);
        let before = (0..index).filter(shares).count();
        let crowd = (0..all.len()).filter(shares).count();
        let afloat = token.place != Place::Home && layout.quarter(board.arm(seat), token.place) == WATER;
        let shapes = [afloat.then_some("boat"), Some(board.colour(seat)), token.marked.then_some("mark")];
        let size = match token.place {
            Place::Jail => layout.prisoner_size(),
            Place::Home => 100,
            _ => [100, 100, 85, 70][crowd.min(4) - 1],
        };
        let look = shapes.into_iter().flatten().collect::<Vec<_>>().join(" ");
        (Kind::PieceOf(seat), Figure { look, at: layout.spot(board.arm(seat), token.place, before, crowd), size })
    };
    (0..all.len()).map(figure).collect()
}

fn standing(position: &Position, seat: usize) -> String {
    let [jailed, home] = [Place::Jail, Place::Home].map(|place| position.count(seat, place));
    format!("{jailed} in jail, {home} home")
}
