//! The findings in plain sentences. Each says only what its interval supports.

use crate::balance::{Cell, Choice, Figure, Findings, Measure, Plan, Reversal, Variant, Verdict};
use crate::report::document::{Line, Span};
use crate::report::figures::{Style, ordinal};
use crate::sim::Tally;
use crate::text::{counted, thousands};

/// How many findings of one kind are spelled out. The tables have the rest.
const MOST: usize = 6;

pub(super) fn findings(findings: &Findings) -> Vec<Line> {
    let variants = &findings.plan.variants;
    let baselines = (0..variants.len()).filter(|&variant| variants[variant].baseline == variant);
    let mut lines: Vec<Line> = baselines.take(MOST).map(|variant| verdict(findings, variant)).collect();
    lines.extend(findings.choices.iter().map(|choice| recommendation(findings, choice)));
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

/// The fairness margin, as `2 points`.
pub(super) fn margin(plan: &Plan) -> String {
    let points = (plan.margin * 1e8).round() / 1e6;
    format!("{points} point{}", if points == 1.0 { "" } else { "s" })
}

fn more(count: usize, one: &str, several: &str) -> Option<Line> {
    let rest = count.checked_sub(MOST).filter(|&rest| rest > 0)?;
    Some(format!("The tables and summary.csv show {rest} more {}.", if rest == 1 { one } else { several }).into())
}

fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] if items.len() <= MOST + 1 => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", items[..MOST].join(", "), items.len() - MOST),
    }
}

/// Whose share a figure is.
pub(super) fn holder(measure: Measure, subject: &str) -> String {
    match subject.parse::<usize>() {
        Ok(order) if measure == Measure::WinShareByOrder => format!("the {} player", ordinal(order - 1)),
        _ => subject.to_owned(),
    }
}

/// The win share that is furthest from even, as `red 40.41%`.
pub(super) fn most_uneven(cell: &Cell) -> Option<String> {
    let Figure { measure, subject, estimate, .. } = cell.most_uneven()?;
    Some(format!("{} {}", holder(*measure, subject).trim_start_matches("the "), Style::Percent.number(estimate.value)))
}

/// What would settle an undecided cell.
pub(super) fn remedy(cell: &Cell) -> String {
    match cell.fairness.games_needed {
        Some(games) => format!("about {} would settle it", counted(games, "game")),
        None if cell.tally.unfinished() > 0 => "unfinished games could overturn it".to_owned(),
        None => "it sits on the margin".to_owned(),
    }
}

/// Continues a line with a cell's verdict and the share that weighs most in it.
fn judged(line: Line, cell: &Cell) -> Line {
    let share = cell.most_uneven().map_or("every game was drawn".to_owned(), |figure| {
        format!("{} wins {}", holder(figure.measure, &figure.subject), Style::Percent.full(figure.estimate))
    });
    let even = Style::Percent.number(cell.even()).replace(".00", "");
    let rest = match cell.fairness.verdict {
        Verdict::Fair => format!("at the most uneven, {share}, against an even {even}."),
        Verdict::Unfair => format!("{share}, against an even {even}."),
        Verdict::Undecided => format!("{share}, against an even {even}; {}.", remedy(cell)),
    };
    line.with(Span::Badge(cell.fairness.verdict.to_string())).text(format!(" at {} level: {rest}", cell.job.level))
}

fn verdict(findings: &Findings, variant: usize) -> Line {
    let (row, strongest) = (findings.row(variant), findings.strongest(variant));
    let line = judged(Line::default().strong(&findings.plan.variants[variant].name).text(" is "), strongest);
    let others = row.iter().filter(|cell| cell.fairness.verdict != strongest.fairness.verdict);
    let others: Vec<String> =
        others.map(|cell| format!("{} at {} level", cell.fairness.verdict, cell.job.level)).collect();
    match (row.len(), others.is_empty()) {
        (1, _) => line,
        (_, true) => line.text(" The verdict is the same at every level."),
        (_, false) => line.text(format!(" It is {}.", listed(&others))),
    }
}

fn recommendation(findings: &Findings, choice: &Choice) -> Line {
    let (plan, name) = (&findings.plan, |variant: usize| findings.plan.variants[variant].name.clone());
    let among = if findings.choices.len() > 1 {
        format!(" among those compared with {}", name(choice.baseline))
    } else {
        String::new()
    };
    let limit = plan.max_length.map(|turns| format!(" within {turns} turns on average")).unwrap_or_default();
    let Some(variant) = choice.variant else {
        return format!("No variant{among} stays{limit}, so none is recommended.").into();
    };
    let confirmed = choice.confirmation.as_ref().map(|cell| cell.fairness.verdict);
    let opening = match confirmed {
        Some(Verdict::Fair) => "Recommended: ",
        Some(Verdict::Unfair) => "Not good enough to recommend: ",
        _ => "Recommended, but not confirmed: ",
    };
    let mut line = Line::from(opening).strong(name(variant)).text(format!(", the fairest{limit}{among}."));
    if let Some(cell) = &choice.confirmation {
        line = judged(line.text(format!(" In {} on fresh seeds it is ", counted(cell.tally.games(), "game"))), cell);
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
    let (variants, mut changed, mut unchanged) = (&findings.plan.variants, Vec::new(), Vec::new());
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
        let (figure, weaker) =
            (cell.most_uneven()?, variant.baseline != index && !is_unfair(&findings.strongest(index)));
        let (who, share) = (holder(figure.measure, &figure.subject), Style::Percent.number(figure.estimate.value));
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
    let (cell, name) = (findings.strongest(0), &findings.plan.variants[0].name);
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
        let (share, even) =
            (Style::Percent.full(skill.estimate), Style::Percent.number(cell.even()).replace(".00", ""));
        lines.push(
            format!(
                "{verdict}: one {} player at a table of {} wins {share}, where luck alone gives {even}.",
                cell.job.level, skill.subject
            )
            .into(),
        );
    }
    lines
}

/// What a reader should know before trusting the rest.
fn cautions(findings: &Findings) -> Vec<Line> {
    let plan = &findings.plan;
    let cells_where = |test: &dyn Fn(&Cell) -> bool| -> Vec<String> {
        findings
            .cells
            .iter()
            .filter(|cell| test(cell))
            .map(|cell| format!("{} at {} level", plan.variants[cell.job.variant].name, cell.job.level))
            .collect()
    };
    let is_many = |cell: &Cell, count| cell.tally.share(count).value() > plan.margin / 2.0;
    let repetitive = |cell: &Cell| {
        cell.tally.distinct_games().is_some_and(|distinct| 2 * distinct < cell.tally.games().min(Tally::COMPARED))
    };
    let cautions = [
        (
            format!("Enough games to matter were unfinished after {} turns in", thousands(plan.max_turns.into())),
            cells_where(&|cell| is_many(cell, cell.tally.unfinished())),
        ),
        (
            "Enough games to lower every win share were blocked in".to_owned(),
            cells_where(&|cell| is_many(cell, cell.tally.blocked())),
        ),
        (
            "Fewer than half the games were distinct, so the figures rest on a few lines of play, in".to_owned(),
            cells_where(&repetitive),
        ),
        (
            "Skipped, because their options contradict each other:".to_owned(),
            plan.skipped.iter().map(|(name, _)| name.clone()).collect(),
        ),
    ];
    cautions
        .into_iter()
        .filter(|(_, cases)| !cases.is_empty())
        .map(|(opening, cases)| format!("{opening} {}.", listed(&cases)).into())
        .collect()
}
