//! Exponentials and logarithms from plain arithmetic. The standard library's may differ between platforms.

use std::f32::consts::{LN_2, LOG2_E, SQRT_2};

/// `e` to a power of at most 0. It is exactly 0 below −40, which keeps later products from being subnormal.
#[inline(always)]
pub(super) fn exp(x: f32) -> f32 {
    if x < -40.0 {
        return 0.0;
    }
    let twos = (x * LOG2_E - 0.5) as i32;
    let rest = x - twos as f32 * LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    series * f32::from_bits(((twos + 127) as u32) << 23)
}

/// The natural logarithm of a positive number. That of 0 is about −88.
#[inline(always)]
pub(super) fn ln(x: f32) -> f32 {
    let twos = (x * SQRT_2).to_bits().cast_signed() / (1 << 23) - 127;
    let rest = f32::from_bits(x.to_bits().wrapping_sub((twos << 23).cast_unsigned()));
    let ratio = (rest - 1.0) / (rest + 1.0);
    let square = ratio * ratio;
    twos as f32 * LN_2 + 2.0 * ratio * (1.0 + square * (1.0 / 3.0 + square * (0.2 + square * (1.0 / 7.0))))
}

/// A draw as a number strictly between 0 and 1.
#[inline(always)]
pub(super) fn uniform(draw: u32) -> f32 {
    ((draw >> 9) as f32 + 0.5) / (1 << 23) as f32
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_functions_agree_with_the_standard_ones() {
        for hundredths in 0..4000 {
            let x = hundredths as f32 / -100.0;
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-5, "{x}");
            assert!((super::ln(x.exp()) - x).abs() < 1e-5, "{x}");
            assert!((super::ln((-x).exp()) + x).abs() < 1e-5, "{x}");
        }
        assert_eq!([super::exp(0.0), super::exp(-1000.0), super::ln(1.0)], [1.0, 0.0, 0.0]);
    }
}
