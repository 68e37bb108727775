//! Timestamps and durations.

use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

use super::Table;
use super::conversions::not_convertible;
use crate::lang::cel::{Budget, EvalResult, Stop, Val};
use crate::object::GoDuration;

pub const FUNCTIONS: Table = &[
    ("duration", duration),
    ("timestamp", timestamp),
    ("getFullYear", |arguments, _| part(arguments, |time| time.year().into())),
    ("getMonth", |arguments, _| part(arguments, |time| i64::from(time.month()) - 1)),
    ("getDayOfYear", |arguments, _| part(arguments, |time| i64::from(time.day_of_year()) - 1)),
    ("getDayOfMonth", |arguments, _| part(arguments, |time| i64::from(time.day()) - 1)),
    ("getDate", |arguments, _| part(arguments, |time| time.day().into())),
    ("getDayOfWeek", |arguments, _| part(arguments, |time| time.weekday().to_sunday_zero_offset().into())),
    ("getHours", |arguments, _| count_or_part(arguments, 3_600_000, |time| time.hour().into())),
    ("getMinutes", |arguments, _| count_or_part(arguments, 60_000, |time| time.minute().into())),
    ("getSeconds", |arguments, _| count_or_part(arguments, 1_000, |time| time.second().into())),
    ("getMilliseconds", |arguments, _| count_or_part(arguments, 1, |time| time.millisecond().into())),
];

pub fn parse_duration(text: &str) -> Option<SignedDuration> {
    text.parse::<GoDuration>().ok().map(|duration| duration.0)
}

/// RFC 3339 alone, where jiff reads much of ISO 8601 too.
pub fn parse_timestamp(text: &str) -> Option<Timestamp> {
    let is_at = |index: usize, wanted: u8| text.as_bytes().get(index) == Some(&wanted);
    let has_zone = text.ends_with('Z') || is_at(text.len().saturating_sub(3), b':');
    (is_at(4, b'-') && is_at(10, b'T') && is_at(16, b':') && has_zone).then(|| text.parse().ok())?
}

pub fn checked_timestamp<'a>(time: Option<Timestamp>) -> EvalResult<'a> {
    const YEAR_ONE: i64 = -62_135_596_800;
    time.filter(|time| time.as_second() >= YEAR_ONE)
        .map(Val::Timestamp)
        .ok_or_else(|| Stop::error("timestamp overflow"))
}

fn duration<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    match arguments {
        [Val::Duration(span)] => Ok(Val::Duration(*span)),
        [Val::Text(text)] => {
            parse_duration(text).map(Val::Duration).ok_or_else(|| not_convertible("google.protobuf.Duration"))
        }
        _ => Err(Stop::overload()),
    }
}

fn timestamp<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    match arguments {
        [Val::Timestamp(time)] => Ok(Val::Timestamp(*time)),
        [Val::Int(seconds)] => checked_timestamp(Timestamp::from_second(*seconds).ok()),
        // jiff ends a day and two hours before the year 9999 does.
        [Val::Text(text)] if text.starts_with("9999-12-3") => Err(Stop::Unknown("the end of the year 9999".to_owned())),
        [Val::Text(text)] => {
            parse_timestamp(text).map(Val::Timestamp).ok_or_else(|| not_convertible("google.protobuf.Timestamp"))
        }
        _ => Err(Stop::overload()),
    }
}

fn count_or_part<'a>(arguments: &[Val<'a>], milliseconds: i128, of: fn(DateTime) -> i64) -> EvalResult<'a> {
    match arguments {
        [Val::Duration(span)] => Ok(Val::Int((span.as_millis() / milliseconds) as i64)),
        _ => part(arguments, of),
    }
}

fn part<'a>(arguments: &[Val<'a>], of: fn(DateTime) -> i64) -> EvalResult<'a> {
    let (time, zone) = match arguments {
        [Val::Timestamp(time)] => (time, TimeZone::UTC),
        [Val::Timestamp(time), Val::Text(name)] => {
            (time, zone(name).ok_or_else(|| Stop::Unknown("a time zone that this machine lacks".to_owned()))?)
        }
        _ => return Err(Stop::overload()),
    };
    Ok(Val::Int(of(zone.to_datetime(*time))))
}

/// `Europe/Paris`, or `-08:00`.
fn zone(name: &str) -> Option<TimeZone> {
    let Some((hours, minutes)) = name.split_once(':') else { return TimeZone::get(name).ok() };
    let minutes = i32::from(hours.parse::<i8>().ok()?).abs() * 60 + i32::from(minutes.parse::<u8>().ok()?);
    let sign = if name.starts_with('-') { -1 } else { 1 };
    Offset::from_seconds(sign * minutes * 60).ok().map(TimeZone::fixed)
}
