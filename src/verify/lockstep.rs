//! Holds a game's fast engine to its reference engine, and both to what must be true of any game.
//!
//! The same functions serve the property tests, the fuzz targets and the `lockstep` command.

use std::collections::HashSet;

use super::scenario::Script;
use crate::game::{Dice, Effects, Game, Next, Notation, Position, Probe, Record, Referee, Refereed};
use crate::options::Settings;
use crate::text::require;

/// What is wrong, with the action at fault if there is one.
type Mismatch<G> = (Option<<G as Game>::Action>, String);

/// One position, held by both engines.
pub(crate) struct Lockstep<'g, G: Refereed> {
    pub(crate) fast: &'g G,
    pub(crate) reference: &'g G::Reference,
    pub(crate) position: Position<G>,
    pub(crate) state: G::State,
}

impl<'g, G: Refereed> Lockstep<'g, G> {
    pub(crate) fn at(fast: &'g G, reference: &'g G::Reference, position: Position<G>) -> Self {
        Lockstep { fast, reference, position, state: fast.pack(&position) }
    }

    /// Each engine at its own setup.
    pub(crate) fn start(fast: &'g G, reference: &'g G::Reference, first: usize) -> Result<Self, String> {
        let both = Lockstep { fast, reference, position: reference.start(first), state: fast.start(first) };
        both.compare_positions().map(|()| both)
    }

    fn compare_positions(&self) -> Result<(), String> {
        let same = self.fast.unpack(&self.state) == self.position && self.fast.pack(&self.position) == self.state;
        let fast = self.fast;
        let reference = self.reference;
        require!(
            same,
            "the fast engine has `{}`, the reference `{}`",
            fast.write_position(&self.state),
            reference.write_position(&self.position)
        );
        require!(fast.next(&self.state) == reference.next(&self.position), "the engines differ on who acts");
        require!(fast.mover(&self.state) == reference.mover(&self.position), "the engines differ on whose turn it is");
        for seat in 0..fast.seats() {
            require!(fast.team(seat) == reference.team(seat), "the engines differ on the teams");
            require!(
                fast.place(&self.state, seat) == reference.place(&self.position, seat),
                "the engines differ on a place"
            );
        }
        Ok(())
    }

    /// The legal actions in the reference's order, once the engines agree on them.
    pub(crate) fn actions(&self) -> Result<Vec<G::Action>, String> {
        let expected = self.reference.legal(&self.position);
        let found = self.fast.legal(&self.state);
        let spell = |action: &G::Action| self.fast.write_action(*action);
        if let Some(missing) = expected.iter().find(|action| !found.contains(action)) {
            return Err(format!("the fast engine does not list {}", spell(missing)));
        }
        if let Some(extra) = found.iter().find(|action| !expected.contains(action)) {
            return Err(format!(
                "the fast engine lists {}, but {}",
                spell(extra),
                self.reference.explain(&self.position, *extra)
            ));
        }
        let distinct = expected.iter().collect::<HashSet<_>>().len();
        require!(expected.len() == distinct && found.len() == distinct, "an action is listed twice");
        require!(self.fast.count_actions(&self.state) as usize == distinct, "the fast engine miscounts its actions");
        let over = matches!(self.fast.next(&self.state), Next::Over(_));
        require!(over == expected.is_empty(), "a game must have an action exactly until it is over");
        Ok(expected)
    }

    /// Plays a legal action on both engines.
    pub(crate) fn play(&mut self, action: G::Action) -> Result<Effects, String> {
        let weights = (self.fast.weight(&self.state, action), self.reference.weight(&self.position, action));
        require!(weights.0 == weights.1, "the engines differ on the action's weight");
        let effects = self.reference.apply(&mut self.position, action);
        let same_effects = self.fast.apply(&mut self.state, action) == effects;
        self.compare_positions()?;
        require!(same_effects, "the engines differ on the action's events, or on whether it ends the turn");
        Ok(effects)
    }

    /// Compares everything that can happen next, and gives the legal actions.
    pub(crate) fn report(&self, settings: &Settings) -> Result<Vec<G::Action>, Counterexample> {
        self.inspect().map_err(|(action, reason)| Counterexample::new(settings, self, action, &reason))
    }

    fn inspect(&self) -> Result<Vec<G::Action>, Mismatch<G>> {
        let reference = self.reference;
        let in_general = |reason| (None, reason);
        self.compare_positions().map_err(in_general)?;
        // Reading also validates, so this shows that every piece, tile and token is still there.
        match reference.read_position(&reference.write_position(&self.position)) {
            Ok(read) if read == self.position => {}
            Ok(_) => return Err(in_general("the position reads back as another".to_owned())),
            Err(error) => return Err(in_general(format!("the position is not valid: {error}"))),
        }
        let actions = self.actions().map_err(in_general)?;
        for &action in &actions {
            Lockstep { ..*self }.play(action).map_err(|reason| (Some(action), reason))?;
        }
        self.inspect_draws().map_err(in_general).map(|()| actions)
    }

    /// Evenly spaced draws must select the fast engine's decisions one by one, in its order.
    fn inspect_draws(&self) -> Result<(), String> {
        let listed = self.fast.legal(&self.state);
        require!(
            !listed.is_empty() || self.fast.random_action(&self.state, 0).is_none(),
            "an action is drawn after the end"
        );
        if self.fast.next(&self.state) != Next::Chance {
            for (index, &action) in listed.iter().enumerate() {
                let draw = (((2 * index as u64 + 1) << 31) / listed.len() as u64) as u32;
                require!(
                    self.fast.random_action(&self.state, draw) == Some(action),
                    "a draw does not select the action in its place"
                );
            }
        }
        Ok(())
    }
}

/// A fault, as a scenario file that holds the reference engine's view.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Counterexample(String);

impl Counterexample {
    fn new<G: Refereed>(
        settings: &Settings,
        both: &Lockstep<G>,
        action: Option<G::Action>,
        reason: &str,
    ) -> Counterexample {
        let reference = both.reference;
        let mut position = both.position;
        let mut script = Script::new(G::ABOUT, settings, reason);
        script.position(reference, &position);
        script.expect_legal(reference, &position);
        if let Some(action) = action {
            script.action(reference, &position, action);
            reference.apply(&mut position, action);
            script.expect_position(reference, &position);
        }
        Counterexample(script.text())
    }
}

/// Plays up to `actions` actions from the setup or from a scattered position, inspecting every position on the
/// way, and gives their number. `dice` makes every choice.
pub(crate) fn walk<G: Refereed>(
    settings: &Settings,
    dice: &mut impl Dice,
    actions: usize,
) -> Result<usize, Counterexample> {
    let fast = G::with_settings(settings);
    let reference = fast.reference();
    let mut both = if dice.below(8) == 0 {
        let first = dice.below(fast.seats());
        Lockstep { fast: &fast, reference: &reference, position: reference.start(first), state: fast.start(first) }
    } else {
        Lockstep::at(&fast, &reference, reference.scatter(dice))
    };
    for inspected in 1..=actions {
        let legal = both.report(settings)?;
        if legal.is_empty() {
            return Ok(inspected);
        }
        let action = pick(&reference, &both.position, &legal, dice);
        fast.apply(&mut both.state, action);
        reference.apply(&mut both.position, action);
    }
    Ok(actions)
}

/// A random legal action. Chance is bent towards its least likely results, since those bring on the rare clauses.
pub(crate) fn pick<G: Game>(game: &G, state: &G::State, legal: &[G::Action], dice: &mut impl Dice) -> G::Action {
    let one = legal[dice.below(legal.len())];
    let other = legal[dice.below(legal.len())];
    if game.weight(state, other) < game.weight(state, one) { other } else { one }
}

/// Has the reference engine referee a recorded game, and checks that it comes to the same record.
pub(crate) fn validate<G: Refereed>(game: &G, record: &Record, actions: &[G::Action]) -> Result<(), String> {
    let reference = game.reference();
    let mut position = reference.start(record.first);
    let mut again = Record::new(record.index, record.first);
    for &action in actions {
        require!(
            reference.accepts(&position, action),
            "{} is illegal in `{}`: {}",
            game.write_action(action),
            reference.write_position(&position),
            reference.explain(&position, action)
        );
        again.note::<G>(reference.apply(&mut position, action));
    }
    let again = again.closed(&reference, &position);
    require!(again == *record, "the reference engine ends with {again:?}, the simulator with {record:?}");
    Ok(())
}
