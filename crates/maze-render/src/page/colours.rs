//! A theme's colours and a legend's keys, for a page.

use serde_json::{Map, Value, json};

use crate::map::{ROUGHEST, SOLID, Spot};
use crate::palette::{Rgb, contrast};
use crate::{Fill, Key, SHADES, Sample, Theme};

fn hex([r, g, b]: Rgb) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// Every fill. The page counts on the explored ones coming first, by side and then by shade.
fn fills() -> Vec<Fill> {
    use Fill::*;
    let explored = (0..SHADES).map(Explored).chain((0..SHADES).map(ExploredBack));
    let others = [
        Floor,
        Replaced,
        Both,
        OnlyFirst,
        OnlySecond,
        Frontier,
        FrontierBack,
        Route,
        FirstPath,
        SecondPath,
        Better,
        Path,
        Current,
        Goal,
        Start,
        Involved,
        Fault,
    ];
    explored.chain(others).collect()
}

/// Each fill's number, by its name.
pub(super) fn fill_numbers() -> Value {
    let named = fills().into_iter().zip(0..).skip(2 * usize::from(SHADES));
    let mut numbers: Map<_, _> =
        named.map(|(fill, number)| (format!("{fill:?}"), json!(number))).collect();
    numbers.insert("shades".into(), SHADES.into());
    numbers.into()
}

pub(super) fn colours(theme: Theme) -> Value {
    let each =
        |colour: &dyn Fn(Fill) -> Rgb| fills().into_iter().map(colour).map(hex).collect::<Value>();
    let grounds = |under| {
        let open =
            (0..=ROUGHEST).map(move |roughness| Spot { under, roughness, ..Spot::default() });
        let wall = Spot { under, wall: SOLID, ..Spot::default() };
        open.chain([wall]).map(|spot| hex(theme.ground(spot))).collect::<Value>()
    };
    json!({
        "page": hex(theme.page()),
        "ink": hex(theme.ink()),
        "faint": hex(theme.faint_ink()),
        "road": hex(theme.road()),
        "accent": hex(theme.accent()),
        "fills": each(&|fill| theme.fill(fill)),
        "strokes": each(&|fill| theme.stroke(fill)),
        "inks": each(&|fill| contrast(theme.fill(fill))),
        "grounds": fills().into_iter().map(grounds).collect::<Value>(),
    })
}

/// Each key as its shape, its fill's number or its text, and its meaning.
pub(super) fn keys(keys: &[Key]) -> Value {
    let number = |fill| fills().iter().position(|&other| other == fill);
    let key = |Key { sample, meaning }: &Key| match *sample {
        Sample::Line(fill)
        | Sample::Fill(
            fill @ (Fill::Route | Fill::Better | Fill::Path | Fill::FirstPath | Fill::SecondPath),
        ) => {
            json!({"shape": "line", "fill": number(fill), "meaning": meaning})
        }
        Sample::Fill(fill) => {
            let shape = if fill.is_overlay() {
                "disc"
            } else if fill == Fill::Replaced {
                "dashed"
            } else {
                "square"
            };
            json!({"shape": shape, "fill": number(fill), "meaning": meaning})
        }
        Sample::Terrain => json!({"shape": "terrain", "meaning": meaning}),
        Sample::Text(text) => json!({"shape": "text", "text": text, "meaning": meaning}),
    };
    keys.iter().map(key).collect()
}
