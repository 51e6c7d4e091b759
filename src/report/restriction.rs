//! A restriction in words.

use crate::game::{ORDERS, Outline, Period};
use crate::language::{Language, Values, say};

/// What the signs of an action's notation are called in the id of its message.
const SIGNS: [(char, &str); 5] = [('-', "dash"), ('~', "tilde"), ('+', "plus"), (',', "comma"), (':', "colon")];

/// A clause such as `the first player may not leap in their first three turns`. What is no restriction is left as it is.
pub(super) fn restriction_in_words(language: Language, game: &str, text: &str) -> String {
    let Ok(Outline { what, who, when, after }) = Outline::read(text) else { return text.to_owned() };
    let deeds = |names: &[String], join: &dyn Fn(String, String) -> String| {
        names.iter().map(|name| deed(language, game, name)).reduce(join).unwrap_or_default()
    };
    let forbidden = deeds(&what, &|first, last| say!(language, "forbid-neither", first = first, last = last));
    let order = ORDERS.iter().position(|&order| who.as_deref() == Some(order));
    let player = who.map(|who| match order {
        Some(order) => say!(language, "holder-order", order = order + 1),
        None => say!(language, "holder-colour", colour = language.seat(&who)),
    });
    let mut rule = match player {
        Some(player) => say!(language, "forbid-player", player = player, deeds = forbidden),
        None => say!(language, "forbid-anyone", deeds = forbidden),
    };
    if let Some(period) = when {
        rule = during(language, rule, &period);
    }
    if !after.is_empty() {
        let done = deeds(&after, &|first, last| say!(language, "forbid-either", first = first, last = last));
        rule = say!(language, "forbid-after", rule = rule, deeds = done);
    }
    // A game may turn the squares round for a player who is named by order, and then says so.
    let names_squares = what.iter().chain(&after).any(|name| !form_of(name).1.is_empty());
    let turned = language.find(&format!("{game}-deed-turned"), vec![("rule", rule.as_str().into())]);
    turned.filter(|_| order.is_some() && names_squares).unwrap_or(rule)
}

fn during(language: Language, rule: String, &Period { in_rounds, first, last }: &Period) -> String {
    let whose = if in_rounds { "own" } else { "game" };
    let first_turns = |count: u32| say!(language, "forbid-first-turns", whose = whose, count = count);
    match (first, last) {
        (1, None) => rule,
        (1, Some(last)) => say!(language, "forbid-at-first", rule = rule, turns = first_turns(last)),
        (_, None) => say!(language, "forbid-later", rule = rule, turns = first_turns(first - 1)),
        (_, Some(last)) if last == first => say!(language, "forbid-once", rule = rule, whose = whose, turn = first),
        (_, Some(last)) => say!(language, "forbid-between", rule = rule, whose = whose, first = first, last = last),
    }
}

/// An event or an action, to follow `may not`.
fn deed(language: Language, game: &str, name: &str) -> String {
    let (form, values) = form_of(name);
    let words = language.find(&format!("{game}-deed.{form}"), values);
    words.unwrap_or_else(|| say!(language, "forbid-unknown", name = name))
}

/// The name of an event's or an action's message, and the squares and numbers that go into it. `a3-b3` has the form
/// `x-dash-x`, with `a3` as `$a` and `b3` as `$b`.
pub(super) fn form_of(name: &str) -> (String, Values<'_>) {
    if name.chars().all(|letter| letter.is_alphabetic() || letter == '-') {
        return (name.to_owned(), Vec::new());
    }
    let sign = |letter: char| SIGNS.iter().find(|&&(sign, _)| sign == letter).map(|&(_, name)| name);
    let mut signs = name.chars().filter_map(sign);
    let (mut form, mut values) = (Vec::new(), Vec::new());
    for word in name.split(|letter| sign(letter).is_some()) {
        let is_value = word.contains(|letter: char| letter.is_ascii_digit());
        values.extend(is_value.then(|| word.into()));
        form.push(if is_value { "x" } else { word });
        form.extend(signs.next());
    }
    (form.join("-"), ["a", "b", "c", "d"].into_iter().zip(values).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_of_a_restriction_has_words() {
        let examples = [
            (
                "parquet: leap by first on rounds 1-3",
                "the first player may not leap in their first three turns",
                "el primer jugador no puede saltar en sus primeros tres turnos",
            ),
            (
                "parquet: leap-backward or b4 ~ b5 by Yellow on round 2",
                "yellow may not leap backwards or slide the tile on b4 to b5 on their second turn",
                "el amarillo no puede saltar hacia atrás ni deslizar la baldosa de b4 a b5 en su turno número 2",
            ),
            (
                "parquet: leap after leap or pass from turn 1",
                "no one may leap if they used their previous turn to leap or pass",
                "nadie puede saltar si usó su turno anterior para saltar o pasar",
            ),
            (
                "parquet: a3-b3 by first on turn 1",
                "the first player may not move a piece from a3 to b3 in the game’s first turn \
                 (the squares are blue’s: turn the board round for yellow)",
                "el primer jugador no puede mover una ficha de a3 a b3 en el primer turno de la partida \
                 (las casillas son las del azul: para el amarillo se gira el tablero)",
            ),
            (
                "parques: capture before turn 13",
                "no one may capture in the game’s first 12 turns",
                "nadie puede comer en los primeros 12 turnos de la partida",
            ),
            (
                "parques: out,h2+3 by second after round 1",
                "the second player may not free a token and move the one on h2 forward by 3 after their first turn",
                "el segundo jugador no puede sacar una ficha y correr 3 con la de la casilla h2 tras su primer turno",
            ),
            (
                "pig: hold on turns 3-4",
                "no one may make the play “hold” on the game’s turns 3 to 4",
                "nadie puede hacer la jugada «hold» en los turnos 3 a 4 de la partida",
            ),
        ];
        for (example, english, spanish) in examples {
            let (game, text) = example.split_once(": ").unwrap();
            assert_eq!(Language::ALL.map(|language| restriction_in_words(language, game, text)), [english, spanish]);
        }
    }
}
