//! The exact values of a game or a position, for a reader and for a script.

use serde_json::{Map, json};

use super::figures::ordinal;
use super::table::{aligned, row};
use crate::agent::Regret;
use crate::game::{Keyed, Next, Notation};
use crate::solve::{PerfectPlay, RandomPlay, Solution, Value};
use crate::text::{Format, counted, thousands};

/// What is shown of a solution.
pub(crate) struct Analysis {
    seats: Vec<String>,
    positions: u64,
    value: Value,
    /// The position that was solved, if not the whole game.
    position: Option<String>,
    /// The seat that decides there, if one does.
    decider: Option<usize>,
    /// Each legal action there, the decider's best first.
    choices: Vec<Choice>,
    /// A line of perfect play, from the position or with seat 0 to begin: each turn's seat and actions.
    line: Vec<(usize, Vec<String>)>,
    pub(crate) audit: Vec<Audited>,
    seconds: f64,
}

struct Choice {
    action: String,
    best: bool,
    /// The value after the action, with the turns counted from before it.
    value: Value,
}

/// An agent's games against perfect play.
pub(crate) struct Audited {
    pub(crate) agent: String,
    pub(crate) seed: u64,
    pub(crate) regret: Regret,
}

impl Analysis {
    pub(crate) fn new<G>(game: &G, solution: &Solution<'_, G>, position: Option<&G::State>, seconds: f64) -> Analysis
    where
        G: Keyed + Notation,
    {
        let value = solution.value();
        let start = position.cloned().unwrap_or_else(|| game.start(0));
        let decider =
            position.and_then(|state| if let Next::Seat(seat) = game.next(state) { Some(seat) } else { None });
        let mut choices = position.map(|state| choices(game, solution, state)).unwrap_or_default();
        if let Some(seat) = decider {
            choices.sort_by(|a, b| b.rank(seat).partial_cmp(&a.rank(seat)).unwrap_or(std::cmp::Ordering::Equal));
        }
        let without_dice = value.perfect.is_some_and(|perfect| perfect.error == 0.0);
        let line = if without_dice { solution.best_line(start) } else { Vec::new() };
        let write = |actions: Vec<G::Action>| actions.into_iter().map(|action| game.write_action(action)).collect();
        Analysis {
            seats: (0..game.seats()).map(|seat| game.seat_name(seat).to_owned()).collect(),
            positions: solution.positions(),
            value,
            position: position.map(|state| game.write_position(state)),
            decider,
            choices,
            line: line.into_iter().map(|(seat, actions)| (seat, write(actions))).collect(),
            audit: Vec::new(),
            seconds,
        }
    }

    /// The values under a heading that names the game and its rules.
    pub(crate) fn text(&self, heading: &str) -> String {
        let position = self.position.as_ref().map(|position| format!("{position}\n")).unwrap_or_default();
        let mut sections = vec![format!("{heading}: exact values\n{position}"), self.odds()];
        if let Some(perfect) = &self.value.perfect
            && perfect.error == 0.0
        {
            sections.push(self.verdict(perfect));
        }
        if !self.choices.is_empty() {
            sections.push(self.choices_text());
        }
        if let Some(first) = self.audit.first() {
            sections.push(self.audit_text(first));
        }
        sections.push(format!("{} in {:.2} s\n", counted(self.positions, "position"), self.seconds));
        sections.join("\n")
    }

    /// The table of probabilities, with a column for each kind of play.
    fn odds(&self) -> String {
        let Value { random, perfect } = &self.value;
        let both = |label: &str, random: f64, of_perfect: &dyn Fn(PerfectPlay) -> f64| {
            [row![format!("  {label}"), percent(random)], Vec::from_iter(perfect.map(of_perfect).map(percent))].concat()
        };
        let mut rows = vec![[row!["", "random play"], Vec::from_iter(perfect.map(|_| "perfect play".into()))].concat()];
        if self.position.is_none() {
            rows.push(row!["Wins by order of play"]);
            let wins = random.wins_by_order.iter().enumerate();
            rows.extend(wins.map(|(order, &wins)| both(&ordinal(order), wins, &|play| play.wins_by_order[order])));
        }
        rows.push(row!["Wins by colour"]);
        let wins = self.seats.iter().zip(&random.wins_by_seat).enumerate();
        rows.extend(wins.map(|(seat, (colour, &wins))| both(colour, wins, &|play| play.wins_by_seat[seat])));
        rows.push(row!["No winner"]);
        if random.drawn > 0.0 {
            rows.push(row!["  drawn by the rules", percent(random.drawn)]);
        }
        rows.extend([row!["  blocked", percent(random.blocked)], row!["  endless", percent(random.endless)]]);
        let label = if random.endless > 0.0 { "Mean turns, of games that end" } else { "Mean turns" };
        rows.extend(random.mean_turns.map(|turns| row![label, Format::Plain(6).number(turns)]));
        let errors = [random.error].into_iter().chain(perfect.map(|perfect| perfect.error));
        rows.push(["Error in a probability, at most".to_owned()].into_iter().chain(errors.map(bound)).collect());
        aligned(&rows, 1)
    }

    /// The result of perfect play without dice, and a line that shows it.
    fn verdict(&self, perfect: &PerfectPlay) -> String {
        let winner = |wins: [f64; 2]| usize::from(wins[1] > wins[0]);
        let result = match perfect.turns {
            Some(0) => format!("{} has won", self.seats[winner(perfect.wins_by_seat)]),
            Some(turns) if self.position.is_some() => {
                format!("{} wins on turn {turns} from here", self.seats[winner(perfect.wins_by_seat)])
            }
            Some(turns) => format!("the {} player wins on turn {turns}", ordinal(winner(perfect.wins_by_order))),
            None if perfect.wins_by_seat == [0.0; 2] => "neither player can force a win".to_owned(),
            None => "the result depends on which colour begins".to_owned(),
        };
        let turn = |((seat, actions), number): (&(usize, Vec<String>), u32)| {
            row![format!("{number:>4}."), self.seats[*seat], actions.join(" ")]
        };
        let turns: Vec<_> = self.line.iter().zip(1..).map(turn).collect();
        let introduction = if turns.is_empty() { "" } else { " A best line:" };
        format!("Under perfect play {result}.{introduction}\n{}", aligned(&turns, 3))
    }

    fn choices_text(&self) -> String {
        let seat = self.decider.unwrap_or(0);
        let describe = |perfect: PerfectPlay| match perfect.turns {
            _ if perfect.error > 0.0 => percent(perfect.wins_by_seat[seat]),
            Some(turns) if perfect.wins_by_seat[seat] > 0.0 => format!("wins on turn {turns}"),
            Some(turns) => format!("loses on turn {turns}"),
            None => "no forced win".to_owned(),
        };
        let mut rows = vec![row![format!("Chances of {} after", self.seats[seat]), "random play"]];
        rows[0].extend(self.value.perfect.map(|_| "perfect play".to_owned()));
        for Choice { action, best, value } in &self.choices {
            let mut row = row![format!("  {action}"), percent(value.random.wins_by_seat[seat])];
            row.extend(value.perfect.map(describe));
            if *best {
                row.push("best".to_owned());
            }
            rows.push(row);
        }
        aligned(&rows, 1)
    }

    fn audit_text(&self, first: &Audited) -> String {
        let mut rows = vec![row!["", "points given away (95% interval)", "mistakes", "of decisions that matter"]];
        rows.extend(self.audit.iter().map(|Audited { agent, regret, .. }| {
            let points = Format::Plain(3).full(regret.given_away().map(|share| 100.0 * share));
            row![format!("  {agent}"), points, thousands(regret.mistakes), thousands(regret.decisions)]
        }));
        let games = counted(first.regret.games(), "game");
        format!("Against perfect play: {games} each, seed {}\n{}", first.seed, aligned(&rows, 1))
    }

    pub(crate) fn json(&self, game: &str, rules: Map<String, serde_json::Value>) -> serde_json::Value {
        let mut document = json!({"game": game, "rules": rules, "positions": self.positions});
        document["random"] = self.random_json(&self.value.random, true);
        if let Some(perfect) = &self.value.perfect {
            document["perfect"] = self.perfect_json(perfect, true);
            if perfect.error == 0.0 {
                document["perfect"]["line"] = self.line.iter().flat_map(|(_, actions)| actions.clone()).collect();
            }
        }
        if let Some(position) = &self.position {
            document["position"] = json!(position);
            document["actions"] = json!({});
        }
        for Choice { action, best, value } in &self.choices {
            let entry = &mut document["actions"][action];
            entry["random"] = self.random_json(&value.random, false);
            if let Some(perfect) = &value.perfect {
                entry["perfect"] = self.perfect_json(perfect, false);
                entry["best"] = json!(best);
            }
        }
        if !self.audit.is_empty() {
            let entry = |Audited { agent, seed, regret }: &Audited| {
                json!({
                    "agent": agent, "seed": seed, "games": regret.games(), "given_away": regret.given_away(),
                    "decisions": regret.decisions, "mistakes": regret.mistakes,
                })
            };
            document["audit"] = self.audit.iter().map(entry).collect();
        }
        document["seconds"] = json!(self.seconds);
        document
    }

    fn random_json(&self, play: &RandomPlay, by_order: bool) -> serde_json::Value {
        let mut entry = self.wins_json(by_order.then_some(&play.wins_by_order), &play.wins_by_seat);
        entry["draw"] = json!(play.drawn);
        entry["blocked"] = json!(play.blocked);
        entry["endless"] = json!(play.endless);
        entry["mean_turns"] = json!(play.mean_turns);
        entry["error"] = json!(play.error);
        entry
    }

    fn perfect_json(&self, play: &PerfectPlay, by_order: bool) -> serde_json::Value {
        let mut entry = self.wins_json(by_order.then_some(&play.wins_by_order), &play.wins_by_seat);
        entry["turns"] = json!(play.turns);
        entry["error"] = json!(play.error);
        entry
    }

    fn wins_json(&self, by_order: Option<&[f64]>, by_seat: &[f64]) -> serde_json::Value {
        let by_colour: Map<_, _> = self.seats.iter().cloned().zip(by_seat.iter().map(|&wins| json!(wins))).collect();
        match by_order {
            Some(by_order) => json!({"wins_by_order": by_order, "wins_by_colour": by_colour}),
            None => json!({"wins_by_colour": by_colour}),
        }
    }
}

fn choices<G: Keyed + Notation>(game: &G, solution: &Solution<'_, G>, state: &G::State) -> Vec<Choice> {
    let best = solution.best_actions(state);
    let choice = |action| {
        let mut after = state.clone();
        let turn = u32::from(game.apply(&mut after, action).ends_turn());
        let mut value = solution.value_at(&after)?;
        value.random.mean_turns.iter_mut().for_each(|turns| *turns += f64::from(turn));
        value.perfect.iter_mut().flat_map(|perfect| &mut perfect.turns).for_each(|turns| *turns += turn);
        Some(Choice { action: game.write_action(action), best: best.contains(&action), value })
    };
    game.legal(state).into_iter().filter_map(choice).collect()
}

impl Choice {
    /// How well `seat` likes the action: by perfect play, a quick win or a slow loss, and then by random play.
    fn rank(&self, seat: usize) -> (bool, Option<(f64, f64)>, f64) {
        let perfect = self.value.perfect.map(|PerfectPlay { wins_by_seat: wins, turns, .. }| {
            let lead = wins[seat] - wins[1 - seat];
            (lead, -lead * f64::from(turns.unwrap_or(0)))
        });
        (self.best, perfect, self.value.random.wins_by_seat[seat])
    }
}

fn percent(probability: f64) -> String {
    Format::Percent(7).number(probability)
}

/// An error bound, rounded up to a power of ten.
fn bound(error: f64) -> String {
    if error == 0.0 { "0".to_owned() } else { format!("1e{}", error.log10().ceil() as i32) }
}
