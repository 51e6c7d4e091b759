//! An estimator is the data behind a figure, from which its interval follows at any confidence.

use crate::sim::{TableLuck, Tally, Totals};
use crate::stats::{
    AdjustedShare, Confidence, Disagreement, Estimate, Histogram, Jackknife, Luck, Moments, Ratio, Sample, Share,
    Spread,
};

/// A total of some games and, if a set of learners played them, of the games in which each took part.
#[derive(Clone, Debug)]
pub(super) struct Clustered<T> {
    total: T,
    learners: Vec<T>,
}

impl<T: Sample> Clustered<T> {
    pub(super) fn plain(total: T) -> Self {
        Clustered { total, learners: Vec::new() }
    }

    pub(super) fn of(totals: &Totals, part: impl Fn(&Tally) -> T) -> Self {
        Clustered::with_luck(totals, |tally, _| part(tally))
    }

    fn with_luck(totals: &Totals, part: impl Fn(&Tally, Option<&TableLuck>) -> T) -> Self {
        let learners = (1..).zip(&totals.learners).map(|(index, learner)| part(learner, totals.luck.get(index)));
        Clustered { total: part(&totals.tally, totals.luck.first()), learners: learners.collect() }
    }

    fn jackknife(&self) -> Option<Jackknife<'_, T>> {
        self.has_learners().then_some(Jackknife { total: self.total, learners: &self.learners })
    }

    fn interval(&self, confidence: Confidence) -> Estimate {
        let plain = || self.total.interval(confidence.after(self.total.games()));
        self.jackknife().map_or_else(plain, |jackknife| jackknife.interval(confidence))
    }

    fn covariance(&self, other: &Self, confidence: Confidence) -> f64 {
        self.jackknife().zip(other.jackknife()).map_or(0.0, |(own, other)| own.covariance(&other, confidence))
    }

    fn has_learners(&self) -> bool {
        !self.learners.is_empty()
    }

    pub(super) fn disagreement(&self) -> Option<Disagreement> {
        self.jackknife()?.disagreement()
    }
}

/// A figure that the unfinished games could have changed, as it would be with them all one way and all the other.
#[derive(Clone, Debug)]
pub(super) struct Censored<T> {
    value: f64,
    /// The games as they stand.
    pub(super) played: Clustered<T>,
    least: Clustered<T>,
    most: Clustered<T>,
}

/// What a verdict is drawn from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    pub(super) value: f64,
    pub(super) least: Estimate,
    pub(super) most: Estimate,
    /// The margin that endless games would leave, because the learners disagree.
    pub(super) floor: f64,
    pub(super) games: u64,
}

impl Evidence {
    /// The figure, with an interval that holds however the unfinished games would have ended.
    pub(super) fn bounds(&self) -> Estimate {
        Estimate { value: self.value, low: self.least.low, high: self.most.high.max(self.least.high) }
    }

    fn scaled(self, factor: f64) -> Evidence {
        let [least, most] = [self.least, self.most].map(|end| end.map(|value| value * factor));
        Evidence { value: self.value * factor, least, most, floor: self.floor * factor, ..self }
    }
}

impl<T: Sample> Censored<T> {
    fn evidence(&self, confidence: Confidence) -> Evidence {
        let [least, most] = [&self.least, &self.most].map(|end| end.interval(confidence));
        let floor = self.least.jackknife().map_or(0.0, |jackknife| jackknife.floor(confidence));
        Evidence { value: self.value, least, most, floor, games: self.least.total.games() }
    }
}

/// Whose wins or places are counted.
#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    /// The player at this place in the order of play.
    Order(usize),
    Seat(usize),
    /// The first of a run's agents.
    Alone,
    /// Whoever won.
    Anyone,
}

impl Subject {
    /// Its wins among the games that were not drawn, since a draw is no one's loss.
    fn wins(self, tally: &Tally) -> Share {
        let count = match self {
            Subject::Order(order) => tally.by_order[order],
            Subject::Seat(seat) => tally.by_seat[seat],
            Subject::Alone => tally.wins_of_player(0),
            Subject::Anyone => tally.won(),
        };
        Share { count, of: tally.games - tally.drawn() }
    }

    fn luck(self, luck: &TableLuck) -> Option<Luck> {
        match self {
            Subject::Order(order) => Some(luck.by_order[order]),
            Subject::Seat(seat) => Some(luck.by_seat[seat]),
            Subject::Alone | Subject::Anyone => None,
        }
    }

    /// How often it came first, second and so on.
    pub(super) fn places(self, tally: &Tally) -> Vec<u64> {
        match self {
            Subject::Order(order) => tally.places_by_order(order),
            Subject::Seat(seat) => tally.places_by_seat(seat),
            Subject::Alone | Subject::Anyone => Vec::new(),
        }
    }
}

/// A share of wins.
pub(super) type Wins = Censored<AdjustedShare>;

impl Wins {
    pub(super) fn of(totals: &Totals, whose: Subject) -> Wins {
        // Luck averages zero over all the games, but not over those that were not drawn.
        let weight = match totals.luck.first() {
            Some(luck) if totals.tally.drawn() == 0 => {
                let wins = (0..).map(|seat| Subject::Seat(seat).wins(&totals.tally));
                Luck::weight(luck.by_seat.iter().zip(wins).map(|(&luck, wins)| (wins, luck)))
            }
            _ => None,
        };
        let won = |tally: &Tally, luck: Option<&TableLuck>| {
            AdjustedShare::new(whose.wins(tally), luck.and_then(|luck| whose.luck(luck)).zip(weight))
        };
        let least = Clustered::with_luck(totals, won);
        let most = Clustered::with_luck(totals, |tally, luck| won(tally, luck).with_more(tally.unfinished()));
        Censored { value: least.total.average().clamp(0.0, 1.0), played: least.clone(), least, most }
    }

    #[cfg(test)]
    pub(super) fn counted(count: u64, unfinished: u64, of: u64) -> Wins {
        let won = AdjustedShare::new(Share { count, of }, None);
        let (least, most) = (Clustered::plain(won), Clustered::plain(won.with_more(unfinished)));
        Censored { value: won.average(), played: least.clone(), least, most }
    }
}

impl Censored<Moments> {
    /// A mean place, at a table where this is the last.
    pub(super) fn place(totals: &Totals, whose: Subject, last: u32) -> Self {
        let places = |tally: &Tally, unfinished: Option<u32>| {
            let mut places = Moments::of_counts(&whose.places(tally));
            unfinished.into_iter().for_each(|place| places.add_many(place, tally.unfinished() + tally.cut_off()));
            places
        };
        let [least, most] = [1, last].map(|place| Clustered::of(totals, |tally| places(tally, Some(place))));
        let played = Clustered::of(totals, |tally| places(tally, None));
        Censored { value: played.total.value(), played, least, most }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Estimator {
    Share(Clustered<Share>),
    Wins(Wins),
    /// The games that anyone won, divided evenly among so many sides.
    Even(Wins, usize),
    /// A share of wins, less an even one.
    Advantage(Wins, f64),
    /// The losses of a strong player, as a share of those that an even one has.
    Luck(Wins, f64),
    /// The first figure less the second.
    Gap(Box<[Estimator; 2]>),
    /// A mean place, and the last place.
    Place(Censored<Moments>, f64),
    /// A mean, and a factor to scale it by.
    Mean(Clustered<Moments>, f64),
    /// The mean of some shares, each counted in so many parts.
    Parts(Moments, f64),
    Quantile(Histogram, f64),
    /// A ratio, with the least and the most that it can be.
    Ratio(Ratio, f64, f64),
}

impl Estimator {
    /// What a verdict on the figure would be drawn from, if it is of a kind that can have one.
    pub(super) fn evidence(&self, confidence: Confidence) -> Option<Evidence> {
        match self {
            Estimator::Wins(wins) => Some(wins.evidence(confidence)),
            Estimator::Even(wins, sides) => Some(wins.evidence(confidence).scaled(1.0 / *sides as f64)),
            Estimator::Place(place, _) => Some(place.evidence(confidence)),
            _ => None,
        }
    }

    /// The figure, with the interval of the games as they stand.
    pub(super) fn estimate(&self, confidence: Confidence) -> Estimate {
        match self {
            Estimator::Share(share) => share.interval(confidence),
            Estimator::Wins(wins) => wins.played.interval(confidence),
            Estimator::Even(wins, sides) => wins.played.interval(confidence).map(|share| share * (1.0 / *sides as f64)),
            Estimator::Advantage(wins, even) => wins.played.interval(confidence).map(|share| share - even),
            Estimator::Luck(wins, even) => {
                // An unfinished game is not known to be a loss.
                let wins = wins.evidence(confidence).bounds();
                let Estimate { value, low, high } = wins.map(|share| ((1.0 - share) / (1.0 - even)).min(1.0));
                Estimate { value, low: high, high: low }
            }
            Estimator::Gap(pair) => pair[0].estimate(confidence).minus(pair[1].estimate(confidence)),
            Estimator::Place(place, last) => place.played.interval(confidence).map(|place| place.clamp(1.0, *last)),
            Estimator::Mean(moments, factor) => moments.interval(confidence).map(|mean| mean * factor),
            Estimator::Parts(moments, parts) => moments.mean(confidence).map(|mean| (mean / parts).min(1.0)),
            Estimator::Quantile(histogram, share) => histogram.quantile(*share, confidence),
            Estimator::Ratio(ratio, least, most) => ratio.estimate(confidence).map(|ratio| ratio.clamp(*least, *most)),
        }
    }

    /// The figure, with an interval that holds however the unfinished games would have ended.
    pub(super) fn bounds(&self, confidence: Confidence) -> Estimate {
        match self {
            Estimator::Advantage(wins, even) => wins.evidence(confidence).bounds().map(|share| share - even),
            Estimator::Gap(pair) => pair[0].bounds(confidence).minus(pair[1].bounds(confidence)),
            _ => self.evidence(confidence).map_or_else(|| self.estimate(confidence), |evidence| evidence.bounds()),
        }
    }

    /// How far the figure varies together with one of the same measure, where the learners of the two are paired.
    pub(super) fn covariance(&self, other: &Estimator, confidence: Confidence) -> f64 {
        match (self, other) {
            (Estimator::Share(own), Estimator::Share(other)) => own.covariance(other, confidence),
            (
                Estimator::Wins(own) | Estimator::Advantage(own, _),
                Estimator::Wins(other) | Estimator::Advantage(other, _),
            ) => own.played.covariance(&other.played, confidence),
            (Estimator::Place(own, _), Estimator::Place(other, _)) => own.played.covariance(&other.played, confidence),
            (Estimator::Mean(own, factor), Estimator::Mean(other, _)) => {
                factor * factor * own.covariance(other, confidence)
            }
            _ => 0.0,
        }
    }

    /// Where the variance of a figure with a verdict comes from, if a set of learners played for it.
    pub(super) fn spread(&self) -> Option<Spread> {
        match self {
            Estimator::Wins(wins) => Some(wins.played.jackknife()?.spread()),
            Estimator::Place(place, _) => Some(place.played.jackknife()?.spread()),
            _ => None,
        }
    }

    /// The least and the most that a figure with a verdict can be.
    pub(super) fn range(&self) -> (f64, f64) {
        match self {
            Estimator::Place(_, last) => (1.0, *last),
            _ => (0.0, 1.0),
        }
    }

    /// Whether its interval allows for how far a set of learners disagree.
    pub(super) fn has_learners(&self) -> bool {
        match self {
            Estimator::Share(share) => share.has_learners(),
            Estimator::Wins(wins)
            | Estimator::Even(wins, _)
            | Estimator::Advantage(wins, _)
            | Estimator::Luck(wins, _) => wins.played.has_learners(),
            Estimator::Gap(pair) => pair.iter().all(Estimator::has_learners),
            Estimator::Place(Censored { played: moments, .. }, _) | Estimator::Mean(moments, _) => {
                moments.has_learners()
            }
            Estimator::Parts(..) | Estimator::Quantile(..) | Estimator::Ratio(..) => false,
        }
    }

    /// The games behind the figure.
    pub(super) fn games(&self) -> u64 {
        match self {
            Estimator::Share(share) => share.total.of,
            Estimator::Wins(wins)
            | Estimator::Even(wins, _)
            | Estimator::Advantage(wins, _)
            | Estimator::Luck(wins, _) => wins.played.total.games(),
            Estimator::Gap(pair) => pair[0].games().min(pair[1].games()),
            Estimator::Place(Censored { played: moments, .. }, _) | Estimator::Mean(moments, _) => moments.total.count,
            Estimator::Parts(moments, _) => moments.count,
            Estimator::Quantile(histogram, _) => histogram.moments().count,
            Estimator::Ratio(ratio, ..) => ratio.below.count.min(ratio.below.sum),
        }
    }
}
