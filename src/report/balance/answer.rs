//! The answer in full: the question that a study puts, its verdicts in a few sentences, and what a game is like.

use super::report::Report;
use super::verdicts::ShownVerdict;
use crate::balance::{Cell, Measure};
use crate::language::{decimal, say};
use crate::report::document::Note;
use crate::report::line::{Line, phrase};

/// The most groups that get a sentence of their own.
const SENTENCES: usize = 3;

impl Report<'_> {
    /// Each part of the answer in full, under its heading.
    pub(super) fn full_answer(&self) -> Vec<Note> {
        let language = self.language;
        let mut notes = vec![
            Note { heading: self.question(), lines: vec![self.answer()] },
            Note { heading: say!(language, "report-advice"), lines: self.advice() },
            Note { heading: say!(language, "report-sure"), lines: self.certainty() },
        ];
        let described = self.baselines_and_changes().into_iter().take(SENTENCES + 1);
        let mut lines: Vec<Line> = described.filter_map(|variant| self.length_and_skill(variant)).collect();
        if !lines.is_empty() {
            lines.extend(self.stronger_player().into_iter().chain(self.largest_change_in_length()));
            notes.push(Note { heading: say!(language, "report-character"), lines });
        }
        notes
    }

    fn question(&self) -> String {
        let language = self.language;
        let game = self.game();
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

    fn answer(&self) -> Line {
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

    /// How long a game of a variant takes and how often the stronger player wins it. `None` if no game ended.
    fn length_and_skill(&self, variant: usize) -> Option<Line> {
        let language = self.language;
        let cell = self.findings.strongest(variant);
        if cell.tally.unfinished() == cell.tally.games() {
            return None;
        }
        let value = |measure| Some(cell.figure(measure, "")?.estimate.value);
        let (minutes, turns) = (self.minutes(value(Measure::MeanMinutes)?), decimal(value(Measure::MeanTurns)?, 0));
        let mut line =
            phrase!(language, "character", rules = self.name_in_text(variant), minutes = minutes, turns = turns);
        let share = cell.tally.share(cell.tally.unfinished() + cell.tally.cut_off()).value();
        if share >= 0.001 {
            line = phrase!(language, "character-unfinished", length = line, share = self.percent(share));
        }
        let skill = self.findings.luck(variant).map(|luck| {
            let share = self.figure(cell, luck).full();
            phrase!(language, "character-skill", share = share, even = self.percent(cell.even()))
        });
        Some(Line::joined([Line::joined([line, ".".into()], "")].into_iter().chain(skill), " "))
    }

    /// Who the stronger player is, if one was measured.
    pub(super) fn stronger_player(&self) -> Option<Line> {
        let (cell, luck) = self.findings.cells.iter().find_map(|cell| Some((cell, cell.luck()?)))?;
        let [strong, weak] = [&cell.job.level, &luck.subject].map(|level| self.plain_players(level));
        Some(phrase!(self.language, "character-stronger", strong = strong, weak = weak))
    }

    /// Which way a variant changes the length of a game and by what part, if that is shown and is a twentieth or more.
    pub(super) fn change_in_length(&self, cell: &Cell) -> Option<(&'static str, f64)> {
        let turns = cell.figure(Measure::MeanTurns, "").filter(|turns| turns.differs())?;
        let change = turns.difference?.value;
        let part = (change / (turns.estimate.value - change)).abs();
        (part >= 0.05).then_some((if change > 0.0 { "longer" } else { "shorter" }, (100.0 * part).round() / 100.0))
    }

    fn largest_change_in_length(&self) -> Option<Line> {
        let changes = self.strongest_cells().filter_map(|cell| Some((self.change_in_length(cell)?, cell.job.variant)));
        let ((way, part), variant) = changes.max_by(|(one, _), (other, _)| one.1.total_cmp(&other.1))?;
        let rules = self.name_in_text(variant);
        Some(phrase!(self.language, "character-change", rules = rules, way = way, part = self.percent(part)))
    }
}
