//! Runs hot code with the best instructions that this processor has, chosen at run time.

use std::sync::LazyLock;

/// A set of instructions that this processor is known to have. Every level computes the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cpu(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Cpu {
    /// The level that `FAIRBOARD_CPU` names, if the processor has it, and otherwise the best.
    pub(crate) fn best() -> Cpu {
        static BEST: LazyLock<Cpu> = LazyLock::new(|| {
            let levels = Cpu::available();
            let wanted = std::env::var("FAIRBOARD_CPU").unwrap_or_default();
            levels.iter().copied().find(|cpu| cpu.name() == wanted).unwrap_or(levels[levels.len() - 1])
        });
        *BEST
    }

    /// The levels that this processor has, from the plainest.
    pub(crate) fn available() -> Vec<Cpu> {
        #[allow(unused_mut, reason = "only x86-64 has further levels")]
        let mut levels = vec![Cpu(Level::Portable)];
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! has {
                ($($feature:tt),*) => { $(is_x86_feature_detected!($feature))&&* };
            }
            if has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt") {
                levels.push(Cpu(Level::Avx2));
                if has!("avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vpopcntdq", "fma", "f16c") {
                    levels.push(Cpu(Level::Avx512));
                }
            }
        }
        levels
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
        }
    }

    /// Runs `work` with the bit-counting instructions. Only what is inlined into it gains.
    #[inline(always)]
    #[allow(unsafe_code, reason = "the gain is measured in docs/performance.md")]
    pub(crate) fn scalar<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            Level::Portable => work(),
            // SAFETY: only `available` makes these levels, and only after detecting the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::Avx512 => unsafe { with_avx2(work) },
        }
    }

    /// Runs `work` with the widest vectors. Only what is inlined into it gains.
    #[inline(always)]
    #[allow(unsafe_code, reason = "the gain is measured in docs/performance.md")]
    pub(crate) fn vector<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            // SAFETY: only `available` makes this level, and only after detecting the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(work) },
            _ => self.scalar(work),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}
