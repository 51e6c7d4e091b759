//! The games that a report names for replaying.

use super::report::Report;
use crate::balance::{Cell, Findings, Job, Measure};
use crate::report::document::Block;
use crate::report::line::{Line, Span, phrase};
use crate::text::shell_word;

/// Every kind of example that a report can have.
pub(super) const KINDS: [&str; 6] = ["typical", "recommended", "longest", "blocked", "drawn", "unfinished"];

/// One game of a study.
pub(crate) struct Example {
    /// Why it was picked, in a word that also names its page.
    kind: &'static str,
    pub(crate) job: Job,
    pub(crate) index: u64,
}

impl Example {
    /// Where its page is, in the report's folder.
    pub(crate) fn path(&self) -> String {
        Example::path_of(self.kind)
    }

    pub(super) fn path_of(kind: &str) -> String {
        format!("examples/{kind}.html")
    }
}

impl Findings {
    /// Typical and longest games at the strongest level, and the first that had no winner, from as strong a level as has one.
    pub(crate) fn examples(&self) -> Vec<Example> {
        let typical =
            |cell: &Cell| cell.tally.turns.example(cell.figure(Measure::Turns(50), "")?.estimate.value as u32);
        let longest = |cell: &Cell| cell.tally.turns.example(cell.tally.turns.counts().next_back()?.0);
        let recommended =
            self.contested().filter_map(|recommendation| recommendation.variant).find(|&variant| variant != 0);
        let by_strength: Vec<&Cell> =
            (0..self.plan.variants.len()).flat_map(|variant| self.row(variant).iter().rev()).collect();
        let pick = |kind, cells: &[&Cell], game: &dyn Fn(&Cell) -> Option<u64>| {
            cells.iter().find_map(|cell| Some(Example { kind, job: cell.job.clone(), index: game(cell)? }))
        };
        let examples = [
            pick("typical", &by_strength, &typical),
            recommended.and_then(|variant| pick("recommended", &[self.strongest(variant)], &typical)),
            pick("longest", &by_strength, &longest),
            pick("blocked", &by_strength, &|cell| cell.tally.blocked.first),
            pick("drawn", &by_strength, &|cell| cell.tally.drawn.first),
            pick("unfinished", &by_strength, &|cell| cell.tally.unfinished.first),
        ];
        // A seed cannot bring back the game of an outside bot.
        let can_be_replayed =
            |example: &Example| !self.plan.unwritten && self.plan.run_spec(&example.job).bots.is_empty();
        examples.into_iter().flatten().filter(can_be_replayed).collect()
    }
}

impl Report<'_> {
    pub(crate) fn title_of(&self, example: &Example) -> String {
        let (rules, players) = (self.standalone().name_in_text(example.job.variant), self.players(&example.job.level));
        phrase!(self.language, "example", kind = example.kind, rules = rules, players = players).plain()
    }

    /// The section on games to replay, which needs a game that the commands know.
    pub(super) fn examples_section(&self) -> Vec<Block> {
        let plan = self.plan;
        let Some(game) = plan.game.as_deref().map(shell_word) else { return Vec::new() };
        let blocks = |example: Example| {
            let Example { job, index, .. } = &example;
            let variant = &plan.variants[job.variant];
            let rules: String = variant.rules.iter().map(|rule| format!(" -r {}", shell_word(rule))).collect();
            let agents = shell_word(&plan.run_spec(job).agents_in(*index, variant.seats.len()).join(","));
            let command = format!(
                "fairboard replay {game} {index} --seed {} --agents {agents} --max-turns {}{rules}",
                job.seed, plan.max_turns
            );
            [Block::Paragraph(Line(vec![Span::Link(self.title_of(&example), example.path())])), Block::Command(command)]
        };
        self.findings.examples().into_iter().flat_map(blocks).collect()
    }
}
