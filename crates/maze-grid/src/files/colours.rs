//! What the colours within a picture's maze mean: which are walls, and which mark the ends.

use super::border::Bounds;
use super::families::{Family, Mark, families};
use super::palette::Palette;
use super::pixels::{Picture, chroma, lightness};
use crate::Cell;

/// Lightnesses closer than this differ only by noise.
pub(super) const LEAST_CONTRAST: u8 = 16;

pub(super) struct Colours {
    /// A pixel less light than this is a wall.
    pub threshold: u8,
    pub marks: Vec<Mark>,
}

/// A pixel of each colour that may be a wall or open ground, the least common first.
pub(super) struct Doubtful(pub Vec<Cell>);

impl Colours {
    /// Judges the pixels within `bounds` that have no price.
    pub fn of(picture: &Picture, palette: &Palette, bounds: Bounds) -> Result<Colours, Doubtful> {
        let unpriced = bounds.cells().filter(|&cell| palette.price(cell).is_none());
        let (mut ground, mut marked) = (Vec::new(), Vec::new());
        for family in families(picture, unpriced.clone()) {
            match family.marks(picture.size.area()) {
                // Compression leaves a tint round whatever has a colour.
                _ if picture.is_lossy
                    && family.hue.is_some()
                    && family.is_pale()
                    && family.count < 16 => {}
                Some(marks) => marked.push((family, marks)),
                None => ground.push(family),
            }
        }
        // On a plain ground, patches of colour are all the walls there are.
        if contrast(&ground).is_none() && palette.is_empty() {
            ground.extend(marked.drain(..).map(|(family, _)| family));
        }
        let has_colours = !marked.is_empty() || !palette.is_empty();
        ground.retain(|family| !is_fringe(family, bounds, picture.is_lossy && has_colours));
        check_two_shades(&ground, palette)?;
        let range = contrast(&ground);
        let marks: Vec<Mark> = marked.into_iter().flat_map(|(_, marks)| marks).collect();
        if let Some(range) = range.filter(|_| picture.is_lossy) {
            check_no_lost_marks(picture, unpriced, range, &marks)?;
        }
        Ok(Colours {
            threshold: range.map_or(128, |(dark, light)| dark.midpoint(light) + 1),
            marks,
        })
    }
}

/// Whether there is more within `bounds` than marks on a plain ground.
pub(super) fn has_contrast(picture: &Picture, bounds: Bounds) -> bool {
    let is_grey = |cell: &Cell| chroma(picture.pixel(*cell)) < LEAST_CONTRAST;
    let mut greys = bounds.cells().filter(is_grey).map(|cell| lightness(picture.pixel(cell)));
    if greys.next().is_some_and(|first| greys.any(|grey| grey.abs_diff(first) >= LEAST_CONTRAST)) {
        return true;
    }
    let mut ground = families(picture, bounds.cells());
    ground.retain(|family| family.marks(picture.size.area()).is_none());
    contrast(&ground).is_some()
}

/// The least and the greatest lightness, if they differ by more than noise.
fn contrast(families: &[Family]) -> Option<(u8, u8)> {
    let darkest = families.iter().map(|family| family.darkest).min()?;
    let lightest = families.iter().map(|family| family.lightest).max()?;
    (lightest - darkest >= LEAST_CONTRAST).then_some((darkest, lightest))
}

/// Whether a colour is only some stray pixels. More of those lie round colours that have bled.
fn is_fringe(family: &Family, bounds: Bounds, has_bled: bool) -> bool {
    let is_rare = family.count * 500 < bounds.area();
    family.hue.is_some()
        && (is_rare && (family.count < 16 || has_bled) || has_bled && family.is_pale())
}

/// Walls and ground account for two shades. Once one colour has a price, every colour needs one.
fn check_two_shades(ground: &[Family], palette: &Palette) -> Result<(), Doubtful> {
    let shades = |family: &Family| match family.hue {
        None if family.lightest - family.darkest >= 4 * LEAST_CONTRAST => 2,
        _ => 1,
    };
    let mut coloured: Vec<&Family> = ground.iter().filter(|family| family.hue.is_some()).collect();
    if coloured.is_empty() || palette.is_empty() && ground.iter().map(shades).sum::<usize>() <= 2 {
        return Ok(());
    }
    coloured.sort_by_key(|family| family.count);
    Err(Doubtful(coloured.iter().map(|family| family.example).collect()))
}

/// JPEG keeps the lightness of a mark one or two pixels wide, but not its colour. So among
/// corridors that narrow, a pixel half way between wall and ground may have been anything.
fn check_no_lost_marks(
    picture: &Picture,
    cells: impl Iterator<Item = Cell>,
    (dark, light): (u8, u8),
    marks: &[Mark],
) -> Result<(), Doubtful> {
    let quarter = (light - dark) / 4;
    let (mut area, mut edges, mut middling) = (0, 0, Vec::new());
    let mut previous = dark;
    for cell in cells {
        let value = lightness(picture.pixel(cell));
        area += 1;
        edges += usize::from(value.abs_diff(previous) > 2 * quarter);
        previous = value;
        let is_middling = (dark + quarter..light - quarter).contains(&value);
        if is_middling && middling.len() < 8 && !marks.iter().any(|mark| mark.cells.contains(&cell))
        {
            middling.push(cell);
        }
    }
    if 8 * edges > area && !middling.is_empty() { Err(Doubtful(middling)) } else { Ok(()) }
}
