//! Resource quantities such as `500m` and `1Gi`.
//!
//! The server keeps the family of a quantity's suffix and rewrites the rest: `0.5` is `500m`, `1024Mi` is `1Gi`,
//! and `1.5Gi` is `1536Mi`. Quantities are equal when their amounts are, however they print.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use super::Error;

pub const NANOS_PER_UNIT: i128 = 1_000_000_000;
const NANO: i64 = -9;
const MILLI: i64 = -3;
/// From nano upwards, a thousand apart.
const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

#[derive(Clone, Debug)]
pub struct Quantity {
    negative: bool,
    amount: Decimal,
    notation: Notation,
    /// The text as written, where the server takes it for canonical and keeps it, as it does `1.250`.
    spelling: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    Decimal,
    Binary,
    Exponent,
}

impl Quantity {
    /// The quantity in a manifest's string or number.
    pub fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::String(text) => text.trim().parse().ok(),
            // kubectl prints a float before the server reads it, with an exponent only at the extremes.
            Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
                Some(float) if (1e-6..1e21).contains(&float.abs()) => float.to_string().parse().ok(),
                _ => number.to_string().parse().ok(),
            },
            _ => None,
        }
    }

    pub fn is_zero(&self) -> bool {
        self.amount.digits.is_empty()
    }

    pub fn is_negative(&self) -> bool {
        self.negative && !self.is_zero()
    }

    pub fn is_whole(&self) -> bool {
        self.amount.exponent >= 0
    }

    /// The amount in billionths, in which every quantity is whole. `None` where that is too large.
    pub fn nanos(&self) -> Option<i128> {
        let digits = if self.is_zero() { 0 } else { self.amount.digits.parse::<i128>().ok()? };
        let nanos = digits.checked_mul(10i128.checked_pow((self.amount.exponent - NANO).try_into().ok()?)?)?;
        Some(if self.negative { -nanos } else { nanos })
    }

    pub fn from_nanos(nanos: i128, prefers_binary: bool) -> Self {
        let is_binary =
            prefers_binary && nanos % (1024 * NANOS_PER_UNIT) == 0 && nanos % (1_000_000 * NANOS_PER_UNIT) != 0;
        let notation = if is_binary { Notation::Binary } else { Notation::Decimal };
        Self {
            negative: nanos < 0,
            amount: Decimal::new(&nanos.unsigned_abs().to_string(), NANO),
            notation,
            spelling: None,
        }
    }

    /// Whether the server keeps a quantity that is written so in an integer with no fraction.
    pub fn is_held_as_integer(text: &str) -> bool {
        let (whole, rest) = split_digits(text.trim_start_matches(['-', '+']).trim_start_matches('0'));
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        match parse_suffix(suffix) {
            Some((Notation::Binary, power)) => fraction.is_empty() && whole.len().max(1) as i64 + 3 * power <= 14,
            Some((_, power)) => power >= fraction.len() as i64 && whole.len() + fraction.len() <= 18,
            None => false,
        }
    }

    /// Rounded away from zero to thousandths, as requests, limits and quotas are.
    pub fn rounded_to_milli(self) -> Self {
        if self.amount.exponent >= MILLI {
            return self;
        }
        Self { amount: self.amount.rounded_up(MILLI), spelling: None, ..self }
    }
}

impl FromStr for Quantity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text).ok_or_else(|| Error::new(format!("{text:?} is not a quantity such as 500m or 1Gi")))
    }
}

fn parse(text: &str) -> Option<Quantity> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (whole, rest) = split_digits(unsigned);
    let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    let (notation, power) = parse_suffix(suffix).filter(|_| !text.is_empty())?;

    let whole = whole.trim_start_matches('0');
    let digits = format!("{whole}{fraction}");
    let places = -(fraction.len() as i64);
    let (amount, looks_canonical) = if notation == Notation::Binary {
        let short = whole.len() as i64 + 3 * power <= 14;
        let looks_canonical = fraction.is_empty() && short && whole.parse::<u64>().is_ok_and(|count| count % 8 != 0);
        let amount = (0..power).fold(Decimal::new(&digits, places), |amount, _| amount.times_1024());
        (amount.min(Decimal::new(&i64::MAX.to_string(), 0)), looks_canonical)
    } else {
        let scale = power + places;
        let tidy = !whole.is_empty() && digits.len() <= 18 && !digits.ends_with("000");
        (Decimal::new(&digits, scale), tidy && scale >= NANO && scale % 3 == 0)
    };
    let spelling = looks_canonical.then(|| text.to_owned());
    Some(Quantity { negative: text.starts_with('-'), amount: amount.rounded_up(NANO), notation, spelling })
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// The notation, and the power of ten or of 1024.
fn parse_suffix(suffix: &str) -> Option<(Notation, i64)> {
    let place = |suffixes: &[&str]| suffixes.iter().position(|known| *known == suffix).map(|index| index as i64);
    let exponent = || suffix.strip_prefix(['e', 'E'])?.parse::<i32>().ok();
    (place(&DECIMAL_SUFFIXES).map(|index| (Notation::Decimal, NANO + 3 * index)))
        .or_else(|| place(&BINARY_SUFFIXES).map(|index| (Notation::Binary, index)))
        .or_else(|| exponent().map(|power| (Notation::Exponent, power.into())))
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(spelling) = &self.spelling {
            return f.write_str(spelling);
        }
        if self.is_zero() {
            return f.write_str("0");
        }
        let sign = if self.negative { "-" } else { "" };
        if self.notation == Notation::Binary
            && let Some(count @ 1024..) = self.amount.to_integer()
        {
            let power = count.trailing_zeros() / 10;
            return write!(f, "{sign}{}{}", count >> (10 * power), BINARY_SUFFIXES[power as usize]);
        }
        let Decimal { digits, exponent } = &self.amount;
        let zeros = exponent.rem_euclid(3);
        let power = exponent - zeros;
        write!(f, "{sign}{digits}{}", "0".repeat(zeros as usize))?;
        match DECIMAL_SUFFIXES.get(((power - NANO) / 3) as usize) {
            Some(suffix) if self.notation != Notation::Exponent || power == 0 => f.write_str(suffix),
            _ => write!(f, "e{power}"),
        }
    }
}

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_size = self.amount.cmp(&other.amount);
        other.is_negative().cmp(&self.is_negative()).then(if self.is_negative() { by_size.reverse() } else { by_size })
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Quantity {}

/// `digits` times ten to the `exponent`. The digits have no zero at either end, so zero has none.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Decimal {
    digits: String,
    exponent: i64,
}

impl Decimal {
    fn new(digits: &str, exponent: i64) -> Self {
        let significant = digits.trim_end_matches('0');
        let exponent = if significant.is_empty() { 0 } else { exponent + (digits.len() - significant.len()) as i64 };
        Self { digits: significant.trim_start_matches('0').to_owned(), exponent }
    }

    fn times_1024(self) -> Self {
        Self::new(&multiply_add(&self.digits, 1024, 0), self.exponent)
    }

    /// The next multiple of ten to the `exponent`.
    fn rounded_up(self, exponent: i64) -> Self {
        match usize::try_from(exponent - self.exponent) {
            Ok(excess @ 1..) => {
                let kept = &self.digits[..self.digits.len().saturating_sub(excess)];
                Self::new(&multiply_add(kept, 1, 1), exponent)
            }
            _ => self,
        }
    }

    fn to_integer(&self) -> Option<u64> {
        self.digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(self.exponent.try_into().ok()?)?)
    }
}

/// `digits * factor + carry`, at any length.
fn multiply_add(digits: &str, factor: u32, mut carry: u32) -> String {
    let mut reversed = String::new();
    for digit in digits.bytes().rev() {
        carry += u32::from(digit - b'0') * factor;
        reversed.push(char::from(b'0' + (carry % 10) as u8));
        carry /= 10;
    }
    carry.to_string().chars().chain(reversed.chars().rev()).collect()
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let magnitude = |of: &Self| (!of.digits.is_empty()).then(|| of.digits.len() as i64 + of.exponent);
        magnitude(self).cmp(&magnitude(other)).then_with(|| self.digits.cmp(&other.digits))
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_by_amount() {
        let ascending = ["-1Ki", "-1k", "-1n", "0", "1n", "999m", "1", "1.5", "1k", "1Ki", "1e6", "8Ei", "1e2000000"];
        let quantities: Vec<Quantity> = ascending.iter().map(|text| text.parse().unwrap()).collect();
        assert!(quantities.is_sorted_by(|a, b| a < b));
        assert_eq!("1Ki".parse::<Quantity>(), "1.024k".parse());
    }
}
