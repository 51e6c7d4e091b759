//! The findings in plain sentences. Each says only what its interval supports.

use super::doubts::{cautions, learners_compared, levels_compared};
use super::phrases::{MOST, holder, listed, remedy};
use crate::balance::{Advice, Cell, Choice, Figure, Findings, Limit, Measure, Reversal, Variant, Verdict};
use crate::report::document::{Line, Span};
use crate::report::figures::Style;
use crate::text::counted;

pub(super) fn findings(findings: &Findings) -> Vec<Line> {
    let variants = &findings.plan.variants;
    let baselines = (0..variants.len()).filter(|&variant| variants[variant].baseline == variant);
    let mut lines: Vec<Line> = baselines.clone().take(MOST).map(|variant| verdict(findings, variant)).collect();
    lines.extend(findings.choices.iter().map(|choice| recommendation(findings, choice)));
    lines.extend(baselines.take(MOST).filter_map(|variant| levels_compared(findings, variant)));
    lines.extend(learners_compared(findings));
    lines.extend(effects(findings));
    lines.extend(unfair_to_the_weak(findings));
    lines.extend(findings.reversals.iter().take(MOST).map(|found| reversal(findings, found)));
    lines.extend(more(
        findings.reversals.len(),
        "finding that reverses with skill",
        "findings that reverse with skill",
    ));
    lines.extend(character(findings));
    lines.extend(cautions(findings));
    lines
}

fn more(count: usize, one: &str, several: &str) -> Option<Line> {
    let rest = count.checked_sub(MOST).filter(|&rest| rest > 0)?;
    Some(format!("The tables and summary.csv show {rest} more {}.", if rest == 1 { one } else { several }).into())
}

/// Continues a line with a cell's verdict and the share that weighs most in it.
fn judged(line: Line, cell: &Cell) -> Line {
    let share = cell.favoured().map_or("every game was drawn".to_owned(), |figure| {
        format!("{} wins {}", holder(figure.measure, &figure.subject), Style::Percent.full(figure.estimate))
    });
    let even = Style::Percent.number(cell.even()).replace(".00", "");
    let rest = match cell.fairness.verdict {
        Verdict::Fair => format!("at the most, {share}, against an even {even}."),
        Verdict::Unfair => format!("{share}, against an even {even}."),
        Verdict::Undecided => format!("{share}, against an even {even}; {}.", remedy(cell)),
    };
    line.with(Span::Badge(cell.fairness.verdict.to_string())).text(format!(" at {} level: {rest}", cell.job.level))
}

fn verdict(findings: &Findings, variant: usize) -> Line {
    let row = findings.row(variant);
    let strongest = findings.strongest(variant);
    let line = judged(Line::default().strong(&findings.plan.variants[variant].name).text(" is "), strongest);
    let others = row.iter().filter(|cell| cell.fairness.verdict != strongest.fairness.verdict);
    let others: Vec<String> =
        others.map(|cell| format!("{} at {} level", cell.fairness.verdict, cell.job.level)).collect();
    let line = match (row.len(), others.is_empty()) {
        (1, _) => line,
        (_, true) => line.text(" The verdict is the same at every level."),
        (_, false) => line.text(format!(" It is {}.", listed(&others))),
    };
    with_opening(line, findings, variant, strongest.fairness.verdict)
}

/// Continues a line with the best first turn of a variant, and what that makes of its verdict.
fn with_opening(line: Line, findings: &Findings, variant: usize, verdict: Verdict) -> Line {
    let cell = findings.strongest(variant);
    let Some(best) = cell.best_opening() else { return line };
    let limit = cell.even() + findings.plan.margin;
    let shown = best.judgement.is_some_and(|judged| judged.bounds.low > limit);
    let upshot = match verdict {
        Verdict::Fair if shown => {
            " That undoes the verdict: the game is fair only between players who do not know this turn."
        }
        Verdict::Undecided if shown => " So it is unfair if the first player knows this turn.",
        Verdict::Fair if best.estimate.value > limit => " That may undo the verdict, though the data do not show it.",
        _ => "",
    };
    let share = Style::Percent.full(best.estimate);
    line.text(format!(
        " After the best first turn found, {}, the first player wins {share} at {} level.{upshot}",
        best.subject, cell.job.level
    ))
}

fn recommendation(findings: &Findings, choice: &Choice) -> Line {
    let plan = &findings.plan;
    let name = |variant: usize| plan.variants[variant].name.clone();
    let among = if findings.choices.len() > 1 {
        format!(" among those compared with {}", name(choice.baseline))
    } else {
        String::new()
    };
    let limit = plan.max_length.map(|turns| format!(" within {turns} turns on average")).unwrap_or_default();
    let Some(variant) = choice.variant else {
        let limits = choice.excluded.iter().any(|&(_, limit)| limit != Limit::Turns);
        let limit = if limits { " within the limits" } else { &limit };
        return format!("No variant{among} stays{limit}, so none is recommended.").into();
    };
    if matches!(choice.advice, Advice::KeepFair | Advice::KeepUnbeaten) {
        let why = if choice.advice == Advice::KeepFair { "it is fair" } else { "no change is shown to be fairer" };
        return Line::from("Keep ").strong(name(variant)).text(format!(": {why}."));
    }
    let confirmed = choice.confirmation.as_ref().map(|cell| cell.fairness.verdict);
    let is_undone = findings.is_undone(variant);
    let opening = match confirmed {
        Some(Verdict::Fair | Verdict::Undecided) if is_undone => "Not to be recommended while one first turn wins: ",
        Some(Verdict::Fair) => "Recommended: ",
        Some(Verdict::Unfair) => "Not good enough to recommend: ",
        _ => "Recommended, but not confirmed: ",
    };
    let mut line = Line::from(opening).strong(name(variant)).text(format!(", the fairest{limit}{among}."));
    if let Some(cell) = &choice.confirmation {
        let fresh = if plan.confirmation.learners > 0 { "between fresh learners" } else { "on fresh seeds" };
        line = judged(line.text(format!(" In {} {fresh} it is ", counted(cell.tally.games(), "game"))), cell);
        line = with_opening(line, findings, variant, cell.fairness.verdict);
    }
    let rivals: Vec<String> = choice.rivals.iter().map(|&rival| name(rival)).collect();
    if rivals.is_empty() {
        line
    } else {
        line.text(format!(" The data cannot show it to be fairer than {}.", listed(&rivals)))
    }
}

/// What the variants change at the strongest level, the largest changes first.
fn effects(findings: &Findings) -> Vec<Line> {
    let variants = &findings.plan.variants;
    let mut changed = Vec::new();
    let mut unchanged = Vec::new();
    for (index, variant) in variants.iter().enumerate().filter(|(index, variant)| variant.baseline != *index) {
        let cell = findings.strongest(index);
        let size = |figure: &Figure| figure.difference.map_or(0.0, |difference| difference.value.abs());
        let shifted = cell.figures.iter().filter(|figure| figure.measure.is_judged() && figure.differs());
        // Of shares that shift about as much, the first in order reads best.
        let share = shifted.reduce(|kept, other| if size(other) > 1.5 * size(kept) { other } else { kept });
        let length = cell.figure(Measure::MeanTurns, "").filter(|figure| figure.differs());
        let mut parts = Vec::new();
        parts.extend(share.and_then(|figure| {
            Some(format!(
                "the share of {} by {} points",
                holder(figure.measure, &figure.subject),
                Style::Points.full(figure.difference?)
            ))
        }));
        parts.extend(length.and_then(|figure| {
            Some(format!("the mean length by {} turns", Style::Signed(1).full(figure.difference?)))
        }));
        if parts.is_empty() {
            unchanged.push(variant.name.clone());
        } else {
            let weight =
                share.map_or(0.0, size) + length.map_or(0.0, |figure| 0.1 * size(figure) / figure.estimate.value);
            let line = Line::default().strong(&variant.name).text(format!(
                " changes {} at {} level, and is ",
                listed(&parts),
                cell.job.level
            ));
            changed.push((weight, line.with(Span::Badge(cell.fairness.verdict.to_string())).text(".")));
        }
    }
    changed.sort_by(|one, other| other.0.total_cmp(&one.0));
    let rest = more(changed.len(), "variant that changes something", "variants that change something");
    let level = &findings.strongest(0).job.level;
    let none = (!unchanged.is_empty()).then(|| {
        format!("At {level} level, no change in win shares or mean length is shown for {}.", listed(&unchanged)).into()
    });
    changed.into_iter().take(MOST).map(|(_, line)| line).chain(rest).chain(none).collect()
}

/// The variants whose only unfair verdicts are below the strongest level. A baseline has a sentence of its own.
fn unfair_to_the_weak(findings: &Findings) -> Option<Line> {
    let is_unfair = |cell: &&Cell| cell.fairness.verdict == Verdict::Unfair;
    let case = |(index, variant): (usize, &Variant)| {
        let cell = findings.row(index).iter().rfind(is_unfair)?;
        let figure = cell.most_uneven()?;
        let weaker = variant.baseline != index && !is_unfair(&findings.strongest(index));
        let who = holder(figure.measure, &figure.subject);
        let share = Style::Percent.number(figure.estimate.value);
        weaker.then(|| format!("{} ({who} wins {share} at {} level)", variant.name, cell.job.level))
    };
    let cases: Vec<String> = findings.plan.variants.iter().enumerate().filter_map(case).collect();
    (!cases.is_empty()).then(|| format!("Shown to be unfair only between weaker players: {}.", listed(&cases)).into())
}

fn reversal(findings: &Findings, found: &Reversal) -> Line {
    let Reversal { above, below, .. } = found;
    let what = if found.measure.is_judged() {
        format!("the share of {}", holder(found.measure, &found.subject))
    } else {
        "the mean length".to_owned()
    };
    let mark = if found.of_difference { "the baseline's" } else { "the players' average" };
    let line = Line::from("Reverses with skill: in ").strong(&findings.plan.variants[found.variant].name);
    line.text(format!(", {what} is above {mark} at {above} level, and below it at {below} level."))
}

/// How long the first variant takes, and how much skill counts in it.
fn character(findings: &Findings) -> Vec<Line> {
    let cell = findings.strongest(0);
    let name = &findings.plan.variants[0].name;
    let value = |measure| cell.figure(measure, "").map_or(0.0, |figure| figure.estimate.value);
    let mut lines = vec![Line::from("A game of ").strong(name).text(format!(
        " lasts {:.1} turns on average at {} level, or about {:.0} minutes; one in a hundred takes {:.0} turns or more.",
        value(Measure::MeanTurns),
        cell.job.level,
        value(Measure::MeanMinutes),
        value(Measure::Turns(99)),
    ))];
    if let Some(skill) = cell.figures.iter().find(|figure| figure.measure == Measure::SkillShare) {
        let verdict = if skill.estimate.low > cell.even() { "Skill counts" } else { "No edge for skill is shown" };
        let share = Style::Percent.full(skill.estimate);
        let even = Style::Percent.number(cell.even()).replace(".00", "");
        lines.push(
            format!(
                "{verdict}: one {} player at a table of {} wins {share}, where luck alone gives {even}.",
                cell.job.level, skill.subject
            )
            .into(),
        );
    }
    lines.extend(
        findings
            .luck(0)
            .map(|luck| format!("The part played by luck is {}.", Style::Percent.full(luck.estimate)).into()),
    );
    if let Some(reply) = cell.figure(Measure::BestReplyShare, "") {
        let share = Style::Percent.full(reply.estimate);
        lines.push(format!("A player that is trained only to beat one {}, and has no search, wins {share} at its table. Longer training may win more.", cell.job.level).into());
    }
    lines
}
