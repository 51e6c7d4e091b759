//! How a Parqués position is judged: mostly by progress, less what is at risk of capture or a huff.

use super::action::Action;
use super::fast::{Parques, State};
use crate::game::{Evaluate, Features, MAX_SEATS, weigh};

/// Tuned in self-play by `examples/tune.rs`, in the order of [`Parques::measure`].
pub(super) const WEIGHTS: Features =
    [0.9157, 0.0149, -0.2159, 0.0147, -0.0305, -0.3740, -0.1205, -0.0351, -1.2690, 0.0091, -0.0705, 0.0486];

/// Every token's track square, and how many steps it can go without leaving the track: 0 if it is not on it.
struct Hunters {
    squares: [u8; 4 * MAX_SEATS],
    ranges: [u8; 4 * MAX_SEATS],
}

impl Parques {
    #[inline(always)]
    fn hunters(&self, state: &State) -> Hunters {
        let mut hunters = Hunters { squares: [0; 4 * MAX_SEATS], ranges: [0; 4 * MAX_SEATS] };
        for seat in 0..self.players() {
            for (token, progress) in state.tokens[seat].into_iter().enumerate() {
                hunters.squares[4 * seat + token] = self.track.square(seat, progress);
                hunters.ranges[4 * seat + token] =
                    u8::from(progress != 0) * self.track.last.saturating_sub(progress).min(12);
            }
        }
        hunters
    }

    #[inline(always)]
    fn measure(&self, state: &State, hunters: &Hunters, seat: usize) -> Features {
        let (track, acts) = (&self.track, state.seat() == seat);
        let mut ranges = hunters.ranges;
        ranges[4 * seat..4 * seat + 4].fill(0);
        let (mut total, mut squared, mut jailed, mut home, mut sheltered) = (0, 0, 0, 0, 0);
        let (mut near_risk, mut far_risk, mut exposed, mut marked, mut stragglers) = (0, 0, 0, 0, 0);
        for (token, &progress) in state.tokens[seat].iter().enumerate().take(self.rules.tokens.into()) {
            // Being out of jail is itself worth some steps.
            let (steps, stake) = (u32::from(progress), u32::from(progress) + 10);
            total += steps;
            squared += steps * steps;
            jailed += u32::from(progress == 0);
            home += u32::from(progress == track.home);
            sheltered += u32::from(progress > track.last);
            stragglers += u32::from(progress != track.home && progress + 3 > track.home);
            marked = marked.max(stake * u32::from(acts && state.marks >> token & 1 == 1));
            let square = track.exposed(seat, progress);
            let in_blockade = || state.tokens[seat].iter().filter(|&&other| other == progress).count() > 1;
            if square != 0 && !(self.rules.blockades && in_blockade()) {
                let (mut near, mut within) = (0u8, 0u8);
                for (&from, &range) in hunters.squares.iter().zip(&ranges) {
                    let gap = square.wrapping_sub(from).wrapping_add(if square <= from { track.length } else { 0 });
                    near = near.wrapping_add((gap <= range.min(6)).into());
                    within = within.wrapping_add((gap <= range).into());
                }
                near_risk += stake * u32::from(near.min(2));
                far_risk += stake * u32::from((within - near).min(2));
                exposed += stake;
            }
        }
        // Distances are in laps of the usual board. The mover's risks wait for the end of the turn.
        let laps = |steps: u32| steps as f32 / 72.0;
        let rolls_next =
            if state.ask != 0 && !state.is_extra() { (state.seat() + 1) % self.players() == seat } else { acts };
        let patience = if rolls_next { 0.25 } else { 1.0 };
        [
            laps(total),
            laps(squared) / f32::from(track.home),
            jailed as f32,
            home as f32,
            sheltered as f32,
            laps(near_risk) * patience,
            laps(far_risk) * patience,
            laps(exposed),
            laps(marked),
            f32::from(u8::from(rolls_next)),
            stragglers as f32,
            f32::from(track.home - state.tokens[seat][0].min(track.home)).sqrt(),
        ]
    }

    pub(super) fn measure_all(&self, state: &State) -> [Features; MAX_SEATS] {
        let hunters = self.hunters(state);
        std::array::from_fn(|seat| {
            if seat < self.players() { self.measure(state, &hunters, seat) } else { Features::default() }
        })
    }
}

impl Evaluate for Parques {
    fn evaluate(&self, state: &State) -> [f32; MAX_SEATS] {
        self.cpu.scalar(
            #[inline(always)]
            || {
                let (hunters, mut standings) = (self.hunters(state), [0.0; MAX_SEATS]);
                for (seat, standing) in standings.iter_mut().enumerate().take(self.players()) {
                    *standing = weigh(&self.measure(state, &hunters, seat), &self.weights);
                }
                standings
            },
        )
    }

    fn has_chance(&self) -> bool {
        true
    }

    fn overlook(&self, state: &State) -> Option<Action> {
        (state.ask != 0).then_some(Action::Waive)
    }

    fn autoplay(&self, state: &State) -> Option<Action> {
        self.play_by_clock(state)
    }
}
