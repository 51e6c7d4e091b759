//! Fair, unfair or undecided, against a declared margin.

use super::estimator::Evidence;
use crate::stats::{Confidence, Estimate};

/// The normal quantile for a four in five chance that the games asked for do settle a verdict.
const POWER: f64 = 0.841_621;

/// What the data say of a win share, or of all of a variant's shares together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Shown to be within the margin of an even share.
    Fair,
    /// Shown to be outside it.
    Unfair,
    /// Neither is shown.
    Undecided,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["fair", "unfair", "undecided"][*self as usize])
    }
}

/// Why a verdict is undecided. Where a variant's shares have several reasons, it has the last of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Doubt {
    /// The figure is pinned down, and lies on the edge of the margin.
    Edge,
    /// There were too few games.
    Games,
    /// The learners disagree by more than would settle it, which more games cannot mend.
    Learners,
    /// The unfinished games could overturn it.
    Unfinished,
    /// The level is one learner, so nothing shows how far another would differ.
    OneLearner,
}

/// What a figure is held to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tolerance {
    pub(super) even: f64,
    pub(super) margin: f64,
    /// The radius of an interval that needs no narrowing.
    pub(super) edge: f64,
}

impl Tolerance {
    /// How far a range is from changing its verdict: positive within the margin, negative wholly outside it.
    fn room(self, low: f64, high: f64) -> f64 {
        let Tolerance { even, margin, .. } = self;
        let inside = (low - even + margin).min(even + margin - high);
        let outside = (low - even - margin).max(even - margin - high);
        if inside > 0.0 { inside } else { -outside.max(0.0) }
    }

    /// How far the most uneven of some figures is from even.
    pub(super) fn imbalance(self, figures: &[Estimate]) -> Estimate {
        let even = self.even;
        let mut largest = Estimate { value: 0.0, low: 0.0, high: if figures.is_empty() { 1.0 } else { 0.0 } };
        for figure in figures {
            largest.value = largest.value.max((figure.value - even).abs());
            largest.low = largest.low.max(figure.low - even).max(even - figure.high);
            largest.high = largest.high.max(figure.high - even).max(even - figure.low);
        }
        largest
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Conclusion {
    pub(crate) verdict: Verdict,
    /// What the verdict rests on: an interval that holds together with all such in the study, however the
    /// unfinished games would have ended.
    pub(crate) bounds: Estimate,
    /// Why it is undecided, if it is.
    pub(crate) doubt: Option<Doubt>,
    /// If there were too few games, about how many in all would settle it or pin it to the edge.
    pub(crate) games_needed: Option<u64>,
    /// Whether more games could still change what is said.
    pub(super) is_open: bool,
}

impl Conclusion {
    fn settled(verdict: Verdict, bounds: Estimate) -> Conclusion {
        Conclusion { verdict, bounds, doubt: None, games_needed: None, is_open: false }
    }

    /// No verdict, where the games cannot narrow down what it would be about. Play stops where it would have.
    pub(super) fn withheld(self, (low, high): (f64, f64), doubt: Option<Doubt>) -> Conclusion {
        let bounds = Estimate { value: self.bounds.value, low, high };
        Conclusion { verdict: Verdict::Undecided, bounds, doubt, games_needed: None, is_open: self.is_open }
    }

    pub(super) fn of_figure(evidence: &Evidence, tolerance: Tolerance, confidence: Confidence) -> Conclusion {
        let Evidence { least, most, floor, games, .. } = *evidence;
        let Tolerance { even, margin, edge } = tolerance;
        let bounds = evidence.bounds();
        let undecided = |doubt, is_open| Conclusion {
            doubt: Some(doubt),
            is_open,
            ..Conclusion::settled(Verdict::Undecided, bounds)
        };
        match tolerance.room(bounds.low, bounds.high) {
            room if room > 0.0 => return Conclusion::settled(Verdict::Fair, bounds),
            room if room < 0.0 => return Conclusion::settled(Verdict::Unfair, bounds),
            _ if bounds.radius() <= edge => return undecided(Doubt::Edge, false),
            _ => {}
        }
        // The part of the interval that more games would narrow.
        let of_games = (least.radius().max(most.radius()).powi(2) - floor.powi(2)).max(0.0).sqrt();
        let can_narrow = of_games > edge / 2.0;
        let room = tolerance.room(least.value, most.value).abs();
        if room == 0.0 && most.value - least.value >= edge {
            let cannot_be_fair = least.high < even - margin || most.low > even + margin;
            let cannot_be_unfair = least.high <= even + margin && most.low >= even - margin;
            return undecided(Doubt::Unfinished, can_narrow && !(cannot_be_fair && cannot_be_unfair));
        }
        let z = confidence.after(games).z();
        let enough = (room * z / (z + POWER)).max(edge - (most.value - least.value) / 2.0);
        if floor >= enough {
            // Endless games would then narrow the interval by less than a fifth.
            let is_spent = floor >= room && floor.powi(2) >= 2.0 * of_games.powi(2);
            return undecided(Doubt::Learners, can_narrow && !is_spent);
        }
        let needed = of_games.powi(2) * (games as f64 + z.powi(2)) / (enough.powi(2) - floor.powi(2));
        let games_needed = (needed < 1e12).then(|| round_up(needed.max(games as f64 + 1.0)));
        Conclusion { games_needed, ..undecided(Doubt::Games, true) }
    }

    /// Judges a variant by all its figures of one kind. The bounds are those of the largest distance of any from even.
    pub(super) fn of_variant(figures: &[Conclusion], tolerance: Tolerance) -> Conclusion {
        let Tolerance { even, margin, .. } = tolerance;
        let bounds = tolerance.imbalance(&Vec::from_iter(figures.iter().map(|own| own.bounds)));
        let with = |verdict| figures.iter().filter(move |own| own.verdict == verdict);
        if with(Verdict::Unfair).count() > 0 {
            return Conclusion::settled(Verdict::Unfair, bounds);
        }
        if !figures.is_empty() && with(Verdict::Undecided).count() == 0 {
            return Conclusion::settled(Verdict::Fair, bounds);
        }
        let doubt = figures.iter().filter_map(|own| own.doubt).max().unwrap_or(Doubt::Games);
        // One figure outside the margin settles it; otherwise every one must be shown to be inside.
        let outside = figures.iter().filter(|own| (own.bounds.value - even).abs() > margin);
        let soonest = outside.filter_map(|own| own.games_needed).min();
        let latest = figures.iter().filter_map(|own| own.games_needed).max();
        let games_needed = if doubt == Doubt::Games { soonest.or(latest) } else { None };
        let is_open = figures.iter().any(|own| own.is_open);
        Conclusion { verdict: Verdict::Undecided, bounds, doubt: Some(doubt), games_needed, is_open }
    }
}

/// To two significant digits, which is all that such a forecast deserves.
fn round_up(games: f64) -> u64 {
    let games = games.ceil() as u64;
    games.next_multiple_of(10u64.pow(games.ilog10().saturating_sub(1)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::balance::estimator::{Estimator, Wins};

    const TOLERANCE: Tolerance = Tolerance { even: 0.5, margin: 0.02, edge: 0.003 };

    fn judge(count: u64, open: u64, of: u64) -> Conclusion {
        let evidence = Estimator::Wins(Wins::counted(count, open, of)).evidence(Confidence::USUAL).unwrap();
        Conclusion::of_figure(&evidence, TOLERANCE, Confidence::USUAL)
    }

    /// With 10,000 games the interval is ±0.98 points.
    #[test]
    fn a_verdict_needs_the_whole_interval_on_one_side() {
        let verdicts = [5000, 5100, 5105, 5295, 5300, 4700].map(|wins| judge(wins, 0, 10_000).verdict);
        assert_eq!(
            verdicts,
            [Verdict::Fair, Verdict::Fair, Verdict::Undecided, Verdict::Undecided, Verdict::Unfair, Verdict::Unfair]
        );
    }

    /// A share one point from the margin needs 0.25 × ((1.960 + 0.842) / 0.01)² = 19,622 games, and one on it is
    /// pinned by 0.25 × (1.960 / 0.003)² = 106,711.
    #[test]
    fn undecided_says_how_many_games_would_settle_it() {
        assert_eq!([510, 530, 520].map(|wins| judge(wins, 0, 1000).games_needed), [20_000, 20_000, 110_000].map(Some));
        let [loose, pinned] = [100_000, 110_000].map(|games| judge(games * 52 / 100, 0, games));
        assert_eq!((loose.doubt, loose.is_open), (Some(Doubt::Games), true));
        assert_eq!((pinned.doubt, pinned.is_open), (Some(Doubt::Edge), false));
    }

    #[test]
    fn unfinished_games_withhold_a_verdict_that_they_could_overturn() {
        let high = judge(500_000, 30_000, 1_000_000);
        let low = judge(470_000, 30_000, 1_000_000);
        assert_eq!([high, low].map(|own| (own.doubt, own.is_open)), [(Some(Doubt::Unfinished), false); 2]);
        assert_eq!(Conclusion::of_variant(&[high, low], TOLERANCE).games_needed, None);
        assert_eq!(judge(440_000, 30_000, 1_000_000).verdict, Verdict::Unfair);
        assert!(judge(500, 30, 1000).is_open, "so few games leave room for the truth to be clear");
    }

    #[test]
    fn games_stop_where_the_learners_disagree_by_more_than_they_could_settle() {
        let judged = |value: f64, floor: f64, of_games: f64| {
            let end = Estimate::around(value, floor.hypot(of_games));
            let evidence = Evidence { value, least: end, most: end, floor, games: 1000 };
            let Conclusion { doubt, is_open, .. } = Conclusion::of_figure(&evidence, TOLERANCE, Confidence::USUAL);
            (doubt, is_open)
        };
        assert_eq!(judged(0.55, 0.05, 0.03), (Some(Doubt::Learners), false));
        assert_eq!(judged(0.55, 0.05, 0.06), (Some(Doubt::Learners), true));
        assert_eq!(judged(0.55, 0.01, 0.03), (Some(Doubt::Games), true));
    }

    #[test]
    fn a_variant_is_fair_only_if_every_share_is() {
        let [fair, open, unfair] = [5000, 5150, 5600].map(|wins| judge(wins, 0, 10_000));
        let verdict = |shares: &[Conclusion]| Conclusion::of_variant(shares, TOLERANCE).verdict;
        assert_eq!(
            [verdict(&[fair, fair]), verdict(&[fair, open]), verdict(&[open, unfair])],
            [Verdict::Fair, Verdict::Undecided, Verdict::Unfair]
        );
    }
}
