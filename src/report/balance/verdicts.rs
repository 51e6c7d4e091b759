//! Verdicts in words: who is favoured, what the verdict rests on, and the table of them all.

use super::narrator::Narrator;
use crate::balance::{Cell, Doubt, Figure, Judgement, Measure, Verdict};
use crate::language::say;
use crate::report::document::TextTable;
use crate::report::line::{Line, Span, phrase};

/// A verdict as a reader sees it. One that is pinned to the margin is an answer, and not a failure to find one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Call {
    Fair,
    Unfair,
    Edge,
    Undecided,
}

impl Call {
    pub(super) const ALL: [Call; 4] = [Call::Fair, Call::Unfair, Call::Edge, Call::Undecided];

    pub(super) fn of(judgement: Judgement) -> Call {
        match (judgement.verdict, judgement.doubt) {
            (Verdict::Fair, _) => Call::Fair,
            (Verdict::Unfair, _) => Call::Unfair,
            (_, Some(Doubt::Edge)) => Call::Edge,
            _ => Call::Undecided,
        }
    }

    /// Its name in styles and in the choices of messages.
    pub(super) fn key(self) -> &'static str {
        ["fair", "unfair", "edge", "undecided"][self as usize]
    }
}

/// The share that a cell's verdict rests on, where that of whoever is favoured would not bear it out.
fn deciding(cell: &Cell) -> Option<&Figure> {
    let agrees = |figure: &&Figure| figure.judgement.is_some_and(|own| own.verdict == cell.fairness.verdict);
    let shares = cell.figures.iter().filter(|figure| figure.measure.is_judged() && !figure.by_symmetry).filter(agrees);
    let lowest = shares.min_by(|one, other| one.estimate.value.total_cmp(&other.estimate.value));
    lowest.filter(|_| cell.favoured().filter(agrees).is_none())
}

impl Narrator<'_> {
    pub(super) fn word(&self, judgement: Judgement) -> String {
        say!(self.language, "verdict", call = Call::of(judgement).key())
    }

    pub(super) fn badge(&self, judgement: Judgement) -> Line {
        Line(vec![Span::Badge(Call::of(judgement).key(), self.word(judgement))])
    }

    /// Why a cell has no shares to speak of, if no one won any of its games.
    pub(super) fn no_winner(&self, cell: &Cell) -> Option<String> {
        let tally = &cell.tally;
        (tally.won() == 0).then(|| match tally.games() {
            all if all == tally.unfinished() => say!(self.language, "standing-unfinished", turns = self.plan.max_turns),
            all if all == tally.drawn() => say!(self.language, "standing-drawn"),
            _ => say!(self.language, "standing-no-winner"),
        })
    }

    /// `red wins 51.2% (50.4% to 52.0%)`.
    pub(super) fn wins(&self, cell: &Cell, figure: &Figure) -> String {
        say!(self.language, "standing-wins", who = self.holder(cell, figure), share = self.figure(cell, figure).full())
    }

    /// Who is favoured and by how much, as a clause.
    pub(super) fn standing(&self, cell: &Cell) -> String {
        let language = self.language;
        let Some(best) = cell.favoured().filter(|_| cell.tally.won() > 0) else {
            return self.no_winner(cell).unwrap_or_default();
        };
        let lead = match cell.fairness.verdict {
            _ if best.estimate.low <= cell.even() => "none",
            Verdict::Fair => "slight",
            _ => "clear",
        };
        let [who, share] = [self.holder(cell, best), self.figure(cell, best).full()];
        let standing =
            say!(language, "standing", lead = lead, who = who, share = share, even = self.percent(cell.even()));
        match deciding(cell) {
            Some(other) => say!(language, "standing-while", standing = standing, other = self.wins(cell, other)),
            None => standing,
        }
    }

    /// `the game is fair with these rules`, as a clause.
    pub(super) fn verdict(&self, judgement: Judgement, rules: Line) -> Line {
        let call = Call::of(judgement).key();
        phrase!(self.language, "verdict-with", call = call, verdict = self.badge(judgement), rules = rules)
    }

    /// The best first turn of a variant, and what that makes of its verdict.
    pub(super) fn opening(&self, variant: usize) -> Option<Line> {
        let cell = self.findings.strongest(variant);
        let best = cell.best_opening()?;
        let upshot = match cell.fairness.verdict {
            Verdict::Fair if self.findings.is_undone(variant) => "undone",
            Verdict::Undecided if self.findings.is_undone(variant) => "settled",
            Verdict::Fair if best.estimate.value > cell.even() + self.plan.margin => "doubtful",
            _ => "none",
        };
        let share = self.figure(cell, best).full();
        Some(phrase!(self.language, "opening", turn = &best.subject, share = share, upshot = upshot))
    }

    /// Whether the seat decides the place, in a variant that is played out for places.
    pub(super) fn places(&self, variant: usize) -> Option<Line> {
        let cell = self.findings.strongest(variant);
        let (judgement, best) = cell.places.zip(cell.best_placed())?;
        let by_order = cell.figures.iter().filter(|figure| figure.measure == Measure::MeanPlaceByOrder);
        let average = by_order.map(|figure| figure.estimate.value).sum::<f64>() / cell.tally.seats as f64;
        Some(phrase!(
            self.language,
            "places",
            rules = self.mention(variant),
            call = Call::of(judgement).key(),
            who = self.holder(cell, best),
            place = self.figure(cell, best).full(),
            average = self.language.number(average, 2),
        ))
    }

    /// A variant at the side of a table, with what it means.
    pub(super) fn side(&self, variant: usize) -> Line {
        Line::strong(self.name(variant)).aside(self.meaning(variant))
    }

    /// A verdict in a table, with the shares behind it.
    pub(super) fn verdict_entry(&self, cell: &Cell) -> Line {
        let language = self.language;
        let shares = match self.no_winner(cell) {
            Some(reason) => vec![reason],
            None => cell.favoured().into_iter().chain(deciding(cell)).map(|share| self.wins(cell, share)).collect(),
        };
        let doubt = cell.fairness.doubt.filter(|_| cell.tally.won() > 0).and_then(|doubt| match doubt {
            Doubt::Edge => None,
            Doubt::Games => Some(say!(language, "doubt-games")),
            Doubt::Learners => Some(say!(language, "doubt-learners")),
            Doubt::Unfinished => Some(say!(language, "doubt-unfinished")),
        });
        let opening = cell
            .best_opening()
            .map(|best| say!(language, "opening-short", turn = &best.subject, share = self.figure(cell, best).full()));
        shares.into_iter().chain(doubt).chain(opening).fold(self.badge(cell.fairness), Line::aside)
    }

    /// Every verdict. The level that decides comes first, so that it is in sight on a phone.
    pub(super) fn verdict_table(&self) -> TextTable {
        let levels = self.plan.levels.iter().rev().map(|level| self.level(&level.agent));
        let row = |variant| {
            let verdicts = self.findings.row(variant).iter().rev().map(|cell| self.verdict_entry(cell));
            [self.side(variant)].into_iter().chain(verdicts).collect()
        };
        let header = [say!(self.language, "table-variant")].into_iter().chain(levels).collect();
        TextTable { header, rows: self.variants().map(row).collect() }
    }
}
