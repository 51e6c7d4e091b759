//! The question that a study puts, its answer in a few sentences, and what a game is like.

use super::report::Report;
use super::verdicts::ShownVerdict;
use crate::balance::{Cell, Measure};
use crate::language::{decimal, say};
use crate::report::line::{Line, phrase};

/// The most groups that get a sentence of their own on the first screen, and the most rows of its picture.
pub(super) const SENTENCES: usize = 3;
const ROWS: usize = 7;

impl Report<'_> {
    pub(super) fn question(&self) -> String {
        let language = self.language;
        let game = self.about.map_or_else(|| say!(language, "question-game"), |about| about.title.to_owned());
        let mut questions = vec![if self.findings.contested().next().is_none() {
            say!(language, "question-fair", game = game)
        } else {
            say!(language, "question-change", game = game)
        }];
        if self.strongest_cells().any(|cell| cell.places.is_some()) {
            questions.push(say!(language, "question-places"));
        }
        questions.join(" ")
    }

    /// The variants of the first screen: the baselines, the changes that are advised, and as many of the fairest
    /// others as fit.
    pub(super) fn featured(&self) -> Vec<usize> {
        let mut variants = self.baselines_and_changes();
        if self.baselines().len() == 1 || self.variants().len() <= ROWS + 1 {
            let mut others: Vec<usize> = self.variants().filter(|variant| !variants.contains(variant)).collect();
            let imbalance = |variant| self.findings.strongest(variant).fairness.bounds.high;
            others.sort_by(|&one, &other| imbalance(one).total_cmp(&imbalance(other)));
            variants.extend(others);
        }
        variants.truncate(if self.variants().len() == ROWS + 1 { ROWS + 1 } else { ROWS });
        variants.sort_by_key(|&variant| (self.plan.variants[variant].baseline, variant));
        variants
    }

    pub(super) fn answer(&self) -> Line {
        let language = self.language;
        let strongest = |variant| self.findings.strongest(variant);
        let baselines = self.baselines();
        let judged = |variant| {
            let verdict = self.verdict_clause(strongest(variant).fairness, self.name_in_text(variant));
            phrase!(language, "answer-because", verdict = verdict, standing = self.lead_clause(strongest(variant)))
        };
        // Of several baselines, those that are fair share a sentence.
        let is_fair = |&variant: &usize| ShownVerdict::of(strongest(variant).fairness) == ShownVerdict::Fair;
        let (fair, others): (Vec<usize>, Vec<usize>) =
            baselines.iter().partition(|&own| baselines.len() > 1 && is_fair(own));
        let together =
            fair.first().map(|&first| self.verdict_clause(strongest(first).fairness, self.names_in_text(&fair)));
        let spelled = if others.len() > SENTENCES { &others[..SENTENCES - 1] } else { &others[..] };
        let mut clauses: Vec<Line> = together.into_iter().chain(spelled.iter().map(|&own| judged(own))).collect();
        clauses[0] = phrase!(language, "answer-between", players = self.best_players(), verdict = clauses[0].clone());
        let full_stop = |clause| Line::joined([clause, ".".into()], "").capitalised();
        let mut sentences: Vec<Line> = clauses.into_iter().map(full_stop).collect();

        let rest = self.variants().filter(|variant| !fair.contains(variant) && !spelled.contains(variant));
        let rest: Vec<usize> = rest.collect();
        let is_single = baselines.len() == 1;
        for &baseline in &baselines {
            if is_single {
                sentences.extend(self.opening(baseline));
            } else if fair.contains(&baseline) && strongest(baseline).is_undone() {
                sentences.extend(self.opening_with_rules(baseline));
            }
        }
        match (&rest[..], &self.changes()[..]) {
            (&[variant], _) | (_, &[variant]) if is_single => {
                sentences.push(full_stop(judged(variant)));
                if strongest(variant).is_undone() {
                    sentences.extend(self.opening(variant));
                }
            }
            ([], _) => {}
            _ => sentences.push(self.verdict_counts(&rest)),
        }
        if let Some(teams) = self.variants().find(|&variant| !self.plan.variants[variant].teams.is_empty())
            && rest.len() > 1
            && rest.contains(&teams)
        {
            sentences.push(full_stop(judged(teams)));
        }
        sentences.extend(self.variants().find_map(|variant| self.places(variant)));
        sentences.extend(self.yielding());
        Line::joined(sentences, " ")
    }

    /// The variants whose restrictions often yield, so that their verdicts are not about the rules that they seem to be.
    fn yielding(&self) -> Option<Line> {
        let cases: Vec<_> = self.strongest_cells().filter_map(|cell| Some((cell, cell.frequent_yields()?))).collect();
        if cases.is_empty() {
            return None;
        }
        let cases = self.listed(cases, |(cell, yields)| {
            let times = decimal(yields.estimate.value, 1);
            phrase!(self.language, "answer-yields-case", times = times, rules = self.name_in_text(cell.job.variant))
        });
        Some(phrase!(self.language, "answer-yields", cases = cases))
    }

    /// How many of some variants have each verdict.
    fn verdict_counts(&self, variants: &[usize]) -> Line {
        let language = self.language;
        let part = |call: ShownVerdict| {
            let has_it = |&&variant: &&usize| ShownVerdict::of(self.findings.strongest(variant).fairness) == call;
            (call.key(), variants.iter().filter(has_it).count())
        };
        let parts: Vec<_> = ShownVerdict::ALL.into_iter().map(part).filter(|&(_, count)| count > 0).collect();
        match &parts[..] {
            &[(call, count)] => phrase!(language, "answer-all", count = count, call = call),
            parts => {
                let parts =
                    parts.iter().map(|&(call, count)| say!(language, "answer-part", count = count, call = call));
                phrase!(language, "answer-others", count = variants.len(), parts = language.list(parts))
            }
        }
    }

    /// How long a game of a variant takes and how much of it is luck. `None` if no game ended.
    pub(super) fn length_and_luck(&self, variant: usize) -> Option<Line> {
        let language = self.language;
        let cell = self.findings.strongest(variant);
        if cell.tally.unfinished() == cell.tally.games() {
            return None;
        }
        let value = |measure| Some(cell.figure(measure, "")?.estimate.value);
        let (minutes, turns) = (self.minutes(value(Measure::MeanMinutes)?), decimal(value(Measure::MeanTurns)?, 0));
        let mut line =
            phrase!(language, "character", rules = self.name_in_text(variant), minutes = minutes, turns = turns);
        if let Some(luck) = self.findings.luck(variant) {
            line = phrase!(language, "character-luck", length = line, luck = self.figure(cell, luck).full());
        }
        let share = cell.tally.share(cell.tally.unfinished() + cell.tally.cut_off()).value();
        if share >= 0.001 {
            line = phrase!(language, "character-unfinished", length = line, share = self.percent(share));
        }
        Some(Line::joined([line, ".".into()], ""))
    }

    /// What luck means here, if it was measured.
    pub(super) fn luck_defined(&self) -> Option<Line> {
        let (cell, luck) = self.findings.cells.iter().find_map(|cell| Some((cell, cell.luck()?)))?;
        let [strong, weak] = [self.level(&cell.job.level), self.players(&luck.subject)];
        Some(phrase!(self.language, "character-luck-defined", level = strong, beginners = weak))
    }

    /// The variant that changes the length of a game most, if that is by a twentieth or more.
    pub(super) fn largest_change_in_length(&self) -> Option<Line> {
        let turns = |cell: &Cell| {
            let turns = cell.figure(Measure::MeanTurns, "").filter(|turns| turns.differs())?;
            let change = turns.difference?.value;
            Some((cell.job.variant, change / (turns.estimate.value - change)))
        };
        let changes = self.strongest_cells().filter_map(turns).filter(|(_, part)| part.abs() >= 0.05);
        let (variant, part) = changes.max_by(|one, other| one.1.abs().total_cmp(&other.1.abs()))?;
        let way = if part > 0.0 { "longer" } else { "shorter" };
        let part = self.percent((100.0 * part.abs()).round() / 100.0);
        Some(phrase!(self.language, "character-change", rules = self.name_in_text(variant), way = way, part = part))
    }
}
