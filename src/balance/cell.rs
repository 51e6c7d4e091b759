//! One variant at one level: its figures and its verdicts.

use super::estimator::{Subject, Wins};
use super::figure::{Figure, Figures};
use super::job::Job;
use super::measure::Measure;
use super::plan::Plan;
use super::run::Run;
use super::verdict::{Conclusion, Doubt, Tolerance, Verdict};
use crate::game::YIELD;
use crate::sim::Tally;
use crate::stats::{Confidence, Disagreement, Estimate};

/// How often in a game restrictions must yield for a report to say so beside the verdict.
const OFTEN: f64 = 0.1;

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) job: Job,
    pub(crate) tally: Tally,
    pub(crate) figures: Vec<Figure>,
    pub(crate) fairness: Conclusion,
    /// Whether the mean places are all near the average, if games are played out for places.
    pub(crate) places: Option<Conclusion>,
    /// How far the most uneven share and mean place are from even, each with its own 95% interval.
    pub(crate) imbalance: Estimate,
    pub(crate) place_imbalance: Option<Estimate>,
    /// At the last level, its largest imbalance less its baseline's. The advice rests on this.
    pub(crate) imbalance_change: Option<Estimate>,
    /// How far a set of learners differ on the first player's share.
    pub(crate) disagreement: Option<Disagreement>,
    even: f64,
}

/// The figures that could tell against a variant, of the measures that `is_wanted`.
fn informative(figures: &[Figure], is_wanted: fn(Measure) -> bool) -> impl DoubleEndedIterator<Item = &Figure> {
    figures.iter().filter(move |figure| is_wanted(figure.measure) && figure.is_informative())
}

/// Whether a change in the largest imbalance is shown to be for the better.
pub(super) fn is_fairer(change: Option<Estimate>) -> bool {
    change.is_some_and(|change| change.high < 0.0)
}

impl Cell {
    /// With every figure, those of the `others` of its variant and level among them.
    pub(super) fn new(plan: &Plan, run: &Run, others: &[&Run], with_draws: bool) -> Cell {
        Cell::of(plan, run, Figures::all(plan, run, others, with_draws))
    }

    /// With only the figures that its verdicts rest on.
    pub(super) fn with_verdicts(plan: &Plan, run: &Run) -> Cell {
        Cell::of(plan, run, Figures::with_verdicts(plan, run))
    }

    fn of(plan: &Plan, run: &Run, Figures { list, shares, places, .. }: Figures<'_>) -> Cell {
        let judge = |is_wanted, tolerance| {
            Conclusion::of_variant(
                &Vec::from_iter(informative(&list, is_wanted).filter_map(|own| own.conclusion)),
                tolerance,
            )
        };
        // The largest of several figures is known only as well as all of them together.
        let together = Confidence::USUAL.shared_by(plan.variants[run.job.variant].free_shares());
        let imbalance = |is_wanted, tolerance: Tolerance| {
            tolerance
                .imbalance(&Vec::from_iter(informative(&list, is_wanted).map(|own| own.estimator.estimate(together))))
        };
        Cell {
            job: run.job.clone(),
            tally: run.totals.tally.clone(),
            fairness: judge(Measure::has_verdict, shares),
            places: places.map(|tolerance| judge(Measure::is_mean_place, tolerance)),
            imbalance: imbalance(Measure::has_verdict, shares),
            place_imbalance: places.map(|tolerance| imbalance(Measure::is_mean_place, tolerance)),
            imbalance_change: None,
            disagreement: Wins::of(&run.totals, Subject::Order(0)).played.disagreement(),
            even: shares.even,
            figures: list,
        }
    }

    /// Whether more games could settle any of its figures.
    pub(super) fn is_open(&self) -> bool {
        let has_verdict = |figure: &&Figure| figure.measure.has_verdict() || figure.measure.is_mean_place();
        let judged = self.figures.iter().filter(has_verdict).filter(|figure| !figure.by_symmetry);
        judged.filter_map(|figure| figure.conclusion).any(|conclusion| conclusion.is_open)
    }

    /// Whether it is shown to be fairer than its baseline.
    pub(crate) fn is_fairer(&self) -> bool {
        is_fairer(self.imbalance_change)
    }

    /// Whether it has no verdict because its level is one learner.
    pub(crate) fn is_one_learner(&self) -> bool {
        self.fairness.doubt == Some(Doubt::OneLearner)
    }

    /// Whether the best first turn is shown to win more than is fair.
    pub(crate) fn is_undone(&self) -> bool {
        let best = self.best_opening().and_then(|best| best.conclusion);
        best.is_some_and(|best| best.verdict == Verdict::Unfair && best.bounds.value > self.even)
    }

    /// The share of all games that were drawn.
    pub(crate) fn drawn(&self) -> f64 {
        self.tally.share(self.tally.drawn()).value()
    }

    /// The win shares that its verdict rests on.
    pub(crate) fn shares(&self) -> impl Iterator<Item = &Figure> {
        informative(&self.figures, Measure::has_verdict)
    }

    pub(crate) fn figure(&self, measure: Measure, subject: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.measure == measure && figure.subject == subject)
    }

    /// The first figure of a measure, whatever its subject.
    pub(crate) fn any(&self, measure: Measure) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.measure == measure)
    }

    /// The first player's share after the best first turn, if one was looked for.
    pub(crate) fn best_opening(&self) -> Option<&Figure> {
        self.any(Measure::BestOpeningShare)
    }

    /// How much of the game is luck, if it was measured at this level.
    pub(crate) fn luck(&self) -> Option<&Figure> {
        self.any(Measure::LuckShare)
    }

    /// How often in a game a restriction would have left no action, if there are any.
    pub(crate) fn yields(&self) -> Option<&Figure> {
        self.figure(Measure::EventsPerGame, YIELD.name())
    }

    /// The same, if that is often enough to change what the verdict is about.
    pub(crate) fn frequent_yields(&self) -> Option<&Figure> {
        self.yields().filter(|yields| yields.estimate.value >= OFTEN)
    }

    /// The share of each player if all were alike: one over the number of teams.
    pub(crate) fn even(&self) -> f64 {
        self.even
    }

    /// How far a share is from the mean of the seats' shares, which games without a winner pull below an even one.
    pub(super) fn lead(&self, share: Estimate) -> Estimate {
        let mean = |wins: u64| self.even * wins as f64 / (self.tally.games() - self.tally.drawn()) as f64;
        let wins = self.tally.won();
        let at_most = mean(wins + self.tally.unfinished());
        Estimate { value: share.value - mean(wins), low: share.low - at_most, high: share.high - mean(wins) }
    }

    /// The first of the figures that score most. Scores that differ only by rounding are level.
    fn highest(&self, is_wanted: fn(Measure) -> bool, score: impl Fn(f64) -> f64) -> Option<&Figure> {
        informative(&self.figures, is_wanted)
            .rev()
            .max_by_key(|figure| (1e12 * score(figure.estimate.value)).round() as i64)
    }

    /// The highest win share.
    pub(crate) fn favoured(&self) -> Option<&Figure> {
        self.highest(Measure::has_verdict, |share| share)
    }

    /// The lowest mean place.
    pub(crate) fn best_placed(&self) -> Option<&Figure> {
        self.highest(Measure::is_mean_place, |place| -place)
    }
}
