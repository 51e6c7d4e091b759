//! A study of a catalogued game as a user asks for it, by flags or in a file, and the plan that follows.

use std::ops::Range;

use super::error::StudyError;
use super::outline::Outline;
use super::plan::{MAX_VARIANTS, Plan, Restricted, Variant};
use super::staff::Staff;
use crate::options::{FORBID, OptionError, Settings};
use crate::text::{Source, fold, quote, require};

/// The fewest games at some level for which a judge is worth training. A smaller study leaves out what needs one.
const GAMES_TO_JUDGE: u64 = 500;

/// A variant's name, and the options that it sets on top of the base.
type Named = (String, Vec<(String, String)>);

/// What is left unset takes its default.
#[derive(Clone, Debug)]
pub(crate) struct Design {
    pub(crate) title: Option<String>,
    pub(crate) base: Settings,
    pub(super) named: Vec<Named>,
    /// Each option of the grid, with its values.
    pub(super) grid: Vec<(String, Vec<String>)>,
    pub(crate) each_option: bool,
    /// Variants are compared only with those that share their value of this option.
    pub(super) group: Option<usize>,
    pub(crate) staff: Staff,
    pub(crate) best_reply: bool,
    pub(crate) restricted_play: bool,
    pub(crate) seed: Option<u64>,
    /// In points.
    pub(crate) margin: Option<f64>,
    pub(crate) max_turns: Option<u32>,
    pub(crate) max_length: Option<f64>,
    pub(crate) max_minutes: Option<f64>,
    /// In per cent.
    pub(crate) min_skill: Option<f64>,
    pub(crate) seconds_per_action: Option<f64>,
    /// The study file, and where in it each setup, position and restriction stands.
    pub(super) source: Option<Source>,
    pub(super) origins: Vec<Origin>,
}

/// An amendment in a study file. Whether it is valid depends on the options, which flags and the grid may yet change.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    /// The named variant that it is in, unless it is among the rules of all.
    pub(super) variant: Option<usize>,
    pub(super) name: &'static str,
    pub(super) text: String,
    pub(super) place: Range<usize>,
}

/// A variant before it is checked.
#[derive(Clone)]
struct Draft {
    /// The words of its name.
    words: Vec<String>,
    settings: Settings,
    /// The named variant that it comes from.
    named: Option<usize>,
    /// Its value on each axis of the grid.
    cell: Vec<String>,
}

impl Draft {
    /// Sets an option. A preset goes beneath the options that have been named, so that it undoes none of them.
    fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        if name == "preset" { self.settings.underlay_preset(value) } else { self.settings.set(name, value) }
    }
}

impl Design {
    pub(crate) fn new(base: Settings) -> Design {
        Design {
            title: None,
            base,
            named: Vec::new(),
            grid: Vec::new(),
            each_option: false,
            group: None,
            staff: Staff::default(),
            best_reply: false,
            restricted_play: false,
            seed: None,
            margin: None,
            max_turns: None,
            max_length: None,
            max_minutes: None,
            min_skill: None,
            seconds_per_action: None,
            source: None,
            origins: Vec::new(),
        }
    }

    /// Adds an axis to the grid: an option, or `preset`, and its values.
    pub(crate) fn vary<'v>(&mut self, option: &str, values: impl Iterator<Item = &'v str>) -> Result<(), String> {
        let index = (fold(option) != "preset")
            .then(|| self.base.schema().find(option))
            .transpose()
            .map_err(|error| error.to_string())?;
        let name = index.map_or("preset", |index| self.base.options()[index].name);
        require!(self.grid.iter().all(|(other, _)| other != name), "`{name}` is varied twice");
        let mut canonical = Vec::new();
        for value in values {
            let mut trial = self.base.clone();
            trial.set(name, value).map_err(|error| error.to_string())?;
            let value = index.map_or_else(|| fold(value), |index| trial.options()[index].write(trial.value(index)));
            require!(!canonical.contains(&value), "`{name}` has the value {} twice", quote(&value));
            canonical.push(value);
        }
        require!(!canonical.is_empty(), "`{name}` needs values to vary over");
        self.grid.push((name.to_owned(), canonical));
        Ok(())
    }

    pub(crate) fn group_by(&mut self, option: &str) -> Result<(), OptionError> {
        self.base.schema().find(option).map(|index| self.group = Some(index))
    }

    /// Refuses a setting that no variant would keep.
    fn check_settings_take_effect(&self) -> Result<(), String> {
        let varied = |option: &str| self.grid.iter().any(|(axis, _)| axis == option);
        for (name, changes) in &self.named {
            for (option, _) in changes {
                require!(!varied(option), "the variant {} sets `{option}`, which the grid varies", quote(name));
            }
        }
        // A variant's restrictions add to those of all.
        for (option, value) in self.base.given().into_iter().filter(|&(option, _)| option != FORBID) {
            require!(!varied(option), "`{option}` is both set to {value} and varied: do one or the other");
            let resets = |changes: &[(String, String)]| changes.iter().any(|(set, _)| set == option);
            let kept = self.named.is_empty() || !self.named.iter().all(|(_, changes)| resets(changes));
            require!(kept, "`{option}={value}` would have no effect, since every variant sets `{option}`");
        }
        Ok(())
    }

    /// The named variants, times the grid, each followed by its single changes if those are asked for.
    fn drafts(&self) -> Result<Vec<Draft>, StudyError> {
        self.check_settings_take_effect()?;
        let base = Draft { words: Vec::new(), settings: self.base.clone(), named: None, cell: Vec::new() };
        let named = |(index, (name, changes)): (usize, &Named)| {
            let mut draft = Draft { words: vec![name.clone()], named: Some(index), ..base.clone() };
            changes.iter().try_for_each(|(option, value)| draft.set(option, value)).map(|()| draft)
        };
        let mut drafts = self.named.iter().enumerate().map(named).collect::<Result<Vec<_>, _>>()?;
        if drafts.is_empty() {
            drafts.push(base);
        }
        for (option, values) in &self.grid {
            require!(
                drafts.len() * values.len() <= MAX_VARIANTS,
                "the grid has more than the limit of {MAX_VARIANTS} variants"
            );
            let cells = drafts.iter().flat_map(|draft| values.iter().map(move |value| (draft.clone(), value)));
            let extend = |(mut draft, value): (Draft, &String)| {
                draft.words.push(format!("{option}={value}"));
                draft.cell.push(value.clone());
                draft.set(option, value).map(|()| draft)
            };
            drafts = cells.map(extend).collect::<Result<_, _>>()?;
        }
        let with_changes = |draft: Draft| {
            let free = |(option, _): &(usize, Settings)| {
                self.each_option && self.grid.iter().all(|(name, _)| name != self.base.options()[*option].name)
            };
            let change = |(option, settings): (usize, Settings)| Draft {
                words: [draft.words.clone(), vec![settings.setting(option)]].concat(),
                settings,
                named: draft.named,
                cell: Vec::new(),
            };
            let changes: Vec<Draft> = draft.settings.neighbours().filter(free).map(change).collect();
            [draft].into_iter().chain(changes)
        };
        Ok(drafts.into_iter().flat_map(with_changes).collect())
    }

    /// Refuses a setup, a position or a restriction that leaves nothing of a named variant, or of the whole study.
    fn check_amendments(&self, game: &dyn Outline, drafts: &[Draft]) -> Result<(), String> {
        for drafts in drafts.chunk_by(|one, other| one.named == other.named) {
            let playable = drafts.iter().find(|draft| game.check(&draft.settings.options_alone()).is_ok());
            let Some(draft) = playable.filter(|_| drafts.iter().all(|draft| game.check(&draft.settings).is_err()))
            else {
                continue;
            };
            let mut settings = draft.settings.options_alone();
            for (name, text) in
                draft.settings.given().into_iter().filter(|(name, _)| self.base.amendment(name).is_some())
            {
                let Err(cause) = settings.set(name, &text).and_then(|()| game.check(&settings)) else { continue };
                let is_culprit = |origin: &&Origin| {
                    origin.variant.is_none_or(|variant| Some(variant) == draft.named)
                        && (origin.name, &origin.text) == (name, &text)
                };
                return Err(match self.source.as_ref().zip(self.origins.iter().find(is_culprit)) {
                    Some((source, origin)) => source.error_at(origin.place.clone(), cause).to_string(),
                    None => cause.to_string(),
                });
            }
        }
        Ok(())
    }

    /// Adds the variants. Those whose options contradict each other are listed as skipped.
    fn add_variants(&self, game: &dyn Outline, plan: &mut Plan) -> Result<(), StudyError> {
        let drafts = self.drafts()?;
        self.check_amendments(game, &drafts)?;
        let is_large =
            plan.levels.iter().any(|level| !level.is_learned() && level.games.max(level.most) >= GAMES_TO_JUDGE);
        let mut groups = Vec::new();
        for Draft { words, settings, cell, .. } in drafts {
            let name = if words.is_empty() { "base".to_owned() } else { words.join(" ") };
            if let Err(reason) = game.check(&settings) {
                plan.skipped.push((name, reason.to_string()));
                continue;
            }
            groups.push(self.group.map(|option| settings.value(option)));
            let baseline = groups.iter().position(|group| Some(group) == groups.last()).unwrap_or(0);
            let judge_games = game.games_for_a_judge(&settings);
            plan.unjudged = judge_games.is_some() && !is_large;
            plan.variants.push(Variant {
                judge: judge_games.filter(|_| is_large).map(|games| format!("learned:games={games}")),
                first_turns: game.first_turns(&settings) as u64,
                symmetric: game.is_symmetric(&settings),
                luck: game.has_luck(&settings),
                rules: settings.pairs(),
                baseline,
                cell,
                ..Variant::new(&name, game.seats(&settings), game.teams(&settings))
            });
        }
        match plan.skipped.first().filter(|_| plan.variants.is_empty()) {
            Some((_, reason)) => Err(format!("no variant can be played: {reason}").into()),
            None => Ok(()),
        }
    }

    /// The plan for a seed.
    pub(crate) fn plan(&self, game: &dyn Outline, seed: u64) -> Result<Plan, StudyError> {
        let about = game.about();
        let title = self.title.clone().unwrap_or_else(|| format!("The balance of {}", about.title));
        let mut plan = Plan::empty(&title, game.events(&Settings::new(about.schema)));
        self.staff.seat(game, &mut plan)?;
        require!(plan.strongest().learners > 0 || !self.best_reply, "a best reply needs `master` as the last level");
        self.add_variants(game, &mut plan)?;
        if self.restricted_play {
            plan.restricted = restrictions(game, &plan)?;
        }
        for variant in plan.games() {
            let more = game.events(&variant.settings(about)?).iter().skip(plan.events.len());
            plan.events.extend(more.map(|event| event.name().to_owned()));
        }

        plan.game = Some(about.name.to_owned());
        plan.unwritten = !game.has_notation();
        plan.best_reply = self.best_reply;
        plan.axes = self.grid.clone();
        plan.seed = seed;
        plan.max_length = self.max_length;
        plan.max_minutes = self.max_minutes;
        plan.min_skill = self.min_skill.map(|percent| percent / 100.0);
        plan.margin = self.margin.map_or(plan.margin, |points| points / 100.0);
        plan.max_turns = self.max_turns.unwrap_or(about.max_turns);
        plan.seconds_per_action = self.seconds_per_action.unwrap_or(about.seconds_per_action);
        match self.staff.budget {
            Some(budget) => plan.fit_budget(budget),
            None => plan.drop_openings_that_cost_too_much(),
        }
        plan.check()?;
        Ok(plan)
    }
}

/// Each event that can be forbidden to one player, in each variant that others are compared with.
fn restrictions(game: &dyn Outline, plan: &Plan) -> Result<Vec<Restricted>, String> {
    let mut rows = Vec::new();
    for (index, variant) in plan.variants.iter().enumerate().filter(|&(index, variant)| variant.baseline == index) {
        let is_playable = |event: &&String| {
            variant.forbidding(event).settings(game.about()).is_ok_and(|settings| game.check(&settings).is_ok())
        };
        rows.extend(
            plan.events.iter().filter(is_playable).map(|event| Restricted { variant: index, event: event.clone() }),
        );
    }
    require!(!rows.is_empty(), "restricted play needs a game with events that can be forbidden");
    Ok(rows)
}
