//! The pieces that plots are drawn from: scales, axes, markers and escaped text, in SVG.
//!
//! A plot is drawn at the width of a phone, and so is only ever enlarged. Its colours are in `canvas.css`.

use askama::filters::{Html, escape};

use crate::language::Language;
use crate::text::fit_for_markup;

pub(super) const WIDTH: f64 = 350.0;
/// The height of a line of text, and a generous width for one of its characters.
pub(super) const LINE: f64 = 15.0;
pub(super) const LETTER: f64 = 6.7;

/// Each series has a shape and a dash of its own as well as a colour.
const SHAPES: [&str; 6] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.6-3.6h7.2v7.2h-7.2z",
    "m0-5l4.8 8.4h-9.6z",
    "m0-5l5 5l-5 5l-5-5z",
    "m0 5l4.8-8.4h-9.6z",
    "m-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
];

/// How many series a plot can tell apart.
pub(crate) const MAX_SERIES: usize = SHAPES.len();

/// A finished picture.
pub(crate) struct Plot {
    /// The name of its file, without folder or extension.
    pub(crate) name: &'static str,
    pub(crate) title: String,
    pub(crate) svg: String,
}

impl Plot {
    pub(crate) fn path(&self) -> String {
        Plot::path_of(self.name)
    }

    pub(crate) fn path_of(name: &str) -> String {
        format!("plots/{name}.svg")
    }
}

/// The class that gives a series its colour.
pub(super) fn class_of(series: usize) -> String {
    format!("s{}", series % MAX_SERIES)
}

/// A linear map from values to coordinates, widened to round numbers.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    low: f64,
    high: f64,
    step: f64,
    from: f64,
    to: f64,
}

impl Scale {
    /// A scale that covers the finite ones among `values`, with as many ticks as it has room to label.
    pub(super) fn covering(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Scale {
        let ends = values.filter(|value| value.is_finite()).fold(None, |ends, value| {
            let (low, high): (f64, f64) = ends.unwrap_or((value, value));
            Some((low.min(value), high.max(value)))
        });
        let (low, high) = ends.map_or((0.0, 1.0), |(low, high)| (low, if high > low { high } else { low + 1.0 }));
        let steps = ((to - from).abs() / 45.0).max(2.5);
        let power = 10f64.powf(((high - low) / steps).log10().floor());
        let mut candidates = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        let step = candidates.find(|step| (high - low) / step <= steps).unwrap_or(10.0 * power);
        Scale { low: (low / step).floor() * step, high: (high / step).ceil() * step, step, from, to }
    }

    /// The coordinate of a value. One beyond the scale is put at its edge.
    pub(super) fn at(self, value: f64) -> f64 {
        self.from + (self.to - self.from) * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Each round value's coordinate and label.
    pub(super) fn ticks(self, language: Language) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        let steps = (self.low / self.step).round() as i64..=(self.high / self.step).round() as i64;
        let values = steps.map(move |index| index as f64 * self.step);
        values.map(move |value| (self.at(value), language.number(value, decimals)))
    }
}

/// A picture that is drawn from the top down.
pub(super) struct Canvas {
    svg: String,
    title: String,
    /// How far down it has been drawn.
    pub(super) y: f64,
}

impl Canvas {
    pub(super) fn titled(title: &str) -> Canvas {
        let mut canvas = Canvas { svg: String::new(), title: title.to_owned(), y: 0.0 };
        canvas.y = canvas.paragraph((0.0, 0.0), "title", title, WIDTH / 1.2, 4) + 4.0;
        canvas
    }

    pub(super) fn line(&mut self, points: &[(f64, f64)], class: &str) {
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.svg += &format!(r#"<polyline class="{class}" points="{}"/>"#, points.join(" "));
    }

    pub(super) fn rectangle(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64), class: &str) {
        let [x, y, width, height] = [x1.min(x2), y1.min(y2), (x2 - x1).abs(), (y2 - y1).abs()];
        self.svg +=
            &format!(r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"/>"#);
    }

    pub(super) fn marker(&mut self, (x, y): (f64, f64), series: usize) {
        self.svg +=
            &format!(r#"<path class="{}" d="M{x:.1} {y:.1}{}"/>"#, class_of(series), SHAPES[series % MAX_SERIES]);
    }

    /// A line of text, cut short at a width. It starts at its point, unless its class has `middle` or `end`.
    pub(super) fn text(&mut self, (x, y): (f64, f64), class: &str, text: &str, width: f64) {
        let room = (width / LETTER) as usize;
        let shown: String = if text.chars().count() > room {
            text.chars().take(room.saturating_sub(1)).chain(['…']).collect()
        } else {
            text.to_owned()
        };
        self.svg += &format!(r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#, escaped(&shown));
    }

    /// Text wrapped to a width, in at most so many lines below a point. Returns the height at which it ends.
    pub(super) fn paragraph(&mut self, (x, top): (f64, f64), class: &str, text: &str, width: f64, most: usize) -> f64 {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ').filter(|word| !word.is_empty()) {
            let is_last = lines.len() == most;
            let fits = |line: &str| (line.chars().count() + 1 + word.chars().count()) as f64 * LETTER <= width;
            match lines.last_mut() {
                Some(line) if is_last || fits(line) => line.extend([" ", word]),
                _ => lines.push(word.to_owned()),
            }
        }
        for (index, line) in lines.iter().enumerate() {
            self.text((x, top + LINE * (index + 1) as f64 - 2.0), class, line, width);
        }
        top + LINE * lines.len() as f64
    }

    /// A key to the series, wrapped to the width. `dashed` shows their lines too.
    pub(super) fn legend(&mut self, names: &[String], dashed: bool) {
        let sample = if dashed { 30.0 } else { 10.0 };
        let mut x = WIDTH;
        for (series, name) in names.iter().enumerate() {
            let width = sample + 18.0 + LETTER * name.chars().count() as f64;
            if x + width > WIDTH {
                (x, self.y) = (0.0, self.y + LINE + 1.0);
            }
            let y = self.y - 7.0;
            if dashed {
                self.line(&[(x, y), (x + sample, y)], &format!("curve {}", class_of(series)));
            }
            self.marker((x + sample / 2.0, y), series);
            let top = y + 6.0 - LINE;
            let bottom = self.paragraph((x + sample + 5.0, top), "", name, WIDTH - sample - 5.0, 4);
            self.y += (bottom - top - LINE).max(0.0);
            x += width;
        }
    }

    pub(super) fn finish(self, name: &'static str) -> Plot {
        let [width, height] = [WIDTH + 8.0, self.y.ceil() + 4.0];
        let (label, style) = (escaped(&self.title), include_str!("canvas.css"));
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="plot" width="460" viewBox="-4 0 {width} {height}" role="img" aria-label="{label}"><style>{style}</style><rect class="ground" x="-4" width="{width}" height="{height}"/>{}</svg>"#,
            self.svg
        );
        Plot { name, title: self.title, svg }
    }
}

fn escaped(text: &str) -> String {
    let Ok(safe) = escape(fit_for_markup(&text.replace(char::is_control, " ")), Html);
    safe.to_string()
}
