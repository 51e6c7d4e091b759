//! What a study's variants, players and levels are called.

use super::report::Report;
use crate::balance::{Cell, Figure, Measure, Variant};
use crate::language::{Language, say};
use crate::report::line::{Line, phrase};
use crate::report::rule::rule_in_words;

/// How many findings of one kind are spelled out. The tables have the rest.
pub(super) const MAX_LISTED: usize = 6;

/// The option that says how many sit at the table, which is no change to the rules.
const PLAYERS: &str = "players";
/// What a variant is called that has no name and varies nothing.
const UNNAMED: &str = "base";

fn key(rule: &str) -> &str {
    rule.split_once('=').map_or(rule, |(key, _)| key)
}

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

    pub(super) fn name(&self, variant: usize) -> String {
        let name = &self.plan.variants[variant].name;
        if name == UNNAMED { say!(self.language, "variant-unnamed") } else { name.clone() }
    }

    /// Whether a variant is the first that has the game's own rules, for any number of players.
    fn is_written(&self, variant: usize) -> bool {
        let rules = &self.plan.variants[variant].rules;
        let is_first = self.plan.variants[..variant].iter().all(|earlier| earlier.rules != *rules);
        self.plan.game.is_some() && is_first && rules.iter().all(|rule| key(rule) == PLAYERS)
    }

    /// The written rules, with the numbers of players of these variants if the study chooses any.
    fn written(&self, variants: &[usize]) -> String {
        let language = self.language;
        if self.plan.variants.iter().flat_map(|variant| &variant.rules).all(|rule| key(rule) != PLAYERS) {
            return say!(language, "variant-written");
        }
        let counts = variants.iter().map(|&variant| self.plan.variants[variant].seats.len().to_string());
        say!(language, "variant-written-for", players = language.list(counts))
    }

    /// What a variant is, in words: how it differs from its baseline, or a baseline from the written rules.
    pub(super) fn description(&self, variant: usize) -> String {
        if self.is_written(variant) {
            return self.written(&[variant]);
        }
        let own = &self.plan.variants[variant];
        self.changes_from(own, if own.baseline == variant { &[] } else { &self.plan.variants[own.baseline].rules })
    }

    /// How a variant differs from some rules, in words.
    pub(super) fn changes_from(&self, Variant { name, rules, .. }: &Variant, base: &[String]) -> String {
        let game = self.plan.game.as_deref().unwrap_or_default();
        let layout = name
            .strip_prefix("layout=")
            .and_then(|name| self.language.find(&format!("{game}-layout.{name}"), Vec::new()));
        if let (Some(layout), true) = (layout, self.plan.repair) {
            return layout;
        }
        let set = rules.iter().filter(|rule| !base.contains(rule)).map(|rule| self.rule(rule));
        let lifted = base.iter().filter(|rule| rules.iter().all(|own| key(own) != key(rule)));
        let lifted = lifted.map(|rule| say!(self.language, "option-lifted", rule = self.rule(rule)));
        set.chain(lifted).collect::<Vec<_>>().join("; ")
    }

    fn rule(&self, rule: &str) -> String {
        rule_in_words(self.language, self.plan.game.as_deref().unwrap_or_default(), self.about, rule)
    }

    /// A variant in a sentence, with its meaning the first time.
    pub(super) fn name_in_text(&self, variant: usize) -> Line {
        let meaning = self.description(variant);
        if self.is_written(variant) {
            return meaning.into();
        }
        let name = match self.plan.variants[variant].name.as_str() {
            UNNAMED => phrase!(self.language, "variant-given"),
            name => Line::strong(name),
        };
        let is_new = self.explained.borrow_mut().insert(variant) && !meaning.is_empty();
        if is_new { Line::joined([name, format!("({meaning})").into()], " ") } else { name }
    }

    /// Several variants in a sentence.
    pub(super) fn names_in_text(&self, variants: &[usize]) -> Line {
        if variants.iter().all(|&variant| self.is_written(variant)) {
            return self.written(variants).into();
        }
        self.listed(variants.iter().copied(), |variant| self.name_in_text(variant))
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
            let name = Line::strong(self.name(cell.job.variant));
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
