//! Parts of a study that are played on different machines, and joined again.

use super::results::Results;
use super::run::Run;
use crate::sim::Shard;
use crate::text::require;

impl Results {
    /// Makes a shard that has yet to start into one of the round that an unfinished study is at.
    pub(crate) fn follow(&mut self, study: &Results) -> Result<(), String> {
        require!(study.shard.is_none(), "it is a shard, and not a study that `merge --round` has joined");
        if let Some(difference) = self.difference_of_study(study) {
            return Err(format!("it is of another study: it has {difference}"));
        }
        self.plan.take_sizes_from(&study.plan);
        for own in &mut self.runs {
            if let Some(run) = study.run_like(own) {
                *own = Run { earlier: run.played(), ..Run::new(&self.plan, run.job.clone()) };
            }
        }
        Ok(())
    }

    /// Adds up the shards of one round, each with the name of its file, on top of the rounds before.
    ///
    /// `begun` is the same study as far as it has got. If it has these games already, it is given back as it is.
    pub(crate) fn merge(named: Vec<(String, Results)>, begun: Option<Results>) -> Result<Results, String> {
        let mut shards = Vec::new();
        for (name, results) in named {
            let shard = results.shard.ok_or_else(|| format!("{name} is a whole study, not a shard"))?;
            require!(results.is_complete(), "{name} is not complete");
            shards.push((name, shard, results));
        }
        for (name, _, results) in &shards {
            let (first_name, _, first) = &shards[0];
            if let Some(difference) = first.difference_of_study(results) {
                return Err(format!("{name} is of another study than {first_name}: it has {difference}"));
            }
            require!(first.is_in_step_with(results), "{name} is of another round than {first_name}");
        }
        Shard::order(&mut shards)?;

        // Each release has measured all that the one before did, so the shard that has least has what all of them do.
        let extent = |results: &Results| {
            let variants = &results.plan.variants;
            let judged = variants.iter().filter(|variant| variant.judge.is_some()).count();
            let weighed = variants.iter().filter(|variant| variant.luck).count();
            (results.runs.len(), judged, weighed, results.plan.events.len())
        };
        let (name, _, least) = shards.iter().min_by_key(|(.., results)| extent(results)).expect("there is a shard");
        let mut whole = begun.unwrap_or_else(|| Results::new(least.stamp.clone(), least.plan.clone(), None));
        require!(
            whole.shard.is_none() && whole.difference_of_study(least).is_none(),
            "the folder holds another study that is unfinished: finish it, or remove its results.partial.json"
        );
        if least.runs.iter().all(|part| whole.run_like(part).is_none_or(|own| own.played_in_all() >= part.job.spent()))
        {
            return Ok(whole);
        }
        for (.., shard) in &shards {
            for own in &whole.runs {
                let is_next = |part: &Run| part.job == own.job && part.earlier == own.played();
                require!(
                    shard.run_like(own).is_some_and(is_next)
                        && shard.plan.learners_of(&own.job) == whole.plan.learners_of(&own.job),
                    "{name} is not of the round that the folder's study is at: merge every round into one folder"
                );
            }
        }
        for own in &mut whole.runs {
            let judge = whole.plan.run_spec(&own.job).judge;
            for (.., shard) in &shards {
                let mut part = shard.run_like(own).expect("every shard has every run").totals.clone();
                if shard.plan.run_spec(&own.job).judge != judge {
                    part.detail.forget_judgements();
                }
                own.totals.merge(&part);
            }
        }
        Ok(whole)
    }
}
