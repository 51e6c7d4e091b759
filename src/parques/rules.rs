//! Parqués's options and presets.

use crate::options;
use crate::options::{Named, Schema, Settings};
use crate::text::require;

options! {
    /// Players at the table. The default is the number of `colours`, if they are named.
    players "players" [2..=8, usual_players]
    /// Arms of the board, at least `players`. The default is the least of 4, 6 and 8 that seats everyone and has all
    /// the `colours`.
    arms "arms" [4..=8, usual_arms]
    /// Player *i* (from 0) takes arm ⌊*i* × arms ÷ players⌋, or arm *i*.
    seating "seating" [Seating: Spread "spread", Adjacent "adjacent"]
    /// Tokens of each player.
    tokens "tokens" [1..=4, |_| 4]
    /// Rolls allowed under the clause `jail-tries`.
    jail_tries "jail-tries" [1..=3, |_| 3]
    /// `none-in-play`: tokens at home do not end the right to extra tries.
    tries_when "tries-when" [TriesWhen: AllJailed "all-jailed", NoneInPlay "none-in-play"]
    /// How many tokens a double frees, at most.
    release "release" [Release: Standard "standard", All "all", Two "two", One "one"]
    /// `optional`: where a token can be freed, the roll's ordinary moves are legal too, with `use-both` applied
    /// among those alone; `pass` is not. `huff`: the same, at the risk of a huff.
    leaving "leaving" [Leaving: Forced "forced", Optional "optional", Huff "huff"]
    /// Freeing a single token leaves a die to move.
    spare_die "spare-die" [off, on]
    /// Freeing tokens captures on the start square.
    exit_capture "exit-capture" [off, on]
    /// `choose`: the player crowns any token in play, moved or not, and passes only with none. `nothing`: every
    /// double is played as usual. `choose-any`: the player crowns any token that is not home, one in jail too
    /// (`crown:jail`).
    three_doubles "three-doubles" [
        ThreeDoubles: Home "home", Jail "jail", Choose "choose", Nothing "nothing", ChooseAny "choose-any"
    ]
    /// `forbid`: if any legal play captures, `exit-capture` included, only those are legal.
    missed_capture "missed-capture" [MissedCapture: Huff "huff", Ignore "ignore", Forbid "forbid"]
    /// `within-six`: only once that token is six steps or fewer from home.
    one_die "one-die" [OneDie: Off "off", HomeRow "home-row", WithinSix "within-six"]
    /// A token may stop between its two dice to capture.
    stopover "stopover" [off, on]
    /// `uncounted`: a double that frees tokens does not count towards three.
    freeing_doubles "freeing-doubles" [FreeingDoubles: Counted "counted", Uncounted "uncounted"]
    /// Two tokens of one colour on a square bar the way.
    blockades "blockades" [off, on]
    /// The colours at the table, at least two, such as `green+blue`. They play in the order of their arms, however
    /// they are written. `auto`: those that `seating` gives.
    colours "colours" ["auto" or any of COLOURS]
    /// Partners sit opposite and win together. It needs 4, 6 or 8 players.
    teams "teams" [off, on]
    /// `rivals`: partners capture and huff each other. It needs `teams=on`.
    partners "partners" [Partners: Allies "allies", Rivals "rivals"]
    /// What a player with every token home does: moves the partner's tokens, or takes no more turns. `waits` needs
    /// `teams=on`.
    once_home "once-home" [OnceHome: Helps "helps", Waits "waits"]
    /// `places`: play goes on until every place is settled.
    finish "finish" [Finish: First "first", Places "places"]
    /// The rolls that free tokens: a double; a 5 on either die; that or a sum of 5; a double or a 5 on either die;
    /// all three.
    free_with "free-with" [
        FreeWith: Double "double", Five "five", FiveOrSum "five-or-sum", DoubleOrFive "double-or-five", Any "any"
    ]
    /// `off`: two tokens may not share a double.
    split_doubles "split-doubles" [on, off]
    /// A lone token may capture with one die and drop the other.
    lone_capture "lone-capture" [off, on]
    /// A token that would overshoot home comes back by the steps left over.
    bounce "bounce" [off, on]
    /// A capture earns a move of 20 steps.
    capture_bonus "capture-bonus" [off, on]
    /// What earns another roll, besides a double: a capture, reaching home, or either.
    roll_again "roll-again" [RollAgain: Off "off", Capture "capture", Home "home", Both "both"]
    /// How many players, counting back from the last in the order of play, begin with a token on their start square.
    /// It is less than `players`.
    head_start "head-start" [0..=3, |_| 0]
}

/// The colour of each arm, in playing order.
pub(super) const COLOURS: [&str; 8] = ["red", "green", "yellow", "blue", "purple", "orange", "cyan", "pink"];

/// The steps of a bonus.
pub(super) const BONUS: u8 = 20;

const TRADITIONAL: &[(&str, &str)] = &[
    ("tries-when", "none-in-play"),
    ("spare-die", "on"),
    ("exit-capture", "on"),
    ("three-doubles", "choose"),
    ("one-die", "within-six"),
];

const MINOR: &[&str] = &[
    "jail-tries",
    "tries-when",
    "release",
    "leaving",
    "spare-die",
    "exit-capture",
    "three-doubles",
    "one-die",
    "stopover",
    "freeing-doubles",
    "free-with",
    "split-doubles",
    "lone-capture",
    "bounce",
    "roll-again",
    "head-start",
];

pub(super) const SCHEMA: Schema =
    Schema::new(OPTIONS).presets(&[("written", &[]), ("traditional", TRADITIONAL)]).check(check).minor(MINOR);

fn usual_players(settings: &dyn Named) -> u8 {
    match settings.named("colours") {
        0 => 4,
        colours => colours.count_ones() as u8,
    }
}

fn usual_arms(settings: &dyn Named) -> u8 {
    settings.named("players").max(arms_for(settings.named("colours"))).next_multiple_of(2).max(4)
}

/// The fewest arms that have all these colours.
fn arms_for(colours: u8) -> u8 {
    (u8::BITS - colours.leading_zeros()) as u8
}

fn check(settings: &Settings) -> Result<(), String> {
    let Rules { players, arms, seating, colours, teams, partners, once_home, head_start, .. } = Rules::new(settings);
    if colours != 0 {
        let named = colours.count_ones() as u8;
        let needed = arms_for(colours);
        require!(named >= 2, "`colours` needs at least two, as in colours=green+blue");
        require!(named == players, "`colours` names {named} players, but players={players}");
        require!(arms >= needed, "arms={arms} has no {} arm", COLOURS[usize::from(needed - 1)]);
        require!(seating == Seating::Spread || needed == named, "seating=adjacent gives other `colours` than these");
    }
    require!(arms >= players, "arms={arms} cannot seat players={players}");
    require!(!teams || matches!(players, 4 | 6 | 8), "teams=on needs 4, 6 or 8 players, not {players}");
    require!(teams || partners == Partners::Allies, "partners=rivals needs teams=on");
    require!(teams || once_home == OnceHome::Helps, "once-home=waits needs teams=on");
    require!(head_start < players, "head-start={head_start} leaves none of the {players} players without one");
    require!(
        head_start == 0 || settings.setup().is_none(),
        "head-start={head_start} changes the usual layout, so it cannot go with a setup"
    );
    Ok(())
}
