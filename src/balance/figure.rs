//! The figures of a variant at a level, from the totals of its runs.

use super::basis::{Basis, Open, Pooled, Whose, Wins};
use super::job::Purpose;
use super::measure::Measure;
use super::plan::{Plan, Variant};
use super::run::Run;
use super::verdict::{Doubt, Judgement, Standard};
use crate::options::POSITION;
use crate::sim::{Seating, Tally};
use crate::stats::{Confidence, Estimate, Histogram, Moments, Share};

/// The event that a restriction causes when it would leave no action.
pub(super) const YIELD: &str = "yield";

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
    pub(super) basis: Basis,
    pub(crate) judgement: Option<Judgement>,
    /// Whether it is the same for every colour because their seats are alike.
    pub(crate) by_symmetry: bool,
    /// Whether it is a colour's where the same colour always begins, so that it only repeats a figure by order.
    pub(crate) repeats_order: bool,
    /// Whether it rests on trained models, and its interval leaves out how far others would differ.
    pub(crate) rests_on_models: bool,
    /// This figure less the baseline's, with an interval that holds together with all such in the study.
    pub difference: Option<Estimate>,
}

impl Figure {
    /// Whether the data show that the figure is not the baseline's.
    pub(crate) fn differs(&self) -> bool {
        self.difference.is_some_and(|difference| !difference.covers(0.0))
    }

    /// Whether it says anything of its own about its player or colour.
    pub(crate) fn is_telling(&self) -> bool {
        !self.by_symmetry && !self.repeats_order
    }

    /// The interval of its verdict, or if it has none its own.
    pub(crate) fn bounds(&self) -> Estimate {
        self.judgement.map_or(self.estimate, |judgement| judgement.bounds)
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
    pub(super) shares: Standard,
    pub(super) places: Option<Standard>,
}

impl<'a> Figures<'a> {
    /// Those that verdicts rest on.
    pub(super) fn judged(plan: &'a Plan, run: &'a Run) -> Self {
        let variant = &plan.variants[run.job.variant];
        let shares = Standard { even: 1.0 / variant.sides() as f64, margin: plan.margin, edge: plan.edge() };
        let has_models = plan.has_learners(&run.job);
        let mut figures = Figures { plan, run, variant, has_models, list: Vec::new(), shares, places: None };
        let confidence = plan.confidence(&run.job);
        for (whose, subject) in figures.holders() {
            let (measure, basis) = match whose {
                Whose::Order(_) => (Measure::WinShareByOrder, Basis::Wins(Wins::of(&run.totals, whose))),
                _ => (Measure::WinShareByColour, figures.share_of_colour(whose)),
            };
            figures.add_judged(measure, &subject, basis, shares, confidence);
        }
        let advantage = Basis::Advantage(Wins::of(&run.totals, Whose::Order(0)), shares.even);
        figures.add_corrected(Measure::FirstPlayerAdvantage, "", advantage, confidence);
        figures.add_mean_places(confidence);
        figures
    }

    /// All of them, with those of the `others` of the run's variant and level.
    pub(super) fn all(plan: &'a Plan, run: &'a Run, others: &[&Run], with_draws: bool) -> Self {
        let mut figures = Figures::judged(plan, run);
        figures.add_place_shares();
        figures.add_agents();
        figures.add_lengths();
        let share = |count: fn(&Tally) -> u64| Basis::Share(Pooled::of(&run.totals, |tally| tally.share(count(tally))));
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

    fn add(&mut self, measure: Measure, subject: &str, basis: Basis) -> Option<&mut Figure> {
        let games = basis.games();
        if games == 0 {
            return None;
        }
        let own = basis.estimate(Confidence::USUAL);
        self.list.push(Figure {
            measure,
            subject: subject.to_owned(),
            estimate: own,
            own,
            games,
            by_symmetry: matches!(basis, Basis::Even(..)),
            repeats_order: measure.is_by_colour() && self.variant.has_position(),
            rests_on_models: self.has_models && !basis.has_learners(),
            basis,
            judgement: None,
            difference: None,
        });
        self.list.last_mut()
    }

    /// Adds a figure that is shown with the wider interval of its family.
    fn add_corrected(&mut self, measure: Measure, subject: &str, basis: Basis, confidence: Confidence) {
        if let Some(figure) = self.add(measure, subject, basis)
            && !figure.rests_on_models
        {
            figure.estimate = figure.basis.bounds(confidence);
        }
    }

    fn add_judged(
        &mut self,
        measure: Measure,
        subject: &str,
        basis: Basis,
        standard: Standard,
        confidence: Confidence,
    ) {
        let Some(figure) = self.add(measure, subject, basis) else { return };
        let Some(evidence) = figure.basis.evidence(confidence) else { return };
        let mut judgement = Judgement::of_figure(&evidence, standard, confidence);
        if figure.rests_on_models {
            judgement = judgement.withheld(figure.basis.range(), Some(Doubt::OneLearner));
        } else if figure.repeats_order {
            judgement = judgement.withheld(figure.basis.range(), None);
        } else {
            figure.estimate = judgement.bounds;
        }
        figure.judgement = Some(judgement);
    }

    /// Each place in the order of play and then each colour, with its name.
    fn holders(&self) -> Vec<(Whose, String)> {
        let seats = &self.variant.seats;
        let orders = (0..seats.len()).map(|order| (Whose::Order(order), (order + 1).to_string()));
        orders.chain((0..).map(Whose::Seat).zip(seats.iter().cloned())).collect()
    }

    fn share_of_colour(&self, seat: Whose) -> Basis {
        if self.variant.symmetric {
            Basis::Even(Wins::of(&self.run.totals, Whose::Anyone), self.variant.sides())
        } else {
            Basis::Wins(Wins::of(&self.run.totals, seat))
        }
    }

    /// A mean place is fair within the same part of the way from first to last as a share is of the way from 0 to 1.
    fn add_mean_places(&mut self, confidence: Confidence) {
        let Some(&last) = self.run.totals.tally.places_taken().last() else { return };
        let holders = self.holders();
        let places = holders
            .iter()
            .map(|&(whose, _)| Basis::Place(Open::place(&self.run.totals, whose, last.into()), last.into()));
        let places: Vec<Basis> = places.collect();
        let even = places.iter().map(|place| place.bounds(confidence).value).sum::<f64>() / places.len() as f64;
        let span = f64::from(last - 1);
        let standard = Standard { even, margin: span * self.shares.margin, edge: span * self.shares.edge };
        self.places = Some(standard);
        for ((whose, subject), basis) in holders.into_iter().zip(places) {
            match whose {
                Whose::Order(_) => self.add_judged(Measure::MeanPlaceByOrder, &subject, basis, standard, confidence),
                _ if self.variant.symmetric => {
                    if let Some(figure) = self.add(Measure::MeanPlaceByColour, &subject, basis) {
                        figure.by_symmetry = true;
                    }
                }
                _ => self.add_judged(Measure::MeanPlaceByColour, &subject, basis, standard, confidence),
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
                    Whose::Order(_) => Measure::PlaceShareByOrder(place),
                    _ => Measure::PlaceShareByColour(place),
                };
                self.add(measure, &subject, Basis::Share(Pooled::of(&self.run.totals, share)));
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
                self.add(Measure::WinShareByAgent, agent, Basis::Parts(wins, taken as f64));
            }
        }
    }

    fn add_lengths(&mut self) {
        let Figures { plan, run, .. } = *self;
        let percentiles = |histogram: &Histogram| {
            [50, 90, 99].map(|percent| (percent, Basis::Quantile(histogram.clone(), f64::from(percent) / 100.0)))
        };
        self.add(Measure::MeanTurns, "", Basis::Mean(Pooled::of(&run.totals, |tally| tally.turns.moments()), 1.0));
        for (percent, basis) in percentiles(&run.totals.tally.turns) {
            self.add(Measure::Turns(percent), "", basis);
        }
        if plan.columns.first().is_some_and(|column| column == "rolls") {
            self.add(Measure::MeanRolls, "", Basis::Mean(Pooled::of(&run.totals, |tally| tally.columns[0]), 1.0));
            for (percent, basis) in percentiles(&run.totals.tally.first_column) {
                self.add(Measure::Rolls(percent), "", basis);
            }
        }
        let minutes = Basis::Mean(Pooled::of(&run.totals, |tally| tally.actions), plan.seconds_per_action / 60.0);
        self.add(Measure::MeanMinutes, "", minutes);
    }

    /// The figures of one of the lesser runs.
    fn add_from(&mut self, other: &Run) {
        let job = &other.job;
        let plan = self.plan;
        let alone = || Wins::of(&other.totals, Whose::Alone);
        let among = job.among.as_deref().unwrap_or_default();
        match (job.purpose, &job.openings[..], job.restriction) {
            (Purpose::Skill, ..) => {
                self.add(Measure::SkillShare, among, Basis::Wins(alone()));
            }
            (Purpose::Reply, ..) => {
                self.add(Measure::BestReplyShare, "", Basis::Wins(alone()));
            }
            (Purpose::BestOpening, [best], _) => {
                let basis = Basis::Wins(Wins::of(&other.totals, Whose::Order(0)));
                self.add_judged(Measure::BestOpeningShare, best, basis, self.shares, plan.confidence_of_openings());
            }
            (.., Some(restriction)) => self.add_restricted(&plan.restricted[restriction].event, other),
            _ => {}
        }
        let is_gauge = plan.gauge().is_some_and(|level| level.agent == job.level);
        if is_gauge && job.among.is_some() && job.among == plan.beginner {
            self.add(Measure::LuckShare, among, Basis::Luck(alone(), self.shares.even));
        }
    }

    /// The figures of a run in which the first colour may not cause an event.
    fn add_restricted(&mut self, event: &str, restricted: &Run) {
        let plan = self.plan;
        if self.is_uncounted(event) {
            return;
        }
        let share = Basis::Wins(Wins::of(&restricted.totals, Whose::Seat(0)));
        let cost = Basis::Gap(Box::new([self.share_of_colour(Whose::Seat(0)), share.clone()]));
        self.add(Measure::RestrictedShare, event, share);
        self.add_corrected(Measure::RestrictionCost, event, cost, Confidence::USUAL.shared_by(plan.restricted.len()));
        if let Some(yields) = sampled(plan, restricted, YIELD) {
            self.add(Measure::RestrictionYields, event, Basis::Mean(Pooled::plain(yields), 1.0));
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
        let judge_is_a_model = plan.run(job).judge.is_some();
        let comebacks = Share { count: detail.comebacks.sum, of: detail.comebacks.count };
        for (measure, basis) in [
            (Measure::LeadChanges, Basis::Mean(Pooled::plain(detail.lead_changes), 1.0)),
            (Measure::ComebackShare, Basis::Share(Pooled::plain(comebacks))),
            (Measure::DecidedAt, Basis::Parts(detail.undecided, 1000.0)),
        ] {
            // Another model would judge the same games otherwise, and one alone cannot show by how much.
            if let Some(figure) = self.add(measure, "", basis)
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
        self.add(Measure::ChoicesPerDecision, "", Basis::Ratio(detail.choices, 1.0, f64::INFINITY));
        self.add(Measure::ForcedShare, "", Basis::Ratio(detail.forced, 0.0, 1.0));
        for (index, (event, sampled)) in plan.events.iter().zip(&detail.events).enumerate() {
            let in_every_game = index < plan.columns.len().min(tally.columns.len());
            let counts = if in_every_game {
                Pooled::of(&run.totals, |tally| tally.columns[index])
            } else {
                Pooled::plain(*sampled)
            };
            if !self.is_uncounted(event) {
                self.add(Measure::EventsPerGame, event, Basis::Mean(counts, 1.0));
            }
        }
    }
}

/// An event's counts in the games of a run that were looked at closely.
fn sampled(plan: &Plan, run: &Run, event: &str) -> Option<Moments> {
    let index = plan.events.iter().position(|name| name == event)?;
    run.totals.detail.events.get(index).copied()
}
