//! Parsers for the values of flags.

use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};

/// Parses a name with `FromStr`, which allows aliases, and lists the choices for help and completion.
#[derive(Clone)]
pub struct OneOf<T: 'static>(pub &'static [T], pub fn(T) -> &'static str);

impl<T> TypedValueParser for OneOf<T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Copy + Send + Sync,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|&choice| PossibleValue::new(self.1(choice)))))
    }
}

/// A whole number above 0, which may have commas or underscores between its digits.
pub fn count(text: &str) -> Result<u64, &'static str> {
    text.replace([',', '_'], "")
        .parse()
        .ok()
        .filter(|&count| count > 0)
        .ok_or("expected a whole number above 0")
}
