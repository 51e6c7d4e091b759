//! Are the dice rigged?

use super::unusual::{badge, confidence};
use crate::language::{Language, say};
use crate::report::canvas::Plot;
use crate::report::document::{Block, TextTable};
use crate::report::figures::Written;
use crate::report::line::{Line, phrase};
use crate::report::plot::{Axis, Chart, Row};
use crate::stats::{Estimate, Share};
use crate::text::Format;
use crate::verify::logs::{Audit, DiceTest, Roller, TestKind};

/// The chance of each face, and of a double.
const FAIR: f64 = 1.0 / 6.0;

/// The dice are called fair only if a face that came this often, half again its due, would have been found.
const GROSS: f64 = 0.25;

/// The most tests of named players that are listed. Beyond that, only those that find a bias are.
const LISTED: usize = 300;

pub(super) struct Dice<'a> {
    pub(super) language: Language,
    pub(super) audit: &'a Audit,
}

impl Dice<'_> {
    fn whose(&self, test: &DiceTest) -> String {
        let language = self.language;
        let player = test.player.as_deref().unwrap_or_default();
        match test.of {
            Roller::All => say!(language, "audit-everyone"),
            Roller::Colour => say!(language, "holder-colour", colour = language.seat(player)),
            Roller::Name => player.to_owned(),
        }
    }

    /// How often a face would have to come, in all the rolls together, to be found.
    fn detectable(&self) -> Option<f64> {
        let faces = self.audit.tests.iter().find(|test| test.of == Roller::All && test.test == TestKind::Faces)?;
        Some(FAIR + faces.detectable)
    }

    pub(super) fn answer(&self) -> Line {
        let (language, Audit { rolls, tests, biased, .. }) = (self.language, self.audit);
        let (verdict, reason) = if *biased {
            // One player's bias also shows, more faintly, in their colours' rolls and in everyone's.
            let mut found: Vec<&DiceTest> = tests.iter().filter(|test| test.biased).collect();
            found.sort_by(|one, other| one.p.total_cmp(&other.p));
            let fault =
                |test: &&DiceTest| phrase!(language, "audit-bias", aspect = aspect(test), who = self.whose(test));
            let faults = Line::list(language, found.iter().take(3).map(fault));
            (
                say!(language, "audit-dice-biased"),
                phrase!(language, "audit-dice-faults", rolls = *rolls, faults = faults),
            )
        } else if let Some(share) = self.detectable().filter(|&share| share <= GROSS) {
            let [share, fair] = [share, FAIR].map(|share| self.language.percent(share, 1));
            let reason = phrase!(language, "audit-dice-pass", rolls = *rolls, share = share, fair = fair);
            (say!(language, "audit-dice-fair"), reason)
        } else {
            (say!(language, "audit-dice-unknown"), phrase!(language, "audit-dice-few", rolls = *rolls))
        };
        Line::joined([Line::strong(verdict), reason], " ")
    }

    /// What could have been missed in the dice of a single player.
    pub(super) fn reach(&self) -> Vec<Line> {
        let (language, audit) = (self.language, self.audit);
        let mut lines = Vec::new();
        if let Some(biases) = audit.detectable_by_name() {
            let [best, worst] = biases.map(|bias| self.language.percent(FAIR + bias, 1));
            lines.push(phrase!(language, "audit-dice-reach", count = audit.tested_players, best = best, worst = worst));
        }
        if audit.untested_players > 0 {
            lines.push(phrase!(language, "audit-dice-untested", count = audit.untested_players));
        }
        if lines.is_empty() {
            lines.push(phrase!(language, "audit-dice-nameless"));
        }
        lines
    }

    /// How often each face came, and doubles.
    fn shares(&self) -> Vec<(String, Estimate)> {
        let (language, Audit { faces, doubles, pairs, .. }) = (self.language, self.audit);
        let of = faces.iter().sum();
        let faces =
            (1u32..).zip(faces).map(|(face, &count)| (say!(language, "audit-face", face = face), Share { count, of }));
        let doubles = doubles.map(|share| Share { count: (share * *pairs as f64).round() as u64, of: *pairs });
        let all = faces.chain(doubles.map(|share| (say!(language, "audit-doubles"), share)));
        all.map(|(name, share)| (name, share.interval(confidence(7)))).collect()
    }

    pub(super) fn picture(&self) -> (Plot, String) {
        let language = self.language;
        let row = |(label, share): (String, Estimate)| Row {
            label,
            verdict: self.language.percent(share.value, 1),
            bars: vec![vec![Some(share.map(|share| 100.0 * (share - FAIR)))]],
            ..Row::default()
        };
        let chart = Chart { name: "dice", title: say!(language, "audit-plot-dice"), series: &[], language };
        let axis =
            Axis { unit: say!(language, "audit-plot-dice-unit", fair = self.language.percent(FAIR, 1)), zone: None };
        (
            chart.forest(&[axis], &Vec::from_iter(self.shares().into_iter().map(row))),
            say!(language, "audit-plot-caption"),
        )
    }

    pub(super) fn blocks(&self) -> Vec<Block> {
        let language = self.language;
        let shares = TextTable {
            header: vec![
                say!(language, "audit-table-result"),
                say!(language, "audit-table-came"),
                say!(language, "audit-table-fair"),
            ],
            rows: self
                .shares()
                .into_iter()
                .map(|(name, share)| {
                    vec![
                        name.into(),
                        Written::new(language, Format::Percent(1), share).line(),
                        language.percent(FAIR, 1).into(),
                    ]
                })
                .collect(),
        };
        let row = |test: &DiceTest| {
            let whose = Line::from(self.whose(test)).aside(say!(language, "audit-rolls", rolls = test.rolls));
            let size = if test.test == TestKind::Serial { test.detectable } else { FAIR + test.detectable };
            let reach = say!(language, "audit-test-reach", aspect = aspect(test), share = language.percent(size, 1));
            vec![
                whose,
                phrase!(language, "audit-test", aspect = aspect(test)).aside(reach),
                badge(language, test.biased),
            ]
        };
        let are_few = self.audit.tests.iter().filter(|test| test.of == Roller::Name).count() <= LISTED;
        let listed = self.audit.tests.iter().filter(|test| test.of != Roller::Name || test.biased || are_few);
        let tests = TextTable {
            header: vec![
                say!(language, "audit-table-whose"),
                say!(language, "audit-table-test"),
                say!(language, "table-verdict"),
            ],
            rows: listed.map(row).collect(),
        };
        let mut blocks = vec![Block::Table(shares)];
        if !tests.rows.is_empty() {
            blocks.extend([Block::Paragraph(phrase!(language, "audit-tests")), Block::Table(tests)]);
        }
        if !are_few {
            blocks.push(Block::Paragraph(phrase!(language, "audit-tests-more")));
        }
        blocks
    }
}

fn aspect(test: &DiceTest) -> &'static str {
    match test.test {
        TestKind::Faces => "faces",
        TestKind::Doubles => "doubles",
        TestKind::Serial => "serial",
    }
}
