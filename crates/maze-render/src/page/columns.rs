//! Lists of whole numbers, written so that they compress well. `columns.js` reads them.
//!
//! A number is a zigzag varint. Most are the difference from one that is nearly the same.

use serde_json::{Value, json};

/// For each item, an earlier one that it resembles, if any.
pub(super) type Likes<'a> = &'a [Option<u32>];

/// Each method adds a column, and returns its place and length for the page's header.
#[derive(Debug, Default)]
pub(super) struct Columns {
    pub bytes: Vec<u8>,
}

impl Columns {
    pub fn plain(&mut self, values: impl IntoIterator<Item = i64>) -> Value {
        let (start, mut count) = (self.bytes.len(), 0usize);
        for value in values {
            let mut rest = (value << 1 ^ value >> 63) as u64;
            while rest >= 0x80 {
                self.bytes.push(rest as u8 | 0x80);
                rest >>= 7;
            }
            self.bytes.push(rest as u8);
            count += 1;
        }
        json!([start, count])
    }

    /// Each value less the one before it.
    pub fn running(&mut self, values: impl IntoIterator<Item = impl Into<i64>>) -> Value {
        let mut last = 0;
        self.plain(
            values
                .into_iter()
                .map(Into::into)
                .map(|value| value - std::mem::replace(&mut last, value)),
        )
    }

    /// Each value less that of the item that it is like.
    pub fn inherited(&mut self, values: &[i64], likes: Likes) -> Value {
        let base = |like: &Option<u32>| like.map_or(0, |like| values[like as usize]);
        self.plain(values.iter().zip(likes).map(|(value, like)| value - base(like)))
    }

    /// Texts as their lengths, and each byte less the same byte of the text that it is like.
    pub fn texts(&mut self, texts: &[String], likes: Likes) -> Value {
        let lengths: Vec<i64> = texts.iter().map(|text| text.len() as i64).collect();
        let bytes = texts.iter().zip(likes).flat_map(|(text, like)| {
            let model =
                like.map_or("", |like| &texts[like as usize]).bytes().chain(std::iter::repeat(0));
            text.bytes().zip(model).map(|(byte, model)| i64::from(byte) - i64::from(model))
        });
        json!({"lengths": self.inherited(&lengths, likes), "bytes": self.plain(bytes)})
    }
}
