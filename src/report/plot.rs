//! The kinds of plot in a report.

use super::canvas::{Canvas, LETTER, LINE, Plot, Scale, WIDTH, class_of};
use crate::language::Language;
use crate::stats::Estimate;

/// What every plot has.
pub(crate) struct Chart<'a> {
    pub(crate) name: &'static str,
    pub(crate) title: String,
    /// The names of its series, unless it has only one.
    pub(crate) series: &'a [String],
    pub(crate) language: Language,
}

/// An axis of values.
pub(crate) struct Axis {
    /// What its numbers are.
    pub(crate) unit: String,
    /// The values that are acceptable, which are shaded. One end may be infinite.
    pub(crate) zone: Option<(f64, f64)>,
}

/// One thing that is measured.
#[derive(Default)]
pub(crate) struct Row {
    pub(crate) label: String,
    /// A word at the far end of the label.
    pub(crate) verdict: String,
    /// Smaller text under the label.
    pub(crate) note: String,
    /// For each axis, an estimate for each series that has one.
    pub(crate) bars: Vec<Vec<Option<Estimate>>>,
}

/// The room for the numbers of an upright axis, and that axis's length.
const LEFT: f64 = 34.0;
const TALL: f64 = 170.0;

impl Axis {
    /// The scale for one list of the rows' bars. It always has zero.
    fn scale(&self, rows: &[Row], index: usize, from: f64, to: f64) -> Scale {
        let estimates = rows.iter().flat_map(|row| row.bars[index].iter().flatten());
        let ends = estimates.flat_map(|one| [one.low, one.value, one.high]);
        let zone = self.zone.into_iter().flat_map(|(low, high)| [low, high]);
        Scale::covering(ends.chain(zone.map(|end| 1.1 * end)).chain([0.0]), from, to)
    }
}

impl Chart<'_> {
    /// Each row's intervals as horizontal bars under its label, on one axis or on several side by side.
    pub(crate) fn forest(&self, axes: &[Axis], rows: &[Row]) -> Plot {
        const BAR: f64 = 10.0;
        const GAP: f64 = 24.0;
        let mut canvas = Canvas::titled(&self.title);
        canvas.legend(self.series, false);
        let width = (WIDTH + 8.0) / axes.len() as f64;
        let left = |index: usize| 8.0 + width * index as f64;
        let scale = |(index, axis): (usize, &Axis)| axis.scale(rows, index, left(index), left(index) + width - GAP);
        let scales: Vec<Scale> = axes.iter().enumerate().map(scale).collect();
        let ticks = |canvas: &mut Canvas| {
            canvas.y += LINE;
            for (x, label) in scales.iter().flat_map(|scale| scale.ticks(self.language)) {
                canvas.text((x, canvas.y - 2.0), "soft middle", &label, WIDTH);
            }
        };
        let units = |canvas: &mut Canvas| {
            let top = canvas.y;
            for (index, axis) in axes.iter().enumerate() {
                let middle = left(index) + (width - GAP) / 2.0;
                canvas.y = canvas.y.max(canvas.paragraph((middle, top), "soft middle", &axis.unit, width - 6.0, 3));
            }
        };
        // A reader should not have to scroll to learn what the bars are.
        if rows.len() > 8 || axes.len() > 1 {
            units(&mut canvas);
            ticks(&mut canvas);
        }
        for row in rows {
            canvas.y += 5.0;
            let verdict = 1.15 * LETTER * row.verdict.chars().count() as f64;
            canvas.paragraph((WIDTH, canvas.y), "bold end", &row.verdict, WIDTH, 1);
            canvas.y = canvas.paragraph((0.0, canvas.y), "bold", &row.label, (WIDTH - verdict) / 1.05, 6);
            canvas.y = canvas.paragraph((0.0, canvas.y), "soft", &row.note, WIDTH * 1.05, 3);
            let top = canvas.y + 3.0;
            let bottom = top + BAR * row.bars[0].len() as f64 + 4.0;
            for ((axis, scale), bars) in axes.iter().zip(&scales).zip(&row.bars) {
                let ends = [f64::MIN, f64::MAX].map(|end| scale.at(end));
                canvas.line(&ends.map(|x| (x, bottom)), "grid");
                scale.ticks(self.language).for_each(|(x, _)| canvas.line(&[(x, top), (x, bottom)], "grid"));
                if let Some((low, high)) = axis.zone {
                    canvas.rectangle((scale.at(low), top), (scale.at(high), bottom), "zone");
                }
                canvas.line(&[(scale.at(0.0), top), (scale.at(0.0), bottom)], "axis");
                for (series, estimate) in bars.iter().enumerate().filter_map(|(series, bar)| Some((series, (*bar)?))) {
                    let y = top + 2.0 + BAR * (series as f64 + 0.5);
                    canvas.line(&[(scale.at(estimate.low), y), (scale.at(estimate.high), y)], &class_of(series));
                    canvas.marker((scale.at(estimate.value), y), series);
                }
            }
            canvas.y = bottom;
        }
        ticks(&mut canvas);
        units(&mut canvas);
        canvas.finish(self.name)
    }

    /// A canvas with a legend and an upright axis, which ends at its foot.
    fn frame(&self, axis: &Axis, scale: impl Fn(f64, f64) -> Scale) -> (Canvas, Scale) {
        let mut canvas = Canvas::titled(&self.title);
        canvas.legend(self.series, true);
        let top = canvas.paragraph((0.0, canvas.y + 4.0), "soft", &axis.unit, WIDTH, 2) + 10.0;
        let scale = scale(top + TALL, top);
        if let Some((low, high)) = axis.zone {
            canvas.rectangle((LEFT, scale.at(low)), (WIDTH, scale.at(high)), "zone");
        }
        for (y, label) in scale.ticks(self.language) {
            canvas.line(&[(LEFT, y), (WIDTH, y)], "grid");
            canvas.text((LEFT - 5.0, y + 4.0), "soft end", &label, WIDTH);
        }
        canvas.line(&[(LEFT, scale.at(0.0)), (WIDTH, scale.at(0.0))], "axis");
        canvas.y = top + TALL;
        (canvas, scale)
    }

    /// A line for each series through the rows, with upright intervals.
    pub(crate) fn trend(&self, axis: &Axis, rows: &[Row]) -> Plot {
        let (mut canvas, scale) = self.frame(axis, |from, to| axis.scale(rows, 0, from, to));
        let width = (WIDTH - LEFT) / rows.len() as f64;
        let centre = |row: usize| LEFT + width * (row as f64 + 0.5);
        // Neighbours take turns on two lines, so that each label has the width of two.
        let lines = if rows.len() > 3 { 2 } else { 1 };
        for (index, row) in rows.iter().enumerate() {
            let y = canvas.y + LINE * (1 + index % lines) as f64;
            canvas.text((centre(index), y), "middle", &row.label, width * lines as f64);
        }
        let count = rows.first().map_or(0, |row| row.bars[0].len());
        for series in 0..count {
            let aside = 6.0 * (series as f64 - (count - 1) as f64 / 2.0);
            let point = |(index, row): (usize, &Row)| Some((centre(index) + aside, row.bars[0][series]?));
            let points: Vec<(f64, Estimate)> = rows.iter().enumerate().filter_map(point).collect();
            let path: Vec<_> = points.iter().map(|&(x, estimate)| (x, scale.at(estimate.value))).collect();
            canvas.line(&path, &format!("curve {}", class_of(series)));
            for (x, estimate) in points {
                canvas.line(&[(x, scale.at(estimate.low)), (x, scale.at(estimate.high))], &class_of(series));
                canvas.marker((x, scale.at(estimate.value)), series);
            }
        }
        canvas.y += LINE * lines as f64 + 2.0;
        canvas.finish(self.name)
    }

    /// A curve for each series, with its marker at its peak.
    pub(crate) fn curves(&self, upright: &Axis, across: &str, curves: &[Vec<(f64, f64)>]) -> Plot {
        let points = || curves.iter().flatten();
        let heights = |from, to| Scale::covering(points().map(|point| point.1).chain([0.0]), from, to);
        let (mut canvas, upright) = self.frame(upright, heights);
        let level = Scale::covering(points().map(|point| point.0), LEFT, WIDTH - 14.0);
        for (x, label) in level.ticks(self.language) {
            canvas.text((x, canvas.y + LINE), "soft middle", &label, WIDTH);
        }
        for (series, curve) in curves.iter().enumerate() {
            let drawn: Vec<(f64, f64)> = curve.iter().map(|&(x, y)| (level.at(x), upright.at(y))).collect();
            canvas.line(&drawn, &format!("curve {}", class_of(series)));
            if let Some(peak) = drawn.into_iter().min_by(|one, other| one.1.total_cmp(&other.1)) {
                canvas.marker(peak, series);
            }
        }
        canvas.y = canvas.paragraph(((WIDTH + LEFT) / 2.0, canvas.y + LINE + 2.0), "soft middle", across, WIDTH, 1);
        canvas.finish(self.name)
    }

    /// A grid of patches, with a short label for each row and column. `patch` takes a row and a column, and gives a heat
    /// from 0 to 1 and two lines of text.
    pub(crate) fn heat_map(
        &self,
        rows: &[String],
        columns: &[String],
        patch: impl Fn(usize, usize) -> (f64, [String; 2]),
    ) -> Plot {
        const ROW: f64 = 40.0;
        let mut canvas = Canvas::titled(&self.title);
        let width = (WIDTH - LEFT) / columns.len() as f64;
        let centre = |column: usize| LEFT + width * (column as f64 + 0.5);
        canvas.y += LINE;
        for (column, label) in columns.iter().enumerate() {
            canvas.text((centre(column), canvas.y - 3.0), "middle", label, width);
        }
        for (row, label) in rows.iter().enumerate() {
            let y = canvas.y;
            canvas.text((0.0, y + 24.0), "", label, LEFT);
            for column in 0..columns.len() {
                let (heat, [first, second]) = patch(row, column);
                let [x, half] = [centre(column), width / 2.0 - 1.0];
                canvas.rectangle((x - half, y + 1.0), (x + half, y + ROW - 1.0), &format!("heat h{:.0}", 4.0 * heat));
                canvas.text((x, y + 17.0), "bold middle", &first, width);
                canvas.text((x, y + 32.0), "middle", &second, width);
            }
            canvas.y += ROW;
        }
        canvas.finish(self.name)
    }
}
