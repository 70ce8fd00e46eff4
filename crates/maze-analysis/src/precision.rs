//! When two of a log's numbers are equal.

/// How finely a log writes a kind of number, such as its `g`s. Whole numbers are exact to six
/// decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Precision {
    absolute: f64,
    relative: f64,
}

impl Precision {
    /// As our own logs write costs: to six decimals.
    pub const SIX_DECIMALS: Precision = Precision { absolute: 5.1e-7, relative: 1e-13 };
    /// As C++ prints them, and so as Posthoc's traces have them.
    pub const SIX_DIGITS: Precision = Precision { absolute: 5.1e-7, relative: 5.1e-6 };

    /// The coarsest rounding that could have left these numbers. Fewer than four decimals are taken
    /// for the costs' own, and not for rounding.
    pub(crate) fn of(numbers: impl Iterator<Item = f64>) -> Precision {
        let (mut decimals, mut has_six_digits, mut is_single) = (0, true, true);
        for number in numbers.map(f64::abs).filter(|&number| number > 0.0) {
            if number.fract() == 0.0 {
                has_six_digits &= number < 1e6 || number % 10.0 == 0.0;
                continue;
            }
            let needed = (1..=6).find(|&decimals| has_decimals(number, decimals)).unwrap_or(7);
            let before_point = number.log10().floor() as i32 + 1;
            decimals = decimals.max(needed);
            has_six_digits &= has_decimals(number, 6 - before_point);
            // However a 32-bit float is printed, it rounds to the digits shown.
            let half_digit = 0.51 * 10f64.powi(-needed.min(6));
            is_single &= (f64::from(number as f32) - number).abs() <= half_digit;
        }
        let relative = match (decimals, has_six_digits, is_single) {
            (0, ..) => return Precision { relative: 0.0, ..Precision::SIX_DECIMALS },
            (_, true, _) => Precision::SIX_DIGITS.relative,
            (_, _, true) => f64::from(f32::EPSILON),
            _ => Precision::SIX_DECIMALS.relative,
        };
        Precision { absolute: 0.51 * 10f64.powi(-decimals.clamp(4, 6)), relative }
    }

    /// The coarser of two.
    pub(crate) fn or(self, other: Precision) -> Precision {
        Precision {
            absolute: self.absolute.max(other.absolute),
            relative: self.relative.max(other.relative),
        }
    }

    /// How far a written number may be from the one that its program held.
    #[inline]
    pub fn error(self, number: f64) -> f64 {
        self.absolute + (self.relative + 1e-14) * number.abs()
    }
}

fn has_decimals(number: f64, decimals: i32) -> bool {
    let shifted = number * 10f64.powi(decimals);
    (shifted - shifted.round()).abs() <= 4.0 * f64::EPSILON * shifted
}

/// How far a program's idea of a true cost may be from it: enough for 1.4142 to be √2. A cost that
/// can be written down has no excuse.
#[inline]
pub(crate) fn approximation(cost: f64) -> f64 {
    let thousandths = cost * 1e3;
    if (thousandths - (thousandths + 0.5) as i64 as f64).abs() < 1e-6 {
        1e-12 * cost
    } else {
        1e-4 * cost
    }
}

/// Whether a written number is a fraction rounded to four decimals or more, or to six digits.
#[cold]
pub(crate) fn is_rounding_of(written: f64, exact: f64) -> bool {
    let six_digits = (5.0 - exact.abs().log10().floor()).clamp(0.0, 6.0) as i32;
    let rounds_at = |decimals: i32| {
        has_decimals(written, decimals) && (written - exact).abs() <= 0.51 * 10f64.powi(-decimals)
    };
    // A whole number that is off by one is wrong, however large.
    exact.fract() != 0.0 && [4, 5, 6, six_digits].into_iter().any(rounds_at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_number_may_be_rounded_as_programs_print() {
        for (written, exact) in [(0.000367, 0.00036718), (0.0183, 0.018342), (46741.4, 46741.416)] {
            assert!(is_rounding_of(written, exact));
        }
        for (written, exact) in
            [(0.018, 0.018342), (46741.0, 46741.416), (1e6, 1_000_001.0), (1.0, 0.0)]
        {
            assert!(!is_rounding_of(written, exact));
        }
    }

    #[test]
    fn rounding_is_allowed_only_as_far_as_the_numbers_show_it() {
        let error_at = |numbers: &[f64], at| Precision::of(numbers.iter().copied()).error(at);
        assert!(error_at(&[1e6, 1_000_090.0], 1e6) < 1e-6);
        assert!(error_at(&[1005.735291, 123456.789012], 1e5) < 1e-6);
        assert!((4e-4..1e-3).contains(&error_at(&[2.41421, 123.456], 123.456)));
        assert!((5e-4..1e-3).contains(&error_at(&[2.4142137, 5000.4141], 5000.0)));
        assert!(approximation(2f64.sqrt()) > 1.4e-5 && approximation(700.25) < 1e-6);
    }
}
