//! The tables of a report's figures.

use super::report::Report;
use crate::balance::{Cell, Figure, Measure};
use crate::language::{Language, say};
use crate::report::document::{Block, TextTable};
use crate::report::line::{Line, phrase};

/// What a measure is called at the head of a column or the side of a row.
fn label(measure: Measure, language: Language) -> String {
    match measure {
        Measure::WinShareByOrder | Measure::WinShareByColour => say!(language, "measure.wins"),
        Measure::WinShareByAgent => say!(language, "measure.wins-of-seat"),
        Measure::FirstPlayerAdvantage => say!(language, "measure.advantage"),
        Measure::MeanTurns => say!(language, "measure.turns"),
        Measure::Turns(percent) => say!(language, "measure.turns-within", percent = percent),
        Measure::MeanRolls => say!(language, "measure.rolls"),
        Measure::Rolls(percent) => say!(language, "measure.rolls-within", percent = percent),
        Measure::MeanMinutes => say!(language, "measure.minutes"),
        Measure::DrawShare => say!(language, "measure.drawn"),
        Measure::BlockedShare => say!(language, "measure.blocked"),
        Measure::UnfinishedShare => say!(language, "measure.unfinished"),
        Measure::CutOffShare => say!(language, "measure.cut-off"),
        Measure::SkillShare => say!(language, "measure.skill"),
        Measure::LuckShare => say!(language, "measure.stronger"),
        Measure::BestReplyShare => say!(language, "measure.reply"),
        Measure::BestOpeningShare => say!(language, "measure.opening"),
        Measure::LeadChanges => say!(language, "measure.leads"),
        Measure::ComebackShare => say!(language, "measure.comebacks"),
        Measure::DecidedAt => say!(language, "measure.decided"),
        Measure::ChoicesPerDecision => say!(language, "measure.choices"),
        Measure::ForcedShare => say!(language, "measure.forced"),
        Measure::EventsPerGame => say!(language, "measure.events"),
        Measure::MeanPlaceByOrder | Measure::MeanPlaceByColour => say!(language, "measure.place"),
        Measure::PlaceShareByOrder(place) | Measure::PlaceShareByColour(place) => {
            say!(language, "measure.in-place", place = place)
        }
        Measure::RestrictedShare => say!(language, "measure.restricted"),
        Measure::RestrictionCost => say!(language, "measure.cost"),
        Measure::RestrictionYields => say!(language, "measure.yields"),
    }
}

impl Report<'_> {
    /// A table with a row for each of some variants.
    fn by_variant(
        &self,
        variants: impl IntoIterator<Item = usize>,
        header: impl IntoIterator<Item = String>,
        row: impl Fn(usize) -> Vec<Line>,
    ) -> TextTable {
        let header = [say!(self.language, "table-variant")].into_iter().chain(header).collect();
        let rows = variants.into_iter().map(|variant| [vec![self.name(variant).into()], row(variant)].concat());
        TextTable { header, rows: rows.collect() }
    }

    /// A column for each of these measures that was taken, at the strongest level that has it.
    pub(super) fn measures_table(&self, variants: &[usize], measures: &[Measure]) -> TextTable {
        let find = |variant, measure| match measure {
            Measure::LuckShare => self.findings.luck(variant),
            _ => self.findings.strongest(variant).any(measure),
        };
        let is_taken = |&measure: &Measure| variants.iter().any(|&variant| find(variant, measure).is_some());
        let taken: Vec<Measure> = measures.iter().copied().filter(is_taken).collect();
        let entry = |variant, measure| self.table_entry(self.findings.strongest(variant), find(variant, measure));
        let header = taken.iter().map(|&measure| label(measure, self.language));
        self.by_variant(variants.iter().copied(), header, |own| {
            taken.iter().map(|&measure| entry(own, measure)).collect()
        })
    }

    /// The first player's share and the length at one level, each with its change.
    pub(super) fn first_player_and_length(&self, level: usize) -> TextTable {
        let language = self.language;
        let header = [
            say!(language, "table-first-wins"),
            say!(language, "table-change-points"),
            label(Measure::MeanTurns, language),
            say!(language, "table-change-turns"),
        ];
        let row = |variant| {
            let cell = &self.findings.row(variant)[level];
            let figures = [cell.figure(Measure::WinShareByOrder, "1"), cell.figure(Measure::MeanTurns, "")];
            figures
                .into_iter()
                .flat_map(|figure| [self.table_entry(cell, figure), self.difference_entry(figure)])
                .collect()
        };
        self.by_variant(self.variants(), header, row)
    }

    /// The same at the last level, after the change in the largest imbalance.
    pub(super) fn changes_table(&self) -> TextTable {
        let mut table = self.first_player_and_length(self.plan.levels.len() - 1);
        table.header.insert(1, say!(self.language, "table-change-imbalance"));
        for (row, cell) in table.rows.iter_mut().zip(self.strongest_cells()) {
            row.insert(1, self.imbalance_change_entry(cell));
        }
        table
    }

    pub(super) fn events_table(&self) -> TextTable {
        let row = |variant| {
            let cell = self.findings.strongest(variant);
            self.plan
                .events
                .iter()
                .map(|event| self.table_entry(cell, cell.figure(Measure::EventsPerGame, event)))
                .collect()
        };
        self.by_variant(self.variants(), self.plan.events.iter().map(|event| self.event(event)), row)
    }

    /// One variant's measures down the side, and its levels across from the strongest.
    pub(super) fn every_figure(&self, variant: usize) -> TextTable {
        let cells = || self.findings.row(variant).iter().rev();
        let mut figures: Vec<(&Cell, &Figure)> = Vec::new();
        for (cell, figure) in cells().flat_map(|cell| cell.figures.iter().map(move |figure| (cell, figure))) {
            let is_listed =
                figures.iter().any(|(_, own)| own.measure == figure.measure && own.subject == figure.subject);
            if !is_listed && !figure.repeats_order {
                figures.push((cell, figure));
            }
        }
        let row = |&(cell, figure): &(&Cell, &Figure)| {
            let Figure { measure, subject, .. } = figure;
            let whose = match measure {
                _ if subject.is_empty() => String::new(),
                Measure::BestOpeningShare => subject.clone(),
                Measure::SkillShare | Measure::LuckShare | Measure::WinShareByAgent => self.level(subject),
                Measure::EventsPerGame
                | Measure::RestrictedShare
                | Measure::RestrictionCost
                | Measure::RestrictionYields => self.event(subject),
                _ => self.owner(cell, figure),
            };
            let side = Line::from(label(*measure, self.language)).aside(whose);
            [side]
                .into_iter()
                .chain(cells().map(|cell| self.table_entry(cell, cell.figure(*measure, subject))))
                .collect()
        };
        let levels = cells().map(|cell| self.level(&cell.job.level));
        let header = [say!(self.language, "table-measure")].into_iter().chain(levels).collect();
        TextTable { header, rows: figures.iter().map(row).collect() }
    }

    /// Each seat's mean place in a variant, and how often it comes in each.
    pub(super) fn place_table(&self, variant: usize) -> TextTable {
        let cell = self.findings.strongest(variant);
        let places = cell.tally.places_taken();
        let row = |mean: &Figure| {
            let share = |&place: &u8| match mean.measure {
                Measure::MeanPlaceByOrder => cell.figure(Measure::PlaceShareByOrder(place), &mean.subject),
                _ => cell.figure(Measure::PlaceShareByColour(place), &mean.subject),
            };
            let figures = [Some(mean)].into_iter().chain(places.iter().map(share));
            [self.owner(cell, mean).into()]
                .into_iter()
                .chain(figures.map(|figure| self.table_entry(cell, figure)))
                .collect()
        };
        let measures =
            [Measure::MeanPlaceByOrder].into_iter().chain(places.iter().map(|&own| Measure::PlaceShareByOrder(own)));
        let header =
            [say!(self.language, "table-seat")].into_iter().chain(measures.map(|own| label(own, self.language)));
        let means = cell.figures.iter().filter(|figure| figure.measure.is_mean_place() && figure.is_informative());
        TextTable { header: header.collect(), rows: means.map(row).collect() }
    }

    /// What one seat of each agent wins at a mixed table.
    pub(super) fn mixed_table(&self, level: usize) -> TextTable {
        let cell = |variant| &self.findings.row(variant)[level];
        let agents = || cell(0).figures.iter().filter(|figure| figure.measure == Measure::WinShareByAgent);
        let row = |variant| {
            let shares = agents().map(|agent| cell(variant).figure(agent.measure, &agent.subject));
            let even = self.percent(cell(variant).even()).into();
            shares.map(|share| self.table_entry(cell(variant), share)).chain([even]).collect()
        };
        let header = agents().map(|agent| self.level(&agent.subject)).chain([say!(self.language, "table-even")]);
        self.by_variant(self.variants(), header, row)
    }

    /// How often each variant that has restrictions had to lift them.
    pub(super) fn yields_table(&self) -> TextTable {
        let cells = self.strongest_cells().filter(|cell| cell.yields().is_some());
        let row = |cell: &Cell| vec![self.row_heading(cell.job.variant), self.table_entry(cell, cell.yields())];
        let header = vec![say!(self.language, "table-variant"), label(Measure::RestrictionYields, self.language)];
        TextTable { header, rows: cells.map(row).collect() }
    }

    /// What it costs one player to do without each mechanic, the dearest first.
    pub(super) fn mechanics(&self, variant: usize) -> Vec<Block> {
        let language = self.language;
        let cell = self.findings.strongest(variant);
        let mut costs: Vec<&Figure> =
            cell.figures.iter().filter(|own| own.measure == Measure::RestrictionCost).collect();
        costs.sort_by(|one, other| other.estimate.value.total_cmp(&one.estimate.value));
        let measures = [Measure::RestrictionCost, Measure::RestrictedShare, Measure::RestrictionYields];
        let row = |cost: &&Figure| {
            let event = self.event(&cost.subject);
            let side =
                if cost.rests_on_models || cost.estimate.covers(0.0) { event.into() } else { Line::strong(event) };
            [side]
                .into_iter()
                .chain(measures.map(|own| self.table_entry(cell, cell.figure(own, &cost.subject))))
                .collect()
        };
        let header = [say!(language, "table-forbidden")].into_iter().chain(measures.map(|own| label(own, language)));
        let learned = if costs.iter().any(|cost| cost.rests_on_models) { "yes" } else { "no" };
        let who = self.colour(&self.plan.variants[variant].seats[0]);
        let intro = phrase!(
            language,
            "mechanics",
            who = who,
            rules = self.name_in_text(variant),
            players = self.best_players(),
            learned = learned
        );
        let table = TextTable { header: header.collect(), rows: costs.iter().map(row).collect() };
        if costs.is_empty() { Vec::new() } else { vec![Block::Paragraph(intro), Block::Table(table)] }
    }

    /// Each variant's rules and baseline, and any that was skipped.
    pub(super) fn rules_table(&self) -> TextTable {
        let language = self.language;
        let row = |index: usize| {
            let variant = &self.plan.variants[index];
            let rules = if variant.rules.is_empty() { "–".to_owned() } else { variant.rules.join(" ") };
            let baseline = if variant.baseline == index { "–".to_owned() } else { self.name(variant.baseline) };
            vec![variant.name.clone().into(), rules.into(), baseline.into()]
        };
        let header = [say!(language, "table-name"), say!(language, "table-options"), say!(language, "table-baseline")];
        let mut table = self.by_variant(self.variants(), header, row);
        for (name, reason) in &self.plan.skipped {
            // The game gives its reason in English alone.
            let reason = if language == Language::English { reason.clone() } else { String::new() };
            let skipped = phrase!(language, "table-skipped").aside(reason);
            table.rows.push(vec![self.name_in_words(name, |_| true).into(), name.into(), skipped, "–".into()]);
        }
        table
    }
}
