//! The kinds of plot in a report.

use super::canvas::{AXIS, BAND, Canvas, GRID, Scale, WIDTH, colour};
use crate::stats::Estimate;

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

/// What the plots with series have in common.
pub(crate) struct Chart<'a> {
    pub(crate) name: &'static str,
    pub(crate) title: &'a str,
    pub(crate) series: &'a [String],
    /// What the numbers on the main axis are.
    pub(crate) unit: &'a str,
    /// Half the width of a band to shade around zero.
    pub(crate) band: f64,
}

/// A label, and an estimate for each series that has one.
pub(crate) type Group = (String, Vec<Option<Estimate>>);

const BELOW_TITLE: f64 = 30.0;

impl Chart<'_> {
    fn scale(&self, groups: &[Group], from: f64, to: f64) -> Scale {
        let ends = groups
            .iter()
            .flat_map(|(_, estimates)| estimates.iter().flatten())
            .flat_map(|one| [one.low, one.value, one.high]);
        Scale::covering(ends.chain([-1.2 * self.band, 1.2 * self.band]), from, to)
    }

    fn finish(&self, canvas: Canvas, height: f64) -> Plot {
        Plot { name: self.name, title: self.title.to_owned(), svg: canvas.finish(self.title, height) }
    }

    /// Each group's intervals as horizontal bars under its label.
    pub(crate) fn forest(&self, groups: &[Group]) -> Plot {
        const BAR: f64 = 11.0;
        let mut canvas = Canvas::default();
        let top = canvas.legend(self.series, BELOW_TITLE);
        let scale = self.scale(groups, 16.0, WIDTH - 16.0);
        let height_of = |(_, estimates): &Group| 30.0 + BAR * estimates.iter().flatten().count() as f64;
        let bottom = top + groups.iter().map(height_of).sum::<f64>();
        canvas.rectangle((scale.at(-self.band), top), (scale.at(self.band), bottom), BAND);
        for (x, label) in scale.ticks() {
            canvas.line(&[(x, top), (x, bottom)], GRID, 1.0);
            canvas.text((x, bottom + 19.0), "middle", &label, 9);
        }
        canvas.line(&[(scale.at(0.0), top), (scale.at(0.0), bottom)], "#9aa3ad", 1.0);
        let mut y = top;
        for group in groups {
            canvas.line(&[(0.0, y), (WIDTH, y)], GRID, 1.0);
            canvas.text((0.0, y + 18.0), "start", &group.0, 70);
            let present = group.1.iter().enumerate().filter_map(|(series, estimate)| Some((series, (*estimate)?)));
            for (bar, (series, estimate)) in present.enumerate() {
                let y = y + 30.0 + BAR * bar as f64;
                canvas.line(&[(scale.at(estimate.low), y), (scale.at(estimate.high), y)], colour(series), 2.0);
                canvas.marker((scale.at(estimate.value), y), series);
            }
            y += height_of(group);
        }
        canvas.line(&[(0.0, bottom), (WIDTH, bottom)], AXIS, 1.0);
        canvas.text((WIDTH / 2.0, bottom + 41.0), "middle", self.unit, 70);
        self.finish(canvas, bottom + 50.0)
    }

    /// A legend, the unit, and grid lines for an upright scale. Returns the scale and the foot of the plot.
    fn frame(&self, canvas: &mut Canvas, scale: impl Fn(f64, f64) -> Scale) -> (Scale, f64) {
        let top = canvas.legend(self.series, BELOW_TITLE) + 32.0;
        let bottom = top + 220.0;
        let scale = scale(top + 220.0, top);
        canvas.text((0.0, top - 14.0), "start", self.unit, 70);
        canvas.rectangle((48.0, scale.at(-self.band)), (WIDTH, scale.at(self.band)), BAND);
        for (y, label) in scale.ticks() {
            canvas.line(&[(48.0, y), (WIDTH, y)], GRID, 1.0);
            canvas.text((41.0, y + 4.5), "end", &label, 7);
        }
        canvas.line(&[(48.0, scale.at(0.0)), (WIDTH, scale.at(0.0))], AXIS, 1.0);
        (scale, bottom)
    }

    /// A line for each series through the groups, with upright intervals.
    pub(crate) fn trend(&self, groups: &[Group]) -> Plot {
        let mut canvas = Canvas::default();
        let (scale, bottom) = self.frame(&mut canvas, |from, to| self.scale(groups, from, to));
        let centre = |group: usize| 48.0 + (WIDTH - 48.0) * (group as f64 + 0.5) / groups.len() as f64;
        for (group, (label, _)) in groups.iter().enumerate() {
            canvas.text((centre(group), bottom + 21.0), "middle", label, 66 / groups.len());
        }
        for series in 0..self.series.len() {
            let aside = 7.0 * (series as f64 - (self.series.len() - 1) as f64 / 2.0);
            let present = groups
                .iter()
                .enumerate()
                .filter_map(|(group, (_, estimates))| Some((centre(group) + aside, estimates[series]?)));
            let points: Vec<(f64, Estimate)> = present.collect();
            canvas.line(
                &points.iter().map(|&(x, estimate)| (x, scale.at(estimate.value))).collect::<Vec<_>>(),
                colour(series),
                1.2,
            );
            for (x, estimate) in points {
                canvas.line(&[(x, scale.at(estimate.low)), (x, scale.at(estimate.high))], colour(series), 2.0);
                canvas.marker((x, scale.at(estimate.value)), series);
            }
        }
        self.finish(canvas, bottom + 32.0)
    }

    /// A curve for each series, with its marker at its peak.
    pub(crate) fn curves(&self, curves: &[Vec<(f64, f64)>], across: &str) -> Plot {
        let mut canvas = Canvas::default();
        let points = || curves.iter().flatten();
        let (upright, bottom) =
            self.frame(&mut canvas, |from, to| Scale::covering(points().map(|point| point.1).chain([0.0]), from, to));
        let level = Scale::covering(points().map(|point| point.0), 48.0, WIDTH - 16.0);
        level.ticks().for_each(|(x, label)| canvas.text((x, bottom + 20.0), "middle", &label, 9));
        canvas.text((WIDTH / 2.0 + 16.0, bottom + 42.0), "middle", across, 70);
        for (series, curve) in curves.iter().enumerate() {
            let drawn: Vec<(f64, f64)> = curve.iter().map(|&(x, y)| (level.at(x), upright.at(y))).collect();
            canvas.line(&drawn, colour(series), 2.0);
            drawn
                .into_iter()
                .min_by(|one, other| one.1.total_cmp(&other.1))
                .into_iter()
                .for_each(|peak| canvas.marker(peak, series));
        }
        self.finish(canvas, bottom + 52.0)
    }
}

/// One square of a heat map: how hot it is from 0 to 1, and two lines of text.
pub(crate) type Patch = (f64, String, String);

/// A grid of patches, each axis with its name and its values. `patch` takes a row and a column.
pub(crate) fn heat_map(
    name: &'static str,
    title: &str,
    axes: [(&str, &[String]); 2],
    patch: impl Fn(usize, usize) -> Option<Patch>,
) -> Plot {
    const LEFT: f64 = 130.0;
    const TOP: f64 = 80.0;
    const ROW: f64 = 54.0;
    let [(down, rows), (across, columns)] = axes;
    let mut canvas = Canvas::default();
    let width = (WIDTH - LEFT) / columns.len() as f64;
    let centre = |column: usize| LEFT + width * (column as f64 + 0.5);
    let room = (width / 8.0) as usize;
    canvas.text((LEFT + (WIDTH - LEFT) / 2.0, TOP - 32.0), "middle", across, 50);
    canvas.text((0.0, TOP - 10.0), "start", down, 16);
    columns
        .iter()
        .enumerate()
        .for_each(|(column, label)| canvas.text((centre(column), TOP - 10.0), "middle", label, room));
    for (row, label) in rows.iter().enumerate() {
        let y = TOP + ROW * row as f64;
        canvas.text((LEFT - 10.0, y + 31.0), "end", label, 14);
        for column in 0..columns.len() {
            let x = centre(column);
            let found = patch(row, column);
            // From cream to a red that is still light enough to read on.
            let blend = |heat: f64| {
                [(254.0, 232.0), (246.0, 106.0), (228.0, 84.0)].map(|(cold, hot)| (cold + (hot - cold) * heat) as u8)
            };
            let [red, green, blue] = found.as_ref().map_or([243, 245, 247], |patch| blend(patch.0));
            canvas.rectangle(
                (x - width / 2.0 + 1.0, y + 1.0),
                (x + width / 2.0 - 1.0, y + ROW - 1.0),
                &format!("#{red:02x}{green:02x}{blue:02x}"),
            );
            let (_, first, second) = found.unwrap_or((0.0, "skipped".to_owned(), String::new()));
            canvas.text((x, y + 23.0), "middle", &first, room);
            canvas.text((x, y + 42.0), "middle", &second, room);
        }
    }
    Plot { name, title: title.to_owned(), svg: canvas.finish(title, TOP + ROW * rows.len() as f64 + 6.0) }
}
