//! One variant at one level: its figures and its verdicts.

use super::basis::{Whose, Wins};
use super::figure::{Figure, Figures, YIELD};
use super::job::Job;
use super::measure::Measure;
use super::plan::Plan;
use super::totals::Totals;
use super::verdict::Judgement;
use crate::sim::Tally;
use crate::stats::{Disagreement, Estimate};

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) job: Job,
    pub(crate) tally: Tally,
    pub(crate) figures: Vec<Figure>,
    pub(crate) fairness: Judgement,
    /// Whether the mean places are all near the average, if games are played out for places.
    pub(crate) places: Option<Judgement>,
    /// How far a set of learners differ on the first player's share.
    pub(crate) disagreement: Option<Disagreement>,
    even: f64,
}

/// The figures that could tell against a variant, of the measures that `is_wanted`.
fn telling(figures: &[Figure], is_wanted: fn(Measure) -> bool) -> impl DoubleEndedIterator<Item = &Figure> {
    figures.iter().filter(move |figure| is_wanted(figure.measure) && !figure.by_symmetry)
}

impl Cell {
    /// With every figure, those of the `others` of its variant and level among them.
    pub(super) fn new(plan: &Plan, run: &Totals, others: &[&Totals], with_draws: bool) -> Cell {
        Cell::of(run, Figures::all(plan, run, others, with_draws))
    }

    /// With only the figures that its verdicts rest on.
    pub(super) fn judge(plan: &Plan, run: &Totals) -> Cell {
        Cell::of(run, Figures::judged(plan, run))
    }

    fn of(run: &Totals, Figures { list, shares, places, .. }: Figures<'_>) -> Cell {
        let judge = |is_wanted, standard| {
            Judgement::of_variant(&Vec::from_iter(telling(&list, is_wanted).filter_map(|own| own.judgement)), standard)
        };
        Cell {
            job: run.job.clone(),
            tally: run.tally.clone(),
            fairness: judge(Measure::is_judged, shares),
            places: places.map(|standard| judge(Measure::is_mean_place, standard)),
            disagreement: Wins::of(run, Whose::Order(0)).least.disagreement(),
            even: shares.even,
            figures: list,
        }
    }

    /// Whether more games could settle any of its figures.
    pub(super) fn is_open(&self) -> bool {
        let judged = telling(&self.figures, |measure| measure.is_judged() || measure.is_mean_place());
        judged.filter_map(|figure| figure.judgement).any(|judgement| judgement.is_open)
    }

    pub(crate) fn figure(&self, measure: Measure, subject: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.measure == measure && figure.subject == subject)
    }

    fn any(&self, measure: Measure) -> Option<&Figure> {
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
        self.figure(Measure::EventsPerGame, YIELD)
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
        telling(&self.figures, is_wanted)
            .rev()
            .max_by_key(|figure| (1e12 * score(figure.estimate.value)).round() as i64)
    }

    /// The highest win share.
    pub(crate) fn favoured(&self) -> Option<&Figure> {
        self.highest(Measure::is_judged, |share| share)
    }

    /// The lowest mean place.
    pub(crate) fn best_placed(&self) -> Option<&Figure> {
        self.highest(Measure::is_mean_place, |place| -place)
    }
}
