//! Parqués's places, rolls and actions.

/// Where a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// Not yet freed, or captured.
    Jail,
    /// A square of the track, from 1.
    Track(u8),
    /// A square of the owner's home row, from 1 to 7.
    Row(u8),
    /// Finished.
    Home,
}

impl Place {
    pub(super) fn in_play(self) -> bool {
        matches!(self, Place::Track(_) | Place::Row(_))
    }
}

/// What the dice show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Roll {
    /// Two dice, the higher first.
    Two(u8, u8),
    /// A single die.
    One(u8),
}

impl Roll {
    pub(super) fn is_double(self) -> bool {
        matches!(self, Roll::Two(high, low) if high == low)
    }
}

/// One token's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// Where the token stands before the play.
    pub from: Place,
    /// How far it goes.
    pub steps: u8,
}

/// A roll, the play that answers it, or an opponent's answer to a missed capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// The dice fall.
    Roll(Roll),
    /// One token moves the sum, or one die.
    Move(Part),
    /// Two tokens move a die each, the higher die first.
    Split(Part, Part),
    /// One token moves a die, captures there, and moves on by the other die.
    Stopover(Part, u8),
    /// Tokens are freed.
    Out,
    /// One token is freed, and the spare die is moved.
    OutAnd(Part),
    /// A third double sends the token here home.
    Crown(Place),
    /// A third double sends the token here to jail.
    Burn(Place),
    /// The opponent sends the marked token here to jail.
    Huff(Place),
    /// The opponent lets a missed capture go.
    Waive,
    /// No other play is legal.
    Pass,
}
