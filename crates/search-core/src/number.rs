//! Costs as logs and messages spell them.

use std::fmt;

/// A cost as logs and messages spell it: at most six decimals, and none if it is whole.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "log", derive(serde::Deserialize))]
pub struct Number(pub f64);

impl Number {
    #[inline]
    fn rounded(self) -> f64 {
        // From here on a float has no sixth decimal, and the product could overflow.
        if self.0.abs() >= 4e9 {
            return self.0;
        }
        (self.0 * 1e6 + 0.5f64.copysign(self.0)) as i64 as f64 / 1e6
    }
}

#[cfg(feature = "log")]
impl serde::Serialize for Number {
    #[inline]
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = self.rounded();
        if value as i64 as f64 == value {
            serializer.serialize_i64(value as i64)
        } else {
            serializer.serialize_f64(value)
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rounded() {
            huge if huge.abs() >= 1e16 => f.pad(&format!("{huge:e}")),
            value => f.pad(&value.to_string()),
        }
    }
}
