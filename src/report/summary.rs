//! The summary of one run, for a reader and for a script.

use serde_json::{Map, Value, json};

use super::figures::ordinal;
use super::table::{aligned, row};
use crate::sim::{Layout, Manifest, Tally};
use crate::stats::{Confidence, Estimate, Moments};
use crate::text::{Format, Locale, counted, thousands};

/// Whose places they are, and how often each was taken.
type Placings = (String, Vec<u64>);

const QUANTILES: [(&str, &str, f64); 3] =
    [("median", "median", 0.5), ("p90", "90th percentile", 0.9), ("p99", "99th percentile", 0.99)];

pub(crate) struct Summary<'a> {
    pub(crate) manifest: &'a Manifest,
    pub(crate) layout: &'a Layout,
    pub(crate) tally: &'a Tally,
    /// The time spent playing, if all the games were played just now.
    pub(crate) seconds: Option<f64>,
}

/// An agent's results, in all the seats that it has.
struct Pooled<'a> {
    agent: &'a String,
    seats: usize,
    /// Agents who win a game together have a part of it each, so that their wins add up to the games that were won.
    wins: f64,
}

impl Summary<'_> {
    fn share(&self, count: u64) -> Estimate {
        self.tally.share(count).interval(Confidence::USUAL)
    }

    fn advantage(&self) -> Estimate {
        let even = self.layout.seating.team_size() / self.tally.seats as f64;
        self.tally.share_by_order(0).map(|share| share - even)
    }

    /// How often each place in the order of play and each colour came in each place, if games are played out for them.
    fn places(&self) -> Option<[Vec<Placings>; 2]> {
        let Summary { tally, layout, .. } = *self;
        let by_order = (0..tally.seats).map(|order| (self.order_name(order), tally.places_by_order(order)));
        let by_colour = layout.seats.iter().cloned().zip((0..).map(|seat| tally.places_by_seat(seat)));
        (!tally.places_taken().is_empty()).then(|| [by_order.collect(), by_colour.collect()])
    }

    fn wins_by_colour(&self) -> impl Iterator<Item = (&String, u64)> {
        self.layout.seats.iter().zip(self.tally.by_seat)
    }

    /// Each different agent's results, if several were named.
    fn by_agent(&self) -> Vec<Pooled<'_>> {
        if !self.layout.is_mixed() {
            return Vec::new();
        }
        let mut totals: Vec<Pooled> = Vec::new();
        for (player, agent) in self.layout.agents.iter().enumerate() {
            let seats = self.layout.seating.seats_of(player);
            let wins = self.tally.by_player[player] as f64 / self.tally.winners_in_a_game();
            match totals.iter_mut().find(|total| total.agent == agent) {
                Some(total) => {
                    total.seats += seats;
                    total.wins += wins;
                }
                None => totals.push(Pooled { agent, seats, wins }),
            }
        }
        totals
    }

    /// Parts of wins vary less than whole ones, so the interval for whole ones errs on the wide side.
    fn share_of(&self, pooled: &Pooled) -> Estimate {
        Estimate {
            value: pooled.wins / self.tally.games as f64,
            low: self.share(pooled.wins.floor() as u64).low,
            high: self.share((pooled.wins.ceil() as u64).min(self.tally.games)).high,
        }
    }

    /// How often one of an agent's seats won, alone or with a partner.
    fn share_per_seat(&self, pooled: &Pooled) -> Estimate {
        self.share_of(pooled).map(|share| (share * self.layout.seating.team_size() / pooled.seats as f64).min(1.0))
    }

    /// A place in the order of play, with the colour that it begins as if that is always the same.
    fn order_name(&self, order: usize) -> String {
        match self.layout.first {
            Some(first) => format!("{} ({})", ordinal(order), self.layout.seats[(first + order) % self.tally.seats]),
            None => ordinal(order),
        }
    }

    /// The summary under a heading that names the game and its rules.
    pub(crate) fn text(&self, heading: &str) -> String {
        let Summary { tally, manifest, .. } = *self;
        let share =
            |label: String, count| [Format::Percent(2).row(label, self.share(count)), row![thousands(count)]].concat();
        let mut rows = vec![row!["", "estimate", "95% interval", "games"], row!["Wins by order of play"]];
        for (order, &wins) in tally.wins_by_order().iter().enumerate() {
            rows.push(share(format!("  {}", self.order_name(order)), wins));
        }
        rows.push(Format::Points(2).row("  first-player advantage, points", self.advantage()));
        // Where one colour always begins, figures by colour would only tell the edge of beginning again.
        let colours_take_turns = self.layout.first.is_none();
        if colours_take_turns {
            rows.push(row!["Wins by colour"]);
            rows.extend(self.wins_by_colour().map(|(colour, wins)| share(format!("  {colour}"), wins)));
        }
        if let Some([by_order, by_colour]) = self.places() {
            let place = |(name, counts): &Placings| Format::Plain(3).row(format!("  {name}"), mean_place(counts));
            rows.push(row!["Mean place by order of play"]);
            rows.extend(by_order.iter().map(place));
            if colours_take_turns {
                rows.push(row!["Mean place by colour"]);
                rows.extend(by_colour.iter().map(place));
            }
        }
        if tally.cut_off() > 0 {
            rows.push(share("Won, but cut off before the last place".to_owned(), tally.cut_off()));
        }
        if self.layout.is_mixed() {
            rows.push(row!["Wins by agent"]);
        }
        for pooled in self.by_agent() {
            let label = format!("  {}, in {}", pooled.agent, counted(pooled.seats as u64, "seat"));
            rows.push([Format::Percent(2).row(label, self.share_of(&pooled)), row![wins_text(pooled.wins)]].concat());
            if pooled.seats > 1 || self.layout.seating.team_size() > 1.0 {
                rows.push(Format::Percent(2).row("    for a seat", self.share_per_seat(&pooled)));
            }
        }
        rows.push(row!["No winner"]);
        if tally.drawn() > 0 {
            rows.push(share("  drawn by the rules".to_owned(), tally.drawn()));
        }
        rows.push(share("  blocked".to_owned(), tally.blocked()));
        rows.push(share(
            format!("  unfinished after {}", counted(manifest.max_turns.into(), "turn")),
            tally.unfinished() - tally.forfeits.total(),
        ));
        rows.extend(
            tally.forfeits.causes().map(|(cause, count)| share(format!("  forfeited by a bot: {cause}"), count)),
        );
        rows.extend([row!["Length in turns"], Format::Plain(2).row("  mean", tally.mean_turns())]);
        for (_, label, share) in QUANTILES {
            rows.push(Format::Plain(0).row(format!("  {label}"), tally.turns.quantile(share, Confidence::USUAL)));
        }
        if !self.layout.columns.is_empty() {
            rows.push(row!["In a game"]);
        }
        for (name, column) in self.layout.columns.iter().zip(&tally.columns) {
            rows.push(Format::Plain(2).row(format!("  {name}"), column.mean(Confidence::USUAL)));
        }
        let distinct = tally.distinct_games().map(|distinct| distinct_line(distinct, tally.games));
        format!(
            "{heading}: {} of {}, seed {}\n\n{}\n{}{}{}\n",
            counted(tally.games, "game"),
            manifest.agents.join(", "),
            manifest.seed,
            aligned(&rows, 1),
            distinct.unwrap_or_default(),
            counted(tally.actions(), "action"),
            self.seconds.map(|seconds| format!(" in {seconds:.2} s")).unwrap_or_default(),
        )
    }

    pub(crate) fn json(&self) -> Value {
        let Summary { tally, manifest, .. } = *self;
        let lengths = tally.turns.moments();
        let by_colour = |figure: &dyn Fn(u64) -> Value| -> Map<String, Value> {
            self.wins_by_colour().map(|(colour, wins)| (colour.clone(), figure(wins))).collect()
        };
        let by_agent = |figure: &dyn Fn(&Pooled) -> Value| -> Value {
            self.by_agent().iter().map(|pooled| (pooled.agent.clone(), figure(pooled))).collect()
        };
        let mut turns = json!({"mean": lengths.value(), "sd": lengths.variance().sqrt()});
        let mut intervals = json!({
            "win_share_by_order": tally.wins_by_order().iter().map(|&wins| self.share(wins)).collect::<Vec<_>>(),
            "win_share_by_colour": by_colour(&|wins| json!(self.share(wins))),
            "first_player_advantage": self.advantage(),
            "mean_turns": tally.mean_turns(),
        });
        for (key, _, share) in QUANTILES {
            let quantile = tally.turns.quantile(share, Confidence::USUAL);
            turns[key] = json!(quantile.value);
            intervals[format!("{key}_turns")] = json!(quantile);
        }
        let mut summary = json!({
            "game": manifest.game, "rules": manifest.rules, "agents": manifest.agents, "seed": manifest.seed,
            "max_turns": manifest.max_turns, "games": tally.games,
            "wins_by_order": tally.wins_by_order(), "wins_by_colour": by_colour(&Value::from),
            "draws": tally.drawn(), "blocked": tally.blocked(), "unfinished": tally.unfinished() - tally.forfeits.total(),
            "turns": turns, "actions": tally.actions(),
        });
        for (&name, column) in self.layout.columns.iter().zip(&tally.columns) {
            summary[name] = column.sum.into();
        }
        if let Some(first) = self.layout.first {
            summary["first"] = json!(self.layout.seats[first]);
        }
        if self.layout.places {
            summary["cut_off"] = tally.cut_off().into();
        }
        if self.layout.has_bots {
            summary["forfeits"] = tally.forfeits.json().into();
        }
        if self.layout.is_mixed() {
            summary["wins_by_agent"] = by_agent(&|pooled| wins_json(pooled.wins));
            summary["seats_by_agent"] = by_agent(&|pooled| json!(pooled.seats));
            intervals["win_share_by_agent"] = by_agent(&|pooled| json!(self.share_of(pooled)));
            intervals["win_share_per_seat_by_agent"] = by_agent(&|pooled| json!(self.share_per_seat(pooled)));
        }
        if let Some([by_order, by_colour]) = self.places() {
            summary["places_by_order"] = by_order.iter().map(|(_, counts)| json!(counts)).collect();
            summary["places_by_colour"] =
                by_colour.iter().map(|(colour, counts)| (colour.clone(), json!(counts))).collect();
            intervals["mean_place_by_order"] = by_order.iter().map(|(_, counts)| json!(mean_place(counts))).collect();
            intervals["mean_place_by_colour"] =
                by_colour.iter().map(|(colour, counts)| (colour.clone(), json!(mean_place(counts)))).collect();
        }
        if let Some(distinct) = tally.distinct_games() {
            summary["distinct_games"] = json!({"distinct": distinct, "of": tally.games.min(Tally::COMPARED)});
        }
        summary["intervals"] = intervals;
        summary["seconds"] = self.seconds.into();
        summary
    }
}

fn mean_place(counts: &[u64]) -> Estimate {
    Moments::of_counts(counts).mean(Confidence::USUAL)
}

/// A count of wins, which has a fraction where agents have shared some.
pub(super) fn wins_text(wins: f64) -> String {
    Format::Plain(if wins.fract() == 0.0 { 0 } else { 1 }).write((10.0 * wins).round() / 10.0, Locale::ENGLISH)
}

pub(super) fn wins_json(wins: f64) -> Value {
    if wins.fract() == 0.0 { json!(wins as u64) } else { json!(wins) }
}

/// Says how many of a run's first games differ from each other.
pub(super) fn distinct_line(distinct: u64, games: u64) -> String {
    format!("Distinct games: {} of the first {}\n", thousands(distinct), thousands(games.min(Tally::COMPARED)))
}
