//! The measures of one run. `docs/balance.md` defines each.

use super::plan::Plan;
use super::totals::Totals;
use super::verdict::Judgement;
use crate::sim::Tally;
use crate::stats::{Confidence, Estimate, Histogram, Moments, Ratio, Share};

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
    /// How often in a game the lead passes to another player.
    LeadChanges,
    /// The share of wins by a player whose chance had fallen below half of an even one.
    ComebackShare,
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

/// The data behind a figure, from which its interval follows at any confidence.
#[derive(Clone, Debug)]
pub(super) enum Basis {
    Share(Share),
    /// Wins less an offset, with so many unfinished games that could each have gone either way.
    Wins {
        won: Share,
        open: u64,
        offset: f64,
    },
    /// A mean, and a factor to scale it by.
    Mean(Moments, f64),
    Quantile(Histogram, f64),
    Ratio(Ratio),
}

impl Basis {
    pub(super) fn estimate(&self, confidence: Confidence) -> Estimate {
        match self {
            Basis::Share(share) => share.interval(confidence),
            Basis::Wins { won, offset, .. } => won.interval(confidence).map(|share| share - offset),
            Basis::Mean(moments, factor) => moments.mean(confidence).map(|mean| mean * factor),
            Basis::Quantile(histogram, share) => histogram.quantile(*share, confidence),
            Basis::Ratio(ratio) => ratio.estimate(confidence),
        }
    }

    /// The estimate, with an interval that holds however the unfinished games would have ended.
    pub(super) fn bounds(&self, confidence: Confidence) -> Estimate {
        match *self {
            Basis::Wins { won, open, offset } => {
                let high = Share { count: won.count + open, ..won }.interval(confidence).high - offset;
                Estimate { high, ..self.estimate(confidence) }
            }
            _ => self.estimate(confidence),
        }
    }

    /// The games behind the figure.
    fn games(&self) -> u64 {
        match self {
            Basis::Share(share) | Basis::Wins { won: share, .. } => share.of,
            Basis::Mean(moments, _) => moments.count,
            Basis::Quantile(histogram, _) => histogram.moments().count,
            Basis::Ratio(ratio) => ratio.below.count.min(ratio.below.sum),
        }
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

/// The figures of a run, and of the run that measures its level's skill. One with no games behind it is left out.
pub(super) fn figures(plan: &Plan, run: &Totals, skill: Option<&Totals>, with_draws: bool) -> Vec<Figure> {
    let Totals { job, tally, detail } = run;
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
    // A draw is no one's loss, so shares are of the games that were not drawn.
    let wins = |tally: &Tally, count, offset| Basis::Wins {
        won: Share { count, of: tally.games - tally.drawn() },
        open: tally.unfinished(),
        offset,
    };
    for (order, &count) in tally.wins_by_order().iter().enumerate() {
        add(Measure::WinShareByOrder, &(order + 1).to_string(), wins(tally, count, 0.0));
    }
    for (colour, &count) in seats.iter().zip(tally.wins_by_seat()) {
        add(Measure::WinShareByColour, colour, wins(tally, count, 0.0));
    }
    add(Measure::FirstPlayerAdvantage, "", wins(tally, tally.by_order[0], 1.0 / seats.len() as f64));

    add(Measure::MeanTurns, "", Basis::Mean(tally.turns.moments(), 1.0));
    let percentiles = |histogram: &Histogram| {
        [50, 90, 99].map(|percent| (percent, Basis::Quantile(histogram.clone(), f64::from(percent) / 100.0)))
    };
    percentiles(&tally.turns).into_iter().for_each(|(percent, basis)| add(Measure::Turns(percent), "", basis));
    if plan.columns.first().is_some_and(|column| column == "rolls") {
        add(Measure::MeanRolls, "", Basis::Mean(tally.columns[0], 1.0));
        percentiles(&tally.first_column)
            .into_iter()
            .for_each(|(percent, basis)| add(Measure::Rolls(percent), "", basis));
    }
    add(Measure::MeanMinutes, "", Basis::Mean(tally.actions, plan.seconds_per_action / 60.0));
    if with_draws {
        add(Measure::DrawShare, "", Basis::Share(tally.share(tally.drawn())));
    }
    add(Measure::BlockedShare, "", Basis::Share(tally.share(tally.blocked())));
    add(Measure::UnfinishedShare, "", Basis::Share(tally.share(tally.unfinished())));

    if let Some(Totals { job, tally, .. }) = skill {
        add(Measure::SkillShare, job.among.as_deref().unwrap_or_default(), wins(tally, tally.wins_of_player(0), 0.0));
    }
    add(Measure::LeadChanges, "", Basis::Mean(detail.lead_changes, 1.0));
    add(Measure::ComebackShare, "", Basis::Share(Share { count: detail.comebacks.sum, of: detail.comebacks.count }));
    add(Measure::ChoicesPerDecision, "", Basis::Ratio(detail.choices));
    add(Measure::ForcedShare, "", Basis::Ratio(detail.forced));
    for (index, (event, sampled)) in plan.events.iter().zip(&detail.events).enumerate() {
        let in_every_game = tally.columns.get(index).filter(|_| index < plan.columns.len());
        add(Measure::EventsPerGame, event, Basis::Mean(*in_every_game.unwrap_or(sampled), 1.0));
    }
    figures
}
