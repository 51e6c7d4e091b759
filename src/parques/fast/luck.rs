//! How lucky a roll is: what it does to each side's chance of winning, less what an average roll does.
//!
//! The chances come from a rough model of the race, since all 21 rolls are weighed each time. The model need not know
//! the rules exactly: whatever it believes, its luck averages zero, and its mistakes only leave more variance behind.

use super::engine::Parques;
use super::race::{AHEAD, NEVER, ROOM};
use super::state::State;
use crate::game::MAX_SEATS;
use crate::parques::action::{Place, Roll};
use crate::parques::rules::ThreeDoubles;

/// What a player is taken to think a capture is worth, in steps. Missing one is huffed.
const EAGERNESS: f32 = 40.0;

/// One colour's tokens, summed up.
#[derive(Clone, Copy, Default)]
struct Standing {
    jailed: u8,
    in_play: u8,
    /// The steps that those in play have to make.
    steps: f32,
}

/// What capturing on a square costs, and which side: at first in steps, and then in strength.
#[derive(Clone, Copy, Default)]
struct Capture {
    side: usize,
    loss: f32,
}

/// What the player to roll sees along their own way, by progress.
struct Outlook {
    /// The chances in 72 of being captured there.
    dangers: [u8; ROOM],
    /// The number, from 1, of the capture that is to be made there.
    prey: [u8; ROOM],
    captures: [Capture; 4 * MAX_SEATS + 1],
}

/// The best use of some dice.
#[derive(Clone, Copy)]
struct Play {
    appeal: f32,
    gain: f32,
    prey: [u8; 2],
}

impl Play {
    const NONE: Play = Play { appeal: -NEVER, gain: 0.0, prey: [0; 2] };

    #[inline(always)]
    fn is_possible(self) -> bool {
        self.appeal > -NEVER / 2.0
    }

    #[inline(always)]
    fn or(self, other: Play) -> Play {
        if other.appeal > self.appeal { other } else { self }
    }

    #[inline(always)]
    fn and(self, other: Play) -> Play {
        let second = if other.prey[0] == self.prey[0] { 0 } else { other.prey[0] };
        Play { appeal: self.appeal + other.appeal, gain: self.gain + other.gain, prey: [self.prey[0], second] }
    }
}

/// What each token can do with each number of steps.
struct Moves {
    /// The best, and the token that makes it.
    best: [(Play, usize); 13],
    /// The best by any other token.
    next: [Play; 7],
}

impl Moves {
    #[inline(always)]
    fn play(&self, high: usize, low: usize) -> Play {
        let [(one, mover), (other, also)] = [self.best[high], self.best[low]];
        let split = if mover == also { one.and(self.next[low]).or(self.next[high].and(other)) } else { one.and(other) };
        let both = self.best[high + low].0.or(split);
        if both.is_possible() { both } else { Play::NONE.or(one).or(other) }
    }
}

impl Parques {
    #[inline(always)]
    fn standing(&self, hand: [u8; 4]) -> Standing {
        let running = || hand.into_iter().filter(|&token| self.track.in_play(token));
        Standing {
            jailed: hand.into_iter().filter(|&token| token == 0).count() as u8,
            in_play: running().count() as u8,
            steps: running().map(|token| u32::from(self.track.home - token)).sum::<u32>() as f32,
        }
    }

    /// `ways` is each side's way to go.
    #[inline(always)]
    fn outlook(&self, state: &State, standings: &[Standing; MAX_SEATS], ways: &[f32; MAX_SEATS]) -> Outlook {
        let (race, track) = (&self.race, &self.track);
        let mut outlook = Outlook { dangers: [0; ROOM], prey: [0; ROOM], captures: [Capture::default(); _] };
        let mut count = 0;
        for rival in self.opponents(state.seat()) {
            let Standing { jailed, in_play, steps } = standings[rival];
            let side = self.table.team(rival);
            for token in state.tokens[rival].into_iter().filter(|&token| track.square(rival, token) != 0) {
                let at = usize::from(track.progress(state.seat(), Place::Track(track.square(rival, token))));
                let threats = &race.threats[usize::from(in_play == 1)];
                let reach = (track.last - token).min(2 * AHEAD as u8);
                for ((danger, &threat), gap) in outlook.dangers[at..][..2 * AHEAD].iter_mut().zip(threats).zip(0..) {
                    *danger = danger.saturating_add(if gap <= reach { threat } else { 0 });
                }
                if track.exposed(rival, token) != 0 && at <= track.last.into() {
                    let waiting =
                        race.wait(jailed + 1, steps - f32::from(track.home - token)) - race.wait(jailed, steps);
                    // Tokens on one square are taken together.
                    let loss = outlook.captures[usize::from(outlook.prey[at])].loss
                        + race.loss * (race.costs[0] - race.costs[usize::from(token)])
                        + waiting;
                    count += 1;
                    outlook.captures[count] = Capture { side, loss };
                    outlook.prey[at] = count as u8;
                }
            }
        }
        for capture in &mut outlook.captures[1..=count] {
            capture.loss = race.strength(ways[capture.side]) - race.strength(ways[capture.side] + capture.loss);
        }
        outlook
    }

    /// What the tokens can do, and what their dangers add to the way that they have to go.
    #[inline(always)]
    fn moves(&self, hand: [u8; 4], outlook: &Outlook) -> (Moves, f32) {
        let mut moves = Moves { best: [(Play::NONE, 4); 13], next: [Play::NONE; 7] };
        let mut risk = 0.0;
        for (token, from) in hand.into_iter().enumerate().filter(|&(_, from)| self.track.in_play(from)) {
            let from = usize::from(from);
            let costs: [f32; AHEAD] = std::array::from_fn(|steps| {
                let to = from + steps;
                self.race.costs[to] + self.race.stakes[to] * f32::from(outlook.dangers[to].min(58))
            });
            risk += costs[0] - self.race.costs[from];
            for steps in 1..=12 {
                let (gain, prey) = (costs[0] - costs[steps], outlook.prey[from + steps]);
                let play = Play { appeal: gain + if prey == 0 { 0.0 } else { EAGERNESS }, gain, prey: [prey, 0] };
                let best = &mut moves.best[steps];
                let lesser = if play.appeal > best.0.appeal { std::mem::replace(best, (play, token)).0 } else { play };
                if let Some(next) = moves.next.get_mut(steps) {
                    *next = next.or(lesser);
                }
            }
        }
        (moves, risk)
    }

    /// What a third double gains.
    #[inline(always)]
    fn crowning(&self, state: &State) -> f32 {
        let cost = |token: u8| self.race.costs[usize::from(token)];
        let hindmost = state.hand().into_iter().find(|&token| token != 0);
        match self.rules.three_doubles {
            ThreeDoubles::ChooseAny => cost(state.hand()[0]),
            ThreeDoubles::Choose => hindmost.map_or(0.0, cost),
            _ if state.last == 0 => 0.0,
            ThreeDoubles::Jail => cost(state.last) - cost(0),
            _ => cost(state.last),
        }
    }

    /// The luck of each seat's side. Once the first place is taken there is none.
    #[inline(always)]
    pub(in crate::parques) fn luck_of(&self, state: &State, rolled: Roll) -> [f32; MAX_SEATS] {
        let race = &self.race;
        let (players, mover, hand) = (self.players(), state.seat(), state.hand());
        let own = self.table.team(mover);
        if state.places != 0 {
            return [0.0; MAX_SEATS];
        }
        let mut standings = [Standing::default(); MAX_SEATS];
        let mut ways = [0.0; MAX_SEATS];
        let mut left = 0.0;
        for seat in 0..players {
            let standing = self.standing(state.tokens[seat]);
            let cost: f32 = state.tokens[seat].into_iter().map(|token| race.costs[usize::from(token)]).sum();
            let behind = if seat < mover { seat + players - mover } else { seat - mover };
            let waits = if seat == mover { 0.0 } else { race.wait(standing.jailed, standing.steps) };
            ways[self.table.team(seat)] += cost + waits + race.round * behind as f32 / players as f32;
            left += if self.table.team(seat) == own { cost } else { 0.0 };
            standings[seat] = standing;
        }
        let is_rival = |side: usize| side < players && side != own && self.table.team(side) == side;
        let strengths: [f32; MAX_SEATS] =
            std::array::from_fn(|side| if is_rival(side) { race.strength(ways[side]) } else { 0.0 });
        let rivals: f32 = strengths.iter().sum();
        let outlook = self.outlook(state, &standings, &ways);
        let (moves, risk) = self.moves(hand, &outlook);
        let Standing { jailed, in_play, steps } = standings[mover];
        let is_third = state.doubles == 2 && self.rules.three_doubles != ThreeDoubles::Nothing;
        let tries_again = in_play == 0 && !state.is_extra() && state.failed + 1 < self.rules.jail_tries;

        let mut luck = [0.0; MAX_SEATS];
        // What every rival gains for each unit of its strength.
        let mut shared = 0.0;
        let mut weigh = |high: u8, low: u8, surprise: f32| {
            let mut again = high == low;
            let mut freed = self.freed_by(high, low).min(jailed);
            let play = if again && is_third {
                (again, freed) = (false, 0);
                Play { gain: self.crowning(state), ..Play::NONE }
            } else if freed > 0 {
                Play { gain: f32::from(freed) * (race.costs[0] - race.costs[1]), ..Play::NONE }
            } else {
                again |= tries_again && jailed == self.counts[mover];
                Some(moves.play(high.into(), low.into())).filter(|play| play.is_possible()).unwrap_or(Play::NONE)
            };
            let steps = (steps - f32::from(high + low)).max(0.0) + f32::from(freed) * f32::from(self.track.home);
            let way = ways[own] + risk - play.gain + race.wait(jailed - freed, steps);
            let wins = play.gain > left + risk - 0.01;
            let strength = if wins { 1e12 } else { race.strength(way + if again { 0.0 } else { race.round }) };
            let mut captures = play.prey.map(|prey| outlook.captures[usize::from(prey)]);
            if play.prey[1] != 0 && captures[0].side == captures[1].side {
                captures[1].loss *= 1.0 - captures[0].loss / strengths[captures[1].side];
            }
            let part = surprise / (strength + rivals - captures[0].loss - captures[1].loss);
            luck[own] += part * strength;
            shared += part;
            if play.prey != [0; 2] {
                captures.into_iter().for_each(|capture| luck[capture.side] -= part * capture.loss);
            }
        };
        let surprise = |roll, chance: f32| f32::from(u8::from(roll == rolled)) - chance;
        for high in 1..=6 {
            if rolled.is_single() {
                weigh(high, 0, surprise(Roll::One(high), 1.0 / 6.0));
                continue;
            }
            for low in 1..=high {
                weigh(high, low, surprise(Roll::Two(high, low), if high == low { 1.0 / 36.0 } else { 2.0 / 36.0 }));
            }
        }
        let of_side = |side: usize| luck[side] + shared * strengths[side];
        std::array::from_fn(|seat| if seat < players { of_side(self.table.team(seat)) } else { 0.0 })
    }
}

#[cfg(test)]
mod tests {
    use crate::game::{Configurable, Evaluate, Game, MAX_SEATS, Next, Notation, Stream};
    use crate::options::Settings;
    use crate::parques::Parques;

    #[test]
    fn luck_averages_zero_under_any_rules() {
        let mut stream = Stream::new(1);
        for _ in 0..60 {
            let game = Parques::with_settings(&Settings::random(Parques::ABOUT.schema, &mut stream));
            let mut state = game.start(0);
            for _ in 0..1500 {
                if game.next(&state) == Next::Chance {
                    let mut sums = [0.0; MAX_SEATS];
                    game.actions(&state, |roll| {
                        let luck = game.luck(&state, roll).unwrap();
                        (0..MAX_SEATS).for_each(|seat| sums[seat] += game.weight(&state, roll) as f32 * luck[seat]);
                    });
                    assert!(sums.iter().all(|sum| sum.abs() < 1e-4), "{sums:?} in {}", game.write_position(&state));
                }
                let Some(action) = game.random_action(&state, stream.draw()) else { break };
                game.apply(&mut state, action);
            }
        }
    }

    #[test]
    fn a_capture_or_a_winning_roll_is_lucky_for_the_roller_and_as_unlucky_for_the_other() {
        let game = Parques::new(&[("players", "2"), ("tokens", "1")]).unwrap();
        for (position, good, bad) in
            [("red=12 yellow=19 turn=red", "5-2", "6-2"), ("red=h7 yellow=h7 turn=red", "4-1", "4-2")]
        {
            let state = game.read_position(position).unwrap();
            let [good, bad] = [good, bad].map(|roll| game.luck(&state, game.read_action(roll).unwrap()).unwrap());
            assert!(good[0] > 0.2 && bad[0] < 0.0 && (good[0] + good[1]).abs() < 1e-5, "{good:?} {bad:?}");
        }
    }
}
