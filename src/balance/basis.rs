//! The data behind a figure, from which its interval follows at any confidence.

use crate::sim::{TableLuck, Tally, Totals};
use crate::stats::{
    AdjustedShare, Confidence, Disagreement, Estimate, Histogram, Jackknife, Luck, Moments, Ratio, Sample, Share,
};

/// A total of some games and, if a set of learners played them, of the games in which each took part.
#[derive(Clone, Debug)]
pub(super) struct Pooled<T> {
    total: T,
    learners: Vec<T>,
}

impl<T: Sample> Pooled<T> {
    pub(super) fn plain(total: T) -> Self {
        Pooled { total, learners: Vec::new() }
    }

    pub(super) fn of(totals: &Totals, part: impl Fn(&Tally) -> T) -> Self {
        Pooled::with_luck(totals, |tally, _| part(tally))
    }

    fn with_luck(totals: &Totals, part: impl Fn(&Tally, Option<&TableLuck>) -> T) -> Self {
        let learners = (1..).zip(&totals.learners).map(|(index, learner)| part(learner, totals.luck.get(index)));
        Pooled { total: part(&totals.tally, totals.luck.first()), learners: learners.collect() }
    }

    fn jackknife(&self) -> Option<Jackknife<'_, T>> {
        self.has_learners().then_some(Jackknife { total: self.total, learners: &self.learners })
    }

    fn interval(&self, confidence: Confidence) -> Estimate {
        let plain = || self.total.interval(confidence.after(self.total.games()));
        self.jackknife().map_or_else(plain, |jackknife| jackknife.interval(confidence))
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
pub(super) struct Open<T> {
    value: f64,
    /// The games as they stand.
    pub(super) played: Pooled<T>,
    least: Pooled<T>,
    most: Pooled<T>,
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

impl<T: Sample> Open<T> {
    fn evidence(&self, confidence: Confidence) -> Evidence {
        let [least, most] = [&self.least, &self.most].map(|end| end.interval(confidence));
        let floor = self.least.jackknife().map_or(0.0, |jackknife| jackknife.floor(confidence));
        Evidence { value: self.value, least, most, floor, games: self.least.total.games() }
    }
}

/// Whose wins or places are counted.
#[derive(Clone, Copy, Debug)]
pub(super) enum Whose {
    /// The player at this place in the order of play.
    Order(usize),
    Seat(usize),
    /// The first of a run's agents.
    Alone,
    /// Whoever won.
    Anyone,
}

impl Whose {
    /// Its wins among the games that were not drawn, since a draw is no one's loss.
    fn wins(self, tally: &Tally) -> Share {
        let count = match self {
            Whose::Order(order) => tally.by_order[order],
            Whose::Seat(seat) => tally.by_seat[seat],
            Whose::Alone => tally.wins_of_player(0),
            Whose::Anyone => tally.won(),
        };
        Share { count, of: tally.games - tally.drawn() }
    }

    fn luck(self, luck: &TableLuck) -> Option<Luck> {
        match self {
            Whose::Order(order) => Some(luck.by_order[order]),
            Whose::Seat(seat) => Some(luck.by_seat[seat]),
            Whose::Alone | Whose::Anyone => None,
        }
    }

    /// How often it came first, second and so on.
    pub(super) fn places(self, tally: &Tally) -> Vec<u64> {
        match self {
            Whose::Order(order) => tally.places_by_order(order),
            Whose::Seat(seat) => tally.places_by_seat(seat),
            Whose::Alone | Whose::Anyone => Vec::new(),
        }
    }
}

/// A share of wins.
pub(super) type Wins = Open<AdjustedShare>;

impl Wins {
    pub(super) fn of(totals: &Totals, whose: Whose) -> Wins {
        // Luck averages zero over all the games, but not over those that were not drawn.
        let weight = match totals.luck.first() {
            Some(luck) if totals.tally.drawn() == 0 => {
                let wins = (0..).map(|seat| Whose::Seat(seat).wins(&totals.tally));
                Luck::weight(luck.by_seat.iter().zip(wins).map(|(&luck, wins)| (wins, luck)))
            }
            _ => None,
        };
        let won = |tally: &Tally, luck: Option<&TableLuck>| {
            AdjustedShare::new(whose.wins(tally), luck.and_then(|luck| whose.luck(luck)).zip(weight))
        };
        let least = Pooled::with_luck(totals, won);
        let most = Pooled::with_luck(totals, |tally, luck| won(tally, luck).with_more(tally.unfinished()));
        Open { value: least.total.average().clamp(0.0, 1.0), played: least.clone(), least, most }
    }

    #[cfg(test)]
    pub(super) fn counted(count: u64, unfinished: u64, of: u64) -> Wins {
        let won = AdjustedShare::new(Share { count, of }, None);
        let (least, most) = (Pooled::plain(won), Pooled::plain(won.with_more(unfinished)));
        Open { value: won.average(), played: least.clone(), least, most }
    }
}

impl Open<Moments> {
    /// A mean place, at a table where this is the last.
    pub(super) fn place(totals: &Totals, whose: Whose, last: u32) -> Self {
        let places = |tally: &Tally, unfinished: Option<u32>| {
            let mut places = Moments::of_counts(&whose.places(tally));
            unfinished.into_iter().for_each(|place| places.add_many(place, tally.unfinished() + tally.cut_off()));
            places
        };
        let [least, most] = [1, last].map(|place| Pooled::of(totals, |tally| places(tally, Some(place))));
        let played = Pooled::of(totals, |tally| places(tally, None));
        Open { value: played.total.value(), played, least, most }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Basis {
    Share(Pooled<Share>),
    Wins(Wins),
    /// The games that anyone won, divided evenly among so many sides.
    Even(Wins, usize),
    /// A share of wins, less an even one.
    Advantage(Wins, f64),
    /// The losses of a strong player, as a share of those that an even one has.
    Luck(Wins, f64),
    /// The first figure less the second.
    Gap(Box<[Basis; 2]>),
    /// A mean place, and the last place.
    Place(Open<Moments>, f64),
    /// A mean, and a factor to scale it by.
    Mean(Pooled<Moments>, f64),
    /// The mean of some shares, each counted in so many parts.
    Parts(Moments, f64),
    Quantile(Histogram, f64),
    /// A ratio, with the least and the most that it can be.
    Ratio(Ratio, f64, f64),
}

impl Basis {
    /// What a verdict on the figure would be drawn from, if it is of a kind that can have one.
    pub(super) fn evidence(&self, confidence: Confidence) -> Option<Evidence> {
        match self {
            Basis::Wins(wins) => Some(wins.evidence(confidence)),
            Basis::Even(wins, sides) => Some(wins.evidence(confidence).scaled(1.0 / *sides as f64)),
            Basis::Place(place, _) => Some(place.evidence(confidence)),
            _ => None,
        }
    }

    /// The figure, with the interval of the games as they stand.
    pub(super) fn estimate(&self, confidence: Confidence) -> Estimate {
        match self {
            Basis::Share(share) => share.interval(confidence),
            Basis::Wins(wins) => wins.played.interval(confidence),
            Basis::Even(wins, sides) => wins.played.interval(confidence).map(|share| share * (1.0 / *sides as f64)),
            Basis::Advantage(wins, even) => wins.played.interval(confidence).map(|share| share - even),
            Basis::Luck(wins, even) => {
                // An unfinished game is not known to be a loss.
                let wins = wins.evidence(confidence).bounds();
                let Estimate { value, low, high } = wins.map(|share| ((1.0 - share) / (1.0 - even)).min(1.0));
                Estimate { value, low: high, high: low }
            }
            Basis::Gap(pair) => pair[0].estimate(confidence).minus(pair[1].estimate(confidence)),
            Basis::Place(place, last) => place.played.interval(confidence).map(|place| place.clamp(1.0, *last)),
            Basis::Mean(moments, factor) => moments.interval(confidence).map(|mean| mean * factor),
            Basis::Parts(moments, parts) => moments.mean(confidence).map(|mean| (mean / parts).min(1.0)),
            Basis::Quantile(histogram, share) => histogram.quantile(*share, confidence),
            Basis::Ratio(ratio, least, most) => ratio.estimate(confidence).map(|ratio| ratio.clamp(*least, *most)),
        }
    }

    /// The figure, with an interval that holds however the unfinished games would have ended.
    pub(super) fn bounds(&self, confidence: Confidence) -> Estimate {
        match self {
            Basis::Advantage(wins, even) => wins.evidence(confidence).bounds().map(|share| share - even),
            Basis::Gap(pair) => pair[0].bounds(confidence).minus(pair[1].bounds(confidence)),
            _ => self.evidence(confidence).map_or_else(|| self.estimate(confidence), |evidence| evidence.bounds()),
        }
    }

    /// The least and the most that a figure with a verdict can be.
    pub(super) fn range(&self) -> (f64, f64) {
        match self {
            Basis::Place(_, last) => (1.0, *last),
            _ => (0.0, 1.0),
        }
    }

    /// Whether its interval allows for how far a set of learners disagree.
    pub(super) fn has_learners(&self) -> bool {
        match self {
            Basis::Share(share) => share.has_learners(),
            Basis::Wins(wins) | Basis::Even(wins, _) | Basis::Advantage(wins, _) | Basis::Luck(wins, _) => {
                wins.played.has_learners()
            }
            Basis::Gap(pair) => pair.iter().all(Basis::has_learners),
            Basis::Place(Open { played: moments, .. }, _) | Basis::Mean(moments, _) => moments.has_learners(),
            Basis::Parts(..) | Basis::Quantile(..) | Basis::Ratio(..) => false,
        }
    }

    /// The games behind the figure.
    pub(super) fn games(&self) -> u64 {
        match self {
            Basis::Share(share) => share.total.of,
            Basis::Wins(wins) | Basis::Even(wins, _) | Basis::Advantage(wins, _) | Basis::Luck(wins, _) => {
                wins.played.total.games()
            }
            Basis::Gap(pair) => pair[0].games().min(pair[1].games()),
            Basis::Place(Open { played: moments, .. }, _) | Basis::Mean(moments, _) => moments.total.count,
            Basis::Parts(moments, _) => moments.count,
            Basis::Quantile(histogram, _) => histogram.moments().count,
            Basis::Ratio(ratio, ..) => ratio.below.count.min(ratio.below.sum),
        }
    }
}
