//! The calendar behind `os.time` and `os.date`. It is UTC, as in Argo CD's containers, wherever driftcheck runs.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

/// The seconds since 1970 of `[year, month, day, hour, minute, second]`. A field out of range carries over.
pub fn seconds_at([year, month, day, hour, minute, second]: [f64; 6]) -> Option<f64> {
    let months = year * 12.0 + month - 1.0;
    let first = Date::new(months.div_euclid(12.0) as i16, months.rem_euclid(12.0) as i8 + 1, 1).ok()?;
    let start = Offset::UTC.to_timestamp(first.at(0, 0, 0, 0)).ok()?.as_second() as f64;
    Some(start + (((day - 1.0) * 24.0 + hour) * 60.0 + minute) * 60.0 + second)
}

/// What `%letter` stands for in `os.date`. These are gopher-lua's, which has fewer than C and its own `%c`.
pub fn date_field(letter: char, seconds: f64) -> Option<String> {
    let layout = match letter {
        'a' => "mon".to_owned(),
        'c' => "%d %b %y %H:%M UTC".to_owned(),
        'x' => "%H/%M/%S".to_owned(),
        'X' => "%H:%M:%S".to_owned(),
        'Z' => "UTC".to_owned(),
        _ if "AbBdFHImMpPSwyYz".contains(letter) => format!("%{letter}"),
        _ => return Some(format!("%{letter}")),
    };
    Some(Timestamp::from_second(seconds as i64).ok()?.strftime(&layout).to_string())
}
