//! The lesser findings, in sentences. Each says only what its interval supports.

use super::names::MAX_LISTED;
use super::report::Report;
use crate::balance::{Cell, Figure, Measure, Recommendation, Reversal, Verdict};
use crate::language::say;
use crate::report::line::{Line, phrase};

impl Report<'_> {
    /// The first few of some sentences, and one that counts the rest.
    fn first_few<T>(&self, things: Vec<T>, line: impl Fn(T) -> Line) -> Vec<Line> {
        let rest = things.len().saturating_sub(MAX_LISTED);
        let mut lines: Vec<Line> = things.into_iter().take(MAX_LISTED).map(line).collect();
        if rest > 0 {
            lines.push(phrase!(self.language, "findings-more", count = rest));
        }
        lines
    }

    /// What the variants change at the strongest level, the largest changes first.
    pub(super) fn effects_of_variants(&self) -> Vec<Line> {
        let language = self.language;
        if self.strongest_cells().any(Cell::is_one_learner) {
            return vec![phrase!(language, "effect-one-learner")];
        }
        let size = |figure: &Figure| figure.difference.map_or(0.0, |difference| difference.value.abs());
        let mut changed = Vec::new();
        let mut unchanged = Vec::new();
        for cell in self.strongest_cells() {
            let variant = cell.job.variant;
            if self.plan.variants[variant].baseline == variant {
                continue;
            }
            let shifted = cell.figures.iter().filter(|figure| figure.measure.has_verdict() && figure.differs());
            // Of shares that shift about as much, the first in order reads best.
            let share = shifted.reduce(|kept, other| if size(other) > 1.5 * size(kept) { other } else { kept });
            let length = cell.figure(Measure::MeanTurns, "").filter(|figure| figure.differs());
            let mut changes = Vec::new();
            let mut weight = 0.0;
            if let Some(change) = self.imbalance_change(cell)
                && cell.is_fairer()
            {
                changes.push(say!(language, "effect-fairer", points = change.full()));
            }
            if let Some(share) = share
                && let Some(points) = self.difference(share)
            {
                changes.push(say!(language, "effect-share", who = self.owner(cell, share), points = points.full()));
                weight += size(share);
            }
            if let Some(length) = length
                && let Some(turns) = self.difference(length)
            {
                changes.push(say!(language, "effect-length", turns = turns.full()));
                weight += 0.1 * size(length) / length.estimate.value;
            }
            if changes.is_empty() {
                unchanged.push(variant);
            } else {
                changed.push((weight, variant, language.list(changes)));
            }
        }
        changed.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut lines = self.first_few(changed, |(_, variant, changes)| {
            phrase!(language, "effect", rules = self.name_in_text(variant), changes = changes)
        });
        if !unchanged.is_empty() {
            lines.push(phrase!(language, "effect-none", variants = self.bold_names(unchanged)));
        }
        lines
    }

    pub(super) fn bold_names(&self, variants: Vec<usize>) -> Line {
        self.listed(variants, |variant| self.marked_name(variant))
    }

    /// How a choice was made: what is advised or came nearest, what fresh games made of it, and its rivals.
    pub(super) fn reasons(&self, recommendation: &Recommendation) -> Line {
        let language = self.language;
        let mut sentences = Vec::new();
        if !recommendation.keeps_baseline() {
            sentences.push(self.change(recommendation));
        } else if self.plan.repair {
            sentences.extend(self.advice());
        } else if let Some(fairest) = recommendation.fairest.filter(|&fairest| fairest != recommendation.baseline) {
            let base = self.name_in_text(recommendation.baseline);
            sentences.push(phrase!(language, "grounds-nearest", base = base, rules = self.name_in_text(fairest)));
            sentences.extend(recommendation.confirmation.as_ref().map(|fresh| self.confirmation(fresh)));
        } else {
            sentences.push(phrase!(language, "grounds-baseline", base = self.name_in_text(recommendation.baseline)));
            sentences.extend(recommendation.confirmation.as_ref().map(|fresh| self.confirmation(fresh)));
        }
        if let Some(variant) = recommendation.variant
            && !recommendation.rivals.is_empty()
        {
            let rivals = self.bold_names(recommendation.rivals.clone());
            sentences.push(phrase!(language, "grounds-rivals", rules = self.name_in_text(variant), rivals = rivals));
        }
        Line::joined(sentences, " ")
    }

    /// The variants that each limit rules out.
    pub(super) fn exclusions(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for (limit, words) in self.limits_in_words() {
            let excluded = self.findings.recommendations.iter().flat_map(|recommendation| &recommendation.excluded);
            let variants: Vec<usize> =
                excluded.filter(|&&(_, own)| own == limit).map(|&(variant, _)| variant).collect();
            if !variants.is_empty() {
                lines.push(phrase!(
                    self.language,
                    "limit-excludes",
                    limit = words,
                    variants = self.bold_names(variants)
                ));
            }
        }
        lines
    }

    /// All that depends on who plays.
    pub(super) fn effects_of_skill(&self) -> Vec<Line> {
        let featured = self.baselines_and_changes().into_iter().take(MAX_LISTED);
        let mut lines: Vec<Line> = featured.filter_map(|variant| self.levels_compared(variant)).collect();
        lines.extend(self.learners_compared());
        lines.extend(self.unfair_to_the_weak());
        lines.extend(self.first_few(self.findings.reversals.iter().collect(), |found| self.reversal(found)));
        let cell = self.findings.strongest(0);
        let language = self.language;
        if cell.tally.won() == 0 {
            return lines;
        }
        for figure in &cell.figures {
            let [level, share] = [self.level(&cell.job.level), self.figure(cell, figure).full()];
            lines.extend(match figure.measure {
                Measure::SkillShare => Some(phrase!(
                    language,
                    "skill-counts",
                    rules = self.name_in_text(0),
                    level = level,
                    others = self.players(&figure.subject),
                    share = share,
                    even = self.percent(cell.even()),
                )),
                Measure::BestReplyShare => Some(phrase!(language, "skill-reply", level = level, share = share)),
                _ => None,
            });
        }
        lines
    }

    /// The variants whose only unfair verdicts are below the strongest level.
    fn unfair_to_the_weak(&self) -> Option<Line> {
        let is_unfair = |cell: &&Cell| cell.fairness.verdict == Verdict::Unfair;
        let spared = self.variants().filter(|&variant| !is_unfair(&self.findings.strongest(variant)));
        let cases: Vec<&Cell> =
            spared.filter_map(|variant| self.findings.row(variant).iter().rfind(is_unfair)).collect();
        Some(phrase!(self.language, "skill-weak", cases = self.cases(cases)?))
    }

    fn reversal(&self, found: &Reversal) -> Line {
        let language = self.language;
        let cell = self.findings.strongest(found.variant);
        let what = match cell.figure(found.measure, &found.subject) {
            Some(share) if found.measure.has_verdict() => {
                say!(language, "reversal-share", who = self.owner(cell, share))
            }
            _ => say!(language, "reversal-length"),
        };
        phrase!(
            language,
            "reversal",
            rules = self.name_in_text(found.variant),
            what = what,
            mark = if found.of_difference { "baseline" } else { "average" },
            above = self.players(&found.above),
            below = self.players(&found.below),
        )
    }
}
