//! What a study, its players and its levels are called.

use super::report::Report;
use crate::balance::{Cell, Figure, Measure, Variant};
use crate::language::{Language, say};
use crate::report::line::{Line, phrase};

/// How many findings of one kind are spelled out. The tables have the rest.
pub(super) const MAX_LISTED: usize = 6;

impl Report<'_> {
    /// The study's title. The one that a study gets by default is translated.
    pub(super) fn title(&self) -> String {
        if let Some(about) = self.about
            && self.plan.title == say!(Language::English, "report-title", game = about.title)
        {
            return say!(self.language, "report-title", game = about.title);
        }
        self.plan.title.clone()
    }

    pub(super) fn game(&self) -> String {
        self.about.map_or_else(|| say!(self.language, "question-game"), |about| about.title.to_owned())
    }

    /// The first few of some things, and how many more there are.
    pub(super) fn listed<T>(&self, things: impl IntoIterator<Item = T>, line: impl Fn(T) -> Line) -> Line {
        let things: Vec<T> = things.into_iter().collect();
        // One more is as soon named as counted.
        let named = if things.len() > MAX_LISTED + 1 { MAX_LISTED } else { things.len() };
        let rest = things.len() - named;
        let mut lines: Vec<Line> = things.into_iter().take(named).map(line).collect();
        if rest > 0 {
            lines.push(phrase!(self.language, "list-more", count = rest));
        }
        Line::list(self.language, lines)
    }

    /// Some cells, each by its variant and its players, unless there are none.
    pub(super) fn cases(&self, cells: Vec<&Cell>) -> Option<Line> {
        if cells.is_empty() {
            return None;
        }
        Some(self.listed(cells, |cell| {
            let name = self.marked_name(cell.job.variant);
            phrase!(self.language, "caution-case", name = name, players = self.players(&cell.job.level))
        }))
    }

    /// Whose share or place a figure of a cell is: `the first player`, `red`, or their team.
    pub(super) fn owner(&self, cell: &Cell, figure: &Figure) -> String {
        let language = self.language;
        let Variant { seats, teams, .. } = &self.plan.variants[cell.job.variant];
        if let Measure::WinShareByOrder | Measure::MeanPlaceByOrder | Measure::PlaceShareByOrder(_) = figure.measure
            && let Ok(order) = figure.subject.parse::<usize>()
        {
            let player = say!(language, "holder-order", order = order);
            return if teams.is_empty() { player } else { say!(language, "holder-team-of", player = player) };
        }
        let Some(team) = seats.iter().position(|seat| *seat == figure.subject).and_then(|seat| teams.get(seat)) else {
            return self.colour(&figure.subject);
        };
        let partners = seats.iter().zip(teams).filter(|&(_, own)| own == team).map(|(seat, _)| language.seat(seat));
        say!(language, "holder-team", colours = language.list(partners))
    }

    pub(super) fn colour(&self, seat: &str) -> String {
        say!(self.language, "holder-colour", colour = self.language.seat(seat))
    }

    /// A level as a heading.
    pub(super) fn level(&self, level: &str) -> String {
        let name = |agent: &str| self.language.find(&format!("level.{agent}"), Vec::new()).unwrap_or(agent.to_owned());
        level.split('+').map(name).collect::<Vec<_>>().join("+")
    }

    /// The players of a level: `club players`.
    pub(super) fn players(&self, level: &str) -> String {
        let language = self.language;
        if self.plan.levels.iter().any(|own| own.agent == level && own.is_mixed()) {
            return say!(language, "players-mixed", table = self.level(level));
        }
        let named = language.find(&format!("players.{level}"), Vec::new());
        named.unwrap_or_else(|| say!(language, "players-other", agent = level))
    }

    /// The same without an agent's name or parameters. Levels that then sound alike are numbered from the weakest.
    pub(super) fn plain_players(&self, level: &str) -> String {
        let language = self.language;
        let kind = |level: &str| {
            let agent = level.split(':').next().filter(|_| !level.contains('+')).unwrap_or_default();
            language.find(&format!("players.{agent}"), Vec::new()).unwrap_or_else(|| say!(language, "players-any"))
        };
        let alike: Vec<_> = self.plan.levels.iter().filter(|other| kind(&other.agent) == kind(level)).collect();
        match alike.iter().position(|own| own.agent == level) {
            Some(index) if alike.len() > 1 => say!(language, "players-ranked", players = kind(level), rank = index + 1),
            _ => kind(level),
        }
    }

    pub(super) fn best_players(&self) -> String {
        self.players(&self.plan.strongest().agent)
    }

    /// An event as a plural noun, or else by the game's own name for it.
    pub(super) fn event(&self, event: &str) -> String {
        let own = format!("{}-event.{event}", self.plan.game.as_deref().unwrap_or_default());
        let mut words =
            [own, format!("event.{event}")].into_iter().filter_map(|id| self.language.find(&id, Vec::new()));
        words.next().unwrap_or_else(|| event.to_owned())
    }
}
