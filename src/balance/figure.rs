//! The figures of a variant at a level, from the totals of its runs.

use super::basis::{Basis, Open, Pooled, Whose, Wins};
use super::job::Purpose;
use super::measure::Measure;
use super::plan::{Plan, Variant};
use super::totals::Totals;
use super::verdict::{Judgement, Standard};
use crate::sim::Tally;
use crate::stats::{Confidence, Estimate, Histogram, Share};

/// The event that a restriction causes when it would leave no action.
pub(super) const YIELD: &str = "yield";

/// One number of a study.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    pub(crate) measure: Measure,
    /// Whose or what figure it is, as in `summary.csv`. Empty where a measure has only one.
    pub subject: String,
    /// With the interval that its verdict rests on, or if it has none its own 95% interval.
    pub estimate: Estimate,
    /// The games behind it.
    pub games: u64,
    pub(super) basis: Basis,
    pub(crate) judgement: Option<Judgement>,
    /// Whether it is the same for every colour because their seats are alike.
    pub(crate) by_symmetry: bool,
    /// This figure less the baseline's, with an interval that holds together with all such in the study.
    pub difference: Option<Estimate>,
}

impl Figure {
    /// Whether the data show that the figure is not the baseline's.
    pub(crate) fn differs(&self) -> bool {
        self.difference.is_some_and(|difference| !difference.covers(0.0))
    }
}

/// Gathers the figures of one run. One with no games behind it is left out.
pub(super) struct Figures<'a> {
    plan: &'a Plan,
    run: &'a Totals,
    variant: &'a Variant,
    pub(super) list: Vec<Figure>,
    /// What the win shares are held to, and the mean places if there are any.
    pub(super) shares: Standard,
    pub(super) places: Option<Standard>,
}

impl<'a> Figures<'a> {
    /// Those that verdicts rest on.
    pub(super) fn judged(plan: &'a Plan, run: &'a Totals) -> Self {
        let variant = &plan.variants[run.job.variant];
        let shares = Standard { even: 1.0 / variant.sides() as f64, margin: plan.margin, edge: plan.edge() };
        let mut figures = Figures { plan, run, variant, list: Vec::new(), shares, places: None };
        let confidence = plan.confidence(&run.job);
        for (whose, subject) in figures.holders() {
            let (measure, basis) = match whose {
                Whose::Order(_) => (Measure::WinShareByOrder, Basis::Wins(Wins::of(run, whose))),
                _ => (Measure::WinShareByColour, figures.share_of_colour(whose)),
            };
            figures.add_judged(measure, &subject, basis, shares, confidence);
        }
        let advantage = Basis::Advantage(Wins::of(run, Whose::Order(0)), shares.even);
        figures.add_at(Measure::FirstPlayerAdvantage, "", advantage, confidence);
        figures.add_mean_places(confidence);
        figures
    }

    /// All of them, with those of the `others` of the run's variant and level.
    pub(super) fn all(plan: &'a Plan, run: &'a Totals, others: &[&Totals], with_draws: bool) -> Self {
        let mut figures = Figures::judged(plan, run);
        figures.add_place_shares();
        figures.add_agents();
        figures.add_lengths();
        let share = |count: fn(&Tally) -> u64| Basis::Share(Pooled::of(run, |tally| tally.share(count(tally))));
        if with_draws {
            figures.add(Measure::DrawShare, "", share(Tally::drawn));
        }
        figures.add(Measure::BlockedShare, "", share(Tally::blocked));
        figures.add(Measure::UnfinishedShare, "", share(Tally::unfinished));
        others.iter().for_each(|other| figures.add_from(other));
        figures.add_sampled();
        figures
    }

    fn add(&mut self, measure: Measure, subject: &str, basis: Basis) {
        self.add_at(measure, subject, basis, Confidence::USUAL);
    }

    fn add_at(&mut self, measure: Measure, subject: &str, basis: Basis, confidence: Confidence) -> Option<&mut Figure> {
        let games = Some(basis.games()).filter(|&games| games > 0)?;
        self.list.push(Figure {
            measure,
            subject: subject.to_owned(),
            estimate: basis.estimate(confidence),
            games,
            by_symmetry: matches!(basis, Basis::Even(..)),
            basis,
            judgement: None,
            difference: None,
        });
        self.list.last_mut()
    }

    fn add_judged(
        &mut self,
        measure: Measure,
        subject: &str,
        basis: Basis,
        standard: Standard,
        confidence: Confidence,
    ) {
        if let Some(figure) = self.add_at(measure, subject, basis, confidence) {
            let evidence = figure.basis.evidence(confidence);
            figure.judgement = evidence.map(|evidence| Judgement::of_figure(&evidence, standard, confidence));
        }
    }

    /// Each place in the order of play and then each colour, with its name.
    fn holders(&self) -> Vec<(Whose, String)> {
        let seats = &self.variant.seats;
        let orders = (0..seats.len()).map(|order| (Whose::Order(order), (order + 1).to_string()));
        orders.chain((0..).map(Whose::Seat).zip(seats.iter().cloned())).collect()
    }

    fn share_of_colour(&self, seat: Whose) -> Basis {
        if self.variant.symmetric {
            Basis::Even(Wins::of(self.run, Whose::Anyone), self.variant.sides())
        } else {
            Basis::Wins(Wins::of(self.run, seat))
        }
    }

    /// A mean place is fair within the same part of the way from first to last as a share is of the way from 0 to 1.
    fn add_mean_places(&mut self, confidence: Confidence) {
        let Some(&last) = self.run.tally.places_taken().last() else { return };
        let holders = self.holders();
        let places = holders.iter().map(|&(whose, _)| Basis::Place(Open::place(self.run, whose, last.into())));
        let places: Vec<Basis> = places.collect();
        let even = places.iter().map(|place| place.estimate(confidence).value).sum::<f64>() / places.len() as f64;
        let span = f64::from(last - 1);
        let standard = Standard { even, margin: span * self.shares.margin, edge: span * self.shares.edge };
        self.places = Some(standard);
        for ((whose, subject), basis) in holders.into_iter().zip(places) {
            match whose {
                Whose::Order(_) => self.add_judged(Measure::MeanPlaceByOrder, &subject, basis, standard, confidence),
                _ if self.variant.symmetric => {
                    let figure = self.add_at(Measure::MeanPlaceByColour, &subject, basis, Confidence::USUAL);
                    figure.into_iter().for_each(|figure| figure.by_symmetry = true);
                }
                _ => self.add_judged(Measure::MeanPlaceByColour, &subject, basis, standard, confidence),
            }
        }
    }

    fn add_place_shares(&mut self) {
        let taken = self.run.tally.places_taken();
        for (whose, subject) in self.holders() {
            for &place in &taken {
                let share =
                    |tally: &Tally| Share { count: whose.places(tally)[usize::from(place - 1)], of: tally.won() };
                let measure = match whose {
                    Whose::Order(_) => Measure::PlaceShareByOrder(place),
                    _ => Measure::PlaceShareByColour(place),
                };
                self.add(measure, &subject, Basis::Share(Pooled::of(self.run, share)));
            }
        }
    }

    fn add_agents(&mut self) {
        let table = &self.plan.level_of(&self.run.job).mixed;
        for (index, (agent, wins)) in table.iter().zip(&self.run.agent_wins).enumerate() {
            let seats = table.iter().cycle().take(self.variant.seats.len()).filter(|&other| other == agent).count();
            if !table[..index].contains(agent) {
                self.add(Measure::WinShareByAgent, agent, Basis::Mean(Pooled::plain(*wins), 1.0 / seats as f64));
            }
        }
    }

    fn add_lengths(&mut self) {
        let Figures { plan, run, .. } = *self;
        let percentiles = |histogram: &Histogram| {
            [50, 90, 99].map(|percent| (percent, Basis::Quantile(histogram.clone(), f64::from(percent) / 100.0)))
        };
        self.add(Measure::MeanTurns, "", Basis::Mean(Pooled::of(run, |tally| tally.turns.moments()), 1.0));
        for (percent, basis) in percentiles(&run.tally.turns) {
            self.add(Measure::Turns(percent), "", basis);
        }
        if plan.columns.first().is_some_and(|column| column == "rolls") {
            self.add(Measure::MeanRolls, "", Basis::Mean(Pooled::of(run, |tally| tally.columns[0]), 1.0));
            for (percent, basis) in percentiles(&run.tally.first_column) {
                self.add(Measure::Rolls(percent), "", basis);
            }
        }
        let minutes = Basis::Mean(Pooled::of(run, |tally| tally.actions), plan.seconds_per_action / 60.0);
        self.add(Measure::MeanMinutes, "", minutes);
    }

    /// The figures of one of the lesser runs.
    fn add_from(&mut self, other: &Totals) {
        let Totals { job, .. } = other;
        let plan = self.plan;
        let alone = || Wins::of(other, Whose::Alone);
        let among = job.among.as_deref().unwrap_or_default();
        match (job.purpose, &job.openings[..], job.restriction) {
            (Purpose::Skill, ..) => self.add(Measure::SkillShare, among, Basis::Wins(alone())),
            (Purpose::Reply, ..) => self.add(Measure::BestReplyShare, "", Basis::Wins(alone())),
            (Purpose::BestOpening, [best], _) => {
                let basis = Basis::Wins(Wins::of(other, Whose::Order(0)));
                self.add_judged(Measure::BestOpeningShare, best, basis, self.shares, plan.confidence_of_openings());
            }
            (.., Some(restriction)) => {
                let event = &plan.restricted[restriction].event;
                let restricted = Basis::Wins(Wins::of(other, Whose::Seat(0)));
                let cost = Basis::Gap(Box::new([self.share_of_colour(Whose::Seat(0)), restricted.clone()]));
                self.add(Measure::RestrictedShare, event, restricted);
                self.add_at(Measure::RestrictionCost, event, cost, Confidence::USUAL.shared_by(plan.restricted.len()));
                if let Some((_, &yields)) =
                    plan.events.iter().zip(&other.detail.events).find(|(name, _)| *name == YIELD)
                {
                    self.add(Measure::RestrictionYields, event, Basis::Mean(Pooled::plain(yields), 1.0));
                }
            }
            _ => {}
        }
        let is_gauge = plan.gauge().is_some_and(|level| level.agent == job.level);
        if is_gauge && job.among.is_some() && job.among == plan.beginner {
            self.add(Measure::LuckShare, among, Basis::Luck(alone(), self.shares.even));
        }
    }

    fn add_sampled(&mut self) {
        let Figures { plan, run, .. } = *self;
        let Totals { job, tally, detail, .. } = run;
        if !plan.unjudged || plan.level_of(job).is_learned() {
            let comebacks = Share { count: detail.comebacks.sum, of: detail.comebacks.count };
            self.add(Measure::LeadChanges, "", Basis::Mean(Pooled::plain(detail.lead_changes), 1.0));
            self.add(Measure::ComebackShare, "", Basis::Share(Pooled::plain(comebacks)));
            self.add(Measure::DecidedAt, "", Basis::Thousandths(detail.undecided));
        }
        self.add(Measure::ChoicesPerDecision, "", Basis::Ratio(detail.choices));
        self.add(Measure::ForcedShare, "", Basis::Ratio(detail.forced));
        for (index, (event, sampled)) in plan.events.iter().zip(&detail.events).enumerate() {
            let in_every_game = index < plan.columns.len().min(tally.columns.len());
            let counts =
                if in_every_game { Pooled::of(run, |tally| tally.columns[index]) } else { Pooled::plain(*sampled) };
            self.add(Measure::EventsPerGame, event, Basis::Mean(counts, 1.0));
        }
    }
}
