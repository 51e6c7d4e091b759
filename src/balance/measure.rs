//! The measures of one run. `docs/balance.md` defines each.

use super::basis::{Basis, Pooled, Wins};
use super::job::Purpose;
use super::plan::Plan;
use super::totals::Totals;
use super::verdict::Judgement;
use crate::sim::Tally;
use crate::stats::{Confidence, Estimate, Histogram, Share};

/// What a figure measures. Where a measure has several figures, each has a subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The share of games won from each place in the order of play, starting with whoever moved first.
    WinShareByOrder,
    /// The share of games won by each colour.
    WinShareByColour,
    /// The first player's share, less an even one.
    FirstPlayerAdvantage,
    /// The mean length in turns.
    MeanTurns,
    /// A percentile of the length in turns: 50, 90 or 99.
    Turns(u8),
    /// The mean number of rolls.
    MeanRolls,
    /// A percentile of the number of rolls: 50, 90 or 99.
    Rolls(u8),
    /// The mean length in minutes, at the study's time for an action.
    MeanMinutes,
    /// The share of games that the rules declared drawn.
    DrawShare,
    /// The share of games that could not go on.
    BlockedShare,
    /// The share of games that the turn limit cut short.
    UnfinishedShare,
    /// The share won by one player of this level among players of the level below.
    SkillShare,
    /// The share won by a best reply to this level, at a table of the level.
    BestReplyShare,
    /// The first player's share after the best first turn that was found, which is the subject.
    BestOpeningShare,
    /// How often in a game the lead passes to another player.
    LeadChanges,
    /// The share of wins by a player whose chance had fallen below half of an even one.
    ComebackShare,
    /// How far through a game, as a share of its turns, the winner's chance passes 90% for good.
    DecidedAt,
    /// The mean number of legal actions at a decision.
    ChoicesPerDecision,
    /// The share of decisions with one legal action.
    ForcedShare,
    /// How often each event happens in a game.
    EventsPerGame,
}

impl Measure {
    /// The name in `summary.csv`.
    pub(crate) fn name(self) -> String {
        let percentile =
            |percent, unit| if percent == 50 { format!("median_{unit}") } else { format!("p{percent}_{unit}") };
        let name = match self {
            Measure::Turns(percent) => return percentile(percent, "turns"),
            Measure::Rolls(percent) => return percentile(percent, "rolls"),
            Measure::WinShareByOrder => "win_share_by_order",
            Measure::WinShareByColour => "win_share_by_colour",
            Measure::FirstPlayerAdvantage => "first_player_advantage",
            Measure::MeanTurns => "mean_turns",
            Measure::MeanRolls => "mean_rolls",
            Measure::MeanMinutes => "mean_minutes",
            Measure::DrawShare => "draw_share",
            Measure::BlockedShare => "blocked_share",
            Measure::UnfinishedShare => "unfinished_share",
            Measure::SkillShare => "skill_share",
            Measure::BestReplyShare => "best_reply_share",
            Measure::BestOpeningShare => "best_opening_share",
            Measure::DecidedAt => "decided_at",
            Measure::LeadChanges => "lead_changes",
            Measure::ComebackShare => "comeback_share",
            Measure::ChoicesPerDecision => "choices_per_decision",
            Measure::ForcedShare => "forced_share",
            Measure::EventsPerGame => "events_per_game",
        };
        name.to_owned()
    }

    /// Whether fairness is judged by this measure.
    pub(crate) fn is_judged(self) -> bool {
        matches!(self, Measure::WinShareByOrder | Measure::WinShareByColour)
    }
}

/// One number of a study.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    pub(crate) measure: Measure,
    /// Whose or what figure it is, as in `summary.csv`. Empty where a measure has only one.
    pub subject: String,
    /// With its own 95% interval.
    pub estimate: Estimate,
    /// The games behind it.
    pub games: u64,
    pub(super) basis: Basis,
    pub(crate) judgement: Option<Judgement>,
    /// This figure less the baseline's, with an interval that holds together with all such in the study.
    pub difference: Option<Estimate>,
}

impl Figure {
    /// Whether the data show that the figure is not the baseline's.
    pub(crate) fn differs(&self) -> bool {
        self.difference.is_some_and(|difference| !difference.covers(0.0))
    }
}

/// The figures of a run, and of the `others` of its variant and level. One with no games behind it is left out.
pub(super) fn figures(plan: &Plan, run: &Totals, others: &[&Totals], with_draws: bool) -> Vec<Figure> {
    let Totals { job, tally, detail, .. } = run;
    let seats = &plan.variants[job.variant].seats;
    let mut figures = Vec::new();
    let mut add = |measure, subject: &str, basis: Basis| {
        if basis.games() > 0 {
            figures.push(Figure {
                measure,
                subject: subject.to_owned(),
                estimate: basis.estimate(Confidence::USUAL),
                games: basis.games(),
                basis,
                judgement: None,
                difference: None,
            });
        }
    };
    let wins = |run: &Totals, count: &dyn Fn(&Tally) -> u64| Basis::Wins(Wins::of(run, count), 0.0);
    for order in 0..seats.len() {
        add(Measure::WinShareByOrder, &(order + 1).to_string(), wins(run, &|tally| tally.by_order[order]));
    }
    for (seat, colour) in seats.iter().enumerate() {
        add(Measure::WinShareByColour, colour, wins(run, &|tally| tally.by_seat[seat]));
    }
    add(
        Measure::FirstPlayerAdvantage,
        "",
        Basis::Wins(Wins::of(run, |tally| tally.by_order[0]), 1.0 / seats.len() as f64),
    );

    add(Measure::MeanTurns, "", Basis::Mean(Pooled::of(run, |tally| tally.turns.moments()), 1.0));
    let percentiles = |histogram: &Histogram| {
        [50, 90, 99].map(|percent| (percent, Basis::Quantile(histogram.clone(), f64::from(percent) / 100.0)))
    };
    percentiles(&tally.turns).into_iter().for_each(|(percent, basis)| add(Measure::Turns(percent), "", basis));
    if plan.columns.first().is_some_and(|column| column == "rolls") {
        add(Measure::MeanRolls, "", Basis::Mean(Pooled::of(run, |tally| tally.columns[0]), 1.0));
        percentiles(&tally.first_column)
            .into_iter()
            .for_each(|(percent, basis)| add(Measure::Rolls(percent), "", basis));
    }
    add(Measure::MeanMinutes, "", Basis::Mean(Pooled::of(run, |tally| tally.actions), plan.seconds_per_action / 60.0));
    let share = |count: fn(&Tally) -> u64| Basis::Share(Pooled::of(run, |tally| tally.share(count(tally))));
    if with_draws {
        add(Measure::DrawShare, "", share(Tally::drawn));
    }
    add(Measure::BlockedShare, "", share(Tally::blocked));
    add(Measure::UnfinishedShare, "", share(Tally::unfinished));

    for &other @ Totals { job, .. } in others {
        let alone = || wins(other, &|tally| tally.wins_of_player(0));
        match (job.purpose, &job.openings[..]) {
            (Purpose::Skill, _) => add(Measure::SkillShare, job.among.as_deref().unwrap_or_default(), alone()),
            (Purpose::Reply, _) => add(Measure::BestReplyShare, "", alone()),
            (Purpose::BestOpening, [best]) => {
                add(Measure::BestOpeningShare, best, wins(other, &|tally| tally.by_order[0]))
            }
            _ => {}
        }
    }
    if !plan.unjudged || plan.level_of(job).is_learned() {
        let comebacks = Share { count: detail.comebacks.sum, of: detail.comebacks.count };
        add(Measure::LeadChanges, "", Basis::Mean(Pooled::plain(detail.lead_changes), 1.0));
        add(Measure::ComebackShare, "", Basis::Share(Pooled::plain(comebacks)));
        add(Measure::DecidedAt, "", Basis::Thousandths(detail.undecided));
    }
    add(Measure::ChoicesPerDecision, "", Basis::Ratio(detail.choices));
    add(Measure::ForcedShare, "", Basis::Ratio(detail.forced));
    for (index, (event, sampled)) in plan.events.iter().zip(&detail.events).enumerate() {
        let in_every_game = index < plan.columns.len().min(tally.columns.len());
        let counts =
            if in_every_game { Pooled::of(run, |tally| tally.columns[index]) } else { Pooled::plain(*sampled) };
        add(Measure::EventsPerGame, event, Basis::Mean(counts, 1.0));
    }
    figures
}
