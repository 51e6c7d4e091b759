//! Are the dice rigged?

use super::writer::{Writer, confidence};
use crate::language::say;
use crate::report::canvas::Plot;
use crate::report::document::{Block, TextTable};
use crate::report::line::{Line, phrase};
use crate::report::plot::{Axis, Chart, Row};
use crate::stats::{Estimate, Share};
use crate::verify::logs::{Aspect, Audit, Measure};

/// The chance of each face, and of a double.
const FAIR: f64 = 1.0 / 6.0;

pub(super) struct Dice<'a> {
    pub(super) writer: Writer,
    pub(super) audit: &'a Audit,
}

impl Dice<'_> {
    fn whose(&self, test: &Measure) -> String {
        let language = self.writer.0;
        let own = |colour| say!(language, "holder-colour", colour = language.seat(colour));
        test.player.as_deref().map_or_else(|| say!(language, "audit-everyone"), own)
    }

    pub(super) fn answer(&self) -> Line {
        let (language, Audit { rolls, tests, biased, .. }) = (self.writer.0, self.audit);
        let fault = |test: &Measure| phrase!(language, "audit-bias", aspect = aspect(test), who = self.whose(test));
        let faults = Line::list(language, tests.iter().filter(|test| test.biased).take(3).map(fault));
        let (verdict, reason) = match (tests.is_empty(), biased) {
            (true, _) => (say!(language, "audit-dice-unknown"), phrase!(language, "audit-dice-few", rolls = *rolls)),
            (_, true) => (
                say!(language, "audit-dice-biased"),
                phrase!(language, "audit-dice-faults", rolls = *rolls, faults = faults),
            ),
            (_, false) => (
                say!(language, "audit-dice-fair"),
                phrase!(language, "audit-dice-pass", rolls = *rolls, tests = tests.len()),
            ),
        };
        Line::joined([Line::strong(verdict), reason], " ")
    }

    /// How small a bias could have been missed.
    pub(super) fn reach(&self) -> Option<Line> {
        let faces = self.audit.tests.iter().find(|test| test.player.is_none() && test.test == Aspect::Faces)?;
        let [share, fair] = [FAIR + faces.detectable, FAIR].map(|share| self.writer.percent(share));
        (!self.audit.biased).then(|| phrase!(self.writer.0, "audit-dice-reach", share = share, fair = fair))
    }

    /// How often each face came, and doubles.
    fn shares(&self) -> Vec<(String, Estimate)> {
        let (language, Audit { faces, doubles, pairs, .. }) = (self.writer.0, self.audit);
        let of = faces.iter().sum();
        let faces =
            (1u32..).zip(faces).map(|(face, &count)| (say!(language, "audit-face", face = face), Share { count, of }));
        let doubles = doubles.map(|share| Share { count: (share * *pairs as f64).round() as u64, of: *pairs });
        let all = faces.chain(doubles.map(|share| (say!(language, "audit-doubles"), share)));
        all.map(|(name, share)| (name, share.interval(confidence(7)))).collect()
    }

    pub(super) fn picture(&self) -> (Plot, String) {
        let language = self.writer.0;
        let row = |(label, share): (String, Estimate)| Row {
            label,
            verdict: self.writer.percent(share.value),
            bars: vec![vec![Some(share.map(|share| 100.0 * (share - FAIR)))]],
            ..Row::default()
        };
        let chart = Chart { name: "dice", title: say!(language, "audit-plot-dice"), series: &[], language };
        let axis = Axis { unit: say!(language, "audit-plot-dice-unit", fair = self.writer.percent(FAIR)), zone: None };
        (
            chart.forest(&[axis], &Vec::from_iter(self.shares().into_iter().map(row))),
            say!(language, "audit-plot-caption"),
        )
    }

    pub(super) fn blocks(&self) -> Vec<Block> {
        let (writer, language) = (self.writer, self.writer.0);
        let shares = TextTable {
            header: vec![
                say!(language, "audit-table-result"),
                say!(language, "audit-table-came"),
                say!(language, "audit-table-fair"),
            ],
            rows: self
                .shares()
                .into_iter()
                .map(|(name, share)| vec![name.into(), writer.share(share), writer.percent(FAIR).into()])
                .collect(),
        };
        let row = |test: &Measure| {
            let whose = Line::from(self.whose(test)).aside(say!(language, "audit-rolls", rolls = test.rolls));
            vec![whose, phrase!(language, "audit-test", aspect = aspect(test)), writer.badge(test.biased)]
        };
        let tests = TextTable {
            header: vec![
                say!(language, "audit-table-whose"),
                say!(language, "audit-table-test"),
                say!(language, "table-verdict"),
            ],
            rows: self.audit.tests.iter().map(row).collect(),
        };
        let tests =
            (!tests.rows.is_empty()).then(|| [Block::Paragraph(phrase!(language, "audit-tests")), Block::Table(tests)]);
        [Block::Table(shares)].into_iter().chain(tests.into_iter().flatten()).collect()
    }
}

fn aspect(test: &Measure) -> &'static str {
    match test.test {
        Aspect::Faces => "faces",
        Aspect::Doubles => "doubles",
        Aspect::Serial => "serial",
    }
}
