//! The words that findings, tables and plots have in common.

use crate::balance::{Cell, Doubt, Figure, Measure, Plan};
use crate::report::figures::{Style, ordinal};
use crate::text::counted;

/// How many findings of one kind are spelled out. The tables have the rest.
pub(super) const MOST: usize = 6;

/// The fairness margin, as `2 points`.
pub(super) fn margin(plan: &Plan) -> String {
    let points = (plan.margin * 1e8).round() / 1e6;
    format!("{points} point{}", if points == 1.0 { "" } else { "s" })
}

pub(super) fn listed(items: &[String]) -> String {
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
        Ok(order) if matches!(measure, Measure::WinShareByOrder | Measure::MeanPlaceByOrder) => {
            format!("the {} player", ordinal(order - 1))
        }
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
    match (cell.fairness.doubt, cell.fairness.games_needed) {
        (_, Some(games)) => format!("about {} would settle it", counted(games, "game")),
        (Some(Doubt::Learners), _) => "more learners would narrow it, and more games would not".to_owned(),
        (Some(Doubt::Unfinished), _) => "unfinished games could overturn it".to_owned(),
        (Some(Doubt::Edge), _) => "it lies on the edge".to_owned(),
        _ => "it needs more games".to_owned(),
    }
}
