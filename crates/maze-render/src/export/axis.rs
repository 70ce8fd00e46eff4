//! A plot's axis: its range, its round ticks and their labels.

/// What an axis counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Plain,
    Seconds,
}

impl Unit {
    /// A round number, with the prefix that keeps it short.
    pub fn label(self, value: f64) -> String {
        let prefixes = match self {
            Unit::Plain => [(1.0, ""), (1e3, "k"), (1e6, "M"), (1e9, "G")],
            Unit::Seconds => [(1e-9, " ns"), (1e-6, " µs"), (1e-3, " ms"), (1.0, " s")],
        };
        let round = |value: f64| format!("{value:.2e}").parse().unwrap_or(value);
        let fitting = prefixes.into_iter().rfind(|&(factor, _)| round(value) >= factor);
        let (factor, prefix) = fitting.unwrap_or(prefixes[0]);
        match round(value / factor) {
            0.0 => "0".into(),
            rest if (1e-4..1e3).contains(&rest) => format!("{rest}{prefix}"),
            _ => format!("{:e}", round(value)),
        }
    }
}

pub(super) struct Axis {
    pub is_log: bool,
    /// At least two, rising from one end of the axis to the other.
    pub ticks: Vec<f64>,
}

impl Axis {
    /// An axis for some values, with at most so many steps. It is logarithmic if the greatest value
    /// is more than `skew` times the lower quartile, which would be crowded against zero.
    pub fn new(values: impl Iterator<Item = f64>, steps: f64, skew: f64) -> Axis {
        let mut values: Vec<_> = values.filter(|&value| value > 0.0).collect();
        values.sort_unstable_by(f64::total_cmp);
        let (most, steps) = (values.last().copied().unwrap_or(1.0), steps.floor().max(2.0));
        if values.get(values.len() / 4).is_some_and(|quartile| most > skew * quartile) {
            let (low, high) = (values[0].log10().floor(), most.log10().ceil());
            let stride = ((high - low) / steps).ceil();
            let powers =
                (0..=((high - low) / stride).ceil() as u32).map(|n| low + f64::from(n) * stride);
            return Axis { is_log: true, ticks: powers.map(|power| 10f64.powf(power)).collect() };
        }
        let power = 10f64.powf((most / steps).log10().floor());
        let mut round = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        let step = round.find(|step| step * steps >= most).unwrap_or(10.0 * power);
        // Counts have no ticks between whole numbers.
        let step =
            if values.iter().all(|value| value.fract() == 0.0) { step.max(1.0) } else { step };
        let ticks = (0..=(most / step).ceil() as u32).map(|n| f64::from(n) * step);
        Axis { is_log: false, ticks: ticks.collect() }
    }

    /// How far along a value lies, from 0 to 1. On a logarithmic axis, zero is at the low end.
    pub fn share(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        if self.is_log { (value.max(low) / low).ln() / (high / low).ln() } else { value / high }
    }
}
