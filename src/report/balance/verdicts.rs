//! Verdicts in words: who is favoured, what the verdict rests on, and the table of them all.

use super::report::Report;
use crate::balance::{Cell, Conclusion, Doubt, Figure, Measure, Verdict};
use crate::language::{decimal, say};
use crate::report::document::TextTable;
use crate::report::line::{Line, Span, phrase};

/// A verdict as a reader sees it. One that is pinned to the margin is an answer, and not a failure to find one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ShownVerdict {
    Fair,
    Unfair,
    Edge,
    Undecided,
}

impl ShownVerdict {
    pub(super) const ALL: [ShownVerdict; 4] =
        [ShownVerdict::Fair, ShownVerdict::Unfair, ShownVerdict::Edge, ShownVerdict::Undecided];

    pub(super) fn of(conclusion: Conclusion) -> ShownVerdict {
        match (conclusion.verdict, conclusion.doubt) {
            (Verdict::Fair, _) => ShownVerdict::Fair,
            (Verdict::Unfair, _) => ShownVerdict::Unfair,
            (_, Some(Doubt::Edge)) => ShownVerdict::Edge,
            _ => ShownVerdict::Undecided,
        }
    }

    /// Its name in styles and in the choices of messages.
    pub(super) fn key(self) -> &'static str {
        ["fair", "unfair", "edge", "undecided"][self as usize]
    }
}

/// The share that a cell's verdict rests on, where that of whoever is favoured would not bear it out.
fn deciding(cell: &Cell) -> Option<&Figure> {
    let agrees = |figure: &&Figure| figure.conclusion.is_some_and(|own| own.verdict == cell.fairness.verdict);
    if cell.favoured().is_some_and(|best| agrees(&best)) {
        return None;
    }
    cell.shares().filter(agrees).min_by(|one, other| one.estimate.value.total_cmp(&other.estimate.value))
}

/// The one share that says most of a cell: the highest, unless the game is unfair only by another.
pub(super) fn telling_share(cell: &Cell) -> Option<&Figure> {
    deciding(cell).filter(|_| cell.fairness.verdict == Verdict::Unfair).or(cell.favoured())
}

impl Report<'_> {
    pub(super) fn verdict_word(&self, conclusion: Conclusion) -> String {
        say!(self.language, "verdict", call = ShownVerdict::of(conclusion).key())
    }

    pub(super) fn badge(&self, conclusion: Conclusion) -> Line {
        Line(vec![Span::Badge(ShownVerdict::of(conclusion).key(), self.verdict_word(conclusion))])
    }

    /// Why a cell has no shares to speak of, if no one won any of its games.
    pub(super) fn no_winner(&self, cell: &Cell) -> Option<String> {
        let tally = &cell.tally;
        if tally.won() > 0 {
            None
        } else if tally.unfinished() == tally.games() {
            Some(say!(self.language, "standing-unfinished", turns = self.plan.max_turns))
        } else if tally.drawn() == tally.games() {
            Some(say!(self.language, "standing-drawn"))
        } else {
            Some(say!(self.language, "standing-no-winner"))
        }
    }

    /// `red wins 51.2% (50.4% to 52.0%)`.
    pub(super) fn wins(&self, cell: &Cell, figure: &Figure) -> String {
        say!(self.language, "standing-wins", who = self.owner(cell, figure), share = self.figure(cell, figure).full())
    }

    /// Who wins most, in a few words, with the draws that their share leaves out.
    pub(super) fn lead_in_brief(&self, cell: &Cell) -> String {
        if let Some(reason) = self.no_winner(cell) {
            return reason;
        }
        let wins = cell.favoured().map(|best| self.wins(cell, best)).unwrap_or_default();
        if cell.tally.drawn() == 0 {
            return wins;
        }
        say!(self.language, "standing-wins-drawn", wins = wins, drawn = self.language.percent(cell.drawn(), 1))
    }

    /// Who is favoured and by how much, as a clause.
    pub(super) fn lead_clause(&self, cell: &Cell) -> String {
        let language = self.language;
        if let Some(reason) = self.no_winner(cell) {
            return reason;
        }
        let Some(best) = cell.favoured() else { return String::new() };
        let lead = match cell.fairness.verdict {
            _ if cell.is_one_learner() => "learner",
            _ if best.estimate.low <= cell.even() => "none",
            Verdict::Fair => "slight",
            _ => "clear",
        };
        let has_draws = cell.tally.drawn() > 0;
        let mut standing = say!(
            language,
            "standing",
            lead = lead,
            who = self.owner(cell, best),
            share = self.figure(cell, best).full(),
            draws = if has_draws { "yes" } else { "no" },
            even = self.percent(cell.even()),
        );
        if let Some(other) = deciding(cell) {
            standing = say!(language, "standing-while", standing = standing, other = self.wins(cell, other));
        }
        if has_draws {
            standing = say!(language, "standing-draws", standing = standing, drawn = language.percent(cell.drawn(), 1));
        }
        standing
    }

    /// `the game is fair with these rules`, as a clause.
    pub(super) fn verdict_clause(&self, conclusion: Conclusion, rules: Line) -> Line {
        let call = ShownVerdict::of(conclusion).key();
        phrase!(self.language, "verdict-with", call = call, verdict = self.badge(conclusion), rules = rules)
    }

    /// The best first turn of a variant, and what that makes of its verdict.
    pub(super) fn opening(&self, variant: usize) -> Option<Line> {
        let cell = self.findings.strongest(variant);
        let best = cell.best_opening()?;
        let upshot = match cell.fairness.verdict {
            Verdict::Fair if cell.is_undone() => "undone",
            Verdict::Undecided if cell.is_undone() => "settled",
            Verdict::Fair if best.estimate.value > cell.even() + self.plan.margin => "doubtful",
            _ => "none",
        };
        let share = self.figure(cell, best).full();
        Some(phrase!(self.language, "opening", turn = &best.subject, share = share, upshot = upshot))
    }

    /// The same, where it is not clear which variant is meant.
    pub(super) fn opening_with_rules(&self, variant: usize) -> Option<Line> {
        let opening = self.opening(variant)?;
        Some(phrase!(self.language, "with-rules", rules = self.name_in_text(variant), sentence = opening))
    }

    /// Whether the seat decides the place, in a variant that is played out for places.
    pub(super) fn places(&self, variant: usize) -> Option<Line> {
        let cell = self.findings.strongest(variant);
        let (conclusion, best) = cell.places.zip(cell.best_placed())?;
        let by_order = cell.figures.iter().filter(|figure| figure.measure == Measure::MeanPlaceByOrder);
        let average = by_order.map(|figure| figure.estimate.value).sum::<f64>() / cell.tally.seats as f64;
        Some(phrase!(
            self.language,
            "places",
            rules = self.name_in_text(variant),
            call = ShownVerdict::of(conclusion).key(),
            who = self.owner(cell, best),
            place = self.figure(cell, best).full(),
            average = self.language.number(average, 2),
        ))
    }

    /// A variant at the side of a table, with what it means.
    pub(super) fn row_heading(&self, variant: usize) -> Line {
        Line::strong(self.name(variant)).aside(self.description(variant))
    }

    /// A verdict in a table, with the shares behind it.
    pub(super) fn verdict_entry(&self, cell: &Cell) -> Line {
        let language = self.language;
        let mut asides = vec![self.lead_in_brief(cell)];
        if cell.tally.won() > 0 {
            asides.extend(deciding(cell).map(|share| self.wins(cell, share)));
            asides.extend(match cell.fairness.doubt {
                None | Some(Doubt::Edge) => None,
                Some(Doubt::Games) => Some(say!(language, "doubt-games")),
                Some(Doubt::Learners) => Some(say!(language, "doubt-learners")),
                Some(Doubt::Unfinished) => Some(say!(language, "doubt-unfinished")),
                Some(Doubt::OneLearner) => Some(say!(language, "doubt-one-learner")),
            });
        }
        if let Some(best) = cell.best_opening() {
            asides.push(say!(language, "opening-short", turn = &best.subject, share = self.figure(cell, best).full()));
        }
        if let Some(yields) = cell.frequent_yields() {
            asides.push(say!(language, "yields-short", times = decimal(yields.estimate.value, 1)));
        }
        asides.into_iter().fold(self.badge(cell.fairness), Line::aside)
    }

    /// Every verdict. The level that decides comes first, so that it is in sight on a phone.
    pub(super) fn verdict_table(&self) -> TextTable {
        let levels = self.plan.levels.iter().rev().map(|level| self.level(&level.agent));
        let row = |variant| {
            let verdicts = self.findings.row(variant).iter().rev().map(|cell| self.verdict_entry(cell));
            [self.row_heading(variant)].into_iter().chain(verdicts).collect()
        };
        let header = [say!(self.language, "table-variant")].into_iter().chain(levels).collect();
        TextTable { header, rows: self.variants().map(row).collect() }
    }
}
