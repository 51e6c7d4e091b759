//! Playing until a verdict is settled: which runs get more games, and how many.
//!
//! A run is looked at only when it reaches a rung of one ladder. What it finds there decides whether it climbs on,
//! and no clock, thread or shard has a say. A budget that ends between two rungs only cuts the same climb short, so a
//! larger one can take it up.

use super::budget::FIRST_ROUND;
use super::cell::Cell;
use super::job::Purpose;
use super::plan::Plan;
use super::totals::Totals;

/// The rungs within each power of ten, each about a quarter above the last.
const RUNGS: [u64; 10] = [100, 125, 160, 200, 250, 320, 400, 500, 640, 800];

/// The first rung above so many games.
fn next_rung(games: u64) -> u64 {
    let scales = std::iter::successors(Some(FIRST_ROUND / RUNGS[0]), |scale| scale.checked_mul(10));
    let mut rungs = scales.flat_map(|scale| RUNGS.map(|rung| rung.saturating_mul(scale)));
    rungs.find(|&rung| rung > games).unwrap_or(u64::MAX)
}

/// The games that a run would have next, if it has played all that it was given and more could settle something.
fn wish(plan: &Plan, run: &Totals) -> Option<u64> {
    let games = run.job.games;
    let most = plan.level_of(&run.job).most;
    let is_open = || next_rung(games.saturating_sub(1)) != games || Cell::judge(plan, run).is_open();
    (run.tally.games == games && games < most && is_open()).then(|| next_rung(games).min(most))
}

/// The runs for this purpose that get more games now, each with its new number.
pub(super) fn next_round(plan: &Plan, runs: &[Totals], purpose: Purpose) -> Vec<(usize, u64)> {
    let own = || runs.iter().enumerate().filter(|(_, run)| run.job.purpose == purpose);
    // Runs that share a budget climb together.
    if !plan.auto || plan.budget.is_some() && own().any(|(_, run)| run.tally.games < run.job.games) {
        return Vec::new();
    }
    let wishes: Vec<(usize, u64)> = own().filter_map(|(index, run)| Some((index, wish(plan, run)?))).collect();
    let left = match purpose {
        Purpose::Balance => plan.pool().map(|pool| pool.saturating_sub(own().map(|(_, run)| run.job.games).sum())),
        _ => unspent(plan, runs),
    };
    let Some((left, lowest)) = left.zip(wishes.iter().map(|&(_, games)| games).min()) else { return wishes };
    // Those with the fewest games get more first, and all alike.
    let cost = |games: u64| wishes.iter().map(|&(run, _)| games.saturating_sub(runs[run].job.games)).sum::<u64>();
    let mut affordable = 0..lowest + 1;
    while affordable.end - affordable.start > 1 {
        let middle = affordable.start.midpoint(affordable.end);
        *if cost(middle) <= left { &mut affordable.start } else { &mut affordable.end } = middle;
    }
    let raised = wishes.into_iter().map(|(run, _)| (run, affordable.start));
    raised.filter(|&(run, games)| games > runs[run].job.games).collect()
}

/// What is left of the budget, if there is one.
pub(super) fn unspent(plan: &Plan, runs: &[Totals]) -> Option<u64> {
    plan.budget.map(|budget| budget.saturating_sub(runs.iter().map(|run| run.job.games).sum()))
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::next_rung;
    use crate::balance::basis::{Basis, Wins};
    use crate::balance::verdict::{Doubt, Judgement, Standard};
    use crate::random::Stream;
    use crate::stats::Confidence;
    use crate::stats::coverage::Law;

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
        let law = |games: u64| Law::new((0..=games).map(|wins| Binomial::new(0.52, games).unwrap().pmf(wins)));
        let rounds: Vec<(u64, Law)> = rungs.windows(2).map(|pair| (pair[1], law(pair[1] - pair[0]))).collect();
        let stream = &mut Stream::new(1);
        let mut is_wrong = |confidence: Confidence| {
            let mut wins = 0;
            let mut judgements = rounds.iter().map(|(games, law)| {
                wins += u64::from(law.draw(stream));
                let evidence = Basis::Wins(Wins::counted(wins, 0, *games)).evidence(confidence).unwrap();
                Judgement::of_figure(&evidence, Standard { even: 0.5, margin: 0.02, edge: 0.003 }, confidence)
            });
            judgements.find(|judged| !judged.is_open).expect("a million games pin a share").doubt != Some(Doubt::Edge)
        };
        let mut wrong =
            |family: Confidence| (0..2000).filter(|_| (0..4).any(|_| is_wrong(family.shared_by(4)))).count();
        let [watched, naive] = [Confidence::USUAL.at_any_time(), Confidence::USUAL].map(&mut wrong);
        println!("wrong in {watched} of 2,000 studies, and in {naive} with the intervals of a fixed count");
        assert!(watched <= 100 && naive > 400, "{watched} and {naive} of 2,000");
    }
}
