//! Durations as Go reads and prints them: `90m` is `1h30m0s`.

use std::fmt;
use std::str::FromStr;

use jiff::SignedDuration;

use super::Error;

const SECOND: u64 = 1_000_000_000;
const UNITS: [(&str, u64); 8] = [
    ("ns", 1),
    ("us", 1_000),
    ("µs", 1_000),
    ("μs", 1_000),
    ("ms", 1_000_000),
    ("s", SECOND),
    ("m", 60 * SECOND),
    ("h", 3600 * SECOND),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GoDuration(pub SignedDuration);

impl FromStr for GoDuration {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_nanos(text)
            .map(|nanos| Self(SignedDuration::from_nanos(nanos)))
            .ok_or_else(|| Error::new(format!("{text:?} is not a duration such as 90s or 1h30m")))
    }
}

fn parse_nanos(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut total: i64 = 0;
    loop {
        let (number, after) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (unit, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let (_, scale) = UNITS.iter().find(|(name, _)| *name == unit)?;
        total = total.checked_add(scaled(number, *scale)?)?;
        rest = after;
        if rest.is_empty() {
            return Some(if text.starts_with('-') { -total } else { total });
        }
    }
}

/// A decimal number of units of `scale` nanoseconds.
fn scaled(number: &str, scale: u64) -> Option<i64> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // Further digits are below a nanosecond.
    let fraction = if fraction.contains('.') { return None } else { &fraction[..fraction.len().min(18)] };
    let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
    i64::try_from(digits.checked_mul(scale.into())? / 10u128.pow(fraction.len() as u32)).ok()
}

impl fmt::Display for GoDuration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_negative() {
            f.write_str("-")?;
        }
        let length = self.0.unsigned_abs();
        let (seconds, nanos) = (length.as_secs(), u64::from(length.subsec_nanos()));
        match (seconds, nanos) {
            (0, 1..1_000) => write!(f, "{nanos}ns"),
            (0, 1_000..1_000_000) => write!(f, "{}µs", decimal(nanos, 3)),
            (0, 1_000_000..) => write!(f, "{}ms", decimal(nanos, 6)),
            _ => {
                if seconds >= 3600 {
                    write!(f, "{}h", seconds / 3600)?;
                }
                if seconds >= 60 {
                    write!(f, "{}m", seconds / 60 % 60)?;
                }
                write!(f, "{}s", decimal(seconds % 60 * SECOND + nanos, 9))
            }
        }
    }
}

/// `value` divided by 10 to the `places`, with no trailing zeros.
fn decimal(value: u64, places: usize) -> String {
    let scale = 10u64.pow(places as u32);
    let text = format!("{}.{:0places$}", value / scale, value % scale);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_the_canonical_form() {
        for (text, canonical) in
            [("90m", "1h30m0s"), ("1.5h", "1h30m0s"), ("0", "0s"), ("163840ms", "2m43.84s"), ("-.5ms", "-500µs")]
        {
            assert_eq!(text.parse::<GoDuration>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn refuses_what_go_refuses() {
        for text in ["", "5", "1d", "h", ".s", "1.2.3s", "1h 5m", "9999999999h"] {
            assert!(text.parse::<GoDuration>().is_err(), "{text}");
        }
    }
}
