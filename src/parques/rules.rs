//! Parqués's options and presets.

use crate::options;
use crate::options::{Schema, Settings};
use crate::text::require;

options! {
    /// Players at the table.
    players "players" [2..=8, |_| 4]
    /// Arms of the board, at least `players`. The default is the least of 4, 6 and 8 that seats everyone.
    arms "arms" [4..=8, |settings| settings.named("players").next_multiple_of(2).max(4)]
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
    /// `optional`: where a token can be freed, the double's ordinary moves are legal too, with `use-both` applied
    /// among those alone; `pass` is not.
    leaving "leaving" [Leaving: Forced "forced", Optional "optional"]
    /// Freeing a single token leaves a die to move.
    spare_die "spare-die" [off, on]
    /// Freeing tokens captures on the start square.
    exit_capture "exit-capture" [off, on]
    /// `choose`: the player crowns any token in play, moved or not, and passes only with none. `nothing`: every
    /// double is played as usual.
    three_doubles "three-doubles" [ThreeDoubles: Home "home", Jail "jail", Choose "choose", Nothing "nothing"]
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
}

/// The colour of each arm, in playing order.
pub(super) const COLOURS: [&str; 8] = ["red", "green", "yellow", "blue", "purple", "orange", "cyan", "pink"];

const TRADITIONAL: &[(&str, &str)] = &[
    ("tries-when", "none-in-play"),
    ("spare-die", "on"),
    ("exit-capture", "on"),
    ("three-doubles", "choose"),
    ("one-die", "within-six"),
];

pub(super) static SCHEMA: Schema =
    Schema::new(OPTIONS).presets(&[("written", &[]), ("traditional", TRADITIONAL)]).check(check);

fn check(settings: &Settings) -> Result<(), String> {
    let Rules { players, arms, .. } = Rules::new(settings);
    require!(arms >= players, "arms={arms} cannot seat players={players}");
    Ok(())
}
