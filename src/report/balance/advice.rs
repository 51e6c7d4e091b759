//! What to do. A change is advised only as warmly as its own verdict, its check and its best opening allow.

use super::narrator::{MOST, Narrator};
use super::verdicts::Call;
use crate::balance::{Advice, Cell, Choice, Limit, Verdict};
use crate::language::say;
use crate::report::line::{Line, phrase};

impl Narrator<'_> {
    pub(super) fn advice(&self) -> Vec<Line> {
        let language = self.language;
        let choices = &self.findings.choices;
        if self.strongest_cells().all(|cell| cell.tally.unfinished() == cell.tally.games()) {
            return vec![phrase!(language, "advice-more-turns")];
        }
        // A baseline that has no others to be compared with can only be kept or doubted.
        let lone = |call: fn(Call) -> bool| {
            let is_lone = |&baseline: &usize| choices.iter().all(|choice| choice.baseline != baseline);
            let has_call = move |&baseline: &usize| match self.findings.is_undone(baseline) {
                true => call(Call::Unfair),
                false => call(Call::of(self.findings.strongest(baseline).fairness)),
            };
            self.baselines().into_iter().filter(is_lone).filter(has_call)
        };
        let advised =
            |advice| choices.iter().filter(move |choice| choice.advice == advice).map(|choice| choice.baseline);
        let (undone, sound): (Vec<_>, Vec<_>) =
            advised(Advice::KeepFair).partition(|&own| self.findings.is_undone(own));
        let named = |variants: Vec<usize>| (!variants.is_empty()).then(|| self.mention_all(&variants));
        let mut lines = Vec::new();
        let fair = named(sound.into_iter().chain(lone(|call| call == Call::Fair)).collect());
        lines.extend(fair.map(|rules| phrase!(language, "advice-keep-fair", rules = rules)));
        let unbeaten = named(advised(Advice::KeepUnbeaten).collect());
        lines.extend(unbeaten.map(|rules| phrase!(language, "advice-keep-unbeaten", rules = rules)));
        lines.extend(named(undone).map(|rules| phrase!(language, "advice-keep-undone", rules = rules)));
        let unfair = named(lone(|call| call == Call::Unfair).collect());
        lines.extend(unfair.map(|rules| phrase!(language, "advice-look", rules = rules)));
        let open = named(lone(|call| matches!(call, Call::Edge | Call::Undecided)).collect());
        lines.extend(open.map(|rules| phrase!(language, "advice-wait", rules = rules)));
        let changes: Vec<&Choice> = choices.iter().filter(|choice| choice.variant != Some(choice.baseline)).collect();
        lines.extend(changes.iter().take(MOST / 2).map(|choice| self.change(choice)));
        lines.extend(
            (changes.len() > MOST / 2).then(|| phrase!(language, "advice-more", count = changes.len() - MOST / 2)),
        );
        lines
    }

    /// The advice where it is not to keep the baseline.
    pub(super) fn change(&self, choice: &Choice) -> Line {
        let language = self.language;
        let base = self.mention(choice.baseline);
        let Some(variant) = choice.variant else {
            return phrase!(language, "advice-nothing", base = base, limits = self.limits());
        };
        let cell = self.findings.strongest(variant);
        let fresh = choice.confirmation.as_ref().filter(|fresh| fresh.job.variant == variant);
        let is = |verdict| [cell].into_iter().chain(fresh).any(|cell| cell.fairness.verdict == verdict);
        let worth = match () {
            () if is(Verdict::Unfair) => "unfair",
            () if self.findings.is_undone(variant) => "undone",
            () if is(Verdict::Fair) => "fair",
            () => "unproven",
        };
        let rules = self.mention(variant);
        let advice = match choice.advice {
            Advice::WithinLimits => {
                phrase!(language, "advice-within", rules = rules, base = base, limits = self.limits(), worth = worth)
            }
            _ => phrase!(language, "advice-change", rules = rules, base = base, worth = worth),
        };
        let rivals = choice.rivals.iter().filter(|&&rival| rival != choice.baseline).count();
        let rivals = (rivals > 0).then(|| phrase!(language, "advice-rivals", count = rivals));
        let sentences = [advice.capitalised()].into_iter().chain(fresh.map(|fresh| self.check(fresh))).chain(rivals);
        Line::joined(sentences, " ")
    }

    /// What fresh games made of a variant. It is told against the variant's verdict, and is no second one.
    pub(super) fn check(&self, fresh: &Cell) -> Line {
        let own = self.findings.strongest(fresh.job.variant);
        let upshot = match (fresh.fairness.verdict, own.fairness.verdict) {
            (Verdict::Undecided, _) => "open",
            (fresh, own) if fresh == own => "agrees",
            (Verdict::Fair, _) => "within",
            (Verdict::Unfair, _) => "beyond",
        };
        let players = match self.plan.confirmation.learners {
            0 => self.players(&fresh.job.level),
            _ => say!(self.language, "players-fresh"),
        };
        let share = fresh.favoured().map(|best| self.wins(fresh, best));
        let share = self.no_winner(fresh).or(share).unwrap_or_default();
        phrase!(
            self.language,
            "advice-check",
            games = fresh.tally.games(),
            players = players,
            upshot = upshot,
            share = share
        )
    }

    pub(super) fn limit(&self, limit: Limit) -> Option<String> {
        let language = self.language;
        match limit {
            Limit::Turns => self.plan.max_length.map(|turns| say!(language, "limit-turns", turns = turns)),
            Limit::Minutes => self.plan.max_minutes.map(|minutes| say!(language, "limit-minutes", minutes = minutes)),
            Limit::Skill => self.plan.min_skill.map(|skill| say!(language, "limit-skill", share = self.percent(skill))),
        }
    }

    /// All that the study asks of a variant besides being fair.
    pub(super) fn limits(&self) -> String {
        self.language
            .list([Limit::Turns, Limit::Minutes, Limit::Skill].into_iter().filter_map(|limit| self.limit(limit)))
    }
}
