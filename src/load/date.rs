//! Dates as people write them. A time and its zone are dropped, so the day never shifts.

use jiff::civil::Date;

use crate::text::regex;

/// `None` for an impossible date, and for `03/05/2024`, which has two readings.
pub fn parse(text: &str) -> Option<Date> {
    let year_first = regex!(r"^([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?:[Tt ].*)?$");
    if let Some(parts) = year_first.captures(text) {
        return Date::new(parts[1].parse().ok()?, parts[2].parse().ok()?, parts[3].parse().ok()?)
            .ok();
    }
    let text = regex!(r"([0-9])(?:st|nd|rd|th)").replace(text, "$1");
    let text = crate::text::one_line(&text.replace([',', '.', '-'], " "));
    let formats = ["%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"];
    let date = formats.iter().find_map(|format| Date::strptime(format, &text).ok());
    date.filter(|date| date.year() >= 1000)
}
