//! What a picture's colours mean: which are walls, and which mark the ends.

use std::collections::HashSet;

use super::Cause;
use super::border::Bounds;
use crate::{Cell, Direction, Size};

pub(super) type Rgb = [u8; 3];

/// A colour whose channels lie further apart than this is not a grey.
const LEAST_CHROMA: u8 = 70;
/// Lightnesses closer than this differ only by noise.
const LEAST_CONTRAST: u8 = 16;
const MAX_MARK: usize = 1 << 20;

#[inline]
pub(super) fn lightness([red, green, blue]: Rgb) -> u8 {
    ((299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000) as u8
}

/// The angle on the colour wheel in degrees, or none for a grey.
#[inline]
fn hue([red, green, blue]: Rgb) -> Option<f32> {
    if red.max(green).max(blue) - red.min(green).min(blue) <= LEAST_CHROMA {
        return None;
    }
    let [red, green, blue] = [red, green, blue].map(f32::from);
    Some((3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees())
}

fn hue_distance(a: f32, b: f32) -> f32 {
    180.0 - ((a - b).abs() - 180.0).abs()
}

/// A small, compact patch of colour.
pub(super) struct Mark {
    pub cells: Vec<Cell>,
    pub middle: Cell,
    hue: f32,
}

pub(super) struct Colours {
    /// A pixel less light than this is a wall.
    pub threshold: u8,
    /// The likelier start comes first.
    pub marks: Vec<Mark>,
}

/// The pixels of about one hue, or the greys.
struct Family {
    hue: Option<f32>,
    example: Rgb,
    count: usize,
    /// Its first pixels, which are all of them if it could be a mark.
    cells: Vec<Cell>,
    darkest: u8,
    lightest: u8,
}

impl Colours {
    /// Judges by the pixels `inside` any frame, or by all if those are all alike.
    pub fn of(inside: Bounds, size: Size, pixel: impl Fn(Cell) -> Rgb) -> Result<Colours, Cause> {
        let (mut ground, mut marks) = (families(inside, &pixel), Vec::new());
        let area: usize = ground.iter().map(|family| family.count).sum();
        for family in std::mem::take(&mut ground) {
            match family.marks(size.area()) {
                Some(found) => marks.push((family, found)),
                None => ground.push(family),
            }
        }
        if contrast(&ground).is_none() && inside != Bounds::of(size) {
            return Colours::of(Bounds::of(size), size, pixel);
        }
        // On a plain ground, patches of colour are all the walls there are.
        if contrast(&ground).is_none() {
            ground.extend(marks.drain(..).map(|(family, _)| family));
        }
        // A few stray pixels are the fringes that compression leaves.
        ground.retain(|family| family.hue.is_none() || family.count * 500 >= area);
        let shades = |family: &Family| match family.hue {
            None if family.lightest - family.darkest >= 4 * LEAST_CONTRAST => 2,
            _ => 1,
        };
        let coloured = ground.iter().filter(|family| family.hue.is_some());
        if let Some(odd) = coloured.min_by_key(|family| family.count)
            && ground.iter().map(shades).sum::<usize>() > 2
        {
            return Err(Cause::Colour(odd.example, odd.cells[0]));
        }
        let mut marks: Vec<Mark> = marks.into_iter().flat_map(|(_, found)| found).collect();
        // Green is for go and red for stop. Other marks are taken in reading order.
        let rank = |mark: &Mark| {
            let is_near = |hue| hue_distance(mark.hue, hue) < 40.0;
            (!is_near(120.0), is_near(0.0), mark.middle.y, mark.middle.x)
        };
        marks.sort_by_key(rank);
        let threshold = contrast(&ground).map_or(128, |(dark, light)| dark.midpoint(light) + 1);
        Ok(Colours { threshold, marks })
    }
}

fn families(bounds: Bounds, pixel: impl Fn(Cell) -> Rgb) -> Vec<Family> {
    let mut families: Vec<Family> = Vec::new();
    let mut last = None;
    for cell in bounds.cells() {
        let colour = pixel(cell);
        let index = match last {
            Some((same, index)) if same == colour => index,
            _ => {
                let hue = hue(colour);
                let is_kin = |family: &Family| match family.hue.zip(hue) {
                    Some((a, b)) => hue_distance(a, b) < 30.0,
                    None => family.hue == hue,
                };
                let index = families.iter().position(is_kin).unwrap_or(families.len());
                if index == families.len() {
                    let (cells, darkest, lightest) = (Vec::new(), u8::MAX, 0);
                    families.push(Family {
                        hue,
                        example: colour,
                        count: 0,
                        cells,
                        darkest,
                        lightest,
                    });
                }
                let family = &mut families[index];
                family.darkest = family.darkest.min(lightness(colour));
                family.lightest = family.lightest.max(lightness(colour));
                index
            }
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

/// The least and the greatest lightness, if they differ by more than noise.
fn contrast(families: &[Family]) -> Option<(u8, u8)> {
    let darkest = families.iter().map(|family| family.darkest).min()?;
    let lightest = families.iter().map(|family| family.lightest).max()?;
    (lightest - darkest >= LEAST_CONTRAST).then_some((darkest, lightest))
}

impl Family {
    /// Its patches, if it is a colour that has only one or two, and those small and compact.
    fn marks(&self, area: usize) -> Option<Vec<Mark>> {
        let hue = self.hue.filter(|_| self.count <= (area / 7).min(MAX_MARK))?;
        let mut unvisited: HashSet<Cell> = self.cells.iter().copied().collect();
        let mut patches = Vec::new();
        for &seed in &self.cells {
            let mut patch: Vec<Cell> = unvisited.take(&seed).into_iter().collect();
            let mut next = 0;
            while let Some(&cell) = patch.get(next) {
                patch.extend(
                    Direction::ALL.iter().filter_map(|&way| unvisited.take(&cell.step(way))),
                );
                next += 1;
            }
            // What is tiny beside the rest is a fringe.
            if patch.len() * 10 > self.count {
                patches.push(patch);
            }
        }
        let mark = |cells: Vec<Cell>| {
            let span = |of: fn(&Cell) -> u16| {
                Some((cells.iter().map(of).min()?, cells.iter().map(of).max()?))
            };
            let ((left, right), (top, bottom)) = (span(|cell| cell.x)?, span(|cell| cell.y)?);
            let side = usize::from((right - left).max(bottom - top)) + 1;
            let centre = Cell::new(left.midpoint(right), top.midpoint(bottom));
            let middle = *cells.iter().min_by_key(|cell| cell.distance(centre))?;
            (side * side <= 2 * cells.len() || cells.len() > 12 && side * side <= 4 * cells.len())
                .then_some(Mark { cells, middle, hue })
        };
        (1..=2).contains(&patches.len()).then(|| patches.into_iter().map(mark).collect()).flatten()
    }
}
