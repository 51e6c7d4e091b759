//! What a repair plays next, once all that it has begun is played.

use super::screening::{FINALISTS, Screening};
use crate::balance::job::{Job, Purpose};
use crate::balance::plan::Plan;
use crate::balance::results::Results;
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
    /// The next runs of a repair, or none if it is over.
    pub(in crate::balance) fn next_in_repair(&self) -> Vec<Job> {
        let plan = &self.plan;
        let findings = self.findings();
        if !findings.strongest(0).needs_repair() {
            return Vec::new();
        }
        if findings.plan.variants.len() == 1 {
            return match plan.screen(findings.strongest(0), &self.runs) {
                Screening::Round(jobs) => jobs,
                Screening::Finalists(finalists) => plan.first_jobs(finalists),
            };
        }
        let winner = findings.recommendations[0].fairest.map(|winner| &findings.plan.variants[winner]);
        let Some(winner) = plan.variants.iter().position(|variant| Some(variant) == winner) else { return Vec::new() };
        // The trials come first, since they need no fresh learners.
        let is_new = |jobs: &Vec<Job>| jobs.iter().any(|job| self.runs.iter().all(|run| !run.job.is_like(job)));
        [plan.trials_of(winner), self.confirmations(&[winner])].into_iter().find(is_new).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use crate::balance::{Driver, Loss, Purpose, Results, StudySpec, Sweep, Wishes};
    use crate::catalog::Catalog;
    use crate::sim::{Runner, Stamp, Versions};

    #[test]
    fn a_winner_that_breaks_gives_way_to_the_next() {
        let listing = Catalog::built_in().find("parques").unwrap();
        let mut spec = StudySpec { margin: Some(4.0), ..StudySpec::new(Sweep::new(listing.about())) };
        spec.variants.base.assign_all(&["players=2", "seating=adjacent"]).unwrap();
        let tried = ["seating=spread", "seating=spread; tokens=2"].map(str::to_owned).into();
        spec.variants.repair = Some(Wishes { tried, excepted: vec!["all".to_owned()] });
        spec.levels = vec![spec.read_level("random").unwrap()];
        let (plan, games) = spec.plan(&|settings| listing.clone().open(settings)).unwrap();
        let mut results = Results::new(Stamp::new(&Versions::new()), plan, None);
        let finish = |results: &mut Results| {
            let driver = Driver { results, games: &games, checkpoint: None, rows: None, preview: None };
            driver.run(&mut Runner::new(None, &mut |_| ControlFlow::Continue(())).unwrap()).unwrap();
            results.findings().recommendations.remove(0)
        };
        let simplest = finish(&mut results);
        assert_eq!((simplest.fairest, simplest.runners_up), (Some(1), vec![(2, Loss::Length)]));

        let fresh = results.runs.iter_mut().find(|run| run.job.purpose == Purpose::Confirmation).unwrap();
        fresh.totals.tally.by_order[..2].copy_from_slice(&[fresh.job.games, 0]);
        let next = finish(&mut results);
        assert_eq!((next.fairest, next.runners_up), (Some(2), vec![(1, Loss::Fresh)]));
        assert_eq!(next.confirmation.unwrap().job.variant, 2);
    }
}
