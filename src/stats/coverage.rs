//! How often each kind of interval holds the truth: summed over every outcome where that can be done, and otherwise
//! counted in seeded samples. A match's intervals are tested with its scores.

use statrs::distribution::{Binomial, Discrete, DiscreteCDF, NegativeBinomial, Poisson};

use super::{Confidence, Estimate, Fractions, Histogram, Moments, Ratio, Share};
use crate::random::{Dice, Stream};

const USUAL: Confidence = Confidence::USUAL;

pub(crate) const SHARES: [f64; 3] = [0.5, 0.97, 0.999];

/// Counts are whole, so the coverage of an interval that is not needlessly wide wavers about 95%, down to this.
const LEAST: f64 = 0.94;

const RUNS: usize = 1000;

/// Of [`RUNS`] honest 95% intervals, fewer than this cover the truth in one trial in 4,000.
const LEAST_COVERED: usize = 925;

/// Asserts that 95% intervals from seeded samples hold their truths often enough.
#[track_caller]
pub(crate) fn assert_covers<const N: usize>(case: &str, truths: [f64; N], mut sample: impl FnMut() -> [Estimate; N]) {
    let mut covered = [0; N];
    for _ in 0..RUNS {
        for ((count, estimate), truth) in covered.iter_mut().zip(sample()).zip(truths) {
            *count += usize::from(estimate.covers(truth));
        }
    }
    assert!(covered.iter().all(|&count| count >= LEAST_COVERED), "{case}: {covered:?} of {RUNS}");
}

/// A standard normal number, by Box and Muller's method.
pub(crate) fn normal(stream: &mut Stream) -> f64 {
    let [radius, angle] = [stream.draw(), stream.draw()].map(|draw| (f64::from(draw) + 0.5) / 2f64.powi(32));
    (-2.0 * radius.ln()).sqrt() * (std::f64::consts::TAU * angle).cos()
}

/// Made-up learners for a game of two. Each has its own bent for the first player, and so has each pair.
pub(crate) struct Learners {
    share: f64,
    /// The standard deviations of the two.
    deviations: [f64; 2],
    /// Both in standard units.
    own: Vec<f64>,
    of_pairs: Vec<f64>,
}

/// The first player's wins in all the games, and in each learner's.
pub(crate) struct Played {
    pub(crate) total: Share,
    pub(crate) each: Vec<Share>,
}

impl Learners {
    const MOST: usize = 50;

    pub(crate) fn draw(share: f64, effect: f64, interaction: f64, stream: &mut Stream) -> Learners {
        let mut normals = |count| Vec::from_iter((0..count).map(|_| normal(stream)));
        let pairs = if interaction > 0.0 { Learners::MOST.pow(2) } else { 1 };
        Learners { share, deviations: [effect, interaction], own: normals(Learners::MOST), of_pairs: normals(pairs) }
    }

    /// The same learners in another variant, to which they bring some of their bent.
    pub(crate) fn akin(&self, share: f64, correlation: f64, stream: &mut Stream) -> Learners {
        let mut other = Learners::draw(share, self.deviations[0], self.deviations[1], stream);
        for (own, before) in other.own.iter_mut().zip(&self.own) {
            *own = correlation * before + (1.0 - correlation * correlation).sqrt() * *own;
        }
        other
    }

    /// Every pair of the first so many plays equally often, as far as the games allow.
    pub(crate) fn play(&self, size: u64, games: u64, stream: &mut Stream) -> Played {
        let size = size as usize;
        let mut played = Played { total: Share { count: 0, of: 0 }, each: vec![Share { count: 0, of: 0 }; size] };
        let pairs = (1..size).flat_map(|gap| (0..size).map(move |one| [one, (one + gap) % size]));
        let pairs: Vec<[usize; 2]> = pairs.filter(|[one, other]| one < other).collect();
        let start = stream.below(pairs.len()) as u64;
        for (index, &[one, other]) in (start..).zip(&pairs) {
            let of = games / pairs.len() as u64 + u64::from(index % (pairs.len() as u64) < games % pairs.len() as u64);
            let of_pair = self.of_pairs[(one * Learners::MOST + other) % self.of_pairs.len()];
            let share = self.share
                + self.deviations[0] * (self.own[one] + self.own[other]) / 2.0
                + self.deviations[1] * of_pair;
            let wins = of as f64 * share + (of as f64 * share * (1.0 - share)).sqrt() * normal(stream);
            let part = Share { count: (wins.round() as u64).min(of), of };
            [one, other].into_iter().for_each(|learner| add(&mut played.each[learner], part));
            add(&mut played.total, part);
        }
        played
    }
}

fn add(share: &mut Share, more: Share) {
    *share = Share { count: share.count + more.count, of: share.of + more.of };
}

impl Played {
    pub(crate) fn merge(&mut self, other: &Played) {
        add(&mut self.total, other.total);
        self.each.iter_mut().zip(&other.each).for_each(|(own, &more)| add(own, more));
    }
}

/// A distribution of the whole numbers from 0.
pub(crate) struct Distribution {
    /// The chance of each number or less.
    cumulative: Vec<f64>,
}

impl Distribution {
    pub(crate) fn new(chances: impl IntoIterator<Item = f64>) -> Distribution {
        let add = |total: &mut f64, chance| {
            *total += chance;
            Some(*total)
        };
        Distribution { cumulative: chances.into_iter().scan(0.0, add).collect() }
    }

    /// The wins in a block of games, which with a chance of `together` all go one way and otherwise go their own.
    pub(crate) fn of_block(games: u64, share: f64, together: f64) -> Distribution {
        let apart = Binomial::new(share, games).unwrap();
        let as_one = |wins| share * f64::from(wins == games) + (1.0 - share) * f64::from(wins == 0);
        Distribution::new((0..=games).map(|wins| together * as_one(wins) + (1.0 - together) * apart.pmf(wins)))
    }

    pub(crate) fn draw(&self, stream: &mut Stream) -> u32 {
        let lot = f64::from(stream.draw()) / 2f64.powi(32);
        self.cumulative.partition_point(|&chance| chance <= lot).min(self.cumulative.len() - 1) as u32
    }

    fn sample(&self, size: u64, stream: &mut Stream) -> Histogram {
        Histogram::of((0..size).map(|_| (self.draw(stream), 0)))
    }

    pub(crate) fn mean(&self) -> f64 {
        self.cumulative.iter().map(|chance| 1.0 - chance).sum()
    }

    fn quantile(&self, share: f64) -> f64 {
        self.cumulative.partition_point(|&chance| chance < share) as f64
    }
}

/// The interval for each likely number of successes in so many trials, with that number's chance.
fn outcomes(trials: u64, share: f64, interval: impl Fn(u64) -> Estimate) -> Vec<(Estimate, f64)> {
    let distribution = Binomial::new(share, trials).unwrap();
    let chances = (0..=trials).map(|count| (count, distribution.pmf(count)));
    chances.filter(|&(_, chance)| chance > 1e-9).map(|(count, chance)| (interval(count), chance)).collect()
}

fn coverage(outcomes: impl IntoIterator<Item = (Estimate, f64)>, truth: f64) -> f64 {
    outcomes.into_iter().filter(|(interval, _)| interval.covers(truth)).map(|(_, chance)| chance).sum()
}

fn shares(of: u64, share: f64, confidence: Confidence) -> Vec<(Estimate, f64)> {
    outcomes(of, share, |count| Share { count, of }.interval(confidence))
}

/// With 175 trials at 99.9%, Wilson's interval alone covers 84% of the time.
const SIZES: [u64; 9] = [1, 5, 20, 50, 175, 500, 2000, 5500, 30_000];

fn cases() -> impl Iterator<Item = (u64, f64)> {
    SIZES.into_iter().flat_map(|size| [0.001, 0.03, 0.5, 0.97, 0.999].map(|share| (size, share)))
}

#[test]
fn shares_are_covered() {
    for (size, share) in cases() {
        let covered = coverage(shares(size, share, USUAL), share);
        assert!(covered >= LEAST, "{share} of {size}: {covered}");
    }
}

/// Each may miss once in 2,000 times; the graininess of counts moves that by up to a fifth.
#[test]
fn shares_are_covered_at_the_level_of_a_family() {
    for (size, share) in cases() {
        let missed = 1.0 - coverage(shares(size, share, USUAL.shared_by(100)), share);
        assert!(missed <= 1.2 * 0.0005, "{share} of {size}: {missed}");
    }
}

#[test]
fn differences_of_shares_are_covered() {
    for (size, share) in cases() {
        let ones = shares(size, share, USUAL);
        for other_share in SHARES {
            let others = shares(size.min(2000), other_share, USUAL);
            let differences = ones.iter().flat_map(|&(one, chance)| {
                others.iter().map(move |&(other, other_chance)| (one.minus(other), chance * other_chance))
            });
            let covered = coverage(differences, share - other_share);
            assert!(covered >= LEAST, "{share} of {size} less {other_share}: {covered}");
        }
    }
}

/// An event that happens once or not at all, on top of none or of seven that always do.
#[test]
fn means_of_rare_and_of_nearly_certain_events_are_covered() {
    for (size, share) in cases() {
        for always in [0, 7] {
            let mean = |count| {
                let mut moments = Moments::default();
                moments.add_many(always, size - count);
                moments.add_many(always + 1, count);
                moments.mean(USUAL)
            };
            let covered = coverage(outcomes(size, share, mean), f64::from(always) + share);
            assert!(covered >= LEAST, "{always} and {share} of {size}: {covered}");
        }
    }
}

#[test]
fn means_of_counts_are_covered() {
    let mut stream = Stream::new(1);
    for (size, share) in [20, 200, 2000].into_iter().flat_map(|size| SHARES.map(|share| (size, share))) {
        // Events that come singly, and events of which one makes another more likely.
        let singly = Poisson::new(-share.ln()).unwrap();
        let in_runs =
            (0..40).map(|count| if count == 0 { share } else { (1.0 - share) * 0.8 * 0.2f64.powi(count - 1) });
        for distribution in [Distribution::new((0..40).map(|count| singly.pmf(count))), Distribution::new(in_runs)] {
            let case = format!("none in {share} of {size}");
            assert_covers(&case, [distribution.mean()], || {
                [distribution.sample(size, &mut stream).moments().mean(USUAL)]
            });
        }
    }
}

/// Lengths with a long tail: the turns until something with a chance of `chance` has happened twice.
fn lengths(chance: f64) -> Distribution {
    let distribution = NegativeBinomial::new(2.0, chance).unwrap();
    Distribution::new((0..1000).map(|turns| distribution.pmf(turns)))
}

#[test]
fn lengths_and_their_differences_are_covered() {
    let mut stream = Stream::new(2);
    let distributions = [lengths(0.04), lengths(0.1)];
    let truths = |distribution: &Distribution| {
        [distribution.mean(), distribution.quantile(0.5), distribution.quantile(0.9), distribution.quantile(0.99)]
    };
    for size in [5, 30, 600] {
        let mut figures = |distribution: &Distribution| {
            let sample = distribution.sample(size, &mut stream);
            let [median, p90, p99] = [0.5, 0.9, 0.99].map(|share| sample.quantile(share, USUAL));
            [sample.moments().mean(USUAL), median, p90, p99]
        };
        assert_covers(&format!("{size} lengths"), truths(&distributions[0]), || figures(&distributions[0]));
        let [long, short] = distributions.each_ref().map(truths);
        assert_covers::<4>(&format!("{size} differences"), std::array::from_fn(|at| long[at] - short[at]), || {
            let [long, short] = distributions.each_ref().map(&mut figures);
            std::array::from_fn(|at| long[at].minus(short[at]))
        });
    }
}

/// Where no two observations tie, the interval holds if the number below the true quantile is between its ranks.
#[test]
fn quantiles_are_covered() {
    for size in SIZES {
        let ranks = Histogram::of((1..=size as u32).map(|rank| (rank, 0)));
        for share in [0.5, 0.9, 0.97, 0.99, 0.999] {
            let Estimate { low, high, .. } = ranks.quantile(share, USUAL);
            let below = Binomial::new(share, size).unwrap();
            let fewer_than = |rank: f64| if rank == 0.0 { 0.0 } else { below.cdf(rank as u64 - 1) };
            let covered = fewer_than(high) - fewer_than(low);
            assert!(covered >= 0.95, "{share} of {size}: {covered}");
        }
    }
}

/// Games of 1 to 20 decisions, each of which is of some kind at a known rate, alone or together with all the others.
#[test]
fn ratios_are_covered() {
    let mut stream = Stream::new(3);
    for (size, share) in [15, 150, 1500].into_iter().flat_map(|size| SHARES.map(|share| (size, share))) {
        for together in [0.0, 0.3, 1.0] {
            let distributions: Vec<Distribution> =
                (1..=20).map(|decisions| Distribution::of_block(decisions, share, together)).collect();
            let case = format!("{share} of {size}, {together} together");
            assert_covers(&case, [share, 1.0 - share, 2.0 - share], || {
                let mut ratios = [Ratio::default(); 3];
                for _ in 0..size {
                    let decisions = 1 + stream.below(distributions.len()) as u32;
                    let forced = distributions[decisions as usize - 1].draw(&mut stream);
                    ratios[0].add(forced, decisions);
                    ratios[1].add(decisions - forced, decisions);
                    ratios[2].add(2 * decisions - forced, decisions);
                }
                ratios.map(|ratio| ratio.estimate(USUAL))
            });
        }
    }
}

/// Blocks that are won or lost whole, and an audit's games in which a mistake costs a whole point or half of one.
#[test]
fn fractions_of_two_sizes_are_covered() {
    for (size, share) in cases() {
        for (lesser, greater) in [(0, 2), (0, 1), (1, 2)] {
            let mean = |count| {
                let mut halves = Histogram::default();
                halves.record(lesser, size - count);
                halves.record(greater, count);
                Fractions::of(&halves, 2.0).mean(USUAL)
            };
            let truth = (f64::from(lesser) * (1.0 - share) + f64::from(greater) * share) / 2.0;
            let covered = coverage(outcomes(size, share, mean), truth);
            assert!(covered >= LEAST, "{lesser} or {greater} halves, {share} of {size}: {covered}");
        }
    }
}

/// An audit's games, of which a share are flawless and the rest lose a few hundredths, or now and then many.
#[test]
fn losses_of_many_sizes_are_covered() {
    let mut stream = Stream::new(4);
    let weight = |hundredths: u32| f64::from(hundredths).powi(-2);
    let total: f64 = (1..=50).map(weight).sum();
    for (size, share) in [20, 200, 4000].into_iter().flat_map(|size| SHARES.map(|share| (size, share))) {
        let distribution =
            Distribution::new([share].into_iter().chain((1..=50).map(|lost| (1.0 - share) * weight(lost) / total)));
        assert_covers(&format!("{share} of {size}"), [distribution.mean() / 100.0], || {
            [Fractions::of(&distribution.sample(size, &mut stream), 100.0).mean(USUAL)]
        });
    }
}
