//! Carrying a study out: it trains, plays and saves whatever the schedule calls for next.

use std::ops::ControlFlow;

use super::error::StudyError;
use super::findings::Findings;
use super::job::Purpose;
use super::results::Results;
use super::schedule::{Step, next_step};
use crate::sim::{Checkpoint, Chunk, NeededModels, Playable, RunSpec, Runner, SimError, Sink};
use crate::text::quote;

/// Is given the next rows of the CSV of one of the results' runs.
pub(crate) type RowWriter<'a> = dyn FnMut(&Results, usize, &[u8]) -> Result<(), SimError> + 'a;

pub(crate) struct Driver<'a, P> {
    pub(crate) results: &'a mut Results,
    /// In the order of `Plan::game_of`.
    pub(crate) games: &'a [P],
    pub(crate) checkpoint: Option<&'a Checkpoint>,
    /// For the games of each variant and level.
    pub(crate) rows: Option<&'a mut RowWriter<'a>>,
    /// Words what the levels that need no training show, to be read while the learners train.
    pub(crate) preview: Option<&'a dyn Fn(&Findings) -> String>,
}

impl<P: Playable> Driver<'_, P> {
    /// Plays all that is left of the study.
    pub(crate) fn run(mut self, runner: &mut Runner<'_>) -> Result<(), StudyError> {
        loop {
            match next_step(self.results) {
                Step::Play(runs) => self.play(&runs, runner)?,
                Step::Extend(runs) => self.results.extend(&runs),
                Step::Enlarge(run, learners) => {
                    let name = &self.results.plan.variants[self.results.runs[run].job.variant].name;
                    runner.note(&format!("The learners of {} disagree, so {learners} now play it", quote(name)));
                    self.results.enlarge(run, learners);
                }
                Step::Add(jobs) => {
                    if let Some(stage) = self.results.plan.stage_of_repair(&jobs) {
                        runner.note(&stage);
                    }
                    jobs.into_iter().for_each(|job| self.results.add(job));
                }
                Step::SearchOpenings(variants) => {
                    for variant in variants {
                        let job = self.results.plan.opening_job(variant, self.games[variant].first_turns());
                        self.results.add(job);
                    }
                }
                Step::Done => return Ok(()),
            }
        }
    }

    fn play(&mut self, runs: &[usize], runner: &mut Runner<'_>) -> Result<(), StudyError> {
        let Results { plan, runs: all, .. } = &*self.results;
        if plan.has_learners(&all[runs[0]].job) {
            let has_begun = all.iter().any(|run| plan.has_learners(&run.job) && run.played_in_all() > 0);
            if let Some(preview) = self.preview.take()
                && let Some(findings) = self.results.findings_without_learners()
                && !has_begun
            {
                runner.note(&preview(&findings));
            }
            // Training may take long, and what has been played should outlast it.
            runner.save(&mut RunSink { driver: self, run: runs[0] })?;
        }
        let Results { plan, runs: all, .. } = &*self.results;
        runner.train(&NeededModels::of_runs(runs.iter().map(|&run| plan.game_and_spec(self.games, &all[run].job)))?)?;

        // Level by level, so that the games under one progress bar take about as long as each other.
        let mut runs: Vec<(String, usize)> = runs.iter().map(|&run| (all[run].job.level.clone(), run)).collect();
        runs.sort_by_key(|(name, _)| plan.levels.iter().position(|level| level.agent == *name));
        for level in runs.chunk_by(|one, other| one.0 == other.0) {
            let games = level.iter().map(|&(_, run)| self.results.remaining(run).count() as u64).sum();
            runner.begin(&format!("at {}", level[0].0), self.results.progress(), games);
            for &(_, run) in level {
                self.play_run(run, runner)?;
            }
        }
        Ok(())
    }

    fn play_run(&mut self, run: usize, runner: &mut Runner<'_>) -> Result<(), StudyError> {
        let job = &self.results.runs[run].job;
        let (game, spec) = self.results.plan.game_and_spec(self.games, job);
        let writes_rows = self.rows.is_some() && job.purpose == Purpose::Balance;
        let batches = game.batches(&RunSpec { writes_rows, ..spec })?;
        let games = self.results.remaining(run);
        Ok(runner.play(&*batches, games, &mut RunSink { driver: self, run })?)
    }
}

/// Where the games of one run go.
struct RunSink<'d, 'a, P> {
    driver: &'d mut Driver<'a, P>,
    run: usize,
}

impl<P> Sink for RunSink<'_, '_, P> {
    fn add(&mut self, chunk: Chunk) -> Result<ControlFlow<()>, SimError> {
        let Driver { results, rows, .. } = self.driver;
        results.runs[self.run].totals.merge(&chunk.totals);
        if let Some(write) = rows
            && !chunk.rows.is_empty()
        {
            write(results, self.run, &chunk.rows)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn save(&mut self) -> Result<bool, SimError> {
        let Some(checkpoint) = self.driver.checkpoint else { return Ok(false) };
        checkpoint.save(self.driver.results)?;
        Ok(true)
    }
}
