//! The page that a site can show its players: are the dice rigged, is anyone favoured, and who was lucky.

mod dice;
mod luck;
mod wins;

use super::document::{Block, Document, Front, Note, Section};
use super::line::{Line, Span, phrase};
use crate::language::{Language, say};
use crate::stats::{Confidence, Estimate};
use crate::verify::logs::{Counts, LEVEL, Summary};
pub(crate) use wins::{BENCHMARKS, Benchmarked};

/// Writes figures in one language.
#[derive(Clone, Copy)]
struct Writer(Language);

/// The confidence for each of so many intervals, so that chance accuses no more often than the tests of the dice do.
fn confidence(intervals: usize) -> Confidence {
    Confidence::USUAL.part(LEVEL / (2.0 * Confidence::USUAL.tail())).shared_by(intervals)
}

impl Writer {
    fn percent(self, share: f64) -> String {
        say!(self.0, "percent", number = self.0.number(100.0 * share, 1))
    }

    fn range(self, estimate: Estimate, write: impl Fn(f64) -> String) -> String {
        say!(self.0, "range", low = write(estimate.low), high = write(estimate.high))
    }

    fn share(self, share: Estimate) -> Line {
        Line::from(self.percent(share.value)).aside(self.range(share, |end| self.percent(end)))
    }

    fn count(self, count: u64) -> Line {
        self.0.number(count as f64, 0).into()
    }

    fn badge(self, is_unusual: bool) -> Line {
        let badge = match is_unusual {
            true => Span::Badge("unfair", say!(self.0, "audit-unusual")),
            false => Span::Badge("fair", say!(self.0, "audit-usual")),
        };
        Line(vec![badge])
    }

    fn conduct(self, &Counts { games, violating, unreadable, unfinished, .. }: &Counts, has_dialect: bool) -> Note {
        let language = self.0;
        let mut lines = vec![phrase!(language, "audit-conduct", games = games, violating = violating)];
        lines.extend((unreadable > 0).then(|| phrase!(language, "audit-unreadable", count = unreadable)));
        lines.extend((unfinished > 0).then(|| phrase!(language, "audit-unfinished", count = unfinished)));
        lines.extend(has_dialect.then(|| phrase!(language, "audit-dialect")));
        Note { heading: say!(language, "audit-rules"), lines: vec![Line::joined(lines, " ")] }
    }
}

/// `has_dialect` says that the games were read under other options than they were given.
pub(crate) fn page(language: Language, total: &Summary, tables: &[Benchmarked<'_>], has_dialect: bool) -> String {
    let writer = Writer(language);
    let (audit, wins, players) = (total.dice.audit(), wins::Wins::new(writer, tables), total.ledger.rollers());
    let dice = audit.as_ref().map(|audit| dice::Dice { writer, audit });
    let mut sure: Vec<Line> = dice.iter().flat_map(dice::Dice::reach).chain(wins.reach()).collect();
    sure.push(phrase!(language, "audit-sure", level = writer.percent(LEVEL)));
    sure.extend(total.ledger.is_cut.then(|| phrase!(language, "audit-cut")));
    let section = |id, title, blocks: Vec<Block>| Section { id, title, blocks };
    let sections = [
        section(
            "dice",
            say!(language, "audit-section-dice"),
            dice.as_ref().map(dice::Dice::blocks).unwrap_or_default(),
        ),
        section("wins", say!(language, "audit-section-wins"), wins.blocks()),
        section("luck", say!(language, "audit-section-luck"), luck::blocks(writer, &players)),
    ];
    let questions =
        dice.iter().map(|_| say!(language, "audit-question-dice")).chain([say!(language, "audit-question-wins")]);
    let front = Front {
        question: questions.collect::<Vec<_>>().join(" "),
        answer: Line::joined(dice.iter().map(dice::Dice::answer).chain(wins.answer()), " "),
        advice: writer.conduct(&total.counts, has_dialect),
        picture: dice.as_ref().map_or_else(|| wins.picture(), dice::Dice::picture),
        notes: vec![Note { heading: say!(language, "report-sure"), lines: sure }],
    };
    let sections = sections.into_iter().filter(|section| !section.blocks.is_empty()).collect();
    Document {
        language,
        title: say!(language, "audit-title", games = total.counts.games),
        front,
        sections,
        is_brief: false,
    }
    .html()
}
