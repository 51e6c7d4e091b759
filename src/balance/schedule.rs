//! What a study does next, which follows from its plan and its totals alone.
//!
//! A study that plays until it is settled looks at a run only when it reaches a rung of one ladder. What it finds there
//! decides whether the run climbs on, and no clock, thread or shard has a say. A budget that ends between two rungs
//! only cuts the same climb short, so a larger one can take it up.

use super::budget::{FIRST_ROUND, next_rung};
use super::cell::Cell;
use super::job::{Job, Purpose};
use super::plan::Plan;
use super::precision::Need;
use super::results::Results;
use super::run::Run;

pub(super) enum Step {
    /// Play the games that are left of these runs.
    Play(Vec<usize>),
    /// Give each of these runs so many games in all.
    Extend(Vec<(usize, u64)>),
    /// Play this run afresh, with a set of so many learners.
    Enlarge(usize, u64),
    /// Start the search for the best first turn of these variants.
    SearchOpenings(Vec<usize>),
    /// Start these runs.
    Add(Vec<Job>),
    Done,
}

impl Step {
    pub(super) fn adding(jobs: Vec<Job>) -> Step {
        if jobs.is_empty() { Step::Done } else { Step::Add(jobs) }
    }
}

/// First each variant is played at each level, then its first turns are tried, and then the advice is confirmed. A
/// repair goes through that for its baseline, then screens its candidates, and goes through it again for the finalists.
pub(super) fn next_step(results: &Results) -> Step {
    let Results { plan, runs, shard, .. } = results;
    let unplayed = (0..runs.len()).filter(|&run| !results.remaining(run).is_empty());
    let (with_learners, quick): (Vec<usize>, Vec<usize>) = unplayed.partition(|&run| plan.has_learners(&runs[run].job));
    // A shard knows too little to decide anything.
    let is_whole = shard.is_none();

    let growing = [Purpose::Balance, Purpose::Confirmation];
    if is_whole && let Some(step) = growing.into_iter().find_map(|purpose| next_round(plan, runs, purpose)) {
        return step;
    }
    if let Some(runs) = [quick, with_learners].into_iter().find(|runs| !runs.is_empty()) {
        return Step::Play(runs);
    }
    if !is_whole {
        return Step::Done;
    }
    let variants = 0..plan.variants.len();
    let unsearched: Vec<usize> = variants.clone().filter(|&variant| plan.awaits_openings(variant, runs)).collect();
    if !unsearched.is_empty() {
        return Step::SearchOpenings(unsearched);
    }
    let mut jobs: Vec<Job> = variants.filter_map(|variant| plan.next_opening_job(variant, runs)).collect();
    if jobs.is_empty() && plan.repair {
        return results.next_in_repair();
    }
    if jobs.is_empty() && runs.iter().all(|run| run.job.purpose != Purpose::Confirmation) {
        jobs = confirmations(results);
    }
    Step::adding(jobs)
}

/// The runs that play each advised variant again, on fresh seeds.
fn confirmations(results: &Results) -> Vec<Job> {
    let findings = results.findings();
    let chosen = findings.recommendations.iter().filter_map(|recommendation| recommendation.to_confirm(&results.plan));
    results.confirmations(&chosen.collect::<Vec<_>>())
}

impl Results {
    pub(crate) fn is_complete(&self) -> bool {
        matches!(next_step(self), Step::Done)
    }

    /// The runs that play these variants again, on fresh seeds.
    pub(super) fn confirmations(&self, variants: &[usize]) -> Vec<Job> {
        let plan = &self.plan;
        let mut games = if plan.auto { FIRST_ROUND.min(plan.confirmation.most) } else { plan.confirmation.games };
        if let Some(left) = unspent(plan, &self.runs) {
            games = games.min(left / variants.len().max(1) as u64);
        }
        let confirm = |&variant| Job { games, ..plan.job(Purpose::Confirmation, variant, &plan.confirmation) };
        variants.iter().map(confirm).collect()
    }

    /// Gives more to the runs that are still open, and says whether any variant and level has games to play.
    pub(crate) fn start_round(&mut self) -> bool {
        loop {
            match next_step(self) {
                Step::Extend(runs) => self.extend(&runs),
                Step::Enlarge(run, learners) => self.enlarge(run, learners),
                _ => break,
            }
        }
        (0..self.runs.len())
            .any(|run| self.runs[run].job.purpose == Purpose::Balance && !self.remaining(run).is_empty())
    }
}

/// What a run needs, if it has played all that it was given and more could settle or sharpen something.
fn wish(plan: &Plan, run: &Run, can_restart: bool) -> Option<Need> {
    let games = run.job.games;
    let can_climb = games < plan.level_of(&run.job).most.min(plan.most_games(&run.job));
    if run.played() != games || !can_climb && plan.precision_of(&run.job).is_none() {
        return None;
    }
    if can_climb && next_rung(games.saturating_sub(1)) != games {
        return Some(Need::Games);
    }
    let cell = Cell::with_verdicts(plan, run);
    let need = plan.need(&cell).filter(|&need| need == Need::Games || can_restart);
    need.or((can_climb && cell.is_open()).then_some(Need::Games))
}

/// What the runs for this purpose get now, if any get more.
fn next_round(plan: &Plan, runs: &[Run], purpose: Purpose) -> Option<Step> {
    let own = || runs.iter().enumerate().filter(|(_, run)| run.job.purpose == purpose);
    // Runs that share a budget climb together.
    if !plan.auto || plan.budget.is_some() && own().any(|(_, run)| run.played() < run.job.games) {
        return None;
    }
    let left = match purpose {
        Purpose::Balance => plan.pool().map(|pool| pool.saturating_sub(own().map(|(_, run)| run.job.spent()).sum())),
        _ => unspent(plan, runs),
    };
    let mut wishes = Vec::new();
    for (index, run @ Run { job, .. }) in own() {
        let most = plan.most_games(job);
        match wish(plan, run, left.is_none_or(|left| job.games <= left.min(most / 2))) {
            Some(Need::Games) => wishes.push((index, next_rung(job.games).min(most))),
            Some(Need::Learners(learners)) => return Some(Step::Enlarge(index, learners)),
            None => {}
        }
    }
    if let Some(left) = left {
        wishes = afforded(runs, &wishes, left);
    }
    (!wishes.is_empty()).then_some(Step::Extend(wishes))
}

/// What so many games can grant of some wishes. The runs with the fewest games get more first, and all alike.
fn afforded(runs: &[Run], wishes: &[(usize, u64)], left: u64) -> Vec<(usize, u64)> {
    let cost = |games: u64| wishes.iter().map(|&(run, _)| games.saturating_sub(runs[run].job.games)).sum::<u64>();
    let mut affordable = 0..wishes.iter().map(|&(_, games)| games).min().unwrap_or(0) + 1;
    while affordable.end - affordable.start > 1 {
        let middle = affordable.start.midpoint(affordable.end);
        if cost(middle) <= left {
            affordable.start = middle;
        } else {
            affordable.end = middle;
        }
    }
    let raised = wishes.iter().map(|&(run, _)| (run, affordable.start));
    raised.filter(|&(run, games)| games > runs[run].job.games).collect()
}

/// What is left of the budget, if there is one.
fn unspent(plan: &Plan, runs: &[Run]) -> Option<u64> {
    plan.budget.map(|budget| budget.saturating_sub(runs.iter().map(|run| run.job.spent()).sum()))
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::next_rung;
    use crate::balance::estimator::{Estimator, Wins};
    use crate::balance::verdict::{Conclusion, Doubt, Tolerance};
    use crate::random::Stream;
    use crate::stats::Confidence;
    use crate::stats::coverage::Distribution;

    #[test]
    fn the_ladder_starts_at_a_thousand_and_has_ten_rungs_to_a_power_of_ten() {
        assert_eq!([0, 999, 1000, 7000, 8000, 10_000].map(next_rung), [1000, 1000, 1250, 8000, 10_000, 12_500]);
    }

    /// Each study has four shares that lie on the margin itself, so any verdict on one is wrong. Each climbs the
    /// ladder until it has a verdict or is pinned to the edge.
    #[test]
    fn wrong_verdicts_stay_under_five_per_cent_of_studies_however_long_they_play() {
        let rungs =
            Vec::from_iter(std::iter::successors(Some(0), |&games| (games < 1_000_000).then(|| next_rung(games))));
        let distribution =
            |games: u64| Distribution::new((0..=games).map(|wins| Binomial::new(0.52, games).unwrap().pmf(wins)));
        let rounds: Vec<(u64, Distribution)> =
            rungs.windows(2).map(|pair| (pair[1], distribution(pair[1] - pair[0]))).collect();
        let stream = &mut Stream::new(1);
        let mut is_wrong = |confidence: Confidence| {
            let mut wins = 0;
            let mut conclusions = rounds.iter().map(|(games, distribution)| {
                wins += u64::from(distribution.draw(stream));
                let evidence = Estimator::Wins(Wins::counted(wins, 0, *games)).evidence(confidence).unwrap();
                Conclusion::of_figure(&evidence, Tolerance { even: 0.5, margin: 0.02, edge: 0.003 }, confidence)
            });
            conclusions.find(|judged| !judged.is_open).expect("a million games pin a share").doubt != Some(Doubt::Edge)
        };
        let mut wrong =
            |family: Confidence| (0..2000).filter(|_| (0..4).any(|_| is_wrong(family.shared_by(4)))).count();
        let [watched, naive] = [Confidence::USUAL.sequential(), Confidence::USUAL].map(&mut wrong);
        println!("wrong in {watched} of 2,000 studies, and in {naive} with the intervals of a fixed count");
        assert!(watched <= 100 && naive > 400, "{watched} and {naive} of 2,000");
    }
}
