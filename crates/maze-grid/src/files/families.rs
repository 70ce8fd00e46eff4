//! A picture's pixels sorted by hue, and the patches of colour that are marks.

use rustc_hash::FxHashSet;

use super::border::Bounds;
use super::costs::Rgb;
use super::pixels::{Picture, chroma, hue, is_kin, lightness};
use crate::{Cell, Direction};

/// A colour whose channels lie further apart than this is never a grey.
const VIVID: u8 = 70;
const MAX_MARK: usize = 1 << 20;

/// The pixels of about one hue, or the greys.
pub(super) struct Family {
    pub hue: Option<f32>,
    pub count: usize,
    /// Its pixel that is furthest from grey.
    pub example: Cell,
    pub darkest: u8,
    pub lightest: u8,
    /// A colour's first pixels, which are all of them if it could be a mark.
    cells: Vec<Cell>,
    most_chroma: u8,
}

/// A small, compact patch of colour.
pub(super) struct Mark {
    pub cells: Vec<Cell>,
    pub middle: Cell,
    hue: f32,
}

/// Sorts some pixels into their families.
pub(super) fn families(
    picture: &Picture,
    cells: impl Iterator<Item = Cell> + Clone,
) -> Vec<Family> {
    let pale = least_pale_chroma(picture, cells.clone());
    let hue_of = |colour: Rgb| {
        let least = if lightness(colour) >= 64 { pale } else { VIVID };
        (chroma(colour) > least).then(|| hue(colour))
    };
    let mut families: Vec<Family> = Vec::new();
    let mut last = None;
    for cell in cells {
        let colour = picture.pixel(cell);
        let index = match last {
            Some((same, index)) if same == colour => index,
            _ => join(&mut families, hue_of(colour), colour, cell),
        };
        last = Some((colour, index));
        let family = &mut families[index];
        family.count += 1;
        if family.hue.is_some() && family.count <= MAX_MARK {
            family.cells.push(cell);
        }
    }
    families
}

/// Among true greys even a pale tint is a colour. On tinted paper only a vivid one is.
fn least_pale_chroma(picture: &Picture, cells: impl Iterator<Item = Cell>) -> u8 {
    let pale = if picture.is_lossy { 36 } else { 24 };
    let (mut tinted, mut all) = (0, 0);
    for cell in cells.take(MAX_MARK) {
        tinted += usize::from((pale * 2 / 3..=VIVID).contains(&chroma(picture.pixel(cell))));
        all += 1;
    }
    if 7 * tinted <= all { pale } else { VIVID }
}

/// The index of a colour's family, which is founded if need be.
fn join(families: &mut Vec<Family>, hue: Option<f32>, colour: Rgb, cell: Cell) -> usize {
    let is_family = |family: &Family| match family.hue.zip(hue) {
        Some((a, b)) => is_kin(a, b),
        None => family.hue == hue,
    };
    let index = families.iter().position(is_family).unwrap_or(families.len());
    if index == families.len() {
        let (cells, darkest, lightest) = (Vec::new(), u8::MAX, 0);
        families.push(Family {
            hue,
            count: 0,
            example: cell,
            darkest,
            lightest,
            cells,
            most_chroma: 0,
        });
    }
    let family = &mut families[index];
    family.darkest = family.darkest.min(lightness(colour));
    family.lightest = family.lightest.max(lightness(colour));
    if chroma(colour) > family.most_chroma {
        (family.most_chroma, family.example) = (chroma(colour), cell);
    }
    index
}

impl Family {
    /// Its patches, if it is a colour that has only one or two, and those small and compact.
    /// `area` is that of the picture.
    pub fn marks(&self, area: usize) -> Option<Vec<Mark>> {
        let hue = self.hue.filter(|_| self.count <= (area / 7).min(MAX_MARK))?;
        let mut patches = self.patches();
        // What is tiny beside the rest is a fringe.
        patches.retain(|patch| patch.len() * 10 > self.count);
        if !(1..=2).contains(&patches.len()) {
            return None;
        }
        patches.into_iter().map(|cells| Mark::of(cells, hue)).collect()
    }

    /// Whether none of its pixels is more than tinted.
    pub fn is_pale(&self) -> bool {
        self.most_chroma <= VIVID
    }

    fn patches(&self) -> Vec<Vec<Cell>> {
        let mut unvisited: FxHashSet<Cell> = self.cells.iter().copied().collect();
        let mut patches = Vec::new();
        for seed in &self.cells {
            let Some(seed) = unvisited.take(seed) else { continue };
            let (mut patch, mut next) = (vec![seed], 0);
            while let Some(&cell) = patch.get(next) {
                patch.extend(
                    Direction::ALL.iter().filter_map(|&way| unvisited.take(&cell.step(way))),
                );
                next += 1;
            }
            patches.push(patch);
        }
        patches
    }
}

impl Mark {
    /// None unless the patch fills much of the square round it.
    fn of(cells: Vec<Cell>, hue: f32) -> Option<Mark> {
        let (xs, ys) = (cells.iter().map(|cell| cell.x), cells.iter().map(|cell| cell.y));
        let first = Cell::new(xs.clone().min()?, ys.clone().min()?);
        let last = Cell::new(xs.max()?, ys.max()?);
        let side = usize::from((last.x - first.x).max(last.y - first.y)) + 1;
        let centre = Bounds { first, last }.middle();
        let middle = *cells.iter().min_by_key(|cell| cell.distance(centre))?;
        let most_empty = if cells.len() > 12 { 4 } else { 2 };
        (side * side <= most_empty * cells.len()).then_some(Mark { cells, middle, hue })
    }

    /// Green is for go and red for stop. Other marks are taken in reading order.
    pub fn rank(&self) -> impl Ord + use<> {
        let is_green = (80.0..160.0).contains(&self.hue);
        (!is_green, self.hue.abs() < 40.0, self.middle.y, self.middle.x)
    }
}
