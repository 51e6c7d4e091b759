//! The first screen, in about sixty words: whether the game is fair, what to do, and how sure that is.
//!
//! It speaks of one baseline, has whole numbers and no ranges, and leaves all the rest to the answer in full.

use super::report::Report;
use super::verdicts::{ShownVerdict, telling_share};
use crate::balance::{Advice, Cell, Doubt, Grade, Measure, Recommendation, Verdict};
use crate::language::say;
use crate::report::document::{Front, Note};
use crate::report::line::{Line, Span, phrase};

/// The most words that a baseline's name and a change may take. The picture has longer ones in full.
const NAME_WORDS: usize = 8;
const CHANGE_WORDS: usize = 16;

fn words(text: &str) -> usize {
    text.split(' ').count()
}

/// Whether the advice is to leave things as they are.
fn is_restful(recommendation: &Recommendation) -> bool {
    matches!(recommendation.advice, Advice::KeepFair | Advice::KeepUnbeaten | Advice::KeepUndecided)
}

/// The variant that is put forward in place of the baseline, if one is.
fn change(recommendation: &Recommendation) -> Option<usize> {
    recommendation.variant.filter(|_| !recommendation.keeps_baseline())
}

impl Report<'_> {
    pub(super) fn first_screen(&self) -> Front {
        let language = self.language;
        let focus = self.most_pressing();
        Front {
            question: say!(language, "question-fair", game = self.game()),
            answer: Line::joined([self.short_verdict(focus)].into_iter().chain(self.other_verdicts(focus)), " "),
            advice: Note { heading: say!(language, "report-advice"), lines: vec![self.short_advice(focus)] },
            picture: self.answer_plot(focus.baseline, change(focus)),
            notes: vec![Note { heading: say!(language, "headline-sure"), lines: vec![self.short_certainty(focus)] }],
        }
    }

    /// The first baseline that is to be changed, or else needs other work, or else is furthest from fair.
    pub(super) fn most_pressing(&self) -> &Recommendation {
        let urgency = |own: &&Recommendation| {
            let verdict = self.findings.strongest(own.baseline).fairness.verdict;
            (change(own).is_some(), !is_restful(own), verdict == Verdict::Unfair, verdict != Verdict::Fair)
        };
        self.findings.recommendations.iter().rev().max_by_key(urgency).expect("a study has a baseline")
    }

    fn others<'s>(&'s self, focus: &'s Recommendation) -> impl Iterator<Item = &'s Recommendation> {
        self.findings.recommendations.iter().filter(|other| other.baseline != focus.baseline)
    }

    /// Whether there are several baselines, and the number of players tells them apart.
    fn is_by_table_size(&self) -> bool {
        let sizes: Vec<usize> = self.baselines().iter().map(|&own| self.plan.variants[own].seats.len()).collect();
        sizes.len() > 1 && (1..sizes.len()).all(|index| !sizes[..index].contains(&sizes[index]))
    }

    fn opening_badge(&self, cell: &Cell) -> Line {
        let word = Line::from(self.verdict_word(cell.fairness)).capitalised().plain();
        Line(vec![Span::Badge(ShownVerdict::of(cell.fairness).key(), word)])
    }

    /// A sentence for each verdict that the other baselines have.
    fn other_verdicts(&self, focus: &Recommendation) -> Vec<Line> {
        let language = self.language;
        let sentence = |call: ShownVerdict| {
            let has_it = |&own: &usize| ShownVerdict::of(self.findings.strongest(own).fairness) == call;
            let baselines: Vec<usize> = self.others(focus).map(|other| other.baseline).filter(has_it).collect();
            let verdict = self.opening_badge(self.findings.strongest(*baselines.first()?));
            Some(if self.is_by_table_size() {
                phrase!(language, "headline-tables", verdict = verdict, players = self.table_sizes(&baselines))
            } else {
                phrase!(language, "headline-cases", verdict = verdict, count = baselines.len())
            })
        };
        ShownVerdict::ALL.into_iter().filter_map(sentence).collect()
    }

    /// Which rules a verdict is about.
    fn scope(&self, baseline: usize) -> Line {
        let language = self.language;
        if self.is_by_table_size() || self.is_written(baseline) && self.chooses_players() {
            phrase!(language, "headline-for", players = self.table_sizes(&[baseline]))
        } else if self.is_written(baseline) {
            phrase!(language, "headline-written")
        } else if words(&self.name(baseline)) <= NAME_WORDS {
            phrase!(language, "headline-with", rules = self.marked_name(baseline))
        } else {
            phrase!(language, "headline-with-first")
        }
    }

    fn short_verdict(&self, focus: &Recommendation) -> Line {
        let language = self.language;
        let cell = self.findings.strongest(focus.baseline);
        let standing = self.no_winner(cell).or_else(|| {
            let share = telling_share(cell)?;
            let lead = match cell.fairness.verdict {
                Verdict::Undecided if share.estimate.covers(cell.even()) => "chance",
                Verdict::Fair => "close",
                _ => "clear",
            };
            Some(say!(
                language,
                "headline-share",
                who = self.owner(cell, share),
                share = language.percent(share.estimate.value, 0),
                draws = if cell.tally.drawn() > 0 { "yes" } else { "no" },
                lead = lead,
                even = language.percent(cell.even(), 0),
            ))
        });
        let (verdict, scope) = (self.opening_badge(cell), self.scope(focus.baseline));
        phrase!(language, "headline-verdict", verdict = verdict, scope = scope, standing = standing.unwrap_or_default())
    }

    fn short_advice(&self, focus: &Recommendation) -> Line {
        let language = self.language;
        let mut advice = match (change(focus), focus.advice) {
            (Some(variant), _) => self.short_change(focus, variant),
            (_, Advice::KeepFair) => phrase!(language, "headline-keep"),
            (_, Advice::KeepUnbeaten) => phrase!(language, "headline-keep-unbeaten"),
            (_, Advice::KeepUndone) => phrase!(language, "headline-keep-undone"),
            (_, Advice::KeepLooking) => phrase!(language, "headline-look"),
            (_, Advice::NoneFound) => phrase!(language, "headline-none-found", count = self.candidates()),
            (_, Advice::MoreTurns) => phrase!(language, "headline-more-turns"),
            (_, Advice::Nothing) => phrase!(language, "headline-nothing"),
            _ => phrase!(language, "headline-wait"),
        };
        if self.others(focus).next().is_some() && !is_restful(focus) {
            let scope = if self.is_by_table_size() {
                self.scope(focus.baseline)
            } else {
                phrase!(language, "headline-first-case")
            };
            advice = Line::joined([scope, advice], ", ");
        }
        let mut sentences = vec![advice];
        let cell = self.findings.strongest(change(focus).unwrap_or(focus.baseline));
        if let Some(share) = telling_share(cell).filter(|_| change(focus).is_some() && cell.tally.won() > 0) {
            let (who, share) = (self.owner(cell, share), language.percent(share.estimate.value, 0));
            sentences.push(phrase!(language, "headline-then", who = who, share = share));
        }
        sentences.extend(self.short_length(cell));
        if !self.others(focus).all(is_restful) {
            sentences.push(phrase!(language, "headline-more"));
        }
        Line::joined(sentences.into_iter().map(Line::capitalised), " ")
    }

    fn short_change(&self, focus: &Recommendation, variant: usize) -> Line {
        let base = &self.plan.variants[focus.baseline].rules;
        let told = [self.changes_from(&self.plan.variants[variant], base).join("; "), self.plain_name(variant)];
        let told = told.into_iter().find(|told| !told.is_empty() && words(told) <= CHANGE_WORDS);
        let change = told.map_or_else(|| phrase!(self.language, "headline-pictured"), Line::strong);
        let urge = match (focus.advice, focus.grade) {
            (Advice::WithinLimits, _) => "limits",
            (_, Some(Grade::Fair)) => "make",
            (_, Some(Grade::Unproven)) => "try",
            _ => "best",
        };
        phrase!(self.language, "headline-change", urge = urge, change = change)
    }

    /// How long a game takes, and what that is beside the baseline's. Unfinished games would make it too short.
    fn short_length(&self, cell: &Cell) -> Option<Line> {
        let language = self.language;
        if self.is_many(cell, cell.tally.unfinished()) {
            return None;
        }
        let minutes = self.minutes(cell.figure(Measure::MeanMinutes, "")?.estimate.value);
        let baseline = self.findings.strongest(self.plan.variants[cell.job.variant].baseline);
        let before = baseline.figure(Measure::MeanMinutes, "").filter(|_| baseline.job != cell.job);
        Some(match (self.change_in_length(cell), before.map(|before| self.minutes(before.estimate.value))) {
            (Some((way, part)), _) => {
                phrase!(language, "headline-length-change", way = way, part = self.percent(part), minutes = minutes)
            }
            (_, Some(before)) if before == minutes => phrase!(language, "headline-length-same", minutes = minutes),
            _ => phrase!(language, "headline-length", minutes = minutes),
        })
    }

    /// How firm the advised rules' verdict is, and the gravest reason that it may not hold at a table.
    fn short_certainty(&self, focus: &Recommendation) -> Line {
        let cell = self.findings.strongest(change(focus).unwrap_or(focus.baseline));
        let firmness = match (change(focus).and(focus.grade), cell.fairness.doubt) {
            (Some(Grade::Fair), _) => "fair",
            (Some(Grade::Unproven), _) if cell.is_fairer() => "fairer",
            (Some(Grade::Unproven), _) => "unproven",
            (Some(Grade::Undone), _) => "undone",
            (Some(Grade::Unfair), _) => "unfair",
            _ if self.standalone().refutation(focus).is_some() => "refuted",
            (_, Some(Doubt::Edge)) => "edge",
            (_, Some(Doubt::Games)) => "games",
            (_, Some(Doubt::Learners)) => "learners",
            (_, Some(Doubt::Unfinished)) => "unfinished",
            (_, Some(Doubt::OneLearner)) => "one-learner",
            (_, None) => "settled",
        };
        let cells = [self.findings.strongest(focus.baseline), cell];
        let caveat = if cells.iter().any(|cell| cell.frequent_yields().is_some()) {
            "yields"
        } else if self.plan.strongest().agent == "random" {
            "random"
        } else if !self.cautions(&cells).is_empty() {
            "cautions"
        } else {
            match self.settled_otherwise(cell.job.variant).map(|weaker| weaker.fairness.verdict) {
                Some(Verdict::Unfair) => "weak-unfair",
                Some(Verdict::Fair) if cell.fairness.verdict == Verdict::Unfair => "weak-fair",
                _ => "none",
            }
        };
        phrase!(self.language, "headline-certainty", firmness = firmness, caveat = caveat)
    }
}
