//! Parts of a study that are played on different machines, and joined again.

use super::plan::Plan;
use super::results::Results;
use super::totals::Totals;
use crate::sim::Shard;
use crate::text::require;

impl Results {
    /// Makes a shard that has yet to start into one of the round that an unfinished study is at.
    pub(crate) fn follow(&mut self, study: &Results) -> Result<(), String> {
        require!(study.shard.is_none(), "it is a shard, and not a study that `merge --round` has joined");
        if let Some(difference) = self.difference(study) {
            return Err(format!("it is of another study: it has {difference}"));
        }
        for (own, run) in self.runs.iter_mut().zip(&study.runs) {
            own.job.games = run.job.games;
            own.earlier = run.tally.games;
        }
        Ok(())
    }

    /// Whether two shards are of one round.
    pub(crate) fn is_in_step_with(&self, other: &Results) -> bool {
        let games = |run: &Totals| run.earlier..run.job.games;
        self.runs.iter().map(games).eq(other.runs.iter().map(games))
    }

    /// Adds up the shards of one round, each with the name of its file, on top of the rounds before.
    ///
    /// `begun` is the same study as far as it has got. If it has these games already, it is given back as it is.
    pub(crate) fn merge(named: Vec<(String, Results)>, begun: Option<Results>) -> Result<Results, String> {
        let mut shards = Vec::new();
        for (name, results) in named {
            let shard = results.shard.ok_or_else(|| format!("{name} is a whole study, not a shard"))?;
            require!(results.all_played(), "{name} is not complete");
            shards.push((name, shard, results));
        }
        // The games are the same at every version, so a shard of an early one can be joined by later ones.
        let age = |results: &&Results| (results.stamp.version(Plan::PART), results.plan.events.len());
        if let Some(earliest) = shards.iter().map(|(_, _, results)| results).min_by_key(age).cloned() {
            shards.iter_mut().for_each(|(_, _, results)| results.lower_to(&earliest));
        }
        for (name, _, results) in &shards {
            if let Some(difference) = shards[0].2.difference(results) {
                return Err(format!("{name} is of another study than {}: it has {difference}", shards[0].0));
            }
            require!(shards[0].2.is_in_step_with(results), "{name} is of another round than {}", shards[0].0);
        }
        Shard::order(&mut shards)?;
        let (name, _, first) = &shards[0];
        let mut whole = begun.unwrap_or_else(|| Results::new(first.stamp.clone(), first.plan.clone(), None));
        require!(
            whole.shard.is_none() && whole.difference(first).is_none(),
            "the folder holds another study that is unfinished: finish it, or remove its results.partial.json"
        );
        let mut pairs = whole.runs.iter().zip(&first.runs);
        if pairs.clone().all(|(own, part)| own.tally.games >= part.job.games) {
            return Ok(whole);
        }
        require!(
            pairs.all(|(own, part)| own.job == part.job && own.tally.games == part.earlier),
            "{name} is not of the round that the folder's study is at: merge every round into one folder"
        );
        for (_, _, results) in &shards {
            whole.runs.iter_mut().zip(&results.runs).for_each(|(own, part)| own.merge(part));
        }
        Ok(whole)
    }

    /// Makes a shard into what the release that played an earlier one can use of it.
    fn lower_to(&mut self, Results { stamp, plan, .. }: &Results) {
        self.plan = self.plan.clone().with_events_of(&plan.events);
        let version = stamp.version(Plan::PART);
        if self.stamp.version(Plan::PART) > version && self.stamp.without(Plan::PART) == stamp.without(Plan::PART) {
            self.stamp = stamp.clone();
            self.plan = self.plan.clone().at_version(version);
            let jobs = self.plan.jobs();
            self.runs.retain(|run| jobs.contains(&run.job));
            self.runs.iter_mut().for_each(|run| run.luck.clear());
            if version == 1 {
                self.runs.iter_mut().for_each(|run| run.detail.forget_judgements());
            }
        }
    }
}
