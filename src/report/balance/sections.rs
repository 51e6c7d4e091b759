//! The order of a report: the first screen, and then the sections that are folded under it.

use super::names::MAX_LISTED;
use super::report::Report;
use super::tryout::Tryout;
use crate::balance::{Cell, Measure};
use crate::language::{Language, say};
use crate::report::document::{Block, Document, Layout, Note, Section};
use crate::report::line::{Line, phrase};

fn list(lines: Vec<Line>) -> Option<Block> {
    if lines.is_empty() { None } else { Some(Block::List(lines)) }
}

impl<'a> Report<'a> {
    pub(super) fn document(&self, tryout: Option<&Tryout>) -> Document {
        let language = self.language;
        let section = |id, title, blocks: fn(&Report<'a>) -> Vec<Block>| Section {
            id,
            title,
            blocks: blocks(&self.standalone()),
        };
        let mut sections = vec![
            section("in-full", say!(language, "section-in-full"), Report::answer_section),
            section("search", say!(language, "section-search"), Report::search_section),
            section("verdicts", say!(language, "section-verdicts"), Report::verdicts_section),
            section("changes", say!(language, "section-changes"), Report::changes_section),
            section("trade-off", say!(language, "section-trade-off"), Report::length_and_skill_section),
            section("skill", say!(language, "section-skill"), Report::who_plays_section),
            section("places", say!(language, "section-places"), Report::places_section),
            section("restrictions", say!(language, "section-restrictions"), Report::restrictions_section),
            section("figures", say!(language, "section-figures"), Report::figures_section),
            section("examples", say!(language, "section-examples"), Report::examples_section),
            section("method", say!(language, "section-method"), Report::method_section),
        ];
        sections.retain(|section| !section.blocks.is_empty());
        let mut front = self.first_screen();
        if let Some(tryout) = tryout {
            front.advice.lines.push(self.tryout_links(tryout));
            sections.insert(1, self.standalone().tryout_section(tryout));
        }
        Document { language, title: self.title(), front, sections, layout: Layout::Headline }
    }

    fn answer_section(&self) -> Vec<Block> {
        let blocks = |Note { heading, lines }| {
            [Block::Subheading(heading)].into_iter().chain(lines.into_iter().map(Block::Paragraph))
        };
        self.full_answer().into_iter().flat_map(blocks).collect()
    }

    fn verdicts_section(&self) -> Vec<Block> {
        let language = self.language;
        let intro =
            phrase!(language, "verdicts", margin = self.points(self.plan.margin), players = self.best_players());
        let mut cautions = self.cautions(&self.findings.cells.iter().collect::<Vec<&Cell>>());
        if !self.plan.skipped.is_empty() {
            let names = self.listed(&self.plan.skipped, |(name, _)| Line::strong(self.name_in_words(name, |_| true)));
            cautions.push(phrase!(language, "caution-skipped", variants = names));
        }
        let mut blocks = vec![Block::Paragraph(intro), Block::Table(self.verdict_table())];
        blocks.extend(list(cautions));
        if self.variants().len() > 1 {
            blocks.push(self.fairness_plot());
        }
        blocks.extend(self.shares_plot().into_iter().chain(self.grid_plot()));
        blocks
    }

    fn changes_section(&self) -> Vec<Block> {
        let language = self.language;
        if self.findings.contested().next().is_none() {
            return Vec::new();
        }
        let mut blocks = vec![Block::Paragraph(phrase!(language, "changes", players = self.best_players()))];
        blocks.extend(list(self.effects_of_variants()));
        blocks.push(Block::Table(self.changes_table()));
        if self.findings.has_differences() {
            blocks.extend(self.change_plots());
        }
        blocks.push(Block::Subheading(say!(language, "changes-grounds")));
        blocks.extend(list(self.findings.contested().map(|recommendation| self.reasons(recommendation)).collect()));
        blocks
    }

    fn length_and_skill_section(&self) -> Vec<Block> {
        let language = self.language;
        let mut lines = vec![phrase!(language, "trade-off-minutes", seconds = self.plan.seconds_per_action)];
        lines.extend(self.stronger_player());
        let limits = self.limits();
        if !limits.is_empty() {
            lines.push(phrase!(language, "trade-off-limits", limits = limits));
        }
        if self.plan.min_skill.is_some() {
            lines.push(phrase!(language, "trade-off-skill"));
        }
        let mut blocks = vec![Block::Paragraph(Line::joined(lines, " "))];
        blocks.extend(list(self.exclusions()));
        let measures = [
            Measure::MeanMinutes,
            Measure::LuckShare,
            Measure::ForcedShare,
            Measure::MeanTurns,
            Measure::Turns(99),
            Measure::UnfinishedShare,
            Measure::CutOffShare,
        ];
        let table = self.measures_table(&self.variants().collect::<Vec<_>>(), &measures);
        blocks.extend([self.trade_off_plot(), Block::Table(table), self.lengths_plot()]);
        blocks
    }

    fn who_plays_section(&self) -> Vec<Block> {
        let language = self.language;
        let mut lines = self.effects_of_skill();
        let featured = self.featured(&[], MAX_LISTED);
        lines.extend(featured.iter().filter_map(|&variant| self.careful_and_loose(variant)));
        lines.extend(featured.iter().filter_map(|&variant| self.opening_with_rules(variant)));
        let mut blocks = Vec::from_iter(list(lines));
        blocks.extend(self.advantage_plots());
        for (index, level) in self.plan.levels.iter().enumerate().filter(|(_, level)| level.is_mixed()) {
            let title = say!(language, "skill-mixed", table = self.level(&level.agent));
            blocks.extend([Block::Subheading(title), Block::Table(self.mixed_table(index))]);
        }
        blocks
    }

    fn places_section(&self) -> Vec<Block> {
        let blocks = |variant| Some([Block::Paragraph(self.places(variant)?), Block::Table(self.place_table(variant))]);
        let mut blocks: Vec<Block> = self.variants().filter_map(blocks).flatten().collect();
        if !blocks.is_empty() {
            let margin = self.percent(self.plan.margin);
            let intro = phrase!(self.language, "places-intro", players = self.best_players(), margin = margin);
            blocks.insert(0, Block::Paragraph(intro));
        }
        blocks
    }

    fn restrictions_section(&self) -> Vec<Block> {
        let mut blocks: Vec<Block> = self.variants().flat_map(|variant| self.mechanics(variant)).collect();
        let table = self.yields_table();
        if !table.rows.is_empty() {
            blocks.extend([Block::Paragraph(phrase!(self.language, "yields")), Block::Table(table)]);
        }
        blocks
    }

    fn figures_section(&self) -> Vec<Block> {
        let language = self.language;
        let measures = [
            Measure::DrawShare,
            Measure::BlockedShare,
            Measure::SkillShare,
            Measure::BestReplyShare,
            Measure::LeadChanges,
            Measure::ComebackShare,
            Measure::DecidedAt,
            Measure::ChoicesPerDecision,
        ];
        let mut blocks = vec![
            Block::Paragraph(phrase!(language, "figures")),
            Block::Subheading(say!(language, "figures-course", players = self.best_players())),
            Block::Table(self.measures_table(&self.variants().collect::<Vec<_>>(), &measures)),
        ];
        if !self.plan.events.is_empty() {
            let title = say!(language, "figures-events", players = self.best_players());
            blocks.extend([Block::Subheading(title), Block::Table(self.events_table())]);
        }
        if self.findings.has_differences() {
            for (index, level) in self.plan.levels.iter().enumerate().rev().skip(1) {
                let title = say!(language, "figures-changes", players = self.players(&level.agent));
                blocks.extend([Block::Subheading(title), Block::Table(self.first_player_and_length(index))]);
            }
        }
        let folded = |variant| {
            Block::Folded(say!(language, "figures-every", name = self.name(variant)), self.every_figure(variant))
        };
        blocks.into_iter().chain(self.variants().map(folded)).collect()
    }

    fn method_section(&self) -> Vec<Block> {
        let mut blocks = vec![Block::List(self.method()), Block::Table(self.rules_table())];
        if let Some(command) = &self.plan.command {
            let flag = if self.language == Language::default() {
                String::new()
            } else {
                format!(" --lang {}", self.language.tag())
            };
            blocks.extend([
                Block::Paragraph(phrase!(self.language, "method-command")),
                Block::Command(format!("{command}{flag}")),
            ]);
        }
        blocks
    }
}
