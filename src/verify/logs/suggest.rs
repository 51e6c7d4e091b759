//! Finding the options that would explain a log, from a bounded sample of its games.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use serde::Serialize;
use serde_json::{Map, Value};

use super::entry::Entry;
use super::heading::Heading;
use super::players::MAX_PLAYER;
use super::replay::Umpire;
use super::ruleset::Ruleset;
use crate::options::Settings;

/// The sample is the log's first so many games, and the first so many others that fail.
const SAMPLE: usize = 40;

/// How many of the latest games are being recorded in case they fail.
const RECENT: usize = 256;

/// The most that is recorded of one game, in bytes.
const MAX_TRANSCRIPT: usize = 1 << 16;

/// Other options, under which every sampled game that kept the rules still does, and others keep them for longer.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Suggestion {
    /// The options to change, each as `KEY=VALUE`.
    pub(crate) options: Vec<String>,
    /// The failing games of the sample, and how many of them then pass.
    pub(crate) tried: usize,
    pub(crate) explained: usize,
    /// For each option, how many games of the sample fail sooner without it.
    #[serde(skip)]
    pub(crate) explains: Map<String, Value>,
}

struct Transcript {
    ruleset: Rc<Ruleset>,
    heading: Rc<Heading>,
    /// Each row's player, action and dice, each ended by a NUL.
    entries: String,
}

/// Adds to a game's transcript for as long as anyone wants it.
#[derive(Default)]
pub(super) struct Recorder(Weak<RefCell<Transcript>>);

impl Recorder {
    pub(super) fn add(&self, Entry { player, action, dice, .. }: &Entry<'_>) {
        let Some(transcript) = self.0.upgrade() else { return };
        let entries = &mut transcript.borrow_mut().entries;
        if entries.len() < MAX_TRANSCRIPT {
            for text in [player, action, dice] {
                entries.extend([if text.len() <= MAX_PLAYER && !text.contains('\0') { text } else { "?" }, "\0"]);
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Samples {
    first: Vec<Rc<RefCell<Transcript>>>,
    failing: Vec<Rc<RefCell<Transcript>>>,
    recent: VecDeque<Rc<RefCell<Transcript>>>,
}

impl Samples {
    pub(super) fn record(&mut self, ruleset: Rc<Ruleset>, heading: Rc<Heading>) -> Recorder {
        let transcript = Rc::new(RefCell::new(Transcript { ruleset, heading, entries: String::new() }));
        let recorder = Recorder(Rc::downgrade(&transcript));
        if self.first.len() < SAMPLE {
            self.first.push(transcript);
        } else if self.failing.len() < SAMPLE {
            self.recent.truncate(RECENT - 1);
            self.recent.push_front(transcript);
        }
        recorder
    }

    pub(super) fn keep_failure(&mut self, recorder: &Recorder) {
        self.failing.extend(recorder.0.upgrade().filter(|_| self.failing.len() < SAMPLE));
    }

    /// Changes one option at a time, or failing that two, for as long as more of the sample's actions are accepted.
    pub(super) fn suggest(&self) -> Option<Suggestion> {
        let ruleset = Rc::clone(&self.failing.first()?.borrow().ruleset);
        let others = self.first.iter().filter(|game| !self.failing.iter().any(|failing| Rc::ptr_eq(failing, game)));
        let games = self.failing.iter().chain(others).map(|game| game.borrow());
        let games: Vec<_> = games.filter(|game| game.ruleset == ruleset).collect();
        let trial = |settings: &Settings, most: usize| -> Vec<Progress> {
            let Ok(umpire) = (ruleset.rulebook.umpire)(settings) else { return Vec::new() };
            games.iter().take(most).map(|game| game.follow(Rc::clone(&umpire))).collect()
        };
        let score = |settings: &Settings, most| trial(settings, most).iter().map(|game| game.accepted).sum::<usize>();
        let best_of = |candidates: Vec<Settings>, most| candidates.into_iter().rev().max_by_key(|it| score(it, most));

        let mut best = ruleset.settings.clone();
        let mut reached = score(&ruleset.settings, usize::MAX);
        while trial(&best, usize::MAX).iter().any(|game| !game.whole) {
            let better = |it: Settings| Some((score(&it, usize::MAX), it)).filter(|(score, _)| *score > reached);
            // Pairs are many, so they are sifted on a few games.
            let pairs = || best_of(neighbours(&best).iter().flat_map(neighbours).collect(), 2).and_then(better);
            let singles = neighbours(&best).into_iter().chain(valid(best.other_sets())).collect();
            let Some(step) = best_of(singles, usize::MAX).and_then(better).or_else(pairs) else { break };
            (reached, best) = step;
        }
        // What each game does without an option, and with it. One bug can look like an option, so a game that fails
        // even then is too little to go on.
        let given = &ruleset.settings;
        let helped = |settings: &Settings, option| -> Vec<Progress> {
            let without = trial(&settings.undone(given, option), usize::MAX);
            let is_helped = |(at, with): &(usize, Progress)| without.get(*at).is_none_or(|it| it.is_behind(with));
            trial(settings, usize::MAX).into_iter().enumerate().filter(is_helped).map(|(_, with)| with).collect()
        };
        for option in 0..best.options().len() {
            let undone = best.undone(given, option);
            if undone != best
                && undone.check().is_ok()
                && matches!(helped(&best, option)[..], [] | [Progress { whole: false, .. }])
            {
                best = undone;
            }
        }

        let verdicts = || trial(given, usize::MAX).into_iter().zip(trial(&best, usize::MAX));
        let changes: Vec<(bool, bool)> = verdicts().map(|(before, after)| (before.whole, after.whole)).collect();
        let count = |change| changes.iter().filter(|&&other| other == change).count();
        let explained = count((false, true));
        let options = best.changes_from(given);
        let changed = (0..best.options().len()).filter(|&option| best.is_set_apart(given, option));
        let explains = changed.map(|option| (best.setting(option), helped(&best, option).len().into())).collect();
        let tried = explained + count((false, false));
        (!options.is_empty() && count((true, false)) == 0).then_some(Suggestion { options, tried, explained, explains })
    }
}

fn neighbours(settings: &Settings) -> Vec<Settings> {
    valid(settings.neighbours()).collect()
}

fn valid(changes: impl Iterator<Item = (usize, Settings)>) -> impl Iterator<Item = Settings> {
    changes.map(|(_, other)| other).filter(|other| other.check().is_ok())
}

/// How far a game gets under some options.
struct Progress {
    accepted: usize,
    whole: bool,
}

impl Progress {
    fn is_behind(&self, other: &Progress) -> bool {
        (self.accepted, self.whole) < (other.accepted, other.whole)
    }
}

impl Transcript {
    fn follow(&self, umpire: Rc<dyn Umpire>) -> Progress {
        let mut progress = Progress { accepted: 0, whole: false };
        let Ok(mut replay) = umpire.begin(&self.heading.first, &self.heading.position, false) else { return progress };
        let mut words = self.entries.split_terminator('\0').map(Cow::Borrowed);
        while let (Some(player), Some(action), Some(dice)) = (words.next(), words.next(), words.next()) {
            match replay.play(&Entry { player, action, dice, ..Entry::default() }) {
                Ok(is_midway) => progress.accepted += usize::from(!is_midway),
                Err(_) => return progress,
            }
        }
        Progress { whole: replay.finish().is_ok(), ..progress }
    }
}
