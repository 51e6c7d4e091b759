//! A restriction as it is written, before a game has looked up its words.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use crate::text::{number, quote, require, tighten, unknown};

pub(crate) const ORDERS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

const FORM: &str = "WHAT [by WHO] [on turn 1 | on turns 1-4 | before turn 10 | from turn 10] [after WHAT], \
    with `or` between events or actions, and `round` for `turn` to count a turn of each player's";

/// The latest turn that can be named.
const MAX_TURN: u32 = 60_000;

/// The parts of a restriction.
pub(crate) struct Outline {
    /// Events and actions, by name.
    pub(crate) what: Vec<String>,
    /// A colour, or one of [`ORDERS`].
    pub(crate) who: Option<String>,
    pub(crate) when: Option<Period>,
    /// What the player must have done on their previous turn, if anything.
    pub(crate) after: Vec<String>,
}

/// Some turns of the game, or some rounds of a turn each.
pub(crate) struct Period {
    pub(crate) in_rounds: bool,
    /// From 1.
    pub(crate) first: u32,
    pub(crate) last: Option<u32>,
}

impl Outline {
    pub(crate) fn read(text: &str) -> Result<Outline, String> {
        let tight = tighten(text, &['-', '~', '+', ',']);
        Reader(tight.split(' ').peekable()).outline()
    }
}

impl Period {
    /// The game's turns, at a table of so many seats.
    pub(super) fn turns(&self, seats: usize) -> Result<RangeInclusive<u32>, String> {
        let length = if self.in_rounds { seats as u32 } else { 1 };
        let most = MAX_TURN / length;
        require!(self.last.unwrap_or(self.first - 1) <= most, "no round after {most} can be named");
        Ok((self.first - 1) * length + 1..=self.last.map_or(u32::MAX, |last| last * length))
    }
}

struct Reader<'a>(Peekable<std::str::Split<'a, char>>);

impl<'a> Reader<'a> {
    fn outline(mut self) -> Result<Outline, String> {
        let what = self.names("the start")?;
        let (mut who, mut when, mut after) = (None, None, None);
        while let Some(word) = self.0.next() {
            let counts = self.0.peek().is_some_and(|unit| matches!(unit.trim_end_matches('s'), "turn" | "round"));
            let repeats = match word {
                "by" => who.replace(self.word("a player", "`by`")?.to_owned()).is_some(),
                "after" if !counts => after.replace(self.names("`after`")?).is_some(),
                "on" | "before" | "from" | "after" => when.replace(self.period(word)?).is_some(),
                _ => {
                    let valid = ["by", "on", "before", "from", "after", "or"];
                    return Err(format!("{}. A restriction is {FORM}", unknown("word", word, valid)));
                }
            };
            require!(!repeats, "`{word}` says again what has been said");
        }
        Ok(Outline { what, who, when, after: after.unwrap_or_default() })
    }

    fn word(&mut self, wanted: &str, place: &str) -> Result<&'a str, String> {
        self.0.next().ok_or_else(|| format!("{wanted} must follow {place}. A restriction is {FORM}"))
    }

    fn names(&mut self, place: &str) -> Result<Vec<String>, String> {
        let mut names = vec![self.word("an event or an action", place)?.to_owned()];
        while self.0.next_if_eq(&"or").is_some() {
            names.push(self.word("an event or an action", "`or`")?.to_owned());
        }
        Ok(names)
    }

    fn period(&mut self, preposition: &str) -> Result<Period, String> {
        let unit = self.word("`turn` or `round`", &format!("`{preposition}`"))?;
        let in_rounds = match unit {
            "turn" | "turns" => false,
            "round" | "rounds" => true,
            _ => return Err(unknown("word", unit, ["turn", "turns", "round", "rounds"])),
        };
        let span = self.word("a number", &format!("`{unit}`"))?;
        let read = |text| {
            let count = number::<u32>(text).filter(|count| (1..=MAX_TURN).contains(count));
            count.ok_or_else(|| format!("{} is not a number from 1 to {MAX_TURN}", quote(text)))
        };
        let (low, high) = match span.split_once('-') {
            Some((low, high)) if preposition == "on" => (read(low)?, read(high)?),
            _ => (read(span)?, read(span)?),
        };
        let (first, last) = match preposition {
            "before" => (1, Some(low - 1)),
            "from" => (low, None),
            "after" => (low + 1, None),
            _ => (low, Some(high)),
        };
        require!(last.is_none_or(|last| first <= last), "no turn is {preposition} {unit} {span}");
        Ok(Period { in_rounds, first, last })
    }
}
