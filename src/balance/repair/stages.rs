//! What a repair plays next, once all that it has begun is played.

use super::screening::{FINALISTS, Screening};
use crate::balance::budget::next_rung;
use crate::balance::cell::Cell;
use crate::balance::job::{Job, Purpose};
use crate::balance::plan::Plan;
use crate::balance::results::Results;
use crate::balance::schedule::Step;
use crate::text::{counted, quote};

impl Plan {
    /// The runs that try to break a finalist. Its best first turn and its loose openings are part of its study.
    fn trials_of(&self, variant: usize) -> Vec<Job> {
        let purposes: &[Purpose] =
            if self.strongest().learners > 0 { &[Purpose::Stronger, Purpose::Reply] } else { &[] };
        purposes.iter().map(|&purpose| self.trial_job(purpose, variant)).collect()
    }

    /// The most games of the screening and the trials.
    pub(in crate::balance) fn searching_games(&self) -> u64 {
        self.screening_games() + FINALISTS as u64 * self.trials_of(0).iter().map(|job| job.games).sum::<u64>()
    }

    /// What these runs are for, if they begin a stage of a repair.
    pub(in crate::balance) fn stage_of_repair(&self, jobs: &[Job]) -> Option<String> {
        let mut names: Vec<String> = jobs.iter().map(|job| quote(&self.variants[job.variant].name)).collect();
        names.dedup();
        match jobs.first()?.purpose {
            _ if !self.repair => None,
            Purpose::Screening => Some(format!("Screening {}", counted(names.len() as u64 - 1, "candidate"))),
            Purpose::Balance => Some(format!("Studying {}", names.join(", "))),
            Purpose::Stronger => Some(format!("Trying to break {}", names[0])),
            Purpose::Confirmation => Some(format!("Confirming {}", names[0])),
            _ => None,
        }
    }
}

impl Results {
    pub(in crate::balance) fn next_in_repair(&self) -> Step {
        let plan = &self.plan;
        let findings = self.findings();
        // The findings have only the baseline and the finalists.
        let in_plan = |variant: usize| plan.variants.iter().position(|own| *own == findings.plan.variants[variant]);
        let play_on = |cell: &Cell| {
            let job = Job { variant: in_plan(cell.job.variant)?, ..cell.job.clone() };
            let games = next_rung(job.games).min(plan.most_games_to_decide(&job));
            let run = self.runs.iter().position(|run| run.job == job)?;
            (cell.is_open() && games > job.games).then(|| Step::Extend(vec![(run, games)]))
        };
        if let Some(step) = findings.undecided_in_repair().into_iter().find_map(play_on) {
            return step;
        }
        if !findings.strongest(0).needs_repair() {
            return Step::Done;
        }
        if findings.plan.variants.len() == 1 {
            return Step::adding(match plan.screen(findings.strongest(0), &self.runs) {
                Screening::Round(jobs) => jobs,
                Screening::Finalists(finalists) => plan.first_jobs(finalists),
            });
        }
        let Some(winner) = findings.recommendations[0].fairest.and_then(in_plan) else { return Step::Done };
        // The trials come first, since they need no fresh learners.
        let is_new = |jobs: &Vec<Job>| jobs.iter().any(|job| self.runs.iter().all(|run| !run.job.is_like(job)));
        Step::adding(
            [plan.trials_of(winner), self.confirmations(&[winner])].into_iter().find(is_new).unwrap_or_default(),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use crate::balance::{Advice, Driver, Grade, Loss, Purpose, Recommendation, Results, StudySpec, Sweep, Wishes};
    use crate::catalog::Catalog;
    use crate::sim::{Runner, Stamp, Versions};

    /// A repair of Parqués for two between random players, and a function that plays it to its end.
    fn repair(
        rules: &[&str],
        tried: &[&str],
        margin: f64,
    ) -> (Results, impl Fn(&mut Results) -> Recommendation + use<>) {
        let listing = Catalog::built_in().find("parques").unwrap();
        let mut spec = StudySpec { margin: Some(margin), ..StudySpec::new(Sweep::new(listing.about())) };
        spec.variants.base.assign_all(&[&["players=2"], rules].concat()).unwrap();
        let tried = tried.iter().map(|&change| change.to_owned()).collect();
        spec.variants.repair = Some(Wishes { tried, excepted: vec!["all".to_owned()] });
        spec.levels = vec![spec.read_level("random").unwrap()];
        let (plan, games) = spec.plan(&|settings| listing.clone().open(settings)).unwrap();
        let finish = move |results: &mut Results| {
            let driver = Driver { results, games: &games, checkpoint: None, rows: None, preview: None };
            driver.run(&mut Runner::new(None, &mut |_| ControlFlow::Continue(())).unwrap()).unwrap();
            results.findings().recommendations.remove(0)
        };
        (Results::new(Stamp::new(&Versions::new()), plan, None), finish)
    }

    /// A thousand games leave a share open by more than the margin, so they alone could show nothing to be fair.
    #[test]
    fn the_verdict_on_which_the_advice_hangs_is_played_to_its_end() {
        let (mut results, finish) = repair(&["seating=spread"], &[], 3.0);
        results.plan.levels[0].most = 1000;
        assert_eq!(finish(&mut results).advice, Advice::KeepFair);

        let (mut results, finish) = repair(&["seating=adjacent", "tokens=3"], &["seating=spread"], 4.0);
        results.plan.levels[0].most = 1000;
        let advised = finish(&mut results);
        assert_eq!((advised.fairest, advised.grade), (Some(1), Some(Grade::Fair)));
        let games = |variant| results.findings().strongest(variant).job.games;
        assert!(games(0) == 1000 && games(1) > 1000, "{} and {}", games(0), games(1));
    }

    #[test]
    fn a_winner_that_breaks_gives_way_to_the_next() {
        let (mut results, finish) = repair(&["seating=adjacent"], &["seating=spread", "seating=spread; tokens=2"], 4.0);
        let simplest = finish(&mut results);
        assert_eq!((simplest.fairest, simplest.runners_up), (Some(1), vec![(2, Loss::Length)]));

        let fresh = results.runs.iter_mut().find(|run| run.job.purpose == Purpose::Confirmation).unwrap();
        fresh.totals.tally.by_order[..2].copy_from_slice(&[fresh.job.games, 0]);
        let next = finish(&mut results);
        assert_eq!((next.fairest, next.runners_up), (Some(2), vec![(1, Loss::Fresh)]));
        assert_eq!(next.confirmation.unwrap().job.variant, 2);
    }
}
