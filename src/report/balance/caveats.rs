//! The findings that say how far to trust the others.

use super::report::Report;
use super::verdicts::ShownVerdict;
use crate::balance::{Cell, Doubt, LOOSE_TURNS, Measure, Purpose, Verdict};
use crate::report::line::{Line, phrase};
use crate::sim::Tally;
use crate::stats::Estimate;

impl Report<'_> {
    /// How sure the answer is.
    pub(super) fn certainty(&self) -> Vec<Line> {
        let language = self.language;
        let margin = self.points(self.plan.margin);
        let estimator = phrase!(language, "sure-basis", games = self.findings.games, margin = margin);
        let featured = self.baselines_and_changes();
        let cells: Vec<&Cell> = featured.iter().map(|&variant| self.findings.strongest(variant)).collect();
        let mut doubts = self.unsettled();
        doubts.extend(self.imprecise());
        doubts.extend(featured.iter().find_map(|&variant| self.depends_on_skill(variant)));
        if self.plan.strongest().agent == "random" {
            doubts.push(phrase!(language, "sure-random"));
        }
        doubts.extend(self.cautions(&cells));
        vec![estimator, Line::joined(doubts, " ")]
    }

    /// How many verdicts at the strongest level are not plainly fair or unfair, why, and what would mend that.
    fn unsettled(&self) -> Vec<Line> {
        let language = self.language;
        let all = self.variants().len();
        let mode = if self.plan.repair {
            "repair"
        } else if self.plan.auto {
            "auto"
        } else {
            "fixed"
        };
        let mut sentences = Vec::new();
        for doubt in [Doubt::Edge, Doubt::Games, Doubt::Learners, Doubt::Unfinished, Doubt::OneLearner] {
            let count = self.strongest_cells().filter(|cell| cell.fairness.doubt == Some(doubt)).count();
            if count == 0 {
                continue;
            }
            let some = phrase!(language, "sure-some", count = count, all = all);
            sentences.push(match doubt {
                Doubt::Edge => {
                    phrase!(language, "sure-edge", some = some, count = count, edge = self.points(self.plan.edge()))
                }
                Doubt::Games => phrase!(language, "sure-games", some = some, count = count, mode = mode),
                Doubt::Learners => phrase!(language, "sure-learners", some = some, count = count),
                Doubt::Unfinished => phrase!(language, "sure-unfinished", some = some, count = count),
                Doubt::OneLearner => phrase!(language, "sure-one-learner", some = some, count = count),
            });
        }
        if sentences.is_empty() {
            sentences.push(phrase!(language, "sure-settled", count = all));
        }
        sentences
    }

    /// The verdicts that did not reach the study's precision.
    fn imprecise(&self) -> Option<Line> {
        let precision = self.plan.precision?;
        let count = self.strongest_cells().filter(|cell| cell.reach() > precision).count();
        let some = phrase!(self.language, "sure-some", count = count, all = self.variants().len());
        (count > 0).then(|| {
            phrase!(self.language, "sure-wide", some = some, count = count, precision = self.points(precision))
        })
    }

    /// The first player's share after careful openings and after loose ones, if both were played.
    pub(super) fn careful_and_loose(&self, variant: usize) -> Option<Line> {
        let share = |cell: &Cell| Some(self.figure(cell, cell.figure(Measure::WinShareByOrder, "1")?).full());
        let (careful, loose) =
            (share(self.findings.strongest(variant))?, share(self.findings.trial(variant, Purpose::Loose)?)?);
        let rules = self.name_in_text(variant);
        Some(phrase!(
            self.language,
            "skill-loose",
            rules = rules,
            careful = careful,
            loose = loose,
            turns = LOOSE_TURNS
        ))
    }

    /// The strongest of the weaker levels at which a variant is settled otherwise than at the last.
    pub(super) fn settled_otherwise(&self, variant: usize) -> Option<&Cell> {
        let last = self.findings.strongest(variant).fairness.verdict;
        self.findings.row(variant).iter().rfind(|cell| ![last, Verdict::Undecided].contains(&cell.fairness.verdict))
    }

    fn depends_on_skill(&self, variant: usize) -> Option<Line> {
        let (last, cell) = (self.findings.strongest(variant).fairness.verdict, self.settled_otherwise(variant)?);
        let (players, call) = (self.players(&cell.job.level), ShownVerdict::of(cell.fairness).key());
        // An open verdict does not contradict a settled one.
        let contrast = if last == Verdict::Undecided { "no" } else { "yes" };
        let rules = self.name_in_text(variant);
        Some(phrase!(self.language, "sure-weaker", contrast = contrast, players = players, call = call, rules = rules))
    }

    /// How the first player's share moves as skill grows, and which levels are shown to differ from the strongest.
    pub(super) fn levels_compared(&self, variant: usize) -> Option<Line> {
        let language = self.language;
        let row = self.findings.row(variant).iter().filter(|cell| cell.tally.won() > 0);
        let shares: Vec<_> = row.filter_map(|cell| Some((cell, cell.figure(Measure::WinShareByOrder, "1")?))).collect();
        let [_, .., (strongest, last)] = shares[..] else { return None };
        let is_apart = |share: Estimate| share.low > last.bounds().high || share.high < last.bounds().low;
        let apart = shares.iter().filter(|(_, share)| is_apart(share.bounds()));
        let apart: Vec<String> = apart.map(|(cell, _)| self.level(&cell.job.level)).collect();
        let level = self.level(&strongest.job.level);
        let upshot = match apart.len() {
            0 => phrase!(language, "skill-agree", level = level),
            _ => phrase!(language, "skill-disagree", levels = language.list(apart), level = level),
        };
        let shares = shares.iter().map(|&(cell, share)| {
            let share = self.figure(cell, share).full();
            phrase!(language, "skill-at", share = share, players = self.players(&cell.job.level))
        });
        let shares = Line::list(language, shares);
        Some(phrase!(language, "skill-shares", rules = self.name_in_text(variant), shares = shares, upshot = upshot))
    }

    /// Where the learners of a variant's strongest set differ by more than chance.
    pub(super) fn learners_compared(&self) -> Option<Line> {
        let language = self.language;
        let strongest_set =
            |variant| self.findings.row(variant).iter().rev().find_map(|cell| Some((cell, cell.disagreement?)));
        let sets: Vec<_> = self.variants().filter_map(strongest_set).collect();
        let shown: Vec<_> = sets.iter().filter(|(_, spread)| spread.p < 0.05 / sets.len() as f64).collect();
        if sets.is_empty() {
            return None;
        }
        if shown.is_empty() {
            return Some(phrase!(language, "skill-learners-agree"));
        }
        let variants = self.listed(shown, |(cell, spread)| {
            let [low, high] = [spread.lowest, spread.highest].map(|share| self.percent(share));
            phrase!(language, "skill-spread", name = self.marked_name(cell.job.variant), low = low, high = high)
        });
        Some(phrase!(language, "skill-learners-disagree", variants = variants))
    }

    /// Whether so many of a cell's games are enough to matter.
    pub(super) fn is_many(&self, cell: &Cell, games: u64) -> bool {
        cell.tally.share(games).value() > self.plan.margin / 2.0
    }

    /// What a reader should know before trusting these cells.
    pub(super) fn cautions(&self, cells: &[&Cell]) -> Vec<Line> {
        let language = self.language;
        let cases = |test: &dyn Fn(&Cell) -> bool| {
            self.cases(cells.iter().copied().filter(|cell| cell.tally.won() > 0 && test(cell)).collect())
        };
        let is_repetitive = |cell: &Cell| {
            cell.tally.distinct_games().is_some_and(|distinct| 2 * distinct < cell.tally.games().min(Tally::COMPARED))
        };
        let turns = self.plan.max_turns;
        let cautions = [
            cases(&|cell| !cell.tally.forfeits.is_empty())
                .map(|cases| phrase!(language, "caution-forfeits", cases = cases)),
            cases(&|cell| self.is_many(cell, cell.tally.unfinished() - cell.tally.forfeits.total()))
                .map(|cases| phrase!(language, "caution-unfinished", turns = turns, cases = cases)),
            cases(&|cell| self.is_many(cell, cell.tally.blocked()))
                .map(|cases| phrase!(language, "caution-blocked", cases = cases)),
            cases(&is_repetitive).map(|cases| phrase!(language, "caution-repetitive", cases = cases)),
        ];
        cautions.into_iter().flatten().collect()
    }
}
