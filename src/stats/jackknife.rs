//! Figures from games among a few independent learners, as estimates for all the learners that might have been trained.
//!
//! More games remove the luck of the dice, but not the luck of which learners there are. The second is measured by
//! leaving out each learner's games in turn (a jackknife).

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::{Confidence, Estimate, Moments, Share};

/// Totals of games that can be averaged.
pub(crate) trait Sample: Copy {
    /// The greatest that the average can be.
    const MAX: f64;

    fn games(self) -> u64;
    fn sum(self) -> f64;
    /// The variance of one game.
    fn variance(self) -> f64;
    /// The interval that would hold if all learners were alike.
    fn interval(self, confidence: Confidence) -> Estimate;

    fn average(self) -> f64 {
        self.sum() / self.games() as f64
    }
}

impl Sample for Share {
    const MAX: f64 = 1.0;

    fn games(self) -> u64 {
        self.of
    }

    fn sum(self) -> f64 {
        self.count as f64
    }

    fn variance(self) -> f64 {
        self.value() * (1.0 - self.value())
    }

    fn interval(self, confidence: Confidence) -> Estimate {
        Share::interval(self, confidence)
    }
}

impl Sample for Moments {
    const MAX: f64 = f64::INFINITY;

    fn games(self) -> u64 {
        self.count
    }

    fn sum(self) -> f64 {
        self.sum as f64
    }

    fn variance(self) -> f64 {
        Moments::variance(&self)
    }

    fn interval(self, confidence: Confidence) -> Estimate {
        self.mean(confidence)
    }
}

/// A share or a mean over games in which the learners met about equally often.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jackknife<'a, T> {
    pub(crate) total: T,
    /// For each learner, the games in which it took part, each counted once.
    pub(crate) learners: &'a [T],
}

/// How far the learners differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Disagreement {
    /// The chance that learners who were all alike would seem to differ this much.
    pub(crate) p: f64,
    /// The range of the figure over the games of one learner.
    pub(crate) lowest: f64,
    pub(crate) highest: f64,
}

/// The two sources of a figure's variance, from which its margin with other numbers of learners and games follows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    pub(crate) of_a_learner: f64,
    pub(crate) of_a_game: f64,
}

impl Spread {
    /// The margin that [`Jackknife::interval`] is expected to give, for any number of games among so many learners.
    pub(crate) fn margin(self, learners: u64, confidence: Confidence) -> impl Fn(u64) -> f64 {
        let (t, z, count) = (confidence.t(learners), confidence.z(), learners as f64);
        move |games| {
            let of_games = self.of_a_game / games as f64;
            let by_chance = of_games * 2.0 * (count - 1.0) / (count - 2.0);
            let widening = t * t * (self.of_a_learner / count + by_chance) - z * z * by_chance;
            (widening + confidence.after(games).z().powi(2) * of_games).sqrt()
        }
    }
}

struct Variances {
    learners: u64,
    variance: f64,
    /// What the variance would average if the learners were alike. Leaving out a learner leaves out others' games
    /// too, so this is several times the variance that the dice really cause.
    by_chance: f64,
}

impl<T: Sample> Jackknife<'_, T> {
    /// The figure, with its plain interval widened by the learners' disagreement.
    ///
    /// The margin is the jackknife's, by Student's t, less the luck of the dice that it counts more than once. Few
    /// learners often agree by accident, so their agreeing earns them no more degrees of freedom: Satterthwaite's
    /// would let a 95% interval from four learners miss one time in seven. As it is, it misses at worst about
    /// 6% of the time. Nothing is bounded if some learner took part in every game.
    pub(crate) fn interval(&self, confidence: Confidence) -> Estimate {
        let Estimate { value, low, high } = self.total.interval(confidence.after(self.total.games()));
        let widening = self.variances().map_or(f64::INFINITY, |Variances { learners, variance, by_chance }| {
            (confidence.t(learners).powi(2) * variance - confidence.z().powi(2) * by_chance).max(0.0).sqrt()
        });
        Estimate {
            value,
            low: (value - widening.hypot(value - low)).clamp(0.0, low.max(0.0)),
            high: (value + widening.hypot(high - value)).max(high).min(T::MAX),
        }
    }

    pub(crate) fn spread(&self) -> Spread {
        let of_a_learner = |it: Variances| it.learners as f64 * (it.variance - it.by_chance).max(0.0);
        Spread { of_a_learner: self.variances().map_or(0.0, of_a_learner), of_a_game: self.total.variance() }
    }

    /// The margin that would be left after endless games between these learners. It is 0 until that can be told.
    pub(crate) fn floor(&self, confidence: Confidence) -> f64 {
        self.variances().map_or(0.0, |Variances { learners, variance, by_chance }| {
            confidence.t(learners) * (variance - by_chance).max(0.0).sqrt()
        })
    }

    /// How far this figure and another vary together, where the same learners played for both, in the same order. It is
    /// in the unit of a squared margin, and no more than the learners' own disagreement can explain.
    pub(crate) fn covariance(&self, other: &Self, confidence: Confidence) -> f64 {
        let learners = self.learners.len().min(other.learners.len());
        let products: f64 = self.shifts().zip(other.shifts()).map(|(own, other)| own * other).sum();
        let covariance = confidence.t(learners as u64).powi(2) * products * (1.0 - 1.0 / learners as f64);
        let most = self.floor(confidence) * other.floor(confidence);
        if covariance.is_finite() && most > 0.0 { covariance.clamp(-most, most) } else { 0.0 }
    }

    /// How far the figure moves when each learner's games are left out.
    fn shifts(&self) -> impl Iterator<Item = f64> {
        let total = self.total;
        let without =
            move |learner: &T| (total.sum() - learner.sum()) / (total.games() as f64 - learner.games() as f64);
        self.learners.iter().map(move |learner| without(learner) - total.average())
    }

    /// A chi-squared test that the learners are alike. `None` if some learner took part in every game.
    pub(crate) fn disagreement(&self) -> Option<Disagreement> {
        let Variances { learners, variance, by_chance } = self.variances()?;
        let freedom = (learners - 1) as f64;
        let p = if by_chance > 0.0 { ChiSquared::new(freedom).ok()?.sf(freedom * variance / by_chance) } else { 1.0 };
        let averages = || self.who_played().map(Sample::average);
        Some(Disagreement { p, lowest: averages().reduce(f64::min)?, highest: averages().reduce(f64::max)? })
    }

    fn who_played(&self) -> impl Iterator<Item = T> {
        self.learners.iter().copied().filter(|learner| learner.games() > 0)
    }

    fn variances(&self) -> Option<Variances> {
        let total = self.total;
        let mut squares = 0.0;
        let mut by_chance = 0.0;
        for learner in self.who_played() {
            let games = total.games().checked_sub(learner.games()).filter(|&games| games > 0)? as f64;
            let without = (total.sum() - learner.sum()) / games;
            squares += (without - total.average()).powi(2);
            by_chance += total.variance() * (1.0 / games - 1.0 / total.games() as f64);
        }
        let learners = self.who_played().count() as u64;
        if learners < 2 {
            return None;
        }
        let scale = 1.0 - 1.0 / learners as f64;
        Some(Variances { learners, variance: scale * squares, by_chance: scale * by_chance })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;
    use crate::stats::coverage::{Learners, SHARES, assert_covers, normal};

    const USUAL: Confidence = Confidence::USUAL;

    /// The wins in so many games: by the waits between losses where those are few, or else as a normal number.
    fn wins(games: u64, share: f64, stream: &mut Stream) -> u64 {
        let losses = games as f64 * (1.0 - share);
        if losses > 30.0 {
            return games - (losses + (losses * share).sqrt() * normal(stream)).round() as u64;
        }
        let mut played = 0.0;
        let mut loses_again = || {
            played += (((f64::from(stream.draw()) + 0.5) / 2f64.powi(32)).ln() / share.ln()).ceil();
            share < 1.0 && played <= games as f64
        };
        games - (0..).take_while(|_| loses_again()).count() as u64
    }

    /// A study in which every lineup of different learners plays equally often.
    #[derive(Clone, Copy, Debug)]
    struct Model {
        learners: usize,
        seats: u32,
        games: u64,
        /// The standard deviation of a learner's effect in each seat.
        effect: f64,
        /// The same for the effect of a lineup as a whole.
        interaction: f64,
    }

    impl Model {
        const fn new(learners: usize, games: u64, effect: f64) -> Model {
            Model { learners, seats: 2, games, effect, interaction: 0.0 }
        }

        /// Each lineup, with its games and how far its true figure is from that of the population.
        fn lineups(self, stream: &mut Stream) -> Vec<(Vec<usize>, u64, f64)> {
            let effects: Vec<[f64; 3]> =
                (0..self.learners).map(|_| std::array::from_fn(|_| self.effect * normal(stream))).collect();
            let lineup =
                |number: usize| (0..self.seats).map(|seat| number / self.learners.pow(seat) % self.learners).collect();
            let different = |lineup: &Vec<usize>| (1..lineup.len()).all(|seat| !lineup[..seat].contains(&lineup[seat]));
            let lineups: Vec<_> = (0..self.learners.pow(self.seats)).map(lineup).filter(different).collect();
            let games = self.games / lineups.len() as u64;
            let with_offset = |lineup: Vec<usize>| {
                let offset: f64 = lineup.iter().enumerate().map(|(seat, &learner)| effects[learner][seat]).sum();
                (lineup, games, offset + self.interaction * normal(stream))
            };
            lineups.into_iter().map(with_offset).collect()
        }

        /// The total, and each learner's part. Effects are scaled to the losses, and are as given at an even share.
        fn shares(self, share: f64, stream: &mut Stream) -> (Share, Vec<Share>) {
            let mut totals = vec![Share { count: 0, of: 0 }; self.learners + 1];
            for (lineup, games, offset) in self.lineups(stream) {
                let won = wins(games, share + 2.0 * (1.0 - share) * offset, stream);
                for place in lineup.into_iter().chain([self.learners]) {
                    totals[place].count += won;
                    totals[place].of += games;
                }
            }
            (totals.pop().unwrap(), totals)
        }

        fn interval(self, share: f64, confidence: Confidence, stream: &mut Stream) -> Estimate {
            let (total, learners) = self.shares(share, stream);
            let estimate = Jackknife { total, learners: &learners }.interval(confidence);
            let plain = total.interval(confidence);
            assert!(estimate.low <= plain.low && estimate.high >= plain.high);
            estimate
        }

        fn mean_margin(self, stream: &mut Stream) -> f64 {
            (0..300).map(|_| self.interval(0.5, USUAL, stream)).map(|found| found.high - found.value).sum::<f64>()
                / 300.0
        }
    }

    /// Three learners whose pairs won 400, 500 and 600 of 1,000 games. Without each in turn the share is 0.6, 0.5 and
    /// 0.4, so the jackknife's variance is 0.04 / 3, of which chance accounts for 0.001 / 3.
    #[test]
    fn a_small_study_matches_the_sums_done_by_hand() {
        let learners = [900, 1000, 1100].map(|count| Share { count, of: 2000 });
        let jackknife = Jackknife { total: Share { count: 1500, of: 3000 }, learners: &learners };
        // √(4.30265² × 0.04 / 3 − 1.95996² × 0.001 / 3 + 0.01788²)
        assert!((jackknife.interval(USUAL).high - 0.5 - 0.49586).abs() < 1e-4);
        // Chi-squared is 80, and with two degrees of freedom its tail is exp(-x/2).
        let Disagreement { p, lowest, highest } = jackknife.disagreement().unwrap();
        assert!((p.ln() + 40.0).abs() < 1e-6 && lowest == 0.45 && highest == 0.55);
    }

    #[test]
    fn learners_who_agree_leave_the_plain_interval_and_those_never_apart_leave_none() {
        let total = Share { count: 3000, of: 6000 };
        let agreed = Jackknife { total, learners: &[Share { count: 1500, of: 3000 }; 4] };
        assert_eq!(agreed.interval(USUAL), total.interval(USUAL));
        let inseparable = Jackknife { total, learners: &[total; 4] };
        assert_eq!(inseparable.interval(USUAL), Estimate { value: 0.5, low: 0.0, high: 1.0 });
        assert_eq!(inseparable.disagreement(), None);
    }

    #[test]
    fn shares_are_covered_whether_or_not_learners_differ() {
        let mut stream = Stream::new(1);
        for share in SHARES {
            for (learners, seats) in [(3, 2), (4, 2), (6, 2), (12, 2), (5, 3)] {
                for (games, effect, interaction) in [(1200, 0.0, 0.0), (20_000, 0.01, 0.0), (20_000, 0.03, 0.02)] {
                    let model = Model { learners, seats, games, effect, interaction };
                    assert_covers(&format!("{share}, {model:?}"), [share], || {
                        [model.interval(share, USUAL, &mut stream)]
                    });
                }
            }
        }
    }

    /// An honest interval misses 25 times in 10,000 at this level, and more than 42 times in one trial in 1,000.
    #[test]
    fn shares_are_covered_at_the_level_of_a_family() {
        let mut stream = Stream::new(2);
        let confidence = USUAL.shared_by(20);
        for model in [Model::new(4, 20_000, 0.01), Model::new(6, 20_000, 0.02)] {
            let missed = (0..10_000).filter(|_| !model.interval(0.5, confidence, &mut stream).covers(0.5)).count();
            assert!(missed <= 42, "{missed} of 10,000 in {model:?}");
        }
    }

    #[test]
    fn more_learners_narrow_the_interval_where_more_games_cannot() {
        let mut stream = Stream::new(3);
        let [few, longer, more] = [(5, 20_000), (5, 2_000_000), (12, 20_000)]
            .map(|(learners, games)| Model::new(learners, games, 0.01).mean_margin(&mut stream));
        assert!(few < 0.025 && longer > 0.015 && more < 0.015, "{few}, {longer}, {more}");
    }

    /// Of 1,000 tests at 5%, from 29 to 74 raise a false alarm in all but one trial in a thousand.
    #[test]
    fn disagreement_is_found_where_it_is_and_seldom_elsewhere() {
        let mut stream = Stream::new(4);
        let mut alarms = |model: Model| {
            let mut alarm = || {
                let (total, learners) = model.shares(0.5, &mut stream);
                Jackknife { total, learners: &learners }.disagreement().unwrap().p < 0.05
            };
            (0..1000).filter(|_| alarm()).count()
        };
        for (learners, seats) in [(3, 2), (8, 2), (5, 3)] {
            let false_alarms = alarms(Model { seats, ..Model::new(learners, 20_000, 0.0) });
            assert!((29..=74).contains(&false_alarms), "{false_alarms} with {learners} learners");
        }
        assert!(alarms(Model::new(6, 20_000, 0.03)) > 950);
    }

    /// Each learner brings some of its bent to a second variant: none, most or all. The true difference is 5 points.
    #[test]
    fn a_difference_on_paired_learners_is_covered_and_is_narrower_where_they_are_alike() {
        let stream = &mut Stream::new(6);
        let margins = [0.0, 0.7, 1.0].map(|correlation| {
            let mut margins = Vec::new();
            assert_covers(&format!("correlation {correlation}"), [0.05], || {
                let base = Learners::draw(0.55, 0.03, 0.01, stream);
                let variant = base.akin(0.5, correlation, stream);
                let played = [base, variant].map(|learners| learners.play(10, 9000, stream));
                let [one, other] = played.each_ref().map(|it| Jackknife { total: it.total, learners: &it.each });
                let difference = one.interval(USUAL).minus_paired(other.interval(USUAL), one.covariance(&other, USUAL));
                margins.push(difference.radius());
                [difference]
            });
            margins.iter().sum::<f64>() / margins.len() as f64
        });
        assert!(margins[1] < 0.9 * margins[0] && margins[2] < margins[1], "{margins:?}");
    }

    #[test]
    fn the_margin_of_another_study_is_foretold() {
        let stream = &mut Stream::new(7);
        for (learners, games) in [(6, 3000), (20, 19_000)] {
            let foretold = Spread { of_a_learner: 0.03 * 0.03, of_a_game: 0.25 }.margin(learners, USUAL)(games);
            let mut square = || {
                let played = Learners::draw(0.5, 0.03, 0.0, stream).play(learners, games, stream);
                Jackknife { total: played.total, learners: &played.each }.interval(USUAL).radius().powi(2)
            };
            let found = ((0..500).map(|_| square()).sum::<f64>() / 500.0).sqrt();
            assert!((found / foretold - 1.0).abs() < 0.06, "{found}, and {foretold} was foretold");
        }
    }

    /// Lengths of 100 turns, give or take 20.
    #[test]
    fn means_are_covered_whether_or_not_learners_differ() {
        let mut stream = Stream::new(5);
        for (learners, effect) in [(3, 0.0), (3, 2.0), (4, 5.0), (8, 0.0), (8, 2.0)] {
            let model = Model { interaction: effect / 2.0, ..Model::new(learners, 600, effect) };
            assert_covers(&format!("{model:?}"), [100.0], || {
                let mut totals = vec![Moments::default(); learners + 1];
                for (lineup, games, offset) in model.lineups(&mut stream) {
                    let mut lengths = Moments::default();
                    (0..games).for_each(|_| lengths.add((100.0 + offset + 20.0 * normal(&mut stream)).round() as u32));
                    lineup.into_iter().chain([learners]).for_each(|place| totals[place].merge(&lengths));
                }
                [Jackknife { total: totals[learners], learners: &totals[..learners] }.interval(USUAL)]
            });
        }
    }
}
