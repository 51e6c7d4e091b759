//! The options that explain the most of an engine's answers, whatever else is wrong with them.

use std::cmp::Reverse;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value};

use super::oracle::{Consult, Oracle};
use super::reply::Reply;
use super::sketch::{Lens, Sketch};
use crate::options::Settings;

/// The most wrong answers, and the most right ones, that options are tried on.
const EVIDENCE: usize = 7000;

/// Other options, under which more of an engine's answers are right.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Dialect {
    /// The options to change, each as `KEY=VALUE`.
    pub(crate) options: Vec<String>,
    /// For each, how many answers are further from right without it.
    pub(crate) explains: Map<String, Value>,
    /// The positions that were asked under those options, and the disagreements among them.
    pub(crate) positions: u64,
    pub(crate) remaining: u64,
    /// The positions of the rules given that cannot arise under those options.
    pub(crate) impossible: u64,
    #[serde(skip)]
    pub(crate) settings: Settings,
}

/// A position, and the engine's reply unless that was right.
pub(super) type Heard<'a> = (String, Option<&'a Reply>);

/// One answer.
#[derive(Clone)]
struct Testimony {
    position: String,
    /// `None` for an error.
    reply: Option<Sketch>,
}

/// Wrong answers to keep in mind while the questions are put again. Under the option that explains them, the positions
/// that showed it may no longer be asked.
#[derive(Default)]
pub(super) struct Recollection(Vec<Testimony>);

impl Recollection {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// How an answer stands under some options.
#[derive(Clone, Copy)]
struct Standing {
    /// That of the right answer, if the position can arise.
    fingerprint: Option<u64>,
    distance: u32,
}

/// What a change of options does to the answers.
#[derive(Default)]
struct Effect {
    /// The answers that come nearer, and are then right but for their fields at most.
    cured: u64,
    gain: u64,
    harm: u64,
}

impl Effect {
    /// A true option breaks next to nothing. One that merely resembles a bug breaks other answers.
    fn is_good(&self) -> bool {
        self.cured > 0 && self.gain > 2 * self.harm
    }
}

/// An engine's answers, to be held against other options.
pub(super) struct Evidence {
    consult: Consult,
    ignored: Vec<String>,
    testimonies: Vec<Testimony>,
    /// How many of them, at the end, are of the positions of an earlier questioning.
    recalled: usize,
    /// The options that explain them best so far, and how each stands under those.
    pub(super) settings: Settings,
    standings: Vec<Standing>,
}

fn valid(changes: impl Iterator<Item = (usize, Settings)>) -> impl Iterator<Item = Settings> {
    changes.map(|(_, other)| other).filter(|other| other.check().is_ok())
}

/// Every change of one option, and of two where the second is possible only with the first.
fn candidates(settings: &Settings) -> Vec<Settings> {
    let singles: Vec<Settings> = valid(settings.neighbours()).collect();
    let dependent = settings.neighbours().filter(|(_, other)| other.check().is_err());
    let pairs = dependent.flat_map(|(option, other)| {
        singles.iter().map(move |single| (option, single.with(option, other.value(option))))
    });
    let pairs: Vec<Settings> = valid(pairs).filter(|pair| pair != settings && !singles.contains(pair)).collect();
    [singles, pairs].concat()
}

impl Evidence {
    pub(super) fn new(
        consult: Consult,
        settings: &Settings,
        ignored: &[String],
        heard: Vec<Heard<'_>>,
        is_named: bool,
        recalled: &Recollection,
    ) -> Evidence {
        let oracle = consult(settings);
        // A field that some options leave uncompared must not count, or it would seem to speak for those options.
        let idle = valid(settings.neighbours()).flat_map(|other| consult(&other).idle_fields());
        let idle = idle.chain(oracle.idle_fields()).map(|&name| name.to_owned());
        let ignored: Vec<String> = ignored.iter().cloned().chain(idle).collect();
        let lens = Lens { seats: &oracle.seats(), ignored: &ignored };
        let (wrong, right): (Vec<_>, Vec<_>) = heard.into_iter().partition(|(_, reply)| reply.is_some());
        let thinned = [wrong, right].into_iter().flat_map(|some| {
            let step = some.len().div_ceil(EVIDENCE).max(1);
            some.into_iter().step_by(step)
        });
        let testify = |(position, reply): Heard<'_>| {
            let said = reply.map_or_else(|| oracle.answer(&position), |reply| oracle.respell(reply));
            let is_named = reply.map_or(is_named, Reply::is_named);
            Testimony { reply: said.map(|said| Sketch::new(&said, is_named, lens)), position }
        };
        let mut testimonies: Vec<Testimony> = thinned.collect::<Vec<_>>().into_par_iter().map(testify).collect();
        testimonies.extend_from_slice(&recalled.0);
        let unknown = vec![Standing { fingerprint: None, distance: 0 }; testimonies.len()];
        let mut evidence = Evidence {
            consult,
            ignored,
            testimonies,
            recalled: recalled.0.len(),
            settings: settings.clone(),
            standings: unknown,
        };
        evidence.standings = evidence.standings_under(settings);
        evidence
    }

    pub(super) fn recollection(&self) -> Recollection {
        let is_wrong =
            |(testimony, standing): &(&Testimony, &Standing)| testimony.reply.is_some() && standing.distance > 0;
        Recollection(self.testimonies.iter().zip(&self.standings).filter(is_wrong).map(|(it, _)| it.clone()).collect())
    }

    fn standing(&self, oracle: &dyn Oracle, seats: &[String], at: usize) -> Standing {
        let (Testimony { position, reply }, before) = (&self.testimonies[at], self.standings[at]);
        let fingerprint = oracle.fingerprint(position);
        if fingerprint.is_none() || fingerprint == before.fingerprint {
            return Standing { fingerprint, ..before };
        }
        let lens = Lens { seats, ignored: &self.ignored };
        let distance =
            |reply: &Sketch| Some(reply.distance(&Sketch::new(&oracle.answer(position)?, reply.is_named(), lens)));
        Standing { fingerprint, distance: reply.as_ref().and_then(distance).unwrap_or(Sketch::DECLINED) }
    }

    /// An answer to a position that cannot arise is neither right nor wrong, unless the engine refuses such positions.
    fn standings_under(&self, settings: &Settings) -> Vec<Standing> {
        let oracle = (self.consult)(settings);
        let seats = oracle.seats();
        let all = (0..self.testimonies.len()).into_par_iter();
        let mut standings: Vec<Standing> = all.map(|at| self.standing(&*oracle, &seats, at)).collect();
        let is_lost = |&at: &usize| standings[at].fingerprint.is_none() && self.standings[at].fingerprint.is_some();
        let lost: Vec<usize> = (0..standings.len()).filter(is_lost).collect();
        let refused: Vec<usize> = lost.iter().copied().filter(|&at| self.testimonies[at].reply.is_none()).collect();
        if 5 * refused.len() >= 4 * lost.len() {
            refused.into_iter().for_each(|at| standings[at].distance = 0);
        }
        standings
    }

    /// `None` if most of the positions that were answered could not arise.
    fn effect(&self, standings: &[Standing]) -> Option<Effect> {
        let mut effect = Effect::default();
        let (mut answered, mut lost) = (0, 0);
        for ((testimony, before), after) in self.testimonies.iter().zip(&self.standings).zip(standings) {
            let is_answered = testimony.reply.is_some() && before.fingerprint.is_some();
            answered += u32::from(is_answered);
            lost += u32::from(is_answered && after.fingerprint.is_none());
            effect.cured += u64::from(after.distance < before.distance && after.distance <= Sketch::FIELDS);
            effect.gain += u64::from(before.distance.saturating_sub(after.distance));
            effect.harm += u64::from(after.distance.saturating_sub(before.distance));
        }
        (answered > 0 && 2 * lost <= answered).then_some(effect)
    }

    /// What some options gain on the wrong answers alone, which is soon known.
    fn promise(&self, settings: &Settings, wrong: &[usize]) -> u64 {
        let oracle = (self.consult)(settings);
        let seats = oracle.seats();
        let mut sample = (0..self.testimonies.len()).step_by(self.testimonies.len().div_ceil(40).max(1));
        if sample.all(|at| oracle.fingerprint(&self.testimonies[at].position).is_none()) {
            return 0;
        }
        let gain = |&at: &usize| {
            let Standing { fingerprint, distance } = self.standing(&*oracle, &seats, at);
            let is_excused = fingerprint.is_none() && self.testimonies[at].reply.is_none();
            u64::from(self.standings[at].distance.saturating_sub(if is_excused { 0 } else { distance }))
        };
        wrong.iter().map(gain).sum()
    }

    /// Takes up every change that explains more, the most promising first, until none does. Then it gives up those
    /// that the others have made needless.
    pub(super) fn search(&mut self, given: &Settings) {
        while self.sweep() {}
        for option in 0..given.options().len() {
            let undone = self.settings.undone(given, option);
            if undone != self.settings && undone.check().is_ok() {
                let standings = self.standings_under(&undone);
                let covers = standings
                    .iter()
                    .zip(&self.standings)
                    .all(|(after, before)| after.fingerprint.is_some() || before.fingerprint.is_none());
                if covers && self.effect(&standings).is_some_and(|effect| effect.harm <= effect.gain) {
                    (self.settings, self.standings) = (undone, standings);
                }
            }
        }
        while let Some(shorter) = self.shorter(given) {
            self.settings = shorter;
        }
    }

    /// The same rules with one option in place of two, if they can be said so.
    fn shorter(&self, given: &Settings) -> Option<Settings> {
        let set =
            Vec::from_iter((0..given.options().len()).filter(|&option| self.settings.is_set_apart(given, option)));
        let pairs = set.iter().enumerate().flat_map(|(at, &one)| set[..at].iter().map(move |&other| [one, other]));
        let bare = pairs.map(|[one, other]| self.settings.undone(given, one).undone(given, other));
        let mut singles = bare.flat_map(|bare| valid(bare.neighbours()).collect::<Vec<_>>());
        singles.find(|other| {
            let oracle = (self.consult)(other);
            let mut all = self.testimonies.iter().zip(&self.standings).rev();
            other.changes_from(given).len() < set.len()
                && all.all(|(testimony, standing)| oracle.fingerprint(&testimony.position) == standing.fingerprint)
        })
    }

    fn sweep(&mut self) -> bool {
        let start = self.settings.clone();
        let wrong: Vec<usize> = (0..self.standings.len()).filter(|&at| self.standings[at].distance > 0).collect();
        let weighed = candidates(&start).into_par_iter().map(|other| (self.promise(&other, &wrong), other));
        let mut promising: Vec<(u64, Settings)> = weighed.filter(|&(gain, _)| gain > 0).collect();
        promising.sort_by_key(|&(gain, _)| Reverse(gain));
        for (_, other) in promising {
            let changed = (0..start.options().len()).filter(|&option| other.is_set_apart(&start, option));
            let trial = changed.fold(self.settings.clone(), |trial, option| trial.with(option, other.value(option)));
            if trial != self.settings && trial.check().is_ok() {
                let standings = self.standings_under(&trial);
                if self.effect(&standings).is_some_and(|effect| effect.is_good()) {
                    (self.settings, self.standings) = (trial, standings);
                }
            }
        }
        self.settings != start
    }

    /// For each option that is not as given, how many answers are further from right, or cannot be given, without it.
    pub(super) fn merits(&self, given: &Settings) -> Map<String, Value> {
        let merit = |option: usize| {
            let undone = self.settings.undone(given, option);
            let standings = undone.check().is_ok().then(|| self.standings_under(&undone));
            let needs_it = |&at: &usize| {
                let (with, without) = (self.standings[at], standings.as_ref().map(|standings| standings[at]));
                let is_lost = without.is_none_or(|without| without.fingerprint.is_none());
                with.fingerprint.is_some() && (is_lost || without.is_some_and(|it| it.distance > with.distance))
            };
            let (all, own) = (self.standings.len(), self.standings.len() - self.recalled);
            let [now, earlier] = [0..own, own..all].map(|answers| answers.filter(needs_it).count());
            (self.settings.setting(option), now.max(earlier).into())
        };
        (0..given.options().len()).filter(|&option| self.settings.is_set_apart(given, option)).map(merit).collect()
    }
}

/// The changes of one option that would alter the right answer in none of these positions.
pub(super) fn idle_options(consult: Consult, settings: &Settings, positions: &[String]) -> Vec<String> {
    let oracle = consult(settings);
    let own: Vec<Option<u64>> = positions.par_iter().map(|position| oracle.fingerprint(position)).collect();
    let is_idle = |other: &Settings| {
        let other = consult(other);
        // The aimed positions come last, and are the likeliest to tell.
        positions.iter().zip(&own).rev().all(|(position, &own)| other.fingerprint(position) == own)
    };
    let idle = settings.neighbours().filter(|(_, other)| other.check().is_ok() && is_idle(other));
    idle.map(|(option, other)| other.setting(option)).collect()
}
