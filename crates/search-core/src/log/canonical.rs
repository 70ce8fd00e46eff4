//! One spelling for each JSON value, so that equal nodes have equal text.

use std::borrow::Cow;
use std::fmt::Write;

use jiter::{Jiter, JiterError, Peek};

use super::{Cause, MAX_VALUE};

const MAX_DEPTH: usize = 128;

/// A value without spaces, with its keys sorted and with `2.0` as `2`. Integers keep every digit.
///
/// ```
/// let json = r#"{"b": [1.0, 18446744073709551617], "a": "\u00e9"}"#;
/// let spelled = search_core::log::canonical(json).unwrap();
/// assert_eq!(spelled, r#"{"a":"é","b":[1,18446744073709551617]}"#);
/// ```
pub fn canonical(json: &str) -> Result<Cow<'_, str>, Cause> {
    if json.len() > MAX_VALUE {
        return Err(Cause::LongValue);
    }
    // A string without escapes has only one spelling, and so have integers without spaces.
    let is_integers = || json.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b',' | b'[' | b']'));
    if json.starts_with('"') && !json.contains('\\') || is_integers() {
        return Ok(json.into());
    }
    let mut speller = Speller { json: Jiter::new(json.as_bytes()), text: json };
    let mut spelled = String::with_capacity(json.len());
    let first = speller.json.peek()?;
    speller.value(first, MAX_DEPTH, &mut spelled)?;
    Ok(spelled.into())
}

impl From<JiterError> for Cause {
    fn from(error: JiterError) -> Cause {
        Cause::BadValue(error.error_type.to_string())
    }
}

struct Speller<'a> {
    json: Jiter<'a>,
    text: &'a str,
}

impl Speller<'_> {
    fn value(&mut self, peek: Peek, depth: usize, out: &mut String) -> Result<(), Cause> {
        let too_deep = || Cause::BadValue(format!("a node may be nested at most {MAX_DEPTH} deep"));
        match peek {
            Peek::Array => self.array(depth.checked_sub(1).ok_or_else(too_deep)?, out),
            Peek::Object => self.object(depth.checked_sub(1).ok_or_else(too_deep)?, out),
            Peek::String => {
                push_string(self.json.known_str()?, out);
                Ok(())
            }
            _ => {
                let start = self.json.current_index();
                self.json.known_skip(peek)?;
                push_scalar(&self.text[start..self.json.current_index()], out)
            }
        }
    }

    fn array(&mut self, depth: usize, out: &mut String) -> Result<(), Cause> {
        out.push('[');
        let mut next = self.json.known_array()?;
        while let Some(peek) = next {
            self.value(peek, depth, out)?;
            next = self.json.array_step()?;
            out.extend(next.map(|_| ','));
        }
        out.push(']');
        Ok(())
    }

    fn object(&mut self, depth: usize, out: &mut String) -> Result<(), Cause> {
        let mut fields = std::collections::BTreeMap::new();
        let mut next = self.json.known_object()?.map(str::to_owned);
        while let Some(key) = next {
            let (peek, mut value) = (self.json.peek()?, String::new());
            self.value(peek, depth, &mut value)?;
            fields.insert(key, value);
            next = self.json.next_key()?.map(str::to_owned);
        }
        out.push('{');
        for (n, (key, value)) in fields.iter().enumerate() {
            out.extend((n > 0).then_some(','));
            push_string(key, out);
            out.extend([":", value]);
        }
        out.push('}');
        Ok(())
    }
}

fn push_string(text: &str, out: &mut String) {
    if text.contains(|c: char| c < ' ' || c == '"' || c == '\\') {
        out.push_str(&serde_json::Value::from(text).to_string());
    } else {
        out.extend(["\"", text, "\""]);
    }
}

/// A number, `true`, `false` or `null`.
fn push_scalar(written: &str, out: &mut String) -> Result<(), Cause> {
    let is_integer = !written.contains(['.', 'e', 'E']) && written != "-0";
    match written.parse::<f64>() {
        Ok(number) if !is_integer && !number.is_finite() => return Err(Cause::NotFinite),
        Ok(number) if !is_integer && number.fract() == 0.0 && number.abs() < 9e15 => {
            write!(out, "{}", number as i64).unwrap_or_default();
        }
        Ok(number) if !is_integer => out.push_str(&serde_json::Value::from(number).to_string()),
        _ => out.push_str(written),
    }
    Ok(())
}
