//! Narrowing the last level's verdict intervals to the study's precision, by more games or by more learners.
//!
//! Learners are added only for an interval's width, and never for where it lies, so that adding them favours no verdict.

use super::budget::{FIRST_ROUND, next_rung};
use super::cell::Cell;
use super::figure::Figure;
use super::job::{Job, Purpose};
use super::level::{FULL_SIZE, Level, MAX_LEARNERS};
use super::plan::Plan;
use crate::stats::{Confidence, Spread};

/// In points. A study with a set of learners as its last level has it by default.
pub(super) const USUAL_PRECISION: f64 = 3.0;

/// A run may have this many games, over the square of the precision. That is about ten times what an even share needs.
const GAMES_FOR_PRECISION: f64 = 25.0;

/// How far learners are expected to differ on a share, before any have played.
const DEVIATION_WITHOUT_DICE: f64 = 0.03;
const DEVIATION_WITH_DICE: f64 = 0.005;

/// The learners' disagreement is not relied on until the games' own noise is within this part of the precision.
const NOISE_TO_TELL: f64 = 0.8;

/// It takes so many learners to show that no set would do.
const LEARNERS_TO_GIVE_UP: u64 = 12;

/// A larger set aims at this part of the precision, since to miss it would cost its games once more.
const HEADROOM: f64 = 0.95;

/// What a run needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    Games,
    /// A set of so many, which plays afresh so that every pair meets equally often.
    Learners(u64),
}

/// An interval that is to be narrowed.
#[derive(Clone, Copy)]
struct Goal {
    spread: Spread,
    confidence: Confidence,
    /// The margin that it should come down to.
    margin: f64,
    most_games: u64,
    most_learners: u64,
    /// How many games take as long as training a learner.
    cost: u64,
}

impl Goal {
    /// The size of the set that is expected to reach the margin soonest, from one of so many that has played so many
    /// games. `None` if no set would.
    fn quickest_set(self, learners: u64, played: u64) -> Option<u64> {
        let time = |size: u64| {
            let (kept, target) = if size == learners { (played, self.margin) } else { (0, HEADROOM * self.margin) };
            let margin = self.spread.margin(size, self.confidence);
            let climb = |&games: &u64| (games < self.most_games).then(|| next_rung(games).min(self.most_games));
            let games = std::iter::successors(Some(played), climb).skip(1).find(|&games| margin(games) <= target)?;
            Some(((size - learners) * self.cost + games - kept, size))
        };
        (learners..=self.most_learners).filter_map(time).min().map(|(_, size)| size)
    }

    fn need(self, learners: u64, played: u64) -> Option<Need> {
        let noise = self.confidence.after(played).z() * (self.spread.of_a_game / played as f64).sqrt();
        if noise > NOISE_TO_TELL * self.margin && played < self.most_games {
            return Some(Need::Games);
        }
        // The forecast rests on a few learners, and may be far too high. So a set at most doubles.
        match self.quickest_set(learners, played) {
            Some(size) if size == learners => Some(Need::Games),
            Some(size) => Some(Need::Learners(size.min(2 * learners))),
            None if learners < LEARNERS_TO_GIVE_UP && 2 * learners <= self.most_learners => {
                Some(Need::Learners(2 * learners))
            }
            None => None,
        }
    }
}

impl Figure {
    /// How far its verdict's interval reaches, as a part of all that the figure can be.
    fn reach(&self) -> f64 {
        let (least, most) = self.estimator.range();
        self.bounds().reach() / (most - least)
    }
}

impl Cell {
    /// The figure whose verdict has the widest interval.
    fn widest(&self) -> Option<&Figure> {
        let is_judged = |figure: &&Figure| figure.measure.has_verdict() || figure.measure.is_mean_place();
        let judged = self.figures.iter().filter(is_judged).filter(|figure| figure.is_informative());
        judged.max_by(|one, other| one.reach().total_cmp(&other.reach()))
    }

    /// How far the widest of its verdicts' intervals reaches.
    pub(crate) fn reach(&self) -> f64 {
        self.widest().map_or(0.0, Figure::reach)
    }
}

impl Plan {
    /// The precision that a run is held to, if any.
    pub(crate) fn precision_of(&self, job: &Job) -> Option<f64> {
        if job.purpose.has_verdict() && job.level == self.strongest().agent { self.precision } else { None }
    }

    pub(super) fn most_games_for_precision(&self, job: &Job) -> u64 {
        self.precision_of(job).map_or(0, |precision| (GAMES_FOR_PRECISION / precision.powi(2)) as u64)
    }

    fn goal(&self, job: &Job, spread: Spread, margin: f64) -> Goal {
        Goal {
            spread,
            confidence: self.confidence(job),
            margin,
            most_games: self.most_games(job),
            most_learners: if self.adds_learners { MAX_LEARNERS } else { self.learners_of(job) },
            cost: self.variants[job.variant].learning.as_ref().map_or(0, |learning| learning.cost),
        }
    }

    /// Gives the sets as many learners as the precision is likely to need, so that few have to grow.
    pub(super) fn size_sets(&mut self) {
        let (Some(precision), true) = (self.precision, self.sizes_sets) else { return };
        // In a repair, the finalists' intervals are the widest.
        let job = self.job(Purpose::Balance, self.variants.len().min(2) - 1, self.strongest());
        let variant = &self.variants[job.variant];
        let even = 1.0 / variant.sides() as f64;
        // Only a game without dice has openings to play loosely.
        let deviation = if variant.loose { DEVIATION_WITHOUT_DICE } else { DEVIATION_WITH_DICE };
        let goal =
            self.goal(&job, Spread { of_a_learner: deviation.powi(2), of_a_game: even * (1.0 - even) }, precision);
        let size_within = |most_games| Goal { most_games, ..goal }.quickest_set(self.strongest().learners, FIRST_ROUND);
        // Whoever sets a budget wants to save time, so it must not buy learners in place of games.
        let usual = size_within(self.most_games_for_precision(&job).max(FULL_SIZE));
        if let Some(size) = size_within(goal.most_games.min(self.share_of_budget())).min(usual) {
            self.sets().for_each(|level| level.learners = size);
        }
    }

    /// Gives the sets the sizes with which the same study has begun to play.
    pub(super) fn take_sizes_from(&mut self, begun: &Plan) {
        let sizes = begun.levels.iter().chain([&begun.confirmation]).map(|level| level.learners);
        self.sets().zip(sizes.filter(|&size| size > 0)).for_each(|(level, size)| level.learners = size);
    }

    pub(super) fn sets(&mut self) -> impl Iterator<Item = &mut Level> {
        self.levels.iter_mut().chain([&mut self.confirmation]).filter(|level| level.learners > 0)
    }

    /// What would narrow a cell to the precision. `None` if it is that narrow, or if nothing that is allowed would do.
    pub(super) fn need(&self, cell: &Cell) -> Option<Need> {
        let job = &cell.job;
        let precision = self.precision_of(job)?;
        let figure = cell.widest().filter(|figure| figure.reach() > precision)?;
        let (least, most) = figure.estimator.range();
        let evidence = figure.estimator.evidence(self.confidence(job))?;
        // Nothing narrows the part that unfinished games leave open.
        let margin = precision * (most - least) - (evidence.most.value - evidence.least.value);
        let need = match figure.estimator.spread() {
            _ if margin <= 0.0 => None,
            Some(spread) => self.goal(job, spread, margin).need(self.learners_of(job), job.games),
            None => Some(Need::Games),
        };
        need.filter(|&need| need != Need::Games || job.games < self.most_games(job))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;
    use crate::stats::coverage::Learners;
    use crate::stats::{Estimate, Jackknife};

    fn goal(spread: Spread, cost: u64) -> Goal {
        let confidence = Confidence::USUAL.sequential().self_sized().part(0.8);
        Goal { spread, confidence, margin: 0.03, most_games: 27_777, most_learners: MAX_LEARNERS, cost }
    }

    #[test]
    fn games_are_chosen_where_learners_agree_and_learners_where_they_differ() {
        let need = |deviation: f64, learners, played| {
            goal(Spread { of_a_learner: deviation.powi(2), of_a_game: 0.25 }, 3000).need(learners, played)
        };
        assert_eq!(need(0.0, 6, 5000), Some(Need::Games));
        // Six learners that differ by 5 points leave over 2 × 5 ÷ √6, or 4 points, after any number of games.
        assert_eq!(need(0.05, 6, 5000), Some(Need::Learners(12)));
        assert_eq!(need(0.05, 6, 1000), Some(Need::Games), "so few games cannot tell how far they differ");
        assert_eq!(need(0.2, 12, 5000), None, "fifty learners would leave 6 points");
    }

    /// Plays as a study does, until the interval is within 3 points and, up to 8,000 games, clear of the margin.
    fn study(learners: &Learners, mut size: u64, stream: &mut Stream) -> Estimate {
        let mut played = learners.play(size, FIRST_ROUND, stream);
        loop {
            let games = played.total.of;
            let jackknife = Jackknife { total: played.total, learners: &played.each };
            let goal = goal(jackknife.spread(), 3000);
            let interval = jackknife.interval(goal.confidence);
            let need = if interval.reach() > goal.margin { goal.need(size, games) } else { None };
            match need {
                Some(Need::Learners(more)) => {
                    size = more;
                    played = learners.play(size, games, stream);
                }
                None if games >= 8000 || !interval.covers(0.52) => return interval,
                _ => played.merge(&learners.play(size, next_rung(games) - games, stream)),
            }
        }
    }

    /// The true share lies on the margin, where stopping is most tempting. An honest 96% interval misses 24 times in
    /// 600, and more than 40 times in one trial in 1,000.
    #[test]
    fn the_interval_covers_however_far_the_learners_differ_and_wherever_the_study_stops() {
        let stream = &mut Stream::new(1);
        for (effect, interaction, size) in [(0.0, 0.0, 6), (0.02, 0.03, 10), (0.03, 0.0, 10), (0.04, 0.03, 6)] {
            let intervals: Vec<Estimate> =
                (0..600).map(|_| study(&Learners::draw(0.52, effect, interaction, stream), size, stream)).collect();
            let missed = intervals.iter().filter(|interval| !interval.covers(0.52)).count();
            let wide = intervals.iter().filter(|interval| interval.reach() > 0.03).count();
            println!("effect {effect}, interaction {interaction}: {missed} of 600 missed, and {wide} stayed wide");
            assert!(missed <= 40 && wide <= 30, "{missed} missed and {wide} stayed wide at {effect}, {interaction}");
        }
    }
}
