//! A benchmark's plot, read back from its SVG.

use maze_render::Theme;
use maze_render::export::{Plot, Series, Trial};

/// The plot's size in bytes, and its texts.
fn plot(trials: impl Iterator<Item = Trial>) -> (usize, String) {
    let (series, mut out) = (&[Series { name: "a".into(), trials: trials.collect() }], Vec::new());
    let plot = Plot { title: "t", subtitle: "s", series, theme: Theme::Dark, size: None };
    plot.write_svg(&mut out).unwrap();
    let svg = String::from_utf8(out).unwrap();
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    (svg.len(), texts.filter_map(|node| node.text()).collect::<Vec<_>>().join("|"))
}

#[test]
fn ticks_are_round_and_a_wide_range_is_logarithmic() {
    let trial = |n: u32| Trial {
        cost: 0.07 * f64::from(n),
        expanded: 3u64.pow(n),
        seconds: 2.9e-4 * f64::from(n),
    };
    let (_, texts) = plot((1..=10).map(trial));
    for ticks in [
        "expansions (log scale)",
        "|1|10|100|1k|10k|100k|",
        "|0|0.1|0.2|0.3|",
        "|0|500 µs|1 ms|1.5 ms|",
    ] {
        assert!(texts.contains(ticks), "{ticks} in {texts}");
    }
}

#[test]
fn a_plot_of_any_number_of_rows_is_small() {
    let trial = |n: u32| Trial {
        cost: f64::from(n % 997),
        expanded: u64::from(n % 1009),
        seconds: f64::from(n % 1013) / 1e6,
    };
    for count in [0, 1, 41, 100_000] {
        let (bytes, texts) = plot((0..count).map(trial));
        assert!(bytes < 250_000 && texts.contains("medians") == (count > 40), "{count}: {bytes}");
    }
}
