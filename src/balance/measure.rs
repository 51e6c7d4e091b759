//! What a study measures. `docs/balance.md` defines each.

/// What a figure measures. Where a measure has several figures, each has a subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The share of games won from each place in the order of play, starting with whoever moved first.
    WinShareByOrder,
    /// The share of games won by each colour.
    WinShareByColour,
    /// The first player's share, less an even one.
    FirstPlayerAdvantage,
    /// The mean length in turns.
    MeanTurns,
    /// A percentile of the length in turns: 50, 90 or 99.
    Turns(u8),
    /// The mean number of rolls.
    MeanRolls,
    /// A percentile of the number of rolls: 50, 90 or 99.
    Rolls(u8),
    /// The mean length in minutes, at the study's time for an action.
    MeanMinutes,
    /// The share of games that the rules declared drawn.
    DrawShare,
    /// The share of games that could not go on.
    BlockedShare,
    /// The share of games that the turn limit stopped before anyone had won.
    UnfinishedShare,
    /// The share won by one player of this level among players of the level below.
    SkillShare,
    /// The share won by a best reply to this level, at a table of the level.
    BestReplyShare,
    /// The first player's share after the best first turn that was found, which is the subject.
    BestOpeningShare,
    /// How often in a game the lead passes to another player.
    LeadChanges,
    /// The share of wins by a player whose chance had fallen below half of an even one.
    ComebackShare,
    /// How far through a game, as a share of its turns, the winner's chance passes 90% for good.
    DecidedAt,
    /// The mean number of legal actions at a decision.
    ChoicesPerDecision,
    /// The share of decisions with one legal action.
    ForcedShare,
    /// How often each event happens in a game.
    EventsPerGame,
    /// At a mixed table, the share of games won by one seat of each agent.
    WinShareByAgent,
    /// The mean finishing place from each place in the order of play.
    MeanPlaceByOrder,
    /// The mean finishing place of each colour.
    MeanPlaceByColour,
    /// The share of games finished in this place, from each place in the order of play.
    PlaceShareByOrder(u8),
    /// The share of games that each colour finishes in this place.
    PlaceShareByColour(u8),
    /// How much of the game is luck: the losses of one player of this level among beginners, as a share of those
    /// that a beginner would have.
    LuckShare,
    /// The share won by the first colour when it alone may not cause an event, which is the subject.
    RestrictedShare,
    /// That colour's usual share, less the restricted one.
    RestrictionCost,
    /// How often in a game that restriction would have left no action.
    RestrictionYields,
    /// The share of games that have a winner, but stopped before every place was settled.
    CutOffShare,
}

impl Measure {
    /// The name in `summary.csv`.
    pub(crate) fn name(self) -> String {
        let percentile =
            |percent, unit| if percent == 50 { format!("median_{unit}") } else { format!("p{percent}_{unit}") };
        let name = match self {
            Measure::Turns(percent) => return percentile(percent, "turns"),
            Measure::Rolls(percent) => return percentile(percent, "rolls"),
            Measure::PlaceShareByOrder(place) => return format!("place_{place}_share_by_order"),
            Measure::PlaceShareByColour(place) => return format!("place_{place}_share_by_colour"),
            Measure::WinShareByAgent => "win_share_by_agent",
            Measure::MeanPlaceByOrder => "mean_place_by_order",
            Measure::MeanPlaceByColour => "mean_place_by_colour",
            Measure::LuckShare => "luck_share",
            Measure::RestrictedShare => "restricted_share",
            Measure::RestrictionCost => "restriction_cost",
            Measure::RestrictionYields => "restriction_yields",
            Measure::WinShareByOrder => "win_share_by_order",
            Measure::WinShareByColour => "win_share_by_colour",
            Measure::FirstPlayerAdvantage => "first_player_advantage",
            Measure::MeanTurns => "mean_turns",
            Measure::MeanRolls => "mean_rolls",
            Measure::MeanMinutes => "mean_minutes",
            Measure::DrawShare => "draw_share",
            Measure::BlockedShare => "blocked_share",
            Measure::UnfinishedShare => "unfinished_share",
            Measure::CutOffShare => "cut_off_share",
            Measure::SkillShare => "skill_share",
            Measure::BestReplyShare => "best_reply_share",
            Measure::BestOpeningShare => "best_opening_share",
            Measure::DecidedAt => "decided_at",
            Measure::LeadChanges => "lead_changes",
            Measure::ComebackShare => "comeback_share",
            Measure::ChoicesPerDecision => "choices_per_decision",
            Measure::ForcedShare => "forced_share",
            Measure::EventsPerGame => "events_per_game",
        };
        name.to_owned()
    }

    /// Whether fairness is judged by this measure.
    pub(crate) fn has_verdict(self) -> bool {
        matches!(self, Measure::WinShareByOrder | Measure::WinShareByColour)
    }

    pub(super) fn is_by_colour(self) -> bool {
        matches!(self, Measure::WinShareByColour | Measure::MeanPlaceByColour | Measure::PlaceShareByColour(_))
    }

    pub(crate) fn is_mean_place(self) -> bool {
        matches!(self, Measure::MeanPlaceByOrder | Measure::MeanPlaceByColour)
    }
}
