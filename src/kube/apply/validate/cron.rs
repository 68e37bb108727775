//! Cron schedules: which ones a CronJob takes, and when one last started.

use std::ops::RangeInclusive;

use jiff::civil::{Date, DateTime};

use crate::object::GoDuration;

const SHORTHANDS: [&str; 7] = ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const DAYS: [&str; 7] = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];

struct Column {
    name: &'static str,
    range: RangeInclusive<usize>,
    /// Words for the numbers, from the first on.
    words: &'static [&'static str],
}

const COLUMNS: [Column; 5] = [
    Column { name: "minute", range: 0..=59, words: &[] },
    Column { name: "hour", range: 0..=23, words: &[] },
    Column { name: "day of the month", range: 1..=31, words: &[] },
    Column { name: "month", range: 1..=12, words: &MONTHS },
    Column { name: "day of the week", range: 0..=6, words: &DAYS },
];

/// What is wrong with `schedule`, if anything.
pub fn problem(schedule: &str) -> Option<String> {
    if schedule.contains("TZ") {
        return Some("names a time zone, which belongs in timeZone".to_owned());
    }
    if schedule.starts_with('@') {
        let is_interval = schedule.strip_prefix("@every ").is_some_and(|every| every.parse::<GoDuration>().is_ok());
        let is_known = is_interval || SHORTHANDS.contains(&schedule);
        return (!is_known).then(|| "is not a shorthand such as @daily or @every 90m".to_owned());
    }
    let fields: Vec<&str> = schedule.split_whitespace().collect();
    if fields.len() != COLUMNS.len() {
        return Some(format!("must have 5 fields, not {}", fields.len()));
    }
    let (_, column) = fields.iter().zip(&COLUMNS).find(|(field, column)| column.values(field).is_none())?;
    Some(format!("has an invalid {}, which runs from {} to {}", column.name, column.range.start(), column.range.end()))
}

/// Five fields, each as the set of its values.
pub struct Schedule([u64; 5]);

impl Schedule {
    /// The 29th of February can be eight years away.
    const LONGEST_GAP_IN_DAYS: usize = 8 * 366;

    pub fn parse(text: &str) -> Option<Self> {
        let fields: [&str; 5] = text.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
        let sets = fields.iter().zip(&COLUMNS).map(|(field, column)| column.values(field));
        Some(Self(sets.collect::<Option<Vec<_>>>()?.try_into().ok()?))
    }

    /// The last time that it names, up to `now`.
    pub fn last_start(&self, now: DateTime) -> Option<DateTime> {
        let days = std::iter::successors(Some(now.date()), |day| day.yesterday().ok()).take(Self::LONGEST_GAP_IN_DAYS);
        let latest_first = |column: usize| (0..60).rev().filter(move |value| self.has(column, *value));
        let times = |day: Date| {
            latest_first(1).flat_map(move |hour| latest_first(0).map(move |minute| day.at(hour, minute, 0, 0)))
        };
        days.filter(|day| self.has_day(*day)).flat_map(times).find(|start| *start <= now)
    }

    /// Where both kinds of day are restricted, either is enough.
    fn has_day(&self, day: Date) -> bool {
        let (of_month, of_week) = (self.has(2, day.day()), self.has(4, day.weekday().to_sunday_zero_offset()));
        let is_open = (self.0[2] | self.0[4]) & STAR != 0;
        self.has(3, day.month()) && if is_open { of_month && of_week } else { of_month || of_week }
    }

    fn has(&self, column: usize, value: i8) -> bool {
        self.0[column] & (1 << value) != 0
    }
}

/// In a set of values: the field is a bare `*`.
const STAR: u64 = 1 << 63;

impl Column {
    /// One bit for each value of the field. `None` where it is invalid.
    fn values(&self, field: &str) -> Option<u64> {
        field.split(',').filter(|part| !part.is_empty()).try_fold(0, |set, part| {
            let (span, step) = part.split_once('/').unwrap_or((part, "1"));
            let step = step.parse::<usize>().ok().filter(|step| *step > 0)?;
            let (range, star) = match span.split_once('-').map_or((span, None), |(first, last)| (first, Some(last))) {
                ("*" | "?", _) => (self.range.clone(), if step == 1 { STAR } else { 0 }),
                (first, Some(last)) => (self.number(first)?..=self.number(last)?, 0),
                (first, None) if span != part => (self.number(first)?..=*self.range.end(), 0),
                (only, None) => (self.number(only)?..=self.number(only)?, 0),
            };
            (!range.is_empty()).then(|| range.step_by(step).fold(set | star, |set, value| set | (1 << value)))
        })
    }

    fn number(&self, text: &str) -> Option<usize> {
        let by_word = self.words.iter().position(|word| word.eq_ignore_ascii_case(text));
        let number = by_word.map(|index| index + self.range.start()).or_else(|| text.parse().ok())?;
        self.range.contains(&number).then_some(number)
    }
}
