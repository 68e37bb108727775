//! The schedules that a CronJob takes.

use std::ops::RangeInclusive;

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
        return (!is_known).then(|| "is no shorthand such as @daily or @every 90m".to_owned());
    }
    let fields: Vec<&str> = schedule.split_whitespace().collect();
    if fields.len() != COLUMNS.len() {
        return Some(format!("must have 5 fields, not {}", fields.len()));
    }
    let (_, column) = fields.iter().zip(&COLUMNS).find(|(field, column)| !column.accepts(field))?;
    Some(format!("has an invalid {}, which runs from {} to {}", column.name, column.range.start(), column.range.end()))
}

impl Column {
    fn accepts(&self, field: &str) -> bool {
        field.split(',').filter(|part| !part.is_empty()).all(|part| {
            let (span, step) = part.split_once('/').unwrap_or((part, "1"));
            let (first, last) = span.split_once('-').unwrap_or((span, span));
            let in_order = self.number(first).zip(self.number(last)).is_some_and(|(first, last)| first <= last);
            (matches!(first, "*" | "?") || in_order) && step.parse::<usize>().is_ok_and(|step| step > 0)
        })
    }

    fn number(&self, text: &str) -> Option<usize> {
        let by_word = self.words.iter().position(|word| word.eq_ignore_ascii_case(text));
        let number = by_word.map(|index| index + self.range.start()).or_else(|| text.parse().ok())?;
        self.range.contains(&number).then_some(number)
    }
}
