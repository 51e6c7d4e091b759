//! Trying a study's advice at a table: its rule sheet, how to play it, and how people's games went.

use super::report::Report;
use crate::balance::Measure;
use crate::game::Record;
use crate::language::say;
use crate::report::document::{Block, Section, TextTable};
use crate::report::figures::Written;
use crate::report::line::{Line, Span, phrase};
use crate::stats::{Confidence, Moments, Share};
use crate::text::Format;

pub(super) const SHEET: &str = "sheet.html";
const ANCHOR: &str = "try-it";

/// What a study's folder has besides its results, for a game that can be played at a table.
pub(crate) struct Tryout {
    /// The page of the advised variant's rules, if the game has one.
    pub(crate) sheet: Option<String>,
    pub(crate) playtests: Vec<Playtest>,
}

/// A finished game in which a person played.
pub(crate) struct Playtest {
    pub(crate) variant: usize,
    pub(crate) record: Record,
    /// The agent that took each seat at the start, or `None` for a person.
    pub(crate) agents: Vec<Option<String>>,
    pub(crate) is_helped: bool,
}

impl Playtest {
    /// Who played, whatever their seats.
    fn company(&self) -> Vec<&Option<String>> {
        let mut company = Vec::from_iter(&self.agents);
        company.sort();
        company
    }

    /// Whether one of the winners began in a seat that is wanted. `None` if no one won.
    fn is_won_by(&self, is_wanted: impl Fn(usize) -> bool) -> Option<bool> {
        let outcome = self.record.outcome.filter(|outcome| outcome.winner().is_some())?;
        let mut winners = (0..self.agents.len()).filter(|&seat| outcome.is_won_by(seat));
        Some(winners.any(|seat| is_wanted(self.record.began_in[seat].into())))
    }
}

impl Report<'_> {
    /// The variant that the first screen puts forward, or else the one that it speaks of.
    pub(crate) fn advised(&self) -> usize {
        let focus = self.most_pressing();
        focus.variant.unwrap_or(focus.baseline)
    }

    /// The first screen's way to the sheet and the table.
    pub(super) fn tryout_links(&self, tryout: &Tryout) -> Line {
        let link = |label, path: &str| Line(vec![Span::Link(label, path.to_owned())]);
        let sheet = tryout.sheet.is_some().then(|| link(say!(self.language, "tryout-print"), SHEET));
        Line::joined(sheet.into_iter().chain([link(say!(self.language, "tryout-play"), &format!("#{ANCHOR}"))]), " · ")
    }

    pub(super) fn tryout_section(&self, tryout: &Tryout) -> Section {
        let language = self.language;
        let mut blocks = vec![
            Block::Paragraph(phrase!(language, "tryout", rules = self.name_in_text(self.advised()))),
            Block::Command("fairboard play . --browser".to_owned()),
        ];
        if !tryout.playtests.is_empty() {
            blocks.extend([
                Block::Paragraph(phrase!(language, "tryout-games")),
                Block::Table(self.playtests_table(&tryout.playtests)),
            ]);
        }
        Section { id: ANCHOR, title: say!(language, "section-tryout"), blocks }
    }

    /// For each variant that people have played: the agents' row, and one for each company.
    fn playtests_table(&self, playtests: &[Playtest]) -> TextTable {
        let language = self.language;
        let header = vec![
            say!(language, "table-variant"),
            say!(language, "tryout-column.who"),
            say!(language, "tryout-column.games"),
            say!(language, "tryout-column.helped"),
            say!(language, "tryout-column.first"),
            say!(language, "tryout-column.people"),
            say!(language, "measure.turns"),
        ];
        let mut rows = Vec::new();
        for variant in self.variants().filter(|&variant| playtests.iter().any(|game| game.variant == variant)) {
            let mut games: Vec<&Playtest> = playtests.iter().filter(|game| game.variant == variant).collect();
            games.sort_by_key(|game| game.company());
            let tables =
                games.chunk_by(|one, next| one.company() == next.company()).map(|games| self.people_row(games));
            let own = [self.agents_row(variant)].into_iter().chain(tables);
            rows.extend(own.map(|row| [vec![self.name(variant).into()], row].concat()));
        }
        TextTable { header, rows }
    }

    fn agents_row(&self, variant: usize) -> Vec<Line> {
        let cell = self.findings.strongest(variant);
        let entry = |measure, subject| self.table_entry(cell, cell.figure(measure, subject));
        let games = self.language.number(cell.tally.games() as f64, 0);
        vec![
            self.best_players().into(),
            games.into(),
            "–".into(),
            entry(Measure::WinShareByOrder, "1"),
            "–".into(),
            entry(Measure::MeanTurns, ""),
        ]
    }

    /// For some games of one company.
    fn people_row(&self, games: &[&Playtest]) -> Vec<Line> {
        let language = self.language;
        let people = games[0].agents.iter().filter(|agent| agent.is_none()).count();
        let mut agents: Vec<String> =
            games[0].company().into_iter().flatten().map(|agent| self.players(agent)).collect();
        agents.dedup();
        let has_agents = !agents.is_empty();
        let share = |is_wanted: fn(&Playtest, usize) -> bool| {
            let won: Vec<bool> = games.iter().filter_map(|game| game.is_won_by(|seat| is_wanted(game, seat))).collect();
            let share = Share { count: won.iter().filter(|&&won| won).count() as u64, of: won.len() as u64 };
            (share.of > 0).then(|| Written::new(language, Format::Percent(1), share.interval(Confidence::USUAL)).line())
        };
        let mut turns = Moments::default();
        games.iter().for_each(|game| turns.add(game.record.turns));
        let turns = match games {
            [only] => language.number(only.record.turns.into(), 0).into(),
            _ => Written::new(language, Format::Plain(1), turns.mean(Confidence::USUAL)).line(),
        };
        let count = |count: usize| language.number(count as f64, 0).into();
        vec![
            if has_agents {
                phrase!(language, "tryout-mixed", people = people, agents = language.list(agents))
            } else {
                phrase!(language, "tryout-people")
            },
            count(games.len()),
            count(games.iter().filter(|game| game.is_helped).count()),
            share(|game, seat| seat == game.record.first).unwrap_or("–".into()),
            share(|game, seat| game.agents[seat].is_none()).filter(|_| has_agents).unwrap_or("–".into()),
            turns,
        ]
    }
}
