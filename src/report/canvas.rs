//! The pieces that plots are drawn from: scales, axes, markers and escaped text, in SVG.

use askama::filters::{Html, escape};

use crate::text::fit_for_markup;

pub(super) const WIDTH: f64 = 640.0;

/// Colours that stay apart under the common kinds of colour blindness. Each series also has a shape of its own.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#7b4ea3", "#b58900", "#444c56"];
const SHAPES: [&str; 6] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.6-3.6h7.2v7.2h-7.2z",
    "m0-5l4.8 8.4h-9.6z",
    "m0-5l5 5l-5 5l-5-5z",
    "m0 5l4.8-8.4h-9.6z",
    "m-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
];

/// How many series a plot can tell apart.
pub(crate) const MAX_SERIES: usize = COLOURS.len();

pub(super) const GRID: &str = "#e4e7eb";
pub(super) const AXIS: &str = "#5b6572";
pub(super) const BAND: &str = "#e3f3e8";

pub(super) fn colour(series: usize) -> &'static str {
    COLOURS[series % MAX_SERIES]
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
    /// A scale that covers the finite ones among `values`.
    pub(super) fn covering(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Scale {
        let ends = values.filter(|value| value.is_finite()).fold(None, |ends, value| {
            let (low, high): (f64, f64) = ends.unwrap_or((value, value));
            Some((low.min(value), high.max(value)))
        });
        let (low, high) = ends.map_or((0.0, 1.0), |(low, high)| (low, if high > low { high } else { low + 1.0 }));
        let power = 10f64.powf(((high - low) / 7.0).log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|digit| digit * power)
            .into_iter()
            .find(|step| (high - low) / step <= 7.0)
            .unwrap_or(10.0 * power);
        Scale { low: (low / step).floor() * step, high: (high / step).ceil() * step, step, from, to }
    }

    /// The coordinate of a value. One beyond the scale is put at its edge.
    pub(super) fn at(self, value: f64) -> f64 {
        self.from + (self.to - self.from) * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Each round value's coordinate and label.
    pub(super) fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        let steps = (self.low / self.step).round() as i64..=(self.high / self.step).round() as i64;
        steps
            .map(move |index| index as f64 * self.step)
            .map(move |value| (self.at(value), format!("{value:.decimals$}").replace('-', "−")))
    }
}

#[derive(Default)]
pub(super) struct Canvas(String);

impl Canvas {
    pub(super) fn line(&mut self, points: &[(f64, f64)], stroke: &str, width: f64) {
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.0 += &format!(
            r#"<polyline points="{}" fill="none" stroke="{stroke}" stroke-width="{width}"/>"#,
            points.join(" ")
        );
    }

    pub(super) fn rectangle(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64), fill: &str) {
        let x = x1.min(x2);
        let y = y1.min(y2);
        let width = (x2 - x1).abs();
        let height = (y2 - y1).abs();
        self.0 += &format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}"/>"#);
    }

    pub(super) fn marker(&mut self, (x, y): (f64, f64), series: usize) {
        self.0 += &format!(r#"<path d="M{x:.1} {y:.1}{}" fill="{}"/>"#, SHAPES[series % MAX_SERIES], colour(series));
    }

    /// Text of at most `room` characters. `anchor` is `start`, `middle` or `end`.
    pub(super) fn text(&mut self, (x, y): (f64, f64), anchor: &str, text: &str, room: usize) {
        let shown: String = if text.chars().count() > room {
            text.chars().take(room.saturating_sub(1)).chain(['…']).collect()
        } else {
            text.to_owned()
        };
        self.0 += &format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escaped(&shown));
    }

    /// A key to the series, wrapped to the width. Returns the height at which it ends.
    pub(super) fn legend(&mut self, names: &[String], top: f64) -> f64 {
        let mut x = 0.0;
        let mut y = top + 14.0;
        for (series, name) in names.iter().enumerate() {
            let width = 34.0 + 9.8 * name.chars().count().min(64) as f64;
            if x > 0.0 && x + width > WIDTH {
                (x, y) = (0.0, y + 21.0);
            }
            self.marker((x + 6.0, y - 4.5), series);
            self.text((x + 17.0, y), "start", name, 64);
            x += width;
        }
        y + 10.0
    }

    /// The whole picture, under a title.
    pub(super) fn finish(self, title: &str, height: f64) -> String {
        let title = escaped(title);
        let width = WIDTH + 16.0;
        let height = height.ceil();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 0 {width} {height}" role="img" aria-label="{title}" font-family="system-ui, Helvetica, Arial, sans-serif" font-size="13" fill="#20262e"><rect x="-8" width="{width}" height="{height}" fill="#fff"/><text class="title" y="20" font-size="15" font-weight="600">{title}</text>{}</svg>"##,
            self.0
        )
    }
}

fn escaped(text: &str) -> String {
    let Ok(safe) = escape(fit_for_markup(&text.replace(char::is_control, " ")), Html);
    safe.to_string()
}
