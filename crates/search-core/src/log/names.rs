//! Numbering nodes by their JSON.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Distinct texts, numbered from 0 in the order in which they were first seen.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// The texts, end to end.
    text: String,
    ends: Vec<usize>,
    /// Each name's number, with enough of its hash to grow the table without reading the names.
    table: HashTable<(u32, u32)>,
}

impl Names {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The length of all the texts together.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Makes room for more names, of this many bytes in all. False if there is no memory for them.
    pub fn reserve(&mut self, names: usize, bytes: usize) -> bool {
        self.text.try_reserve(bytes).is_ok()
            && self.ends.try_reserve(names).is_ok()
            && self.table.try_reserve(names, |&(hash, _)| widen(hash)).is_ok()
    }

    /// The text with a number.
    #[inline]
    pub fn get(&self, number: u32) -> &str {
        let number = number as usize;
        &self.text[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
    }

    /// The number of a text, if it has one.
    #[inline]
    pub fn find(&self, name: &str) -> Option<u32> {
        self.find_hashed(name, FxBuildHasher.hash_one(name) as u32)
    }

    /// The number of a text, which is the next one if the text is new.
    #[inline]
    pub fn intern(&mut self, name: &str) -> u32 {
        let hash = FxBuildHasher.hash_one(name) as u32;
        self.find_hashed(name, hash).unwrap_or_else(|| {
            let number = self.ends.len() as u32;
            self.table.insert_unique(widen(hash), (hash, number), |&(hash, _)| widen(hash));
            self.text.push_str(name);
            self.ends.push(self.text.len());
            number
        })
    }

    #[inline]
    fn find_hashed(&self, name: &str, hash: u32) -> Option<u32> {
        let is_it = |&(other, number): &(u32, u32)| other == hash && self.get(number) == name;
        self.table.find(widen(hash), is_it).map(|&(_, number)| number)
    }
}

/// The table reads both the top and the bottom bits of a hash.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15) & !u64::from(u32::MAX) | u64::from(hash)
}
