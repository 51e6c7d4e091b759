//! Parqués as its players see it: the board, the tokens on it and the dice.

mod backdrop;
mod layout;
mod sketch;
mod story;
mod tokens;

use super::action::{Action, Place, Roll};
use super::fast::{Parques, State};
use super::position::{Position, Turn};
use crate::game::scene::{Figure, Point, Scene, Scenic, Sketch, Stage};
use crate::language::{Language, say};
use layout::Layout;
use story::Story;

impl Scenic for Parques {
    fn stage(&self) -> Stage {
        self.stage_in(Language::English)
    }

    fn scene(&self, state: &State, latest: Option<(&State, Action)>) -> Scene {
        self.scene_in(state, latest, Language::English)
    }

    fn tell(&self, state: &State, action: Action) -> String {
        self.tell_in(state, action, Language::English)
    }

    fn stage_in(&self, language: Language) -> Stage {
        backdrop::stage(&self.layout(), language)
    }

    fn scene_in(&self, state: &State, latest: Option<(&State, Action)>, language: Language) -> Scene {
        let board = self.layout();
        let position = self.position_of(state);
        let layout = Layout::of(&board);
        let (figures, props) = tokens::arrange(&position, &board);
        let mut scene = Scene {
            figures,
            props,
            standings: board.seats().map(|seat| standing(&position, seat, language)).collect(),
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
            scene.props.extend(story.jailed.iter().map(|loss| Figure::new("burst", centre(loss.seat, loss.place))));
        }
        scene
    }

    fn tell_in(&self, state: &State, action: Action, language: Language) -> String {
        Story::of(self, state, action).map(|story| story.words(language)).unwrap_or_default()
    }

    fn sketch(&self, state: &State) -> Sketch {
        sketch::sketch(&self.position_of(state), &self.layout())
    }
}

fn standing(position: &Position, seat: usize, language: Language) -> String {
    let [jailed, home] = [Place::Jail, Place::Home].map(|place| position.count(seat, place));
    say!(language, "parques-standing", jailed = jailed, home = home)
}
