//! The figures of a variant at a level, from the totals of its runs.

use super::estimator::{Censored, Clustered, Estimator, Subject, Wins};
use super::job::Purpose;
use super::measure::Measure;
use super::plan::{Plan, Variant};
use super::run::Run;
use super::verdict::{Conclusion, Doubt, Tolerance};
use crate::game::YIELD;
use crate::options::POSITION;
use crate::sim::{Seating, Tally};
use crate::stats::{Confidence, Estimate, Histogram, Moments, Share};

/// One number of a study.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    pub(crate) measure: Measure,
    /// Whose or what figure it is, as in `summary.csv`. Empty where a measure has only one.
    pub subject: String,
    /// With the interval that a report shows: the one that its verdict rests on, or if it has none its own.
    pub estimate: Estimate,
    /// With its own 95% interval, which is `low` and `high` in `summary.csv`.
    pub own: Estimate,
    /// The games behind it.
    pub games: u64,
    pub(super) estimator: Estimator,
    pub(crate) conclusion: Option<Conclusion>,
    /// Whether it is the same for every colour because their seats are alike.
    pub(crate) by_symmetry: bool,
    /// Whether it is a colour's where the same colour always begins, so that it only repeats a figure by order.
    pub(crate) repeats_order: bool,
    /// Whether it rests on trained models, and its interval leaves out how far others would differ.
    pub(crate) rests_on_models: bool,
    /// This figure less the baseline's, with its own 95% interval.
    pub difference: Option<Estimate>,
}

impl Figure {
    /// Whether the data show that the figure is not the baseline's.
    pub(crate) fn differs(&self) -> bool {
        self.difference.is_some_and(|difference| !difference.covers(0.0))
    }

    /// Whether it says anything of its own about its player or colour.
    pub(crate) fn is_informative(&self) -> bool {
        !self.by_symmetry && !self.repeats_order
    }

    /// If it is a share of luck, the share of wins that it is made from.
    pub(crate) fn wins_of_the_stronger(&self) -> Option<Estimate> {
        let Estimator::Luck(wins, _) = &self.estimator else { return None };
        Some(Estimator::Wins(wins.clone()).bounds(Confidence::USUAL))
    }

    /// The interval of its verdict, or if it has none its own.
    pub(crate) fn bounds(&self) -> Estimate {
        self.conclusion.map_or(self.estimate, |conclusion| conclusion.bounds)
    }
}

impl Variant {
    /// Whether every game starts from one position, and so with the same colour.
    pub(crate) fn has_position(&self) -> bool {
        self.rules.iter().any(|rule| rule.split('=').next() == Some(POSITION))
    }

    /// Whether the rules take no notice of an event, by an option of its name.
    fn ignores(&self, event: &str) -> bool {
        self.rules.contains(&format!("{event}=ignore"))
    }
}

/// Gathers the figures of one run. One with no games behind it is left out.
pub(super) struct Figures<'a> {
    plan: &'a Plan,
    run: &'a Run,
    variant: &'a Variant,
    /// Whether a trained model played in the games whose figures are being added.
    has_models: bool,
    pub(super) list: Vec<Figure>,
    /// What the win shares are held to, and the mean places if there are any.
    pub(super) shares: Tolerance,
    pub(super) places: Option<Tolerance>,
}

impl<'a> Figures<'a> {
    /// Those that verdicts rest on.
    pub(super) fn with_verdicts(plan: &'a Plan, run: &'a Run) -> Self {
        let variant = &plan.variants[run.job.variant];
        let shares = Tolerance { even: 1.0 / variant.sides() as f64, margin: plan.margin, edge: plan.edge() };
        let has_models = plan.has_learners(&run.job);
        let mut figures = Figures { plan, run, variant, has_models, list: Vec::new(), shares, places: None };
        let confidence = plan.confidence(&run.job);
        for (whose, subject) in figures.holders() {
            let (measure, estimator) = match whose {
                Subject::Order(_) => (Measure::WinShareByOrder, Estimator::Wins(Wins::of(&run.totals, whose))),
                _ => (Measure::WinShareByColour, figures.share_of_colour(whose)),
            };
            figures.add_with_verdict(measure, &subject, estimator, shares, confidence);
        }
        let advantage = Estimator::Advantage(Wins::of(&run.totals, Subject::Order(0)), shares.even);
        figures.add_corrected(Measure::FirstPlayerAdvantage, "", advantage, confidence);
        figures.add_mean_places(confidence);
        figures
    }

    /// All of them, with those of the `others` of the run's variant and level.
    pub(super) fn all(plan: &'a Plan, run: &'a Run, others: &[&Run], with_draws: bool) -> Self {
        let mut figures = Figures::with_verdicts(plan, run);
        figures.add_place_shares();
        figures.add_agents();
        figures.add_lengths();
        let share =
            |count: fn(&Tally) -> u64| Estimator::Share(Clustered::of(&run.totals, |tally| tally.share(count(tally))));
        if with_draws {
            figures.add(Measure::DrawShare, "", share(Tally::drawn));
        }
        figures.add(Measure::BlockedShare, "", share(Tally::blocked));
        figures.add(Measure::UnfinishedShare, "", share(Tally::unfinished));
        if figures.run.totals.tally.cut_off() > 0 {
            figures.add(Measure::CutOffShare, "", share(Tally::cut_off));
        }
        for other in others {
            figures.has_models = plan.has_learners(&other.job);
            figures.add_from(other);
        }
        figures.has_models = plan.has_learners(&run.job);
        figures.add_leads();
        figures.add_sampled();
        figures
    }

    fn add(&mut self, measure: Measure, subject: &str, estimator: Estimator) -> Option<&mut Figure> {
        let games = estimator.games();
        if games == 0 {
            return None;
        }
        let own = estimator.estimate(Confidence::USUAL);
        self.list.push(Figure {
            measure,
            subject: subject.to_owned(),
            estimate: own,
            own,
            games,
            by_symmetry: matches!(estimator, Estimator::Even(..)),
            repeats_order: measure.is_by_colour() && self.variant.has_position(),
            rests_on_models: self.has_models && !estimator.has_learners(),
            estimator,
            conclusion: None,
            difference: None,
        });
        self.list.last_mut()
    }

    /// Adds a figure that is shown with the wider interval of its family.
    fn add_corrected(&mut self, measure: Measure, subject: &str, estimator: Estimator, confidence: Confidence) {
        if let Some(figure) = self.add(measure, subject, estimator)
            && !figure.rests_on_models
        {
            figure.estimate = figure.estimator.bounds(confidence);
        }
    }

    fn add_with_verdict(
        &mut self,
        measure: Measure,
        subject: &str,
        estimator: Estimator,
        tolerance: Tolerance,
        confidence: Confidence,
    ) {
        let Some(figure) = self.add(measure, subject, estimator) else { return };
        let Some(evidence) = figure.estimator.evidence(confidence) else { return };
        let mut conclusion = Conclusion::of_figure(&evidence, tolerance, confidence);
        if figure.rests_on_models {
            conclusion = conclusion.withheld(figure.estimator.range(), Some(Doubt::OneLearner));
        } else if figure.repeats_order {
            conclusion = conclusion.withheld(figure.estimator.range(), None);
        } else {
            figure.estimate = conclusion.bounds;
        }
        figure.conclusion = Some(conclusion);
    }

    /// Each place in the order of play and then each colour, with its name.
    fn holders(&self) -> Vec<(Subject, String)> {
        let seats = &self.variant.seats;
        let orders = (0..seats.len()).map(|order| (Subject::Order(order), (order + 1).to_string()));
        orders.chain((0..).map(Subject::Seat).zip(seats.iter().cloned())).collect()
    }

    fn share_of_colour(&self, seat: Subject) -> Estimator {
        if self.variant.symmetric {
            Estimator::Even(Wins::of(&self.run.totals, Subject::Anyone), self.variant.sides())
        } else {
            Estimator::Wins(Wins::of(&self.run.totals, seat))
        }
    }

    /// A mean place is fair within the same part of the way from first to last as a share is of the way from 0 to 1.
    fn add_mean_places(&mut self, confidence: Confidence) {
        let Some(&last) = self.run.totals.tally.places_taken().last() else { return };
        let holders = self.holders();
        let places = holders
            .iter()
            .map(|&(whose, _)| Estimator::Place(Censored::place(&self.run.totals, whose, last.into()), last.into()));
        let places: Vec<Estimator> = places.collect();
        let even = places.iter().map(|place| place.bounds(confidence).value).sum::<f64>() / places.len() as f64;
        let span = f64::from(last - 1);
        let tolerance = Tolerance { even, margin: span * self.shares.margin, edge: span * self.shares.edge };
        self.places = Some(tolerance);
        for ((whose, subject), estimator) in holders.into_iter().zip(places) {
            match whose {
                Subject::Order(_) => {
                    self.add_with_verdict(Measure::MeanPlaceByOrder, &subject, estimator, tolerance, confidence)
                }
                _ if self.variant.symmetric => {
                    if let Some(figure) = self.add(Measure::MeanPlaceByColour, &subject, estimator) {
                        figure.by_symmetry = true;
                    }
                }
                _ => self.add_with_verdict(Measure::MeanPlaceByColour, &subject, estimator, tolerance, confidence),
            }
        }
    }

    fn add_place_shares(&mut self) {
        let taken = self.run.totals.tally.places_taken();
        for (whose, subject) in self.holders() {
            for &place in &taken {
                let share = |tally: &Tally| Share {
                    count: whose.places(tally)[usize::from(place - 1)],
                    of: tally.played_out(),
                };
                let measure = match whose {
                    Subject::Order(_) => Measure::PlaceShareByOrder(place),
                    _ => Measure::PlaceShareByColour(place),
                };
                self.add(measure, &subject, Estimator::Share(Clustered::of(&self.run.totals, share)));
            }
        }
    }

    /// The share of one seat of each agent, among the games that were not drawn.
    fn add_agents(&mut self) {
        let table = &self.plan.level_of(&self.run.job).mixed;
        if table.is_empty() {
            return;
        }
        let seats = self.variant.seats.len();
        let teams = Vec::from_iter((0..seats).map(|seat| self.variant.teams.get(seat).copied().unwrap_or(seat)));
        let lineup = Seating::of_teams(&teams, table).of_game(0);
        for (index, (agent, wins)) in table.iter().zip(&self.run.totals.agent_wins).enumerate() {
            if !table[..index].contains(agent) {
                let taken = lineup[..seats].iter().filter(|&&player| table[usize::from(player)] == *agent).count();
                let wins = wins.without_zeros(self.run.totals.tally.drawn());
                self.add(Measure::WinShareByAgent, agent, Estimator::Parts(wins, taken as f64));
            }
        }
    }

    fn add_lengths(&mut self) {
        let Figures { plan, run, .. } = *self;
        let percentiles = |histogram: &Histogram| {
            [50, 90, 99].map(|percent| (percent, Estimator::Quantile(histogram.clone(), f64::from(percent) / 100.0)))
        };
        self.add(
            Measure::MeanTurns,
            "",
            Estimator::Mean(Clustered::of(&run.totals, |tally| tally.turns.moments()), 1.0),
        );
        for (percent, estimator) in percentiles(&run.totals.tally.turns) {
            self.add(Measure::Turns(percent), "", estimator);
        }
        if plan.columns.first().is_some_and(|column| column == "rolls") {
            self.add(
                Measure::MeanRolls,
                "",
                Estimator::Mean(Clustered::of(&run.totals, |tally| tally.columns[0]), 1.0),
            );
            for (percent, estimator) in percentiles(&run.totals.tally.first_column) {
                self.add(Measure::Rolls(percent), "", estimator);
            }
        }
        let minutes =
            Estimator::Mean(Clustered::of(&run.totals, |tally| tally.actions), plan.seconds_per_action / 60.0);
        self.add(Measure::MeanMinutes, "", minutes);
    }

    /// The figures of one of the lesser runs.
    fn add_from(&mut self, other: &Run) {
        let job = &other.job;
        let plan = self.plan;
        let alone = || Wins::of(&other.totals, Subject::Alone);
        let among = job.among.as_deref().unwrap_or_default();
        match (job.purpose, &job.openings[..], job.restriction) {
            (Purpose::Skill, ..) => {
                self.add(Measure::SkillShare, among, Estimator::Wins(alone()));
            }
            (Purpose::Reply, ..) => {
                self.add(Measure::BestReplyShare, "", Estimator::Wins(alone()));
            }
            (Purpose::BestOpening, [best], _) => {
                let estimator = Estimator::Wins(Wins::of(&other.totals, Subject::Order(0)));
                self.add_with_verdict(
                    Measure::BestOpeningShare,
                    best,
                    estimator,
                    self.shares,
                    plan.confidence_of_openings(),
                );
            }
            (.., Some(restriction)) => self.add_restricted(&plan.restricted[restriction].event, other),
            _ => {}
        }
        let measures_skill = plan.skill_level().is_some_and(|level| level.agent == job.level);
        if measures_skill && job.among.is_some() && job.among == plan.beginner {
            self.add(Measure::LuckShare, among, Estimator::Luck(alone(), self.shares.even));
        }
    }

    /// The figures of a run in which the first colour may not cause an event.
    fn add_restricted(&mut self, event: &str, restricted: &Run) {
        let plan = self.plan;
        if self.is_uncounted(event) {
            return;
        }
        let share = Estimator::Wins(Wins::of(&restricted.totals, Subject::Seat(0)));
        let cost = Estimator::Gap(Box::new([self.share_of_colour(Subject::Seat(0)), share.clone()]));
        self.add(Measure::RestrictedShare, event, share);
        self.add_corrected(Measure::RestrictionCost, event, cost, Confidence::USUAL.shared_by(plan.restricted.len()));
        if let Some(yields) = sampled(plan, restricted, YIELD.name()) {
            self.add(Measure::RestrictionYields, event, Estimator::Mean(Clustered::plain(yields), 1.0));
        }
    }

    /// Whether an event's count is 0 only because the rules do not look for it.
    fn is_uncounted(&self, event: &str) -> bool {
        self.variant.ignores(event) && sampled(self.plan, self.run, event).is_none_or(|counts| counts.sum == 0)
    }

    /// The figures that need a judge of who leads.
    fn add_leads(&mut self) {
        let Figures { plan, run, .. } = *self;
        let (job, detail) = (&run.job, &run.totals.detail);
        if plan.unjudged && !plan.level_of(job).is_learned() {
            return;
        }
        let judge_is_a_model = plan.run_spec(job).judge.is_some();
        let comebacks = Share { count: detail.comebacks.sum, of: detail.comebacks.count };
        for (measure, estimator) in [
            (Measure::LeadChanges, Estimator::Mean(Clustered::plain(detail.lead_changes), 1.0)),
            (Measure::ComebackShare, Estimator::Share(Clustered::plain(comebacks))),
            (Measure::DecidedAt, Estimator::Parts(detail.undecided, 1000.0)),
        ] {
            // Another model would judge the same games otherwise, and one alone cannot show by how much.
            if let Some(figure) = self.add(measure, "", estimator)
                && judge_is_a_model
            {
                figure.own = Estimate::around(figure.own.value, f64::INFINITY);
                figure.estimate = figure.own;
                figure.rests_on_models = true;
            }
        }
    }

    fn add_sampled(&mut self) {
        let Figures { plan, run, .. } = *self;
        let (tally, detail) = (&run.totals.tally, &run.totals.detail);
        self.add(Measure::ChoicesPerDecision, "", Estimator::Ratio(detail.choices, 1.0, f64::INFINITY));
        self.add(Measure::ForcedShare, "", Estimator::Ratio(detail.forced, 0.0, 1.0));
        for (index, (event, sampled)) in plan.events.iter().zip(&detail.events).enumerate() {
            let in_every_game = index < plan.columns.len().min(tally.columns.len());
            let counts = if in_every_game {
                Clustered::of(&run.totals, |tally| tally.columns[index])
            } else {
                Clustered::plain(*sampled)
            };
            if !self.is_uncounted(event) {
                self.add(Measure::EventsPerGame, event, Estimator::Mean(counts, 1.0));
            }
        }
    }
}

/// An event's counts in the games of a run that were looked at closely.
fn sampled(plan: &Plan, run: &Run, event: &str) -> Option<Moments> {
    let index = plan.events.iter().position(|name| name == event)?;
    run.totals.detail.events.get(index).copied()
}
