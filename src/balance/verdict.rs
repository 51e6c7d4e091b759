//! Fair, unfair or undecided, against a declared margin.

use super::basis::Wins;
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    /// What the verdict rests on: an interval that holds together with all such in the study, however the
    /// unfinished games would have ended.
    pub(crate) bounds: Estimate,
    /// If undecided, about how many games in all would settle it. `None` if no number would: the estimate sits on
    /// the margin, the unfinished games alone span it, or it is more learners that are needed.
    pub(crate) games_needed: Option<u64>,
}

impl Judgement {
    pub(super) fn of_share(wins: &Wins, even: f64, margin: f64, confidence: Confidence) -> Judgement {
        let [won, at_best] = [&wins.won, &wins.at_best].map(|share| share.total);
        let bounds = wins.bounds(confidence);
        // How far a range is from changing its verdict: positive within the margin, negative wholly outside it.
        let room = |low: f64, high: f64| {
            let inside = (low - even + margin).min(even + margin - high);
            let outside = (low - even - margin).max(even - margin - high);
            if inside > 0.0 { inside } else { -outside.max(0.0) }
        };
        let verdict = match room(bounds.low, bounds.high) {
            room if room > 0.0 => Verdict::Fair,
            room if room < 0.0 => Verdict::Unfair,
            _ => Verdict::Undecided,
        };
        let variance = (won.value() * (1.0 - won.value())).max(even * (1.0 - even));
        let needed = variance * ((confidence.z() + POWER) / room(won.value(), at_best.value())).powi(2);
        let settles = verdict == Verdict::Undecided && needed < 1e12 && !wins.won.has_learners();
        let games_needed = settles.then(|| round_up(needed.max(won.of as f64 + 1.0)));
        Judgement { verdict, bounds, games_needed }
    }

    /// Judges a variant by all its shares. The bounds are those of the largest distance of any from even.
    pub(super) fn of_variant(shares: &[Judgement], even: f64, margin: f64) -> Judgement {
        let largest =
            |distance: &dyn Fn(Estimate) -> f64| shares.iter().map(|share| distance(share.bounds)).fold(0.0, f64::max);
        let bounds = Estimate {
            value: largest(&|share| (share.value - even).abs()),
            low: largest(&|share| (share.low - even).max(even - share.high)),
            high: if shares.is_empty() { 1.0 } else { largest(&|share| (share.high - even).max(even - share.low)) },
        };
        let with = |verdict| shares.iter().filter(move |share| share.verdict == verdict);
        if with(Verdict::Unfair).count() > 0 {
            return Judgement { verdict: Verdict::Unfair, bounds, games_needed: None };
        }
        if !shares.is_empty() && with(Verdict::Undecided).count() == 0 {
            return Judgement { verdict: Verdict::Fair, bounds, games_needed: None };
        }
        // One share outside the margin settles it; otherwise every share must be shown to be inside.
        let games_needed = if bounds.value > margin {
            with(Verdict::Undecided)
                .filter(|share| (share.bounds.value - even).abs() > margin)
                .filter_map(|share| share.games_needed)
                .min()
        } else {
            with(Verdict::Undecided)
                .map(|share| share.games_needed)
                .reduce(|one, other| Some(one?.max(other?)))
                .flatten()
        };
        Judgement { verdict: Verdict::Undecided, bounds, games_needed }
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
    use crate::balance::basis::Pooled;
    use crate::stats::Share;

    fn judge(count: u64, open: u64, of: u64) -> Judgement {
        let [won, at_best] = [count, count + open].map(|count| Pooled::plain(Share { count, of }));
        Judgement::of_share(&Wins { won, at_best }, 0.5, 0.02, Confidence::USUAL)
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

    /// A share one point from the margin needs 0.25 × ((1.960 + 0.842) / 0.01)² = 19,622 games.
    #[test]
    fn undecided_says_how_many_games_would_settle_it() {
        assert_eq!([510, 530, 520].map(|wins| judge(wins, 0, 1000).games_needed), [Some(20_000), Some(20_000), None]);
    }

    #[test]
    fn unfinished_games_withhold_a_verdict_that_they_could_overturn() {
        let high = judge(500_000, 30_000, 1_000_000);
        let low = judge(470_000, 30_000, 1_000_000);
        assert_eq!([high.verdict, low.verdict], [Verdict::Undecided; 2]);
        assert_eq!(Judgement::of_variant(&[high, low], 0.5, 0.02).games_needed, None);
        assert_eq!(judge(440_000, 30_000, 1_000_000).verdict, Verdict::Unfair);
    }

    #[test]
    fn a_variant_is_fair_only_if_every_share_is() {
        let [fair, open, unfair] = [5000, 5150, 5600].map(|wins| judge(wins, 0, 10_000));
        let verdict = |shares: &[Judgement]| Judgement::of_variant(shares, 0.5, 0.02).verdict;
        assert_eq!(
            [verdict(&[fair, fair]), verdict(&[fair, open]), verdict(&[open, unfair])],
            [Verdict::Fair, Verdict::Undecided, Verdict::Unfair]
        );
    }
}
