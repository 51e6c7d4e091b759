//! The time allowed for one decision, under the clause `clock`. The caller says what time it is.

use std::time::Duration;

/// The seconds that the rules allow.
pub(crate) const SECONDS_ALLOWED: u32 = 20;
/// The last seconds, which are counted down.
const COUNTDOWN: u64 = 10;

pub(crate) struct Clock {
    deadline: Duration,
}

/// What a running clock shows.
pub(crate) struct TimeLeft {
    /// The seconds left, rounded up, once the countdown has begun.
    pub(crate) countdown: Option<u64>,
    /// How long until it shows something else.
    pub(crate) steady_for: Duration,
}

impl Clock {
    pub(crate) fn start(now: Duration, allowance: Duration) -> Clock {
        Clock { deadline: now + allowance }
    }

    /// Gives back time during which it should have stood still.
    pub(crate) fn add(&mut self, time: Duration) {
        self.deadline += time;
    }

    /// `None` once the time has run out.
    pub(crate) fn read(&self, now: Duration) -> Option<TimeLeft> {
        let left = self.deadline.checked_sub(now).filter(|left| !left.is_zero())?;
        let seconds = left.as_secs() + u64::from(left.subsec_nanos() > 0);
        let next_shown = Duration::from_secs((seconds - 1).min(COUNTDOWN));
        Some(TimeLeft {
            countdown: if seconds <= COUNTDOWN { Some(seconds) } else { None },
            steady_for: left - next_shown,
        })
    }
}
