//! The wooden tray in which the tiles slide, in SVG.

use crate::game::scene::{Legends, Point, Stage};
use crate::language::{Language, say};
use crate::parquet::action::Square;
use crate::parquet::position::Colour;
use crate::parquet::rules::Rules;

/// From a tile's centre to its corners.
pub(super) const HALF: i32 = 64;
/// How much further out the corners of the tray's rim are than those of its floor.
const RIM: i32 = 58;

static LEGENDS: Legends = Legends::new();

pub(super) struct Diamond(pub(super) Rules);

impl Diamond {
    pub(super) fn centre(&self, square: Square) -> Point {
        self.point(square.file().into(), square.rank().into())
    }

    pub(super) fn outline(&self, square: Square) -> Vec<Point> {
        [(0, -HALF), (HALF, 0), (0, HALF), (-HALF, 0)]
            .map(|(right, down)| self.centre(square).shifted(right, down))
            .into()
    }

    /// Files run up to the right, and ranks up to the left.
    fn point(&self, file: i32, rank: i32) -> Point {
        Point(HALF * (file - rank), HALF * (i32::from(self.0.size) - 1 - file - rank))
    }

    pub(super) fn stage(&self, language: Language) -> Stage {
        let size = i32::from(self.0.size);
        let mut svg = include_str!("shapes.svg").to_owned();
        let floor = HALF * size + 3;
        let rim = HALF * size + RIM;
        for (class, reach) in [("rim", rim - 8), ("inlay", rim - 11), ("floor", floor)] {
            svg += &format!(r#"<path class="{class}" d="M0,-{reach} {reach},0 0,{reach} -{reach},0z"/>"#);
        }
        for square in Square::all(self.0.size) {
            let Point(x, y) = self.centre(square);
            svg += &format!(r##"<use href="#void" x="{x}" y="{y}"/>"##);
        }
        for (line, file) in (0..size).zip('a'..) {
            let labels =
                [(self.point(line, 0), 1, file.to_string()), (self.point(0, line), -1, (line + 1).to_string())];
            for (Point(x, y), side, label) in labels {
                svg += &format!(r#"<text class="edge" x="{}" y="{}">{label}</text>"#, x + side * 45, y + 45);
            }
        }
        for (colour, y) in Colour::BOTH.into_iter().zip([24 - rim, rim - 24]) {
            let goal = say!(language, "parquet-goal", colour = language.seat(colour.name()));
            svg += &format!(r#"<text class="goal" x="56" y="{y}">{goal}</text>"#);
        }
        svg += "<defs>";
        for colour in Colour::BOTH {
            svg.extend((1..=self.0.highest_stack()).map(|height| pile(colour.name(), height.into())));
        }
        svg += "</defs>";
        let legend = LEGENDS.get(language, || {
            [
                ("small-tile", say!(language, "parquet-tile")),
                ("small-void", say!(language, "parquet-void")),
                ("blue-1", say!(language, "parquet-stack")),
            ]
        });
        Stage { reach: Point(rim + 8, rim + 8), svg, legend }
    }
}

/// The shape of a stack: its pieces, and their number on the top one.
fn pile(colour: &str, height: i32) -> String {
    let rise = (18 / height).min(5);
    let pieces: String =
        (0..height).map(|level| format!(r##"<use href="#{colour}-disc" y="{}"/>"##, -rise * level)).collect();
    let top = -rise * (height - 1) - 1;
    format!(r#"<g id="{colour}-{height}">{pieces}<text class="height {colour}" y="{top}">{height}</text></g>"#)
}
